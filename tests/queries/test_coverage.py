"""A figure is what its filters say, or says how it is not."""

from datetime import date
from decimal import Decimal

import pytest

import floorman
from floorman_parsers.errors import FloormanError
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.selection import BIASED
from tests.support.in_process import run
from tests.support.tracked import LOSE_TEN, SHOWDOWN, add, dealt, in_tournament


@pytest.fixture
def shown(tracker):
    """The big blind shows a pair of nines, which make a set on the flop."""
    return add(tracker, dealt(1, SHOWDOWN), dealt(2))


@pytest.mark.parametrize(
    ("values", "by", "is_biased"),
    [
        ({"pool": True, "cards": "22+"}, None, True),
        ({"pool": True, "made_flop": "set"}, None, True),
        ({"pool": True}, "draw_turn", True),
        ({"player": "BB"}, "cards", True),
        ({"pool": True, "cards": "all"}, "position", False),
        ({"player": "BTN", "cards": "22+"}, None, False),
        ({"cards": "22+"}, "made_river", False),
    ],
)
def test_opponents_cards_are_called_a_biased_sample(shown, values, by, is_biased):
    assert (BIASED in shown.statistics(Filter(values), by).selection.notes) == is_biased


def test_shown_hands_are_never_set_beside_the_users(shown):
    pairs = Filter(cards="22+")
    assert [group.label for group in shown.statistics(pairs, "player").groups] == ["BB"]
    assert shown.starting_hands(Filter(pool=True)).selection.is_biased
    assert BIASED in shown.hands(pairs.replace(pool=True)).note


def test_the_pool_is_not_compared_under_a_filter_on_cards(demo):
    store, cards = demo.store.folder, {"cards": "22+,A2+,K2+"}
    assert len(floorman.compare({}, {"pool": True}, store=store))
    found = floorman.compare(cards, cards | {"pool": True}, store=store)
    assert (len(found), BIASED in found.attrs["notes"]) == (0, True)
    result = run("stats", "--vs-pool", "--cards", cards["cards"], "--store", store)
    assert (result.out, BIASED in result.err) == ("", True)
    assert "support no difference" not in result.err


@pytest.fixture
def long_evening(tracker):
    """A hand each 20 minutes from 17:00 to 19:40, and one that loses at 23:00."""
    return add(
        tracker, *(dealt(n + 1, minute=20 * n) for n in range(9)), dealt(10, LOSE_TEN, minute=360)
    )


def test_sessions_and_hours_follow_the_hour(long_evening):
    headline = long_evening.headline(Filter(hour="18"))
    assert (headline.sessions, headline.hours) == (1, pytest.approx(2 / 3))
    assert (headline.hourly, headline.selection.notes) == (Decimal("6.75"), ())
    first_and_third = long_evening.sessions(Filter(hour="17,19"))
    assert [(s.started_at.hour, s.results.hands) for s in first_and_third] == [(19, 3), (17, 3)]


def test_a_filter_on_the_play_says_that_it_leaves_the_hours_whole(long_evening):
    headline = long_evening.headline(Filter(won=False))
    assert (headline.sessions, headline.hours) == (1, pytest.approx(8 / 3))
    assert headline.selection.notes[0].endswith("do not shorten them: Won.")


def test_rakeback_is_not_given_for_a_part_of_the_play(long_evening):
    long_evening.user.set_rakeback("pokerstars", "2026-01-10", "2.50", "USD")
    assert long_evening.headline(Filter(day="2026-01-10")).rakeback == Decimal("2.5")
    assert long_evening.headline(Filter(hour="18")).rakeback is None


@pytest.mark.parametrize(
    ("values", "numbers"),
    [({}, 10), ({"since": "2026-01-10 19:30"}, 2), ({"until": "2026-01-09"}, 0)],
)
def test_a_period_stays_within_the_filters_dates(long_evening, values, numbers):
    period = Filter(values).during(date(2026, 1, 10), date(2026, 1, 11), long_evening.zone)
    assert long_evening.hands(period).total == numbers


@pytest.fixture
def mixed(tracker):
    cut_off = dealt(7).partition("SB: folds")[0]
    return add(
        tracker,
        dealt(1),
        dealt(2, LOSE_TEN),
        dealt(3, SHOWDOWN),
        dealt(4, "BTN r20, BB c", hero="BTN", best="BTN", cards={"BTN": "Jd Jh"}, currency="play"),
        in_tournament(dealt(5, "BTN r50, BB c"), 77),
        in_tournament(dealt(6), 78),
        cut_off,
    )


def test_hands_left_out_are_given_beside_the_net(mixed):
    lines = run("stats", "--store", mixed.store.folder).out.splitlines()
    assert "1 hand left out" in next(line for line in lines if line.startswith("Not in net"))


@pytest.mark.parametrize(("descending", "order"), [(True, "1324657"), (False, "2314567")])
def test_a_sort_by_result_keeps_each_currency_apart(mixed, descending, order):
    page = mixed.hands(Filter(), "net", descending)
    assert "".join(row.hand_id for row in page.rows) == order
    assert page.note == "Each currency is ranked apart: USD, then play money, then chips."
    keys = [None, *(row.hand_key for row in page.rows), None]
    for at in range(1, len(keys) - 1):
        found = mixed.neighbours(keys[at], Filter(), "net", descending)
        assert (found.number, found.previous, found.next) == (at, keys[at - 1], keys[at + 1])


def test_what_is_not_shown_of_the_pool_is_called_player_hands(mixed):
    for selection in (mixed.select(Filter(pool=True)), mixed.opponents().selection):
        assert "Not shown: 15 player-hands" in selection.notes[0]
        assert selection.counted(selection.hands) == "15 player-hands"


def test_chips_of_several_tournaments_are_shown_in_big_blinds(tracker):
    high = in_tournament(dealt(2, "BTN r300", stacks=dict.fromkeys(["BTN", "SB", "BB"], 9000),
        posts={"SB": ("small blind", 50), "BB": ("big blind", 100)}), 78)  # fmt: skip
    add(tracker, in_tournament(dealt(1, SHOWDOWN), 77), high.replace("(0.50/1)", "(50/100)"))
    headline = tracker.headline().shown
    results = headline.results
    assert (results.currency, results.net, results.showdown_net) == ("bb", -1.5, -3)
    assert (headline.drawdown.amount, headline.hourly) == (3, -90)
    assert tracker.overview().graph.net == [0, -3, -1.5]
    assert "go by results in big blinds" in headline.selection.notes[0]
    assert "-1.50 bb" in run("stats", "--store", tracker.store.folder).out
    each = {g.label: g.results.shown.net for g in tracker.statistics(by="tournament").groups}
    assert each == {"77": -3, "78": 150}


@pytest.mark.parametrize("stakes", ["0,25/0,50", "1,000/2,000", "500/1,000"])
def test_a_comma_within_stakes_is_not_taken_for_or(stakes):
    with pytest.raises(FloormanError, match="no thousands comma"):
        Filter(stakes=stakes)
