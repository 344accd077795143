"""Where sessions start and stop."""

from datetime import datetime
from typing import NamedTuple

from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.parts import SLOT_TOTALS, time_slots
from floorman_pipeline.queries.selection import condition_of


class Stretch(NamedTuple):
    """When a session's first and last hands began."""

    first: datetime
    last: datetime

    @property
    def hours(self) -> float:
        return (self.last.timestamp() - self.first.timestamp()) / 3600


def stretches(db: Database, chosen: Filter) -> list[Stretch]:
    """The player's sessions at the filter's tables, whatever it asks of the hands themselves."""
    # Where these are the filter's own hands, its results are made from the same slots.
    totals = ("first_hand", "last_hand") if chosen.only("hand", "play") else SLOT_TOTALS
    slots = time_slots(db, condition_of(db, chosen.only("who", "table")), totals=totals)
    starts = db.rows(f"""
        SELECT first, lag(last) OVER (ORDER BY first) AS last_before, max(last) OVER () AS very_last
        FROM (
            SELECT min(first_hand) AS first, max(last_hand) AS last
            FROM {slots} WHERE slot IS NOT NULL GROUP BY slot
        )
        QUALIFY coalesce(epoch(first) - epoch(last_before) > {db.settings.session_gap * 60}, true)
        ORDER BY first
    """)
    ends = [row["last_before"] for row in starts[1:]] + [row["very_last"] for row in starts[:1]]
    return [Stretch(row["first"], end) for row, end in zip(starts, ends, strict=True)]
