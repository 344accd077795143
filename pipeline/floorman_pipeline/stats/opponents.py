"""Whom each player was up against."""

import numpy as np

from floorman_pipeline.columnar.grouping import NONE, greatest, pairs, picked
from floorman_pipeline.columnar.values import Integers, Partly
from floorman_pipeline.stats.timeline import Timeline


class Opponents:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        seats = timeline.seats
        seat, other = pairs(seats.hand, seats.hand)
        self._seat, self._other = seat[seat != other], other[seat != other]
        self._stayed = timeline.folded_at == timeline.never
        aggressor = self._last_aggressor()
        main = np.where(self._stayed & (aggressor == NONE), self._longest_in(), aggressor)
        took_part = (timeline.first_time(timeline.is_decision) != timeline.never) | seats.showdown
        self.main = np.where(took_part, main, NONE)
        """Whom the player folded to; otherwise who stayed longest, an aggressor for choice."""

    def effective_stacks(self, stacks: Partly) -> Partly:
        """As much of each stack as someone still in at the player's first turn could cover."""
        timeline, seats = self._timeline, self._timeline.seats
        first_turn = timeline.first_time(timeline.is_turn)
        first_turn[first_turn == timeline.never] = 0
        is_rival = timeline.folded_at[self._other] >= first_turn[self._seat]
        rivals = stacks.values[self._other[is_rival]]
        covered = greatest(self._seat[is_rival], rivals, seats.count, floor=0)
        all_known = timeline.hands.count_each(seats.hand[~stacks.known]) == 0
        return Partly(np.minimum(stacks.values, covered), all_known[seats.hand])

    def _last_aggressor(self) -> Integers:
        """Before the player's fold or, if they never folded, among the others who never did."""
        timeline, steps = self._timeline, self._timeline.steps
        bets = np.flatnonzero(timeline.in_play & steps.is_bet)
        seat, bet = pairs(timeline.seats.hand, steps.hand[bets])
        time, bettor = bets[bet], steps.seat[bets[bet]]
        counts = (bettor != seat) & np.where(
            self._stayed[seat], self._stayed[bettor], time < timeline.folded_at[seat]
        )
        return picked(steps.seat, greatest(seat[counts], time[counts], len(self._stayed)), NONE)

    def _longest_in(self) -> Integers:
        """Of several who stayed to the end, the last to act."""
        by_leaving = self._timeline.folded_at.argsort(kind="stable")
        turn_to_leave = by_leaving.argsort()[self._other]
        return picked(by_leaving, greatest(self._seat, turn_to_leave, len(by_leaving)), NONE)
