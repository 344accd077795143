"""Other players: finding them, how they play, and how the user has done against them."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Final

from floorman_parsers.wording import unknown
from floorman_pipeline.analysis.identity import player_id
from floorman_pipeline.queries.breakdown import Breakdown, Group, breakdown, groups_of
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.dimensions import DIMENSIONS
from floorman_pipeline.queries.fields import SCOPE
from floorman_pipeline.queries.figures import Rate, Results
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.measures import measures_of, summary_columns
from floorman_pipeline.queries.selection import Selection, condition_of, idle_filters, select
from floorman_pipeline.queries.sqltext import id_of, is_among, literal, page_of
from floorman_pipeline.tables.totals import NET_TOTALS, RESULT_TOTALS

LIST_STATISTICS: Final = ("vpip", "pfr", "three_bet", "af", "wtsd")


@dataclass(frozen=True, slots=True)
class Opponent:
    site: str
    name: str
    last_seen: datetime | None
    results: Results
    """Their own."""
    rates: dict[str, Rate]
    note: str | None
    filter: Filter
    """Opens their hands, from their side."""


@dataclass(frozen=True, slots=True)
class Opponents:
    selection: Selection
    rows: list[Opponent]
    """The most seen first."""
    total: int
    statistics: list[str]
    """The keys of each row's rates."""


@dataclass(frozen=True, slots=True)
class Profile:
    site: str
    name: str
    note: str | None
    statistics: Breakdown
    together: Group | None
    """The user's results in the hands that both were dealt into."""
    against: Group | None
    """The user's results where this player was the main opponent."""


def opponents(
    db: Database,
    chosen: Filter,
    search: str,
    offset: int,
    limit: int | None,
    net_only: bool,
    statistics: Iterable[str] = (),
) -> Opponents:
    """Of the filter, only when and where count. Made-up names are left out.

    The usual statistics include those of the user's own that are among their chosen columns.
    """
    own = [key for key in summary_columns(db.settings) if key in db.settings.statistics]
    pool = chosen.only("table").replace(pool=True)
    named = "NOT anonymous"
    if search.strip():
        named += f" AND contains(lower(player), lower({literal(search.strip())}))"
    selection = select(db, pool, among=named)
    seats = db.sums("player_rows", selection.condition, ["site", "player"], ["hands", "last_hand"])
    found = db.rows(f"""
        SELECT site, {id_of("player")} AS player_id, max(last_hand) AS last_seen,
            min(player) AS name, count(*) OVER () AS total
        FROM ({seats})
        GROUP BY site, player_id ORDER BY sum(hands) DESC, site, player_id
        {page_of(offset, limit)}
    """)
    # A search may match only one of a player's nicknames, but all their hands count.
    people = is_among("player", [(row["site"], row["name"]) for row in found], db.sites)
    shown = replace(selection, condition=condition_of(db, selection.filter, people, everyone=True))
    totals = NET_TOTALS if net_only else RESULT_TOTALS
    measures = measures_of(db, list(statistics) or [*LIST_STATISTICS, *own], people)
    groups = groups_of(db, shown, DIMENSIONS["player"], measures.usable, totals)
    seen = {(row["site"], row["player_id"]): row["last_seen"] for row in found}
    rows = [
        Opponent(site, g.label, seen[key], g.results, g.rates, _note(db, site, g.label), g.filter)
        for g in groups
        for site in g.filter.stored("site")
        if (key := (site, player_id(site, g.label))) in seen
    ]
    idle = idle_filters(chosen, [*pool, "counted"], "the list of players")
    selection = selection.noting(*idle, *measures.notes(of_others=True))
    return Opponents(selection, rows, found[0]["total"] if found else 0, measures.keys)


def profile(db: Database, site: str, name: str, chosen: Filter) -> Profile:
    names = dict(db.people_named(name))
    if site not in names:
        raise unknown("player of that name at the room", site, names)
    db = db.around_players(is_among("player", [(site, names[site])]))
    where = chosen.only("table").pin(site=site)
    theirs = where.pin(player=name)
    settled = select(db, theirs).filter
    own = where.replace(**{each: settled.get(each) for each in SCOPE})
    with ThreadPoolExecutor(1) as thread:  # Planning a query uses only one core.
        counting = thread.submit(breakdown, db, theirs, None, ["all"])
        together, against = (
            next(iter(breakdown(db, own.pin(**{field: name})).groups), None)
            for field in ("dealt_with", "opponent")
        )
    statistics = counting.result()
    idle = idle_filters(chosen, [*where, "counted"], "a player's profile")
    statistics = replace(statistics, selection=statistics.selection.noting(*idle))
    latest = db.roster.name_of(site, player_id(site, names[site]))
    return Profile(site, latest, _note(db, site, latest), statistics, together, against)


def _note(db: Database, site: str, name: str) -> str | None:
    return db.settings.player_notes.get(site, {}).get(player_id(site, name))
