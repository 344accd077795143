"""Two sets of hands side by side, and the differences that are more than chance."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import erfc, sqrt
from typing import Final

from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import SCOPE
from floorman_pipeline.queries.figures import Rate, rates_of
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.measures import measures_of
from floorman_pipeline.queries.parts import parts_by
from floorman_pipeline.queries.selection import Selection, is_of_others, select, whose_rows
from floorman_pipeline.tables.statistics import Measure

_RISK: Final = 0.05
_LEAST_EXPECTED: Final = 5
"""With fewer of either outcome to be expected on a side, the test below does not hold."""


@dataclass(frozen=True, slots=True)
class Difference:
    first: Rate
    second: Rate
    points: float
    """The first rate less the second, in percentage points."""


@dataclass(frozen=True, slots=True)
class Sample:
    selection: Selection
    rates: dict[str, Rate]
    """Empty if no hands match, or if the comparison is not fair."""


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Sample
    second: Sample
    differences: list[Difference]
    """Those that the samples support, the largest first."""

    @property
    def is_fair(self) -> bool:
        """False if just one side is only of shown hands. Neither then has rates."""
        return self.first.selection.is_biased == self.second.selection.is_biased


def compare(db: Database, first: Filter, second: Filter, statistics: Iterable[str]) -> Comparison:
    """Whatever the second filter leaves open of game, format and currency follows the first."""
    is_mixed = is_of_others(db, first) != is_of_others(db, second)
    names = list(statistics)
    sides = [
        measures_of(db, names, whose_rows(db, chosen), beside_the_user=is_mixed)
        for chosen in (first, second)
    ]
    # One of the user's own may fail on the hands of just one side.
    both = set(sides[0].keys) & set(sides[1].keys)
    ours, theirs = ([each for each in side.usable if each.key in both] for side in sides)
    one = sample_of(db, first, ours)
    scope = {name: second.get(name) or one.selection.filter.get(name) for name in SCOPE}
    other = sample_of(db, second.replace(**scope), theirs)
    if one.selection.is_biased != other.selection.is_biased:
        return Comparison(Sample(one.selection, {}), Sample(other.selection, {}), [])
    said = dict.fromkeys(note for side in sides for note in side.notes(is_of_others(db, first)))
    one = Sample(one.selection.noting(*said), one.rates)
    pairs = [(rate, other.rates[key]) for key, rate in one.rates.items() if other.rates]
    return Comparison(one, other, supported_differences(pairs))


def sample_of(db: Database, chosen: Filter, measures: list[Measure]) -> Sample:
    """Unlike a breakdown, it adds up no money, which takes as long again."""
    selection = select(db, chosen)
    if not (selection.hands and measures):
        return Sample(selection, {})
    sums = db.row(parts_by(db, selection.condition, (), measures, totals=()))
    return Sample(selection, rates_of(sums, measures, selection.filter))


def supported_differences(pairs: Iterable[tuple[Rate, Rate]]) -> list[Difference]:
    """Holm's method: among a hundred statistics, some would differ at 5% by chance alone."""
    tested = [(chance, a, b) for a, b in pairs if (chance := _chance(a, b)) is not None]
    found = []
    for rank, (chance, a, b) in enumerate(sorted(tested, key=lambda test: test[0])):
        if chance > _RISK / (len(tested) - rank):
            break
        found.append(Difference(a, b, 100 * (a.did / a.could - b.did / b.could)))
    return sorted(found, key=lambda difference: -abs(difference.points))


def _chance(a: Rate, b: Rate) -> float | None:
    """How often equal players would differ this much: the two-sided test of two proportions."""
    if a.is_ratio or a.is_small_sample or b.is_small_sample:
        return None
    shared = (a.did + b.did) / (a.could + b.could)
    if min(a.could, b.could) * min(shared, 1 - shared) < _LEAST_EXPECTED:
        return None
    error = sqrt(shared * (1 - shared) * (1 / a.could + 1 / b.could))
    return erfc(abs(a.did / a.could - b.did / b.could) / error / sqrt(2))
