"""The rake that each room has taken, by stake and month, and the pots that paid too much."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Final

from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import FIELDS
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.kinds import ALL, NONE
from floorman_pipeline.queries.rake_limits import (
    DEARER_SCHEDULES,
    FEWEST_POTS,
    OVERCHARGES,
    TABLE_KIND,
    learnt,
)
from floorman_pipeline.queries.selection import idle_filters, strange_rooms
from floorman_pipeline.queries.sqltext import literal
from floorman_pipeline.tables.totals import MONEY

_APPLICABLE: Final = (*(name for name in FIELDS if FIELDS[name].level == "table"), "players")
_KIND: Final = ", ".join(TABLE_KIND)
_MONTH: Final = f"coalesce(strftime(local_time(started_at), '%Y-%m'), '{NONE}')"


@dataclass(frozen=True, slots=True)
class Schedule:
    """What one month's pots, or all of them, show at one kind of table. Rates are in percent."""

    site: str
    game: str
    betting: str
    currency: str
    stakes: str
    fast_fold: bool
    players: str
    month: str | None
    """None for all months together, and `none` for hands without a date."""
    pots: int
    rate: float | None
    """None with too few pots."""
    cap: Decimal | None
    """None where too few pots reached one."""
    largest_rake: Decimal
    total_rake: Decimal
    average_rate: float
    overcharged: int
    overpaid: Decimal
    is_judged: bool
    """Whether the whole store has enough pots at such tables to learn their limit."""
    within: Filter

    @property
    def filter(self) -> Filter:
        kind = {name: getattr(self, name) for name in TABLE_KIND}
        pace = "yes" if kind.pop("fast_fold") else "no"
        month = {"month": self.month} if self.month else {}
        return self.within.narrow(fast_fold=pace, players=kind.pop("players"), **month).pin(**kind)


@dataclass(frozen=True, slots=True)
class Overcharge:
    hand_key: str
    site: str
    hand_id: str | None
    started_at: datetime | None
    currency: str
    stakes: str
    pot: Decimal
    rake: Decimal
    overpaid: Decimal


@dataclass(frozen=True, slots=True)
class Rake:
    schedules: list[Schedule]
    """The most played kind of table first, and its months in order."""
    overcharges: list[Overcharge]
    filter: Filter
    """Opens the pots."""
    notes: list[str]

    @property
    def pots(self) -> int:
        return sum(each.pots for each in self.schedules)

    @property
    def judged(self) -> int:
        return sum(each.pots for each in self.schedules if each.is_judged)


def rake(db: Database, chosen: Filter, by_month: bool = False) -> Rake:
    """Of every pot, whoever won it. Overcharges are judged by the whole store, not the filter."""
    wanted = _applicable(chosen)
    rows = db.rows(_schedules(db, wanted.condition(db), by_month))
    raked = wanted.replace(raked="yes")
    schedules = [Schedule(**row, within=raked) for row in rows]
    notes = [
        known.note
        for site, known in DEARER_SCHEDULES.items()
        if any((each.site, each.fast_fold) == (site, known.fast_fold) for each in schedules)
    ]
    if not schedules or any(each.rate is None for each in schedules):
        month = ", in one month" if by_month else ""
        notes.insert(0, f"A rate needs {FEWEST_POTS} raked pots at one kind of table{month}.")
    notes += strange_rooms(db, chosen) + idle_filters(chosen, (*_APPLICABLE, "counted"), "rake")
    return Rake(schedules, overcharges(db, chosen), raked, notes)


def overcharges(db: Database, chosen: Filter) -> list[Overcharge]:
    """The latest first."""
    rows = db.rows(f"""
        SELECT hand_key, site, hand_id, started_at, currency, stakes, pot, rake, overpaid
        FROM {db.side_table(OVERCHARGES)} WHERE {_applicable(chosen).condition(db)}
        ORDER BY started_at DESC NULLS LAST, hand_key
    """)
    return [Overcharge(**row) for row in rows]


def _applicable(chosen: Filter) -> Filter:
    return Filter({name: chosen.get(name) for name in _APPLICABLE})


def _schedules(db: Database, condition: str, by_month: bool) -> str:
    month, keys = _MONTH if by_month else literal(ALL), f"{_KIND}, month"
    return f"""
        WITH chosen AS NOT MATERIALIZED (
            SELECT *, {month} AS month, 1 AS hands FROM raked_pots WHERE {condition}
        ), totals AS (
            SELECT {keys}, count(*) AS pots, max(rake) AS largest_rake, sum(rake) AS total_rake,
                100 * sum(rake) / sum(pot) AS average_rate
            FROM chosen GROUP BY ALL
        ), faults AS (
            SELECT {_KIND}, {month} AS month,
                count(*) AS overcharged, sum(overpaid) AS overpaid
            FROM {db.side_table(OVERCHARGES)} WHERE {condition} GROUP BY ALL
        )
        SELECT totals.* REPLACE (nullif(totals.month, '{ALL}') AS month),
            100 * rate AS rate, cap::{MONEY} AS cap,
            coalesce(overcharged, 0) AS overcharged, coalesce(overpaid, 0) AS overpaid,
            ({_KIND}) IN (SELECT ({_KIND}) FROM {db.side_table("FROM rake_limits")}) AS is_judged
        FROM totals LEFT JOIN faults USING ({keys})
            LEFT JOIN ({learnt("chosen", [*TABLE_KIND, "month"])}) USING ({keys})
        ORDER BY sum(totals.pots) OVER (PARTITION BY {_KIND}) DESC, {keys}
    """
