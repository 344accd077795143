"""The steps of a batch of hands, each beside the player who took it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from floorman_parsers.money import Money
from floorman_pipeline.analysis.outline import POSTFLOP_STREETS
from floorman_pipeline.tables.arrays import (
    INTEGER,
    TEXT,
    Array,
    Floats,
    array_of,
    floats_at,
    ratios,
)
from floorman_pipeline.tables.player_rows import PlayerRows


class ActionRows:
    def __init__(self, players: PlayerRows, table: pa.Table) -> None:
        """Given the players' rows, and the table that was made of them."""
        self.rows, self.players, self._table = players.steps, players, table
        self.steps, self.hand_column = self.rows.steps, self.rows.hand_column
        self.hands = self.rows.hands
        places = array_of([each for hand in self.hands for each in hand.betting.actors], INTEGER)
        self._actors = players.rows_at(self.rows.hand_of_row, places)
        self._streets = array_of(self.steps["street"], INTEGER)

    def player_column(self, name: str) -> Array:
        """Null for a player who was not dealt in."""
        return self._table[name].combine_chunks().take(self._actors)

    def names(self) -> Array:
        """Of any listed player, as one who was not dealt in may still post."""
        listed = [hand.hand.players for hand in self.hands]
        names = array_of([player.name for players in listed for player in players], TEXT)
        first = np.cumsum([0, *map(len, listed)])[self.rows.hand_of_row]
        return names.take(first + np.array(self.steps["player"], int))

    def totals_of(self, *kinds: str) -> list[Money | None]:
        wanted = zip(self.steps["total"], self.rows.are(*kinds).tolist(), strict=True)
        return [total if is_wanted else None for total, is_wanted in wanted]

    def on_this_street(self, prefix: str) -> Array:
        """The player's value in the column for the step's street, such as `draw_turn`."""
        values = pa.nulls(len(self._streets), TEXT)
        for index, street in enumerate(POSTFLOP_STREETS, 1):
            if (name := f"{prefix}_{street}") in self._table.column_names:
                is_on_it = pc.equal(self._streets, pa.scalar(index))
                values = pc.if_else(is_on_it, self.player_column(name), values)
        return values

    def from_the_flop_on(self, name: str) -> Array:
        """A column of the hand."""
        is_postflop = pc.greater(self._streets, pa.scalar(0))
        values: Array = pc.if_else(is_postflop, self.hand_column(name), None)
        return values

    def profits(self, nets: Sequence[Money | None]) -> Floats:
        """In big blinds, what was made from each step on, given each player's net."""
        own = floats_at(np.array(nets, float), self._actors)
        profits = ratios(own + self.rows.put_in, self.rows.big_blinds)
        return np.where(self.rows.are("fold"), 0, profits)
