"""Every filter, declared once. Flags, keyword arguments, URLs and breakdowns follow from here."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias, get_args

from floorman_parsers.events import StreetName
from floorman_parsers.wording import site_title
from floorman_pipeline.analysis import hand_classes as classes
from floorman_pipeline.analysis.outline import POSTFLOP_STREETS as STREETS
from floorman_pipeline.analysis.positions import EXACT_POSITIONS, POSITIONS
from floorman_pipeline.engine.games import GAMES
from floorman_pipeline.engine.outcome import COUNTED, SOUND, Severity, Verdict
from floorman_pipeline.engine.rules import RULES
from floorman_pipeline.queries import side_tables
from floorman_pipeline.queries.grading.columns import GRADE_TESTS
from floorman_pipeline.queries.habits import HABIT_TESTS
from floorman_pipeline.queries.home_views import IN_NIGHT
from floorman_pipeline.queries.kinds import (
    ALL,
    Choice,
    Counted,
    Currency,
    Flag,
    HoleCards,
    InSideTable,
    Kind,
    Lookup,
    Opening,
    OwnTurn,
    Person,
    Positions,
    Seated,
    Span,
    Stakes,
    Tests,
    Text,
)
from floorman_pipeline.queries.preflop_charts.coverage import OnChart
from floorman_pipeline.queries.sqltext import any_of, literal, one_of
from floorman_pipeline.queries.time_kinds import SessionSpan, When
from floorman_pipeline.queries.tournament_views.fields import STAGE_FIELD, TOURNAMENT_FIELDS
from floorman_pipeline.tables.statistics import RATIOS, STATISTICS
from floorman_pipeline.tables.sums import STACK_EDGES

Level: TypeAlias = Literal["who", "table", "hand", "play"]
"""Whose hands; when and where they were dealt; what the hand was like; what the player did."""


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    title: str
    level: Level
    kind: Kind
    column: str
    """The SQL that is compared. Unless the level is `who` or `play`, `hands` has it too."""
    help: str


def _fields(level: Level, *rows: tuple[str, str, Kind, str, str]) -> list[Field]:
    return [
        Field(name, title, level, kind, column, help) for name, title, kind, column, help in rows
    ]


def _any(*counts: str) -> str:
    return any_of(f"{count}::BOOLEAN" for count in counts)


_WEEKDAYS: Final = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_GAME = Choice("game", {name: game.title for name, game in GAMES.items()}, plo="omaha")
_BETTING = Choice(
    "betting structure",
    {
        "no_limit": "No-limit",
        "pot_limit": "Pot-limit",
        "fixed_limit": "Fixed-limit",
        "pot_limit_preflop": "Pot-limit preflop",
    },
    nl="no_limit",
    pl="pot_limit",
    fl="fixed_limit",
)
_POT_TYPE = Choice(
    "pot type",
    {
        "walk": "Walk",
        "limped": "Limped",
        "single_raised": "Single-raised",
        "three_bet": "3-bet",
        "four_bet": "4-bet or more",
        "bomb_pot": "Bomb pot",
    },
    srp="single_raised",
)
_POSITION = Choice("position", POSITIONS, button="BTN")
_ANY_POSITION = Positions("position", (*POSITIONS, *EXACT_POSITIONS), button="BTN", any=ALL)
_PLAYER_KIND = InSideTable(
    Choice("kind of player", side_tables.PLAYER_KINDS, reg="regular", rec="recreational"),
    side_tables.player_kinds,
)
_AFTER_THE_TURN = ("river", "third_draw")
_AFTER_THE_FLOP = ("turn", "fifth", "sixth", "second_draw", *_AFTER_THE_TURN)
_STREET = Tests(
    "street",
    {
        "flop": ("Flop", "saw_flop"),
        "turn": ("Turn", one_of("street_reached", _AFTER_THE_FLOP)),
        "river": ("River", one_of("street_reached", _AFTER_THE_TURN)),
        "showdown": ("Showdown", "showdown"),
    },
)


_DID = {s.key: (s.title, _any(s.did_column)) for s in STATISTICS} | {
    r.key: (r.title, _any(r.numerator.did_column)) for r in RATIOS
}
_COULD = {s.key: (s.title, _any(s.could_column)) for s in STATISTICS} | {
    r.key: (r.title, _any(r.numerator.did_column, r.denominator.did_column)) for r in RATIOS
}
_DECLINED = {
    key: (title, f"{could} AND NOT {_DID[key][1]}") for key, (title, could) in _COULD.items()
}
STATISTIC: Final = Counted(_DID, "{did} > 0")
_STACKS = Span(" bb", STACK_EDGES)
_PREFLOP_SIZES = Span(" bb", (0, 2.25, 2.75, 3.5, 5, 8, 12, 20))
_BET_SIZES = Span("% of the pot", (0, 30, 45, 60, 85, 110))
_SEARCH = (
    "contains(lower(hand_id), lower(ltrim({}, '#'))) OR contains(lower(table_name), lower({})) "
    "OR hand_key IN (SELECT hand_key FROM hand_notes WHERE contains(lower(note), lower({}))) "
    "OR hand_key IN (SELECT hand_key FROM hand_tags WHERE contains(lower(tag), lower({})))"
)
_TAGGED = "hand_key IN (SELECT hand_key FROM hand_tags WHERE lower(tag) = lower({}))"


def _position_of(aggressors: str) -> Kind:
    return InSideTable(_ANY_POSITION, lambda _: aggressors)


def _found(column: str) -> str:
    return f"hand_key IN (SELECT hand_key FROM findings WHERE {column} = {{}})"


# fmt: off
_WHO = _fields(
    "who",
    ("player", "Player", Person(), "player", "Whose hands. Default: yours."),
    ("pool", "Pool", Flag(), "NOT is_hero", "Everyone but you, as one player."),
    ("counted", "Counted", Flag(), one_of("verdict", COUNTED),
     "Only the hands in the player's statistics, or only those left out."),
)
_TABLE = _fields(
    "table",
    ("since", "Since", When("since"), "started_at", "From this date or time on."),
    ("until", "Until", When("until"), "started_at", "Up to and including this date or time."),
    ("day", "Day", When("during"), "started_at", "On this day, such as 2026-03-14."),
    ("month", "Month", When("during"), "started_at", "In this month, such as 2026-03."),
    ("hour", "Hour", Span(" h"), "hour(local_time(started_at))",
     "The hour of the day, from 0 to 23."),
    ("weekday", "Weekday", Choice("weekday", _WEEKDAYS),
     "lower(dayname(local_time(started_at)))", "The day of the week."),
    ("session", "Session", SessionSpan(), "started_at", "In this session."),
    ("site", "Room", Text("ROOM", str.lower, site_title), "site", "The room, such as pokerstars."),
    ("game", "Game", _GAME, "game", "The game, such as holdem or omaha, or all."),
    ("betting", "Betting", _BETTING, "betting", "no_limit, pot_limit or fixed_limit, or all."),
    ("type", "Format", Choice("format", ("cash", "tournament")), "format", "cash or tournament."),
    ("currency", "Currency", Currency(), "currency",
     "A code such as EUR, or play. With all, real currencies add up at your rates."),
    ("stakes", "Stakes", Stakes(), "stakes", "The blinds, such as 0.25/0.50."),
    ("table_size", "Table size", Span("-max"), "table_size", "The table's seats, such as 6."),
    ("fast_fold", "Fast-fold", Flag("Fast-fold", "Regular tables"), "fast_fold",
     "Zoom, Rush & Cash and the like."),
    ("tournament", "Tournament", Text("ID", lambda number: number.removeprefix("#")),
     "tournament_id", "The tournament's number."),
    *TOURNAMENT_FIELDS,
)
_HAND = _fields(
    "hand",
    ("players", "Players dealt in", Span(" players"), "players_dealt", "How many were dealt in."),
    STAGE_FIELD,
    ("pot_type", "Pot type", _POT_TYPE, "pot_type",
     "walk, limped, single_raised, three_bet, four_bet or bomb_pot."),
    ("pot", "Pot size", Span(" bb", (0, 5, 10, 20, 50, 100, 200)), "pot_bb",
     "The final pot, in big blinds."),
    ("line", "Line", Opening(), "",
     "How the hand began, such as 'BTN raise 2-2.5, BB call / BB check, any bet'."),
    ("opener_position", "Opener's position", _position_of(side_tables.OPENERS), "hand_key",
     "The position or exact seat of whoever made the first preflop raise."),
    ("last_raiser_position", "Last preflop raiser's position",
     _position_of(side_tables.LAST_RAISERS), "hand_key",
     "That of whoever made the last preflop raise, and so may c-bet."),
    ("aggressor_position", "Last aggressor's position",
     _position_of(side_tables.LAST_AGGRESSORS), "hand_key",
     "That of whoever made the hand's last bet or raise, on any street."),
    ("straddled", "Straddled", Flag(), "straddled", "Whether anyone straddled."),
    ("flop_suits", "Flop suits", Choice("flop texture", classes.BOARD_SUITS), "flop_suits",
     "rainbow, two-tone or monotone."),
    ("flop_pairing", "Flop pairing", Choice("flop texture", classes.BOARD_PAIRINGS),
     "flop_pairing", "unpaired, paired or trips."),
    ("flop_connectedness", "Flop connectedness",
     Choice("flop texture", classes.BOARD_CONNECTEDNESS), "flop_connectedness",
     "disconnected, semi-connected or connected."),
    ("flop_high_card", "Flop high card", Choice("rank", classes.BOARD_HIGH_CARDS),
     "flop_high_card", "The flop's highest rank, such as A."),
    ("dealt_with", "Dealt in with", Seated(), "player", "Someone else who was dealt in."),
    ("night", "Night", Lookup("KEY"), IN_NIGHT,
     "A home game's night, as `floorman home-game --by night` lists them."),
    ("tag", "Tag", Lookup("TAG"), _TAGGED, "One of your tags, in any case."),
    ("verdict", "Verdict", Choice("verdict", get_args(Verdict)), "verdict",
     "valid, violation, undecidable, unreadable or cancelled."),
    ("needs_a_look", "Needs a look", Flag(), f"NOT {one_of('verdict', SOUND)}",
     "Whether the verdict is neither valid nor cancelled."),
    ("finding", "Finding",
     Tests("finding", {code: (code, _found("code").format(literal(code))) for code in RULES}),
     "", "A finding, such as wrong-winner."),
    ("severity", "Severity",
     Tests("severity", {s: (s.title(), _found("severity").format(literal(s)))
                        for s in get_args(Severity)}),
     "", "The severity of a finding in the hand."),
    ("raked", "Raked", Flag(), "hand_key IN (SELECT hand_key FROM raked_pots)",
     "Whether an online cash pot paid rake."),
    ("overcharged", "Overcharged", Flag(), "hand_key IN (SELECT hand_key FROM overcharges)",
     "Whether the rake is above the room's limit, as learnt from your hands."),
    ("search", "Search", Lookup("TEXT", several=False), _SEARCH,
     "Part of a hand's number, its table's name, or your note or tag on it."),
)
_PLAY = _fields(
    "play",
    ("position", "Position", _ANY_POSITION, "position",
     "EP, MP, CO, BTN, SB or BB, or an exact seat such as UTG, UTG+1, LJ or HJ."),
    ("exact_position", "Exact position", Choice("position", EXACT_POSITIONS, button="BTN"),
     "exact_position", "UTG, UTG+1 and so on, LJ, HJ, CO, BTN, SB or BB."),
    ("spot", "Spot", OwnTurn(), "",
     "A line that ends with the player's own turn: 'BTN raise, BB fold' or '..., BB to act'."),
    ("chart", "Chart", OnChart(), "",
     "A preflop chart, or any, covers a decision. With ':off' after it, the player deviated."),
    ("opponent", "Opponent", Person(), "opponent",
     "The main opponent: whose bet the player folded to, or else who stayed in longest."),
    ("opponent_position", "Opponent's position", _POSITION, "opponent_position",
     "The main opponent's position, who need not be the opener."),
    ("opponent_kind", "Kind of opponent", _PLAYER_KIND, side_tables.person_key("opponent"),
     "Whether the main opponent is regular or recreational, by your thresholds."),
    ("player_kind", "Kind of player", _PLAYER_KIND, side_tables.person_key("player"),
     "The same of the player, to split the pool."),
    ("in_position", "In position", Flag("In position", "Out of position"), "in_position",
     "Whether the player acts last."),
    ("multiway", "Multiway", Flag("Multiway", "Heads-up"), "multiway",
     "Whether the player saw the flop with two or more others."),
    ("stack", "Effective stack", _STACKS, "effective_stack_bb",
     "The effective stack, in big blinds."),
    ("cards", "Hole cards", HoleCards(), "starting_hand",
     "Hole cards, such as 'TT+, AQs+, A5s-A2s', AhKh, or 'AAxx double-suited'."),
    ("street", "Saw", _STREET, "", "Saw the flop, turn, river or showdown."),
    ("last_street", "Last street", Choice("street", get_args(StreetName)), "street_reached",
     "The last street that the player saw."),
    ("showdown", "Showdown", Flag("Showdown", "No showdown"), "showdown",
     "Whether the player reached showdown."),
    ("all_in", "All-in", Flag(), "all_in", "Whether the player went all-in."),
    ("adjusted", "All-in adjusted", Flag(), "all_in_equity IS NOT NULL",
     "Whether the player was in an all-in with cards to come, which equity can price."),
    ("grade", "All-in grade", Tests("grade", GRADE_TESTS), "",
     "Your all-in-or-fold decision: mistake, a kind such as missed_shove, graded or ungraded."),
    ("won", "Won", Flag(), "net > 0", "Whether the player made money on the hand."),
    ("away", "Away", Flag(), "away", "Whether the player was dealt in while sitting out."),
    ("raise_preflop", "Preflop raise", _PREFLOP_SIZES, "raise_preflop_bb",
     "The player's first preflop raise, in big blinds."),
    ("faced_preflop", "Preflop raise faced", _PREFLOP_SIZES, "faced_preflop_bb",
     "The first preflop raise that the player faced, in big blinds."),
    *((f"bet_{s}", f"{s.title()} bet", _BET_SIZES, f"round(100 * bet_size_{s}, 6)",
       f"The player's first {s} bet or raise, in percent of the pot.") for s in STREETS),
    *((f"faced_{s}", f"{s.title()} bet faced", _BET_SIZES, f"round(100 * faced_size_{s}, 6)",
       f"The first {s} bet that the player faced, in percent of the pot.") for s in STREETS),
    *((f"made_{s}", f"Hand on the {s}", Choice("made hand", classes.MADE_HANDS), f"made_hand_{s}",
       f"What the player had on the {s}, such as 'top pair'.") for s in STREETS),
    *((f"draw_{s}", f"Draw on the {s}", Choice("draw", classes.DRAWS), f"draw_{s}",
       f"The player's draw on the {s}, such as gutshot.") for s in STREETS[:2]),
    ("did", "Did", STATISTIC, "", "Did this, such as three_bet or a statistic of your own."),
    ("could", "Could", Counted(_COULD, "{could} > 0"), "", "Had the chance to do this."),
    ("declined", "Declined", Counted(_DECLINED, "{did} = 0"), "",
     "Had the chance, and did not."),
    ("habit", "Habit", Tests("habit", HABIT_TESTS), "",
     "An action in a spot, as Leaks judges them, such as river_call."),
)
# fmt: on

FIELDS: Final = {field.name: field for field in (*_WHO, *_TABLE, *_HAND, *_PLAY)}
ON_CARDS: Final = tuple(name for name in FIELDS if name.startswith(("cards", "made_", "draw_")))
"""The fields that depend on the player's hole cards."""
SCOPE: Final = ("type", "currency", "game", "betting")
"""The fields that default to whatever was played most."""
ON_KINDS: Final = ("opponent_kind", "player_kind")
