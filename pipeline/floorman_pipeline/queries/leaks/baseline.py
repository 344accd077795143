"""The baseline for six-handed play: how often each thing was done in the Pluribus games."""

import csv
from functools import cache
from importlib.resources import files
from typing import Final

from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.figures import Rate
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.sqltext import constant_rows
from floorman_pipeline.tables.statistics import MEASURES

FILE_NAME: Final = "pluribus.csv"
COLUMNS: Final = {
    "statistic": "VARCHAR",
    "position": "VARCHAR",
    "exact_position": "VARCHAR",
    "did": "INTEGER",
    "could": "INTEGER",
}
NAME: Final = "the Pluribus table"
CREDIT: Final = (
    "The Pluribus table is all six seats of the 10,000 published hands between the Pluribus "
    "program and professionals (Brown and Sandholm, 2019), as converted by "
    "VitamintK/pluribus-hand-parser."
)
CAVEATS: Final = (
    "It is strong play, not perfect play: those players differ among themselves, paid no rake, "
    "always began with 100 big blinds and faced no weak opponents. Only hands with six players, "
    "no straddle and 50 big blinds or more are compared with it."
)
LIMITS: Final = (
    "The Pluribus table is compared only with six-handed no-limit hold'em cash games, 50 big "
    "blinds deep or more, and cannot be filtered by the flop."
)

_GAME: Final = {"game": "holdem", "betting": "no_limit", "type": "cash"}
_TABLE: Final = {"players": "6", "stack": "50+", "straddled": "no"}
_SEATS: Final = ("position", "exact_position")


def like_the_baseline(chosen: Filter) -> Filter | None:
    """The part of a settled filter that can be compared with it, if any can."""
    narrower = set(chosen.only("hand", "play")) - {*_TABLE, *_SEATS, "dealt_with", "player_kind"}
    is_its_game = all(chosen.get(name) == value for name, value in _GAME.items())
    if narrower or not is_its_game or chosen.get("straddled") == "yes":
        return None
    return chosen.narrow(**_TABLE)


def baseline_rates(db: Database, chosen: Filter) -> dict[str, Rate]:
    """From the filter's positions."""
    seats = Filter({name: chosen.get(name) for name in _SEATS})
    rows = db.rows(f"""
        SELECT statistic, sum(did) AS did, sum(could) AS could
        FROM ({_counts()}) WHERE {seats.condition(db)} GROUP BY statistic
    """)
    return {
        r["statistic"]: Rate(MEASURES[r["statistic"]], r["did"], r["could"], seats) for r in rows
    }


@cache
def _counts() -> str:
    lines = (files(__package__) / FILE_NAME).read_text("utf-8").splitlines()
    _, *rows = csv.reader(line for line in lines if not line.startswith("#"))
    return constant_rows(COLUMNS, rows)
