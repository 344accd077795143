"""Dates and times as filter values. One that gives no offset is in the user's time zone."""

import re
from calendar import monthrange
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from typing import Final, Literal
from zoneinfo import ZoneInfo

from floorman_parsers.errors import FloormanError
from floorman_pipeline.queries.kinds import Context, Kind
from floorman_pipeline.queries.sqltext import literal
from floorman_pipeline.tables.totals import FIRST_YEAR, LAST_YEAR

_MOMENT: Final = re.compile(
    r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)?"
    r"(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)?)?)?)?",
    re.ASCII,
)
_PARTS: Final = (
    ("year", FIRST_YEAR, LAST_YEAR),
    ("month", 1, 12),
    ("day", 1, 31),
    ("hour", 0, 23),
    ("minute", 0, 59),
    ("second", 0, 59),
)


@lru_cache(maxsize=1 << 15)  # Both ends of every session of a long career.
def stretch_of(text: str, zone: ZoneInfo) -> tuple[datetime, datetime]:
    """When the year, month, day, minute or second that the text names starts, and when it stops."""
    if not (match := _MOMENT.fullmatch(text)):
        raise FloormanError(f"{text!r} is not a date such as 2026-03-14 or 2026-03-14 20:30.")
    given = [int(part) for part in match.groups()[:6] if part]
    year, month, day, hour, minute, second = given + [0, 1, 1, 0, 0, 0][len(given) :]
    for (name, least, most), number in zip(_PARTS, given, strict=False):
        if not least <= number <= (monthrange(year, month)[1] if name == "day" else most):
            raise FloormanError(f"In {text!r}, there is no {name} {number}.")
    offset = time.fromisoformat(f"00:00{match[7]}").tzinfo if match[7] else zone
    start = datetime(year, month, day, hour, minute, second, tzinfo=offset)
    if len(given) == 1:
        return start, start.replace(year=year + 1)
    if len(given) <= 3:
        return start, start + timedelta(days=1 if len(given) == 3 else monthrange(year, month)[1])
    return start, start + timedelta(seconds=60 if len(given) == 5 else 1)


class When(Kind):
    metavar = "DATE"

    def __init__(self, side: Literal["since", "until", "during"]) -> None:
        self._side = side
        self.several = side == "during"

    def read(self, text: str) -> str:
        value = text.strip().replace("/", "-")
        stretch_of(value if _MOMENT.fullmatch(value) else text, ZoneInfo("UTC"))
        return value

    def condition(self, column: str, value: str, context: Context) -> str:
        start, stop = stretch_of(value, context.zone)
        since, until = f"{column} >= {literal(start)}", f"{column} < {literal(stop)}"
        return {"since": since, "until": until, "during": f"{since} AND {until}"}[self._side]


def session_value(first: datetime, last: datetime) -> str:
    """A session as a filter value: when its first and last hands began."""
    return "/".join(f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" for moment in (first, last))


class SessionSpan(Kind):
    metavar = "FROM/TO"

    def read(self, text: str) -> str:
        if text.count("/") != 1:
            raise FloormanError(f"{text!r} is not a session, as `floorman sessions` lists them.")
        return "/".join(When("during").read(end) for end in text.split("/"))

    def condition(self, column: str, value: str, context: Context) -> str:
        first, last = value.split("/")
        since = When("since").condition(column, first, context)
        return f"{since} AND {When('until').condition(column, last, context)}"
