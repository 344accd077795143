"""The user's own statistics, counted from the decisions when they are first asked for."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Final, get_args

import pyarrow as pa

from floorman_parsers.errors import FloormanError
from floorman_parsers.wording import unknown
from floorman_pipeline.queries.conditions import (
    DECISION_COLUMNS,
    HAND_COLUMNS,
    SHARED_COLUMNS,
    Condition,
    read_condition,
)
from floorman_pipeline.queries.connection import TableCache
from floorman_pipeline.queries.figures import Results, built_in
from floorman_pipeline.queries.kinds import loosely
from floorman_pipeline.queries.sandbox import Sandbox, reading_only
from floorman_pipeline.queries.sqltext import PLAYER_IN_HAND
from floorman_pipeline.store.userdata.definitions import SavedStatistic
from floorman_pipeline.tables.statistics import MEASURES, Group, OncePer, Statistic

GROUPS: Final = ("all", "summary", *get_args(Group))
"""The names that stand for several statistics."""
EVERYONE: Final = "true"

_KEY: Final = re.compile("[a-z][a-z0-9_]{0,39}")
_ENDINGS: Final = ("_did", "_could", "_low", "_high", "_rate")
_ON_CARDS: Final = ("cards", "starting_hand", "made_hand", "draw", "all_in_equity")
_ONCE_PER: Final[dict[str, OncePer]] = {each: each for each in get_args(OncePer)}
_COUNTS: Final = {
    "hand": ("coalesce(bool_or(held), false)", "1"),
    "street": ("count(DISTINCT betting_round) FILTER (held)", "count(DISTINCT betting_round)"),
    "decision": ("count(*) FILTER (held)", "count(*)"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnStatistic(Statistic):
    is_on_cards: bool
    """Whether it asks what cards the player held."""
    table: str
    """Has its two counts, for each `PLAYER_IN_HAND` with a chance among those asked about."""


def key_of(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def is_reserved(key: str) -> bool:
    names = (*GROUPS, *(each.name for each in fields(Results)))
    return key in names or key.endswith(_ENDINGS) or built_in(key) is not None


def check_key(key: str) -> str:
    """A key names columns beside the built-in ones, so it may be none of theirs."""
    if not _KEY.fullmatch(key):
        raise FloormanError(
            f"{key[:60]!r} cannot be a key. Use up to 40 letters, digits and underscores, "
            "starting with a letter, such as bb_defence."
        )
    if taken := built_in(key):
        raise FloormanError(f"{key} is the built-in {taken.title}. Use a key such as my_{key}.")
    if is_reserved(key):
        raise FloormanError(f"{key} has a meaning already. Use a key such as {key}_stat.")
    return key


def key_among(saved: Mapping[str, SavedStatistic], name: str) -> str:
    """The key of one of the user's statistics, given that or its title."""
    spellings = {loosely(each.title): key for key, each in saved.items() if each.title}
    spellings |= {loosely(key): key for key in saved}
    if key := name if name in saved else spellings.get(loosely(name)):
        return key
    raise unknown("statistic", name, [*saved, *MEASURES])


class OwnStatistics:
    """`whose` is SQL on `site`, `player` and `is_hero`. The fewer players, the less is counted."""

    def __init__(
        self,
        saved: Mapping[str, SavedStatistic],
        open_sandbox: Callable[[], Sandbox],
        tables: TableCache,
    ) -> None:
        self._saved, self._open_sandbox, self._tables = saved, open_sandbox, tables
        self._faults: dict[str, str] = {}

    def named(self, name: str, whose: str) -> OwnStatistic:
        """A saved one. Raises a FloormanError that says why, if it cannot be counted."""
        key = key_among(self._saved, name)
        with _blaming(f"Your statistic {key} cannot be counted. "):
            return self._counted(key, self._saved[key], whose)

    def tried(self, key: str, draft: SavedStatistic, whose: str) -> OwnStatistic:
        """One that is not saved yet. Each condition is checked alone, to say which is wrong."""
        could, did = self._conditions(draft)
        for part, condition in (("could", could), ("did", did)):
            with _blaming(f"In `{part}`: "):
                condition.check_names()
                self._check_type(condition)
        return self._counted(key, draft, whose)

    def condition(self, name: str, test: str, whose: str) -> str:
        """SQL on `player_rows`. The test is of `{did}` and `{could}`."""
        own = self.named(name, whose)
        test = test.format(did=own.did_column, could=own.could_column)
        return f"({PLAYER_IN_HAND}) IN (SELECT {PLAYER_IN_HAND} FROM {own.table} WHERE {test})"

    def is_on_cards(self, name: str) -> bool:
        return _is_on_cards(*self._conditions(self._saved[key_among(self._saved, name)]))

    def columns_in(self, query: str) -> list[str]:
        """The keys of those whose counts a query names."""
        return [k for k in self._saved if re.search(rf"(?i)\b{re.escape(k)}_(did|could)\b", query)]

    @cached_property
    def _sandbox(self) -> Sandbox:
        return self._open_sandbox()

    def _conditions(self, saved: SavedStatistic) -> tuple[Condition, Condition]:
        def read(part: str, text: str) -> Condition:
            with _blaming(f"In `{part}`: "), self._sandbox.cursor() as cursor:
                return read_condition(text, cursor)

        return read("could", saved.could), read("did", saved.did)

    def _check_type(self, condition: Condition) -> None:
        rows = _rows(condition.columns(), EVERYONE, of_decisions=True)
        query = f"SELECT {condition.sql} FROM {rows} WHERE {condition.sql} IS NULL"
        with self._sandbox.cursor() as cursor:
            [kind] = reading_only(cursor, query, 0).to_arrow_table().schema.types
        if not (pa.types.is_boolean(kind) or pa.types.is_integer(kind)):
            raise FloormanError("It must be true or false, as kind = 'raise' or bets > 0 is.")

    def _counted(self, key: str, saved: SavedStatistic, whose: str) -> OwnStatistic:
        if not (once_per := _ONCE_PER.get(saved.once_per)):
            raise unknown("way of counting", saved.once_per, _ONCE_PER)
        could, did = self._conditions(saved)
        query = _counts(check_key(key), could, did, once_per, whose)
        return OwnStatistic(
            key=key,
            title=saved.title or key,
            group="own",
            definition=f"{did.text}, where {could.text}",
            could=could.text,
            did=did.text,
            once_per=once_per,
            is_on_cards=_is_on_cards(could, did),
            table=self._tables.table_of(query, lambda: self._run(query)),
        )

    def _run(self, query: str) -> pa.Table:
        """A fault is kept, as it may have taken all the time allowed to show itself."""
        if query not in self._faults:
            try:
                with self._sandbox.cursor() as cursor:
                    counts: pa.Table = reading_only(cursor, query).to_arrow_table()
                    return counts
            except FloormanError as error:
                self._faults[query] = str(error)
        raise FloormanError(self._faults[query])


@contextmanager
def _blaming(words: str) -> Iterator[None]:
    """DuckDB's own pointer is dropped, as it points into our query."""
    try:
        yield
    except FloormanError as error:
        raise FloormanError(words + re.split(r"\s*LINE \d+:", str(error))[0]) from None


def _is_on_cards(*conditions: Condition) -> bool:
    return any(name.startswith(_ON_CARDS) for each in conditions for name in each.columns())


def _counts(key: str, could: Condition, did: Condition, once_per: OncePer, whose: str) -> str:
    """A statistic that says nothing of a decision is one of the hand, and counts even a walk."""
    names = could.columns() | did.columns()
    of_decisions = once_per != "hand" or bool(names & (DECISION_COLUMNS.keys() - SHARED_COLUMNS))
    street = "betting_round, " * (once_per == "street")
    done, chances = _COUNTS[once_per]
    return f"""
        SELECT {PLAYER_IN_HAND},
            ({done})::SMALLINT AS {key}_did, ({chances})::SMALLINT AS {key}_could
        FROM (
            SELECT {PLAYER_IN_HAND}, {street}{did.sql}::BOOLEAN AS held
            FROM {_rows(names, whose, of_decisions)} WHERE {could.sql}
        )
        GROUP BY {PLAYER_IN_HAND}
    """


def _rows(names: set[str], whose: str, of_decisions: bool) -> str:
    """Each decision with its player's hand. A side of which nothing is asked is not read."""
    rows = f"player_hands WHERE {whose}"
    if of_decisions:
        decisions = f"(FROM decisions WHERE had_choice AND {whose})"
        of_hand = sorted(names & HAND_COLUMNS.keys())
        hands = f"(SELECT {', '.join([PLAYER_IN_HAND, *of_hand])} FROM {rows})"
        rows = f"{decisions} JOIN {hands} USING ({PLAYER_IN_HAND})" if of_hand else decisions
    return f"(FROM {rows}) AS decisions"
