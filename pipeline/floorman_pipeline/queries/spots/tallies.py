"""One reading of the decisions after a line, from which every figure of a step is added up."""

from itertools import pairwise
from typing import Final

from floorman_pipeline.analysis.lines import BettingLine, SizeRange, read_size
from floorman_pipeline.analysis.outline import BETS
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.decision_filters import decisions_matching, decisions_of
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.lines import directly_after, size_on
from floorman_pipeline.queries.sqltext import all_of, literal, one_of
from floorman_pipeline.tables.totals import DECISION_TOTALS

_PREFLOP_EDGES: Final = (2.25, 2.75, 3.5, 5, 8, 12, 20)
_POSTFLOP_EDGES: Final = (30, 45, 60, 85, 110)
"""Each lies between two sizes that players favour."""


def sizes_on(street: int) -> list[SizeRange]:
    """The groups into which a street's bets and raises fall, the smallest first."""
    edges = _POSTFLOP_EDGES if street else _PREFLOP_EDGES
    texts = [f"<{edges[0]}", *(f"{low}-<{high}" for low, high in pairwise(edges)), f"{edges[-1]}+"]
    return [read_size(text, street) for text in texts]


def tallies_after(db: Database, line: BettingLine, chosen: Filter) -> str:
    """The name of a table of `DECISION_TOTALS`, for every seat, the player and the pool."""
    after = directly_after(line, or_on_next_street=True)
    condition = all_of(["had_choice", after, decisions_matching(db, chosen, line.street)])
    # A column that can only be null is not worth reading.
    streets = range(line.street, line.street + 1 + line.may_end_street)
    held = "made_hand, draw" if streets[-1] else "NULL AS made_hand, NULL AS draw"
    sizes = " ".join(f"WHEN betting_round = {street} THEN {_size(street)}" for street in streets)
    keys = [
        f"{decisions_of(db, chosen.replace(pool=None))} AS is_own",
        *("NOT is_hero AS is_pool", "betting_round", "exact_position", "position", "kind"),
        *("starting_hand", held),
        f"CASE WHEN {one_of('kind', sorted(BETS))} THEN CASE {sizes} END END AS size",
    ]
    return db.saved(db.sums("decision_rows", condition, keys, DECISION_TOTALS))


def _size(street: int) -> str:
    """SQL for a place in `sizes_on`."""
    cases = [
        f"WHEN {size_on(street)} >= {literal(size.low)} THEN {place}"
        for place, size in enumerate(sizes_on(street))
    ]
    return f"CASE {' '.join(reversed(cases))} END"
