"""The hand rankings themselves: from a hand's ranks to a number that orders it.

A rank is 2 to 14, or 1 for an ace that plays low. A score holds the category's place and then the
five ranks that play, most significant first, in four bits each. A low hand's strength is its score
counted down from a ceiling, so that greater is always better. 0 is no hand at all.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final, Literal, TypeAlias

from floorman_parsers.cards import RANKS
from floorman_pipeline.engine.games import FULL_DECK, Ranking

Category: TypeAlias = Literal[
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "low",
    "badugi",
    "three-card hand",
    "two-card hand",
    "one-card hand",
]

ACE: Final = 14
LOW_ACE: Final = 1
HAND_SIZE: Final = 5
BADUGI_SIZE: Final = 4
RANK_OF: Final = {card: RANKS.index(card[0]) + 2 for card in FULL_DECK}
LOWS: Final = frozenset({"eight_or_better", "ace_to_five", "deuce_to_seven", "badugi"})

_CEILING: Final = 1 << 24
_HIGHEST_QUALIFYING_LOW: Final = 8


def _order(*middle: Category, unpaired: Category = "high card") -> tuple[Category, ...]:
    return (unpaired, "pair", "two pair", *middle, "four of a kind", "straight flush")


_LOW_ORDER = _order("three of a kind", "straight", "flush", "full house", unpaired="low")
CATEGORIES: Final[dict[Ranking, tuple[Category, ...]]] = {
    "high": _order("three of a kind", "straight", "flush", "full house"),
    "short_deck": _order("three of a kind", "straight", "full house", "flush"),
    "short_deck_trips_high": _order("straight", "three of a kind", "full house", "flush"),
    "eight_or_better": _LOW_ORDER,
    "ace_to_five": _LOW_ORDER,
    "deuce_to_seven": _LOW_ORDER,
    "badugi": ("badugi", "three-card hand", "two-card hand", "one-card hand"),
}
WHEELS: Final[dict[Ranking, tuple[int, ...]]] = {
    "high": (5, 4, 3, 2, LOW_ACE),
    "short_deck": (9, 8, 7, 6, LOW_ACE),
    "short_deck_trips_high": (9, 8, 7, 6, LOW_ACE),
}


def encode(ranking: Ranking, category: Category, ranks: Sequence[int]) -> int:
    if not ranks:
        return 0
    score = CATEGORIES[ranking].index(category)
    for rank in ranks:
        score = score << 4 | rank
    score <<= 4 * (HAND_SIZE - len(ranks))
    return _CEILING - score if ranking in LOWS else score


@cache
def decode(ranking: Ranking, strength: int) -> tuple[Category, tuple[int, ...]]:
    """The category, and the ranks that play."""
    score = _CEILING - strength if ranking in LOWS else strength
    ranks = [score >> 4 * place & 0xF for place in reversed(range(HAND_SIZE))]
    return CATEGORIES[ranking][score >> 4 * HAND_SIZE], tuple(filter(None, ranks))


def aces_low(ranks: Iterable[int]) -> list[int]:
    """The ranks, highest first, with each ace below the two."""
    return sorted([LOW_ACE if rank == ACE else rank for rank in ranks], reverse=True)


def unsuited_strength(ranking: Ranking, ranks: list[int]) -> int:
    """The strength of these ranks, given highest first, when they make no flush.

    Ace-to-five and deuce-to-seven take five ranks at most, and badugi the different ones that play.
    """
    if ranking == "eight_or_better":
        lowest = aces_low(set(ranks))[-HAND_SIZE:]
        qualifies = len(lowest) == HAND_SIZE and lowest[0] <= _HIGHEST_QUALIFYING_LOW
        return encode(ranking, "low", lowest) if qualifies else 0
    if ranking == "badugi":
        return encode(ranking, CATEGORIES[ranking][BADUGI_SIZE - len(ranks)], aces_low(ranks))
    if ranking == "ace_to_five":
        return _paired_strength(ranking, aces_low(ranks))
    straight = _straight(ranking, ranks)
    if not straight:
        return _paired_strength(ranking, ranks)
    if ranking in LOWS:
        return encode(ranking, "straight", straight)
    return max(encode(ranking, "straight", straight), _paired_strength(ranking, ranks))


def suited_strength(ranking: Ranking, ranks: list[int]) -> int:
    """The strength of five or more ranks of one suit, given highest first."""
    if straight := _straight(ranking, ranks):
        return encode(ranking, "straight flush", straight)
    return encode(ranking, "flush", ranks[:HAND_SIZE])


def _straight(ranking: Ranking, ranks: list[int]) -> Sequence[int]:
    held = frozenset(ranks)
    return _straight_among(ranking, held) if len(held) >= HAND_SIZE else ()


@cache
def _straight_among(ranking: Ranking, held: frozenset[int]) -> Sequence[int]:
    different = sorted(held, reverse=True)
    for top, bottom in zip(different, different[HAND_SIZE - 1 :], strict=False):
        if top - bottom == HAND_SIZE - 1:
            return range(top, bottom - 1, -1)
    wheel = WHEELS.get(ranking, ())
    return wheel if ACE in held and held.issuperset(wheel[:-1]) else ()


def _paired_strength(ranking: Ranking, ranks: list[int]) -> int:
    """Counts only cards of equal rank, then kickers."""
    if len(set(ranks)) == len(ranks):
        return encode(ranking, CATEGORIES[ranking][0], ranks[:HAND_SIZE])
    grouped = sorted(ranks, key=ranks.count, reverse=True)
    most = ranks.count(grouped[0])
    category: Category
    if most >= 4:
        category, made = "four of a kind", 4
    elif len(grouped) > most + 1 and grouped[most] == grouped[most + 1]:
        category, made = "full house" if most == 3 else "two pair", most + 2
    else:
        category, made = "three of a kind" if most == 3 else "pair", most
    kickers = sorted(grouped[made:], reverse=True)[: HAND_SIZE - made]
    return encode(ranking, category, grouped[:made] + kickers)
