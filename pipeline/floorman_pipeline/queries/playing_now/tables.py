"""Tables as their latest finished hands show them, with each named opponent's statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Final

from floorman_parsers.wording import counted, site_title
from floorman_pipeline.analysis.identity import player_id
from floorman_pipeline.queries.connection import Row
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import FIELDS, SCOPE
from floorman_pipeline.queries.figures import Rate, rates_of
from floorman_pipeline.queries.filters import Filter, stored_label
from floorman_pipeline.queries.measures import Measures, measures_of
from floorman_pipeline.queries.parts import parts_by
from floorman_pipeline.queries.sqltext import id_of, is_among, literal
from floorman_pipeline.tables.statistics import Measure

_KIND_OF_GAME: Final = {name: FIELDS[name].column for name in ("site", *SCOPE)}
"""An opponent's statistics are of the hands that share these with the table."""
_OF_THE_HAND: Final = (
    *("site", "table_name", "tournament_id", "game", "betting", "stakes", "currency"),
    *("fast_fold", "hand_key"),
)


@dataclass(frozen=True, slots=True)
class Tablemate:
    seat: int | None
    name: str
    hands: int
    rates: dict[str, Rate]
    note: str | None
    filter: Filter
    """Opens the hands that the rates cover."""


@dataclass(frozen=True, slots=True)
class RecentTable:
    """A table, as its latest finished hand shows it."""

    site: str
    table_name: str | None
    tournament_id: str | None
    game: str
    betting: str
    stakes: str | None
    currency: str
    fast_fold: bool
    hand_key: str
    last_hand_at: datetime
    is_over: bool
    """Whether the user is out of the tournament, or nobody else at its table has chips."""
    opponents: list[Tablemate]
    """Clockwise from the user's left."""
    anonymous: int
    """How many more opponents have names that the room made up."""

    @property
    def title(self) -> str:
        if self.tournament_id:
            return f"Tournament #{self.tournament_id}"
        return "Fast-fold" if self.fast_fold else self.table_name or "Table"

    @property
    def about(self) -> str:
        game = " ".join(stored_label(name, getattr(self, name)) for name in ("betting", "game"))
        stakes = self.stakes and f"{self.stakes} {stored_label('currency', self.currency)}"
        return ", ".join(filter(None, [site_title(self.site), game, stakes]))

    @property
    def notes(self) -> list[str]:
        hidden = f"No statistics for {counted(self.anonymous, 'opponent')} whom the room hides."
        moved = "These players were in your last hand, and have since moved on."
        return [hidden] * bool(self.anonymous) + [moved] * bool(self.fast_fold and self.opponents)


def recent_tables(
    db: Database, since: datetime, until: datetime, statistics: Iterable[str]
) -> tuple[list[RecentTable], Measures]:
    """Finished tournaments come last. The rest keep their order from hand to hand."""
    seats = _seats(db, since, until)
    people = sorted({(s["site"], s["player"]) for s in seats if _is_named_opponent(s)})
    measures = measures_of(db, statistics, is_among("player", people))
    sums = _sums(db, people, measures.usable)
    hands: dict[str, list[Row]] = {}
    for seat in seats:
        hands.setdefault(seat["hand_key"], []).append(seat)
    tables = [_table(db, own, sums, measures.usable) for own in hands.values()]
    return sorted(tables, key=lambda t: (t.is_over, t.site, t.title, t.about)), measures


def _seats(db: Database, since: datetime, until: datetime) -> list[Row]:
    """Those of each table's latest hand. A tournament or a fast-fold pool counts as one table."""
    recent = f"started_at BETWEEN {literal(since)} AND {literal(until)}"
    return db.around_hands(recent).rows(f"""
        SELECT {", ".join(_KIND_OF_GAME.values())}, table_name, tournament_id, stakes, fast_fold,
            hand_key, started_at, seat, player, anonymous, is_hero OR is_owner AS is_user,
            stack + net AS stack_after
        FROM player_rows WHERE {recent}
        QUALIFY rank() OVER (
            PARTITION BY site, format, coalesce(tournament_id,
                CASE WHEN NOT fast_fold THEN table_name END, concat_ws(' ', game, stakes, currency))
            ORDER BY started_at DESC, strlen(hand_id) DESC, hand_id DESC, hand_key
        ) = 1
        ORDER BY seat
    """)


def _is_named_opponent(seat: Row) -> bool:
    return not (seat["is_user"] or seat["anonymous"])


def _key(row: Row, player: str) -> tuple[str, ...]:
    return (*(row[column] for column in _KIND_OF_GAME.values()), player)


def _sums(
    db: Database, people: Sequence[tuple[str, str]], measures: Sequence[Measure]
) -> dict[tuple[str, ...], Row]:
    """Every opponent's counts, in one scan."""
    named = f"{is_among('player', people, db.sites)} AND NOT anonymous"
    keys = [*_KIND_OF_GAME.values(), f"{id_of('player')} AS identity"]
    found = db.rows(parts_by(db, named, keys, measures, ["hands"]))
    return {_key(row, row["identity"]): row for row in found}


def _table(
    db: Database, seats: list[Row], sums: dict[tuple[str, ...], Row], measures: Sequence[Measure]
) -> RecentTable:
    hand, site = seats[0], seats[0]["site"]
    scope = Filter(counted="yes").pin(**{name: hand[c] for name, c in _KIND_OF_GAME.items()})
    notes = db.settings.player_notes.get(site, {})

    def tablemate(seat: Row) -> Tablemate:
        name, identity = seat["player"], player_id(site, seat["player"])
        own, theirs = sums[_key(seat, identity)], scope.pin(player=name)
        rates = rates_of(own, measures, theirs)
        return Tablemate(seat["seat"], name, own["hands"], rates, notes.get(identity), theirs)

    user = next((n for n, seat in enumerate(seats) if seat["is_user"]), 0)
    with_chips = {seat["is_user"] for seat in seats if seat["stack_after"] != 0}
    return RecentTable(
        **{name: hand[name] for name in _OF_THE_HAND},
        last_hand_at=hand["started_at"],
        is_over=hand["format"] == "tournament" and seats[user]["is_user"] and len(with_chips) < 2,
        opponents=[tablemate(s) for s in seats[user:] + seats[:user] if _is_named_opponent(s)],
        anonymous=sum(seat["anonymous"] and not seat["is_user"] for seat in seats),
    )
