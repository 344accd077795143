"""Results by starting hand: the 13 by 13 grid, or Omaha's classes."""

from dataclasses import dataclass
from typing import Final

from floorman_parsers.cards import RANKS
from floorman_pipeline.analysis.hand_classes import OMAHA_HANDS, TWO_CARD_HANDS
from floorman_pipeline.queries.breakdown import Group, breakdown
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.selection import Selection
from floorman_pipeline.tables.statistics import GRID_STATISTICS

GRID: Final = tuple(
    tuple(
        a + b if row == column else f"{a}{b}s" if row < column else f"{b}{a}o"
        for column, b in enumerate(reversed(RANKS))
    )
    for row, a in enumerate(reversed(RANKS))
)
"""The hands' names, row by row from the aces, with suited hands above the pairs."""


@dataclass(frozen=True, slots=True)
class StartingHands:
    selection: Selection
    cells: dict[str, Group]
    """The two-card hands that were dealt, by their names in `GRID`."""
    classes: list[Group]
    """The Omaha classes that were dealt."""
    unknown: int
    """Hands in neither: the cards were not seen, or the game is stud or draw."""


def starting_hands(db: Database, chosen: Filter) -> StartingHands:
    found = breakdown(db, chosen, "cards", GRID_STATISTICS)
    return StartingHands(
        found.selection,
        {group.value: group for group in found.groups if group.value in TWO_CARD_HANDS},
        [group for group in found.groups if group.value in OMAHA_HANDS],
        sum(group.results.hands for group in found.groups if group.value is None),
    )
