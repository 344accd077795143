"""Queries leave out the tests that a store's kinds of hand make needless, and only those."""

import pytest

from floorman_pipeline.queries.filters import Filter
from tests.support.tracked import add, dealt, in_tournament


def at_full_tilt(text):
    return text.replace("PokerStars Hand", "Full Tilt Hand")


@pytest.fixture
def mixed(tracker):
    return add(
        tracker,
        *map(dealt, (1, 2, 3, 4)),
        dealt(5, currency="EUR"),
        in_tournament(dealt(6), 60),
        in_tournament(dealt(7), 60),
        at_full_tilt(dealt(8, hero="BB")),
        at_full_tilt(dealt(9, hero="BB", currency="EUR")),
        at_full_tilt(dealt(10, hero="BB", currency="EUR")),
    )


@pytest.mark.parametrize(
    ("chosen", "hands"),
    [
        ({}, 5),
        ({"type": "tournament"}, 2),
        ({"currency": "EUR"}, 3),
        ({"site": "fulltilt"}, 2),
        ({"site": "fulltilt", "currency": "USD"}, 1),
        ({"site": "fulltilt", "type": "tournament"}, 0),
        ({"type": "tournament", "currency": "USD"}, 0),
        ({"game": "omaha", "currency": "USD"}, 0),
        ({"betting": "pot_limit"}, 0),
        ({"currency": "EUR", "pool": True}, 15),
    ],
)
def test_each_way_of_counting_agrees(mixed, chosen, hands):
    chosen = Filter(chosen)
    by_position = mixed.statistics(chosen, "position")
    assert mixed.select(chosen).hands == mixed.headline(chosen).selection.hands == hands
    assert sum(group.results.hands for group in by_position.groups) == hands


def test_one_name_is_the_user_at_one_room_and_an_opponent_at_another(mixed):
    found = mixed.opponents(Filter(currency="USD"))
    buttons = [(row.site, row.results.hands) for row in found.rows if row.name in ("BTN", "BB")]
    assert buttons == [("pokerstars", 4), ("fulltilt", 1)]


def test_the_short_list_of_opponents_has_the_same_net(mixed):
    [small_blind] = mixed.opponents(Filter(site="pokerstars"), "SB", net_only=True).rows
    results = small_blind.results
    assert (results.hands, results.net, results.bb_per_100) == (4, -2, -50)
