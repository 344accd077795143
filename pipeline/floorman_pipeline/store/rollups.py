"""Rollups: the sums of many batches added up again, so that a question opens few files."""

from collections.abc import Sequence

import pyarrow as pa

from floorman_pipeline.store.manifest import Batch, Manifest
from floorman_pipeline.store.parquet import DamagedFileError
from floorman_pipeline.store.snapshot import Snapshot
from floorman_pipeline.store.verifying import fault_of
from floorman_pipeline.store.views import live_rows
from floorman_pipeline.tables.scratch import scratch_database
from floorman_pipeline.tables.sums import PLAYER_SUMS, SUMS

FEWEST_BATCHES = 4
MOST_BATCHES = 32
"""This bounds the memory that making one takes, and the wait when one must be made again."""


def summed_batches(manifest: Manifest, sums: str) -> list[Batch]:
    """The batches of hands whose file of these sums is true of their live rows."""
    return [each for each in manifest.batches_with(sums) if not (each.retired or each.covers)]


def rolled_up(manifest: Manifest, batches: Sequence[Batch]) -> list[Batch]:
    """The batches, with a rollup in the place of any that it covers, if it covers no others."""
    names = {batch.name for batch in batches}
    rollups = [each for each in manifest.batches if each.covers and names.issuperset(each.covers)]
    covered = {name for each in rollups for name in each.covers}
    return rollups + [batch for batch in batches if batch.name not in covered]


def current_parts(manifest: Manifest) -> list[Batch]:
    """The rollups that still hold, and the batches that could be in one but are not."""
    batches = summed_batches(manifest, PLAYER_SUMS.name)
    return rolled_up(manifest, [b for b in batches if all(s.name in b.files for s in SUMS)])


def due_groups(parts: Sequence[Batch]) -> list[list[Batch]]:
    """Those of the current parts that are to be added up, in groups that each make a rollup."""
    loose = [part for part in parts if not part.covers]
    if len(loose) < FEWEST_BATCHES:
        return []
    groups: list[list[Batch]] = [[]]
    for part in [each for each in parts if 0 < len(each.covers) < MOST_BATCHES] + loose:
        if len(covered_by([*groups[-1], part])) > MOST_BATCHES:
            groups.append([])
        groups[-1].append(part)
    return [group for group in groups if group[1:]]


def covered_by(parts: Sequence[Batch]) -> tuple[str, ...]:
    return tuple(name for part in parts for name in part.covers or [part.name])


def added_up(snapshot: Snapshot, parts: Sequence[Batch], name: str) -> pa.Table:
    """The parts' tables of this name, as one."""
    for part in parts:  # Or the damage would pass into a file with a sound checksum.
        if fault_of(snapshot.folder, part.files[name]):
            raise DamagedFileError(snapshot.path(part, name))
    [sums] = [each for each in SUMS if each.name == name]
    with scratch_database() as connection:
        return sums.added_up(connection, live_rows(snapshot, name, parts))
