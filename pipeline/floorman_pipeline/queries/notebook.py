"""A DuckDB connection for a user's own programs: the views, and none of the console's limits."""

from collections.abc import Iterable
from typing import Final

import duckdb

from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.local_time import local_time_macro
from floorman_pipeline.queries.measures import keys_named
from floorman_pipeline.queries.reference import VIEWS
from floorman_pipeline.tables.totals import MONEY

_MONEY: Final = MONEY.replace(" ", "")
"""As DuckDB prints the type."""
_INNER: Final = "floorman"
"""The schema of all that the views rest on, so that any name is free for the user's tables."""


def open_views(db: Database, statistics: Iterable[str], floats: bool) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.execute(f"CREATE SCHEMA {_INNER}; USE {_INNER}")
    db.store.attach(connection)
    db.add_views(
        connection, [k for k in keys_named(db.settings, statistics) if k in db.settings.statistics]
    )
    connection.execute("USE main")
    connection.execute(local_time_macro(db.zone))
    for view in VIEWS:
        rows = connection.sql(inner := f"FROM {_INNER}.{view}")
        columns = [
            _as_floats(f'"{name}"', kind) if floats else f'"{name}"'
            for name, kind in zip(rows.columns, map(str, rows.types), strict=True)
        ]
        connection.execute(f"CREATE VIEW {view} AS {inner} SELECT {', '.join(columns)}")
    return connection


def _as_floats(column: str, kind: str) -> str:
    """Money may also lie within a list or a struct."""
    return f"{column}::{kind.replace(_MONEY, 'DOUBLE')} AS {column}" if _MONEY in kind else column
