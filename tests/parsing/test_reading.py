import re

import pytest

from floorman_parsers.hand import Hand
from floorman_parsers.limits import MAX_HAND_CHARACTERS, MAX_LINE_CHARACTERS
from floorman_parsers.reading import last_cut, read_text
from floorman_parsers.records import Origin, Refusal
from tests.support.reading import case_text, read_one

WALK, BET = case_text("walk").strip() + "\n", case_text("uncalled-bet").strip() + "\n"
WALK_LINES = WALK.count("\n")


def flaws(text):
    return [[flaw.kind for flaw in hand.flaws] for hand in read_text(text)]


def test_hands_need_no_gap_and_keep_their_place_in_the_file():
    first, second = read_text("My hands\n" + WALK + BET, Origin(first_line=101))
    assert (first.line, first.text) == (102, WALK)
    assert (second.line, second.text) == (102 + WALK_LINES, BET)
    assert second.line_text(second.events[0].line) == "bo: posts small blind $1"


def test_a_hand_cut_in_mid_line_does_not_spoil_the_next():
    cut, whole = read_text(BET[: BET.index("raises") + 3] + WALK)
    assert cut.cut_off
    assert [flaw.kind for flaw in cut.flaws] == ["missing"]
    assert (whole.text, whole.flaws) == (WALK, [])


def test_a_mail_around_a_hand_is_left_out():
    hand = read_one("Dear support,\n\n" + WALK + "\nKind regards,\nada\n")
    assert (hand.text, hand.flaws) == (WALK, [])


def test_quoted_and_spaced_out_pastes_are_read():
    quoted = "".join(f"> > {line}\n" for line in WALK.splitlines())
    assert flaws("You wrote:\n" + quoted) == [[]]
    assert flaws(WALK.replace("\n", "\n\n")) == [[]]


def test_a_hand_whose_header_is_damaged_is_counted_by_itself():
    records = list(read_text(WALK + "\n" + BET.replace("PokerStars Hand", "Pok3rSt@rs")))
    assert [bool(hand.flaws) for hand in records] == [False, True]
    assert records[1].line == WALK_LINES + 2


def test_a_header_that_is_not_understood_still_names_its_hand():
    hand = read_one(WALK.replace("Hold'em No Limit", "Snap (!)"))
    assert hand.hand_id == read_one(WALK).hand_id
    assert hand.flaws[0].line == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no text"),
        ("eggs\nmilk\n", "no hand history"),
        ("Full Tilt Poker Game #1: Table Elm - $1/$2\n", "Full Tilt Poker"),
        (WALK.split("\n", 1)[1], "first line"),
    ],
)
def test_text_without_a_hand_is_refused_with_its_cause(text, cause):
    (refusal,) = read_text(text)
    assert isinstance(refusal, Refusal)
    assert cause in refusal.message


@pytest.mark.parametrize(
    ("filler", "limit"),
    [
        ('bo said, "' + "a" * MAX_LINE_CHARACTERS + '"\n', "A line may have"),
        ("bo has timed out\n" * (MAX_HAND_CHARACTERS // 10), "A hand may have"),
    ],
    ids=["line", "hand"],
)
def test_text_past_a_limit_is_kept_as_unreadable(filler, limit):
    hand = read_one(WALK.replace("bo: folds", filler + "bo: folds"))
    assert isinstance(hand, Hand)
    assert limit in hand.flaws[0].message


def test_long_text_is_cut_before_its_last_hand():
    assert last_cut(WALK + "\n" + BET) == len(WALK) + 1
    assert last_cut(WALK) is None


def test_a_name_inside_the_summarys_heading_does_not_hide_the_summary():
    [usual], [awkward] = read_text(BET), read_text(re.sub(r"\bbo\b", "MM", BET))
    assert "MM" in [player.name for player in awkward.players]
    assert (awkward.flaws, awkward.events, awkward.stated) == ([], usual.events, usual.stated)


def test_one_bad_hand_among_hundreds_spoils_no_other():
    bad = BET.replace("posts small blind $1", "posts small blind $" + "9" * 20)
    assert flaws(WALK * 150 + bad + BET * 150) == [[]] * 150 + [["unknown_line"]] + [[]] * 150
