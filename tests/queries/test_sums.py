"""Answers from the store's sums are those that its rows give."""

from dataclasses import fields, is_dataclass
from decimal import Decimal
from itertools import accumulate
from random import Random

import pytest

from floorman_parsers.errors import FloormanError
from floorman_pipeline.ingest.importing import list_imports, undo_import
from floorman_pipeline.queries import graph, sums
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.tracker import Tracker
from floorman_pipeline.store import rollups, writer
from floorman_pipeline.tables import sums as kept
from tests.support.tracked import LOSE_TEN, SHOWDOWN, STEAL, add, dealt, in_tournament

SCRIPTS = [STEAL, LOSE_TEN, SHOWDOWN, "CO r2, BTN c, BB c | BB x, CO b3, BTN r9, BB f, CO f"]
SCRIPTS += ["UTG r3"]
FLOP = "any raise 2, any call, any call / "
NAMES = ["me", "ada", "bo", "cy", "dee", "eve"]
SEATS = ["SB", "BB", "UTG", "HJ", "CO", "BTN"]
FILTERS = [
    *({}, {"pool": True}, {"player": "ada"}, {"position": "BTN"}, {"won": True}),
    *({"type": "tournament"}, {"currency": "all"}, {"stakes": "0.50/1"}, {"hour": "13-18"}),
    *({"since": "2026-01-11"}, {"until": "2026-01-10 19:07"}, {"day": "none"}, {"stack": "50+"}),
    *({"stack": "80-120"}, {"stack": "0-40"}),
]
QUESTIONS = [
    lambda t, chosen: t.overview(chosen),
    lambda t, chosen: t.statistics(chosen, "position", ["all"]),
    lambda t, chosen: t.statistics(chosen, "hour,stakes", []),
    lambda t, chosen: t.compare(chosen, Filter(pool=True), ["preflop"]),
    lambda t, chosen: t.explore(chosen.replace(line="any raise 2-3", position="BB")),
    lambda t, chosen: t.explore(chosen.replace(line=FLOP, position="BB", flop_pairing="unpaired")),
    lambda t, chosen: t.explore(chosen.replace(line="EP raise", position="BB")),
    lambda t, chosen: (t.opponents(chosen), t.starting_hands(chosen)),
    lambda t, chosen: (t.profile("pokerstars", "cy", chosen), t.rake(chosen)),
    lambda t, chosen: (t.hands(chosen).total, t.owners(), t.choices("stakes")),
    lambda t, chosen: (t.tournament_report(chosen), t._db.rows("FROM tournament_results")),
]


def hand(number, owner):
    """The same hand for the same number, as it stands in the owner's history."""
    rng = Random(number)
    names = dict(zip(SEATS, rng.sample(NAMES, 6), strict=True))
    seat = next(seat for seat, name in names.items() if name == owner)
    kind = rng.choice(["USD", "USD", "USD", "EUR", "tournament"])
    how = {"minute": rng.randrange(900), "currency": "EUR" if kind == "EUR" else "USD"}
    text = dealt(number, rng.choice(SCRIPTS), hero=seat, names=names, **how)
    text = text.replace("2026/", "1001/") if number % 23 == 0 else text
    return in_tournament(text, 77) if kind == "tournament" else text


def changes(tracker, rng):
    def import_some(owner, count):
        add(tracker, *(hand(number, owner) for number in rng.sample(range(1, 150), count)))

    def undo():
        undo_import(rng.choice(list_imports(tracker.store.folder)).import_id, tracker.store.folder)

    return [
        lambda: import_some("me", 30),
        lambda: import_some("me", 2),
        lambda: import_some("ada", 8),  # Her copy replaces the rows of any hand that both have.
        undo,
        lambda: tracker.user.set_heroes("pokerstars", rng.choice(["ada", "bo", ["me", "ada"]])),
        lambda: tracker.user.set_time_zone(rng.choice(["Asia/Kathmandu", "America/St_Johns"])),
        lambda: tracker.user.set_session_gap(rng.choice([7, 10, 20])),
    ]


def plain(value):
    """Floats depend on the order in which they are added."""
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return pytest.approx(value, abs=1e-6) if isinstance(value, float) else value


def answers(folder, asked):
    def answer(question, chosen):
        try:
            return question(tracker, Filter(chosen))
        except FloormanError as error:
            return str(error)

    tracker = Tracker(folder)
    return [answer(question, chosen) for question, chosen in asked]


@pytest.mark.parametrize("seed", range(2))
def test_through_imports_replacements_undo_and_changed_settings(tracker, monkeypatch, seed):
    monkeypatch.setattr(kept, "FEWEST_ROWS", 15)
    monkeypatch.setattr(writer, "BATCHES_IN_A_TIER", 5)
    monkeypatch.setattr(rollups, "FEWEST_BATCHES", 2)
    monkeypatch.setattr(rollups, "MOST_BATCHES", 3)
    sources, grouped = set(), sums.grouped
    monkeypatch.setattr(sums, "grouped", lambda *how: sources.add(how[0]) or grouped(*how))
    rng, folder = Random(seed), tracker.store.folder
    tracker.user.set_rate("EUR", "1.25")
    add(tracker, *(hand(number, "me") for number in range(200, 250)))
    every, rolled = changes(tracker, rng), set()
    for change in [every[0], *rng.sample(every, len(every))]:
        change()
        rolled |= {batch.covers for batch in tracker.store.snapshot().manifest.batches}
        asked = [(each, chosen) for each in QUESTIONS for chosen in ({}, rng.choice(FILTERS))]
        from_sums = answers(folder, asked)
        with monkeypatch.context() as patch:
            patch.setattr(sums, "SUMS", ())
            assert plain(from_sums) == plain(answers(folder, asked))
    assert sources >= {each.name for each in kept.SUMS}
    assert any(rolled)


@pytest.mark.parametrize(
    ("chosen", "source"),
    [
        ({"since": "2026-01-10 17:15"}, "time_sums"),
        ({"since": "2026-01-10 17:16"}, "player_rows"),
        ({"won": True}, "player_rows"),
        ({"stack": "15-40"}, "position_sums"),
        *(({"stack": each}, "player_rows") for each in ("15-45", "20.5+", "100+", "20")),
        ({"position": "BTN"}, "position_sums"),
        ({"position": "BTN", "month": "2026-01"}, "player_rows"),
    ],
)
def test_sums_are_used_only_where_the_filter_cannot_split_them(
    tracker, monkeypatch, chosen, source
):
    monkeypatch.setattr(kept, "FEWEST_ROWS", 1)
    db = add(tracker, dealt(1))._db
    assert f"FROM {source} " in db.sums("player_rows", Filter(chosen).condition(db), [], ["net"])


@pytest.mark.parametrize("seed", range(4))
def test_a_graph_drawn_by_slots_is_on_the_true_line_with_the_true_fall(tracker, monkeypatch, seed):
    monkeypatch.setattr(kept, "FEWEST_ROWS", 1)
    monkeypatch.setattr(graph, "POINTS", 24)
    rng, results = Random(seed), {STEAL: Decimal("1.5"), LOSE_TEN: -10, SHOWDOWN: -3}
    played = [LOSE_TEN, *[STEAL] * 59, *rng.choices(list(results), [14, 1, 2], k=240)]
    texts = [dealt(number, script, minute=3 * number) for number, script in enumerate(played, 1)]
    if seed % 2:  # Hands with no time come first, and here hold the peak.
        untimed = [STEAL] * 60 + [LOSE_TEN] * 9
        texts += [dealt(500 + n, each).replace("2026/", "1001/") for n, each in enumerate(untimed)]
        played = untimed + played
    for files in (texts[::2], texts[1::2]):
        add(tracker, *files)
    line = [0, *accumulate(results[script] for script in played)]
    fall = max(line[peak] - line[low] for low in range(len(line)) for peak in range(low + 1))
    drawn = tracker.graph(points=24)
    assert drawn.net == [line[hands] for hands in drawn.hand]
    assert (drawn.hand[-1], tracker.headline().drawdown.amount) == (len(played), fall)
