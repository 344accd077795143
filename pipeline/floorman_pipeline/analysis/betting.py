"""What follows from a hand's outline: its situations, its players' roles and its kind of pot."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from floorman_parsers.events import NOBODY
from floorman_pipeline.analysis.outline import POSTFLOP_STREETS, Outline, outline_of
from floorman_pipeline.analysis.roles import Role, roles_in
from floorman_pipeline.analysis.situations import Situation, situations_in
from floorman_pipeline.engine.outcome import Replay

_POT_TYPES: Final = ("limped", "single_raised", "three_bet", "four_bet")


@dataclass(frozen=True, slots=True, eq=False)
class Betting:
    """Hands with the same outline share one, so change nothing in it."""

    situations: list[Situation | None]
    """One for each of `Replay.steps`."""
    roles: list[Role]
    """One for each of `Replay.order`."""
    actors: list[int | None]
    """Each step's player. None for one who was not dealt in."""
    streets: list[str]
    """Each step's street."""
    players_by_street: list[int | None]
    """How many saw the flop, turn and river. None where there was none."""
    pot_type: str | None
    straddled: bool


def betting_of(replay: Replay) -> Betting:
    return _betting(outline_of(replay))


@lru_cache(maxsize=1 << 9)
def _betting(outline: Outline) -> Betting:
    situations = situations_in(outline)
    roles = roles_in(outline, situations)
    last = outline.last_street if outline.has_board else 0
    return Betting(
        situations,
        roles,
        actors=[None if move.player == NOBODY else move.player for move in outline.moves],
        streets=[outline.streets[move.street] for move in outline.moves],
        players_by_street=[
            sum([role.last_street >= street for role in roles]) if street <= last else None
            for street, _ in enumerate(POSTFLOP_STREETS, 1)
        ],
        pot_type=_pot_type(outline, roles),
        straddled=outline.straddled,
    )


def _pot_type(outline: Outline, roles: list[Role]) -> str | None:
    if not roles:
        return None
    if outline.bomb_pot:
        return "bomb_pot"
    preflop = "".join([role.action_line.partition("/")[0] for role in roles])
    folds = sum([role.folded and not role.last_street for role in roles])
    if folds == len(roles) - 1 and not preflop.strip("F"):
        return "walk"
    return _POT_TYPES[min(preflop.count("B") + preflop.count("R"), len(_POT_TYPES) - 1)]
