"""Tables as Parquet files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, Final

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from floorman_parsers.errors import FloormanError
from floorman_parsers.limits import MEGABYTE

_ROWS_IN_A_GROUP: Final = 1 << 18
_SUMS_IN_A_GROUP: Final = 1 << 14
_TEXT_IN_A_GROUP: Final = MEGABYTE
"""Showing one hand unpacks about this much text."""
_OWN_ENCODINGS: Final = {
    "hand_key": "DELTA_LENGTH_BYTE_ARRAY",
    "hand_id": "DELTA_LENGTH_BYTE_ARRAY",
    "started_at": "DELTA_BINARY_PACKED",
    "line": "DELTA_BINARY_PACKED",
}
"""For columns whose values rise from row to row."""
_SELDOM_REPEATED: Final = ("data", "digest", "state", "board")
_SEARCHED: Final = (
    *("hand_key", "hand_id", "site", "started_at", "verdict", "tournament_id"),
    *("player", "format", "currency", "is_owner", "betting_round", "line_before"),
)
"""Only these get statistics: every query parses them, for each column of each file."""
_NAMES: Final = ("player", "opponent")
_NAME_FILTER: Final = {"ndv": 4000, "fpp": 0.02}
"""A Bloom filter, by which a query about one player skips the row groups without them."""


class DamagedFileError(FloormanError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is missing or damaged. Run `floorman verify` to see what to do.")


def to_parquet(name: str, table: pa.Table) -> bytes:
    sink, table = pa.BufferOutputStream(), _declared_full(table)
    names = table.schema.names
    encodings = {column: kind for column, kind in _OWN_ENCODINGS.items() if column in names}
    options: dict[str, Any] = {
        "max_rows_per_page": _ROWS_IN_A_GROUP,
        "column_encoding": encodings,
        "use_dictionary": [c for c in names if c not in encodings and c not in _SELDOM_REPEATED],
        "write_statistics": [column for column in names if column in _SEARCHED],
    }
    if name == "player_hands":
        options["bloom_filter_options"] = dict.fromkeys(_NAMES, _NAME_FILTER)
    with pq.ParquetWriter(
        sink,
        table.schema,
        compression="zstd",
        compression_level=3,
        write_page_checksum=True,
        store_schema=False,
        **options,
    ) as writer:
        for group in _row_groups(name, table):
            writer.write_table(group, _ROWS_IN_A_GROUP)
    return sink.getvalue().to_pybytes()


def _declared_full(table: pa.Table) -> pa.Table:
    """A column that is declared to have no nulls is written without a mark for each row."""
    columns = zip(table.schema, table.columns, strict=True)
    fields = [field.with_nullable(column.null_count > 0) for field, column in columns]
    return pa.Table.from_arrays(table.columns, schema=pa.schema(fields))


def _row_groups(name: str, table: pa.Table) -> Iterable[pa.Table]:
    if name == "texts":
        return _text_groups(table)
    if name == "player_hands":
        return _player_groups(table)
    if name in ("line_sums", "player_sums"):
        return [table.slice(n, _SUMS_IN_A_GROUP) for n in range(0, len(table), _SUMS_IN_A_GROUP)]
    return [table]


def _player_groups(table: pa.Table) -> list[pa.Table]:
    """Most questions are about the user, and about one format, and can then skip the other rows.

    A group's rows come in long runs, which can be cut out without copying.
    """
    columns = [table[name].combine_chunks() for name in ("is_owner", "format")]
    runs: list[Any] = [pc.call_function("run_end_encode", [column]) for column in columns]
    ends = {end for each in runs for end in each.run_ends.to_pylist()}
    slices: dict[tuple[object, ...], list[pa.Table]] = {}
    for start, end in pairwise([0, *sorted(ends)]):
        group = tuple(column[start].as_py() for column in columns)
        slices.setdefault(group, []).append(table.slice(start, end - start))
    return [pa.concat_tables(parts) for parts in slices.values()]


def _text_groups(texts: pa.Table) -> Iterator[pa.Table]:
    start = size = 0
    for end, data in enumerate(texts["data"], 1):
        size += data.as_buffer().size
        if size >= _TEXT_IN_A_GROUP or end == len(texts):
            yield texts.slice(start, end - start)
            start, size = end, 0


@contextmanager
def open_parquet(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with pq.ParquetFile(path, page_checksum_verification=True, pre_buffer=False) as file:
            yield file
    except MemoryError:
        raise
    except (OSError, pa.ArrowException) as error:
        raise DamagedFileError(path) from error
