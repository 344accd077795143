"""The user's result in the session that is under way, over all tables and games."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Final

from floorman_parsers.money import CHIPS
from floorman_pipeline.queries.breakdown import breakdown
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.kinds import ALL
from floorman_pipeline.queries.left_out import left_out
from floorman_pipeline.queries.overview import Session
from floorman_pipeline.queries.sessions import Stretch, stretches
from floorman_pipeline.queries.sqltext import literal
from floorman_pipeline.queries.time_kinds import session_value

_LONGEST: Final = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class SessionTournaments:
    """Those of one currency with a hand in the session."""

    currency: str | None
    profit: Decimal | None
    known: int
    unknown: int
    filter: Filter

    @property
    def coverage(self) -> str:
        waiting = f", {self.unknown:,} without" if self.unknown else ""
        return f"{self.known:,} with a result{waiting}"


@dataclass(frozen=True, slots=True)
class SessionSoFar:
    span: Stretch
    filter: Filter
    parts: list[Session]
    """One for each currency, tournament chips included."""
    tournaments: list[SessionTournaments]
    left_out: str | None


def session_so_far(db: Database, since: datetime, until: datetime) -> SessionSoFar | None:
    """The latest one, if it has a hand between these times."""
    lately = Filter(session=session_value(until.astimezone(UTC) - _LONGEST, until))
    recent = db.around_hands(lately.condition(db))
    played = stretches(recent, lately)
    if not played or (span := played[-1]).last < since:
        return None
    found = breakdown(recent, Filter(session=session_value(*span), game=ALL), "currency")
    parts = [
        Session(*span, span.hours, group.results.per_hour(span.hours), group.results, group.filter)
        for group in found.groups
    ]
    has_chips = any(part.results.currency == CHIPS for part in parts)
    tournaments = _tournaments(db, span) if has_chips else []
    missing = left_out(db, found.selection).note
    return SessionSoFar(span, found.selection.filter, parts, tournaments, missing)


def _tournaments(db: Database, span: Stretch) -> list[SessionTournaments]:
    # This view is about twice as quick as `tournaments`, which builds on it.
    rows = db.rows(f"""
        SELECT currency, sum(profit) FILTER (currency IS NOT NULL) AS profit, count(*) AS played,
            count(profit) FILTER (currency IS NOT NULL) AS known,
            min(started_at) AS first, max(started_at) AS last
        FROM tournament_results
        WHERE last_hand_at BETWEEN {literal(span.first)} AND {literal(span.last)}
        GROUP BY ALL ORDER BY currency
    """)
    return [
        SessionTournaments(
            *(row["currency"], row["profit"], row["known"], row["played"] - row["known"]),
            Filter(since=row["first"], until=row["last"]).pin(currency=row["currency"]),
        )
        for row in rows
    ]
