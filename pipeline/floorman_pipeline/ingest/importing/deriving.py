"""From kept bytes to rows. Nothing here touches the store, so any process can do it."""

from dataclasses import dataclass, field
from itertools import starmap
from typing import Final, TypeAlias

import pyarrow as pa
from msgspec.structs import astuple

from floorman_parsers.hand import Hand
from floorman_parsers.records import Ledger, Refusal
from floorman_parsers.tournaments import Summary
from floorman_pipeline.engine.codes import Code
from floorman_pipeline.engine.live import for_the_record
from floorman_pipeline.engine.outcome import SOUND, Finding, Replay, Result
from floorman_pipeline.engine.replay import replay
from floorman_pipeline.ingest.copies import Merged, alone, copy_digest, hand_key
from floorman_pipeline.ingest.importing.neighbours import state_row
from floorman_pipeline.ingest.inputs.pieces import FileProblem, problems_to_json
from floorman_pipeline.ingest.isolation import bug_message, read_records
from floorman_pipeline.ingest.sightings import origin_of, text_of
from floorman_pipeline.store.tables import (
    Copy,
    Source,
    table_of,
    values_of,
)
from floorman_pipeline.tables.arrays import INTEGER, array_of
from floorman_pipeline.tables.hand_rows import ReplayedHand
from floorman_pipeline.tables.rows import derive, derive_reports

Tables: TypeAlias = dict[str, pa.Table]
Task: TypeAlias = list[tuple[Source, bytes]]

_HANDS_AT_ONCE: Final = 700
_MAX_PROBLEMS: Final = 100


class Packed:
    """Some hands' tables, compressed. They wait in memory until there are enough for a file."""

    def __init__(self, tables: Tables) -> None:
        self.keys: list[str] = values_of(tables["hands"], "hand_key")
        verdicts = zip(self.keys, values_of(tables["hands"], "verdict"), strict=True)
        self.unsound_keys = [key for key, verdict in verdicts if verdict not in SOUND]
        self.memory_size = sum(table.get_total_buffer_size() for table in tables.values())
        self._streams = {name: self._pack(table) for name, table in tables.items()}

    @staticmethod
    def _pack(table: pa.Table) -> bytes:
        sink = pa.BufferOutputStream()
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with pa.ipc.new_stream(sink, table.schema, options=options) as stream:
            stream.write_table(table)
        return sink.getvalue().to_pybytes()

    def table(self, name: str) -> pa.Table:
        options = pa.ipc.IpcReadOptions(use_threads=False)
        return pa.ipc.open_stream(self._streams[name], options=options).read_all()


@dataclass(slots=True)
class Derived:
    readings: list[Tables] = field(default_factory=list)
    """What each source holds, as tables of the `readings` family."""
    hands: list[Packed] = field(default_factory=list)
    """The rows of each hand's first copy in the task, as if it were the only one."""


class HandRows:
    """Replays hands and turns them into rows, holding few at a time."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._parts: list[Packed] = []
        self._waiting: list[tuple[str, Merged, str]] = []

    def add(self, key: str, merged: Merged, file: str) -> None:
        """Only the first hand with each key is taken."""
        if key in self._keys:
            return
        self._keys.add(key)
        self._waiting.append((key, merged, file))
        if len(self._waiting) == _HANDS_AT_ONCE:
            self._derive_waiting()

    def finish(self) -> list[Packed]:
        self._derive_waiting()
        return self._parts

    def _derive_waiting(self) -> None:
        if self._waiting:
            self._parts += map(Packed, _isolating_failures(list(starmap(_entry, self._waiting))))
            self._waiting = []
            pa.default_memory_pool().release_unused()


def _entry(key: str, merged: Merged, file: str) -> ReplayedHand:
    try:
        replayed = for_the_record(replay(merged.hand))
    except Exception as error:
        replayed = _failed(merged.hand, error)
    replayed.findings += merged.findings
    return ReplayedHand(key, replayed, merged.owners, file)


def _isolating_failures(entries: list[ReplayedHand]) -> list[Tables]:
    """A hand that trips a bug is kept as unreadable, and costs its neighbours nothing."""
    try:
        return [_hand_tables(entries)]
    except Exception as error:
        if half := len(entries) // 2:
            return _isolating_failures(entries[:half]) + _isolating_failures(entries[half:])
        [entry] = entries
        hand = entry.replay.hand
        bare = Hand(hand.site, hand.line, hand.text, hand.house, hand.hand_id)
        return [
            _hand_tables([ReplayedHand(entry.key, _failed(bare, error), frozenset(), entry.file)])
        ]


def _failed(hand: Hand, error: Exception) -> Replay:
    if isinstance(error, MemoryError):
        raise error
    finding = Finding(Code.UNKNOWN_LINE, "unreadable", hand.line, bug_message(error))
    return Replay(hand, None, "unreadable", [finding], [Result() for _ in hand.players])


def _hand_tables(entries: list[ReplayedHand]) -> Tables:
    states = [state_row(entry.key, entry.replay) for entry in entries]
    return derive(entries) | {"table_states": table_of("table_states", filter(None, states))}


@dataclass(slots=True)
class _Reading:
    source: Source
    copies: list[Copy] = field(default_factory=list)
    reports: list[Summary | Ledger] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)

    def row(self, unsound: set[str]) -> tuple[object, ...]:
        keys = [copy.hand_key for copy in self.copies if copy.hand_key in unsound]
        problems = problems_to_json(self.problems[:_MAX_PROBLEMS])
        return self.source.source_id, len(self.copies), len(self.reports), keys, problems


def size_of(task: Task) -> int:
    return sum(source.size for source, _ in task)


def derive_task(task: Task) -> Derived:
    hand_rows = HandRows()
    readings = [_read(source, data, hand_rows) for source, data in task]
    hands = hand_rows.finish()
    reports = [_report_tables(reading) for reading in readings if reading.reports]
    unsound = {key for part in hands for key in part.unsound_keys}
    tables = {
        "readings": table_of("readings", [reading.row(unsound) for reading in readings]),
        "copies": table_of("copies", [astuple(c) for reading in readings for c in reading.copies]),
    }
    return Derived([tables, *reports], hands)


def _read(source: Source, data: bytes, hand_rows: HandRows) -> _Reading:
    reading = _Reading(source)
    for record in read_records(text_of(source, data), origin_of(source)):
        if isinstance(record, Hand):
            reading.copies.append(copy := _copy_of(record, source))
            hand_rows.add(copy.hand_key, alone(record), source.file)
        elif isinstance(record, Refusal):
            reading.problems.append(FileProblem(source.file, record.message, record.line))
        else:
            reading.reports.append(record)
    return reading


def _copy_of(hand: Hand, source: Source) -> Copy:
    digest = copy_digest(hand, bool(source.time_zone))
    return Copy(hand_key(hand), source.source_id, hand.line, hand.text.count("\n"), digest)


def _report_tables(reading: _Reading) -> Tables:
    source = reading.source
    try:
        tables = derive_reports(reading.reports)
    except OverflowError:
        message = "A summary or ledger here has a number that is too large."
        reading.problems.append(FileProblem(source.file, message, reading.reports[0].line))
        reading.reports.clear()
        return {}
    return {
        name: table.append_column("source_id", array_of([source.source_id] * len(table), INTEGER))
        for name, table in tables.items()
    }
