"""The usual filters, applied to decisions."""

from typing import Final

from floorman_parsers.wording import listed
from floorman_pipeline.analysis.lines import STREETS
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import FIELDS
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.lines import same_player
from floorman_pipeline.queries.selection import subject_of
from floorman_pipeline.queries.sqltext import all_of
from floorman_pipeline.tables.decisions import CONTEXT, FLOP_COLUMNS

_OF_THE_WHOLE_HAND: Final = (
    *("pot", "opponent", "opponent_position", "opponent_kind", "aggressor_position", "street"),
    *("last_street", "showdown", "all_in", "won", "did", "could", "declined", "habit"),
    *("line", "spot", "chart", "adjusted", "grade", "raise_preflop", "faced_preflop", "tag"),
)
_KNOWN_BY_THE_FLOP: Final = (
    *("pot_type", "in_position", "multiway", "opener_position", "last_raiser_position"),
    *FLOP_COLUMNS,
)
_KNOWN_FROM: Final = {
    **dict.fromkeys(_OF_THE_WHOLE_HAND, len(STREETS)),
    **dict.fromkeys(_KNOWN_BY_THE_FLOP, 1),
    **{f"{held}_{name}": n for n, name in enumerate(STREETS) for held in ("made", "draw")},
    **{
        f"{size}_{name}": n + 1
        for n, name in enumerate(STREETS)
        for size in ("bet", "raise", "faced")
    },
}
"""The first street on which a player knows what each of these filters asks."""
_STORED_WITH_DECISIONS: Final = {
    *("site", "stack"),
    *(name for name, field in FIELDS.items() if field.column in {c.name for c in CONTEXT}),
}


def decisions_of(db: Database, chosen: Filter) -> str:
    """A condition on `decisions`: those of the filter's player, or of the pool."""
    subject = subject_of(db, chosen)
    return same_player("player_rows", subject) if "player" in chosen else subject


def decisions_matching(db: Database, chosen: Filter, street: int = 0) -> str:
    """A condition on `decision_rows` from this street on, whoever's hands the filter means."""
    if chosen.get("counted") == "no":
        return "false"
    known = _STORED_WITH_DECISIONS.difference(() if street else FLOP_COLUMNS)
    stored = {name: value for name, value in chosen.items() if name in known}
    own = Filter(stored).condition(db, stack="hand_stack_bb")
    rest = chosen.replace(**dict.fromkeys(stored))
    if (condition := rest.condition(db)) == "true":
        return own
    if rest.only("play"):
        return all_of([own, same_player("player_rows", condition)])
    return all_of([own, f"hand_key IN (SELECT hand_key FROM hands WHERE {condition})"])


def hindsight_note(chosen: Filter, street: int) -> str | None:
    """A warning if the filter picks hands by what may come after a decision on this street."""
    titles = [FIELDS[name].title for name in chosen if _KNOWN_FROM.get(name, 0) > street]
    if not titles:
        return None
    return (
        f"These filters can depend on what happened after the decision: {listed(titles)}. "
        "If so, they skew how often each action was chosen, and how it turned out."
    )
