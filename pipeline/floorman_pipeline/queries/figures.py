"""Results and rates, each with how sure it is. Rates are in percent, and intervals are 95%."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from math import inf, sqrt
from typing import Final, NamedTuple

from floorman_parsers.money import CHIPS
from floorman_pipeline.queries.connection import Row
from floorman_pipeline.queries.fields import STATISTIC
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.tables.statistics import MEASURES, Measure, Ratio, columns_of
from floorman_pipeline.tables.totals import MONEY_TOTALS

MAIN_STATISTICS: Final = (
    *("vpip", "pfr", "three_bet", "fold_to_three_bet", "steal", "cbet_flop"),
    *("fold_to_cbet_flop", "af", "wtsd", "wsd", "wwsf"),
)
SMALL_SAMPLE: Final = 30
"""A rate with fewer chances than this says little."""
BIG_BLINDS: Final = "bb"
"""Stands for the currency in results that are shown in big blinds."""
_Z: Final = 1.96


class Interval(NamedTuple):
    low: float
    high: float


def wilson(did: int, could: int) -> Interval:
    centre = did + _Z**2 / 2
    spread = _Z * sqrt(did * (could - did) / could + _Z**2 / 4)
    low, high = (100 * (centre + side) / (could + _Z**2) for side in (-spread, spread))
    return Interval(low if did else 0.0, high if did < could else 100.0)


@dataclass(frozen=True, slots=True)
class Rate:
    measure: Measure = field(repr=False)
    """Its key, title, group and definition."""
    did: int
    could: int
    """For a ratio such as the aggression factor, the bets and raises are `did` and this, calls."""
    within: Filter = field(repr=False)

    @property
    def is_ratio(self) -> bool:
        return isinstance(self.measure, Ratio)

    @property
    def chances(self) -> int:
        return self.did + self.could if self.is_ratio else self.could

    @property
    def is_small_sample(self) -> bool:
        return self.chances < SMALL_SAMPLE

    @property
    def value(self) -> float | None:
        """None with no chances. A ratio is not a percentage, and may be infinite."""
        if not self.could:
            return inf if self.did else None
        return self.did / self.could * (1 if self.is_ratio else 100)

    @property
    def interval(self) -> Interval | None:
        if not self.chances:
            return None
        shares = wilson(self.did, self.chances)
        if self.is_ratio:
            return Interval(*(share / (100 - share) if share < 100 else inf for share in shares))
        return shares

    @property
    def did_filter(self) -> Filter:
        return self.within.narrow(did=self.measure.key)

    @property
    def could_filter(self) -> Filter:
        return self.within.narrow(could=self.measure.key)


@dataclass(frozen=True, slots=True)
class Results:
    """What a set of hands won. Whatever the records do not give is None."""

    hands: int
    currency: str
    net: Decimal | None
    adjusted_net: Decimal | None
    luck: Decimal | None
    """Net less adjusted net."""
    showdown_net: Decimal | None
    non_showdown_net: Decimal | None
    rake_paid: Decimal | None
    rake_generated: Decimal | None
    fees_paid: Decimal | None
    cash_out_cost: Decimal | None
    net_bb: float | None
    bb_per_100: float | None
    adjusted_bb_per_100: float | None
    pre_rake_bb_per_100: float | None
    sd_bb_per_100: float | None
    interval: Interval | None
    """Of `bb_per_100`."""
    in_big_blinds: "Results | None" = field(default=None, repr=False)
    """The same with its amounts in big blinds, if they are chips of several tournaments."""
    shown_interval: Interval | None = field(default=None, repr=False)
    """None for a small sample. A few hands may all end alike, and so make it look narrow."""

    @property
    def shown(self) -> "Results":
        """As people should read them."""
        return self.in_big_blinds or self

    @property
    def is_of_tournaments(self) -> bool:
        """A tournament's fee is in its buy-in, so these hands tell nothing of the rake."""
        return self.currency in (CHIPS, BIG_BLINDS)

    def per_hour(self, hours: float | None) -> Decimal | None:
        return round(self.net / Decimal(hours), 8) if hours and self.net is not None else None


def mixes_chips(currency: str | None, within: Filter) -> bool:
    """Whether a sum may hold chips of several tournaments, which are not worth the same."""
    return currency == CHIPS and len(within.chosen("tournament")) != 1


def results_of(sums: Row, within: Filter) -> Results:
    results = _results(sums)
    if not mixes_chips(results.currency, within):
        return results
    amounts = {
        name: None if (amount := sums.get(f"{name}_bb")) is None else Decimal(f"{amount:.8f}")
        for name in MONEY_TOTALS
    }
    return replace(results, in_big_blinds=_results(sums | amounts | {"currency": BIG_BLINDS}))


def _results(sums: Row) -> Results:
    count, net, net_bb = int(sums["hands_in_bb"]), sums["net"], sums["net_bb"]

    def per_100(*totals: float | None) -> float | None:
        known = [total for total in totals if total is not None]
        return 100 * sum(known) / count if count and len(known) == len(totals) else None

    def net_less(name: str) -> Decimal | None:
        return None if net is None or sums[name] is None else net - sums[name]

    deviation = interval = None
    if count > 1:
        deviation = 10 * sqrt(max(sums["net_bb_squared"] - net_bb**2 / count, 0) / (count - 1))
        rate, margin = 100 * net_bb / count, _Z * deviation / sqrt(count / 100)
        interval = Interval(rate - margin, rate + margin)
    return Results(
        hands=int(sums["hands"]),
        currency=sums["currency"],
        **{name: sums[name] for name in MONEY_TOTALS},
        luck=net_less("adjusted_net"),
        non_showdown_net=net_less("showdown_net"),
        net_bb=net_bb,
        bb_per_100=per_100(net_bb),
        adjusted_bb_per_100=per_100(sums["adjusted_net_bb"]),
        pre_rake_bb_per_100=per_100(net_bb, sums["rake_bb"]),
        sd_bb_per_100=deviation,
        interval=interval,
        shown_interval=interval if count >= SMALL_SAMPLE else None,
    )


def built_in(name: str) -> Measure | None:
    """By key or title."""
    return MEASURES.get(STATISTIC.find(name) or "")


def names_in(lists: Iterable[str]) -> list[str]:
    """Each text may hold several, parted by commas."""
    return [name for each in lists for part in each.split(",") if (name := part.strip())]


def rates_of(sums: Row, measures: Iterable[Measure], within: Filter) -> dict[str, Rate]:
    return {
        measure.key: Rate(measure, int(sums[did] or 0), int(sums[could] or 0), within)
        for measure in measures
        for did, could in [columns_of(measure)]
    }
