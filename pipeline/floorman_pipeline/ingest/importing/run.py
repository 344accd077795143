"""One import, from files to commits."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from floorman_parsers.errors import FloormanError
from floorman_pipeline.ingest.importing import changes
from floorman_pipeline.ingest.importing.changes import FileRecord
from floorman_pipeline.ingest.importing.deriving import Derived, Task
from floorman_pipeline.ingest.importing.intake import Tally, derived_batches, take_in, withdraw
from floorman_pipeline.ingest.importing.inventory import Inventory
from floorman_pipeline.ingest.importing.progress import Meter, ProgressCallback
from floorman_pipeline.ingest.importing.provenance import ImportLog
from floorman_pipeline.ingest.importing.rekeying import noted_copies, notes_following
from floorman_pipeline.ingest.importing.report import ImportReport, report_on
from floorman_pipeline.ingest.importing.rewrites import RewrittenFiles
from floorman_pipeline.ingest.importing.sources import Sources
from floorman_pipeline.ingest.inputs.archives import NO_HINTS, Hints, read_bytes
from floorman_pipeline.ingest.inputs.folders import FoundFile, printed_path
from floorman_pipeline.ingest.inputs.limits import MAX_WHOLE_FILE
from floorman_pipeline.ingest.inputs.pieces import (
    FileProblem,
    TextPiece,
    problems_to_json,
)
from floorman_pipeline.store.tables import Source
from floorman_pipeline.store.writer import Writer

_TEXT_PER_ARCHIVE_BYTE = 10
_SECONDS_A_DAY = 86_400


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(slots=True)
class Watch:
    """What one look at files that rooms may be writing leaves for the next."""

    import_id: int | None = None
    """The import that the next look continues, unless it is undone by then."""
    rewritten: RewrittenFiles = field(default_factory=RewrittenFiles)
    inventory: Inventory | None = None

    def take_inventory(self, token: str) -> Inventory | None:
        """The last look's, if the store is as it left it. A look that fails leaves none."""
        inventory, self.inventory = self.inventory, None
        return inventory if inventory and inventory.token == token else None


@dataclass(frozen=True, slots=True)
class Options:
    paths: Sequence[str]
    """As the list of imports shows them."""
    jobs: int | None = None
    hints: Hints = NO_HINTS
    progress: ProgressCallback | None = None
    watch: Watch | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise FloormanError("The number of jobs must be 1 or more.")


def _newest_first(
    inputs: Sequence[FoundFile | Upload | FileProblem],
) -> list[FoundFile | Upload | FileProblem]:
    """By age in whole days, so that files saved together keep their order."""
    saved = {each.path: each.status.st_mtime for each in inputs if isinstance(each, FoundFile)}
    newest = max(saved.values(), default=0)

    def age(each: FoundFile | Upload | FileProblem) -> float:
        return (newest - saved[each.path]) // _SECONDS_A_DAY if isinstance(each, FoundFile) else 0

    return sorted(inputs, key=age)


class ImportRun:
    def __init__(self, writer: Writer, options: Options) -> None:
        self._writer, self._options = writer, options
        watch = options.watch
        self._log = ImportLog(
            writer, options.paths, watch.import_id if watch else None, watched=bool(watch)
        )
        kept = watch.take_inventory(writer.manifest.token) if watch else None
        self._inventory = kept or Inventory(writer)
        self._sources = Sources(
            writer, self._inventory, self._log.import_id, options.hints.encoding
        )
        if watch and not self._log.is_listed:
            watch.rewritten.clear()
        self._stored_files = dict(self._inventory.files)
        self._unwritten: set[int] = set()
        self._corrected = 0
        self._is_partial = False
        self._records: list[FileRecord] = []
        self._unsaved: deque[FileRecord] = deque()
        self._waiting: list[str] = []
        self._rewritten: dict[str, list[TextPiece]] = {}
        self._meter, self._tally = Meter(options.progress), Tally()

    def run(self, inputs: Sequence[FoundFile | Upload | FileProblem]) -> ImportReport:
        writer, first_source = self._writer, self._sources.last_id
        sources = self._new_sources(_newest_first(inputs))
        is_whole = writer.manifest.import_share is None
        with closing(derived_batches(sources, self._options.jobs, self._meter)) as batches:
            for task, derived in batches:
                self._add(task, derived)
        if is_due := self._log.is_due(self._sources.by_id.values()):
            self._log.write()
        # What a room has just written does not finish an earlier import that was stopped.
        if is_finishing := self._is_partial or not (self._options.watch or is_whole):
            writer.manifest.import_share = None
        if writer.roll_up() or self._unsaved or is_due or is_finishing:
            self._commit()
        if watch := self._options.watch:
            watch.import_id = self._log.import_id if self._log.is_listed else None
            watch.inventory, self._inventory.token = self._inventory, writer.manifest.token
            for file, pieces in self._rewritten.items():
                watch.rewritten.remember(file, pieces)
        return replace(
            report_on(writer, self._records, self._sources.by_id, self._tally),
            import_id=self._log.import_id if self._sources.last_id > first_source else None,
            waiting=self._waiting,
            corrected=self._corrected,
        )

    def _add(self, task: Task, derived: Derived) -> None:
        """Commit sources. One that the store has already comes with a corrected encoding."""
        writer, manifest = self._writer, self._writer.manifest
        sources = [source for source, _ in task]
        fresh = [each.source_id for each in sources if each.source_id > manifest.last_source]
        corrected = {each.source_id for each in sources}.difference(fresh)
        noted = noted_copies(writer) if corrected else []
        withdraw(writer, corrected)
        texts = {each.text_id: data for each, data in task}
        writer.add_rows("texts", [(each, texts[each]) for each in fresh if each in texts])
        writer.add_rows("sources", sources)
        del task[:], texts  # Makes room for the rows.
        take_in(writer, derived, self._tally)
        self._corrected += sum(self._tally.new.pop(each, 0) for each in corrected)
        if fresh:
            self._log.write(fresh[0], sum(self._tally.new[each] for each in fresh))
            manifest.last_source = fresh[-1]
        self._unwritten.difference_update(fresh, corrected)
        if self._meter.fraction < 1:
            manifest.import_share, self._is_partial = self._meter.fraction, True
        with notes_following(writer, noted):
            self._commit()

    def _commit(self) -> None:
        """A file is marked as read only once all of its sources are in."""
        writer, done = self._writer, {}
        while self._unsaved and self._unwritten.isdisjoint(self._unsaved[0].source_ids):
            record = self._unsaved.popleft()
            problems = problems_to_json(record.problems)
            done[record.file] = record.file, record.stamp, record.source_ids, problems
            self._inventory.files[record.file] = record
        writer.remove("files", done.keys() & self._stored_files.keys())
        writer.add_rows("files", done.values())
        writer.compact()
        writer.commit()

    def _new_sources(
        self, inputs: Sequence[FoundFile | Upload | FileProblem]
    ) -> Iterator[tuple[Source, bytes]]:
        sizes = [self._size_to_read(each) for each in inputs]
        total, done = max(sum(sizes), 1), 0
        for each, size in zip(inputs, sizes, strict=True):
            read = 0.0
            for source, data in self._read(each):
                is_inside = source.file != self._records[-1].file
                read += source.size / (_TEXT_PER_ARCHIVE_BYTE if is_inside else 1)
                self._meter.fractions[source.source_id] = (done + min(read, size)) / total
                yield source, data
            done += size

    def _size_to_read(self, each: FoundFile | Upload | FileProblem) -> int:
        if isinstance(each, FoundFile):
            return 0 if self._unchanged(each) else each.status.st_size
        return len(each.data) if isinstance(each, Upload) else 0

    def _unchanged(self, found: FoundFile) -> FileRecord | None:
        stored = self._stored_files.get(printed_path(found.path))
        stamp = changes.stamp_of(found.status, self._options.hints)
        return stored if stored and stored.stamp == stamp else None

    def _read(self, each: FoundFile | Upload | FileProblem) -> Iterator[tuple[Source, bytes]]:
        if isinstance(each, FileProblem):
            self._records.append(FileRecord(each.path, "", problems=[each]))
        elif isinstance(each, Upload):
            self._records.append(record := FileRecord(printed_path(each.name), ""))
            yield from self._note(record, read_bytes(*each, self._options.hints))
        elif unchanged := self._unchanged(each):
            self._records.append(unchanged)
            self._log.meet(self._sources.by_id[each] for each in unchanged.source_ids)
        else:
            stamp = changes.stamp_of(each.status, self._options.hints)
            self._records.append(record := FileRecord(printed_path(each.path), stamp))
            yield from self._note(record, self._contents(each, record))
            # A problem of the moment leaves no sure place to resume from.
            is_sure = not any(problem.may_pass for problem in record.problems)
            if is_sure and record != self._stored_files.get(record.file):
                self._unsaved.append(record)

    def _contents(
        self, found: FoundFile, record: FileRecord
    ) -> Iterator[Source | TextPiece | FileProblem]:
        stored = self._stored_files.get(record.file) or FileRecord(record.file, "")
        known = [] if stored.problems else [self._sources.by_id[each] for each in stored.source_ids]
        last = None
        for item in changes.read_changes(found, known, bool(stored.stamp), self._options.hints):
            if last:
                yield last
            last = self._news(item, found, record) if isinstance(item, TextPiece) else item
        quiet_for = changes.seconds_since_change(found)
        may_grow = self._options.watch is not None and quiet_for < changes.PATIENCE_SECONDS
        if isinstance(last, TextPiece) and last.path == record.file:
            *body, ending = changes.last_record_apart(last)
            yield from body
            last = changes.finished_part(ending, quiet_for) if may_grow else ending
            is_waiting = last is not ending
        elif is_waiting := may_grow and isinstance(last, FileProblem) and not found.status.st_size:
            last = None
        if is_waiting:
            record.stamp = ""
            self._waiting.append(found.path)
        if last:
            yield last

    def _news(self, piece: TextPiece, found: FoundFile, record: FileRecord) -> TextPiece:
        """Of a watched file that is written afresh each time, only what this import lacks."""
        watch, file = self._options.watch, record.file
        if not watch or piece.path != file or found.status.st_size > MAX_WHOLE_FILE:
            return piece
        if piece.offset == 0 and file in self._stored_files:
            self._rewritten[file] = []
        if file not in self._rewritten or not (excerpt := watch.rewritten.excerpt(piece)):
            return piece
        record.stamp = ""  # The next import keeps the file whole, in its own bytes.
        return excerpt

    def _note(
        self, record: FileRecord, contents: Iterable[Source | TextPiece | FileProblem]
    ) -> Iterator[tuple[Source, bytes]]:
        """Enter everything in the record, and give the sources that are new."""
        for item in contents:
            if isinstance(item, FileProblem):
                record.problems.append(item)
                continue
            if isinstance(item, TextPiece) and record.file in self._rewritten:
                self._rewritten[record.file].append(item)
            source, to_derive = (
                (item, []) if isinstance(item, Source) else self._sources.enter(item)
            )
            record.source_ids.append(source.source_id)
            self._log.meet([source])
            self._unwritten.update(each.source_id for each, _ in to_derive)
            yield from to_derive
