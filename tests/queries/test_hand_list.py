import pytest

from floorman_parsers.errors import FloormanError
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.hand_list import SORTS
from floorman_pipeline.queries.starting_hands import GRID
from tests.support.tracked import LOSE_TEN, SHOWDOWN, add, dealt


@pytest.fixture
def listed(tracker):
    cut_off = dealt(4).partition("SB: folds")[0]
    return add(tracker, dealt(1), dealt(2, LOSE_TEN), dealt(3, SHOWDOWN), cut_off)


def test_the_list_has_every_hand_with_its_verdict(listed):
    latest, showdown = listed.hands(limit=2).rows
    assert (latest.hand_id, latest.verdict, latest.net) == ("4", "undecidable", None)
    assert latest.finding
    assert (showdown.position, showdown.cards, showdown.net) == ("BTN", "Qs Qh", -3)
    assert showdown.summary == "raise, check, check, check"
    assert [row.hand_id for row in listed.hands(offset=3).rows] == ["1"]
    assert listed.hands(offset=10**30).rows == []


def test_an_unknown_result_sorts_last_either_way(listed):
    for descending, order in ((True, "1324"), (False, "2314")):
        assert "".join(r.hand_id for r in listed.hands(Filter(), "net", descending).rows) == order


@pytest.mark.parametrize("sort", SORTS)
def test_previous_and_next_follow_the_list(demo, sort):
    descending = len(sort) % 2 == 0
    page = demo.hands(Filter(), sort, descending, offset=1000, limit=3)
    before, middle, after = (row.hand_key for row in page.rows)
    found = demo.neighbours(middle, Filter(), sort, descending)
    assert (found.number, found.total, found.previous, found.next) == (
        1002,
        page.total,
        before,
        after,
    )


def test_the_ends_of_the_list_and_hands_outside_it(listed):
    lost = Filter(won=False)
    last = listed.neighbours("pokerstars:2", lost)
    assert (last.number, last.previous, last.next) == (2, "pokerstars:3", None)
    assert listed.neighbours("pokerstars:1", lost).number is None
    with pytest.raises(FloormanError, match="no hand '9'"):
        listed.hand("9")


def test_each_cause_opens_its_hands(demo):
    checked, causes = demo.checked(), demo.causes()
    assert (checked.need_a_look, demo.hands(checked.filter).total) == (5, 5)
    assert {"wrong-winner", "side-pot"} <= {cause.code for cause in causes}
    assert all(demo.hands(cause.filter).total == cause.hands for cause in causes)


def test_the_grid_and_omahas_classes(demo):
    assert (GRID[0][:2], GRID[1][0], GRID[12][12]) == (("AA", "AKs"), "AKo", "22")
    holdem, omaha = demo.starting_hands(), demo.starting_hands(Filter(game="omaha"))
    assert sum(cell.results.hands for cell in holdem.cells.values()) == holdem.selection.hands
    assert sum(each.results.hands for each in omaha.classes) == omaha.selection.hands
    assert {row.cards[::3] for row in demo.hands(holdem.cells["AA"].filter).rows} == {"AA"}


def test_the_pools_next_hand_is_another_hand(tracker):
    """The blinds lose 0.5 and 1 in the first hand; in the second the big blind wins 10.5."""
    add(tracker, dealt(1), dealt(2, LOSE_TEN))
    best = tracker.neighbours("pokerstars:2", Filter(pool=True), "net")
    assert (best.number, best.previous, best.next) == (1, None, "pokerstars:1")
    worst = tracker.neighbours("pokerstars:1", Filter(pool=True), "net", descending=False)
    assert (worst.number, worst.previous, worst.next) == (1, None, "pokerstars:2")


def test_what_one_import_knows_of_every_hand_another_may_not(tracker):
    add(tracker, dealt(1, SHOWDOWN))
    add(tracker, dealt(2), dealt(3, SHOWDOWN))
    without_a_flop = Filter(flop_suits="none")
    assert tracker.hand_keys(without_a_flop) == ["pokerstars:2"]
    assert tracker.headline(without_a_flop).results.hands == 1
