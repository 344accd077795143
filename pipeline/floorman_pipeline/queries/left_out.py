"""The hands that statistics cannot count, and what is known of the player's result in them."""

from dataclasses import dataclass
from decimal import Decimal

from floorman_parsers.wording import counted, listed, money_text
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import SCOPE
from floorman_pipeline.queries.figures import mixes_chips
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.selection import Selection, people_in
from floorman_pipeline.queries.sqltext import is_among, one_of


@dataclass(frozen=True, slots=True)
class LeftOut:
    hands: int
    known_net: Decimal | None
    unknown: int
    """How many of the hands do not tell the player's result."""
    currency: str | None
    filter: Filter
    unapplied: tuple[str, ...] = ()
    """The titles of the chosen filters that do not narrow these hands."""

    @property
    def note(self) -> str | None:
        if not self.hands:
            return None
        note = f"Left out: {counted(self.hands, 'hand')} that could not be judged"
        if self.known_net is not None:
            note += f", with a known net of {self._net}{self._unknown}"
        if self.unapplied:
            note += f". These filters do not narrow that: {listed(self.unapplied)}"
        return f"{note}."

    @property
    def beside_net(self) -> str | None:
        """The same in brief, to stand next to the net of the hands that count."""
        if not self.hands:
            return None
        hands = f"{counted(self.hands, 'hand')} left out"
        if self.unapplied:
            return f"up to {hands}"
        return hands if self.known_net is None else f"{self._net} in {hands}{self._unknown}"

    @property
    def _net(self) -> str:
        return money_text(self.known_net or Decimal(0), self.currency, signed=True)

    @property
    def _unknown(self) -> str:
        return f" ({self.unknown:,} unknown)" if self.unknown else ""


def own_entries(db: Database, chosen: Filter) -> str:
    """SQL for the player's own part of a hand's `left_out` list."""
    return f"list_filter(left_out, lambda p: {is_among('p.player', people_in(db, chosen))})"


def left_out_condition(db: Database, chosen: Filter) -> str:
    """SQL for the rows of `hands` that may have been the player's, but do not count."""
    condition = one_of("verdict", ("undecidable", "unreadable"))
    if chosen.get("pool") == "yes":
        return condition
    unread = "" if "player" in chosen else " OR len(left_out) = 0"
    return f"{condition} AND (len({own_entries(db, chosen)}) > 0{unread})"


def left_out(db: Database, selection: Selection) -> LeftOut:
    chosen = selection.filter.only("who", "table")
    # A hand whose header could not be read has no game, and might belong to any.
    widened = {name: [*values, "none"] for name in SCOPE if (values := chosen.chosen(name))}
    chosen = chosen.replace(**widened, counted="no")
    net = selection.exchange.convert(f"{own_entries(db, chosen)}[1].net")
    is_addable = selection.currency and not mixes_chips(selection.currency, selection.filter)
    if chosen.get("pool") == "yes" or not is_addable:
        net = "NULL::DECIMAL"
    found = db.row(f"""
        SELECT count(*) AS hands, sum({net}) AS known_net, count(*) - count({net}) AS unknown
        FROM hands WHERE {left_out_condition(db, chosen)} AND {chosen.condition(db)}
    """)
    return LeftOut(
        **found, currency=selection.currency, filter=chosen, unapplied=selection.narrowing
    )
