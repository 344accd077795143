"""One player's results step after step."""

from datetime import datetime
from decimal import Decimal
from typing import Any, Final, Literal, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.graph_steps import read_steps
from floorman_pipeline.queries.selection import Selection

Unit: TypeAlias = Literal["money", "bb"]
Line: TypeAlias = NDArray[np.float64]

_ENDINGS: Final = {"money": "", "bb": "_bb"}


class RunningTotals:
    """By time, then by hand number. A line starts at 0, so its index is a count of steps."""

    def __init__(self, steps: pa.Table) -> None:
        self._steps = steps
        self.hands: NDArray[np.int64] = _running(self._column("hands"))

    def net(self, unit: Unit) -> Line:
        return _running(self._column("net", unit))

    def adjusted(self, unit: Unit) -> Line:
        return _running(self._column("adjusted_net", unit))

    def showdown(self, unit: Unit) -> Line:
        return _running(self._column("showdown_net", unit))

    def exact_net(self, start: int, stop: int) -> Decimal:
        return pc.sum(self._steps["exact_net"][start:stop]).as_py() or Decimal(0)

    def times(self, steps: NDArray[np.intp]) -> list[datetime | None]:
        """When the last hands of these steps began, counting from 0."""
        return self._steps["last_hand"].take(steps).to_pylist()

    def _column(self, name: str, unit: Unit = "money") -> NDArray[Any]:
        return self._steps[name + _ENDINGS[unit]].to_numpy()


def _running(steps: NDArray[Any]) -> NDArray[Any]:
    return np.cumulative_sum(steps, include_initial=True)


def running_totals(db: Database, selection: Selection, points: int) -> RunningTotals:
    """Fine enough for a graph of so many points."""
    return read_steps(db, selection, points, RunningTotals)
