"""The kinds of value that filters take: how each is read, worded and turned into SQL."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any, Final, Protocol
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from floorman_parsers.cards import RANKS, SUITS, parse_cards
from floorman_parsers.errors import FloormanError
from floorman_parsers.money import CHIPS, ONE, PLAY_MONEY, parse_money, plain_money
from floorman_parsers.wording import unknown
from floorman_pipeline.analysis.lines import read_line, read_spot
from floorman_pipeline.analysis.positions import POSITIONS
from floorman_pipeline.queries.card_ranges import starting_hands
from floorman_pipeline.queries.lines import began_with, check_possible, players_in
from floorman_pipeline.queries.sqltext import all_of, is_among, literal, one_of
from floorman_pipeline.store.userdata import Settings, checks, currencies

ALL: Final = "all"
NONE: Final = "none"
EXACTLY: Final = "exactly:"
"""Before a stored value, percent-encoded, that its filter would refuse or misread if typed."""


def stored_text(value: str) -> str:
    """A filter's value as the store has it."""
    return unquote(value.removeprefix(EXACTLY)) if value.startswith(EXACTLY) else value


class Context(Protocol):
    """What a condition needs to know of the store."""

    @property
    def zone(self) -> ZoneInfo: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def rows(self) -> Callable[[str], list[dict[str, Any]]]: ...

    def people_named(self, name: str) -> list[tuple[str, str]]: ...

    def side_table(self, query: str) -> str: ...

    def own_condition(self, name: str, test: str, whose: str) -> str: ...


class Kind:
    """Plain text, matched exactly."""

    metavar = "TEXT"
    several = True
    """Whether `,` parts alternatives and `&` parts requirements."""
    keywords: tuple[str, ...] = (ALL, NONE)
    none_label = "None"
    exclusive = True
    """Whether no hand can match two different values."""
    choices: Mapping[str, str] = {}
    """Each possible value with its label, where they are known in advance."""
    may_end_in_plus = False

    def read(self, text: str) -> str:
        """One value in its standard spelling. Raises FloormanError if it is not one."""
        return text

    def check_together(self, parts: Sequence[str]) -> None:
        """Raises FloormanError if the commas between these were not meant as "or"."""

    def picks(self, value: str, stored: str) -> bool:
        """Whether a value that was read from stored text still picks that text."""
        return value == stored

    def label(self, value: str) -> str:
        return self.choices.get(value, value)

    def value_of(self, column: str, context: Context) -> str:
        """SQL for a row's value."""
        return column

    def condition(self, column: str, value: str, context: Context) -> str:
        return f"{column} = {literal(value)}"

    def exact_condition(self, column: str, stored: str, context: Context) -> str:
        return f"({self.value_of(column, context)})::VARCHAR = {literal(stored)}"


class Text(Kind):
    def __init__(
        self, metavar: str, read: Callable[[str], str] = str, label: Callable[[str], str] = str
    ) -> None:
        self.metavar, self._read, self._label = metavar, read, label

    def read(self, text: str) -> str:
        return self._read(text)

    def label(self, value: str) -> str:
        return self._label(value)


class Currency(Kind):
    metavar = "CODE"

    def read(self, text: str) -> str:
        return checks.currency(text)

    def label(self, value: str) -> str:
        return {PLAY_MONEY: "play money", CHIPS: "chips"}.get(value, value)

    def condition(self, column: str, value: str, context: Context) -> str:
        def is_in_use(code: str) -> bool:
            used = "SELECT currency FROM hands UNION ALL SELECT currency FROM tournaments"
            return bool(context.rows(f"FROM ({used}) WHERE currency = {literal(code)} LIMIT 1"))

        return super().condition(column, currencies.known(value, is_in_use), context)


def loosely(text: str) -> str:
    return re.sub(r"[\s_'/+-]", "", text.casefold())  # In an address, UTG+1 arrives as UTG 1.


class Choice(Kind):
    """One of a known set, by its value or its label, whatever the case and hyphens."""

    metavar = "NAME"

    def __init__(
        self, what: str, choices: Mapping[str, str] | Iterable[str], **aliases: str
    ) -> None:
        self._what = what
        if not isinstance(choices, Mapping):
            choices = {value: value[0].upper() + value[1:].replace("_", " ") for value in choices}
        self.choices = choices
        names = {label: value for value, label in choices.items()} | {v: v for v in choices}
        self._spellings = {loosely(name): value for name, value in (names | aliases).items()}

    def find(self, text: str) -> str | None:
        return self._spellings.get(loosely(text))

    def read(self, text: str) -> str:
        if (value := self.find(text)) is None:
            raise unknown(self._what, text, self.choices)
        return value


class Tests(Choice):
    """A choice in which each value has a condition of its own."""

    exclusive = False
    keywords = ()

    def __init__(self, what: str, tests: Mapping[str, tuple[str, str]]) -> None:
        super().__init__(what, {value: label for value, (label, _) in tests.items()})
        self._tests = tests

    def condition(self, column: str, value: str, context: Context) -> str:
        return self._tests[value][1]

    def exact_condition(self, column: str, stored: str, context: Context) -> str:
        return self.condition(column, self.read(stored), context)


class Counted(Tests):
    """A statistic. Any other name may be one of the user's own, which only the store knows."""

    def __init__(self, tests: Mapping[str, tuple[str, str]], own_test: str) -> None:
        super().__init__("statistic", tests)
        self.own_test = own_test
        """On the counts of one of the user's own, written `{did}` and `{could}`."""

    def read(self, text: str) -> str:
        return self.find(text) or text


class Positions(Choice):
    """A group such as EP, or an exact position such as UTG, which has a column of its own."""

    exclusive = False

    def condition(self, column: str, value: str, context: Context) -> str:
        return f"{column if value in POSITIONS else f'exact_{column}'} = {literal(value)}"


class InSideTable(Kind):
    """A choice whose values are in one of `side_tables`. The field's column is the key there."""

    metavar = "NAME"

    def __init__(self, choice: Choice, query: Callable[[Settings], str]) -> None:
        self._choice, self._query = choice, query
        self.choices, self.exclusive = choice.choices, choice.exclusive

    def read(self, text: str) -> str:
        return self._choice.read(text)

    def value_of(self, column: str, context: Context) -> str:
        return f"(SELECT value FROM {self._table(context)} WHERE key = {column})"

    def condition(self, column: str, value: str, context: Context) -> str:
        test = self._choice.condition("value", value, context)
        return f"({column}) IN (SELECT key FROM {self._table(context)} WHERE {test})"

    def _table(self, context: Context) -> str:
        return context.side_table(self._query(context.settings))


class Flag(Choice):
    metavar = "yes|no"

    def __init__(self, yes: str = "Yes", no: str = "No") -> None:
        super().__init__("answer", {"yes": yes, "no": no}, true="yes", false="no", y="yes", n="no")

    def condition(self, column: str, value: str, context: Context) -> str:
        return column if value == "yes" else f"NOT ({column})"


_NUMBER: Final = r"(\d{1,9}(?:\.\d{1,6})?)"
_SPAN: Final = re.compile(rf"{_NUMBER}(?:(\+)|-{_NUMBER})?", re.ASCII)


class Span(Kind):
    """`20-40`, `100+` or one number. Only a span of whole numbers includes its top."""

    metavar = "RANGE"
    exclusive = False
    may_end_in_plus = True

    def __init__(self, unit: str = "", edges: Iterable[float] = ()) -> None:
        self._unit = unit
        self.edges = tuple(edges)
        """Where a breakdown parts the values. Empty for whole numbers."""
        spans = [f"{low}-{high}" for low, high in pairwise(self.edges)]
        self.choices = {v: v + unit for v in [*spans, *(f"{top}+" for top in self.edges[-1:])]}

    def read(self, text: str) -> str:
        value = re.sub(r"\s|bb|%|-?max", "", text.lower()).replace("..", "-")
        if not (match := _SPAN.fullmatch(value)):
            raise FloormanError(f"{text!r} is not a number or a range such as 20-40 or 100+.")
        if match[3] and Decimal(match[3]) <= Decimal(match[1]):
            raise FloormanError(f"The range {text!r} must end above where it starts.")
        return value

    def label(self, value: str) -> str:
        return value + self._unit

    def condition(self, column: str, value: str, context: Context) -> str:
        low, dash, high = value.removesuffix("+").partition("-")
        if dash:
            return f"{column} >= {low} AND {column} {'<' if self.edges else '<='} {high}"
        return f"{column} {'>=' if value.endswith('+') else '='} {low}"


class Stakes(Kind):
    metavar = "SB/BB"

    def read(self, text: str) -> str:
        amounts = [parse_money(part) for part in text.split("/")]
        return _stakes(amounts, "USD" if any(amount % ONE for amount in amounts) else CHIPS)

    def check_together(self, parts: Sequence[str]) -> None:
        if len({"/" in part for part in parts}) > 1:
            raise FloormanError(
                "Write stakes with a point and no thousands comma, such as 0.25/0.50 or 1000/2000."
            )

    def picks(self, value: str, stored: str) -> bool:
        return "/" in stored and stored in _spellings(value)

    def label(self, value: str) -> str:
        return "/".join(f"{Decimal(part):,f}" for part in value.split("/"))

    def condition(self, column: str, value: str, context: Context) -> str:
        return one_of(column, _spellings(value))


def _spellings(stakes: str) -> list[str]:
    amounts = [parse_money(part) for part in stakes.split("/")]
    return [_stakes(amounts, currency) for currency in ("USD", CHIPS)]


def _stakes(amounts: list[int], currency: str) -> str:
    return "/".join(plain_money(amount, currency) for amount in amounts)


class HoleCards(Kind):
    metavar = "RANGE"
    exclusive = False
    may_end_in_plus = True
    _EXACT = re.compile(f"(?:[{RANKS}][{SUITS}] ?)+", re.IGNORECASE)

    def read(self, text: str) -> str:
        if not self._EXACT.fullmatch(text):
            starting_hands(text)
            return text
        cards = parse_cards(text)
        if len(set(cards)) < len(cards):
            raise FloormanError(f"{text!r} holds the same card twice.")
        return "".join(cards)

    def condition(self, column: str, value: str, context: Context) -> str:
        if self._EXACT.fullmatch(value):
            return all_of(f"contains(cards, {literal(card)})" for card in parse_cards(value))
        return one_of(column, starting_hands(value))


class Opening(Kind):
    """The line with which a hand began."""

    metavar = "LINE"
    several = False
    keywords = ()
    may_end_in_plus = True

    def read(self, text: str) -> str:
        return str(read_line(text))

    def condition(self, column: str, value: str, context: Context) -> str:
        check_possible(line := read_line(value), context.rows)
        return began_with(line)

    def exact_condition(self, column: str, stored: str, context: Context) -> str:
        return self.condition(column, stored, context)


class OwnTurn(Opening):
    """A line that ends with the player's own turn."""

    def read(self, text: str) -> str:
        return str(read_spot(text))

    def condition(self, column: str, value: str, context: Context) -> str:
        check_possible(spot := read_spot(value), context.rows)
        return players_in(spot)


class Lookup(Kind):
    """Text that is put into a condition wherever that has `{}`."""

    exclusive = False
    keywords = ()

    def __init__(self, metavar: str, *, several: bool = True) -> None:
        self.metavar, self.several = metavar, several

    def condition(self, column: str, value: str, context: Context) -> str:
        return column.replace("{}", literal(value))

    def exact_condition(self, column: str, stored: str, context: Context) -> str:
        return self.condition(column, stored, context)


class Person(Kind):
    """A screen name, which may hold any character."""

    metavar = "NAME"
    several = False
    keywords = ()

    def condition(self, column: str, value: str, context: Context) -> str:
        return is_among(column, context.people_named(value))

    def exact_condition(self, column: str, stored: str, context: Context) -> str:
        return self.condition(column, stored, context)


class Seated(Person):
    def condition(self, column: str, value: str, context: Context) -> str:
        named = super().condition(column, value, context)
        return f"hand_key IN (SELECT hand_key FROM player_rows WHERE {named} AND NOT anonymous)"
