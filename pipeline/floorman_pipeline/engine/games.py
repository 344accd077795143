"""Each game as data: its deck, streets, deals and hand rankings."""

from dataclasses import dataclass, replace
from sys import intern
from typing import Final, Literal, TypeAlias

from floorman_parsers.cards import RANKS, SUITS, Card
from floorman_parsers.events import StreetName
from floorman_parsers.hand import GameName, Hand

Ranking: TypeAlias = Literal[
    "high",
    "short_deck",
    "short_deck_trips_high",
    "eight_or_better",
    "ace_to_five",
    "deuce_to_seven",
    "badugi",
]

FULL_DECK: Final = frozenset(intern(rank + suit) for rank in RANKS for suit in SUITS)
SHORT_DECK: Final = frozenset(card for card in FULL_DECK if card[0] not in "2345")


@dataclass(frozen=True, slots=True)
class Game:
    title: str
    family: Literal["flop", "stud", "draw"]
    streets: tuple[StreetName, ...]
    hole_cards: int
    """How many a player holds at the showdown."""
    rankings: tuple[Ranking, ...] = ("high",)
    """With two, each pot is halved between them."""
    board_cards: tuple[int, ...] = (0, 0, 0, 0, 0)
    """Added on each street."""
    hole_cards_used: int | None = None
    """Exactly this many must play; None for any number."""
    deck: frozenset[Card] = FULL_DECK
    first_big_bet_street: int = 2
    max_players: int = 10


def _hi_lo(game: Game) -> Game:
    return replace(game, title=f"{game.title} Hi/Lo", rankings=("high", "eight_or_better"))


_HOLDEM = Game("Hold'em", "flop", ("preflop", "flop", "turn", "river"), 2, board_cards=(0, 3, 1, 1))
_OMAHA = replace(_HOLDEM, title="Omaha", hole_cards=4, hole_cards_used=2)
_OMAHA5 = replace(_OMAHA, title="5 Card Omaha", hole_cards=5, max_players=9)
_OMAHA6 = replace(_OMAHA, title="6 Card Omaha", hole_cards=6, max_players=7)
_COURCHEVEL = replace(_OMAHA5, title="Courchevel", board_cards=(1, 2, 1, 1))
_STUD = Game("Stud", "stud", ("third", "fourth", "fifth", "sixth", "river"), 7, max_players=8)
_DRAW = Game("5 Card Draw", "draw", ("predraw", "first_draw"), 5, first_big_bet_street=1)
_TRIPLE_DRAW = Game(
    "2-7 Triple Draw",
    "draw",
    ("predraw", "first_draw", "second_draw", "third_draw"),
    5,
    ("deuce_to_seven",),
)

GAMES: Final[dict[GameName, Game]] = {
    "holdem": _HOLDEM,
    "short_deck": replace(
        _HOLDEM, title="Short Deck", rankings=("short_deck",), deck=SHORT_DECK, max_players=9
    ),
    "omaha": _OMAHA,
    "omaha_hilo": _hi_lo(_OMAHA),
    "omaha5": _OMAHA5,
    "omaha5_hilo": _hi_lo(_OMAHA5),
    "omaha6": _OMAHA6,
    "omaha6_hilo": _hi_lo(_OMAHA6),
    "courchevel": _COURCHEVEL,
    "courchevel_hilo": _hi_lo(_COURCHEVEL),
    "stud": _STUD,
    "stud_hilo": _hi_lo(_STUD),
    "razz": replace(_STUD, title="Razz", rankings=("ace_to_five",)),
    "five_card_draw": _DRAW,
    "single_draw": replace(_DRAW, title="2-7 Single Draw", rankings=("deuce_to_seven",)),
    "triple_draw": _TRIPLE_DRAW,
    "badugi": replace(_TRIPLE_DRAW, title="Badugi", hole_cards=4, rankings=("badugi",)),
}
_SHORT_DECK_TRIPS_HIGH = replace(GAMES["short_deck"], rankings=("short_deck_trips_high",))


def game_of(hand: Hand) -> Game | None:
    """The hand's game under its house rules. None if the header could not be read."""
    if hand.game == "short_deck" and hand.house.short_deck_trips_beat_straight:
        return _SHORT_DECK_TRIPS_HIGH
    return GAMES[hand.game] if hand.game else None
