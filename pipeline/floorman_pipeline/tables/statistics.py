"""The statistics, as `statistics.toml` defines them."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Final, Literal, TypeAlias, get_args

Group: TypeAlias = Literal["preflop", "postflop", "showdown", "own"]
"""The user's own have the same form as those defined here."""
OncePer: TypeAlias = Literal["hand", "street", "decision"]


@dataclass(frozen=True, slots=True)
class Statistic:
    """A frequency, shown as sum(did) / sum(could)."""

    key: str
    title: str
    group: Group
    definition: str
    could: str
    """An SQL condition on a decision, as is `did`."""
    did: str
    once_per: OncePer = "hand"

    @property
    def did_column(self) -> str:
        return f"{self.key}_did"

    @property
    def could_column(self) -> str:
        return f"{self.key}_could"


@dataclass(frozen=True, slots=True)
class Ratio:
    """How often a player did one thing for each time that they did another."""

    key: str
    title: str
    group: Group
    definition: str
    numerator: Statistic
    denominator: Statistic
    """The ratio is of the two statistics' `did` columns."""


Measure: TypeAlias = Statistic | Ratio


def columns_of(measure: Measure) -> tuple[str, str]:
    """The counts of which it is the quotient."""
    if isinstance(measure, Ratio):
        return measure.numerator.did_column, measure.denominator.did_column
    return measure.did_column, measure.could_column


def _street_by_street(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for entry in entries:
        for street in entry.pop("streets", [""]):
            yield {name: text.replace("{street}", street) for name, text in entry.items()}


def _ratio(numerator: str, denominator: str, **words: str) -> Ratio:
    by_key = {statistic.key: statistic for statistic in STATISTICS}
    above, below = by_key[numerator], by_key[denominator]
    return Ratio(group=above.group, numerator=above, denominator=below, **words)


_DEFINITIONS = tomllib.loads(files(__package__).joinpath("statistics.toml").read_text("utf-8"))

STATISTICS: Final = tuple(
    Statistic(group=group, **entry)
    for group in get_args(Group)
    for entry in _street_by_street(_DEFINITIONS.get(group, []))
)
RATIOS: Final = tuple(_ratio(**entry) for entry in _street_by_street(_DEFINITIONS["ratios"]))
_DECLARED: Final[tuple[Measure, ...]] = (*STATISTICS, *RATIOS)
MEASURES: Final = {each.key: each for each in _DECLARED}
USUAL_STATISTICS: Final = ("vpip", "pfr", "three_bet", "cbet_flop", "af", "wtsd", "wsd")
"""Those that sum a player up, unless the user chooses others."""
GRID_STATISTICS: Final = ("vpip", "pfr", "rfi", "three_bet")
"""Those that are shown for each starting hand."""
