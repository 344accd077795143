import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from statistics import stdev

import numpy as np
import pytest

from floorman_parsers.errors import FloormanError
from floorman_pipeline.queries.comparison import supported_differences
from floorman_pipeline.queries.figures import Rate, results_of, wilson
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.graph import thinned
from floorman_pipeline.tables.statistics import MEASURES
from floorman_pipeline.tables.totals import RESULT_TOTALS
from tests.support.tracked import LOSE_TEN, SHOWDOWN, STEAL, add, dealt, in_tournament


@pytest.fixture
def evening(tracker):
    """Nets of +1.5, -10, -3, and after a pause +0.5, +1.5."""
    return add(
        tracker,
        dealt(1, minute=0),
        dealt(2, LOSE_TEN, minute=30),
        dealt(3, SHOWDOWN, minute=45),
        dealt(4, minute=76, rake=1),
        dealt(5, minute=91),
    )


def test_the_headline(evening):
    headline = evening.headline()
    results = headline.results
    assert (results.hands, results.net, results.rake_paid) == (5, Decimal("-9.5"), 1)
    assert (results.showdown_net, results.non_showdown_net) == (-3, Decimal("-6.5"))
    assert (results.bb_per_100, results.pre_rake_bb_per_100) == (-190, -170)
    deviation = 10 * stdev([1.5, -10, -3, 0.5, 1.5])
    assert results.sd_bb_per_100 == pytest.approx(deviation)
    assert results.interval.high == pytest.approx(-190 + 1.96 * deviation / 0.05**0.5)
    assert (headline.sessions, headline.hours, headline.hourly) == (2, 1, Decimal("-9.5"))
    assert (headline.drawdown.amount, headline.drawdown.hands) == (13, 2)


@pytest.mark.parametrize(("script", "is_explained"), [(LOSE_TEN, True), (STEAL, False)])
def test_a_gain_at_a_losing_rate_is_explained(tracker, script, is_explained):
    """A steal wins $150 and 1.5 big blinds. The other hand is for a hundredth of those stakes."""
    high = re.sub(r"\$([\d.]+)", lambda amount: f"${Decimal(amount[1]) * 100}", dealt(1))
    headline = add(tracker, high, dealt(2, script)).headline()
    assert headline.results.net == (140 if is_explained else Decimal("151.5"))
    assert any("different ways" in note for note in headline.explained.notes) == is_explained


def test_a_session_ends_only_after_more_than_the_gap(evening):
    late, early = evening.sessions()
    assert (early.results.hands, early.hours, late.hours, late.hourly) == (3, 0.75, 0.25, 8)
    assert evening.hand_keys(late.filter) == ["pokerstars:4", "pokerstars:5"]
    evening.user.set_session_gap(31)
    assert len(evening.sessions()) == 1


def test_a_filter_on_the_play_does_not_split_sessions(evening):
    assert [s.hours for s in evening.sessions(Filter(showdown=True))] == [0.75]


def test_the_graph(evening):
    graph = evening.graph()
    assert graph.hand == [0, 1, 2, 3, 4, 5]
    assert graph.net == [0, 1.5, -8.5, -11.5, -11, -9.5]
    assert graph.showdown == [0, 0, 0, -3, -3, -3]
    assert graph.non_showdown[-1] == -6.5


def test_hands_of_one_second_go_by_number(tracker):
    add(tracker, dealt(10, minute=0), dealt(9, LOSE_TEN, minute=0))
    assert tracker.graph().net == [0, -10, -8.5]


def test_thinning_keeps_the_peaks_and_the_ends():
    line = np.random.default_rng(1).normal(size=100_003).cumsum()
    kept = thinned([line], 200)
    assert len(kept) <= 202
    assert {0, 100_002, line.argmax(), line.argmin()} <= set(kept)


def test_one_hand_has_no_deviation_and_no_hourly_rate(tracker):
    headline = add(tracker, dealt(1)).headline()
    assert (headline.results.sd_bb_per_100, headline.results.interval) == (None, None)
    assert (headline.hourly, headline.drawdown.amount) == (None, 0)


def test_wilson_intervals_match_newcombes_examples():
    assert wilson(81, 263) == pytest.approx((25.53, 36.62), abs=0.01)
    assert wilson(0, 20) == pytest.approx((0, 16.11), abs=0.01)


def test_rates_open_their_hands_and_are_unknown_without_a_chance(evening):
    rates = evening.statistics(statistics=["all"]).groups[0].rates
    assert (rates["steal_success"].did, rates["steal_success"].value) == (3, 60)
    assert evening.hands(rates["steal_success"].did_filter).total == 3
    assert evening.hands(rates["steal_success"].could_filter).total == 5
    assert (rates["squeeze"].value, rates["squeeze"].interval, rates["af"].value) == (None,) * 3


def test_only_supported_differences_are_listed():
    def pair(key, *counts):
        return tuple(Rate(MEASURES[key], did, could, Filter()) for did, could in counts)

    found = supported_differences(
        [
            pair("vpip", (300, 1000), (2400, 10000)),
            pair("pfr", (205, 1000), (2000, 10000)),
            pair("squeeze", (5, 5), (100, 1000)),
            pair("steal", (100, 500), (2000, 5000)),
        ]
    )
    assert [(d.first.measure.key, round(d.points)) for d in found] == [("steal", -20), ("vpip", 6)]


@pytest.fixture
def mixed(tracker):
    return add(
        tracker,
        *(dealt(number) for number in (1, 2, 3)),
        dealt(4, LOSE_TEN, currency="EUR"),
        dealt(5, currency="play"),
        in_tournament(dealt(6), 77),
    )


def test_results_open_on_the_most_played_and_say_so(mixed):
    headline = mixed.headline()
    assert (headline.results.net, headline.results.currency) == (Decimal("4.5"), "USD")
    assert "Not shown: 3 hands" in headline.selection.notes[0]
    groups = mixed.statistics(by="currency").groups
    nets = {group.results.currency: group.results.net for group in groups}
    assert nets == {"USD": 4.5, "EUR": -10, "play": 1.5, "chips": 1.5}
    assert [g.results.net for g in mixed.statistics(by="format").groups] == [4.5, 1.5]


def test_currencies_add_up_only_at_the_users_rates(mixed):
    with pytest.raises(FloormanError, match="the worth of EUR in USD"):
        mixed.headline(Filter(currency="all"))
    mixed.user.set_rate("EUR", "1.1")
    headline = mixed.headline(Filter(currency="all"))
    assert (headline.results.hands, headline.results.net) == (4, Decimal("-6.5"))
    assert headline.drawdown.amount == 11
    assert "1 EUR = 1.1" in headline.selection.notes[0]


@pytest.mark.parametrize("values", [{"type": "all", "currency": "all"}, {"currency": "USD,play"}])
def test_chips_and_play_money_never_join_money(mixed, values):
    with pytest.raises(FloormanError, match="never added"):
        mixed.headline(Filter(values))


def test_rakeback_is_a_line_of_its_own(evening):
    evening.user.set_rakeback("pokerstars", "2026-01-31", "2.50", "USD")
    evening.user.set_rakeback("pokerstars", "2026-02-28", "4", "USD")
    evening.user.set_rakeback("pokerstars", "2026-01-31", "9", "EUR")
    headline = evening.headline(Filter(month="2026-01"))
    assert (headline.rakeback, headline.results.net) == (Decimal("2.5"), Decimal("-9.5"))


def test_hands_left_out_are_counted_with_their_known_net(tracker):
    folded = dealt(2, "BTN r3, BB r9, BTN f").replace("*** SUMMARY", "BB: juggles $4\n*** SUMMARY")
    add(tracker, dealt(1), folded, dealt(3).partition("SB: folds")[0])
    left_out = tracker.headline().left_out
    expected = tracker.sql("SELECT sum(owner_net) FROM hands WHERE verdict <> 'valid'").rows()
    assert (left_out.hands, left_out.known_net) == (2, next(expected)[0])
    assert tracker.hand_keys(left_out.filter) == ["pokerstars:2", "pokerstars:3"]


def test_a_loss_left_out_is_not_put_down_to_a_position(tracker):
    unread = dealt(2, LOSE_TEN).replace("*** SUMMARY", "BB: juggles $4\n*** SUMMARY")
    add(tracker, dealt(1, "CO r3", hero="CO", names={"CO": "me"}), unread.replace("BTN", "me"))
    assert tracker.headline().left_out.beside_net == "-$10.00 in 1 hand left out"
    narrowed = tracker.headline(Filter(position="CO")).left_out
    assert narrowed.beside_net == "up to 1 hand left out"
    assert narrowed.note.endswith("-$10.00. These filters do not narrow that: Position.")


@pytest.mark.parametrize(("in_bb", "is_shown"), [(29, False), (30, True)])
def test_only_hands_with_a_big_blind_earn_an_interval(in_bb, is_shown):
    sums = dict.fromkeys(RESULT_TOTALS, 0) | {"currency": "USD", "hands": 50, "hands_in_bb": in_bb}
    assert (results_of(sums, Filter()).shown_interval is not None) == is_shown


def test_an_empty_selection_says_so_and_shows_no_zeros(tracker):
    assert tracker.is_empty()
    assert "no hands yet" in tracker.headline().selection.notes[0]
    assert (tracker.hands().total, tracker.tournaments().totals, tracker.causes()) == (0, None, [])
    headline = add(tracker, dealt(1)).headline(Filter(position="SB"))
    assert (headline.results, headline.selection.notes) == (None, ("No hands match.",))


def test_threads_share_a_tracker(evening):
    def hands(least):
        return evening.statistics(Filter(stack=f"{least}+")).groups[0].results.hands

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(hands, range(12))) == {5}


def test_the_overview_is_of_the_most_played_kind_and_checks_all(mixed):
    overview = mixed.overview()
    assert overview.graph.net == [0, 1.5, 3, 4.5]
    assert (overview.headline.results.net, overview.headline.drawdown.amount) == (4.5, 0)
    assert [day.results.hands for day in overview.calendar] == [3]
    assert [session.results.hands for session in overview.sessions] == [3]
    assert overview.checked.hands == 6
    assert mixed.overview(Filter(pool=True)).sessions == []
    assert mixed.overview(Filter(game="razz")).headline.results is None


def test_hands_of_one_second_go_by_number_across_imports(tracker):
    add(tracker, dealt(100, SHOWDOWN, minute=1), dealt(12, minute=0))
    add(tracker, dealt(99, minute=1), dealt(11, LOSE_TEN, minute=0), dealt(5, minute=2))
    assert tracker.graph().net == [0, -10, -8.5, -7, -10, -8.5]


def test_a_session_runs_on_through_a_change_of_currency(tracker):
    add(tracker, dealt(1, minute=0), dealt(2, minute=3, currency="EUR"), dealt(3, minute=6))
    add(tracker, dealt(4, minute=50, currency="EUR"))
    tracker.user.set_rate("EUR", "2")
    late, early = tracker.sessions(Filter(currency="all"))
    assert (early.hours, early.results.net, late.hours, late.results.net) == (0.1, 6, 0, 3)
