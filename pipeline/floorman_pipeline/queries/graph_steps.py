"""The steps of a graph: hands, or whole slots of time where those are too narrow to see."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from floorman_pipeline.queries.connection import Answer
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.parts import slot_minutes, time_slots
from floorman_pipeline.queries.selection import Selection
from floorman_pipeline.queries.sqltext import literal, literals
from floorman_pipeline.tables.sums import slot_of
from floorman_pipeline.tables.totals import KNOWN_TIME, TOTALS

_LINES: Final = ("net", "adjusted_net", "showdown_net")
_UNTIMED: Final = -(2**62)
"""Stands for the slot of the hands that give no time, which come first."""
_FLOAT_ERROR: Final = 1e-9


def read_steps(
    db: Database, selection: Selection, points: int, read: Callable[[pa.Table], Answer]
) -> Answer:
    """What `read` makes of each step's `hands`, `last_hand` and amounts, in the order of play."""
    slots = f"""
        SELECT coalesce(slot, {_UNTIMED}) AS slot, sum(hands)::BIGINT AS hands,
            max(last_hand) AS last_hand, {_amounts(selection, "sum({})", (*_LINES, "gains"))}
        FROM {time_slots(db, selection.condition)} GROUP BY 1
    """
    opened = _to_open(db.long_answer(f"{slots} ORDER BY 1", _columns), selection, points)
    listed = literal(literals(opened.tolist()))
    among = f"(SELECT nullif(unnest(string_split({listed}, ',')), '')::BIGINT AS slot)"
    slot = f"coalesce({slot_of(KNOWN_TIME, slot_minutes(db))}, {_UNTIMED})"
    of_hand = [f"{TOTALS[n].of_row} AS {n}" for line in _LINES for n in (line, f"{line}_bb")]
    query = f"""
        SELECT * EXCLUDE (slot, hand_id, site, seat) FROM (
            FROM ({slots}) ANTI JOIN {among} USING (slot)
            UNION ALL BY NAME
            SELECT hand_id, site, seat, 1 AS hands, last_hand, {_amounts(selection, "{}", _LINES)}
            FROM (
                SELECT hand_id, site, seat, currency, started_at AS last_hand, {", ".join(of_hand)},
                    {slot} AS slot
                FROM player_rows WHERE {selection.condition}
            ) SEMI JOIN {among} USING (slot)
        )
        ORDER BY last_hand NULLS FIRST, length(hand_id), hand_id, site, seat
    """
    return db.around_hands(f"{slot} IN {among}").long_answer(query, read)


def _amounts(selection: Selection, form: str, names: tuple[str, ...]) -> str:
    """SQL for each amount as a float, in money and in big blinds, and for `exact_net`."""
    amounts = {name: selection.exchange.convert(name) for name in names}
    amounts |= {f"{name}_bb": f"{name}_bb" for name in names}
    floats = [f"coalesce({form.format(sql)}::DOUBLE, 0) AS {name}" for name, sql in amounts.items()]
    return ", ".join([f"{form.format(amounts['net'])} AS exact_net", *floats])


def _columns(slots: pa.Table) -> dict[str, NDArray[Any]]:
    names = ("slot", "hands", "net", "net_bb", "gains", "gains_bb")
    return {name: slots[name].to_numpy() for name in names}


def _to_open(slots: dict[str, NDArray[Any]], selection: Selection, points: int) -> NDArray[Any]:
    """The slots to take hand by hand: those wider than a point, or that may bound the drawdown."""
    is_opened = slots["hands"] * points > selection.hands
    if selection.filter.get("pool") != "yes":  # The pool has no drawdown.
        is_opened |= _may_bound_the_fall(slots["net"], slots["gains"])
        is_opened |= _may_bound_the_fall(slots["net_bb"], slots["gains_bb"])
    return np.asarray(slots["slot"][is_opened])


def _may_bound_the_fall(nets: NDArray[Any], gains: NDArray[Any]) -> NDArray[np.bool_]:
    """Which slots could hold the peak or trough of a fall as deep as any between slots' ends."""
    line = np.cumulative_sum(nets, include_initial=True)
    least = (np.maximum.accumulate(line) - line).max() - _FLOAT_ERROR * gains.sum()
    highs, lows = line[:-1] + gains, line[1:] - gains
    may_be_peak = highs - np.minimum.accumulate(lows[::-1])[::-1] >= least
    may_be_trough = np.maximum.accumulate(highs) - lows >= least
    return np.asarray(may_be_peak | may_be_trough)
