"""Replays of the hands in a store, and rulings on them."""

from floorman_parsers.errors import FloormanError
from floorman_pipeline.engine.outcome import Replay
from floorman_pipeline.engine.replay import replay
from floorman_pipeline.ingest.stored_hands import copies_of, load_hands
from floorman_pipeline.present.rulings.building import ruling_of
from floorman_pipeline.present.rulings.model import Ruling
from floorman_pipeline.queries.tracker import Tracker


def stored_replay(tracker: Tracker, key: str) -> tuple[Replay, Ruling]:
    """A hand's replay, with what was found by comparing it with others, and the ruling on it."""
    hand = next(load_hands(tracker.store, [key]), None)
    if hand is None:
        raise FloormanError(f"The store has no hand {key}.")
    outcome = replay(hand)
    outcome.findings = list(dict.fromkeys([*outcome.findings, *tracker.findings_across_hands(key)]))
    return outcome, ruling_of(outcome, copies_of(tracker.store, key)[0].file, tracker.zone)


def stored_rulings(tracker: Tracker, key_or_id: str, site: str | None) -> list[Ruling]:
    return [stored_replay(tracker, key)[1] for key in tracker.keys_of(key_or_id, site)]
