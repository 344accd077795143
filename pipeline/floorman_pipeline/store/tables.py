"""The store's tables, grouped in families whose rows are written and removed together."""

import zlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Final, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from floorman_parsers.limits import MEGABYTE
from floorman_pipeline.engine.across_hands import TableState
from floorman_pipeline.store.manifest import FORMAT
from floorman_pipeline.tables import schemas
from floorman_pipeline.tables.arrays import INTEGER, TEXT, TIME, array_of
from floorman_pipeline.tables.counts import COUNTS
from floorman_pipeline.tables.statistics import STATISTICS
from floorman_pipeline.tables.sums import SUMS


class Source(NamedTuple):
    """A stretch of an imported file, with all that is needed to read it again."""

    source_id: int
    import_id: int
    """The import that added it, which may since have been undone."""
    file: str
    byte_offset: int
    size: int
    first_line: int
    file_name: str
    time_zone: str | None
    sha256: str
    text_id: int
    """Sources with the same bytes share one row of `texts`."""
    encoding: str = ""
    """Commas part a joined file's. Empty only in a row of format 1, until it is migrated."""
    encoding_basis: str = "migrated"
    """Or `detected`, or `given` by the user."""
    transcript_id: int | None = None
    """The row of `texts` to read instead, in UTF-8, where no encoding gives format 1's text.

    It is the negative of `text_id`, whose row still has the original bytes.
    """

    @property
    def encodings(self) -> tuple[str, ...]:
        return tuple(self.encoding.split(","))


class ImportEntry(NamedTuple):
    """One commit of an import."""

    import_id: int
    started_at: datetime
    paths: list[str]
    first_source: int
    """0 if it added none."""
    new_hands: int
    repeated_sources: list[int] | None = None
    """Other imports' sources that it met again. None in a row of format 1, until it is migrated."""
    watched: bool = False


class Copy(Struct, frozen=True, order=True, gc=False):
    """One sighting of a hand."""

    hand_key: str
    source_id: int
    line: int
    line_count: int
    digest: int


class Family(NamedTuple):
    key: str
    """The column by which rows are removed. The first table has a row for every key."""
    tables: tuple[str, ...]
    full_size: int = 4 * MEGABYTE
    """A batch this large in memory is left alone by compaction."""


REPORT_TABLES: Final = ("summaries", "ledgers")
HAND_TABLES: Final = ("hands", *(t for t in schemas.SCHEMAS if t not in ("hands", *REPORT_TABLES)))

FAMILIES: Final = {
    "texts": Family("text_id", ("texts",), 6 * MEGABYTE),
    "sources": Family("source_id", ("sources",)),
    "imports": Family("import_id", ("imports",)),
    "files": Family("file", ("files",)),
    "readings": Family("source_id", ("readings", "copies", *REPORT_TABLES), MEGABYTE),
    "hands": Family("hand_key", (*HAND_TABLES, "table_states"), 40 * MEGABYTE),
    "table_findings": Family("hand_key", ("table_findings",), MEGABYTE),
    "rollups": Family("site", tuple(each.name for each in SUMS), 0),
}
KEPT: Final = ("texts", "sources", "imports")
"""The families from which `rebuild` makes the others again."""

LOOKUP_COLUMN: Final = {
    **{table: family.key for family in FAMILIES.values() for table in family.tables},
    "copies": "hand_key",
}


_TYPES: Final[dict[object, pa.DataType]] = {
    int: INTEGER,
    int | None: INTEGER,
    str: TEXT,
    str | None: TEXT,
}


def _schema(**columns: pa.DataType) -> pa.Schema:
    return pa.schema(columns)


SCHEMAS: Final[dict[str, pa.Schema]] = {
    **schemas.SCHEMAS,
    **{
        name: schemas.SCHEMAS[name].append(pa.field("source_id", INTEGER)) for name in REPORT_TABLES
    },
    "texts": _schema(text_id=INTEGER, data=pa.binary()),
    "sources": pa.schema({name: _TYPES[kind] for name, kind in Source.__annotations__.items()}),
    "imports": _schema(
        import_id=INTEGER,
        started_at=TIME,
        paths=pa.list_(TEXT),
        first_source=INTEGER,
        new_hands=INTEGER,
        repeated_sources=pa.list_(INTEGER),
        watched=pa.bool_(),
    ),
    "files": _schema(file=TEXT, stamp=TEXT, source_ids=pa.list_(INTEGER), problems=TEXT),
    "readings": _schema(
        source_id=INTEGER,
        hands=INTEGER,
        reports=INTEGER,
        unsound_keys=pa.list_(TEXT),
        problems=TEXT,
    ),
    "copies": _schema(
        hand_key=TEXT, source_id=INTEGER, line=INTEGER, line_count=INTEGER, digest=INTEGER
    ),
    "table_states": _schema(
        hand_key=TEXT,
        site=TEXT,
        hand_id=TEXT,
        own_findings=INTEGER,
        period=INTEGER,
        state=TEXT,
    ),
    "table_findings": _schema(
        hand_key=TEXT,
        site=TEXT,
        hand_id=TEXT,
        seq=INTEGER,
        code=TEXT,
        severity=TEXT,
        line=INTEGER,
        message=TEXT,
    ),
}


def _checksum(*parts: object) -> str:
    return f"{zlib.crc32(repr(parts).encode()):08x}"


_COUNTS = {count.name for count in COUNTS}
_COLUMNS = [(t, c.name, str(c.type)) for t in SCHEMAS for c in SCHEMAS[t] if c.name not in _COUNTS]
TABLES_LAYOUT: Final = _checksum(FORMAT, sorted(_COLUMNS), TableState.__struct_fields__)
"""Stands for all but the statistics and sums, which can be counted again from the rest."""
LAYOUT: Final = TABLES_LAYOUT + _checksum(
    [(s.key, s.could, s.did, s.once_per) for s in STATISTICS], [s.of_rows(s.table) for s in SUMS]
)
"""A store that has another is upgraded on first use."""


def table_of(name: str, records: Iterable[Sequence[Any]]) -> pa.Table:
    """A table from rows whose values are in the order of its columns."""
    schema = SCHEMAS[name]
    columns = list(zip(*records, strict=True)) or [()] * len(schema)
    arrays = [array_of(values, kind) for values, kind in zip(columns, schema.types, strict=True)]
    return pa.Table.from_arrays(arrays, schema=schema)


def values_of(table: pa.Table, column: str) -> list[Any]:
    return table[column].to_pylist()


def records_of(table: pa.Table) -> list[tuple[Any, ...]]:
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def joined(name: str, parts: Iterable[pa.Table]) -> pa.Table:
    return pa.concat_tables(list(parts) or [pa.Table.from_batches([], SCHEMAS[name])])


def without(table: pa.Table, column: str, values: Iterable[Any]) -> pa.Table:
    unwanted = array_of(list(values), table.schema.field(column).type)
    return table.filter(pc.invert(pc.is_in(table[column], unwanted))) if len(unwanted) else table
