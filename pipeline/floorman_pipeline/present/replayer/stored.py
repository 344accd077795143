"""The ruling, the playback and the cards of hands in a store."""

from collections.abc import Mapping

from floorman_parsers.events import Holding
from floorman_pipeline.engine.replay import replay
from floorman_pipeline.ingest.stored_hands import load_hands
from floorman_pipeline.present.replayer.building import playback_of
from floorman_pipeline.present.replayer.model import Playback
from floorman_pipeline.present.rulings import Ruling
from floorman_pipeline.present.rulings.stored import stored_replay
from floorman_pipeline.queries.prize_tables import PrizeTable
from floorman_pipeline.queries.tracker import Tracker
from floorman_pipeline.store.reader import Store


def stored_playback(
    tracker: Tracker, key: str, viewer: str | None = None, prizes: PrizeTable | None = None
) -> tuple[Ruling, Playback]:
    outcome, ruling = stored_replay(tracker, key)
    return ruling, playback_of(outcome, ruling, viewer, prizes)


def first_cards(store: Store, players: Mapping[str, str]) -> dict[str, str]:
    """What was first dealt to a player of each hand, for hands that have no rows of players."""
    found, hands = {}, list(load_hands(store, players))
    if len(hands) < len(players):
        return {}  # An import was undone meanwhile, so the keys and the hands no longer pair up.
    for (key, name), hand in zip(players.items(), hands, strict=True):
        deals = (
            event.cards
            for event in replay(hand).timeline
            if isinstance(event, Holding)
            and (event.kind, hand.players[event.player].name) == ("deal", name)
        )
        found[key] = " ".join(next(deals, ()))
    return found
