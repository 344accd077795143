"""Replays laid end to end: their hands, the players dealt in, and their steps."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Final, get_args

import numpy as np
from msgspec.structs import astuple

from floorman_parsers.events import ActionKind
from floorman_pipeline.columnar.grouping import NONE, starts_of
from floorman_pipeline.columnar.values import (
    Integers,
    amounts,
    flags,
    integers,
    known_amounts,
    labels,
)
from floorman_pipeline.engine.games import GAMES
from floorman_pipeline.engine.outcome import Replay, Step

MOST_STREETS: Final = max(len(game.streets) for game in GAMES.values())
_KINDS: Final = tuple(kind for group in get_args(ActionKind) for kind in get_args(group))
_FAMILIES: Final = (None, "flop", "stud", "draw")


class Hands:
    def __init__(self, replays: Sequence[Replay]) -> None:
        self.replays = replays
        self.count = len(replays)
        self.family = labels([r.game and r.game.family for r in replays], _FAMILIES)
        self.last_street = integers([replay.last_street for replay in replays])
        self.bomb_pot = flags([replay.bomb_pot for replay in replays])
        self.big_blind = amounts([replay.big_blind for replay in replays])
        self.dealt_in = integers([len(replay.order) for replay in replays])
        self.first_seat = starts_of(self.dealt_in)
        self.listed = [player for replay in replays for player in replay.hand.players]
        self.first_listed = starts_of(integers([len(r.hand.players) for r in replays]))

    def count_each(self, hand: Integers) -> Integers:
        """How often each hand's index occurs."""
        return np.bincount(hand, minlength=self.count)


class Seats:
    """The players dealt into each hand, in `Replay.order`, which is that of play after the flop."""

    def __init__(self, hands: Hands) -> None:
        replays = hands.replays
        self.hand = np.arange(hands.count).repeat(hands.dealt_in)
        self.count = len(self.hand)
        order = integers(list(chain.from_iterable([replay.order for replay in replays])))
        self.listed = hands.first_listed[self.hand] + order
        """An index into `Hands.listed`."""
        self.players = list(map(hands.listed.__getitem__, self.listed.tolist()))
        self.results = [r.results[player] for r in replays for player in r.order]
        self.showdown = flags([result.showdown for result in self.results])
        self.all_in = flags([result.all_in for result in self.results])
        self.awarded = amounts([result.awarded for result in self.results])
        self.withheld = amounts([result.withheld for result in self.results])


class Steps:
    """A step's index also serves as the time at which it was taken."""

    def __init__(self, hands: Hands, seats: Seats) -> None:
        steps = list(chain.from_iterable([replay.steps for replay in hands.replays]))
        self.count = len(steps)
        column = _by_field(steps)
        self.sizes = integers([len(replay.steps) for replay in hands.replays])
        self.hand = np.arange(hands.count).repeat(self.sizes)
        self.street = integers(column["street"])
        self.round = self.hand * MOST_STREETS + self.street
        self.listed = hands.first_listed[self.hand] + integers(column["player"])
        seat_of_listed = np.full(len(hands.listed), NONE)
        seat_of_listed[seats.listed] = np.arange(seats.count)
        self.seat = seat_of_listed[self.listed]
        """An index into `Seats`; `NONE` for a player who was not dealt in."""
        self.kind = labels(column["kind"], _KINDS)
        self.is_bet = self.kind.among("bet", "raise")
        self.amount = amounts(column["amount"])
        self.total = amounts(column["total"])
        self.to_call = amounts(column["to_call"])
        self.pot_before = amounts(column["pot_before"])
        self.least_raise = known_amounts(column["least_raise"])
        self.most_raise = known_amounts(column["most_raise"])
        self.line = integers(column["line"])
        self.all_in = flags(column["all_in"])
        self.players_left = integers(column["players_left"])


def _by_field(steps: list[Step]) -> dict[str, list[Any]]:
    values, fields = list(chain.from_iterable(map(astuple, steps))), Step.__struct_fields__
    return {name: values[place :: len(fields)] for place, name in enumerate(fields)}
