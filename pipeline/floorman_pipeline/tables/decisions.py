"""The columns that `decisions` adds to `actions`, in whose files they are stored."""

from typing import Final, TypeAlias

import pyarrow as pa

from floorman_pipeline.tables.action_rows import ActionRows
from floorman_pipeline.tables.arrays import COUNT, FLAG, FLOAT, TEXT, ratios
from floorman_pipeline.tables.columns import Column, repeated
from floorman_pipeline.tables.hands import FILTERS

ActionColumn: TypeAlias = Column[ActionRows]

IS_DECISION: Final = "had_choice IS NOT NULL"
"""SQL for the stored actions that are decisions in counted hands. Only they have a situation."""


def _situation(name: str, kind: pa.DataType, description: str) -> ActionColumn:
    return Column(name, kind, description, lambda t: t.rows.situations.array(name, kind))


# fmt: off
_SITUATION: Final = (
    _situation("line_before", TEXT,
        "The hand's actions so far, without posts or folds. `/` starts a street, and a limp is a "
        "`call`: `BTN raise, BB call / BB check`. Empty if all ahead have folded. Null in stud."),
    _situation("grouped_line_before", TEXT,
        "The same with `EP` and `MP` for their seats, and `all-in` after a bet or raise that was: "
        "`EP raise, BB raise all-in`."),
    _situation("had_choice", FLAG,
        "False for what a room prints with nothing to decide, such as a check when everyone else "
        "is all-in. Statistics leave those out."),
    _situation("betting_round", COUNT, "0 before the flop, 1 on it, and so on, in any game."),
    _situation("has_board", FLAG, "Whether it is a game with a flop. Stud has a `river` too."),
    _situation("opener_position", TEXT,
        "The exact position of whoever made the first preflop raise. Null until someone has."),
    _situation("aggressor_position", TEXT,
        "The exact position of whoever last bet or raised, on this street or an earlier one."),
    _situation("in_position", FLAG,
        "Whether the player acts last of those who began the street with chips. Null preflop."),
    _situation("bets", COUNT,
        "The bets and raises so far on this street. Blinds do not count, so an open makes it 1."),
    _situation("facing_bet", FLAG, "Whether there is something to call."),
    _situation("can_raise", FLAG, "Whether the player could raise, or bet where nobody has yet."),
    _situation("previous_move", TEXT,
        "The player's last action on this street, if any. Preflop it is `limp`, `open`, "
        "`call_open` or `three_bet` where one of those fits."),
    _situation("posted_live", FLAG, "Whether they posted a live blind, straddle or bring-in."),
    _situation("straddled", FLAG, "Whether anyone straddled."),
    _situation("limpers", COUNT, "How many have come in without a raise."),
    _situation("open_callers", COUNT, "How many have called the first preflop raise."),
    _situation("open_was_steal", FLAG, "Whether that raise was a steal."),
    _situation("unopened", FLAG, "Whether it is preflop, and everyone ahead has folded."),
    _situation("can_steal", FLAG,
        "Whether the player can raise an unopened pot from CO, BTN or SB, with no straddle."),
    _situation("facing_steal", FLAG,
        "Whether it is a blind's first decision, against a steal that nobody has called."),
    _situation("lead", TEXT,
        "What the street's first bet was or, until there is one, what this player's would be: "
        "`cbet`, `delayed_cbet`, `donk`, `probe`, `float` or `other`. Null until there is a flop."),
    _situation("has_initiative", FLAG,
        "Whether the player was the last street's aggressor, or passed up a c-bet there."),
    _situation("check_raised", FLAG,
        "Whether this street's last raise came from a player who had checked."),
    _situation("ended_hand", FLAG, "Whether everyone else folded to this bet or raise."),
)

_AMOUNTS: Final[tuple[ActionColumn, ...]] = (
    Column("effective_stack_bb", FLOAT,
        "The lesser of the player's stack and the largest of an opponent who is still in, both "
        "as the street began, in big blinds.",
        lambda t: ratios(t.rows.effective_stacks, t.rows.big_blinds)),
    Column("spr", FLOAT,
        "The stack-to-pot ratio: that stack against the pot as the street began. Null preflop.",
        lambda t: t.rows.stack_to_pot_ratios()),
    Column("pot_odds", FLOAT,
        "The call's share of the pot that it can win, from 0 to 1: the equity that it needs, "
        "before rake. Null with nothing to call.",
        lambda t: t.rows.pot_odds),
    Column("raise_to_bb", FLOAT, "The total of this bet or raise, in big blinds.",
        lambda t: t.rows.totals_bb),
    Column("faced_bb", FLOAT, "The total of the bet or raise that the player faces, in big blinds.",
        lambda t: t.rows.at("bet_faced", t.rows.totals_bb)),
    Column("faced_fraction", FLOAT, "The `pot_fraction` of that bet or raise.",
        lambda t: t.rows.at("bet_faced", t.rows.pot_fractions)),
    Column("sizes_before", pa.list_(FLOAT),
        "The size of each bet and raise in `line_before`: its total in big blinds before the flop, "
        "and percent of the pot after it. `sizes_before[1]` is the first.",
        lambda t: t.rows.sizes_before()),
    Column("profit_bb", FLOAT,
        "The player's stack at the end of the hand less their stack just before the decision, in "
        "big blinds. A fold's is 0.",
        lambda t: t.profits(t.players.results["net"])),
    Column("adjusted_profit_bb", FLOAT, "The same, with an all-in paid by its equity.",
        lambda t: t.profits(t.players.adjusted_nets)),
)

_PLAYER: Final[tuple[ActionColumn, ...]] = (
    Column("seat", COUNT, "The player's seat number.",
        lambda t: t.player_column("seat")),
    Column("exact_position", TEXT,
        "Their exact position: `UTG`, `UTG+1` and so on, `LJ`, `HJ`, `CO`, `BTN`, `SB` or `BB`.",
        lambda t: t.player_column("exact_position")),
    Column("starting_hand", TEXT,
        "The class of their hole cards, such as `AKo`. Opponents' are known only where they were "
        "shown, which is a biased sample.",
        lambda t: t.player_column("starting_hand")),
    Column("made_hand", TEXT, "What they have on this street, such as `top pair`.",
        lambda t: t.on_this_street("made_hand")),
    Column("draw", TEXT, "What they are drawing to, such as `gutshot`. Null for no draw.",
        lambda t: t.on_this_street("draw")),
)
# fmt: on

DECISIONS: Final = (*_PLAYER, *_SITUATION, *_AMOUNTS)


def _once_seen(name: str) -> ActionColumn:
    return Column(name, TEXT, "As in `hands`. Null preflop.", lambda t: t.from_the_flop_on(name))


FLOP_COLUMNS: Final = tuple(c.name for c in FILTERS if c.name.startswith("flop_"))
_OF_THE_HAND: Final = ("format", "currency", "game", "betting", "stakes")
CONTEXT: Final[tuple[ActionColumn, ...]] = (
    *repeated(c for c in FILTERS if c.name in _OF_THE_HAND),
    *map(_once_seen, FLOP_COLUMNS),
    Column("is_owner", FLAG, "As in `player_hands`.", lambda t: t.player_column("is_owner")),
    Column(
        "hand_stack_bb",
        FLOAT,
        "The `effective_stack_bb` of `player_hands`.",
        lambda t: t.player_column("effective_stack_bb"),
    ),
)
"""What spots are most often filtered by, which saves a join. The views leave these out."""
