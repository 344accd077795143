"""Stages, payouts, bounties and knockouts."""

from decimal import Decimal

import pytest

from floorman_parsers.errors import FloormanError
from floorman_pipeline.queries.entries import Entries
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.store.userdata.payouts import payouts_as_typed, read_payouts
from tests.support.in_process import run
from tests.support.tournaments import all_in, stars_summary, winamax_summary
from tests.support.tracked import add, dealt


def table_of(players, chips=6000):
    return dict.fromkeys(["me", "bo", "cy", "di", "ed", "fa"][:players], chips // players)


def sit_and_go(number):
    """A hand with each number of players, from six down."""
    return [all_in(number + 6 - n, number, table_of(n), seats=6) for n in range(6, 1, -1)]


def column(tracker, name):
    query = f"SELECT {name} FROM tournament_stages ORDER BY hand_key"
    return [value for (value,) in tracker.sql(query).rows()]


def payouts(tracker):
    rows = tracker.tournament_report().rows
    return {row.tournament_id: (row.payouts, row.payout_source) for row in rows}


def test_a_sit_and_go_passes_through_its_stages(tracker):
    add(tracker, *sit_and_go(10), stars_summary(10, 1, [27, 17, 10], 6))
    assert column(tracker, "stage") == ["early", "early", "bubble", "in_the_money", "heads_up"]
    assert column(tracker, "len(payouts)") == [3, 3, 3, 3, 2]
    groups = tracker.statistics(by="stage").groups
    assert [(g.value, g.results.hands) for g in groups][:2] == [("early", 2), ("bubble", 1)]
    assert tracker.hands(Filter(stage="bubble,heads-up")).total == 2


def test_payouts_entered_once_settle_every_tournament_of_the_kind(tracker):
    unfinished = [stars_summary(n, 6, [36, 18], 6, playing=5) for n in (10, 20)]
    dearer = stars_summary(30, 6, [72, 36], 6, "$18/$2", playing=5)
    add(tracker, *sit_and_go(10), *unfinished, dearer)
    assert column(tracker, "stage") == ["early", "early", None, None, "heads_up"]
    assert tracker.statistics(by="stage").groups[-1].label == "Unknown"
    Entries(tracker).set_payouts("pokerstars", 20, "65%, 35%")
    entered = [Decimal("35.10"), Decimal("18.90")], "entered"
    assert payouts(tracker) == {"10": entered, "20": entered, "30": (None, None)}
    assert column(tracker, "stage") == ["early", "early", "early", "bubble", "heads_up"]
    Entries(tracker).set_payouts("pokerstars", 10, None)
    assert not tracker.user.read().payouts


def test_percentages_are_of_the_buy_ins_where_no_summary_gives_the_pool(tracker):
    last = all_in(
        10, 10, table_of(6), "bo", "me", "me finished the tournament in 6th place", seats=6
    )
    Entries(add(tracker, last)).set_payouts("pokerstars", 10, ["50%", "50%"])
    assert payouts(tracker) == {"10": ([27, 27], "entered")}


def test_a_finished_summary_speaks_for_its_kind_unless_another_differs(tracker):
    add(tracker, stars_summary(1, 6, [36, 18], 6, playing=5), stars_summary(2, 1, [36, 18], 6))
    assert payouts(tracker) == {"1": ([36, 18], "inferred"), "2": ([36, 18], "summary")}
    assert payouts(add(tracker, stars_summary(3, 1, [54], 6)))["1"] == (None, None)


def test_a_summary_written_in_the_money_gives_the_places_but_not_their_prizes(tracker):
    add(tracker, *sit_and_go(10), stars_summary(10, 3, [27, 17, 10], 6, playing=2))
    assert payouts(tracker)["10"] == ([None, None, 10], "summary")
    assert (column(tracker, "stage")[2], column(tracker, "payouts")[2]) == ("bubble", None)


def test_a_final_table_is_known_by_its_chips(tracker):
    field = {"seats": 6, "name": 2}
    add(
        tracker,
        all_in(10, 10, table_of(6), seats=6),
        all_in(11, 10, table_of(4, 16000), seats=6),
        all_in(12, 10, table_of(6, 30000), **field),
        all_in(13, 10, table_of(4, 30000), **field),
        stars_summary(10, 1, [135, 81, 54], 30),
    )
    assert column(tracker, "stage") == ["early", "early", "final_table", "bubble"]
    assert column(tracker, "players_left") == [None, None, 6, 4]


def test_where_the_user_finished_does_not_make_a_hand_early(tracker):
    hand = all_in(10, 10, {"me": 900, "bo": 7000, "cy": 8000}, "bo", "me", seats=6)
    add(tracker, dealt(1, hero=None), hand, stars_summary(10, 90, [900], 100, playing=89))
    assert column(tracker, "(stage, all_stacks)::VARCHAR") == ["(NULL, false)"]


def test_the_hands_alone_give_a_spin_and_its_payouts(tracker):
    ending = (
        "cy finished the tournament in 2nd place",
        "me wins the tournament and receives $20.00 - congratulations!",
    )
    add(
        tracker,
        all_in(10, 10, table_of(3, 1500), "me", "bo", "bo finished the tournament in 3rd place"),
        all_in(11, 10, {"me": 1000, "cy": 500}, "me", "cy", *ending),
    )
    (row,) = tracker.tournaments().rows
    assert (row.kind, row.entrants, row.payouts, row.payout_source) == ("spin", 3, [20], "hands")
    assert (row.knockouts, column(tracker, "all_stacks")) == (2, [True, True])


@pytest.mark.parametrize(
    ("pool", "place", "won", "expected"),
    [(40, 3, None, [40]), (42, 3, None, None), (40, 2, 5, None), (100, 1, 100, [100])],
)
def test_an_expresso_pays_one_place_up_to_twenty_buy_ins(tracker, pool, place, won, expected):
    add(tracker, winamax_summary(1, "Expresso", place, won, pool=pool))
    assert payouts(tracker)["1"][0] == expected


def test_each_seats_bounty_and_knockouts_are_stored(tracker):
    stacks = {"me": 900, "bo": 500, "cy": 700}
    hands = [
        all_in(n, 10, stacks, *pair, bounty="4.50")
        for n, pair in enumerate([("me", "bo"), ("bo", "me")], 10)
    ]
    query = "SELECT bounty, knockouts FROM player_hands WHERE is_owner ORDER BY hand_id"
    bounty = Decimal("4.5")
    assert list(add(tracker, dealt(1), *hands).sql(query).rows()) == [
        (None, None),
        (bounty, 1),
        (bounty, 0),
    ]


def test_a_prize_pool_short_of_the_buy_ins_shows_a_knockout(tracker):
    (row,) = add(tracker, stars_summary(1, 1, [60, 30], 20)).tournaments().rows
    assert (row.is_knockout, row.prize, row.bounties) == (True, 60, None)


@pytest.mark.parametrize(
    "typed",
    ["27,16.2,10.8", "27 16,20 10,80", "$27, $16.20, $10.80, 0", "27;16,2;10,8", "50% 30% 20%"],
)
def test_payouts_are_read_as_they_were_meant(typed):
    assert read_payouts(typed, "USD", Decimal(54)) == [27, Decimal("16.2"), Decimal("10.8")]


def test_equal_prizes_are_written_once():
    prizes = read_payouts("1,250.50, 109 x 3, 5", "USD", None)
    assert prizes == [Decimal("1250.5"), 109, 109, 109, 5]
    assert read_payouts(payouts_as_typed(prizes), "USD", None) == prizes


def test_wrong_payouts_get_a_sentence_and_change_nothing(tracker):
    add(tracker, stars_summary(1, 5, [36, 18], 6, playing=4), stars_summary(2, 1, [18], 2))
    complaints = {
        "10, 30": "cannot rise, but place 2 gets 30 and place 1 only 10",
        "1x7": "for 7 places, but only 6 players entered",
        "1x5": "you won nothing in place 5",
        "40, 20": "more than the prize pool of \\$54.00",
        "65, 35": "Are they percentages",
        "70%, 40%": "110%",
        "50%, 20": "every payout in percent",
        "0": "above zero",
        "€30": "not in USD",
        "30, -5": "not an amount",
        ",": "at least the winner's",
    }
    for typed, complaint in complaints.items():
        with pytest.raises(FloormanError, match=complaint):
            Entries(tracker).set_payouts("pokerstars", 1, typed)
    with pytest.raises(FloormanError, match="already give"):
        Entries(tracker).set_payouts("pokerstars", 2, "10, 8")
    assert not tracker.user.read().payouts


def test_the_command_enters_shows_and_removes_payouts(tracker):
    add(tracker, stars_summary(1, 5, [36, 18], 6, playing=4))
    command = "settings", "payouts", "1", "--store", tracker.store.folder
    assert "1 to 3  $18.00" in run(*command, "18", "18", "18").out
    assert "as you entered them" in run(*command).err
    assert "unknown" in run(*command, "--remove").err
