"""The store's live rows as DuckDB views."""

import glob
import os
from collections.abc import Collection, Iterator
from typing import Final

import pyarrow as pa

from floorman_pipeline.store.manifest import DATA, Batch
from floorman_pipeline.store.snapshot import Snapshot
from floorman_pipeline.store.tables import HAND_TABLES, REPORT_TABLES, SCHEMAS

_SQL_TYPES: Final = {
    "string": "VARCHAR",
    "bool": "BOOLEAN",
    "int8": "TINYINT",
    "int16": "SMALLINT",
    "int32": "INTEGER",
    "int64": "BIGINT",
    "float": "FLOAT",
    "double": "DOUBLE",
    "date32[day]": "DATE",
}


def view_statements(snapshot: Snapshot) -> Iterator[str]:
    for table in (*HAND_TABLES, *REPORT_TABLES, "copies", "sources"):
        query = live_rows(snapshot, table)
        if table == "findings":
            query = f"({query}) UNION ALL BY NAME ({live_rows(snapshot, 'table_findings')})"
        elif table == "summaries":
            query = (
                f"SELECT * EXCLUDE (source_id, line), min(line) AS line FROM ({query}) GROUP BY ALL"
            )
        yield f"CREATE OR REPLACE VIEW stored_{table} AS {query}"


def live_rows(
    snapshot: Snapshot, table: str, batches: Collection[Batch] | None = None, columns: str = "*"
) -> str:
    """SQL for those of some batches, or else of all."""

    def select(batches: list[Batch]) -> str:
        files = _literals([f"{folder}{os.sep}{batch.files[table].name}" for batch in batches])
        return f"SELECT {columns} FROM read_parquet([{files}], hive_partitioning = false)"

    folder = glob.escape(str(snapshot.folder / DATA))
    batches = snapshot.manifest.batches_with(table) if batches is None else batches
    whole = [batch for batch in batches if not batch.retired]
    queries = [select(whole)] if whole else []
    queries += [
        f"{select([batch])} WHERE hand_key NOT IN ({_literals(batch.retired)})"
        for batch in batches
        if batch.retired
    ]
    return " UNION ALL ".join(queries) or _no_rows(SCHEMAS[table])


def _literals(texts: list[str]) -> str:
    return ", ".join("'" + text.replace("'", "''") + "'" for text in texts)


def _no_rows(schema: pa.Schema) -> str:
    columns = ", ".join(f'NULL::{_sql_type(column.type)} AS "{column.name}"' for column in schema)
    return f"SELECT {columns} WHERE false"


def _sql_type(kind: pa.DataType) -> str:
    if isinstance(kind, pa.Decimal128Type):
        return f"DECIMAL({kind.precision}, {kind.scale})"
    if isinstance(kind, pa.TimestampType):
        return "TIMESTAMPTZ" if kind.tz else "TIMESTAMP"
    if isinstance(kind, pa.ListType):
        return f"{_sql_type(kind.value_type)}[]"
    if isinstance(kind, pa.StructType):
        members = ", ".join(f'"{member.name}" {_sql_type(member.type)}' for member in kind)
        return f"STRUCT({members})"
    return _SQL_TYPES[str(kind)]
