"""The tables with a recent hand, who sat at them, and the session so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Final

from floorman_pipeline.engine.outcome import COUNTED
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.playing_now.session import SessionSoFar, session_so_far
from floorman_pipeline.queries.playing_now.tables import RecentTable, recent_tables
from floorman_pipeline.queries.sqltext import literal, one_of
from floorman_pipeline.store.userdata import checks
from floorman_pipeline.tables.statistics import Measure

MINUTES: Final = 10
"""From a hand's start, so it allows for that hand, the next, and a tournament's break."""
RESTRICTED: Final = (
    "Some rooms restrict tools that show statistics during play, so check your room's rules. "
    "This shows only finished hands, and gives no advice."
)
_MOST_MINUTES: Final = 120
_CLOCK_ERROR: Final = timedelta(minutes=5)
"""How far a room's clock may run ahead of this computer's."""
_ZONE_ERROR: Final = timedelta(hours=26)
"""How far ahead a wrong time zone can date a hand."""


@dataclass(frozen=True, slots=True)
class PlayingNow:
    tables: list[RecentTable]
    measures: list[Measure]
    session: SessionSoFar | None
    last_hand_at: datetime | None
    """The latest in the store, however old."""
    notes: list[str]


def playing_now(
    db: Database, minutes: int, statistics: Iterable[str], latest: bool, now: datetime | None
) -> PlayingNow:
    """With `latest`, the minutes count back from the store's latest hand, not from the clock."""
    complaint = f"The minutes must be a whole number, from 1 to {_MOST_MINUTES}."
    window = timedelta(minutes=checks.whole_number(minutes, _MOST_MINUTES, complaint))
    # Within a minute the queries are then the same, and their answers are kept.
    now = (now or datetime.now(UTC)).astimezone(UTC).replace(second=0, microsecond=0)
    last_hand_at = _latest_hand(db, now + _ZONE_ERROR)
    if latest and last_hand_at:
        now = last_hand_at.astimezone(UTC)
    is_ahead = last_hand_at and last_hand_at > now + _CLOCK_ERROR
    until = (_latest_hand(db, now + _CLOCK_ERROR) if is_ahead else last_hand_at) or now
    tables, measures = recent_tables(db, now - window, until, list(statistics) or ["summary"])
    gap = max(window, timedelta(minutes=db.settings.session_gap))
    session = session_so_far(db, now - gap, until) if until >= now - gap else None
    notes = measures.notes(of_others=True)
    if session and session.left_out:
        notes.append(session.left_out)
    if is_ahead:
        notes.append(
            f"Hands dated up to {last_hand_at:%Y-%m-%d %H:%M} are left out, as that is in the "
            "future. Check the time zone in which their folder is imported."
        )
    return PlayingNow(tables, measures.usable, session, last_hand_at, notes)


def _latest_hand(db: Database, until: datetime) -> datetime | None:
    latest: datetime | None = db.row(f"""
        SELECT max(started_at) AS latest FROM hands
        WHERE {one_of("verdict", COUNTED)} AND started_at <= {literal(until)}
    """)["latest"]
    return latest
