"""The kinds of hand in a store. Knowing them, a query can test and group by fewer columns."""

from collections.abc import Callable, Sequence
from typing import Final

from floorman_pipeline.queries.database import Database, Row
from floorman_pipeline.queries.fields import FIELDS
from floorman_pipeline.queries.filters import EVERYTHING, Filter

SCOPE: Final = ("type", "currency", "game", "betting")
"""The fields that default to whatever was played most."""
_LEAST_TELLING_FIRST: Final[Sequence[str]] = ("site", "betting", "type", "game", "currency")


def trimmed(db: Database, chosen: Filter) -> Filter:
    """A filter for the same counted hands, less what the rest implies, as USD implies cash."""
    given = [name for name in _LEAST_TELLING_FIRST if name in chosen]
    if not given:
        return chosen
    tests = [f"{Filter({name: chosen[name]}).condition(db)} AS is_{name}" for name in given]
    scopes = db.rows(f"SELECT {', '.join(tests)} FROM {db.scopes} WHERE game IS NOT NULL")
    kept = _fewest(given, lambda names: sum(all(s[f"is_{n}"] for n in names) for s in scopes))
    return chosen.replace(**{name: None for name in given if name not in kept})


def scopes_in(db: Database, chosen: Filter = EVERYTHING) -> list[Row]:
    """The values of `SCOPE` that the store has, and the filter's room and scope allow."""
    wanted = Filter({name: chosen.get(name) for name in _LEAST_TELLING_FIRST})
    columns = ", ".join(f"{FIELDS[name].column} AS {name}" for name in SCOPE)
    return db.rows(
        f"SELECT DISTINCT {columns} FROM {db.scopes} "
        f"WHERE game IS NOT NULL AND {wanted.condition(db)} ORDER BY ALL"
    )


def count_by_scope(db: Database, condition: str) -> list[Row]:
    """How many rows of `player_rows` meet the condition, for each value of `SCOPE`."""
    scopes = scopes_in(db)
    names: list[str] = [name for name in _LEAST_TELLING_FIRST if name in SCOPE]
    telling = _fewest(names, lambda some: len({_values(scope, some) for scope in scopes}))
    keys = [f"{FIELDS[name].column} AS {name}" for name in telling]
    found = db.rows(
        f"SELECT {', '.join([*keys, 'count(*) AS hands'])} FROM player_rows "
        f"WHERE {condition} GROUP BY ALL"
    )
    hands = {_values(row, telling): row["hands"] for row in found}
    return [scope | {"hands": n} for scope in scopes if (n := hands.get(_values(scope, telling)))]


def _values(row: Row, names: Sequence[str]) -> tuple[object, ...]:
    return tuple(row[name] for name in names)


def _fewest(names: list[str], outcome: Callable[[list[str]], int]) -> list[str]:
    """Leaves out each name in turn that makes no difference to the outcome."""
    kept = names
    for name in names:
        if outcome(fewer := [other for other in kept if other != name]) == outcome(names):
            kept = fewer
    return kept
