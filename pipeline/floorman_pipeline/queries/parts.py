"""Players' hands added up in parts, each of one currency, from which every total is then made.

Few parts are left to convert to another currency or time zone, which is slow hand by hand.
"""

from collections.abc import Iterable, Sequence
from math import gcd
from typing import Final

from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.own_statistics import OwnStatistic
from floorman_pipeline.queries.sums import grouped, merged, sums_of_rows
from floorman_pipeline.queries.views import with_own_counts
from floorman_pipeline.tables.statistics import Measure, columns_of
from floorman_pipeline.tables.sums import SLOT_MINUTES, slot_of
from floorman_pipeline.tables.totals import RESULT_TOTALS, TIME_TOTALS

SLOT_TOTALS: Final = (*RESULT_TOTALS, *TIME_TOTALS)


def counts_of(measures: Iterable[Measure]) -> list[str]:
    return list(dict.fromkeys(column for each in measures for column in columns_of(each)))


def parts_by(
    db: Database,
    condition: str,
    keys: Sequence[str],
    measures: Sequence[Measure] = (),
    totals: Iterable[str] = RESULT_TOTALS,
    by_tag: bool = False,
) -> str:
    """SQL for a part for each value of the keys, which are columns or `SQL AS name`."""
    own = [each for each in measures if isinstance(each, OwnStatistic)]
    totals = [*totals, *counts_of(each for each in measures if each not in own)]
    rows = f"(FROM player_rows {'JOIN hand_tags USING (hand_key)' * by_tag} WHERE {condition})"
    if by_tag and not own:
        return sums_of_rows(rows, "true", keys, totals)
    if not own:
        return db.sums("player_rows", condition, keys, totals)
    # The user's counts are added up apart, as a join that carries every total is slow.
    counts = [f"sum({name}) AS {name}" for name in counts_of(own)]
    parts = [grouped(with_own_counts(rows, [each.table for each in own]), "true", keys, counts)]
    parts += [parts_by(db, condition, keys, (), totals, by_tag)] if totals else []
    names = [key.rpartition(" AS ")[2] for key in keys]
    return grouped(f"({' UNION ALL BY NAME '.join(parts)})", "true", names, counts + merged(totals))


def slot_minutes(db: Database) -> int:
    """So short that no hour or session ends within one."""
    gap = db.settings.session_gap
    return SLOT_MINUTES if gap >= SLOT_MINUTES else gcd(SLOT_MINUTES, gap)


def time_slots(
    db: Database,
    condition: str,
    keys: Sequence[str] = (),
    measures: Sequence[Measure] = (),
    by_tag: bool = False,
    totals: Iterable[str] = SLOT_TOTALS,
) -> str:
    """The name of a table of parts, each within one `slot` of time."""
    keys = "currency", f"{slot_of('started_at', slot_minutes(db))} AS slot", *keys
    return db.saved(parts_by(db, condition, keys, measures, totals, by_tag))
