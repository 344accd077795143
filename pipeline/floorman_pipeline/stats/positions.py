"""Position labels. They count the players dealt in, not the seats."""

from functools import lru_cache
from typing import Final, Literal, TypeAlias, get_args

from floorman_pipeline.engine.outcome import Replay

Position: TypeAlias = Literal["EP", "MP", "CO", "BTN", "SB", "BB"]
POSITIONS: Final[tuple[Position, ...]] = get_args(Position)


def positions_of(replay: Replay) -> tuple[Position | None, ...]:
    """One for each of `Replay.order`. Stud has none."""
    order = replay.order
    if not (order and replay.game) or replay.game.family == "stud":
        return (None,) * len(order)
    if replay.button_blind:
        return _positions(order, None, None)
    if replay.bomb_pot and replay.big_blind_player not in order:
        # Nobody posts a blind in a bomb pot, but the seats keep their names.
        return _positions(order, *(order[::-1] if len(order) == 2 else order[:2]))
    return _positions(order, replay.small_blind_player, replay.big_blind_player)


@lru_cache(maxsize=1 << 10)
def _positions(
    order: tuple[int, ...], small_blind: int | None, big_blind: int | None
) -> tuple[Position, ...]:
    labels: list[Position] = []
    from_button = 0
    for player in reversed(order):
        if player in (small_blind, big_blind):
            labels.append("BB" if player == big_blind else "SB")
        else:
            labels.append(_label(from_button, len(order)))
            from_button += 1
    return tuple(reversed(labels))


def _label(from_button: int, players: int) -> Position:
    if from_button < 2:
        return "CO" if from_button else "BTN"
    middle_seats = 1 if players <= 6 else 2 if players <= 8 else 3
    return "MP" if from_button < 2 + middle_seats else "EP"
