"""The store and the user's settings at one moment, opened in DuckDB."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Final, cast

import duckdb
import pyarrow as pa

from floorman_pipeline.queries.connection import Answer, Connection, Row, TableCache
from floorman_pipeline.queries.grading.views import Grades
from floorman_pipeline.queries.local_time import local_time_macro
from floorman_pipeline.queries.own_statistics import EVERYONE, OwnStatistics
from floorman_pipeline.queries.people import Owner, Roster, heroes_of, owners_query
from floorman_pipeline.queries.sandbox import Sandbox
from floorman_pipeline.queries.sqltext import literal
from floorman_pipeline.queries.sums import StoredSums, sums_of_rows
from floorman_pipeline.queries.views import view_statements, whose_columns
from floorman_pipeline.queries.zones import zone_of
from floorman_pipeline.store.manifest import Batch
from floorman_pipeline.store.reader import Store
from floorman_pipeline.store.rollups import summed_batches
from floorman_pipeline.store.userdata import Settings
from floorman_pipeline.store.views import live_rows
from floorman_pipeline.tables.sums import PLAYER_SUMS
from floorman_pipeline.tables.totals import KNOWN_TIME

_MOST_SAVED: Final = 32
_MOST_SIDE_TABLES: Final = 16
_SECONDS: Final = 10
_SECONDS_A_MILLION: Final = 20
"""The time for counting one of the user's statistics grows by this with each million hands."""


class Database:
    """Its data never changes, so threads can share it and its answers can be kept."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self._connection = Connection(store)
        self._rows = lru_cache(maxsize=128)(self._connection.rows)
        self._preface = ""
        self._long_answers = lru_cache(maxsize=4)(self._connection.read_table)
        batches = self._connection.snapshot.manifest.batches_with("player_hands")
        showing = partial(self._connection.batches_showing, "hands", batches)
        self._batches_with_hands = lru_cache(maxsize=16)(showing)
        self._saved = TableCache(self._connection, "saved", _MOST_SAVED)
        # A comparison may ask for each of the user's statistics, for both of its sides.
        size = _MOST_SIDE_TABLES + 3 * len(settings.statistics)
        self._side_tables = TableCache(self._connection, "side", size)
        self.own = OwnStatistics(settings.statistics, self._sandbox, self._side_tables)
        self.grades = Grades(self._connection, store)
        self.zone = zone_of(settings)
        stored = StoredSums(self._connection)
        self.sums = stored.query
        self.roster = Roster(self._rows, self.sums)
        self.owners = [Owner(**row) for row in self.rows(owners_query(self.sums))]
        self.sites = sorted({owner.site for owner in self.owners})
        self.heroes = heroes_of(settings, self.owners)
        stored.add_heroes(self.heroes)
        odd_times = self.row(self.sums("stored_hands", "true", [], ["odd_times"]))["odd_times"]
        self._has_odd_times = bool(odd_times)
        with self._connection.cursor() as cursor:
            self.add_views(cursor, is_own=True)

    def add_views(
        self, connection: duckdb.DuckDBPyConnection, own: Iterable[str] = (), is_own: bool = False
    ) -> None:
        """`own` names the user's statistics whose counts `player_hands` is to have."""
        tables = {}
        for statistic in (self.own.named(name, EVERYONE) for name in own):
            if statistic.key not in tables:
                counts = self._connection.read_table(f"FROM {statistic.table}", lambda rows: rows)
                connection.from_arrow(counts).create(statistic.table)
                tables[statistic.key] = statistic.table
        connection.execute(f"SET GLOBAL TimeZone = {literal(self.zone.key)}")
        connection.execute(local_time_macro(self.zone))
        if self._has_odd_times:  # Only then, as a computed column cannot skip row groups.
            _forget_odd_times(connection)
        sums = self.sums if is_own else sums_of_rows
        for statement in view_statements(self.settings, self.heroes, self.sites, tables, sums):
            connection.execute(statement)
        self.grades.add_views(connection, is_own)

    def take_over(self, earlier: "Database") -> None:
        """From a database of the same hands. A note or a tag changes no grade."""
        notes: dict[str, Any] = {"hand_tags": {}, "hand_notes": {}, "player_notes": {}}
        if replace(self.settings, **notes) == replace(earlier.settings, **notes):
            self.grades.take_over(earlier.grades)

    def around_hands(self, condition: str) -> "Database":
        """The same, for questions about no other players' rows than those of these hands."""
        return self._within(self._batches_with_hands(condition))

    def around_players(self, condition: str) -> "Database":
        """The same, for questions about no other hands than those of these players."""
        manifest, name = self._connection.snapshot.manifest, PLAYER_SUMS.name
        summed = summed_batches(manifest, name)
        others = [batch for batch in manifest.batches_with("player_hands") if batch not in summed]
        return self._within(self._connection.batches_showing(name, summed, condition) + others)

    def _within(self, batches: list[Batch]) -> "Database":
        """Its `player_rows` has only these batches, as DuckDB opens even a file that it skips."""
        rows = live_rows(self._connection.snapshot, "player_hands", batches)
        rows = _with_known_times(f"({rows})") if self._has_odd_times else rows
        narrowed = copy(self)
        narrowed._preface = (
            "WITH player_rows AS NOT MATERIALIZED "
            f"(SELECT *, {whose_columns(self.heroes, self.sites)} FROM ({rows})) "
        )
        return narrowed

    def rows(self, query: str) -> list[Row]:
        """A query's rows. They are shared, so do not change them."""
        return self._rows(self._preface + query)

    def row(self, query: str) -> Row:
        return self.rows(query)[0]

    def long_answer(self, query: str, read: Callable[[pa.Table], Answer]) -> Answer:
        """What `read` makes of many rows. It is shared, so do not change it."""
        return cast("Answer", self._long_answers(self._preface + query, read))

    def saved(self, query: str) -> str:
        """The name of a table that holds the query's rows, for several answers to build on."""
        return self._saved.table_of(self._preface + query)

    def side_table(self, query: str) -> str:
        """The same, for the few that filters read, which must outlast any number of sums."""
        return self._side_tables.table_of(query)

    def own_condition(self, name: str, test: str, whose: str) -> str:
        return self.own.condition(name, test, whose)

    def _sandbox(self) -> Sandbox:
        millions = sum(owner.hands for owner in self.owners) / 10**6
        return Sandbox(self.store, self.add_views, _SECONDS + round(_SECONDS_A_MILLION * millions))

    def people_named(self, name: str) -> list[tuple[str, str]]:
        return self.roster.named(name)


def _with_known_times(rows: str) -> str:
    return f"SELECT * REPLACE ({KNOWN_TIME} AS started_at) FROM {rows}"


def _forget_odd_times(connection: duckdb.DuckDBPyConnection) -> None:
    for table in ("hands", "player_hands"):
        connection.execute(f"ALTER VIEW stored_{table} RENAME TO printed_{table}")
        connection.execute(f"CREATE VIEW stored_{table} AS {_with_known_times(f'printed_{table}')}")
