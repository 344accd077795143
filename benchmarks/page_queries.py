"""Times the questions that each page of the dashboard asks, without drawing anything."""

import gc
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeAlias

import psutil

from benchmarks.commands import peak_memory
from floorman_pipeline.present.replayer.stored import stored_playback
from floorman_pipeline.queries.bankroll import Plan
from floorman_pipeline.queries.entries import Entries
from floorman_pipeline.queries.filters import EVERYTHING, Filter
from floorman_pipeline.queries.review_queue import QUEUE_LENGTH
from floorman_pipeline.queries.tracker import Tracker

Question: TypeAlias = Callable[[Tracker], object]

_RUNS = 3
_MENUS = ("site", "type", "game", "currency", "stakes", "position", "month")
_BY = (None, "position")
_POOL, _TOURNAMENTS = Filter(pool=True), Filter(type="tournament")
_FLOP = "BTN raise, BB call / BB check"
_OWN_STATISTICS = {
    "like_three_bet": {"like": "three_bet"},
    "sized_spot": {"spot": "any raise 2-3, BB call / BB check, any bet 25-80, BB fold"},
    "river_call_won": {"could": "street = 'river' AND kind = 'call'", "did": "won_pot"},
}


class Timing(NamedTuple):
    page: str
    seconds: float
    must: float | None
    aim: float | None


def time_pages(store: Path) -> Iterator[Timing]:
    """The median seconds of each page, and of what all pages share. No answer is a kept one."""
    tracker = Tracker(store)
    tracker.grade()
    opening = median(_timed(_open, Tracker(store)) for _ in range(_RUNS))
    yield Timing("Opening the store and filling the menus", opening, None, None)
    yield from _timings(store, _unfiltered(tracker), 0.3, 0.1)
    yield from _timings(store, _filtered() | _spots(), 0.7, 0.2)
    yield from _timings(store, _statistical_tests(), 2, None)
    entries = Entries(tracker)
    for key, definition in _OWN_STATISTICS.items():
        entries.set_statistic(key, title=key, **definition)
        try:
            yield from _timings(store, _own_statistic(key), 1, 0.2)
        finally:
            entries.remove_statistic(key)  # Other pages would count it too.


def pages_in_a_new_process(store: Path) -> Iterator[tuple[str, float, int]]:
    """Each everyday page's seconds, and the peak memory of a process that has asked only that."""
    for page in _everyday(Tracker(store)):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            yield page, *process.submit(_alone, store, page).result()


def _alone(store: Path, page: str) -> tuple[float, int]:
    ask = _everyday(Tracker(store))[page]
    gc.collect()  # That tracker's database.
    with peak_memory(psutil.Process()) as samples:
        _open(tracker := Tracker(store))
        seconds = _timed(ask, tracker)
    return seconds, max(samples)


def _everyday(tracker: Tracker) -> dict[str, Question]:
    return _unfiltered(tracker) | _filtered() | _spots()


def _timings(
    store: Path, questions: dict[str, Question], must: float, aim: float | None
) -> Iterator[Timing]:
    for page, ask in questions.items():
        seconds = []
        for _ in range(_RUNS):
            _open(tracker := Tracker(store))
            seconds.append(_timed(ask, tracker))
        yield Timing(page, median(seconds), must, aim)


def _unfiltered(tracker: Tracker) -> dict[str, Question]:
    key, opponent = tracker.hands(limit=1).rows[0].hand_key, tracker.opponents(limit=1).rows[0]
    return {
        "Overview": _overview(EVERYTHING),
        "Statistics": lambda t: [t.statistics(by=b, statistics=["postflop"]) for b in _BY],
        "Starting hands": lambda t: t.starting_hands(),
        "Hands": lambda t: t.hands(),
        "Replayer": lambda t: (t.hand(key), t.neighbours(key), stored_playback(t, key)),
        "Opponents": lambda t: t.opponents(net_only=True),
        "One opponent": lambda t: t.profile(opponent.site, opponent.name, EVERYTHING),
        "Tournaments": lambda t: t.tournament_report().by("kind"),
        "Playing now": lambda t: t.playing_now(latest=True),
        "Disputes": lambda t: (t.checked(), t.causes()),
        "One ruling": lambda t: (t.hand(key), stored_playback(t, key)),
    }


def _filtered() -> dict[str, Question]:
    return {
        "Overview, on the button": _overview(Filter(position="BTN")),
        "Overview, of the pool": _overview(_POOL),
        "Statistics, against the pool": lambda t: t.compare(EVERYTHING, _POOL),
        "Hands, behind a statistic": lambda t: t.hands(Filter(did="cbet_flop")),
    }


def _spots() -> dict[str, Question]:
    steps = {
        "the empty line": EVERYTHING,
        "the empty line, by stack": Filter(stack="80-120"),
        "facing an open": Filter(line="BTN raise", position="BB"),
        "facing any open, by size": Filter(line="any raise 2-2.5", position="BB"),
        "facing an early open": Filter(line="EP raise", position="BB"),
        "facing an all-in": Filter(line="any raise all-in", type="tournament"),
        "a flop, by texture and stack": Filter(line=_FLOP, flop_suits="two-tone", stack="80-120"),
        "facing a flop bet, by size": Filter(line=f"{_FLOP}, BTN bet 25-40"),
        "a river": Filter(line=f"{_FLOP}, BTN check / BB check, BTN check / BB bet"),
        "a river, any seats, three sizes": Filter(
            line="any raise 2-3, any call / any check, any bet 25-80, any call / "
            "any check, any check / any bet 30+"
        ),
    }
    return {f"Spots: {title}": _step(chosen) for title, chosen in steps.items()}


def _own_statistic(key: str) -> dict[str, Question]:
    return {
        f"Own statistic {key}, by position": lambda t: t.statistics(EVERYTHING, "position", [key]),
        f"Own statistic {key}, its hands": lambda t: t.hands(Filter(did=key)),
        f"Own statistic {key}, of the pool": lambda t: t.statistics(_POOL, statistics=[key]),
    }


def _statistical_tests() -> dict[str, Question]:
    return {
        "Leaks, cash": lambda t: t.left_out(t.leaks().selection),
        "Leaks, tournaments": lambda t: t.left_out(t.leaks(_TOURNAMENTS).selection),
        "Review, last session": _review(latest=True),
        "Review, all time": _review(latest=False),
        "Luck": lambda t: t.left_out(t.luck().selection),
        "Bankroll, cash": lambda t: t.bankroll(EVERYTHING, Plan()),
        "Bankroll, tournaments": lambda t: t.bankroll(_TOURNAMENTS, Plan()),
        "The deal": lambda t: t.audit(),
        "The rake": _rake(by_month=False),
        "The rake, by month": _rake(by_month=True),
        "Overcharges": lambda t: t.overcharges(),
    }


def _overview(chosen: Filter) -> Question:
    return lambda t: (t.overview(chosen), t.hero_notes(), t.ledger_note())


def _step(chosen: Filter) -> Question:
    def ask(tracker: Tracker) -> object:
        found = tracker.explore(chosen, next_to_act=True)
        if not any(turn.own + turn.pool for turn in found.turns):
            raise SystemExit(f"No hand reaches the spot {chosen}.")
        return tracker.left_out(found.selection)

    return ask


def _rake(by_month: bool) -> Question:
    return lambda t: (t.rake(by_month=by_month), t.statistics(Filter(type="cash"), statistics=()))


def _review(latest: bool) -> Question:
    return lambda t: (t.review_queue(EVERYTHING, QUEUE_LENGTH, latest), t.session_starts())


def _open(tracker: Tracker) -> object:
    return tracker.is_empty(), [tracker.choices(name) for name in _MENUS]


def _timed(ask: Question, tracker: Tracker) -> float:
    started = time.perf_counter()
    ask(tracker)
    return time.perf_counter() - started
