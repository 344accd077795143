"""Hand strength by table look-up.

A hand's key is the sum of its cards' keys, which counts each rank in four bits. Tables fill as keys
are met, so they cost nothing at start-up.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Final, get_args

from floorman_parsers.cards import SUITS, Cards
from floorman_pipeline.engine.evaluator.scoring import (
    BADUGI_SIZE,
    HAND_SIZE,
    LOWS,
    RANK_OF,
    suited_strength,
    unsuited_strength,
)
from floorman_pipeline.engine.games import Ranking

_KEY: Final = {card: 1 << 4 * rank for card, rank in RANK_OF.items()}

# A card's code also counts its suit. Each count starts at three, so a fifth card sets its top bit.
_SUIT_BITS: Final = 16
_CODE: Final = {
    card: key << _SUIT_BITS | 1 << 4 * SUITS.index(card[1]) for card, key in _KEY.items()
}
SUIT_START: Final = 0x3333
FLUSH_BITS: Final = 0x8888


class _Table(dict[int, int]):
    def __init__(self, ranking: Ranking, rule: Callable[[Ranking, list[int]], int]) -> None:
        self._ranking = ranking
        self._rule = rule

    def __missing__(self, key: int) -> int:
        ranks = []
        rest = key
        while rest:
            rank = (rest.bit_length() - 1) >> 2
            ranks.append(rank)
            rest -= 1 << 4 * rank
        value = self[key] = self._rule(self._ranking, ranks)
        return value


_UNSUITED: Final = {ranking: _Table(ranking, unsuited_strength) for ranking in get_args(Ranking)}
_SUITED: Final = {ranking: _Table(ranking, suited_strength) for ranking in get_args(Ranking)}


def strength(
    ranking: Ranking, hole: Cards, board: Cards = (), hole_cards_used: int | None = None
) -> int | None:
    """The strength of the best hand: greater is better, in lows too. None if no hand qualifies."""
    if ranking in LOWS and (hole_cards_used is None or ranking in ("deuce_to_seven", "badugi")):
        return _low(ranking, hole, board, hole_cards_used) or None
    if hole_cards_used is None:
        return _any_five(ranking, hole + board) or None
    return _fixed_split(ranking, hole, board, hole_cards_used) or None


def exposed_strength(ranking: Ranking, cards: Cards) -> int:
    """Orders one to four stud up-cards. Under a low ranking the lowest board is greatest."""
    table = _UNSUITED["ace_to_five" if ranking in LOWS else ranking]
    return table[sum(map(_KEY.__getitem__, cards))]


def playable_hands(
    ranking: Ranking, hole: Cards, board: Cards, hole_cards_used: int | None
) -> Iterator[Cards]:
    """Every choice of cards that may play, those that lean most on the board first."""
    if ranking == "badugi":
        for size in range(1, BADUGI_SIZE + 1):
            for cards in combinations(board + hole, size):
                if len(set("".join(cards))) == 2 * size:  # no rank or suit twice
                    yield cards
    elif hole_cards_used is None:
        yield from _choices(board + hole, HAND_SIZE)
    else:
        for shared in _choices(board, HAND_SIZE - hole_cards_used):
            for own in _choices(hole, hole_cards_used):
                yield own + shared


def _choices(cards: Cards, size: int) -> Iterator[Cards]:
    return combinations(cards, min(size, len(cards)))


def _any_five(ranking: Ranking, cards: Cards) -> int:
    code = SUIT_START
    for card in cards:
        code += _CODE[card]
    best = _UNSUITED[ranking][code >> _SUIT_BITS]
    if code & FLUSH_BITS:
        suit = SUITS[(code & FLUSH_BITS).bit_length() // 4 - 1]
        return max(best, _SUITED[ranking][sum([_KEY[card] for card in cards if card[1] == suit])])
    return best


def _fixed_split(ranking: Ranking, hole: Cards, board: Cards, used: int) -> int:
    best = _best_split(_UNSUITED[ranking], hole, board, used)
    if ranking in LOWS:
        return best
    board_text = "".join(board)
    for suit in SUITS:
        if board_text.count(suit) >= HAND_SIZE - used:
            own = tuple([card for card in hole if card[1] == suit])
            if len(own) >= used:
                shared = tuple([card for card in board if card[1] == suit])
                best = max(best, _best_split(_SUITED[ranking], own, shared, used))
    return best


def _best_split(table: _Table, hole: Cards, board: Cards, used: int) -> int:
    own_keys = _keys(hole, used)
    return max(
        [table[own + shared] for shared in _keys(board, HAND_SIZE - used) for own in own_keys]
    )


def _keys(cards: Cards, size: int) -> set[int]:
    return set(map(sum, combinations([_KEY[card] for card in cards], min(size, len(cards)))))


def _low(ranking: Ranking, hole: Cards, board: Cards, used: int | None) -> int:
    table = _UNSUITED[ranking]
    if ranking == "eight_or_better":
        return table[sum(map(_KEY.__getitem__, hole + board))]
    if ranking == "ace_to_five":
        return max(map(table.__getitem__, _keys(hole + board, HAND_SIZE)))
    best = 0
    for cards in playable_hands(ranking, hole, board, used):
        is_flush = len(cards) == HAND_SIZE and len({card[1] for card in cards}) == 1
        key = sum(map(_KEY.__getitem__, cards))
        best = max(best, _SUITED[ranking][key] if is_flush else table[key])
    return best
