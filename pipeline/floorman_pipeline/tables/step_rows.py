"""The steps of a batch of hands, with their situations and sizes."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from floorman_pipeline.analysis.outline import BETS
from floorman_pipeline.analysis.situations import Situation
from floorman_pipeline.analysis.stacks import stakes_by_step
from floorman_pipeline.engine.outcome import Step
from floorman_pipeline.tables.arrays import (
    FLOAT,
    INTEGER,
    TEXT,
    Array,
    Floats,
    array_of,
    floats_at,
    ratios,
)
from floorman_pipeline.tables.columns import DetailRows
from floorman_pipeline.tables.fields import Fields, SharedFields
from floorman_pipeline.tables.hand_rows import HandRow


class StepRows(DetailRows):
    """Amounts that are floats are there to be divided, and are never stored as money."""

    def __init__(self, table: pa.Table, hands: Sequence[HandRow]) -> None:
        super().__init__(table, hands, [len(hand.replay.steps) for hand in hands])
        self.steps = steps = Fields(Step, [step for hand in hands for step in hand.replay.steps])
        self.kinds = array_of(steps["kind"], TEXT)
        self.situations = SharedFields(
            Situation, [s if h.counted else None for h in hands for s in h.betting.situations]
        )
        self.big_blinds = self.hand_floats(lambda hand: hand.replay.big_blind)
        stakes = (stakes_by_step(h.replay, h.betting.situations, h.stacks) for h in hands)
        values = np.fromiter(chain.from_iterable(chain.from_iterable(stakes)), float)
        self.put_in, self.effective_stacks, self.pot_odds = values.reshape(-1, 3).T
        to_call, self.pots = steps.floats("to_call"), steps.floats("pot_before")
        added = ratios(steps.floats("amount") - to_call, self.pots + to_call)
        self.pot_fractions = np.where(self.are(*BETS), added, np.nan)
        totals = ratios(steps.floats("total"), self.big_blinds)
        self.totals_bb = np.where(self.are(*BETS), totals, np.nan)

    def are(self, *kinds: str) -> NDArray[np.bool_]:
        return pc.is_in(self.kinds, array_of(kinds, TEXT)).to_numpy(zero_copy_only=False)

    def at(self, step: str, values: Floats) -> Floats:
        """The value at the earlier step to which this field of the situation points."""
        rows = self.rows_at(self.hand_of_row, self.situations.array(step, INTEGER))
        return floats_at(values, rows)

    def sizes_before(self) -> Array:
        """Each step's list of sizes, in the units of a line."""
        steps = cast("pa.ListArray[Any]", self.situations.array("bets_before", pa.list_(INTEGER)))
        rows = self.rows_at(self.hand_of_row[steps.value_parent_indices()], steps.flatten())
        sizes = np.where(self.steps.floats("street"), 100 * self.pot_fractions, self.totals_bb)
        listed = array_of(sizes, FLOAT).take(rows)
        return pa.ListArray.from_arrays(steps.offsets, listed, mask=steps.is_null())

    def stack_to_pot_ratios(self) -> Floats:
        pots = np.where(self.steps.floats("street"), self.at("first_step", self.pots), np.nan)
        return ratios(self.effective_stacks, pots)
