"""The store: immutable Parquet files and one manifest. See docs/store.md."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Final

from floorman_parsers.errors import FloormanError
from floorman_parsers.hand import Hand
from floorman_pipeline.store import sightings
from floorman_pipeline.store.manifest import read_token
from floorman_pipeline.store.snapshot import Snapshot, current_manifest
from floorman_pipeline.store.verifying import Verification, verify_store
from floorman_pipeline.store.views import view_statements

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

__all__ = ["HandCopy", "Store", "Verification"]

_HANDS_AT_ONCE: Final = 5000


@dataclass(frozen=True, slots=True)
class HandCopy:
    """A hand's text as one file gave it."""

    file: str
    line: int
    text: str
    source_id: int


class Store:
    """Reads a store. Reading never creates, changes or locks one."""

    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder).absolute()

    def version(self) -> str:
        """A token that changes with each commit. Attach again when it does."""
        return read_token(self.folder)

    def has_rows(self, table: str) -> bool:
        return bool(current_manifest(self.folder).batches_with(table))

    def attach(self, connection: "DuckDBPyConnection") -> None:
        """Create or replace a view `stored_<table>` of each table's live rows, as of now."""
        import duckdb

        try:
            for statement in view_statements(self._snapshot()):
                connection.execute(statement)
        except (duckdb.IOException, duckdb.InvalidInputException) as error:
            raise FloormanError(
                f"The store at {self.folder} is damaged. Run `floorman verify` to see what to do."
            ) from error

    def load_hands(self, keys: Iterable[str]) -> Iterator[Hand]:
        """The hands in the order asked, each with the cards of all its copies.

        Keys that are not in the store are left out.
        """
        ahead = iter(keys)
        snapshot, version = self._snapshot(), self.version()
        while group := list(islice(ahead, _HANDS_AT_ONCE)):
            if version != (version := self.version()):
                snapshot = self._snapshot()
            found = _read(snapshot, group)
            yield from (sightings.merged(found[key]).hand for key in group if key in found)

    def copies_of(self, key: str) -> list[HandCopy]:
        """The original text of each different copy of a hand. The one that counts is first."""
        return [
            HandCopy(source.file, hand.line, hand.text, source.source_id)
            for hand, source in _read(self._snapshot(), [key]).get(key, [])
        ]

    def source_bytes(self, source_id: int) -> bytes:
        """A stretch of an imported file, byte for byte. `stored_sources` says which."""
        snapshot = self._snapshot()
        for _, data in sightings.with_bytes(
            snapshot, sightings.find_sources(snapshot, [source_id])
        ):
            return data
        raise FloormanError(f"The store has no source {source_id}.")

    def verify(self) -> Verification:
        return verify_store(self.folder)

    def _snapshot(self) -> Snapshot:
        return Snapshot(self.folder, current_manifest(self.folder))


def _read(snapshot: Snapshot, keys: list[str]) -> dict[str, list[sightings.Sighting]]:
    copies = sightings.find_copies(snapshot, keys).values()
    return sightings.read_sightings(
        snapshot, [c for own in copies for c in sightings.distinct(own)]
    )
