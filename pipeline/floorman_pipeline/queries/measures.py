"""The statistics that a report is asked for, built in or the user's own, ready to be added up."""

from collections.abc import Iterable
from typing import NamedTuple

from floorman_parsers.errors import FloormanError
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.figures import built_in, names_in
from floorman_pipeline.queries.own_statistics import GROUPS, OwnStatistic, key_among
from floorman_pipeline.queries.selection import BIASED
from floorman_pipeline.store.userdata import Settings
from floorman_pipeline.tables.statistics import MEASURES, USUAL_STATISTICS, Measure


class Measures(NamedTuple):
    usable: list[Measure]
    skipped: dict[str, str]
    """Why each of the others is left out, by its key."""

    @property
    def keys(self) -> list[str]:
        return [each.key for each in self.usable]

    def notes(self, of_others: bool) -> list[str]:
        """Given whether the figures are of anyone but the user."""
        biased = [each for each in self.usable if of_others and _is_on_cards(each)]
        warnings = [f"{each.title} depends on hole cards. {BIASED}" for each in biased]
        return [*self.skipped.values(), *warnings]


def summary_columns(settings: Settings) -> list[str]:
    """Those that the user chose, or else the usual ones and all their own."""
    chosen = [key for key in settings.columns if key in MEASURES or key in settings.statistics]
    return chosen or list(dict.fromkeys([*USUAL_STATISTICS, *settings.statistics]))


def keys_named(settings: Settings, names: Iterable[str]) -> list[str]:
    """Statistics by key or title, or by one of `GROUPS`."""
    groups = {group: [k for k, m in MEASURES.items() if m.group == group] for group in GROUPS}
    groups |= {
        "all": [*MEASURES, *settings.statistics],
        "summary": summary_columns(settings),
        "own": list(settings.statistics),
    }

    def keys(name: str) -> list[str]:
        if name.lower() in groups:
            return groups[name.lower()]
        return [found.key if (found := built_in(name)) else key_among(settings.statistics, name)]

    return list(dict.fromkeys(key for name in names_in(names) for key in keys(name)))


def measures_of(
    db: Database, names: Iterable[str], whose: str, *, beside_the_user: bool = False
) -> Measures:
    """One that cannot be counted is left out, unless it is the only name given.

    So is one that depends on hole cards, if opponents' figures would stand beside the user's.
    """
    names, found = names_in(names), Measures([], {})
    for key in keys_named(db.settings, names):
        if key in MEASURES and key in db.settings.statistics:  # A later release took the key.
            found.skipped[key] = f"{key} is now built in. Save your own under another key."
        try:
            measure = MEASURES.get(key) or db.own.named(key, whose)
            if beside_the_user and _is_on_cards(measure):
                raise FloormanError(
                    f"{measure.title} is left out. It depends on hole cards, and opponents' are "
                    "known only where shown, so their figure is never set beside yours."
                )
        except FloormanError as error:
            if len(names) == 1 and names[0].lower() not in GROUPS:
                raise
            found.skipped[key] = str(error)
        else:
            found.usable.append(measure)
    return found


def _is_on_cards(measure: Measure) -> bool:
    return isinstance(measure, OwnStatistic) and measure.is_on_cards
