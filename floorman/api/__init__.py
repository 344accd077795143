"""The Python API. See docs/api.md.

Every `**filters` takes the filters of docs/filters.md by name: `position="BTN"`, `pool=True`.
Money is `Decimal`, and rates are percentages. What a command would say beside its result is in the
frame's `attrs["notes"]`. Anything that the caller got wrong raises `FloormanError`.
"""

import os
import sys
import warnings
from collections.abc import Iterable
from typing import TypeAlias

import pandas as pd

from floorman import exporting, tabular
from floorman.api.all_ins import icm as icm
from floorman.api.all_ins import mistakes as mistakes
from floorman.api.all_ins import pushfold as pushfold
from floorman.api.chance import audit as audit
from floorman.api.chance import bankroll as bankroll
from floorman.api.chance import luck as luck
from floorman.api.chance import rake as rake
from floorman.api.exploring import ChartSettings
from floorman.api.exploring import charts as charts
from floorman.api.exploring import spots as spots
from floorman.api.frames import PathLike, frame_of, notes_on, tracker_of
from floorman.api.home_games import HomeGameSettings
from floorman.api.home_games import home_game as home_game
from floorman.api.home_games import settle as settle
from floorman.api.notebook import as_floats as as_floats
from floorman.api.notebook import connect as connect
from floorman.api.recent_tables import playing_now as playing_now
from floorman.api.reviewing import leaks as leaks
from floorman.api.reviewing import mark_reviewed as mark_reviewed
from floorman.api.reviewing import review as review
from floorman.api.showdowns import split_pots as split_pots
from floorman.api.showdowns import who_wins as who_wins
from floorman.api.tournament_results import tournaments as tournaments
from floorman.api.upkeep import auto_import as auto_import
from floorman.api.upkeep import imports as imports
from floorman.api.upkeep import undo as undo
from floorman.arguments import checked
from floorman_pipeline.ingest import importing
from floorman_pipeline.ingest.checking import CheckedHand, check_paths
from floorman_pipeline.present.rulings import as_text
from floorman_pipeline.present.rulings.stored import stored_rulings
from floorman_pipeline.queries.entries import Entries
from floorman_pipeline.queries.figures import MAIN_STATISTICS
from floorman_pipeline.queries.filters import Filter, FilterValue
from floorman_pipeline.store.locations import store_folder
from floorman_pipeline.store.userdata import checks

Paths: TypeAlias = PathLike | Iterable[PathLike]

export = checked(exporting.export)


@checked
def import_hands(
    paths: Paths,
    *,
    store: PathLike | None = None,
    jobs: int | None = None,
    time_zone: str | None = None,
    encoding: str | None = None,
) -> importing.ImportReport:
    """Import files, folders and archives."""
    jobs = jobs and int(jobs)
    return importing.import_paths(
        _many(paths), store_folder(store), jobs=jobs, time_zone=time_zone, encoding=encoding
    )


@checked
def check(
    paths: Paths, *, time_zone: str | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """Judge hands without a store: a row for each. The notes name what could not be read."""
    read = list(check_paths(_many(paths), time_zone, encoding))
    found = tabular.of_checked([each for each in read if isinstance(each, CheckedHand)])
    return frame_of(found, [str(each) for each in read if not isinstance(each, CheckedHand)])


@checked
def stats(
    *,
    by: str | Iterable[str] | None = None,
    stat: str | Iterable[str] = MAIN_STATISTICS,
    store: PathLike | None = None,
    **filters: FilterValue,
) -> pd.DataFrame:
    """Results and statistics: one row, or one for each group of one or two dimensions.

    `attrs["filters"][n]` opens the hands of row n: `hands(**frame.attrs["filters"][0], did="pfr")`.
    """
    tracker, chosen = tracker_of(store), Filter(filters)
    found = tracker.statistics(chosen, ",".join(checks.texts(by or ())), checks.texts(stat))
    headline = None if found.dimensions else tracker.headline(chosen)
    selection = headline.explained if headline else found.selection
    notes = [*notes_on(tracker, selection), *found.selection.notes]
    return frame_of(tabular.of_breakdown(found, headline), notes, [g.filter for g in found.groups])


@checked
def compare(
    first: dict[str, FilterValue],
    second: dict[str, FilterValue],
    *,
    stat: str | Iterable[str] = "all",
    store: PathLike | None = None,
) -> pd.DataFrame:
    """The differences that two samples support, largest first: `compare({}, {"pool": True})`."""
    names = [stat] if isinstance(stat, str) else stat
    tracker, chosen = tracker_of(store), Filter(first)
    found = tracker.compare(chosen, Filter(second), names)
    notes = [*found.first.selection.notes, *found.second.selection.notes]
    return frame_of(tabular.of_comparison(found), [*notes, *tracker.hero_notes(chosen)])


@checked
def hands(
    *,
    sort: str = "time",
    ascending: bool = False,
    limit: int | None = None,
    store: PathLike | None = None,
    **filters: FilterValue,
) -> pd.DataFrame:
    """A row for each hand, the latest first."""
    tracker, chosen = tracker_of(store), Filter(filters)
    page = tracker.hands(chosen, sort, not ascending, 0, limit)
    return frame_of(tabular.of_hands(page.rows), [page.note, *tracker.hero_notes(chosen)])


@checked
def show(hand_id: str | int, *, site: str | None = None, store: PathLike | None = None) -> str:
    """The ruling on one imported hand, by its number or its `hand_key`."""
    rulings = stored_rulings(tracker_of(store), str(hand_id), site)
    return "\n\n".join(map(as_text, rulings))


@checked
def sessions(*, store: PathLike | None = None, **filters: FilterValue) -> pd.DataFrame:
    """A row for each session, the latest first, with `attrs["filters"]` as in `stats`."""
    tracker, chosen = tracker_of(store), Filter(filters)
    found = tracker.sessions(chosen)
    notes = notes_on(tracker, tracker.headline(chosen).selection)
    return frame_of(tabular.of_sessions(found), notes, [session.filter for session in found])


@checked
def players(
    name: str = "",
    *,
    stat: str | Iterable[str] = (),
    limit: int | None = None,
    store: PathLike | None = None,
    **filters: FilterValue,
) -> pd.DataFrame:
    """A row for each opponent whose name holds this text, the most seen first."""
    found = tracker_of(store).opponents(Filter(filters), name, 0, limit, False, checks.texts(stat))
    return frame_of(
        tabular.of_opponents(found), found.selection.notes, [o.filter for o in found.rows]
    )


@checked
def sql(
    query: str,
    *,
    limit: int | None = 10_000_000,
    timeout: float | None = 60,
    store: PathLike | None = None,
) -> pd.DataFrame:
    """Run one read-only query on the views of docs/sql.md. None lifts either limit."""
    rows, seconds = (sys.maxsize if each is None else each for each in (limit, timeout))
    answer = tracker_of(store).sql(query, int(rows), seconds)
    frame = answer.frame()
    frame.attrs["notes"] = [f"These are only the first {limit:,} rows."] if answer.truncated else []
    return frame


@checked
def backup(
    file: PathLike | None = None, *, overwrite: bool = False, store: PathLike | None = None
) -> importing.Backup:
    """Save hands, notes and settings in one file. In a folder, it gets a dated name."""
    return importing.back_up(store_folder(store), file, overwrite=overwrite)


@checked
def restore(file: PathLike, *, store: PathLike | None = None) -> importing.Restored:
    """Make the store what it was at a backup. What it holds now is kept in a zip."""
    return importing.restore(file, store_folder(store))


@checked
def settings(store: PathLike | None = None) -> Entries:
    """Your names, time zone, rates, results, tags and notes, to `read` or to `set_...`."""
    return _Settings(tracker_of(store))


class _Settings(HomeGameSettings, ChartSettings):
    @checked
    def set_heroes(self, site: str, names: str | Iterable[str] | None) -> None:
        """Name the user at one room. It warns of names that sat at a table together."""
        super().set_heroes(site, names)
        for warning in self._tracker.tablemate_warnings(
            checks.site(site), checks.texts(names or ())
        ):
            warnings.warn(warning, stacklevel=3)

    set_time_zone = checked(Entries.set_time_zone)
    set_session_gap = checked(Entries.set_session_gap)
    set_home_currency = checked(Entries.set_home_currency)
    set_rate = checked(Entries.set_rate)
    set_rakeback = checked(Entries.set_rakeback)
    set_result = checked(Entries.set_result)
    set_payouts = checked(Entries.set_payouts)
    set_statistic = checked(Entries.set_statistic)
    preview_statistic = checked(Entries.preview_statistic)
    remove_statistic = checked(Entries.remove_statistic)
    set_columns = checked(Entries.set_columns)
    set_saved_filter = checked(Entries.set_saved_filter)
    saved_filter = checked(Entries.saved_filter)
    set_saved_query = checked(Entries.set_saved_query)
    saved_query = checked(Entries.saved_query)
    set_regulars = checked(Entries.set_regulars)
    set_hand_tags = checked(Entries.set_hand_tags)
    set_hand_note = checked(Entries.set_hand_note)
    set_player_note = checked(Entries.set_player_note)


def _many(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)
