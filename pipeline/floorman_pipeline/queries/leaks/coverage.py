"""Which hands a search for leaks can take.

A filter that picks hands by how they went, such as those lost, would prove any play in them a leak.
"""

from collections.abc import Collection
from typing import Final

from floorman_parsers.wording import listed
from floorman_pipeline.engine.games import GAMES
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import FIELDS
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.selection import Selection, select
from floorman_pipeline.tables.decisions import FLOP_COLUMNS

FLOP_GAMES: Final = [name for name, game in GAMES.items() if game.family == "flop"]
RECENT_HANDS: Final = 100_000
_AT_THE_DEAL: Final = (
    *("players", "straddled", "dealt_with", "position", "exact_position", "stack"),
    *("stage", "player_kind"),
    *(name for name, field in FIELDS.items() if field.level in ("who", "table")),
)
_AT_THE_FLOP: Final = (
    *("pot_type", "in_position", "multiway"),
    *FLOP_COLUMNS,
)


def known_beforehand(chosen: Filter) -> tuple[Filter, list[str]]:
    """The filter less whatever is not settled by the flop, with notes on what that changes."""
    late = [name for name in chosen if name not in (*_AT_THE_DEAL, *_AT_THE_FLOP)]
    notes = []
    if late:
        notes.append(
            f"These filters are not applied here: {listed(FIELDS[n].title for n in late)}. They "
            "pick hands by their cards or by how they went, which can make any play look bad."
        )
    if is_from_the_flop(chosen):
        notes.append("These filters depend on the preflop play, so only later play is judged.")
    return chosen.replace(**dict.fromkeys(late)), notes


def is_from_the_flop(chosen: Filter) -> bool:
    return any(name in chosen for name in _AT_THE_FLOP)


def is_outside(chosen: Filter, name: str, values: Collection[str]) -> bool:
    """Whether the filter rules all of these values out."""
    return bool(wanted := set(chosen.stored(name))) and wanted.isdisjoint(values)


def recent(db: Database, selection: Selection) -> tuple[Selection, list[str]]:
    """The latest days of a long record, with a note that says so, unless a first day is given."""
    if selection.hands <= RECENT_HANDS or "since" in selection.filter:
        return selection, []
    first = db.row(f"""
        SELECT max(started_at, {RECENT_HANDS})[{RECENT_HANDS}] AS at
        FROM player_rows WHERE {selection.condition}
    """)["at"]
    latest = select(db, selection.filter.replace(since=first and first.date()))
    if latest.hands == selection.hands:
        return selection, []
    return latest, [
        f"Players change, so comparisons cover the latest {latest.counted(latest.hands)}, from "
        f"{first.date()} on. Choose a first date to go further back."
    ]
