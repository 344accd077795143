"""Settling what a filter leaves open, so that unlike hands are never added up."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Final

from floorman_parsers.errors import FloormanError
from floorman_parsers.money import CHIPS, PLAY_MONEY
from floorman_parsers.wording import counted, listed, site_title, unknown
from floorman_pipeline.analysis.identity import player_id
from floorman_pipeline.queries.connection import Row
from floorman_pipeline.queries.database import Database
from floorman_pipeline.queries.fields import FIELDS, ON_CARDS, ON_KINDS, SCOPE
from floorman_pipeline.queries.figures import mixes_chips
from floorman_pipeline.queries.filters import Filter, stored_label, value_for
from floorman_pipeline.queries.kinds import ALL
from floorman_pipeline.queries.side_tables import kinds_note
from floorman_pipeline.queries.sqltext import all_of, is_among, literal
from floorman_pipeline.store.userdata import Settings
from floorman_pipeline.tables.totals import MONEY

BIASED: Final = (
    "This is a biased sample. Opponents' cards are known only where they were shown, mostly at "
    "showdown, so these figures are not how they play such hands, and are never compared with "
    "yours."
)
PLAYER_HANDS: Final = "A hand counts once for each player in it, as a player-hand."
_OF_MONEY: Final = {"type", "currency"}
"""The dimensions that keep cash and tournament chips apart."""
_MIXED_CHIPS: Final = (
    "Chips are worth more in one tournament than in another, so go by results in big blinds. "
    "Your tournaments' results give the money won."
)


@dataclass(frozen=True, slots=True)
class Exchange:
    """The currency in which a set of results is given."""

    currency: str | None
    """None if there are no results, or if each group has its own."""
    rates: Mapping[str, Decimal] = field(default_factory=dict)
    """Empty unless several currencies are added up."""

    def convert(self, column: str) -> str:
        """SQL for an amount in the chosen currency."""
        if not self.rates:
            return column
        cases = " ".join(f"WHEN {literal(c)} THEN {literal(r)}" for c, r in self.rates.items())
        return f"({column} * (CASE currency {cases} END)::DECIMAL(18, 8))::{MONEY}"

    def note(self) -> list[str]:
        others = {code: rate for code, rate in self.rates.items() if code != self.currency}
        rates = [f"1 {code} = {rate.normalize():f}" for code, rate in others.items()]
        return [f"Money is in {self.currency}, at your rates: {listed(rates)}."] if rates else []


@dataclass(frozen=True, slots=True)
class Selection:
    """The hands that a set of figures covers."""

    filter: Filter
    """With the defaults filled in. It opens exactly these hands."""
    hands: int
    who: str
    """Such as `DemoHero` or `The pool`."""
    scope: str
    """Such as `No-limit Hold'em, cash, USD`."""
    notes: tuple[str, ...]
    """Sentences to show with the figures. With no hands, they say why."""
    exchange: Exchange
    condition: str = field(repr=False)
    """SQL that picks the hands' rows of `player_rows`."""
    is_of_many: bool = False
    """Whether it covers several players of a hand, so that `hands` counts it for each."""

    @property
    def is_biased(self) -> bool:
        return BIASED in self.notes

    @property
    def hands_title(self) -> str:
        return "Player-hands" if self.is_of_many else "Hands"

    @property
    def narrowing(self) -> tuple[str, ...]:
        """The titles of the filters that ask what a hand was like, or what the player did."""
        return tuple(FIELDS[name].title for name in self.filter.only("hand", "play"))

    def noting(self, *notes: str) -> "Selection":
        return replace(self, notes=(*self.notes, *notes))

    def counted(self, hands: int) -> str:
        return counted_hands(hands, self.is_of_many)

    @property
    def currency(self) -> str | None:
        return self.exchange.currency


def counted_hands(hands: int, is_of_many: bool) -> str:
    return counted(hands, "player-hand" if is_of_many else "hand")


def people_in(db: Database, chosen: Filter) -> list[tuple[str, str]]:
    """The player whose hands are meant, at each room. For the pool, those to leave out."""
    return db.people_named(chosen.stored("player")[0]) if "player" in chosen else db.heroes


def is_of_others(db: Database, chosen: Filter) -> bool:
    """Whether the filter means anyone but the user."""
    own = {(site, player_id(site, name)) for site, name in db.heroes}
    meant = {(site, player_id(site, name)) for site, name in people_in(db, chosen)}
    return chosen.get("pool") == "yes" or not meant <= own


def is_on_cards(db: Database, chosen: Filter, by: str | Collection[str] | None = None) -> bool:
    is_direct = chosen.is_on_cards or not _names(by).isdisjoint(ON_CARDS)
    return is_direct or any(map(db.own.is_on_cards, chosen.own_statistics))


def _names(by: str | Collection[str] | None) -> set[str]:
    return {by} if isinstance(by, str) else set(by or ())


def is_biased(db: Database, chosen: Filter, by: str | Collection[str] | None = None) -> bool:
    """Whether the figures depend on cards of someone other than the user."""
    return is_on_cards(db, chosen, by) and is_of_others(db, chosen)


def is_of_everyone(chosen: Filter, by: Collection[str]) -> bool:
    return "player" in by and "player" not in chosen and chosen.get("pool") != "yes"


def whose_rows(db: Database, chosen: Filter, everyone: bool = False) -> str:
    """SQL for the filter's player or pool, on `decisions` as well as `player_rows`."""
    if everyone:
        return "true"
    if "player" in chosen:
        return is_among("player", people_in(db, chosen), db.sites)
    return "NOT is_hero" if chosen.get("pool") == "yes" else "is_hero"


def subject_of(db: Database, chosen: Filter) -> str:
    """SQL for the rows of `player_rows` that belong to the filter's player or pool."""
    return whose_rows(db, chosen) + " AND NOT anonymous" * ("player" in chosen)


def condition_of(db: Database, chosen: Filter, among: str = "true", everyone: bool = False) -> str:
    if chosen.get("counted") == "no":
        return "false"
    subject = "true" if everyone else subject_of(db, chosen)
    rest = chosen.condition(db, whose_rows(db, chosen, everyone))
    return all_of([subject, rest, among])


def select(
    db: Database,
    chosen: Filter,
    by: str | Collection[str] | None = None,
    among: str = "true",
) -> Selection:
    """`by` names the dimensions whose groups keep values apart. `among` is a further condition."""
    by = _names(by)
    everyone = is_of_everyone(chosen, by)
    is_of_many = everyone or chosen.get("pool") == "yes"
    matching = condition_of(db, chosen, among, everyone)
    columns = [f"{FIELDS[name].column} AS {name}" for name in SCOPE]
    kinds = db.rows(f"{db.sums('player_rows', matching, columns, ['hands'])} ORDER BY ALL")
    defaults, kept = _defaults(chosen, kinds, by)
    settled = chosen.replace(**defaults, counted=chosen.get("counted", "yes"))
    currencies = sorted({row["currency"] for row in kept}, key=str)
    apart = "currency" in by or ("type" in by and len(set(currencies) - {CHIPS}) <= 1)
    several = apart and len(currencies) > 1
    exchange = Exchange(None) if several else exchange_for(currencies, db.settings)
    hands, scope = sum(row["hands"] for row in kept), _scope(kept)
    notes = exchange.note() + _namesakes(db, chosen) + strange_rooms(db, chosen)
    if is_biased(db, chosen, by):
        notes.insert(0, BIASED)
    notes = notes if hands else [why_empty(db, chosen)]
    if any(name in by or name in chosen for name in ON_KINDS):
        notes.append(kinds_note(db.settings))
    if others := sum(row["hands"] for row in kinds) - hands:
        notes.append(
            f"This is the most played: {scope}. Not shown: {counted_hands(others, is_of_many)} "
            "of other games, formats or currencies."
        )
    if "tournament" not in by and any(mixes_chips(currency, settled) for currency in currencies):
        notes.append(_MIXED_CHIPS)
    who = "Everyone" if everyone else _who(db, chosen)
    condition = condition_of(db, settled, among, everyone)
    return Selection(settled, hands, who, scope, tuple(notes), exchange, condition, is_of_many)


def _defaults(chosen: Filter, kinds: list[Row], by: set[str]) -> tuple[dict[str, str], list[Row]]:
    """The most played value of each field of the scope that is open, and the hands that remain."""
    if not kinds:
        return {}, []
    open_fields = [name for name in SCOPE if name not in chosen and name not in by]
    if "game" in by or ("game" in chosen and len(chosen.chosen("game")) != 1):
        open_fields = [name for name in open_fields if name != "betting"]
    if by & _OF_MONEY:
        open_fields = [name for name in open_fields if name not in ("type", "currency")]
    played: Counter[tuple[str, ...]] = Counter()
    for row in kinds:
        played[tuple(row[name] for name in open_fields)] += row["hands"]
    usual = dict(zip(open_fields, played.most_common(1)[0][0], strict=True))
    kept = [row for row in kinds if all(row[name] == value for name, value in usual.items())]
    defaults = {name: value_for(name, value) for name, value in usual.items()}
    if not by & _OF_MONEY and len({row["type"] for row in kept}) > 1:
        raise FloormanError("Cash games and tournaments are never added up. Choose one of them.")
    if currencies := _currencies(chosen, kept, by):
        defaults["currency"] = ",".join(value_for("currency", code) for code in currencies)
        kept = [row for row in kept if row["currency"] in currencies]
    return defaults, kept


def _currencies(chosen: Filter, kinds: list[Row], by: set[str]) -> list[str]:
    """Those to keep, where the choice is wider than can be added up."""
    hands: Counter[str] = Counter()
    for row in kinds:
        hands[row["currency"]] += row["hands"]
    cash = [code for code, _ in hands.most_common() if code != CHIPS]
    if by & _OF_MONEY == {"type"} and len(cash) > 1:
        return [cash[0], CHIPS]
    if not by & _OF_MONEY and chosen.get("currency") == ALL:
        return sorted(filter(is_real_money, cash)) or cash[:1]
    return []


def is_real_money(currency: str | None) -> bool:
    """Whether it is a currency that can be given an exchange rate."""
    return currency not in (CHIPS, PLAY_MONEY) and value_for("currency", currency) == currency


def exchange_for(currencies: Sequence[str], settings: Settings) -> Exchange:
    if len(currencies) <= 1:
        return Exchange(currencies[0] if currencies else None)
    if {CHIPS, PLAY_MONEY} & set(currencies):
        raise FloormanError("Play money and tournament chips are never added to real money.")
    rates = {code: rate for code in currencies if (rate := settings.rate_of(code))}
    if lacking := [code for code in currencies if code not in rates]:
        raise FloormanError(
            f"To add up {listed(currencies)}, enter the worth of {listed(lacking)} in "
            f"{settings.home_currency}: `floorman settings rate {lacking[0]} RATE`."
        )
    return Exchange(settings.home_currency, rates)


def _scope(kinds: list[Row]) -> str:
    def words(name: str, many: str) -> str:
        values = sorted({row[name] for row in kinds if row[name]})
        labels = [stored_label(name, value) for value in values]
        return listed(labels) if 0 < len(labels) <= 3 else many

    if not kinds:
        return ""
    one_structure = len({row["betting"] for row in kinds}) == 1
    game = f"{words('betting', '') if one_structure else ''} {words('game', 'All games')}".strip()
    return f"{game}, {words('type', '').lower()}, {words('currency', 'several currencies')}"


def _who(db: Database, chosen: Filter) -> str:
    if chosen.get("pool") == "yes":
        return "The pool"
    sites = chosen.stored("site")
    names = [name for site, name in people_in(db, chosen) if not sites or site in sites]
    names = list(dict.fromkeys(names))
    return listed(names) if 0 < len(names) <= 3 else "You"


def _namesakes(db: Database, chosen: Filter) -> list[str]:
    people = people_in(db, chosen) if "player" in chosen and "site" not in chosen else []
    if len(people) < 2:
        return []
    rooms = listed(site_title(site) for site, _ in people)
    return [f"This adds up the players of that name at {rooms}. Choose a room to see one."]


def strange_rooms(db: Database, chosen: Filter) -> list[str]:
    """A misspelt room beside a real one would otherwise pass unseen."""
    strange = [site for site in chosen.stored("site") if site not in db.sites]
    return [str(unknown("hand from the room", site, db.sites)) for site in strange]


def idle_filters(chosen: Filter, applied: Collection[str], subject: str) -> list[str]:
    idle = [FIELDS[name].title for name in chosen if name not in applied]
    return [f"These filters do not apply to {subject}: {listed(idle)}."] if idle else []


def why_empty(db: Database, chosen: Filter, needs_a_player: bool = True) -> str:
    if not db.owners:
        return "There are no hands yet. Import some first."
    if strange := strange_rooms(db, chosen):
        return strange[0]
    if "player" in chosen or chosen.get("pool") == "yes" or db.heroes or not needs_a_player:
        return "No hands match."
    regulars = db.rows(
        "SELECT player FROM player_rows WHERE NOT anonymous "
        "GROUP BY ALL ORDER BY count(*) DESC, player LIMIT 3"
    )
    example = f", such as {listed([row['player'] for row in regulars], 'or')}" if regulars else ""
    return f"These hands do not say whose they are. Choose a player{example}, or set your name."
