"""The views `graded_decisions` and `ungraded_decisions`. Nothing is graded until one is read."""

import time
import weakref
from collections.abc import Callable, Iterator
from functools import cache, partial
from hashlib import blake2b
from importlib.resources import files
from threading import RLock
from typing import Any, Final, TypeAlias

import duckdb
import msgspec
import pyarrow as pa

from floorman_pipeline.analysis.positions import EXACT_POSITIONS
from floorman_pipeline.analysis.push_fold.decisions import DEEPEST, FirstTurn
from floorman_pipeline.analysis.push_fold.grading import Grade, grade_all
from floorman_pipeline.queries.connection import Connection, TableCache
from floorman_pipeline.queries.grading.columns import COLUMNS, VIEW_COLUMNS
from floorman_pipeline.queries.sqltext import literal, literals
from floorman_pipeline.store.kept_grades import keep_grades, read_grades
from floorman_pipeline.store.reader import Store

OnProgress: TypeAlias = Callable[[int, int], None]
"""Told how many decisions are done, and how many were new."""

_SCHEMA: Final = pa.schema([(name, kind) for name, (kind, _) in COLUMNS.items()])
_KEPT: Final = pa.schema(
    [("digest", pa.string())]
    + [(n, pa.float64() if n == "ev_lost" else COLUMNS[n][0]) for n in Grade._fields]
)
_STAKES: Final = """
    SELECT hand_key, players_left, stage.payouts, stage.payout_source, stage.payout_currency,
        coalesce(is_knockout, false) AS is_knockout, kind = 'satellite' AS is_satellite
    FROM tournament_stages stage JOIN tournaments USING (site, tournament_id)
"""
IS_SHORT: Final = f"is_hero AND effective_stack_bb <= {DEEPEST}"
_HANDS_AT_ONCE: Final = 50_000
_SAVE_EVERY: Final = 20.0
"""Seconds of work that a kill may cost."""


class Grades:
    """Those of one store and one set of settings. Threads may share it."""

    def __init__(self, connection: Connection, store: Store) -> None:
        self._connection, self._folder = connection, store.folder
        self._table: pa.Table | None = None
        self._lock = RLock()
        self._stake_rows: pa.Table | None = None
        self._stakes = TableCache(connection, "stakes", 1)

    def take_over(self, earlier: "Grades") -> None:
        """What has been worked out for the same hands, names and payouts."""
        self._table, self._stake_rows = earlier._table, earlier._stake_rows

    def add_views(self, connection: duckdb.DuckDBPyConnection, is_own: bool) -> None:
        # The garbage collector cannot see a cycle that runs through our own DuckDB connection.
        late = _LateTable(weakref.proxy(self) if is_own else self)
        connection.from_arrow(late).create_view("short_stack_decisions")
        for view, columns in VIEW_COLUMNS.items():
            test = "IS NULL" if view == "graded_decisions" else "IS NOT NULL"
            connection.execute(
                f"CREATE VIEW {view} AS SELECT {', '.join(columns)} "
                f"FROM short_stack_decisions WHERE reason {test}"
            )

    def prepare_for(self, query: str) -> None:
        """Grade now if a user's query names the views, so that its time limit is its own."""
        if "graded_decisions" in query.lower():
            self.table()

    def stakes(self) -> str:
        """The name of a table of what each tournament hand is played for."""

        def rows() -> pa.Table:
            if self._stake_rows is None:
                self._stake_rows = self._connection.read_table(_STAKES, lambda rows: rows)
            return self._stake_rows

        return self._stakes.table_of(_STAKES, rows)

    def first_turns(self, among: str = "true") -> str:
        """A query for the decisions in the hands that a condition on `hand_key` picks."""
        query = (files(__package__) / "first_turns.sql").read_text("utf-8")
        parts = {"is_short": IS_SHORT, "positions": literals(EXACT_POSITIONS)}
        return query.format(among=among, stakes=self.stakes(), **parts)

    def table(self, progress: OnProgress | None = None) -> pa.Table:
        """Every decision, graded or not. Only those that the store has not kept are solved."""
        with self._lock:
            if self._table is None:
                with self._connection.cursor() as cursor:
                    self._table = self._graded(cursor, progress)
            return self._table

    def _graded(self, cursor: duckdb.DuckDBPyConnection, progress: OnProgress | None) -> pa.Table:
        self._gather_turns(cursor)
        cursor.register("kept", kept := read_grades(self._folder, _KEPT))
        new = cursor.sql("SELECT DISTINCT digest, record FROM turns ANTI JOIN kept USING (digest)")
        if len(waiting := new.to_arrow_table()):
            kept = cursor.sql("FROM kept SEMI JOIN turns USING (digest)").to_arrow_table()
            cursor.register("kept", self._with_new(kept.cast(_KEPT), waiting, progress))
        columns = ", ".join(COLUMNS).replace("ev_lost,", "round(ev_lost, 4)::DECIMAL(38, 8),")
        found = cursor.sql(
            f"SELECT {columns} FROM turns JOIN kept USING (digest) ORDER BY started_at, hand_key"
        )
        table: pa.Table = found.to_arrow_table()
        return table.rename_columns(list(COLUMNS)).cast(_SCHEMA)

    def _gather_turns(self, cursor: duckdb.DuckDBPyConnection) -> None:
        """A part at a time, as the lists that make each record take much memory."""
        digest = f"md5({literal(_model_digest())} || record) AS digest"
        [(hands,)] = cursor.sql(f"SELECT count(*) FROM player_rows WHERE {IS_SHORT}").fetchall()
        parts = 1 + hands // _HANDS_AT_ONCE
        for part in range(parts):
            turns = self.first_turns(f"hash(hand_key) % {parts} = {part}")
            adding = "INSERT INTO turns" if part else "CREATE TEMP TABLE turns AS"
            cursor.execute(f"{adding} SELECT *, {digest} FROM ({turns})")

    def _with_new(self, kept: pa.Table, waiting: pa.Table, progress: OnProgress | None) -> pa.Table:
        rows: list[tuple[Any, ...]] = []

        def save() -> pa.Table:
            columns = [pa.array([r[n] for r in rows], kind) for n, kind in enumerate(_KEPT.types)]
            rows.clear()
            joined = pa.concat_tables([kept, pa.table(columns, schema=_KEPT)])
            keep_grades(self._folder, joined)
            return joined

        saved_at = time.monotonic()
        try:
            for done, (digest, grade) in enumerate(grade_all(_decoded(waiting)), 1):
                rows.append((digest, *grade))
                if progress:
                    progress(done, len(waiting))
                if time.monotonic() > saved_at + _SAVE_EVERY:
                    kept, saved_at = save(), time.monotonic()
        finally:
            kept = save()
        return kept


class _LateTable:
    """An Arrow table that DuckDB can plan with, and that is made when a query first scans it."""

    def __init__(self, grades: Grades) -> None:
        self._grades = grades

    def __arrow_c_schema__(self) -> object:
        return _SCHEMA.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        table: Any = self._grades.table()
        return table.__arrow_c_stream__()


read_turn: Final = partial(msgspec.json.decode, type=FirstTurn)


def _decoded(turns: pa.Table) -> Iterator[tuple[str, FirstTurn]]:
    for batch in turns.to_batches(10_000):
        for row in batch.to_pylist():
            yield row["digest"], read_turn(row["record"])


@cache
def _model_digest() -> str:
    """Of the solver's code and tables, so that a release that changes them grades afresh."""
    analysis, digest = files("floorman_pipeline.analysis"), blake2b(digest_size=16)
    for each in [analysis / "icm.py", *sorted((analysis / "push_fold").iterdir(), key=str)]:
        if each.is_file():
            digest.update(each.read_bytes())
    return digest.hexdigest()
