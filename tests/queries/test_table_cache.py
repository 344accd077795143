"""Tables that keep the rows of recent queries, for threads to share."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pyarrow as pa

from floorman_pipeline.queries.connection import Connection, TableCache
from floorman_pipeline.store.reader import Store


def test_a_slow_table_holds_up_no_other_and_is_made_once(tmp_path):
    connection = Connection(Store(tmp_path))
    tables, begun, released, runs = TableCache(connection, "kept", 4), Event(), Event(), []

    def slowly():
        begun.set()
        runs.append(released.wait(30))
        return pa.table({"n": [1]})

    with ThreadPoolExecutor(2) as threads:
        askers = [threads.submit(tables.table_of, "slow", slowly) for _ in range(2)]
        begun.wait(30)
        other = tables.table_of("SELECT 2 AS n")
        released.set()
    names = [*(each.result() for each in askers), other]
    assert [connection.rows(f"FROM {name}")[0]["n"] for name in names] == [1, 1, 2]
    assert runs == [True]


def test_the_table_that_was_asked_for_longest_ago_is_dropped(tmp_path):
    connection = Connection(Store(tmp_path))
    tables = TableCache(connection, "kept", 2)
    first, _, _, last = (tables.table_of(f"SELECT {n} AS n") for n in (1, 2, 1, 3))
    left = connection.rows("SELECT table_name FROM duckdb_tables()")
    assert {row["table_name"] for row in left} == {first, last}
