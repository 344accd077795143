"""The one file that says which Parquet files make up the store."""

import re
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from floorman_parsers.errors import FloormanError
from floorman_pipeline.store import disk

FORMAT: Final = 2
MANIFEST: Final = "manifest.json"
DATA: Final = "data"
DATA_FILE: Final = re.compile(r"(?P<table>[a-z_]+)-(?P<commit>\d+)-[0-9a-f]{8}\.parquet")


class LostManifestError(FloormanError):
    def __init__(self, folder: Path, fault: str) -> None:
        self.fault = fault
        super().__init__(
            f"{folder / MANIFEST} {fault}. To keep every hand whose text is still there, run "
            "`floorman rebuild --salvage`. To go back to a backup, run `floorman restore` with "
            "the backup's file or folder."
        )


class DataFile(NamedTuple):
    name: str
    rows: int
    size: int
    sha256: str
    low: int | str
    """The least value in the column by which the table is looked up."""
    high: int | str


class Batch(NamedTuple):
    """Files written together, at most one for each table of a family."""

    family: str
    memory_size: int
    files: dict[str, DataFile]
    retired: list[str]
    """The keys of the hands whose rows here have been replaced."""
    covers: tuple[str, ...] = ()
    """Of a rollup: the `name` of each batch whose sums it adds up."""

    @property
    def name(self) -> str:
        return next(iter(self.files.values())).name


class Manifest(msgspec.Struct):
    layout: str
    """A checksum of the format and the tables' columns."""
    commit: int = 0
    token: str = ""
    last_import: int = 0
    last_source: int = 0
    batches: list[Batch] = msgspec.field(default_factory=list)
    discarded: dict[str, float] = msgspec.field(default_factory=dict)
    """Files that a reader may still be using, with when each stopped being live."""
    lineage: str = ""
    """Changes at a restore, after which nothing remembered of the store holds."""
    import_share: float | None = None
    """How much of its files an import had read at this commit, from 0 to 1, if there was more."""

    def files(self) -> list[DataFile]:
        return [file for batch in self.batches for file in batch.files.values()]

    def batches_with(self, table: str) -> list[Batch]:
        return [batch for batch in self.batches if table in batch.files]

    def hands(self) -> int:
        return sum(b.files["hands"].rows - len(b.retired) for b in self.batches_with("hands"))


class _Format(msgspec.Struct):
    """All that can be relied on in a later version's manifest."""

    format: int


class _Sealed(_Format):
    checksum: int
    state: msgspec.Raw


def read_manifest(folder: Path) -> Manifest | None:
    """None where there is no store yet."""
    try:
        return parse_manifest(disk.with_retries((folder / MANIFEST).read_bytes), folder)
    except FileNotFoundError:
        if not data_files(folder):
            return None
        if (folder / MANIFEST).exists():  # A first import began between the two looks.
            return read_manifest(folder)
        raise LostManifestError(folder, "is missing") from None
    except OSError as error:
        raise FloormanError(f"The store at {folder} cannot be read: {error.strerror}.") from error


def peek_manifest(folder: Path) -> Manifest | None:
    """The same, but shared: do not change it. Readers ask often, and a large one parses slowly."""
    with suppress(OSError):
        return _parse_once((folder / MANIFEST).read_bytes(), folder)
    return read_manifest(folder)


def parse_manifest(data: bytes, folder: Path) -> Manifest:
    try:
        if (found := msgspec.json.decode(data, type=_Format).format) > FORMAT:
            raise FloormanError(
                f"The store at {folder} was made by a newer Floorman (format {found}; "
                f"this one reads up to {FORMAT}). Upgrade Floorman to use it."
            )
        sealed = msgspec.json.decode(data, type=_Sealed)
        if sealed.checksum != zlib.crc32(bytes(sealed.state)):
            raise LostManifestError(folder, "is damaged (it does not match its checksum)")
        return msgspec.json.decode(sealed.state, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise LostManifestError(folder, f"is damaged ({error})") from None


_parse_once = lru_cache(maxsize=4)(parse_manifest)


def seal(manifest: Manifest) -> bytes:
    state = msgspec.json.encode(manifest)
    return msgspec.json.encode(_Sealed(FORMAT, zlib.crc32(state), msgspec.Raw(state)))


def write_manifest(folder: Path, manifest: Manifest) -> None:
    disk.replace_file(folder / MANIFEST, seal(manifest))


def data_files(folder: Path) -> list[re.Match[str]]:
    """The store's own files on disk, live or not, the oldest first."""
    names = [path.name for path in (folder / DATA).iterdir()] if (folder / DATA).is_dir() else []
    files = filter(None, map(DATA_FILE.fullmatch, sorted(names)))
    return sorted(files, key=lambda file: int(file["commit"]))


def require_latest(folder: Path, manifest: Manifest) -> None:
    """A crash leaves files of the next commit only. Later ones mean that a sync went wrong."""
    newest = max((int(file["commit"]) for file in data_files(folder)), default=0)
    if newest > manifest.commit + 1 and read_manifest(folder) == manifest:
        fault = "is older than the files beside it, as when a copy is put over a store"
        raise LostManifestError(folder, fault)
