"""Listing imports, and undoing one."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import starmap
from pathlib import Path

from floorman_parsers.errors import FloormanError
from floorman_parsers.wording import counted
from floorman_pipeline.ingest.importing.intake import withdraw
from floorman_pipeline.ingest.importing.provenance import import_entries, sources_by_import
from floorman_pipeline.ingest.importing.upgrading import upgrade
from floorman_pipeline.store.snapshot import Snapshot, current_manifest
from floorman_pipeline.store.tables import ImportEntry, Source, records_of
from floorman_pipeline.store.writer import writing


@dataclass(frozen=True, slots=True)
class PastImport:
    import_id: int
    started_at: datetime
    paths: list[str]
    files: int
    new_hands: int
    """New at the time."""
    watched: bool = False


@dataclass(frozen=True, slots=True)
class Undone:
    import_id: int
    removed: int
    """How many hands left the store."""
    kept: int
    """How many of the import's hands stay, as another import also brought them."""

    def __str__(self) -> str:
        words = f"Import {self.import_id} is undone: {counted(self.removed, 'hand')} removed."
        kept = f" {counted(self.kept, 'hand')} that another import also brought"
        return f"{words}{kept} {'stays' if self.kept == 1 else 'stay'}." if self.kept else words


def list_imports(store_folder: Path) -> list[PastImport]:
    """The imports that have not been undone, oldest first."""
    upgrade(store_folder)
    snapshot = Snapshot(store_folder, current_manifest(store_folder))
    entries, sources = import_entries(snapshot), _sources(snapshot)
    brought, files = sources_by_import(entries, sources), {s.source_id: s.file for s in sources}
    firsts: dict[int, ImportEntry] = {}
    new: Counter[int] = Counter()
    for entry in entries:
        firsts.setdefault(entry.import_id, entry)
        new[entry.import_id] += entry.new_hands
    return [
        PastImport(
            key,
            first.started_at,
            first.paths,
            len({files[each] for each in brought[key] if each in files}),
            new[key],
            first.watched,
        )
        for key, first in firsts.items()
    ]


def undo_import(import_id: int, store_folder: Path) -> Undone:
    """Remove an import, all at once.

    A hand that another import also brought stays, as that import gave it.
    """
    if import_id not in {past.import_id for past in list_imports(store_folder)}:
        raise FloormanError(f"There is no import {import_id}. `floorman imports` lists them.")
    with writing(store_folder, "an undo") as writer:
        sources = _sources(writer)
        brought = sources_by_import(import_entries(writer), sources)
        own = brought.pop(import_id, set())
        hands = len(writer.search("copies", "source_id", own)["hand_key"].unique())
        undone = own.difference(*brought.values())
        removed = withdraw(writer, undone)
        in_use = {source.text_id for source in sources if source.source_id not in undone}
        unused = {source.text_id for source in sources} - in_use
        files = records_of(writer.read_all("files", ["file", "source_ids"]))
        writer.remove("files", [file for file, ids in files if undone.intersection(ids)])
        writer.remove("texts", {*unused, *(-text_id for text_id in unused)})  # With transcripts.
        writer.remove("imports", [import_id])
        if import_id == writer.manifest.last_import:
            writer.manifest.import_share = None
        writer.compact()
        writer.roll_up()
        writer.commit()
    return Undone(import_id, removed, hands - removed)


def _sources(snapshot: Snapshot) -> list[Source]:
    return list(starmap(Source, records_of(snapshot.read_all("sources"))))
