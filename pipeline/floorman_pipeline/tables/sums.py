"""The tables of sums, in which a batch's rows are added up beforehand."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, NamedTuple

import pyarrow as pa

from floorman_pipeline.tables.decisions import FLOP_COLUMNS, IS_DECISION
from floorman_pipeline.tables.scratch import scratch_database
from floorman_pipeline.tables.statistics import (
    GRID_STATISTICS,
    MEASURES,
    USUAL_STATISTICS,
    columns_of,
)
from floorman_pipeline.tables.totals import (
    COUNT_TOTALS,
    DECISION_TOTALS,
    KNOWN_TIME,
    NET_TOTALS,
    RESULT_TOTALS,
    TIME_TOTALS,
    TOTALS,
    TOURNAMENT_TOTALS,
)

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

SLOT_MINUTES: Final = 15
"""Every time zone's hours begin on a multiple of this."""
STACK_EDGES: Final = (0, 10, 15, 20, 30, 40, 60, 80, 120, 200)
"""In big blinds: where sums and breakdowns part the effective stacks."""
STACK_COLUMNS: Final = ("effective_stack_bb", "hand_stack_bb")
"""A player's effective stack for the hand, in `player_hands` and in `actions`."""
FEWEST_ROWS = 2000
"""Fewer are added up as quickly as a file of their sums is opened."""


def slot_of(time: str, minutes: int = SLOT_MINUTES) -> str:
    """SQL for the start of a time's slot, in microseconds."""
    length = minutes * 60 * 10**6
    return f"(epoch_us({time}) - (epoch_us({time}) % {length} + {length}) % {length})"


def _edge_below(stack: str) -> str:
    steps = " ".join(f"WHEN {stack} >= {edge} THEN {edge}" for edge in reversed(STACK_EDGES))
    return f"CASE {steps} END"


def _counts(statistics: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(column for key in statistics for column in columns_of(MEASURES[key]))


_GAME: Final = ("site", "format", "currency", "game", "betting")
_TABLE: Final = (*_GAME, "stakes", "table_size", "fast_fold")
_SEAT: Final = (
    *(*_TABLE, "owning_player", "anonymous", "verdict"),
    *("position", "exact_position", "effective_stack_bb"),
)
IS_RAKED: Final = "rake > 0"
RAKE_KEYS: Final = (
    *(*_GAME, "stakes", "big_blind", "fast_fold", "players_dealt"),
    *("verdict", "pot", "rake"),
)
IN_TOURNAMENT: Final = "format = 'tournament' AND tournament_id IS NOT NULL"
_COMPUTED: Final = {
    "started_at": f"make_timestamptz({slot_of(KNOWN_TIME)})",
    "owning_player": "if(is_owner, player, NULL)",
    **{column: _edge_below(column) for column in STACK_COLUMNS},
}


class Sums(NamedTuple):
    name: str
    table: str
    keys: tuple[str, ...]
    """Columns of that table. `started_at` is a slot's start, a stack is the edge below it, and
    `owning_player` is the player's name where the hand is from their own history."""
    totals: tuple[str, ...]
    order: tuple[str, ...] = ("site",)
    """Rows that are asked for together lie together."""
    among: str = "true"
    """SQL for the table's rows that it covers."""
    sections: tuple[str, ...] = ("true",)
    """SQL that parts its rows by their keys, in order. One at a time takes less memory to add."""

    @property
    def names_only_owners(self) -> bool:
        return "owning_player" in self.keys

    def parts(self, rows: str) -> str:
        """SQL for some of the table's rows, each as the sums of itself alone."""
        keys = [f"{_COMPUTED.get(key, key)} AS {key}" for key in self.keys]
        totals = [f"{TOTALS[name].of_row} AS {name}" for name in self.totals]
        return f"SELECT {', '.join(keys + totals)} FROM {rows} WHERE {self.among}"

    def of_rows(self, rows: str) -> str:
        return self.of_parts(f"({self.parts(rows)})")

    def of_parts(self, parts: str) -> str:
        """SQL for the sums of some smaller ones."""
        totals = [f"{TOTALS[t].function}({t})::{TOTALS[t].type} AS {t}" for t in self.totals]
        keys = ", ".join(self.keys)
        return f"SELECT {keys}, {', '.join(totals)} FROM {parts} GROUP BY {keys}"

    def added_up(self, connection: "DuckDBPyConnection", parts: str) -> pa.Table:
        """The table to store, given a query of smaller sums."""
        queries = [self.of_parts(f"(FROM ({parts}) WHERE {each})") for each in self.sections]
        tables = (connection.sql(query).to_arrow_table() for query in queries)
        return pa.concat_tables(t.sort_by([(c, "ascending") for c in self.order]) for t in tables)


PLAYER_SUMS: Final = Sums(
    "player_sums",
    "player_hands",
    (*_GAME, "player", "is_owner", "anonymous"),
    (*NET_TOTALS, "last_hand", *_counts(USUAL_STATISTICS)),
    ("is_owner", "site", "player"),
)
TOURNAMENT_SUMS: Final = Sums(
    "tournament_sums",
    "player_hands",
    ("site", "tournament_id", "game", "betting", "table_size", "owning_player"),
    (
        *("hands", "first_hand", "last_hand", "net", "adjusted_net", "adjusted_net_bb"),
        *TOURNAMENT_TOTALS,
    ),
    among=IN_TOURNAMENT,
)
SUMS: Final = (
    Sums("hand_sums", "hands", (*_TABLE, "verdict", "owner"), ("hands", "odd_times")),
    Sums("pot_sums", "hands", RAKE_KEYS, ("hands",), among=IS_RAKED),
    # A file takes longer to open the more columns it has, so the counts are apart.
    Sums("position_sums", "player_hands", _SEAT, tuple(RESULT_TOTALS)),
    Sums(
        "time_sums",
        "player_hands",
        (*_TABLE, "owning_player", "started_at"),
        (*RESULT_TOTALS, *TIME_TOTALS),
        ("owning_player", "started_at"),
    ),
    PLAYER_SUMS,
    Sums("count_sums", "player_hands", _SEAT, (*RESULT_TOTALS, *COUNT_TOTALS)),
    Sums(
        "card_sums",
        "player_hands",
        (*_GAME, "owning_player", "starting_hand"),
        (*RESULT_TOTALS, *_counts(GRID_STATISTICS)),
    ),
    TOURNAMENT_SUMS,
    Sums(
        "line_sums",
        "actions",
        (
            *(*_GAME, "stakes", "owning_player", "had_choice", "betting_round", "line_before"),
            *("grouped_line_before", "sizes_before", "position", "exact_position", "kind"),
            *("raise_to_bb", "pot_fraction", "starting_hand", "made_hand", "draw", "hand_stack_bb"),
            *FLOP_COLUMNS,
        ),
        tuple(DECISION_TOTALS),
        ("betting_round", "line_before"),
        IS_DECISION,
        ("betting_round = 0", "betting_round = 1", "coalesce(betting_round > 1, true)"),
    ),
)
"""Of each table's, the quickest to read first."""


def summed_columns(name: str, table: pa.Table) -> pa.Table:
    """All that `sums_of` needs of a batch's rows."""
    queries = " ".join(each.parts("batch") for each in SUMS if each.table == name)
    words = set(re.findall(r"\w+", queries))
    return table.select([column for column in table.column_names if column in words])


def sums_of(name: str, table: pa.Table) -> Iterator[tuple[str, pa.Table]]:
    """Each table of sums that is kept of a batch's rows, after its name."""
    if not (wanted := [each for each in SUMS if each.table == name and len(table) >= FEWEST_ROWS]):
        return
    with scratch_database(batch=table) as connection:
        made = {each.name: each.added_up(connection, each.parts("batch")) for each in wanted}
    yield from made.items()
