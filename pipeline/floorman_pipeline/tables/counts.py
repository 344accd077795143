"""Counting the statistics: each player's `did` and `could` in each hand, from their decisions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from floorman_pipeline.tables.arrays import COUNT, FLAG
from floorman_pipeline.tables.scratch import scratch_database
from floorman_pipeline.tables.statistics import STATISTICS, Statistic

_PLAYER: Final = ("hand_key", "player", "seat")
_MOST_ROUNDS: Final = 8


class Count(NamedTuple):
    """A column of `player_hands`."""

    name: str
    type: pa.DataType
    description: str
    once_per: str


def counts_of(statistics: Sequence[Statistic]) -> Iterator[Count]:
    for each in statistics:
        kind = FLAG if each.once_per == "hand" else COUNT
        for name, meaning in (
            (each.did_column, "how many times the player did it"),
            (each.could_column, "how many chances the player had"),
        ):
            yield Count(name, kind, f"{each.title}: {meaning}.", each.once_per)


COUNTS: Final = tuple(counts_of(STATISTICS))


def with_counts(
    players: pa.Table, actions: Iterable[pa.Table], statistics: Sequence[Statistic] = STATISTICS
) -> pa.Table:
    """The rows of `player_hands` with a further column for each count, given their actions."""
    judged = _judged(players, actions, statistics)
    turns = judged["turns"].combine_chunks()
    columns: dict[str, Any] = dict(zip(players.column_names, players.columns, strict=True))
    for name, kind, _, once_per in counts_of(statistics):
        holds = pc.list_flatten(turns.filter(judged[name].combine_chunks())).to_numpy()
        rows = (np.unique(holds) if once_per == "street" else holds) // _MOST_ROUNDS
        columns[name] = times = np.zeros(len(players), kind.to_pandas_dtype())
        np.add.at(times, rows, times.dtype.type(1))
    return pa.table(columns)


def _judged(
    players: pa.Table, actions: Iterable[pa.Table], statistics: Sequence[Statistic]
) -> pa.Table:
    """Whether each condition holds, for each kind of decision, and for players who made none.

    Decisions are of a kind if they agree in the columns that the conditions name. A kind's `turns`
    say where it came up: each is a player's row and a betting round, as one number.
    A condition sees the columns of both tables, and the decision's where they share a name.
    """
    words = {word for s in statistics for word in re.findall(r"\w+", f"{s.could} {s.did}".lower())}
    # A batch's actions are large, so only the columns that may be needed are kept.
    needed = words | {*_PLAYER, "had_choice", "betting_round"}
    decisions = pa.concat_tables(
        part.select([name for name in part.column_names if name in needed]) for part in actions
    )
    own = words.intersection(players.column_names).difference(decisions.column_names)
    numbers = pa.array(np.arange(len(players)))
    numbered = players.select([*_PLAYER, *own]).append_column("player_row", numbers)
    named = ", ".join(f'"{name}"' for name in own | words.intersection(decisions.column_names))
    coulds = [f"coalesce({s.could}, false) AS {s.could_column}" for s in statistics]
    dids = [f"{s.could_column} AND coalesce({s.did}, false) AS {s.did_column}" for s in statistics]
    query = f"""
        SELECT turns, {", ".join(coulds + dids)}
        FROM (
            SELECT list(player_row * {_MOST_ROUNDS} + coalesce(betting_round, 0)) AS turns, {named}
            FROM players LEFT JOIN (FROM decisions WHERE had_choice) USING ({", ".join(_PLAYER)})
            GROUP BY ALL
        )
    """
    with scratch_database(players=numbered, decisions=decisions) as connection:
        judged: pa.Table = connection.sql(query).to_arrow_table()
    return judged
