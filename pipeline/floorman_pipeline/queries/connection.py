"""DuckDB, set up to read one store and nothing else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from threading import Lock
from typing import Any, Final, TypeAlias, TypeVar
from weakref import WeakValueDictionary

import duckdb
import pyarrow as pa

from floorman_parsers.errors import FloormanError
from floorman_pipeline.store.manifest import Batch
from floorman_pipeline.store.reader import Store
from floorman_pipeline.store.views import live_rows

Row: TypeAlias = dict[str, Any]
Answer = TypeVar("Answer")

_DAMAGE: Final = (duckdb.Error, duckdb.IOException, duckdb.InvalidInputException, OSError)
"""Exactly these, not their subclasses. A spoilt page of a Parquet file is a bare `Error`."""


def connect(**config: str | bool) -> duckdb.DuckDBPyConnection:
    """An empty database that downloads nothing, writes nothing and sees no Python variable."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": "",
            **config,
        }
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


@contextmanager
def reading(store: Store) -> Iterator[None]:
    """Around our own queries, which fail only if the store's files are damaged."""
    try:
        yield
    except (duckdb.Error, OSError) as error:
        if type(error) not in _DAMAGE:
            raise
        raise FloormanError(
            f"The store at {store.folder} could not be read. "
            "Run `floorman verify` to see what to do."
        ) from error


class Connection:
    """To the store's `stored_` views as they are now. Threads may share it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._duckdb = connect()
        self._duckdb.execute("SET GLOBAL parquet_metadata_cache = true")
        self.snapshot = store.snapshot()
        store.attach(self._duckdb, self.snapshot)

    def rows(self, query: str) -> list[Row]:
        with self.cursor() as cursor:
            values = cursor.execute(query).fetchall()
            names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in values]

    def read_table(self, query: str, read: Callable[[pa.Table], Answer]) -> Answer:
        with self.cursor() as cursor:
            table = cursor.sql(query).to_arrow_table()
        return read(table)

    def batches_showing(self, table: str, batches: list[Batch], condition: str) -> list[Batch]:
        """Those whose file of this table has a live row that meets the condition."""
        if not batches:
            return []
        rows = live_rows(self.snapshot, table, batches, "*, filename")
        found = self.rows(
            f"SELECT parse_filename(filename) AS name FROM ({rows}) WHERE {condition} "
            "GROUP BY filename"
        )
        names = {row["name"] for row in found}
        return [batch for batch in batches if batch.files[table].name in names]

    @contextmanager
    def cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with reading(self._store), self._duckdb.cursor() as cursor:
            yield cursor


class TableCache:
    """Tables that hold the rows of the queries that were last asked for."""

    def __init__(self, connection: Connection, prefix: str, size: int) -> None:
        self._connection, self._prefix, self._size = connection, prefix, size
        self._names: list[str] = []
        """The last asked for comes last."""
        self._lock = Lock()
        self._making: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        """A lock for each table, so that a slow one holds up only those who want it."""

    def table_of(self, query: str, rows: Callable[[], pa.Table] | None = None) -> str:
        """The table's name. `rows` gives the query's answer, if it is to be run elsewhere."""
        name = f"{self._prefix}_{blake2b(query.encode(), digest_size=16).hexdigest()}"
        with self._lock:
            making = self._making.setdefault(name, Lock())
        with making, self._connection.cursor() as cursor:
            with self._lock:
                if name in self._names:
                    self._names.append(self._names.pop(self._names.index(name)))
                    return name
            if rows:
                cursor.from_arrow(rows()).create(name)
            else:
                cursor.execute(f"CREATE TABLE {name} AS {query}")
            with self._lock:
                self._names.append(name)
                if len(self._names) > self._size:
                    cursor.execute(f"DROP TABLE {self._names.pop(0)}")
        return name
