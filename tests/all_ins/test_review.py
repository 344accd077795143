import json

import pytest

import floorman
from floorman_parsers.errors import FloormanError
from floorman_pipeline.present.replayer.stored import stored_playback
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.mistakes import GROUPINGS
from tests.support.dealt_out import by_finishing_orders
from tests.support.in_process import run
from tests.support.short_stacks import (
    call_and_lose,
    fold_to_button,
    open_fold,
    open_shove,
    short_hand,
)
from tests.support.tournaments import stars_summary
from tests.support.tracked import add


@pytest.fixture
def played(tracker):
    """Mistakes of 0.27, 1.25 and 0.49 big blinds, a good shove, and a deep hand."""
    hands = open_fold(1, "Kh 5d"), call_and_lose(2, "Qh 2d"), open_shove(3, "7h 2d")
    return add(tracker, *hands, open_shove(4, "Kh 5d"), open_fold(5, "Kh 5d", stack=5000))


def test_the_totals(played):
    total = played.mistakes().total
    assert (total.decisions, total.mistakes) == (4, 3)
    figures = total.lost_bb, total.bb_per_100, total.bb_per_tournament
    assert figures == pytest.approx((2.01, 2.01 * 100 / 5, 2.01), rel=0.01)


def test_the_dearest_come_first_everywhere(played):
    store = played.store.folder
    listed = json.loads(run("mistakes", "--format", "json", "--store", store).out)
    assert [row["hand_id"] for row in listed] == list(floorman.mistakes(store=store).hand_id)
    assert [(row["hand_id"], row["model"]) for row in listed] == [(n, "chips_only") for n in "231"]
    assert [row.hand_id for row in played.hands(sort="ev_lost").rows] == list("23145")
    done = run("mistakes", "--by", "kind", "--store", store)
    assert done.out.index("Called too wide") < done.out.index("Shoved too wide")
    assert "Chips only" in done.err


def test_filters_for_cash_games_are_set_aside(played):
    review = played.mistakes(Filter(type="cash", currency="USD", stakes="1/2", position="SB"))
    assert review.total.mistakes == 2
    assert "do not apply to all-in mistakes" in " ".join(review.sentences())
    with pytest.raises(FloormanError, match="Only your own decisions"):
        played.mistakes(Filter(player="bo"))


@pytest.mark.parametrize("chosen", [Filter(), Filter(stack="3-9", position="SB,BB")])
def test_the_groups_add_up_and_open_their_hands(demo, chosen):
    review = demo.mistakes(chosen)
    for grouping in GROUPINGS:
        groups = review.by(grouping)
        assert sum(each.lost_bb for each in groups) == pytest.approx(review.total.lost_bb)
        assert [demo.hands(each.filter).total for each in groups] == [g.mistakes for g in groups]
    for each in review.ungraded():
        assert demo.hands(each.filter).total == each.decisions


def test_the_demo_has_spins_with_a_few_mistakes(demo):
    total = demo.mistakes(Filter(tournament_kind="spin")).total
    assert 3 <= total.mistakes == total.priced < total.decisions / 10


def frames_of(tracker, key):
    return stored_playback(tracker, key, None, tracker.prize_table(key))[1].frames


def test_the_replayer_values_stacks_and_calls(tracker):
    add(tracker, fold_to_button(1, "Ah 7d"))
    assert {seat.worth for frame in frames_of(tracker, "pokerstars:1") for seat in frame.seats} == {
        None
    }
    add(tracker, stars_summary(77, 2, [65, 35], 3))
    frames = frames_of(tracker, "pokerstars:1")
    after = by_finishing_orders([1150, 950, 900], [65, 35])
    assert [seat.worth for seat in frames[0].seats] == ["$33.33"] * 3
    assert [seat.worth for seat in frames[-1].seats] == [f"${worth:.2f}" for worth in after]
    last_turn = [frame.turn for frame in frames if frame.turn][-1]
    assert last_turn.icm_equity_needed == pytest.approx(after[2] / (35 + 30 * 2050 / 3000))


def test_where_the_winner_takes_all_a_call_needs_its_pot_odds(tracker):
    play = "al raise 1500, bo fold, me fold, al back 1400, al wins 350"
    hand = short_hand(1, "al:1500 bo:800 me:700", "7h 2d", play, posts="me ante 100")
    add(tracker, hand, stars_summary(77, 2, [30], 3))
    turns = [frame.turn for frame in frames_of(tracker, "pokerstars:1") if frame.turn]
    assert [turn.icm_equity_needed for turn in turns] == pytest.approx(
        [100 / 350, 750 / 1800, 500 / 1350]
    )


def test_a_call_over_a_short_big_blind_risks_only_what_is_matched(tracker):
    play = "al fold, me fold, bo back 30, bo wins 100"
    hand = short_hand(1, "al:1500 me:1420 bo:80", "7h 2d", play, big_blind=80)
    add(tracker, hand, stars_summary(77, 2, [30], 3))
    turn = [frame.turn for frame in frames_of(tracker, "pokerstars:1") if frame.turn][-1]
    assert (turn.equity_needed, turn.icm_equity_needed) == pytest.approx((30 / 160, 30 / 160))
    stored = tracker.sql("SELECT pot_odds FROM decisions WHERE player = 'me'").rows()
    assert list(stored) == [(pytest.approx(30 / 160),)]
