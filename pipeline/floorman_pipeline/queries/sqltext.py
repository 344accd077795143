"""Building SQL. Views take no parameters, so every value enters a query through `literal`."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import chain
from typing import Final, TypeAlias

from floorman_pipeline.analysis.identity import ID_MARK, SITE_WITH_IDS, player_id

Value: TypeAlias = str | int | float | Decimal | date | None

PLAYER_IN_HAND: Final = "hand_key, player, seat"
"""The columns that join a decision to its row of `player_hands`."""
_OR: Final = re.compile(r"\bOR\b", re.IGNORECASE)


def literal(value: Value) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):
        if "\0" in value:  # It would end the query's text.
            return f"({' || chr(0) || '.join(map(literal, value.split(chr(0))))})"
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, datetime):
        return f"TIMESTAMPTZ '{value.isoformat()}'"
    if isinstance(value, date):
        return f"DATE '{value.isoformat()}'"
    return f"'{value!r}'::DOUBLE" if isinstance(value, float) else f"{Decimal(value):f}"


def literals(values: Iterable[Value]) -> str:
    return ", ".join(map(literal, values))


def one_of(column: str, values: Iterable[Value]) -> str:
    return f"{column} IN ({listed})" if (listed := literals(values)) else "false"


def all_of(conditions: Iterable[str]) -> str:
    """With no needless brackets, as users read some of these conditions."""
    parts = [f"({each})" if _OR.search(each) else each for each in conditions if each != "true"]
    return " AND ".join(parts) or "true"


def any_of(conditions: Iterable[str]) -> str:
    return "(" + (" OR ".join(f"({each})" for each in conditions) or "false") + ")"


def page_of(offset: int, limit: int | None) -> str:
    """A URL may give any number, so both are kept within what DuckDB accepts."""
    skipped, taken = (min(max(number or 0, 0), 10**12) for number in (offset, limit))
    return f"OFFSET {skipped}" if limit is None else f"LIMIT {taken} OFFSET {skipped}"


def constant_rows(types: Mapping[str, str], rows: Iterable[Sequence[Value]]) -> str:
    """A query that gives these rows, with these column names and types."""
    columns = list(zip(*rows, strict=True)) or [()] * len(types)
    return "SELECT " + ", ".join(
        f"unnest([{literals(values)}]::{kind}[]) AS {name}"
        for (name, kind), values in zip(types.items(), columns, strict=True)
    )


def id_of(column: str) -> str:
    """`identity.player_id` of a column of names."""
    after_mark = f"string_split({column}, '{ID_MARK}')[-1]"
    return f"CASE WHEN site = '{SITE_WITH_IDS}' THEN {after_mark} ELSE {column} END"


def is_among(column: str, people: Iterable[tuple[str, str]], sites: Collection[str] = ()) -> str:
    """Whether a column of names holds one of these players, each a room and a name.

    DuckDB tests a single column far sooner than two, so `sites` may say which rooms can occur.
    """
    by_site: dict[str, list[str]] = {}
    for site, name in people:
        by_site.setdefault(site, []).append(player_id(site, name))
    tests = {
        site: one_of(id_of(column) if site == SITE_WITH_IDS else column, ids)
        for site, ids in by_site.items()
    }
    if len(tests) == 1 and set(sites) == set(tests):
        return any_of(tests.values())
    exact = any_of(f"site = {literal(site)} AND {test}" for site, test in tests.items())
    if len(tests) < 2 or SITE_WITH_IDS in tests:
        return exact
    return f"({one_of(column, chain.from_iterable(by_site.values()))} AND {exact})"
