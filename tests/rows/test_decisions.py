"""The situation of each decision. The blinds are 0.5/1, and the first seat left wins a showdown."""

from pytest import approx

from tests.support.scripted_hands import hand_text, rows_of

DEFENDED = "BTN r3, BB c | BB x, BTN b2, BB r7, BTN c | BB b10, BTN f"


def decisions(script, **table):
    rows = rows_of(hand_text(script, **table))["actions"]
    return [row for row in rows if row["had_choice"] is not None]


def of(player, rows, *columns):
    values = [tuple(row[name] for name in columns) for row in rows if row["player"] == player]
    return values if columns[1:] else [value for (value,) in values]


def test_posts_and_refunds_are_not_decisions():
    assert [row["kind"] for row in decisions("BTN r3")] == [*["fold"] * 3, "raise", "fold", "fold"]


def test_a_hand_that_is_not_counted_has_none():
    rows = rows_of(hand_text(DEFENDED).partition("*** TURN")[0])
    assert rows["hands"][0]["verdict"] == "undecidable"
    assert {row["had_choice"] for row in rows["actions"]} == {None}


def test_the_line_leaves_out_posts_and_folds():
    rows = decisions(DEFENDED)
    assert of("CO", rows, "line_before") == [""]
    assert of("BB", rows, "line_before") == [
        "BTN raise",
        "BTN raise, BB call /",
        "BTN raise, BB call / BB check, BTN bet",
        "BTN raise, BB call / BB check, BTN bet, BB raise, BTN call /",
    ]


def test_the_grouped_line_has_groups_of_seats_and_all_ins():
    rows = decisions("UTG r3, HJ r, UTG c", stacks={"HJ": 20})
    assert of("UTG", rows, "grouped_line_before") == ["", "EP raise, MP raise all-in"]


def test_a_limp_is_a_call():
    rows = decisions("UTG c, HJ c, BB x")
    assert of("BB", rows, "line_before", "limpers")[:2] == [
        ("UTG call, HJ call", 2),
        ("UTG call, HJ call, BB check /", 2),
    ]


def test_the_opener_stays_while_the_aggressor_changes():
    rows = decisions("HJ r3, BB r9, HJ c | BB x, HJ b5, BB f")
    assert of("HJ", rows, "opener_position", "aggressor_position", "bets", "previous_move") == [
        (None, None, 0, None),
        ("HJ", "BB", 2, "open"),
        ("HJ", "BB", 0, None),
    ]
    assert of("BB", rows, "aggressor_position", "lead", "in_position")[-1] == ("HJ", "float", False)


def test_sizes_and_odds():
    # The flop's pot is 6.5. The raise adds 5 to a call, which would have made the pot 10.5.
    rows = decisions(DEFENDED)
    assert of("BB", rows, "pot_odds") == approx([2 / 6.5, None, 2 / 10.5, None])
    assert of("BB", rows, "faced_bb") == [3, None, 2, None]
    assert of("BTN", rows, "faced_fraction") == approx([None, None, 5 / 10.5, 10 / 20.5])
    assert of("BTN", rows, "raise_to_bb") == [3, 2, None, None]


def test_the_sizes_of_the_line_are_in_its_own_units():
    flop = [3, 100 * 2 / 6.5, 100 * 5 / 10.5]
    rows = decisions(DEFENDED)
    assert of("BTN", rows, "sizes_before") == [
        [],
        [3],
        approx(flop),
        approx([*flop, 100 * 10 / 20.5]),
    ]


def test_a_short_stack_is_offered_only_the_pot_that_it_can_win():
    rows = decisions("BTN r, BB c", stacks={"BB": 10})
    assert of("BB", rows, "pot_odds") == approx([9 / 20.5])


def test_stacks_are_those_at_the_start_of_the_street():
    rows = decisions(DEFENDED, stacks={"BB": 40})
    assert of("BTN", rows, "effective_stack_bb") == [100, 37, 37, 30]
    assert of("BTN", rows, "spr") == approx([None, 37 / 6.5, 37 / 6.5, 30 / 20.5])


def test_profit_counts_from_the_decision_on():
    # The big blind ends with 110.5, having had 99, 97, 97 and 90. The button ends with 90.
    rows = decisions(DEFENDED)
    assert of("BB", rows, "profit_bb") == [11.5, 13.5, 13.5, 20.5]
    assert of("BTN", rows, "profit_bb") == [-10, -7, -5, 0]
    assert of("SB", rows, "profit_bb", "adjusted_profit_bb") == [(0, 0)]


def test_an_ante_is_already_spent():
    assert of("BTN", decisions("BTN r3", ante=1), "profit_bb") == [7.5]


def test_adjusted_profit_pays_an_all_in_by_its_equity():
    # On the turn, only the last two kings among 44 cards win the pot of 200 for the small blind.
    cards = {"SB": "Ks Kh", "BB": "As Ah"}
    rows = decisions("SB c, BB x | BB x, SB x | BB b, SB c", seats="SB BB", cards=cards, best="BB")
    assert of("SB", rows, "profit_bb", "adjusted_profit_bb")[-1] == approx((-99, 200 * 2 / 44 - 99))


def test_the_hand_class_is_that_of_the_street():
    rows = decisions("SB c, BB x", seats="SB BB", cards={"SB": "Th 8h"}, best="SB")
    assert of("SB", rows, "starting_hand", "made_hand", "draw") == [
        ("T8s", None, None),
        ("T8s", "high card", "open-ended"),
        ("T8s", "high card", "open-ended"),
        ("T8s", "straight", None),
    ]


def test_a_check_with_nobody_to_bet_at_is_no_choice():
    rows = decisions("BTN r, BB c | BB x", stacks={"BTN": 10})
    assert of("BB", rows, "kind", "had_choice") == [("call", True), ("check", False)]
