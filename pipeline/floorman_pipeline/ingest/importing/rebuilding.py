"""Deriving everything again from the kept text."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from floorman_parsers.errors import FloormanError
from floorman_pipeline.ingest.importing.intake import Tally, derived_batches, take_in
from floorman_pipeline.ingest.importing.progress import Meter, ProgressCallback
from floorman_pipeline.ingest.importing.rekeying import noted_copies, notes_following
from floorman_pipeline.store.manifest import (
    LostManifestError,
    Manifest,
    read_manifest,
    require_latest,
)
from floorman_pipeline.store.migrations import migrate
from floorman_pipeline.store.salvage import salvage_store
from floorman_pipeline.store.snapshot import Snapshot
from floorman_pipeline.store.tables import KEPT, LAYOUT, Copy, Source, records_of
from floorman_pipeline.store.verifying import fault_of
from floorman_pipeline.store.writer import Writer, locked, sweep


@dataclass(frozen=True, slots=True)
class Rebuilt:
    hands: int
    lost_files: list[str]
    """After a salvage: imported files whose kept text was damaged, where their names survive."""


def rebuild(
    store_folder: Path,
    *,
    jobs: int | None = None,
    salvage: bool = False,
    progress: ProgressCallback | None = None,
) -> Rebuilt:
    """Readers see the old rows until all of the new ones are in."""
    with suppress(LostManifestError):
        _existing(store_folder)  # A store that must be refused is left without even a lock file.
    with locked(store_folder, "a rebuild"):
        return rebuild_locked(store_folder, jobs=jobs, salvage=salvage, progress=progress)


def rebuild_locked(
    folder: Path,
    *,
    jobs: int | None = None,
    salvage: bool = False,
    progress: ProgressCallback | None = None,
) -> Rebuilt:
    """The same, for a caller who holds the lock."""
    noted: list[Copy] = []
    with suppress(LostManifestError):
        noted = noted_copies(Snapshot(folder, _existing(folder)))
    writer, lost = salvage_store(folder) if salvage else (_kept_only(folder), [])
    migrate(writer)
    writer.manifest.layout = LAYOUT
    sources = sorted(map(Source._make, records_of(writer.read_all("sources"))))
    meter, tally = Meter(progress, dict(_fractions(sources))), Tally()
    with closing(derived_batches(writer.with_bytes(sources), jobs, meter)) as batches:
        for _, derived in batches:
            take_in(writer, derived, tally)
    writer.compact()
    writer.roll_up()
    with notes_following(writer, noted):
        writer.commit()
    return Rebuilt(tally.new.total(), lost)


def _existing(folder: Path) -> Manifest:
    if manifest := read_manifest(folder):
        return manifest
    raise FloormanError(f"There is no store at {folder}. Import some hands first.")


def _kept_only(folder: Path) -> Writer:
    manifest = _existing(folder)
    require_latest(folder, manifest)
    sweep(folder)
    writer = Writer(folder, manifest)
    writer.drop(batch for batch in manifest.batches if batch.family not in (*KEPT, "files"))
    # An upgrade remembers which files are unchanged. After any other rebuild they are read again.
    writer.drop(
        batch
        for batch in manifest.batches_with("files")
        if manifest.layout == LAYOUT or fault_of(folder, batch.files["files"])
    )
    return writer


def _fractions(sources: list[Source]) -> Iterator[tuple[int, float]]:
    total = sum(source.size for source in sources)
    for source, done in zip(sources, accumulate(each.size for each in sources), strict=True):
        yield source.source_id, done / total
