"""Says what spot each decision was made in, for one street of many hands."""

from typing import Final, NamedTuple

import numpy as np

from floorman_pipeline.columnar.grouping import NONE, Runs, greatest, least, picked, previous_alike
from floorman_pipeline.columnar.values import Flags, Integers, Labels, first_that_fits
from floorman_pipeline.stats.postflop import STREETS
from floorman_pipeline.stats.spots import STEAL_POSITIONS, PostflopSpot, PreflopSpot
from floorman_pipeline.stats.tallying import marks_of
from floorman_pipeline.stats.timeline import Timeline

_LIVE_POSTS: Final = (
    *("small_blind", "big_blind", "button_blind"),
    *("entry_blind", "straddle", "bring_in"),
)


class Initiative(NamedTuple):
    """What one street leaves to the next, in each hand. Players are seats, or `NONE`."""

    aggressor: Integers
    may_cbet: Flags
    declined_cbet: Integers
    """Who could have c-bet a street that was then checked through."""


class Round:
    """The decisions of one street, hand after hand."""

    def __init__(self, timeline: Timeline, street: int) -> None:
        steps = timeline.steps
        self.timeline, self.street = timeline, street
        self.times = times = np.flatnonzero(timeline.is_decision & (steps.street == street))
        self.hand, self.seat, self.action = steps.hand[times], steps.seat[times], steps.kind[times]
        self.in_hand = Runs(self.hand)
        self.raised = steps.is_bet[times]
        self.can_raise = steps.least_raise.known[times] | self.raised
        self.raises = self.in_hand.sum_before(self.raised)
        """Bets and raises so far."""
        self.all_raises = timeline.hands.count_each(self.hand[self.raised])
        self.previous = previous_alike(self.seat)
        """The same player's last decision on this street."""

    def last_seat(self, marked: Flags) -> Integers:
        """Who made the last of these decisions in each hand."""
        last = greatest(self.hand[marked], np.flatnonzero(marked), self.timeline.hands.count)
        return picked(self.seat, last, NONE)


class FirstRound(Round):
    def __init__(self, timeline: Timeline, positions: Labels) -> None:
        super().__init__(timeline, 0)
        hands, steps = timeline.hands, timeline.steps
        self._steps = timeline.in_play & (steps.street == 0)
        self.straddled = self._count(steps.kind.among("straddle")) > 0
        self.marks = self._marks(positions[self.seat])
        nobody = np.full(hands.count, NONE)
        self.initiative = Initiative(self.last_seat(self.raised), ~hands.bomb_pot, nobody)

    def _count(self, marked: Flags) -> Integers:
        return self.timeline.hands.count_each(self.timeline.steps.hand[self._steps & marked])

    def _marks(self, position: Labels) -> Integers:
        timeline, raised, raises = self.timeline, self.raised, self.raises
        called = self.action.among("call")
        moves = first_that_fits(
            (raised & (raises == 0), "open"),
            (raised & (raises == 1), "three_bet"),
            (called & (raises == 0), "limp"),
            (called & (raises == 1), "call_open"),
            otherwise="other",
        )
        limped = self.in_hand.any_before((raises == 0) & self.action.among("call", "check"))
        straddled = self.straddled[self.hand]
        steals = moves.among("open") & position.among(*STEAL_POSITIONS) & ~limped & ~straddled
        posted_at = timeline.first_time(self._steps & timeline.steps.kind.among(*_LIVE_POSTS))
        return marks_of(
            PreflopSpot,
            action=self.action,
            can_raise=self.can_raise,
            facing_bet=timeline.steps.to_call[self.times] > 0,
            position=position,
            posted_live=posted_at[self.seat] != timeline.never,
            straddled=straddled,
            previous=moves.or_none(self.previous),
            raises=raises,
            limped=limped,
            open_called=self.in_hand.any_before(moves.among("call_open")),
            open_was_steal=self.in_hand.any_before(steals),
            ended_hand=raised & self._everyone_folds_next(),
        )

    def _everyone_folds_next(self) -> Flags:
        timeline = self.timeline
        opponents = timeline.players_before(timeline.folded_at)[self.times] - 1
        end = timeline.start_of(1)[self.hand] - 1
        turns, folds = timeline.is_turn.cumsum(), timeline.is_fold.cumsum()
        turns_after, folds_after = turns[end] - turns[self.times], folds[end] - folds[self.times]
        all_fold: Flags = (turns_after == opponents) & (folds_after == opponents)
        return all_fold


class LaterRound(Round):
    def __init__(self, timeline: Timeline, street: int, before: Initiative) -> None:
        super().__init__(timeline, street)
        self._before = Initiative._make(each[self.hand] for each in before)
        self._first_turn = least(self.seat, self.times, timeline.seats.count, timeline.never)
        self._has_board = timeline.hands.family.among("flop")[self.hand]
        first_bet = self.in_hand.last_before(self.raised & (self.raises == 0))
        lead = self._leads()[np.where(first_bet == NONE, np.arange(len(first_bet)), first_bet)]
        self.marks = self._marks(lead)
        self.initiative = self._initiative(lead.among("cbet") & (self.raises == 0))

    def _leads(self) -> Labels:
        """What kind of bet each player's would be, as the first of the street."""
        aggressor, may_cbet, declined = self._before
        is_aggressor, has_declined = self.seat == aggressor, self.seat == declined
        return first_that_fits(
            (~self._has_board, "other"),
            (is_aggressor & may_cbet, "cbet"),
            (has_declined & (self.street == 2), "delayed_cbet"),
            (is_aggressor | has_declined, "other"),
            (self._can_act(aggressor) & self._has_acted(aggressor), "float"),
            (self._can_act(aggressor), "donk"),
            (self._can_act(declined) & ~self._has_acted(declined), "probe"),
            otherwise="other",
        )

    def _can_act(self, seat: Integers) -> Flags:
        return picked(self.timeline.stopped_at, seat, NONE) >= self.times

    def _has_acted(self, seat: Integers) -> Flags:
        return self._first_turn[seat] < self.times

    def _marks(self, lead: Labels) -> Integers:
        before, street = self._before, self.street
        previous = self.action.or_none(self.previous)
        name = STREETS[street - 1] if street <= len(STREETS) else None
        return marks_of(
            PostflopSpot,
            action=self.action,
            can_raise=self.can_raise,
            round=np.full(len(self.times), street),
            street=first_that_fits((self._has_board, name), otherwise=None),
            previous=previous,
            bets=self.raises,
            lead=lead,
            has_initiative=(self.seat == before.aggressor) | (self.seat == before.declined_cbet),
            check_raised=picked(
                previous.among("check"), self.in_hand.last_before(self.raised), False
            ),
        )

    def _initiative(self, is_cbet_chance: Flags) -> Initiative:
        has_cbet = self.last_seat(is_cbet_chance & self.raised) != NONE
        declined = self.last_seat(is_cbet_chance & self.can_raise & ~self.raised)
        return Initiative(
            self.last_seat(self.raised),
            has_cbet & (self.all_raises == 1),
            np.where(self.all_raises == 0, declined, NONE),
        )
