"""Answers as flat rows. The command line's CSV and JSON and the API's frames hold the same ones."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from floorman_parsers.wording import exact_money
from floorman_pipeline.queries.breakdown import Breakdown
from floorman_pipeline.queries.comparison import Comparison
from floorman_pipeline.queries.figures import Rate, Results
from floorman_pipeline.queries.hand_list import HandRow
from floorman_pipeline.queries.ledgers import LedgerLine
from floorman_pipeline.queries.opponents import Opponents
from floorman_pipeline.queries.overview import Headline, Session

if TYPE_CHECKING:
    from floorman_pipeline.ingest.checking import CheckedHand


class Records(NamedTuple):
    columns: Sequence[str]
    rows: list[list[Any]]


def of_breakdown(found: Breakdown, headline: Headline | None) -> Records:
    """The total comes with its headline, for the figures that no group has."""
    more = _over_time(headline) if headline else {}
    names = [each.name for each in found.dimensions] or ["player"]
    named = [name for name in names if name != "currency"]
    rows = [
        [
            *(value for name, value in zip(names, values, strict=True) if name in named),
            *_results(group.results),
            *more.values(),
            *rate_cells(group.rates.values()),
        ]
        for group in found.groups
        for values in [[each.value for each in group.categories] or [found.selection.who]]
    ]
    return records_of(with_rate_columns([*named, *_RESULTS, *more], found.statistics), rows)


def of_comparison(found: Comparison) -> Records:
    rows = [
        [each.first.measure.key, each.points, *rate_cells([each.first, each.second])]
        for each in found.differences
    ]
    return records_of(["statistic", "difference", *_rate_columns(["first", "second"])], rows)


def of_sessions(sessions: Sequence[Session]) -> Records:
    rows = [
        [s.filter["session"], s.started_at, s.ended_at, s.hours, s.hourly, *_results(s.results)]
        for s in sessions
    ]
    return records_of(["session", "started_at", "ended_at", "hours", "hourly", *_RESULTS], rows)


def of_opponents(found: Opponents) -> Records:
    rows = [
        [o.site, o.name, o.last_seen, o.note, *_results(o.results), *rate_cells(o.rates.values())]
        for o in found.rows
    ]
    columns = with_rate_columns(
        ["site", "player", "last_seen", "note", *_RESULTS], found.statistics
    )
    return records_of(columns, rows)


def of_hands(hands: Sequence[HandRow]) -> Records:
    found = of_fields(HandRow, hands)
    tags = found.columns.index("tags")
    for row in found.rows:
        row[tags] = ", ".join(row[tags]) or None
    return found


def of_checked(hands: "Sequence[CheckedHand]") -> Records:
    """A hand's `findings` and `players` are lists of dictionaries, as in `check --json`."""
    columns = ["site", "hand_id", "file", "line", "verdict", "currency", "findings", "players"]
    found = [hand.as_json() for hand in hands]
    for player in (player for hand in found for player in hand["players"]):
        player |= {name: player[name] and Decimal(player[name]) for name in ("net", "owed")}
    columns += ["next"] if any("next" in hand for hand in found) else []
    return Records(columns, [[hand.get(name) for name in columns] for hand in found])


def of_ledgers(lines: Sequence[LedgerLine]) -> Records:
    return of_fields(LedgerLine, lines)


_NESTED_RESULTS = ("interval", "shown_interval", "in_big_blinds")
_PLAIN_RESULTS = [f.name for f in fields(Results) if f.name not in _NESTED_RESULTS]
_RESULTS = [*_PLAIN_RESULTS, "bb_per_100_low", "bb_per_100_high"]


def _results(results: Results) -> list[Any]:
    return [*(getattr(results, n) for n in _PLAIN_RESULTS), *(results.interval or (None, None))]


def _over_time(headline: Headline) -> dict[str, Any]:
    return {
        "sessions": headline.sessions,
        "hours": headline.hours,
        "hourly": headline.hourly,
        "drawdown": headline.drawdown and headline.drawdown.amount,
        "rakeback": headline.rakeback,
    }


def _rate_columns(keys: Iterable[str]) -> list[str]:
    return [key + ending for key in keys for ending in ("", "_did", "_could", "_low", "_high")]


def with_rate_columns(columns: list[str], keys: Iterable[str]) -> list[str]:
    """A rate gives way to a column of its name: `bet_flop` is also a dimension."""
    return [*columns, *(f"{n}_rate" if n in columns else n for n in _rate_columns(keys))]


def rate_cells(rates: Iterable[Rate]) -> list[Any]:
    return [
        value
        for rate in rates
        for value in (rate.value, rate.did, rate.could, *(rate.interval or (None, None)))
    ]


def of_fields(kind: Any, items: Sequence[Any]) -> Records:
    names = [each.name for each in fields(kind)]
    return records_of(names, [[getattr(item, name) for name in names] for item in items])


def records_of(columns: Sequence[str], rows: list[list[Any]]) -> Records:
    """Money loses its idle zeros."""
    for row in rows:
        currency = row[columns.index("currency")] if "currency" in columns else None
        for at, (name, value) in enumerate(zip(columns, row, strict=True)):
            if isinstance(value, Decimal):
                row[at] = exact_money(value, None if name.startswith("chip") else currency)
    return Records(columns, rows)
