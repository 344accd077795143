"""The headline figures, sessions and calendar."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial

from floorman_parsers.wording import listed
from floorman_pipeline.queries.breakdown import breakdown, groups_of
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import SCOPE
from floorman_pipeline.queries.figures import Results, mixes_chips
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.findings import Checked, checked
from floorman_pipeline.queries.graph import Drawdown, Graph, drawdown, graph
from floorman_pipeline.queries.left_out import LeftOut, left_out
from floorman_pipeline.queries.parts import time_slots
from floorman_pipeline.queries.running_totals import Unit
from floorman_pipeline.queries.selection import Selection, select
from floorman_pipeline.queries.sessions import Stretch, stretches
from floorman_pipeline.queries.sqltext import constant_rows
from floorman_pipeline.queries.time_kinds import session_value
from floorman_pipeline.tables.totals import MONEY

_PAYMENT_FIELDS = ("since", "until", "day", "month", "site", "currency")
_WHOLE_SESSIONS = "Hours are all the time at these tables. These filters do not shorten them: {}."
_STAKES_DIFFER = (
    "Net and the win rate point different ways, as the rate counts each hand in its own big blind."
)


@dataclass(frozen=True, slots=True)
class Headline:
    selection: Selection
    left_out: LeftOut
    results: Results | None = None
    """None if no hands match."""
    sessions: int | None = None
    hours: float | None = None
    """None for the pool, and for hands that give no time."""
    hourly: Decimal | None = None
    drawdown: Drawdown | None = None
    rakeback: Decimal | None = None
    """What the user entered for these rooms and dates. It is no part of net."""

    @property
    def explained(self) -> Selection:
        """The selection with its notes on the totals too, for wherever those are shown."""
        results = self.shown.results
        if results and float(results.net or 0) * round(results.bb_per_100 or 0, 2) < 0:
            return self.selection.noting(_STAKES_DIFFER)
        return self.selection

    @property
    def shown(self) -> "Headline":
        """With its amounts as `Results.shown` gives them."""
        if not (self.results and (results := self.results.in_big_blinds)):
            return self
        fall = self.drawdown
        return replace(
            self,
            results=results,
            hourly=None if self.hourly is None else results.per_hour(self.hours),
            drawdown=fall and replace(fall, amount=Decimal(f"{fall.big_blinds:.8f}")),
        )


@dataclass(frozen=True, slots=True)
class Session:
    started_at: datetime
    ended_at: datetime
    hours: float
    hourly: Decimal | None
    results: Results
    filter: Filter


@dataclass(frozen=True, slots=True)
class Day:
    day: date
    results: Results
    filter: Filter


@dataclass(frozen=True, slots=True)
class Overview:
    headline: Headline
    graph: Graph
    checked: Checked
    calendar: list[Day]
    sessions: list[Session]
    """Empty for the pool."""


def overview(db: Database, chosen: Filter, unit: Unit) -> Overview:
    """In two threads, as much of either half's work uses only one core."""
    selection, is_pool = select(db, chosen), chosen.get("pool") == "yes"
    unit = "bb" if mixes_chips(selection.currency, selection.filter) else unit
    with ThreadPoolExecutor(1) as thread:
        drawn = thread.submit(graph, db, selection, unit)
        fall = thread.submit(lambda: None if is_pool else drawdown(db, selection))
        played = [] if is_pool else sessions(db, selection.filter)
        days, verdicts = calendar(db, selection.filter), checked(db, chosen)
        figures = _headline(db, selection, fall.result, lambda: played)
        return Overview(figures, drawn.result(), verdicts, days, played)


def headline(db: Database, chosen: Filter) -> Headline:
    selection = select(db, chosen)
    fall, played = partial(drawdown, db, selection), partial(sessions, db, selection.filter)
    return _headline(db, selection, fall, played)


def _headline(
    db: Database,
    selection: Selection,
    fall: Callable[[], Drawdown | None],
    matching: Callable[[], list[Session]],
) -> Headline:
    missing = left_out(db, selection)
    if not selection.hands:
        return Headline(selection, missing)
    results = groups_of(db, selection)[0].results
    if selection.filter.get("pool") == "yes":
        return Headline(selection, missing, results)
    played = stretches(db, selection.filter)
    hours = sum(each.hours for each in played) if played else None
    slots = time_slots(db, selection.condition)
    untimed = db.rows(f"SELECT 1 FROM {slots} WHERE first_hand IS NULL")
    narrowing = selection.narrowing
    return Headline(
        selection.noting(_WHOLE_SESSIONS.format(listed(narrowing))) if narrowing else selection,
        missing,
        results,
        sessions=len(matching() if narrowing else played) or None,
        hours=hours,
        hourly=None if untimed else results.per_hour(hours),
        drawdown=fall(),
        rakeback=_rakeback(db, selection),
    )


def sessions(db: Database, chosen: Filter) -> list[Session]:
    found = breakdown(db, chosen, "session")
    spans = {session_value(*each): each for each in stretches(db, found.selection.filter)}
    return [
        _session(spans[group.value], group.results, group.filter)
        for group in reversed(found.groups)
        if group.value
    ]


def _session(span: Stretch, results: Results, within: Filter) -> Session:
    return Session(span.first, span.last, span.hours, results.per_hour(span.hours), results, within)


def calendar(db: Database, chosen: Filter) -> list[Day]:
    groups = breakdown(db, chosen, "day").groups
    return [Day(date.fromisoformat(g.value), g.results, g.filter) for g in groups if g.value]


def _rakeback(db: Database, selection: Selection) -> Decimal | None:
    chosen = selection.filter
    # A payment belongs to no one stake, seat or hour.
    if set(chosen) - {*_PAYMENT_FIELDS, *SCOPE, "counted", "pool"} or not db.settings.rakeback:
        return None
    types = {"site": "VARCHAR", "started_at": "TIMESTAMPTZ", "amount": MONEY, "currency": "VARCHAR"}
    paid = [p._replace(day=datetime.combine(p.day, time(), db.zone)) for p in db.settings.rakeback]
    wanted = Filter({name: chosen.get(name) for name in _PAYMENT_FIELDS})
    total: Decimal | None = db.row(f"""
        SELECT sum({selection.exchange.convert("amount")}) AS total
        FROM ({constant_rows(types, paid)}) WHERE {wanted.condition(db)}
    """)["total"]
    return total
