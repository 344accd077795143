"""The hands that a filter picks, a page at a time. Nothing is added up, so nothing is narrowed."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, Final, get_args

import pyarrow as pa

from floorman_parsers.errors import FloormanError
from floorman_parsers.money import CHIPS, PLAY_MONEY
from floorman_parsers.wording import listed, unknown
from floorman_pipeline.analysis.hand_classes import MADE_HANDS
from floorman_pipeline.analysis.holding_classes import WEAKEST_FIRST
from floorman_pipeline.analysis.outline import POSTFLOP_STREETS
from floorman_pipeline.analysis.positions import POSITIONS
from floorman_pipeline.engine.outcome import Verdict
from floorman_pipeline.queries.connection import Row
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.filters import EVERYTHING, Filter, stored_label
from floorman_pipeline.queries.left_out import left_out_condition, own_entries
from floorman_pipeline.queries.lookup import look_up
from floorman_pipeline.queries.selection import (
    BIASED,
    PLAYER_HANDS,
    condition_of,
    is_biased,
    subject_of,
    why_empty,
)
from floorman_pipeline.queries.sqltext import all_of, literal, literals, one_of, page_of

_PLAYER_SORTS: Final = {
    "net": "net",
    "net_bb": "net_bb",
    "position": f"list_position([{literals(POSITIONS)}], position)",
    "cards": f"list_position([{literals(WEAKEST_FIRST)}], starting_hand)",
    **{s: f"list_position([{literals(MADE_HANDS)}], made_hand_{s})" for s in POSTFLOP_STREETS},
}
SORTS: Final = {
    "time": "epoch_us(started_at)",
    "pot": "pot_bb",
    "stakes": "big_blind",
    "verdict": f"list_position([{literals(get_args(Verdict))}], verdict)",
    **_PLAYER_SORTS,
    "ev_lost": "ev_lost_bb",
}
_MONEY_SORTS: Final = ("net", "stakes")
_RANK: Final = ("by_currency", "by_value", "by_time", "by_length", "hand_key")
_OWN_COLUMNS: Final = "hand_key, player, position, cards, action_line, net, net_bb"
_ACTIONS: Final = {"F": "fold", "X": "check", "C": "call", "B": "bet", "R": "raise"}
_MOST_KEYS_IN_A_LIST: Final = 1000


@dataclass(frozen=True, slots=True)
class HandRow:
    hand_key: str
    site: str
    hand_id: str | None
    started_at: datetime | None
    game: str | None
    betting: str | None
    format: str | None
    currency: str | None
    stakes: str | None
    table_name: str | None
    tournament_id: str | None
    board: str | None
    pot: Decimal | None
    pot_bb: float | None
    pot_type: str | None
    verdict: Verdict
    file: str
    line: int
    finding: str | None = None
    """The leading finding's message."""
    tags: tuple[str, ...] = ()
    note: str | None = None
    player: str | None = None
    """Whose the rest is. None if the filter's player was not in the hand."""
    position: str | None = None
    cards: str | None = None
    action_line: str | None = None
    net: Decimal | None = None
    net_bb: float | None = None
    ev_lost_bb: float | None = None
    """What the user's all-in-or-fold decision lost, in a list that is sorted or picked by that."""

    @property
    def summary(self) -> str:
        """The player's actions, street by street: `raise-call, check-call, check-fold`."""
        streets = filter(None, (self.action_line or "").split("/"))
        return ", ".join("-".join(_ACTIONS.get(a, a) for a in street) for street in streets)


_NAMES: Final = [each.name for each in fields(HandRow)]
_HAND_COLUMNS: Final = ", ".join(_NAMES[: _NAMES.index("finding")])


@dataclass(frozen=True, slots=True)
class HandPage:
    rows: list[HandRow]
    total: int
    note: str | None
    """Why there are no hands, or else how to read the list."""
    is_of_many: bool = False
    """Whether a hand has a row for each of several players."""


@dataclass(frozen=True, slots=True)
class Neighbours:
    number: int | None
    """The hand's place in the list, from 1. None if it is not in the list."""
    total: int
    previous: str | None = None
    next: str | None = None


def hand_page(
    db: Database, chosen: Filter, sort: str, descending: bool, offset: int, limit: int | None
) -> HandPage:
    total = _count(db, chosen)
    page = db.rows(
        f"SELECT hand_key, player FROM ({_ranked(db, chosen, sort, descending)}) "
        f"ORDER BY {_order(descending)}, player {page_of(offset, limit)}"
    )
    needs_a_player = listed_hands(db, chosen)[0] == "player_rows"
    is_of_many = needs_a_player and chosen.get("pool") == "yes"
    if not total:
        return HandPage([], 0, why_empty(db, chosen, needs_a_player), is_of_many)
    currencies = _currencies_ranked(db, chosen, sort)
    names = [stored_label("currency", code) for code in currencies]
    notes = [
        BIASED if is_biased(db, chosen) else None,
        PLAYER_HANDS if is_of_many else None,
        f"Each currency is ranked apart: {', then '.join(names)}." if names[1:] else None,
    ]
    note = " ".join(filter(None, notes)) or None
    rows = _details(db, chosen, page)
    if shows_losses(chosen, sort):
        rows = _with_losses(db, rows)
    return HandPage(rows, total, note, is_of_many)


def shows_losses(chosen: Filter, sort: str) -> bool:
    """No other list waits for grades."""
    return sort == "ev_lost" or "grade" in chosen


def rows_of_hands(db: Database, chosen: Filter, keys: Sequence[str]) -> list[HandRow]:
    return _details(db, chosen, [{"hand_key": key, "player": None} for key in keys])


def hand_keys(db: Database, chosen: Filter) -> list[str]:
    """Each hand once, the oldest first."""
    ranked = _ranked(db, chosen, "time", descending=False)
    query = f"SELECT hand_key FROM ({ranked}) ORDER BY {_order(descending=False)}"
    return list(db.long_answer(query, _distinct_keys))


def _distinct_keys(hands: pa.Table) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, hands["hand_key"].to_pylist())))


def neighbours(db: Database, key: str, chosen: Filter, sort: str, descending: bool) -> Neighbours:
    ranked, total = _ranked(db, chosen, sort, descending), _count(db, chosen)
    own = db.rows(f"FROM ({ranked}) WHERE hand_key = {literal(key)} ORDER BY {_order(descending)}")
    if not own:
        return Neighbours(None, total)
    if listed_hands(db, chosen)[0] != "hands":  # The hand may have several rows.
        ranked = f"FROM ({ranked}) WHERE hand_key <> {literal(key)}"
    before, near = _ranks_around(db, ranked, own[0], descending)

    rank = f"({', '.join(_RANK)})"
    place = f"({literals(own[0][name] for name in _RANK)})"
    same = all_of(f"{name} = {literal(own[0][name])}" for name in _RANK[:2])
    found = db.row(f"""
        SELECT (max(rank) FILTER (rank < {place}))[{len(_RANK)}] AS below,
            (min(rank) FILTER (rank > {place}))[{len(_RANK)}] AS above,
            count(*) FILTER ({same} AND rank {">" if descending else "<"} {place}) AS tied
        FROM (SELECT *, {rank} AS rank FROM ({near}))
    """)
    around = (found["above"], found["below"]) if descending else (found["below"], found["above"])
    return Neighbours(before + found["tied"] + 1, total, *around)


def _ranks_around(db: Database, ranked: str, row: Row, descending: bool) -> tuple[int, str]:
    """How many rows come before a row's value, and SQL for those at it or at the next each way.

    Only these few need their keys compared, which is slow.
    """
    own, sign = literal(row["by_value"]), ">" if descending else "<"
    alike = f"by_currency = {row['by_currency']}"
    found = db.row(f"""
        SELECT coalesce(max(by_value) FILTER ({alike} AND by_value < {own}), {own}) AS low,
            coalesce(min(by_value) FILTER ({alike} AND by_value > {own}), {own}) AS high,
            count(*) FILTER (
                by_currency {sign} {row["by_currency"]} OR {alike} AND by_value {sign} {own}
            ) AS earlier
        FROM ({ranked})
    """)
    bounds = f"{literal(found['low'])} AND {literal(found['high'])}"
    return found["earlier"], f"FROM ({ranked}) WHERE by_value BETWEEN {bounds} OR NOT {alike}"


def find_hand(db: Database, key_or_id: str) -> HandRow:
    found = look_up(db, key_or_id)
    if not found:
        raise FloormanError(f"There is no hand {key_or_id[:100]!r} in the store.")
    if len(found) > 1:
        keys = listed([row["hand_key"] for row in found[:6]], "or")
        raise FloormanError(f"More than one hand has that number. Choose one, such as {keys}.")
    return _details(db, EVERYTHING, [{**found[0], "player": None}])[0]


def listed_hands(db: Database, chosen: Filter) -> tuple[str, str]:
    """The view that the list reads, and the condition on it."""
    counted, pool = chosen.get("counted"), chosen.get("pool") == "yes"
    if chosen.only("play") or counted == "yes" or (pool and counted != "no"):
        return "player_rows", condition_of(db, chosen)
    condition = chosen.condition(db)
    if counted == "no":
        condition += f" AND {left_out_condition(db, chosen)}"
    elif "player" in chosen:
        dealt_in = f"SELECT hand_key FROM player_rows WHERE {subject_of(db, chosen)}"
        condition += f" AND (hand_key IN ({dealt_in}) OR len({own_entries(db, chosen)}) > 0)"
    return "hands", condition


def _count(db: Database, chosen: Filter) -> int:
    view, condition = listed_hands(db, chosen)
    return int(db.row(db.sums(view, condition, [], ["hands"]))["hands"] or 0)


def _ranked(db: Database, chosen: Filter, sort: str, descending: bool) -> str:
    if sort not in SORTS:
        raise unknown("order", sort, SORTS)
    view, condition = listed_hands(db, chosen)
    source, player = f"(FROM {view} WHERE {condition})", "player" if view != "hands" else "NULL"
    value = SORTS[sort]
    if view == "hands" and sort in _PLAYER_SORTS:
        own, value = f"SELECT hand_key, max({value}) AS own_value FROM player_rows", "own_value"
        source += f" LEFT JOIN ({own} WHERE {subject_of(db, chosen)} GROUP BY 1) USING (hand_key)"
    if sort == "ev_lost":
        source += f" LEFT JOIN ({_losses(db)}) USING (hand_key)"
    last = literal(float("-inf" if descending else "inf"))
    place = "0"
    if currencies := _currencies_ranked(db, chosen, sort):
        known = f"list_position([{literals(currencies)}], currency)"
        place = f"coalesce(if({value} IS NULL, NULL, {known}), {len(currencies) + 1})"
    return f"""
        SELECT hand_key, {player} AS player, {"-" if descending else ""}{place} AS by_currency,
            coalesce({value}::DOUBLE, {last}) AS by_value,
            coalesce(epoch_us(started_at), 0) AS by_time, strlen(hand_key) AS by_length
        FROM {source}
    """


def _losses(db: Database) -> str:
    db.grades.table()
    return "SELECT hand_key, max(ev_lost_bb) AS ev_lost_bb FROM graded_decisions GROUP BY 1"


def _with_losses(db: Database, hands: list[HandRow]) -> list[HandRow]:
    lost = {row["hand_key"]: row["ev_lost_bb"] for row in db.rows(_losses(db))}
    return [replace(hand, ev_lost_bb=lost.get(hand.hand_key)) for hand in hands]


def _currencies_ranked(db: Database, chosen: Filter, sort: str) -> list[str]:
    """For a sort by an amount: real money first, the most played first, then play, then chips."""
    if sort not in _MONEY_SORTS:
        return []
    view, condition = listed_hands(db, chosen)
    rows = db.rows(f"""
        SELECT currency FROM {view} WHERE {condition} AND currency IS NOT NULL GROUP BY 1
        ORDER BY currency = {literal(CHIPS)}, currency = {literal(PLAY_MONEY)}, count(*) DESC, 1
    """)
    return [row["currency"] for row in rows]


def _order(descending: bool) -> str:
    return ", ".join(f"{name} {'DESC' if descending else 'ASC'}" for name in _RANK)


def _details(db: Database, chosen: Filter, page: Sequence[Row]) -> list[HandRow]:
    if not page:
        return []
    keys = [row["hand_key"] for row in page]
    wanted = one_of("hand_key", keys)
    if len(keys) > _MOST_KEYS_IN_A_LIST:
        wanted = (
            f"hand_key IN (SELECT unnest(string_split({literal(chr(10).join(keys))}, chr(10))))"
        )
    uncounted = f"{own_entries(db, chosen)}[1] AS own"
    hands = _by_hand(db.rows(f"SELECT {_HAND_COLUMNS}, {uncounted} FROM hands WHERE {wanted}"))
    findings = _by_hand(
        db.rows(f"SELECT hand_key, message FROM stored_findings WHERE {wanted} ORDER BY seq")
    )
    players = _by_hand(
        db.around_hands(wanted).rows(
            f"SELECT {_OWN_COLUMNS} FROM player_rows "
            f"WHERE {wanted} AND {subject_of(db, chosen)} ORDER BY player"
        )
    )

    def describe(key: str, player: str | None) -> HandRow:
        values: dict[str, Any] = dict(hands[key][0])
        own = values.pop("own") or {}
        own = next((row for row in players.get(key, []) if player in (None, row["player"])), own)
        return HandRow(
            **(values | own),
            finding=findings[key][0]["message"] if key in findings else None,
            tags=tuple(db.settings.hand_tags.get(key, ())),
            note=db.settings.hand_notes.get(key),
        )

    return [describe(row["hand_key"], row["player"]) for row in page]


def _by_hand(rows: list[Row]) -> dict[str, list[Row]]:
    grouped: dict[str, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row["hand_key"], []).append(row)
    return grouped
