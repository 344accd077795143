"""Changing the store. New files are written at once, and count only from `commit`."""

import contextlib
import hashlib
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Final

import pyarrow as pa
import pyarrow.compute as pc

from floorman_parsers.errors import FloormanError
from floorman_parsers.limits import MEGABYTE
from floorman_pipeline.store import disk, rollups
from floorman_pipeline.store.lock import hold_store
from floorman_pipeline.store.manifest import (
    DATA,
    MANIFEST,
    Batch,
    DataFile,
    Manifest,
    data_files,
    read_manifest,
    require_latest,
    write_manifest,
)
from floorman_pipeline.store.parquet import to_parquet
from floorman_pipeline.store.snapshot import Snapshot, current_manifest
from floorman_pipeline.store.swapping import finish_swap, is_swapping
from floorman_pipeline.store.tables import (
    FAMILIES,
    LOOKUP_COLUMN,
    joined,
    table_of,
    values_of,
    without,
)
from floorman_pipeline.tables.sums import summed_columns, sums_of

GRACE_SECONDS = 300
"""How long a replaced file stays on disk for the readers who began before."""
BATCHES_IN_A_TIER = 8
_MAX_RETIRED: Final = 200
_LARGE_BATCH: Final = 110 * MEGABYTE


class UnwritableStoreError(FloormanError):
    def __init__(self, folder: Path, cause: OSError) -> None:
        self.reason = cause.strerror or str(cause)
        super().__init__(
            f"The store at {folder} could not be written: {self.reason}. "
            "Nothing in it was lost; mend that and run the command again."
        )


@contextlib.contextmanager
def writing(folder: Path, job: str, wait: float | None = None) -> Iterator["Writer"]:
    """The store's one writer. Whatever it has not committed at the end is dropped."""
    current_manifest(folder)  # A store that must be refused is left without even a lock file.
    with locked(folder, job, wait):
        manifest = current_manifest(folder)
        require_latest(folder, manifest)
        if not (folder / MANIFEST).exists():
            write_manifest(folder, manifest)
        sweep(folder)
        yield Writer(folder, manifest)


@contextlib.contextmanager
def locked(folder: Path, job: str, wait: float | None = None) -> Iterator[None]:
    try:
        (folder / DATA).mkdir(parents=True, exist_ok=True)
        with hold_store(folder, job, wait):
            finish_swap(folder)
            try:
                yield
            finally:
                with contextlib.suppress(OSError, FloormanError):
                    sweep(folder)
    except OSError as error:
        raise UnwritableStoreError(folder, error) from error


def sweep(folder: Path) -> None:
    """Delete the files that the manifest on disk does not need."""
    if is_swapping(folder) or not (manifest := read_manifest(folder)):
        return
    require_latest(folder, manifest)
    needed = {file.name for file in manifest.files()} | _in_grace(manifest).keys()
    for file in data_files(folder):
        if file[0] not in needed:
            with contextlib.suppress(OSError):  # Still open on Windows: the next sweep gets it.
                (folder / DATA / file[0]).unlink()


def _in_grace(manifest: Manifest) -> dict[str, float]:
    limit = time.time() - GRACE_SECONDS
    return {name: since for name, since in manifest.discarded.items() if since > limit}


class Writer(Snapshot):
    """Reads see the changes made so far."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        super().__init__(folder, manifest)
        self._committed = {file.name for file in manifest.files()}

    def add_rows(self, table: str, records: Iterable[Sequence[Any]]) -> None:
        """Add to a table that is a family by itself."""
        self.add(table, lambda _: table_of(table, records))

    def add(
        self,
        family: str,
        make: Callable[[str], pa.Table],
        memory_size: int = 0,
        covers: tuple[str, ...] = (),
    ) -> None:
        """Add a batch, with its sums. Tables are made by name: two at a time, or one if large."""
        is_large = memory_size > _LARGE_BATCH

        def make_room() -> None:
            if is_large:
                pa.default_memory_pool().release_unused()

        def encode(name: str) -> tuple[dict[str, tuple[DataFile, bytes]], int]:
            make_room()
            table = make(name)
            # Sums are kept even when empty, to tell that there was nothing to add up.
            is_kept, size = len(table) or family == "rollups", table.nbytes
            encoded = {name: self._encode(name, table)} if is_kept else {}
            table = summed_columns(name, table)
            make_room()
            return encoded | {n: self._encode(n, sums) for n, sums in sums_of(name, table)}, size

        files, written = {}, 0
        with ThreadPoolExecutor(1 if is_large else 2) as threads:
            for encoded, unpacked_size in threads.map(encode, FAMILIES[family].tables):
                for name, (file, data) in encoded.items():
                    disk.write_synced(self.folder / DATA / file.name, data)
                    files[name] = file
                written += unpacked_size
        if files:
            self.manifest.batches.append(Batch(family, written, files, [], covers))

    def _encode(self, name: str, table: pa.Table) -> tuple[DataFile, bytes]:
        data = to_parquet(name, table)
        file_name = f"{name}-{self.manifest.commit + 1}-{os.urandom(4).hex()}.parquet"
        column = table[LOOKUP_COLUMN[name]]
        low, high = (pc.min(column).as_py(), pc.max(column).as_py()) if len(table) else ("", "")
        checksum = hashlib.sha256(data).hexdigest()
        return DataFile(file_name, len(table), len(data), checksum, low, high), data

    def remove(self, family: str, keys: Iterable[Any]) -> None:
        """Remove the keys' rows. A few hands are only marked, as their batches are large."""
        key, (first, *_), _ = FAMILIES[family]
        for batch, mask in self.locate(first, keys):
            found = set(values_of(self.remembered(batch, first, key).filter(mask), key))
            marks = sorted(found.union(batch.retired))
            if family == "hands" and len(marks) < min(_MAX_RETIRED, batch.files[first].rows):
                batch.retired[:] = marks
            else:
                self._rewrite([batch], found)

    def drop(self, batches: Iterable[Batch]) -> None:
        for batch in list(batches):
            self.manifest.batches.remove(batch)
            self.forget(batch)

    def _rewrite(self, batches: list[Batch], leaving_out: Iterable[Any] = ()) -> None:
        family = batches[0].family

        def kept(name: str) -> pa.Table:
            parts = (self.read(batch, name) for batch in batches if name in batch.files)
            return joined(name, [without(p, FAMILIES[family].key, leaving_out) for p in parts])

        self.add(family, kept, sum(batch.memory_size for batch in batches))
        self.drop(batches)

    def compact(self) -> None:
        """Merge small batches of like size, so that each row is rewritten only a few times."""
        for name, family in FAMILIES.items():
            full = family.full_size
            for least, most in ((0, full // 64), (full // 64, full // 8), (full // 8, full)):
                tier: list[Batch] = []
                for batch in list(self.manifest.batches):
                    if batch.family != name or not least <= batch.memory_size < most:
                        continue
                    tier.append(batch)
                    if len(tier) >= BATCHES_IN_A_TIER or sum(b.memory_size for b in tier) >= full:
                        self._rewrite(tier)
                        tier = []

    def roll_up(self) -> bool:
        """Bring the rollups up to date, at the end of a job. Returns whether any changed."""
        before, parts = list(self.manifest.batches), rollups.current_parts(self.manifest)
        self.drop(batch for batch in before if batch.covers and batch not in parts)
        for group in rollups.due_groups(parts):
            self.add(
                "rollups", partial(rollups.added_up, self, group), 0, rollups.covered_by(group)
            )
            self.drop(part for part in group if part.covers)
        return self.manifest.batches != before

    def commit(self) -> None:
        manifest = self.manifest
        live = {file.name for file in manifest.files()}
        replaced = dict.fromkeys(self._committed - live, time.time())
        manifest.discarded = _in_grace(manifest) | replaced
        manifest.commit += 1
        manifest.token = os.urandom(8).hex()
        disk.sync_folder(self.folder / DATA)
        write_manifest(self.folder, manifest)
        self._committed = live
