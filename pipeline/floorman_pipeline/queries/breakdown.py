"""Results and statistics, in total or for each group of one or two dimensions."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import floor
from typing import Any, Final, NamedTuple

from floorman_parsers.errors import FloormanError
from floorman_pipeline.queries import figures
from floorman_pipeline.queries.connection import Row
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.dimensions import (
    DIMENSIONS,
    ROOM_END,
    Dimension,
    dimensions_named,
    natural_place,
)
from floorman_pipeline.queries.fields import FIELDS
from floorman_pipeline.queries.figures import Rate, Results
from floorman_pipeline.queries.filters import Filter, label_of, value_for
from floorman_pipeline.queries.kinds import stored_text
from floorman_pipeline.queries.measures import measures_of
from floorman_pipeline.queries.parts import counts_of, parts_by, time_slots
from floorman_pipeline.queries.selection import (
    Selection,
    is_of_everyone,
    is_of_others,
    is_on_cards,
    select,
    whose_rows,
)
from floorman_pipeline.queries.sessions import stretches
from floorman_pipeline.queries.sqltext import constant_rows
from floorman_pipeline.queries.time_kinds import session_value
from floorman_pipeline.tables.statistics import Measure
from floorman_pipeline.tables.totals import MONEY_TOTALS, RESULT_TOTALS

_PEOPLE: Final = ("player", "opponent")


class Category(NamedTuple):
    """One value of one dimension. They sort in their natural order, or else the largest first."""

    rank: tuple[Any, ...]
    value: str | None
    """As the dimension's filter takes it. None where the hands have none."""
    label: str
    room: str | None
    """Of a person."""


@dataclass(frozen=True, slots=True)
class Group:
    categories: tuple[Category, ...]
    """One for each dimension."""
    filter: Filter
    """Opens the group's hands."""
    results: Results
    rates: dict[str, Rate]

    @property
    def value(self) -> str | None:
        """In the first dimension. None for the total."""
        return self.categories[0].value if self.categories else None

    @property
    def label(self) -> str:
        return ", ".join(each.label for each in self.categories) if self.categories else "Total"


@dataclass(frozen=True, slots=True)
class Breakdown:
    selection: Selection
    dimensions: list[Dimension]
    statistics: list[str]
    """The keys of each group's rates."""
    groups: list[Group]
    """Empty if no hands match. With no dimension, the total is the only one."""
    skipped: dict[str, str]
    """Why each of the user's statistics that has no rate is left out. The notes say so too."""

    @property
    def dimension(self) -> Dimension | None:
        return self.dimensions[0] if self.dimensions else None


def breakdown(
    db: Database, chosen: Filter, by: str | None = None, statistics: Iterable[str] = ()
) -> Breakdown:
    dimensions = dimensions_named(by)
    names = [each.name for each in dimensions]
    if is_of_everyone(chosen, names) and is_on_cards(db, chosen, names):
        chosen = chosen.replace(pool=True)  # Shown hands are never set beside the user's.
    everyone = is_of_everyone(chosen, names)
    measures = measures_of(
        db, statistics, whose_rows(db, chosen, everyone), beside_the_user=everyone
    )
    selection = select(db, chosen, names)
    groups = groups_of(db, selection, dimensions, measures.usable)
    if selection.hands:
        said = measures.notes(is_of_others(db, chosen) and not selection.is_biased)
        selection = selection.noting(*_gaps(selection, names, groups), *said)
    return Breakdown(selection, dimensions, measures.keys, groups, measures.skipped)


def _gaps(selection: Selection, names: list[str], groups: list[Group]) -> list[str]:
    """Why the groups do not add up to the total."""
    if "tag" in names:
        return ["A hand with no tag is in no row, and one with several is in each."]
    if missing := selection.hands - sum(group.results.hands for group in groups):
        who = " or ".join(name for name in names if name in _PEOPLE)
        return [f"In no row: {selection.counted(missing)} with no {who} known by name."]
    return []


def groups_of(
    db: Database,
    selection: Selection,
    by: Dimension | Sequence[Dimension] = (),
    measures: Sequence[Measure] = (),
    totals: Collection[str] = RESULT_TOTALS,
) -> list[Group]:
    """Results that need any but these totals are None."""
    if not selection.hands:
        return []
    dimensions = [by] if isinstance(by, Dimension) else by
    keys, parts = _parts(db, selection, dimensions, measures, totals)
    rows = db.rows(_totals(selection, [*totals, *counts_of(measures)], keys, parts))
    people = [n for n, each in enumerate(dimensions) if each.name in _PEOPLE]
    rows = [row for row in rows if all(row[f"key_{n}"] is not None for n in people)]
    categories = [_categories(db, each, rows, f"key_{n}") for n, each in enumerate(dimensions)]
    groups, unknown = [], dict.fromkeys(RESULT_TOTALS)
    for row in rows:
        within = selection.filter
        for n, dimension in enumerate(dimensions):
            within = _narrowed(db, within, dimension, row[f"key_{n}"])
        currency = selection.currency or row["currency"]
        groups.append(
            Group(
                tuple(each[row[f"key_{n}"]] for n, each in enumerate(categories)),
                within,
                figures.results_of(unknown | row | {"currency": currency}, within),
                figures.rates_of(row, measures, within),
            )
        )
    return sorted(groups, key=lambda group: [each.rank for each in group.categories])


def _totals(selection: Selection, names: list[str], keys: list[str], parts: str) -> str:
    totals = [
        f"sum({selection.exchange.convert(name) if name in MONEY_TOTALS else name}) AS {name}"
        for name in names
    ]
    named = [f"{key} AS key_{n}" for n, key in enumerate(keys)]
    columns = ", ".join([*named, "min(currency) AS currency", *totals])
    return f"SELECT {columns} FROM {parts} GROUP BY ALL"


def _parts(
    db: Database,
    selection: Selection,
    dimensions: Sequence[Dimension],
    measures: Sequence[Measure],
    totals: Collection[str],
) -> tuple[list[str], str]:
    """SQL for the groups that a part belongs to, and for the parts."""
    names = [each.name for each in dimensions]
    keys = {each.name: "session" if each.name == "session" else each.key for each in dimensions}
    of_hands = [each for each in dimensions if not _is_of_time(each)]
    keys |= {each.name: f"part_{each.name}" for each in of_hands}
    columns = [f"{each.key_in(db)} AS {keys[each.name]}" for each in of_hands]
    if len(of_hands) < len(dimensions) or not (dimensions or measures):
        parts = time_slots(db, selection.condition, columns, measures, "tag" in names)
    else:
        # A total is shown beside its groups by time or by position, and so shares their parts.
        columns = columns or [f"{DIMENSIONS['position'].key_in(db)} AS part_position"]
        query = parts_by(
            db, selection.condition, [*columns, "currency"], measures, totals, "tag" in names
        )
        parts = db.saved(query)
    if "session" in names:
        sessions = _sessions(db, selection.filter)
        parts = f"{parts} ASOF LEFT JOIN ({sessions}) ON epoch(first_hand) >= began"
    return list(keys.values()), parts


def _is_of_time(dimension: Dimension) -> bool:
    return dimension.by_clock or dimension.name == "session"


def _sessions(db: Database, chosen: Filter) -> str:
    if chosen.get("pool") == "yes":
        raise FloormanError("A session is one player's, so the pool has none.")
    rows = [(floor(each.first.timestamp()), session_value(*each)) for each in stretches(db, chosen)]
    return constant_rows({"began": "BIGINT", "session": "VARCHAR"}, rows)


def _categories(
    db: Database, dimension: Dimension, rows: list[Row], column: str
) -> dict[str | None, Category]:
    """By the key that the rows have in this column."""
    hands: Counter[str | None] = Counter()
    for row in rows:
        hands[row[column]] += row["hands"]
    return {key: _category(db, dimension, key, number) for key, number in hands.items()}


def _category(db: Database, dimension: Dimension, key: str | None, hands: int) -> Category:
    room = None
    if key is not None and dimension.name in _PEOPLE:
        room, value = _person(db, key)
        label = value
    else:
        picking = value_for(dimension.name, key)
        value, label = stored_text(picking), label_of(FIELDS[dimension.name], picking, db.zone)
    if key is None:
        return Category(((2,),), None, label, None)
    return Category((natural_place(dimension.name, value), -hands, value, key), value, label, room)


def _narrowed(db: Database, within: Filter, dimension: Dimension, key: str | None) -> Filter:
    if key is None or dimension.name not in _PEOPLE:
        return within.pin(**{dimension.name: key})
    site, name = _person(db, key)
    within = within.replace(pool=None) if dimension.name == "player" else within
    return within.pin(site=site, **{dimension.name: name})


def _person(db: Database, key: str) -> tuple[str, str]:
    site, _, identity = key.partition(ROOM_END)
    return site, db.roster.name_of(site, identity)
