"""A choice of hands, held as the same strings that a URL or a command line gives."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Final, TypeAlias
from urllib.parse import quote
from zoneinfo import ZoneInfo

from floorman_parsers.errors import FloormanError
from floorman_parsers.wording import listed, unknown
from floorman_pipeline.queries.fields import FIELDS, ON_CARDS, Field, Level
from floorman_pipeline.queries.kinds import ALL, EXACTLY, NONE, Context, Counted, stored_text
from floorman_pipeline.queries.sqltext import all_of, any_of
from floorman_pipeline.queries.time_kinds import stretch_of
from floorman_pipeline.store.userdata import checks

_Single: TypeAlias = str | bool | int | float | Decimal | date
FilterValue: TypeAlias = _Single | Iterable[_Single] | None

_PLACE_OF: Final = {name: place for place, name in enumerate(FIELDS)}
_LONGEST_VALUE: Final = 2000
_LOST_PLUS: Final = re.compile(r"(?<=[\dTJQKAso]) (?=[,&]|$| +[,/])", re.IGNORECASE)


class Filter(Mapping[str, str]):
    """Immutable and hashable. `dict(filter)` is its URL's parameters; `Filter(params)` reads them.

    In a value, `,` means or and `&` means and: `Filter(position="CO,BTN", did="pfr&cbet_flop")`.
    A list means the same as commas. None and empty values are dropped. Anything that is wrong
    raises a FloormanError that says which part.
    """

    _values: dict[str, str]

    def __init__(self, params: Mapping[str, FilterValue] | None = None, /, **more: FilterValue):
        given = {**(params._values if isinstance(params, Filter) else params or {}), **more}
        if strange := [name for name in given if name not in FIELDS]:
            raise unknown("filter", strange[0], FIELDS)
        unread = more if isinstance(params, Filter) else given
        values = {
            name: _read(FIELDS[name], given[name]) if name in unread else str(given[name])
            for name in sorted(given, key=_PLACE_OF.__getitem__)
        }
        self._values = {name: value for name, value in values.items() if value}
        self._check_together()

    @classmethod
    def from_address(cls, params: Mapping[str, str]) -> "Filter":
        """The filters among an address's parameters, where the `+` of `TT+` arrives as a space."""
        return cls(
            {
                name: _with_plus(FIELDS[name], text) if FIELDS[name].kind.may_end_in_plus else text
                for name, text in params.items()
                if name in FIELDS
            }
        )

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __repr__(self) -> str:
        return f"Filter({', '.join(f'{name}={value!r}' for name, value in self.items())})"

    def replace(self, **values: FilterValue) -> "Filter":
        """The filter with these values instead of its own. None removes one."""
        return Filter(self, **values)

    def narrow(self, **values: str) -> "Filter":
        """The filter for one of the groups into which this one's hands fall."""
        return Filter(self, **{name: self._and(name, value) for name, value in values.items()})

    def pin(self, **stored: str | None) -> "Filter":
        """`narrow`, for values that come from the store, however odd."""
        return self.narrow(**{name: value_for(name, text) for name, text in stored.items()})

    def during(self, first: date, last: date, zone: ZoneInfo) -> "Filter":
        """The part of this filter from one day to another."""
        since = max([str(first), *self.chosen("since")], key=lambda t: stretch_of(t, zone)[0])
        until = min([str(last), *self.chosen("until")], key=lambda t: stretch_of(t, zone)[1])
        if stretch_of(since, zone)[0] >= stretch_of(until, zone)[1]:
            return self.narrow(day=NONE)  # No hand is both within dates and without one.
        return self.replace(since=since, until=until)

    def only(self, *levels: Level) -> "Filter":
        return Filter({name: value for name, value in self.items() if FIELDS[name].level in levels})

    def chosen(self, name: str) -> list[str]:
        """The separate values given for one field. Empty if it is unset or `all`."""
        return [value for group in self._groups(name) for value in group]

    def stored(self, name: str) -> list[str]:
        """`chosen`, as the store writes them."""
        return [stored_text(value) for value in self.chosen(name)]

    @property
    def is_on_cards(self) -> bool:
        """Whether it asks what cards the player held."""
        return any(self.chosen(name) for name in ON_CARDS)

    @property
    def own_statistics(self) -> list[str]:
        """The names in it that can only be of the user's own statistics."""
        return [v for name in self for v in self.chosen(name) if _is_own(FIELDS[name], v)]

    def labels(self, zone: ZoneInfo, titles: Mapping[str, str] | None = None) -> dict[str, str]:
        """Each field in words, such as `Position: CO or BTN`. `titles` are of `own_statistics`."""
        return {n: f"{FIELDS[n].title}: {self._label(n, zone, titles or {})}" for n in self}

    def condition(self, context: Context, whose: str = "true", **columns: str) -> str:
        """SQL for every field but those that say whose hands are meant.

        It may be wrong of rows beyond `whose`, as the user's statistics are not counted there.
        `columns` gives a field's column, where the table that is asked has another name for it.
        """
        fields = {n: replace(FIELDS[n], column=columns.get(n, FIELDS[n].column)) for n in self}
        return all_of(
            any_of(_condition(field, value, context, whose) for value in group)
            for name, field in fields.items()
            if field.level != "who"
            for group in self._groups(name)
        )

    def _groups(self, name: str) -> list[list[str]]:
        kind, text = FIELDS[name].kind, self._values.get(name)
        if text is None:
            return []
        groups = [group.split(",") for group in text.split("&")] if kind.several else [[text]]
        return [group for group in groups if not (ALL in kind.keywords and ALL in group)]

    def _and(self, name: str, value: str) -> str:
        groups = self._groups(name)
        if FIELDS[name].kind.exclusive or not (groups and FIELDS[name].kind.several):
            return value
        return "&".join([*(",".join(group) for group in groups if value not in group), value])

    def _label(self, name: str, zone: ZoneInfo, titles: Mapping[str, str]) -> str:
        def label(value: str) -> str:
            is_own = _is_own(FIELDS[name], value)
            return titles.get(value, value) if is_own else label_of(FIELDS[name], value, zone)

        groups = (map(label, each) for each in self._groups(name))
        return " and ".join(listed(labels, "or") for labels in groups) or ALL

    def _check_together(self) -> None:
        if "player" in self and self._values.get("pool") == "yes":
            raise FloormanError("Choose either one player or the pool, not both.")
        since, until, zone = self.chosen("since"), self.chosen("until"), ZoneInfo("UTC")
        if not since or not until or NONE in since + until:
            return
        if stretch_of(since[0], zone)[0] >= stretch_of(until[0], zone)[1]:
            raise FloormanError(
                f"The dates are in the wrong order: {since[0]} is after {until[0]}."
            )


@lru_cache(maxsize=1 << 14)
def value_for(name: str, stored: str | None) -> str:
    """The value by which a filter picks what the store holds. It never fails."""
    if stored is None:
        return NONE
    field = FIELDS[name]
    kind, is_marked = field.kind, stored.startswith(EXACTLY)
    with suppress(FloormanError):
        value = _read(field, stored)
        is_one = not (kind.several and {",", "&"} & set(value)) and value not in kind.keywords
        if value and is_one and not is_marked and kind.picks(value, stored):
            return value
    return EXACTLY + quote(stored, safe="")


def stored_label(name: str, stored: str | None) -> str:
    """Words for what the store holds. It never fails."""
    return _value_label(FIELDS[name], value_for(name, stored))


def label_of(field: Field, value: str, zone: ZoneInfo) -> str:
    if field.name == "session" and value != NONE:
        return f"{stretch_of(value.split('/')[0], zone)[0].astimezone(zone):%Y-%m-%d %H:%M}"
    return _value_label(field, value)


def _value_label(field: Field, value: str) -> str:
    if value == NONE and NONE in field.kind.keywords:
        return field.kind.none_label
    if value.startswith(EXACTLY):
        return stored_text(value) or "(blank)"
    return field.kind.label(value)


def _is_own(field: Field, value: str) -> bool:
    return isinstance(field.kind, Counted) and not field.kind.find(stored_text(value))


def _condition(field: Field, value: str, context: Context, whose: str) -> str:
    if isinstance(field.kind, Counted) and _is_own(field, value):
        return context.own_condition(value, field.kind.own_test, whose)
    if value == NONE and NONE in field.kind.keywords:
        return f"({field.kind.value_of(field.column, context)}) IS NULL"
    if value.startswith(EXACTLY):
        return field.kind.exact_condition(field.column, stored_text(value), context)
    return field.kind.condition(field.column, value, context)


def _with_plus(field: Field, text: str) -> str:
    """Where a plus makes no sense, as after `AhKh`, the space was only a space."""
    with suppress(FloormanError):
        return _read(field, _LOST_PLUS.sub("+", text))
    return text


def _read(field: Field, given: FilterValue) -> str:
    text = _text(given)
    try:
        if len(checks.text(text)) > _LONGEST_VALUE and EXACTLY not in text:
            raise FloormanError("The value is too long.")
        if not field.kind.several:
            return text and _read_one(field, text)
        groups = [[part.strip() for part in group.split(",")] for group in text.split("&")]
        for group in groups:
            field.kind.check_together([part for part in group if _is_typed(field, part)])
        read = (dict.fromkeys(_read_one(field, part) for part in each if part) for each in groups)
        return "&".join(",".join(group) for group in read if group)
    except FloormanError as error:
        raise FloormanError(f"{field.title}: {error}") from None


def _is_typed(field: Field, text: str) -> bool:
    """Whether it is a value for the field's kind to read."""
    # Every stored time can be typed, so a date has no exact form.
    is_exact = text.startswith(EXACTLY) and field.column != "started_at"
    return bool(text) and not is_exact and text.lower() not in field.kind.keywords


def _read_one(field: Field, text: str) -> str:
    if _is_typed(field, text):
        return field.kind.read(text)
    return text if text.startswith(EXACTLY) else text.lower()


def _text(value: FilterValue) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return (value.astimezone(UTC) if value.tzinfo else value).isoformat(timespec="seconds")
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_text, value))
    return str(value)


EVERYTHING: Final = Filter()
