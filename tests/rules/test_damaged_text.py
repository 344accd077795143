"""Text that shows its damage must accuse nobody."""

from pathlib import Path
from random import Random

import pytest

from floorman_parsers.hand import Hand
from floorman_parsers.reading import read_text
from floorman_pipeline.engine.replay import replay
from floorman_pipeline.ingest.checking import CheckedHand, check_text
from floorman_pipeline.present.rulings import as_html, as_text, ruling_of
from tests.support.written_hands import written

CASES = Path(__file__).parents[1] / "cases"
RAISED = (
    "ada has As Ad, ada raise 6, bo call 5, cy fold, flop, bo bet 10, ada raise 30, bo call 20, "
    "turn, bo check, ada bet 40, bo call 40, river, bo check, ada check, "
    "bo shows Ks Kd, ada shows As Ad, ada wins 151"
)
SUMMARY = ["Seat 3: cy (big blind) folded before Flop"]
LEGAL = {
    "raised": written(RAISED, rake=3, summary=SUMMARY),
    "ggpoker": written(RAISED, room="ggpoker", rake=2, totals="| Jackpot $1", summary=SUMMARY),
    **{
        name: (CASES / f"{name}.txt").read_text("utf-8")
        for name in ("side-pot", "uncalled-bet", "cash-out-by-the-winner")
    },
}
every_hand = pytest.mark.parametrize("text", LEGAL.values(), ids=LEGAL)


def replays(text):
    return [replay(record) for record in read_text(text) if isinstance(record, Hand)]


def accusations(text):
    return [f for each in replays(text) for f in each.findings if f.severity == "violation"]


def nets(outcome):
    return [result.net for result in outcome.results]


@every_hand
def test_the_whole_hand_is_legal(text):
    assert [outcome.verdict for outcome in replays(text)] == ["valid"]


@every_hand
def test_a_hand_cut_off_at_any_character_accuses_nobody(text):
    (whole,), wrong = replays(text), {}
    for end in range(len(text)):
        for outcome in replays(text[:end]):
            is_sound = outcome.verdict == "valid" and nets(outcome) == nets(whole)
            if outcome.verdict != "undecidable" and not is_sound:
                wrong[text[:end][-40:]] = outcome.findings[:1]
    assert wrong == {}


@every_hand
def test_a_garbled_line_is_not_understood(text):
    lines, rng = text.splitlines(), Random(3)
    for index, line in enumerate(lines[1:-1], 1):
        garbled = "".join(rng.sample(line, len(line)))
        (outcome,) = replays("\n".join([*lines[:index], garbled, *lines[index + 1 :], ""]))
        assert outcome.verdict == "unreadable", line
        assert index + 1 in [finding.line for finding in outcome.findings], line


def shows_when_lost(line):
    """A lost check or refund leaves no trace: the rest then reads as a hand that was misrun."""
    return not ("checks" in line or line.startswith("Uncalled") or "cashed out" in line)


@every_hand
def test_a_line_that_the_rest_of_the_hand_misses_accuses_nobody(text):
    lines = text.splitlines(keepends=True)
    accused = {
        line: found[0]
        for index, line in enumerate(lines)
        if shows_when_lost(line)
        and (found := accusations("".join(lines[:index] + lines[index + 1 :])))
    }
    assert accused == {}


@every_hand
@pytest.mark.slow
def test_whatever_is_left_of_a_hand_can_be_explained(text):
    lines = text.splitlines(keepends=True)
    for index in range(1, len(lines)):
        for damaged in (lines[:index], lines[:index] + lines[index + 1 :]):
            for ruling in map(ruling_of, replays("".join(damaged))):
                assert ruling.headline.upper() in as_text(ruling)
                assert ruling.sha256 in as_html(ruling)


def each_line(pattern):
    return lambda text: "".join(pattern.format(line) for line in text.splitlines())


PASTES = {
    "quoted": each_line("> {}\n"),
    "quoted twice": each_line(">> {}\n"),
    "indented": each_line("    {}\n"),
    "double-spaced": each_line("{}\n\n"),
    "trailing spaces": each_line("{}  \r\n"),
    "no last line break": str.rstrip,
    "inside a mail": lambda text: f"Hello,\n\nwas this right?\n\n{text}\nThanks,\nada\n",
    "signed on the next line": lambda text: f"{text.rstrip()}\nthanks, Bob",
    "signed on two lines": lambda text: f"{text.rstrip()}\nThanks,\nada\n",
    "inside a reply": lambda text: "You wrote:\n" + each_line("> {}\n")(text) + "\nSee above.\n",
}


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
@every_hand
def test_an_untidy_paste_gets_the_same_ruling(text, paste):
    (tidy,), (untidy,) = check_text(text), check_text(paste(text))
    assert (untidy.verdict, untidy.players) == ("valid", tidy.players)


@every_hand
def test_a_paste_without_its_header_says_what_is_missing(text):
    (problem,) = check_text(text.partition("\n")[2])
    assert not isinstance(problem, CheckedHand)
    assert "first line" in problem.message
