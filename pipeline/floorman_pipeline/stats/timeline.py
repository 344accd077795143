"""When each player folded or went all-in, and which steps were real decisions."""

from collections.abc import Sequence

import numpy as np

from floorman_parsers.events import DECISIONS
from floorman_pipeline.columnar.grouping import NONE, Runs, least
from floorman_pipeline.columnar.replays import MOST_STREETS, Hands, Seats, Steps
from floorman_pipeline.columnar.values import Flags, Integers
from floorman_pipeline.engine.outcome import Replay


class Timeline:
    """Times are indexes into `steps`. What never happened has the time `never`."""

    def __init__(self, replays: Sequence[Replay]) -> None:
        hands = self.hands = Hands(replays)
        seats = self.seats = Seats(hands)
        steps = self.steps = Steps(hands, seats)
        self.never = steps.count
        self.in_play = (steps.seat != NONE) & (steps.players_left != 1)
        """The steps of players dealt in, while the hand was not yet over."""
        self.is_turn = self.in_play & steps.kind.among(*DECISIONS)
        self.is_fold = self.in_play & steps.kind.among("fold")
        self.folded_at = self.first_time(self.is_fold)
        self.stopped_at = self.first_time(self.is_fold | self.in_play & steps.all_in)
        """By folding or going all-in."""
        self.is_decision = self._decisions()

    def first_time(self, marked: Flags) -> Integers:
        """When each seat first took one of these steps."""
        times = np.flatnonzero(marked)
        return least(self.steps.seat[times], times, self.seats.count, self.never)

    def start_of(self, street: int) -> Integers:
        """When each hand's street began."""
        return self.steps.round.searchsorted(np.arange(self.hands.count) * MOST_STREETS + street)

    def players_before(self, leaving_times: Integers) -> Integers:
        """At each step, how many of its hand's players had yet to leave at their given time."""
        leaves = np.zeros(self.never + 1, bool)
        leaves[leaving_times] = True
        hand = self.steps.hand
        left: Integers = self.hands.dealt_in[hand] - Runs(hand).sum_before(leaves[:-1])
        return left

    def _decisions(self) -> Flags:
        """Rooms also print folds by absent all-in players, and checks with nobody to bet at."""
        steps = self.steps
        has_chips = self.stopped_at[steps.seat] >= np.arange(steps.count)
        has_choice = (steps.to_call > 0) | (self.players_before(self.stopped_at) > 1)
        has_betting = (steps.street > 0) | ~self.hands.bomb_pot[steps.hand]
        decisions: Flags = self.is_turn & has_chips & has_choice & has_betting
        return decisions
