"""Every question that the command line, the API and the dashboard ask of a store."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from threading import Lock
from zoneinfo import ZoneInfo

from duckdb import DuckDBPyConnection

from floorman_pipeline.engine.outcome import Finding
from floorman_pipeline.queries.audit import Audit, audit
from floorman_pipeline.queries.bankroll import Bankroll, Plan, bankroll
from floorman_pipeline.queries.breakdown import Breakdown, breakdown
from floorman_pipeline.queries.chart_play import (
    ChartReport,
    Deviation,
    chart_report,
    deviations,
)
from floorman_pipeline.queries.choices import choices
from floorman_pipeline.queries.comparison import Comparison, compare
from floorman_pipeline.queries.console import Answer, run_sql
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.drafting import Preview, preview
from floorman_pipeline.queries.equilibria import HandGrade, hand_grade
from floorman_pipeline.queries.figures import MAIN_STATISTICS
from floorman_pipeline.queries.filters import EVERYTHING, Filter
from floorman_pipeline.queries.findings import Cause, Checked, causes, checked
from floorman_pipeline.queries.grading.views import OnProgress
from floorman_pipeline.queries.graph import POINTS, Graph, graph
from floorman_pipeline.queries.hand_list import (
    HandPage,
    HandRow,
    Neighbours,
    find_hand,
    hand_keys,
    hand_page,
    neighbours,
)
from floorman_pipeline.queries.home_games import HomeGames
from floorman_pipeline.queries.leaks import leaks
from floorman_pipeline.queries.leaks.model import Leaks
from floorman_pipeline.queries.ledgers import LedgerLine, ledger_lines, ledger_note
from floorman_pipeline.queries.left_out import LeftOut, left_out
from floorman_pipeline.queries.lookup import find_hands, findings_across_hands
from floorman_pipeline.queries.luck import Luck, luck
from floorman_pipeline.queries.mistakes import MistakeReview
from floorman_pipeline.queries.notebook import open_views
from floorman_pipeline.queries.opponents import Opponents, Profile, opponents, profile
from floorman_pipeline.queries.overview import (
    Day,
    Headline,
    Overview,
    Session,
    calendar,
    headline,
    overview,
    sessions,
)
from floorman_pipeline.queries.people import Owner, hero_notes, tablemate_warnings
from floorman_pipeline.queries.playing_now import MINUTES, PlayingNow, playing_now
from floorman_pipeline.queries.prize_tables import PrizeTable, prize_table
from floorman_pipeline.queries.rake import Overcharge, Rake, overcharges, rake
from floorman_pipeline.queries.review_queue import ReviewQueue, review_queue, session_starts
from floorman_pipeline.queries.running_totals import Unit
from floorman_pipeline.queries.selection import Selection, select
from floorman_pipeline.queries.spots import explore, spots_in_hand
from floorman_pipeline.queries.spots.model import Exploration
from floorman_pipeline.queries.starting_hands import StartingHands, starting_hands
from floorman_pipeline.queries.tournaments import Tournaments, tournaments
from floorman_pipeline.queries.tournaments.report import (
    TournamentReport,
    tournament_choices,
    tournament_report,
)
from floorman_pipeline.queries.tournaments.rows import (
    Tournament,
    alike_tournaments,
    rooms_of_tournament,
)
from floorman_pipeline.queries.tournaments.stacks import StackPoint, stack_history
from floorman_pipeline.store.reader import Store
from floorman_pipeline.store.snapshot import is_outdated
from floorman_pipeline.store.userdata import UserData
from floorman_pipeline.store.userdata.definitions import SavedStatistic
from floorman_pipeline.store.userdata.reviewed import mark_reviewed


class Tracker:
    """Keep one for each store, and share it between threads. It notices imports and edits.

    Whatever adds hands up settles on the most played game, format and currency unless the filter
    names them, and its `Selection` says so. Every `filter` in an answer opens the hands behind it
    in `hands`. Anything that the user got wrong raises a FloormanError.
    """

    def __init__(self, folder: Path) -> None:
        self.store = Store(folder)
        self.user = UserData(folder)
        """Reads and changes settings, tags and notes."""
        self._lock = Lock()
        self._opened: tuple[str, Database] | None = None

    @property
    def _db(self) -> Database:
        with self._lock:
            if is_outdated(self.store.folder):
                # Imported here, as it loads the parsers, which no query needs.
                from floorman_pipeline.ingest.importing.upgrading import upgrade

                upgrade(self.store.folder)
            version, settings = self.store.version(), self.user.read()
            if not self._opened or (self._opened[0], self._opened[1].settings) != (
                version,
                settings,
            ):
                earlier, self._opened = self._opened, (version, Database(self.store, settings))
                if earlier and earlier[0] == version:
                    self._opened[1].take_over(earlier[1])
            return self._opened[1]

    @property
    def zone(self) -> ZoneInfo:
        """The user's time zone. Every time in an answer is in it."""
        return self._db.zone

    def is_empty(self) -> bool:
        db = self._db
        return not (db.owners or db.rows("SELECT 1 FROM hands LIMIT 1"))

    def heroes(self) -> list[tuple[str, str]]:
        """The user's names, each after its room. `user.set_heroes` changes them."""
        return self._db.heroes

    def owners(self) -> list[Owner]:
        """Whose files were imported, the most hands first."""
        return self._db.owners

    def hero_notes(self, chosen: Filter = EVERYTHING) -> list[str]:
        """A sentence for each of the filter's rooms with files that are not the user's."""
        if "player" in chosen:
            return []
        db, sites = self._db, chosen.stored("site")
        return hero_notes(db.settings, [o for o in db.owners if not sites or o.site in sites])

    def tablemate_warnings(self, site: str, names: Iterable[str]) -> list[str]:
        """Why these names at one room cannot all be the user's. Empty if they can."""
        return tablemate_warnings(self._db.rows, site, names)

    def find_player(self, name: str) -> list[tuple[str, str]]:
        """Each room that has such a player, with the name as it is spelt there."""
        return self._db.people_named(name)

    def choices(self, field: str) -> dict[str, str]:
        """The values to offer for a filter, with their labels. Empty where any text will do."""
        return choices(self._db, field)

    def select(self, chosen: Filter = EVERYTHING) -> Selection:
        return select(self._db, chosen)

    def left_out(self, selected: Selection) -> LeftOut:
        return left_out(self._db, selected)

    def overview(self, chosen: Filter = EVERYTHING, unit: Unit = "money") -> Overview:
        """The overview's totals and graph, in one scan."""
        return overview(self._db, chosen, unit)

    def headline(self, chosen: Filter = EVERYTHING) -> Headline:
        return headline(self._db, chosen)

    def graph(
        self, chosen: Filter = EVERYTHING, unit: Unit = "money", points: int = POINTS
    ) -> Graph:
        db = self._db
        return graph(db, select(db, chosen), unit, points)

    def sessions(self, chosen: Filter = EVERYTHING) -> list[Session]:
        """The latest first."""
        return sessions(self._db, chosen)

    def calendar(self, chosen: Filter = EVERYTHING) -> list[Day]:
        """The days played, in order."""
        return calendar(self._db, chosen)

    def statistics(
        self,
        chosen: Filter = EVERYTHING,
        by: str | None = None,
        statistics: Iterable[str] = MAIN_STATISTICS,
    ) -> Breakdown:
        """`by` is one or two `DIMENSIONS`: `position,stack`. Statistics are keys or `GROUPS`."""
        return breakdown(self._db, chosen, by, statistics)

    def compare(
        self, first: Filter, second: Filter, statistics: Iterable[str] = ("all",)
    ) -> Comparison:
        """For the pool, the second is `first.replace(player=None, pool=True)`."""
        return compare(self._db, first, second, statistics)

    def preview(self, draft: SavedStatistic, chosen: Filter = EVERYTHING) -> Preview:
        """What a statistic that is not saved would count."""
        return preview(self._db, draft, chosen)

    def connect(self, statistics: Iterable[str] = (), floats: bool = False) -> DuckDBPyConnection:
        return open_views(self._db, statistics, floats)

    def starting_hands(self, chosen: Filter = EVERYTHING) -> StartingHands:
        return starting_hands(self._db, chosen)

    def explore(self, chosen: Filter = EVERYTHING, next_to_act: bool = False) -> Exploration:
        """The spot after the filter's `line`, for its `position`."""
        return explore(self._db, chosen, next_to_act)

    def spots_in_hand(self, hand_key: str) -> list[Filter | None]:
        """The filter for `explore` at each decision in turn."""
        return spots_in_hand(self._db, hand_key)

    def charts(self, chosen: Filter = EVERYTHING) -> ChartReport:
        """Play against every preflop chart, or against the one that the filter names."""
        return chart_report(self._db, chosen)

    def deviations(
        self, chosen: Filter = EVERYTHING, offset: int = 0, limit: int | None = None
    ) -> list[Deviation]:
        return deviations(self._db, chosen, offset, limit)

    def hands(
        self,
        chosen: Filter = EVERYTHING,
        sort: str = "time",
        descending: bool = True,
        offset: int = 0,
        limit: int | None = 50,
    ) -> HandPage:
        """`sort` is one of `SORTS`. To search, use the filter's `search` field."""
        return hand_page(self._db, chosen, sort, descending, offset, limit)

    def hand_keys(self, chosen: Filter = EVERYTHING) -> list[str]:
        """Every hand in the list, the oldest first, for `load_hands`."""
        return hand_keys(self._db, chosen)

    def hand(self, key_or_id: str) -> HandRow:
        return find_hand(self._db, key_or_id)

    def keys_of(self, key_or_id: str, site: str | None = None) -> list[str]:
        return find_hands(self._db, key_or_id, site)

    def findings_across_hands(self, key: str) -> list[Finding]:
        return findings_across_hands(self._db, key)

    def neighbours(
        self, key: str, chosen: Filter = EVERYTHING, sort: str = "time", descending: bool = True
    ) -> Neighbours:
        return neighbours(self._db, key, chosen, sort, descending)

    def leaks(self, chosen: Filter = EVERYTHING, progress: OnProgress | None = None) -> Leaks:
        return leaks(self._db, chosen, progress)

    def luck(self, chosen: Filter = EVERYTHING) -> Luck:
        return luck(self._db, chosen)

    def bankroll(self, chosen: Filter, plan: Plan) -> Bankroll:
        return bankroll(self._db, chosen, plan)

    def audit(self, chosen: Filter = EVERYTHING) -> Audit:
        return audit(self._db, chosen)

    def rake(self, chosen: Filter = EVERYTHING, by_month: bool = False) -> Rake:
        return rake(self._db, chosen, by_month)

    def overcharges(self, chosen: Filter = EVERYTHING) -> list[Overcharge]:
        return overcharges(self._db, chosen)

    def review_queue(
        self, chosen: Filter, length: int, latest: bool, progress: OnProgress | None = None
    ) -> ReviewQueue:
        return review_queue(self._db, chosen, length, latest, progress)

    def session_starts(self, chosen: Filter = EVERYTHING) -> dict[str, datetime]:
        return session_starts(self._db, chosen)

    def mark_reviewed(self, keys_or_ids: Iterable[str], reviewed: bool = True) -> None:
        mark_reviewed(self.user, [self.hand(each).hand_key for each in keys_or_ids], reviewed)

    def opponents(
        self,
        chosen: Filter = EVERYTHING,
        search: str = "",
        offset: int = 0,
        limit: int | None = 50,
        net_only: bool = False,
        statistics: Iterable[str] = (),
    ) -> Opponents:
        """With `net_only`, which is quicker, results give only net and its win rate."""
        return opponents(self._db, chosen, search, offset, limit, net_only, statistics)

    def profile(self, site: str, name: str, chosen: Filter = EVERYTHING) -> Profile:
        return profile(self._db, site, name, chosen)

    def playing_now(
        self,
        minutes: int = MINUTES,
        statistics: Iterable[str] = (),
        latest: bool = False,
        now: datetime | None = None,
    ) -> PlayingNow:
        return playing_now(self._db, minutes, statistics, latest, now)

    def tournaments(self, chosen: Filter = EVERYTHING) -> Tournaments:
        return tournaments(self._db, chosen)

    def tournament_report(self, chosen: Filter = EVERYTHING) -> TournamentReport:
        """Every currency's tournaments, where `tournaments` settles on one."""
        return tournament_report(self._db, chosen)

    def tournament_choices(self) -> dict[str, dict[str, str]]:
        return tournament_choices(self._db)

    def alike_tournaments(self, site: str, tournament_id: str) -> list[Tournament]:
        return alike_tournaments(self._db, site, tournament_id)

    def stack_history(self, site: str, tournament_id: str) -> list[StackPoint]:
        return stack_history(self._db, site, tournament_id)

    def rooms_of_tournament(self, tournament_id: str) -> list[str]:
        return rooms_of_tournament(self._db, tournament_id)

    def grade(self, progress: OnProgress | None = None) -> None:
        """Grade the new all-in-or-fold decisions now, and not when an answer first needs them."""
        self._db.grades.table(progress)

    def mistakes(self, chosen: Filter = EVERYTHING) -> MistakeReview:
        return MistakeReview(self._db, chosen)

    def hand_grade(self, key: str) -> HandGrade | None:
        return hand_grade(self._db, key)

    def prize_table(self, key: str) -> PrizeTable | None:
        return prize_table(self._db, key)

    def checked(self, chosen: Filter = EVERYTHING) -> Checked:
        return checked(self._db, chosen)

    def causes(self, chosen: Filter = EVERYTHING) -> list[Cause]:
        return causes(self._db, chosen)

    def home_games(self) -> HomeGames:
        return HomeGames(self._db)

    def ledgers(self) -> list[LedgerLine]:
        return ledger_lines(self._db)

    def ledger_note(self) -> str | None:
        """One line on how the ledgers compare with the hands. None if there are no ledgers."""
        return ledger_note(self.ledgers())

    def sql(self, query: str, limit: int = 10_000, seconds: float = 30) -> Answer:
        return run_sql(self._db, query, limit, seconds)
