"""What each player held, in players' words, wherever their cards are known."""

from typing import Final

import numpy as np

from floorman_parsers.cards import Cards
from floorman_pipeline.columnar.values import Integers, Labels
from floorman_pipeline.engine.games import Game
from floorman_pipeline.engine.hand_classes import DRAWS, MADE_HANDS, starting_hand
from floorman_pipeline.engine.made_hands import CardRows, MadeHands
from floorman_pipeline.stats.timeline import Timeline

_BOARD_SIZES: Final = (3, 4, 5)


class CardClasses:
    """One item for each seat. Made hands and draws are by street, from the flop."""

    def __init__(self, timeline: Timeline) -> None:
        self._seats = seats = timeline.seats
        self._replays = list(map(timeline.hands.replays.__getitem__, seats.hand.tolist()))
        self.starting = [
            starting_hand(replay.game, result.cards) if result.cards and replay.game else None
            for replay, result in zip(self._replays, seats.results, strict=True)
        ]
        self.made = [_unknown(seats.count, MADE_HANDS) for _ in _BOARD_SIZES]
        self.draws = [_unknown(seats.count, DRAWS) for _ in _BOARD_SIZES[:-1]]
        for game, holdings in self._holdings_by_game():
            self._classify(game, *zip(*holdings, strict=True))

    def _holdings_by_game(self) -> list[tuple[Game, list[tuple[int, Cards, Cards]]]]:
        """Each seat that saw a flop, with its cards and as much of the board as it saw."""
        by_game: dict[int, tuple[Game, list[tuple[int, Cards, Cards]]]] = {}
        for seat, result in enumerate(self._seats.results):
            if result.folded_on == 0 or not self.starting[seat]:
                continue
            replay = self._replays[seat]
            if replay.boards and (game := replay.game):
                hole, board = result.cards, replay.boards[0]
                # A faulty record may repeat a card, or deal one that the deck does not have.
                if len(game.deck.intersection(hole + board)) == len(hole) + len(board):
                    seen = board[: _BOARD_SIZES[: result.folded_on][-1]]
                    by_game.setdefault(id(game), (game, []))[1].append((seat, hole, seen))
        return list(by_game.values())

    def _classify(
        self,
        game: Game,
        seats: tuple[int, ...],
        holes: tuple[Cards, ...],
        boards: tuple[Cards, ...],
    ) -> None:
        for street, size in enumerate(_BOARD_SIZES):
            if not (saw := [index for index, board in enumerate(boards) if len(board) >= size]):
                return
            own = CardRows.of([holes[index] for index in saw])
            hands = MadeHands(game, own, CardRows.of([boards[index][:size] for index in saw]))
            rows = np.array(seats)[saw]
            _fill(self.made[street], rows, hands.names())
            if street < len(self.draws):
                _fill(self.draws[street], rows, hands.draws())


def _unknown(count: int, names: tuple[str, ...]) -> Labels:
    return Labels(np.full(count, len(names)), (*names, None))


def _fill(column: Labels, rows: Integers, found: Labels) -> None:
    column.numbers[rows] = np.array(list(map(column.names.index, found.names)))[found.numbers]
