"""Counting a store's statistics again from its decisions, with no hand parsed."""

from pathlib import Path

import pyarrow as pa

from floorman_pipeline.ingest.importing.progress import Progress, ProgressCallback
from floorman_pipeline.store.manifest import Batch, Manifest, require_latest
from floorman_pipeline.store.tables import LAYOUT, joined
from floorman_pipeline.store.writer import Writer
from floorman_pipeline.tables.counts import with_counts
from floorman_pipeline.tables.player_hands import PLAYER_HANDS


def recount_locked(folder: Path, manifest: Manifest, progress: ProgressCallback | None) -> None:
    """One commit, for a store that differs from this version's only in its statistics."""
    require_latest(folder, manifest)
    writer, hands = Writer(folder, manifest), 0
    batches = manifest.batches_with("player_hands")
    for done, batch in enumerate(batches, 1):
        _recount(writer, batch)
        hands += batch.files["hands"].rows
        if progress:
            progress(Progress(done / len(batches), hands))
    writer.roll_up()
    manifest.layout = LAYOUT
    writer.commit()


def _recount(writer: Writer, batch: Batch) -> None:
    def table(name: str) -> pa.Table:
        if name != "player_hands":
            return joined(name, [writer.read(batch, name)] if name in batch.files else [])
        players = writer.read(batch, name, [column.name for column in PLAYER_HANDS])
        return with_counts(players, [table("actions")])

    writer.add("hands", table, batch.memory_size)
    writer.drop([batch])
