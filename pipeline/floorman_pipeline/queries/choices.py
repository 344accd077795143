"""The values that a filter can usefully take in one store."""

from datetime import date
from typing import Final

from floorman_parsers.wording import unknown
from floorman_pipeline.engine.outcome import COUNTED
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.dimensions import natural_place
from floorman_pipeline.queries.fields import FIELDS, SCOPE
from floorman_pipeline.queries.filters import stored_label, value_for
from floorman_pipeline.queries.kinds import Counted
from floorman_pipeline.queries.sqltext import one_of
from floorman_pipeline.tables.sums import slot_of

_OF_HANDS: Final = (*SCOPE, "site", "stakes", "table_size", "players")
_OF_OTHER_VIEWS: Final = {"tag": ("tag", "hand_tags"), "finding": ("code", "findings")}
_SEATS: Final = {
    "position": ("position", "exact_position"),
    "opponent_position": ("position",),
    "exact_position": ("exact_position",),
    **dict.fromkeys(
        ("opener_position", "last_raiser_position", "aggressor_position"),
        ("position", "exact_position"),
    ),
}


def choices(db: Database, name: str) -> dict[str, str]:
    if name not in FIELDS:
        raise unknown("filter", name, FIELDS)
    if name == "month":
        return _months(db)
    if name in _SEATS:
        return _seats(db, name)
    field = FIELDS[name]
    if isinstance(field.kind, Counted):
        own = {key: each.title or key for key, each in db.settings.statistics.items()}
        return {**own, **field.kind.choices}
    if name in _OF_HANDS:
        among = f"{field.column} IS NOT NULL" + " AND format = 'cash'" * (name == "stakes")
        counted = db.sums("hands", among, [f"{field.column}::VARCHAR AS value"], ["hands"])
    elif name in _OF_OTHER_VIEWS:
        column, view = _OF_OTHER_VIEWS[name]
        counted = f"SELECT {column} AS value, count(*) AS hands FROM {view} GROUP BY 1"
    else:
        return dict(field.kind.choices)
    rows = db.rows(f"{counted} ORDER BY hands DESC, value")
    values = [row["value"] for row in rows]
    if name in ("stakes", "table_size", "players"):
        values.sort(key=lambda value: natural_place(name, value))
    return {value_for(name, value): stored_label(name, value) for value in values}


def _months(db: Database) -> dict[str, str]:
    """The latest first. By slots, as a time zone is slow to apply to every hand."""
    slot = f"{slot_of('started_at')} AS slot"
    rows = db.rows(f"""
        SELECT DISTINCT strftime(local_time(make_timestamptz(slot)), '%Y-%m') AS month
        FROM (
            SELECT slot FROM ({db.sums("player_rows", "true", [slot], ["hands"])})
            UNION SELECT {slot} FROM hands WHERE NOT {one_of("verdict", COUNTED)}
        )
        WHERE slot IS NOT NULL ORDER BY 1 DESC
    """)
    months = [row["month"] for row in rows]
    return {month: f"{date.fromisoformat(f'{month}-01'):%B %Y}" for month in months}


def _seats(db: Database, name: str) -> dict[str, str]:
    """Those that anyone sat in: the groups first, each kind in the order of play."""
    rows = db.rows(db.sums("player_rows", "true", ["position", "exact_position"], ["hands"]))
    taken = {row[column] for row in rows for column in _SEATS[name]}
    return {seat: label for seat, label in FIELDS[name].kind.choices.items() if seat in taken}
