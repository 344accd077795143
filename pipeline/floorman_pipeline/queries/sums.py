"""Adding rows up, from the store's sums wherever those tell enough."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from typing import Final, TypeAlias

from floorman_pipeline.queries.connection import Connection
from floorman_pipeline.queries.sqltext import is_among
from floorman_pipeline.store.manifest import Batch
from floorman_pipeline.store.rollups import rolled_up, summed_batches
from floorman_pipeline.store.tables import SCHEMAS
from floorman_pipeline.store.views import live_rows
from floorman_pipeline.tables.decisions import IS_DECISION
from floorman_pipeline.tables.sums import (
    IN_TOURNAMENT,
    IS_RAKED,
    PLAYER_SUMS,
    SLOT_MINUTES,
    STACK_COLUMNS,
    STACK_EDGES,
    SUMS,
    Sums,
    slot_of,
)
from floorman_pipeline.tables.totals import TOTALS

SumsQuery: TypeAlias = Callable[[str, str, Sequence[str], Collection[str]], str]
"""`StoredSums.query`."""

_VIEWS: Final = {
    **dict.fromkeys(("hands", "stored_hands"), ("hands", "true")),
    **dict.fromkeys(("player_rows", "stored_player_hands"), ("player_hands", "true")),
    "raked_hands": ("hands", IS_RAKED),
    "tournament_rows": ("player_hands", IN_TOURNAMENT),
    "decision_rows": ("actions", IS_DECISION),
}
"""Those that can be added up, each with its table and which of the table's rows it has."""
_OF_VIEWS: Final = ("is_hero", "player_id")
_STEPS: Final = {column: f"step_of_{column}" for column in ("started_at", *STACK_COLUMNS)}
"""Each stands for a use of its column that comes out the same for all the rows of a sum."""
_BY_SLOT: Final = re.compile(
    rf"{re.escape(slot_of('started_at'))}|local_time\(started_at\)|\(started_at\) IS NULL"
    r"|started_at (?:>=|<) TIMESTAMPTZ '(?P<bound>[-+:.T\d]+)'"
)
_BY_STACK: Final = re.compile(
    rf"({'|'.join(STACK_COLUMNS)}) (?:>=|<) (?:{'|'.join(map(str, STACK_EDGES))})(?![\w.])"
)
_NAME: Final = re.compile(r"'[^']*'|(\w+)")


def sums_of_rows(source: str, condition: str, keys: Iterable[str], totals: Iterable[str]) -> str:
    """SQL for a row of `TOTALS` for each value of the keys, which are columns or `SQL AS name`."""
    added = [f"{TOTALS[name].function}({TOTALS[name].of_row}) AS {name}" for name in totals]
    return grouped(source, condition, keys, added)


def merged(totals: Iterable[str]) -> list[str]:
    """SQL for each total, given those of some parts."""
    return [f"{TOTALS[name].function}({name}) AS {name}" for name in totals]


def grouped(source: str, condition: str, keys: Iterable[str], totals: list[str]) -> str:
    columns = ", ".join([*dict.fromkeys(keys), *totals])
    return f"SELECT {columns} FROM {source} WHERE {condition} GROUP BY ALL"


class StoredSums:
    """The sums of one commit, as views. A batch whose sums do not hold gives its rows instead."""

    def __init__(self, connection: Connection) -> None:
        """Makes those from which the user's names are worked out. `add_heroes` makes the rest."""
        self._connection, self._snapshot = connection, connection.snapshot
        self._summed: set[Sums] = set()
        for each in SUMS:
            if not each.names_only_owners:
                self._add_view(each, self._batches(each), "false")

    def add_heroes(self, heroes: Sequence[tuple[str, str]]) -> None:
        """Sums that name only owners do not hold where the user is seen in another's hands."""
        batches, is_hero = self._batches(PLAYER_SUMS), is_among("player", heroes)
        self._add_view(PLAYER_SUMS, batches, is_hero)
        seen = self._showing(batches, f"{is_hero} AND NOT is_owner")
        sound = {batch.name for batch in batches} - seen
        for each in SUMS:
            if each.names_only_owners:
                own = [batch for batch in self._batches(each) if batch.name in sound]
                self._add_view(each, own, is_among("owning_player", heroes))

    def _batches(self, sums: Sums) -> list[Batch]:
        return summed_batches(self._snapshot.manifest, sums.name)

    def _showing(self, batches: list[Batch], condition: str) -> set[str]:
        """The names of the batches with a player who meets the condition. Usually none has."""
        if not (batches and self._connection.rows(f"FROM player_sums WHERE {condition} LIMIT 1")):
            return set()
        found = self._connection.batches_showing(PLAYER_SUMS.name, batches, condition)
        return {batch.name for batch in found}

    def _add_view(self, sums: Sums, summed: list[Batch], is_hero: str) -> None:
        if not summed:
            return
        snapshot, covered = self._snapshot, {batch.name for batch in summed}
        parts = [live_rows(snapshot, sums.name, rolled_up(snapshot.manifest, summed))]
        every = snapshot.manifest.batches_with(sums.table)
        if others := [batch for batch in every if batch.name not in covered]:
            # Taken for an owner, every player keeps their name.
            columns = "* REPLACE (true AS is_owner)" if sums.names_only_owners else "*"
            parts.append(sums.parts(f"({live_rows(snapshot, sums.table, others, columns)})"))
        rows = " UNION ALL ".join(parts)
        with self._connection.cursor() as cursor:
            cursor.execute(
                f"CREATE OR REPLACE VIEW {sums.name} WITH (DEFER_BINDING) AS "
                f"SELECT *, coalesce({is_hero}, false) AS is_hero FROM ({rows})"
            )
        self._summed.add(sums)

    def query(self, view: str, condition: str, keys: Sequence[str], totals: Collection[str]) -> str:
        """`sums_of_rows`, or the same from the quickest sums that have every column named."""
        table, among = _VIEWS[view]
        named = _names_in(condition, *keys) & {*SCHEMAS[table].names, *_OF_VIEWS, *_STEPS.values()}
        for each in SUMS:
            has_all = named <= _askable(each) and set(totals) <= set(each.totals)
            if (each.table, each.among) == (table, among) and each in self._summed and has_all:
                return grouped(each.name, condition, keys, merged(totals))
        return sums_of_rows(view, condition, keys, totals)


def _askable(sums: Sums) -> set[str]:
    return {"is_hero", *(_STEPS.get(key, key) for key in sums.keys)}


def _names_in(*texts: str) -> set[str]:
    def by_slot(match: re.Match[str]) -> str:
        seconds = datetime.fromisoformat(match["bound"]).timestamp() if match["bound"] else 0
        return match[0] if seconds % (60 * SLOT_MINUTES) else _STEPS["started_at"]

    text = _BY_STACK.sub(lambda match: _STEPS[match[1]], _BY_SLOT.sub(by_slot, " ".join(texts)))
    return set(_NAME.findall(text))
