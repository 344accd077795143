"""Rollups stand for their batches only while all of those are as they were."""

from decimal import Decimal

import pytest

from floorman_parsers.errors import FloormanError
from floorman_pipeline.ingest.importing import list_imports, undo_import
from floorman_pipeline.ingest.importing.rebuilding import rebuild
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.store import rollups, writer
from floorman_pipeline.tables import sums
from tests.support.chance_hands import raked, usual_pots
from tests.support.tracked import add, dealt, in_tournament

pytestmark = pytest.mark.slow

A_STEAL = Decimal("1.50")


@pytest.fixture(autouse=True)
def small_rollups(monkeypatch):
    monkeypatch.setattr(sums, "FEWEST_ROWS", 1)
    monkeypatch.setattr(writer, "BATCHES_IN_A_TIER", 99)
    monkeypatch.setattr(rollups, "FEWEST_BATCHES", 2)
    monkeypatch.setattr(rollups, "MOST_BATCHES", 4)


def sizes(tracker):
    return [len(each.covers) for each in tracker.store.snapshot().manifest.batches if each.covers]


def steal(tracker, times):
    for number in range(1, times + 1):
        add(tracker, dealt(number))


def test_a_rollup_grows_until_it_is_full(tracker):
    seen = []
    for number in range(1, 7):
        seen.append(sizes(add(tracker, dealt(number))))
        assert tracker.headline().results.net == number * A_STEAL
    assert seen == [[], [2], [2], [4], [4], [4, 2]]
    assert tracker.store.verify().damage == []


def test_an_undo_or_a_rebuild_leaves_no_stale_rollup(tracker):
    steal(tracker, 4)
    folder = tracker.store.folder
    undo_import(list_imports(folder)[1].import_id, folder)
    assert (sizes(tracker), tracker.headline().results.net) == ([3], 3 * A_STEAL)
    rebuild(folder, jobs=1)
    assert (sizes(tracker), tracker.headline().results.net) == ([], 3 * A_STEAL)


def test_batches_with_no_raked_pot_are_rolled_up_too(tracker):
    for number in (1, 2):
        add(tracker, in_tournament(dealt(number), 77))
    assert (sizes(tracker), tracker.overcharges()) == ([2], [])


def test_damaged_sums_are_not_passed_on(tracker):
    steal(tracker, 1)
    [file] = (tracker.store.folder / "data").glob("position_sums-*")
    file.write_bytes(file.read_bytes().replace(b"USD", b"EUR"))
    with pytest.raises(FloormanError, match="floorman verify"):
        add(tracker, dealt(2))
    assert (sizes(tracker), tracker.store.verify().hands) == ([], None)
    assert rebuild(tracker.store.folder, jobs=1).hands == 2


@pytest.mark.parametrize(("repeats", "overpaid"), [(2, [1, 1]), (3, [])])
def test_pots_that_are_alike_each_count_as_a_witness_of_the_rake(tracker, repeats, overpaid):
    add(tracker, *usual_pots())
    add(tracker, *(raked(900 + n, 20, "2") for n in range(repeats)))
    assert sizes(tracker) == [2]
    assert [each.overpaid for each in tracker.overcharges()] == overpaid


def test_a_profile_covers_every_batch_with_the_player(tracker, monkeypatch):
    for number, name in enumerate(["ada", "bo", "ada"], 1):
        add(tracker, dealt(number, names={"BB": name}))
    monkeypatch.setattr(sums, "FEWEST_ROWS", 99)
    add(tracker, dealt(4, names={"BB": "ada"}))
    found = tracker.profile("pokerstars", "ada", Filter())
    assert (found.statistics.groups[0].results.net, found.together.results.net) == (-3, 3 * A_STEAL)
