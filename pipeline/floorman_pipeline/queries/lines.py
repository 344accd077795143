"""SQL for the decisions and hands that a line or a spot stands for."""

import re
from collections.abc import Callable
from typing import Final

from floorman_parsers.errors import FloormanError
from floorman_pipeline.analysis.lines import (
    ALL_IN,
    ANY,
    TO_ACT,
    BettingLine,
    LineAction,
    SizeRange,
    Spot,
)
from floorman_pipeline.analysis.outline import BETS
from floorman_pipeline.analysis.positions import EXACT_POSITIONS, POSITIONS
from floorman_pipeline.analysis.turn_order import why_impossible
from floorman_pipeline.queries.connection import Row
from floorman_pipeline.queries.sqltext import all_of, any_of, literal, one_of

_GROUPS: Final = set(POSITIONS).difference(EXACT_POSITIONS)


def size_on(street: int) -> str:
    """SQL for the size of a decision, as a line gives it."""
    return _rounded("100 * pot_fraction" if street else "raise_to_bb")


def directly_after(line: BettingLine, *, or_on_next_street: bool = False) -> str:
    """A condition on `decisions`: those that anyone made directly after the line."""
    later = [line.on_next_street()] if or_on_next_street and line.may_end_street else []
    bets = [spot.action for spot in line.spots() if spot.action.kind in BETS]
    sizes = [
        _is_within(bet.size, _rounded(f"sizes_before[{number}]"))
        for number, bet in enumerate(bets, 1)
        if bet.size and bet.size != ALL_IN
    ]
    return all_of([_follows(line, *later), *sizes, _groups_and_all_ins(line)])


def decisions_in(spot: Spot) -> str:
    """A condition on `decisions`: the spot's own, of which a player has at most one in a hand."""
    return all_of(["had_choice", _is_action(spot), directly_after(spot.line)])


def players_in(spot: Spot) -> str:
    """A condition on `player_rows`: the player made one of the spot's decisions."""
    return same_player("decisions", decisions_in(spot))


def same_player(view: str, condition: str) -> str:
    """Whether a row of another view, for the same player and hand, meets the condition."""
    return f"(hand_key, seat) IN (SELECT hand_key, seat FROM {view} WHERE {condition})"


def began_with(line: BettingLine) -> str:
    """A condition on anything with a `hand_key`: the hand began with the line."""
    if line == BettingLine():
        return "true"
    if line.streets[-1]:
        last = line.spots()[-1]
        found = all_of([_is_action(last), directly_after(last.line)])
    else:
        found = directly_after(line)
    return f"hand_key IN (SELECT hand_key FROM decisions WHERE {found})"


def check_possible(given: BettingLine | Spot, rows: Callable[[str], list[Row]]) -> None:
    """Raises a FloormanError that says why no hand can go this way.

    Straddles, extra blinds and actions out of turn upset the order, so a stored hand decides.
    """
    if isinstance(given, Spot):
        line, found = given.line.then(given.action), decisions_in(given)
    else:
        line, found = given, began_with(given)
    if (why := why_impossible(line)) and not rows(f"SELECT 1 FROM decisions WHERE {found} LIMIT 1"):
        raise FloormanError(f"No hand goes this way. {why}")


def _follows(*lines: BettingLine) -> str:
    """Whether `line_before` reads as one of the lines. It has no sizes, and only exact seats."""
    texts = [
        str(BettingLine(tuple(tuple(map(_as_stored, street)) for street in line.streets)))
        for line in lines
    ]
    if not any(ANY in text for text in texts):
        return one_of("line_before", texts)
    # LIKE lets through too much, but spares most rows the far slower pattern.
    alike = any_of(f"line_before LIKE {literal(text.replace(ANY, '%'))}" for text in texts)
    pattern = "|".join(re.escape(text).replace(ANY, "[^ ]+") for text in texts)
    streets = one_of("betting_round", [line.street for line in lines])
    return f"{streets} AND {alike} AND regexp_full_match(line_before, {literal(pattern)})"


def _as_stored(action: LineAction) -> LineAction:
    return LineAction(action.position if action.position in EXACT_POSITIONS else ANY, action.kind)


def _groups_and_all_ins(line: BettingLine) -> str:
    """Whether a line that `_follows` also has the groups of seats and the all-ins that it names."""
    actions = [spot.action for spot in line.spots()]
    if not any(action.position in _GROUPS or action.size == ALL_IN for action in actions):
        return "true"
    pattern = "[ ,/]+".join(
        f"{position if position in _GROUPS else '[A-Z]+'} {kind}"
        + (" all-in" if size == ALL_IN else "( all-in)?")
        for position, kind, size in actions
    )
    return f"regexp_matches(grouped_line_before, '^[ /]*{pattern}')"


def _is_action(spot: Spot) -> str:
    position, kind, size = spot.action
    tests = [] if kind == TO_ACT else [f"kind = {literal(kind)}"]
    if position != ANY:
        column = "position" if position in _GROUPS else "exact_position"
        tests.append(f"{column} = {literal(position)}")
    if size == ALL_IN:
        tests.append("all_in")
    elif size:
        tests.append(_is_within(size, size_on(spot.line.street)))
    return all_of(tests)


def _rounded(size: str) -> str:
    """This undoes the error of a division."""
    return f"round({size}, 6)"


def _is_within(size: SizeRange, column: str) -> str:
    tests = [f"{column} >= {literal(size.low)}"]
    if size.high is not None:
        tests.append(f"{column} {'<=' if size.includes_high else '<'} {literal(size.high)}")
    return all_of(tests)
