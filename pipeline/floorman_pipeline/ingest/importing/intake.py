"""Putting derived rows into the store, so that each hand is there once."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import starmap
from typing import Final

import pyarrow as pa

from floorman_parsers.limits import MEGABYTE
from floorman_pipeline.ingest import sightings
from floorman_pipeline.ingest.importing.deriving import Derived, HandRows, Packed, Task, size_of
from floorman_pipeline.ingest.importing.neighbours import check_around
from floorman_pipeline.ingest.importing.progress import Meter
from floorman_pipeline.ingest.importing.workers import default_jobs, derive_in_order
from floorman_pipeline.ingest.inputs.pieces import PIECE_SIZE
from floorman_pipeline.store.tables import (
    FAMILIES,
    Copy,
    Source,
    joined,
    records_of,
    without,
)
from floorman_pipeline.store.writer import Writer
from floorman_pipeline.tables.counts import with_counts

BATCH_BYTES = 245 * MEGABYTE
"""How much is gathered before it is written, counting rows at their unpacked size.

More needs more memory. Less makes more files, and every query opens each of them.
"""
_LONG_IMPORT: Final = 25 * MEGABYTE
"""With this much text to come, the first task is written alone, to look at."""
_LAST_STRETCH: Final = 3 * MEGABYTE
_TIME_TO_WRITE: Final = 0.4
"""As a share of the time that the same text takes to read, with room to spare."""
_MEMORY_PER_TEXT_BYTE: Final = 3
"""Text waits unpacked, and is copied as it is written."""
_PIECES_IN_A_TASK: Final = 3
_SOURCES_IN_A_TASK: Final = 1000
_HANDS_AT_ONCE: Final = 4000
_WITHDRAWN_AT_ONCE: Final = 50_000


@dataclass(slots=True)
class Tally:
    new: Counter[int] = field(default_factory=Counter)
    """How many hands each source was the first to bring."""
    merged: set[str] = field(default_factory=set)
    """The hands that were derived again from differing copies."""


def derived_batches(
    sources: Iterable[tuple[Source, bytes]], jobs: int | None, progress: Meter
) -> Generator[tuple[Task, Derived], None, None]:
    """The sources and their rows, in amounts fit to write at once. Close it when done."""
    held: Task = []
    rows, memory, done, is_last = Derived(), 0, 0, False
    jobs = jobs or default_jobs()
    with closing(derive_in_order(_tasks(sources, jobs, progress), jobs)) as results:
        for task, derived in results:
            held += task
            rows.readings += derived.readings
            rows.hands += derived.hands
            size = size_of(task)
            memory += sum(part.memory_size for part in derived.hands) + size * _MEMORY_PER_TEXT_BYTE
            done += size
            text_left = progress.bytes_after(task[-1][0], done)
            is_first_look = done == size and text_left > _LONG_IMPORT
            is_near_end = _is_near_end(text_left, size_of(held))
            # A smaller batch would only be merged with the last, and so be written twice.
            is_full = sum(part.memory_size for part in rows.hands) >= FAMILIES["hands"].full_size
            progress.advance(task, sum(len(part.get("copies", ())) for part in derived.readings))
            if memory >= BATCH_BYTES or is_first_look or (is_near_end and is_full and not is_last):
                yield held, rows
                held, rows, memory, is_last = [], Derived(), 0, is_near_end
    if held:
        progress.fraction = 1
        yield held, rows


def _is_near_end(text_left: float, text_held: int) -> bool:
    """Whether what is held must be written now, for the workers to be kept busy meanwhile."""
    return text_left < max(_LAST_STRETCH, _TIME_TO_WRITE * text_held)


def _tasks(sources: Iterable[tuple[Source, bytes]], jobs: int, progress: Meter) -> Iterator[Task]:
    """Large tasks cost less for each hand.

    The first is small, to be seen soon, and so are the last, so that workers finish together.
    """
    task: Task = []
    size = read = 0
    for source, data in sources:
        task.append((source, data))
        size, read = size + source.size, read + source.size
        share = progress.bytes_after(source, read) / (jobs + 1) if read > size else 0
        wanted = min(max(share, PIECE_SIZE), _PIECES_IN_A_TASK * PIECE_SIZE)
        if size >= wanted - PIECE_SIZE / 5 or len(task) == _SOURCES_IN_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def take_in(writer: Writer, derived: Derived, tally: Tally) -> None:
    """Add the rows of sources that the writer already holds. Empties `derived`."""

    def readings(name: str) -> pa.Table:
        return joined(name, [part[name] for part in derived.readings if name in part])

    fresh = list(starmap(Copy, records_of(readings("copies"))))
    copies = sightings.find_copies(writer, {copy.hand_key for copy in fresh})
    settled = set(copies)
    contested: set[str] = set()
    for copy in fresh:
        earlier = copies.setdefault(copy.hand_key, [])
        if not earlier:
            tally.new[copy.source_id] += 1
        elif any(other.digest == copy.digest for other in earlier):
            continue
        else:
            contested.add(copy.hand_key)
        earlier.append(copy)
    writer.add("readings", readings)
    _add_hands(writer, derived.hands, settled | contested)
    derived.hands.clear()
    derive_again(writer, {key: copies[key] for key in sorted(contested)})
    tally.merged |= contested


def _add_hands(writer: Writer, parts: list[Packed], unwanted: set[str]) -> None:
    """Add the first rows given for each hand that is wanted."""
    kept: list[tuple[Packed, set[str]]] = []
    for part in parts:
        repeats = unwanted.intersection(part.keys)
        unwanted.update(part.keys)
        if len(repeats) < len(part.keys):
            kept.append((part, repeats))

    def pieces(name: str) -> Iterator[pa.Table]:
        return (without(part.table(name), "hand_key", keys) for part, keys in kept)

    def table(name: str) -> pa.Table:
        rows = joined(name, pieces(name))
        # Counted here rather than in each task, as the query takes long to plan.
        return with_counts(rows, pieces("actions")) if name == "player_hands" else rows

    if kept:
        writer.add("hands", table, sum(part.memory_size for part, _ in kept))
        check_around(writer, table("table_states"))


def withdraw(writer: Writer, source_ids: set[int]) -> int:
    """Remove sources and what they brought, but not their text. Returns how many hands left."""
    keys, removed = writer.search("copies", "source_id", source_ids)["hand_key"].unique(), 0
    for start in range(0, len(keys), _WITHDRAWN_AT_ONCE):
        group = map(str, keys.slice(start, _WITHDRAWN_AT_ONCE).to_pylist())
        changed = {}
        for key, copies in sightings.find_copies(writer, group).items():
            left = [copy for copy in copies if copy.source_id not in source_ids]
            if sightings.distinct(left) != sightings.distinct(copies):
                changed[key] = left
        derive_again(writer, changed)
        removed += sum(not left for left in changed.values())
    writer.remove("readings", source_ids)
    writer.remove("sources", source_ids)
    return removed


def derive_again(writer: Writer, copies: dict[str, list[Copy]]) -> None:
    """Replace the hands' rows by those of these copies. A hand with no copies is removed."""
    if not copies:
        return
    removed = writer.find("table_states", copies)
    writer.remove("hands", copies)
    check_around(writer, removed)
    keys = [key for key in copies if copies[key]]
    for start in range(0, len(keys), _HANDS_AT_ONCE):
        group = keys[start : start + _HANDS_AT_ONCE]
        wanted = [copy for key in group for copy in sightings.distinct(copies[key])]
        hand_rows = HandRows()
        for key, found in sightings.read_sightings(writer, wanted).items():
            hand_rows.add(key, sightings.merged(found), found[0].source.file)
        _add_hands(writer, hand_rows.finish(), set())
