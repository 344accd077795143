"""DuckDB as a calculator over Arrow tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pyarrow as pa

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


@contextmanager
def scratch_database(**tables: pa.Table) -> Iterator["DuckDBPyConnection"]:
    """It writes nothing, and leaves the other cores to an import's workers."""
    import duckdb  # Slow to load, and the workers never need it.

    with duckdb.connect(
        config={"temp_directory": "", "threads": 1, "async_threads": 0}
    ) as connection:
        connection.execute("SET enable_progress_bar = false")
        for name, table in tables.items():
            connection.register(name, table)
        yield connection
