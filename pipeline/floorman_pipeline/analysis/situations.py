"""The situation in which each decision was made, apart from its amounts."""

from bisect import bisect_left
from copy import copy
from functools import lru_cache
from operator import attrgetter
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from floorman_parsers.events import DECISIONS, NOBODY
from floorman_pipeline.analysis.outline import BETS, Move, Outline

Lead: TypeAlias = Literal["cbet", "delayed_cbet", "donk", "probe", "float", "other"]
"""The kinds of first bet on a street."""

_STEAL_POSITIONS: Final = ("CO", "BTN", "SB")
_LIVE_POSTS: Final = (
    *("small_blind", "big_blind", "button_blind"),
    *("entry_blind", "straddle", "bring_in"),
)
_PREFLOP_MOVES: Final = {
    ("call", 0): "limp",
    ("bet", 0): "open",
    ("raise", 0): "open",
    ("call", 1): "call_open",
    ("raise", 1): "three_bet",
}
"""By the action and the number of raises before it."""


class Situation(Struct, eq=False, gc=False):
    """Each field but the first five is a column of `decisions`, and is described there."""

    player: int
    opponents: tuple[int, ...]
    """Those who have not folded."""
    first_step: int
    """Of the street, as an index into `Replay.steps`."""
    bet_faced: int | None
    """The step of the bet or raise that is to be answered."""
    bets_before: tuple[int, ...] | None
    """The step of each bet and raise in `line_before`."""
    had_choice: bool
    betting_round: int
    has_board: bool
    line_before: str | None
    grouped_line_before: str | None
    opener_position: str | None
    aggressor_position: str | None
    bets: int
    facing_bet: bool
    can_raise: bool
    previous_move: str | None
    posted_live: bool
    straddled: bool
    limpers: int
    open_callers: int
    open_was_steal: bool
    ended_hand: bool = False
    unopened: bool = False
    can_steal: bool = False
    facing_steal: bool = False
    in_position: bool | None = None
    lead: Lead | None = None
    has_initiative: bool = False
    check_raised: bool = False


class _Initiative(NamedTuple):
    """What one street leaves to the next."""

    aggressor: int = NOBODY
    may_cbet: bool = False
    declined_cbet: int = NOBODY
    """Who could have c-bet a street that was then checked through."""


class _Round:
    """The choices made so far on one street."""

    def __init__(
        self, street: int, first_step: int, before: _Initiative, active: tuple[int, ...]
    ) -> None:
        self.street, self.first_step, self.before = street, first_step, before
        self.last_bet: int | None = None
        self.last_to_act = active[-1] if len(active) > 1 else None
        self.previous_moves: dict[int, str] = {}
        self.bets = 0
        self.aggressor = self.declined_cbet = NOBODY
        self.first_bet: Lead | None = None
        self.check_raised = False

    def lead_of(self, player: int, active: tuple[int, ...]) -> Lead:
        """What kind of bet the player's would be, as the first of the street."""
        aggressor, may_cbet, declined = self.before
        if player == aggressor:
            return "cbet" if may_cbet else "other"
        if player == declined:
            return "delayed_cbet" if self.street == 2 else "other"
        if aggressor in active:
            return "float" if aggressor in self.previous_moves else "donk"
        return "probe" if declined in active and declined not in self.previous_moves else "other"

    def add(self, move: Move, name: str, situation: Situation) -> None:
        self.previous_moves[move.player] = name
        if move.kind in BETS:
            self.bets, self.aggressor = self.bets + 1, move.player
            self.first_bet = situation.lead
            self.check_raised = situation.previous_move == "check"
        elif situation.lead == "cbet" and situation.can_raise:
            self.declined_cbet = move.player

    def initiative(self) -> _Initiative:
        if not self.bets:
            return _Initiative(declined_cbet=self.declined_cbet)
        is_unraised_cbet = self.first_bet == "cbet" and self.bets == 1
        return _Initiative(self.aggressor, may_cbet=is_unraised_cbet or not self.street)


class _Hand:
    """What has happened so far in a hand. Once its street is played, it never changes."""

    def __init__(self, preflop: Outline) -> None:
        self.bomb_pot, self.has_board = preflop.bomb_pot, preflop.has_board
        self.names = {n: each.exact for n, each in enumerate(preflop.positions) if each}
        self.groups = {n: each.group for n, each in enumerate(preflop.positions) if each}
        self.posted = {move.player for move in preflop.moves if move.kind in _LIVE_POSTS}
        self.straddled = preflop.straddled
        self.live = self.active = tuple(range(len(preflop.positions)))
        """Those who have not folded; and of them, those with chips."""
        self.round = _Round(0, 0, _Initiative(), self.active)
        self.line = self.grouped_line = ""
        self.bets_in_line: tuple[int, ...] = ()
        self.opener = self.aggressor = NOBODY
        self.limpers = self.open_callers = 0
        self.open_was_steal = False

    def on_next_street(self, first_step: int) -> "_Hand":
        hand = copy(self)
        hand.round = _Round(self.round.street + 1, first_step, self.round.initiative(), self.active)
        hand.line = f"{self.line} /".lstrip()
        hand.grouped_line = f"{self.grouped_line} /".lstrip()
        return hand

    def play_street(self, moves: tuple[Move, ...], start: int) -> list[Situation | None]:
        """The last moves, from `start` on."""
        situations = []
        for index, move in enumerate(moves[start:], start):
            situation = self._situation(move) if move.kind in DECISIONS else None
            if situation and move.kind in BETS:
                self.round.last_bet = index
                answers = [
                    later.kind
                    for later in moves[index + 1 :]
                    if later.kind in DECISIONS and later.in_play
                ]
                situation.ended_hand = answers == ["fold"] * len(situation.opponents)
            if situation and situation.had_choice:
                self._add_choice(move, situation)
            if move.in_play:
                self._add_move(move, index)
            situations.append(situation)
        return situations

    def _situation(self, move: Move) -> Situation:
        situation = Situation(
            player=move.player,
            opponents=_without(self.live, move.player),
            first_step=self.round.first_step,
            bet_faced=self.round.last_bet if move.facing_bet else None,
            bets_before=self.bets_in_line if self.names else None,
            had_choice=self._has_choice(move),
            betting_round=move.street,
            has_board=self.has_board,
            line_before=self.line if self.names else None,
            grouped_line_before=self.grouped_line if self.names else None,
            opener_position=self.names.get(self.opener),
            aggressor_position=self.names.get(self.aggressor),
            bets=self.round.bets,
            facing_bet=move.facing_bet,
            can_raise=move.may_raise or move.kind in BETS,
            previous_move=self.round.previous_moves.get(move.player),
            posted_live=move.player in self.posted,
            straddled=self.straddled,
            limpers=self.limpers,
            open_callers=self.open_callers,
            open_was_steal=self.open_was_steal,
        )
        if move.street:
            self._add_initiative(situation)
        elif situation.previous_move is None:
            self._add_stealing(situation)
        return situation

    def _has_choice(self, move: Move) -> bool:
        """Rooms also print folds by absent all-in players, and checks with nobody to bet at."""
        has_betting = move.street > 0 or not self.bomb_pot
        has_chips = move.player in self.active and move.in_play
        return has_betting and has_chips and (move.facing_bet or len(self.active) > 1)

    def _add_stealing(self, first: Situation) -> None:
        position = self.names.get(first.player)
        first.unopened = not (first.bets or first.limpers)
        may_steal = position in _STEAL_POSITIONS and not self.straddled
        first.can_steal = first.unopened and first.can_raise and may_steal
        is_uncalled_steal = first.bets == 1 and self.open_was_steal and not self.open_callers
        first.facing_steal = is_uncalled_steal and position in ("SB", "BB")

    def _add_initiative(self, situation: Situation) -> None:
        player, betting = situation.player, self.round
        if self.names and betting.last_to_act is not None:
            situation.in_position = player == betting.last_to_act
        if situation.has_board:
            situation.lead = betting.first_bet or betting.lead_of(player, self.active)
        situation.has_initiative = player in (
            betting.before.aggressor,
            betting.before.declined_cbet,
        )
        situation.check_raised = betting.check_raised

    def _add_choice(self, move: Move, situation: Situation) -> None:
        name: str = move.kind
        if not move.street:
            name = _PREFLOP_MOVES.get((move.kind, situation.bets), name)
            # A player who posted out of turn and checks is a limper to those behind.
            is_poster = name == "check" and {*self.active} - {
                *self.round.previous_moves,
                move.player,
            }
            self.limpers += name == "limp" or bool(is_poster)
            self.open_callers += name == "call_open"
            if name == "open":
                self.opener, self.open_was_steal = move.player, situation.can_steal
        if move.kind in BETS:
            self.aggressor = move.player
        self.round.add(move, name, situation)

    def _add_move(self, move: Move, step: int) -> None:
        if move.kind == "fold" or move.all_in:
            self.active = _without(self.active, move.player)
        if move.kind == "fold":
            self.live = _without(self.live, move.player)
        elif move.kind in DECISIONS:
            joint = " " if self.line.endswith("/") else ", " if self.line else ""
            self.line += f"{joint}{self.names.get(move.player)} {move.kind}"
            self.grouped_line += f"{joint}{self.groups.get(move.player)} {move.kind}"
        if move.kind in BETS:
            self.bets_in_line += (step,)
            self.grouped_line += " all-in" * move.all_in


@lru_cache(maxsize=1 << 12)
def _without(players: tuple[int, ...], player: int) -> tuple[int, ...]:
    return tuple(other for other in players if other != player)


def _played(outline: Outline) -> tuple[_Hand, list[Situation | None]]:
    """Builds on the hand as it stood a street earlier, which many other hands have in common."""
    moves = outline.moves
    start = bisect_left(moves, outline.last_street, key=attrgetter("street"))
    if not outline.last_street:
        hand = _Hand(outline)
        return hand, hand.play_street(moves, start)
    earlier = outline._replace(moves=moves[:start], last_street=outline.last_street - 1)
    hand, situations = _played_before(earlier)
    hand = hand.on_next_street(start)
    return hand, situations + hand.play_street(moves, start)


_played_before: Final = lru_cache(maxsize=1 << 10)(_played)


def situations_in(outline: Outline) -> list[Situation | None]:
    """One for each move. Posts and refunds have none."""
    return _played(outline)[1]
