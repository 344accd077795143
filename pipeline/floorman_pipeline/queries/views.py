"""The views that users' SQL and every query here read. See docs/sql.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from importlib.resources import files
from typing import Final

from floorman_pipeline.engine.outcome import COUNTED
from floorman_pipeline.queries.home_views import HOME_PARTS, HOME_VIEWS
from floorman_pipeline.queries.rake_limits import rake_findings, rake_statements
from floorman_pipeline.queries.sqltext import PLAYER_IN_HAND, constant_rows, id_of, is_among, one_of
from floorman_pipeline.queries.sums import SumsQuery
from floorman_pipeline.queries.tournament_views import (
    SQL_PARTS,
    VIEW_FILES,
    entered_payouts,
    own_tables,
)
from floorman_pipeline.store.userdata import Settings
from floorman_pipeline.tables.actions import ACTIONS
from floorman_pipeline.tables.counts import COUNTS
from floorman_pipeline.tables.decisions import CONTEXT, IS_DECISION
from floorman_pipeline.tables.sums import IN_TOURNAMENT
from floorman_pipeline.tables.totals import MONEY

_TEXT: Final = "VARCHAR"
_COUNTS_AS_NUMBERS: Final = ", ".join(f"{each.name}::SMALLINT AS {each.name}" for each in COUNTS)


def view_statements(
    settings: Settings,
    heroes: Sequence[tuple[str, str]],
    sites: Sequence[str],
    own: Mapping[str, str],
    sums: SumsQuery,
) -> Iterator[str]:
    """Builds on the store's `stored_` views. `own` has the tables of users' statistics, by key."""
    yield from rake_statements(sums)
    for name, query in _user_tables(settings).items():
        yield f"CREATE TABLE {name} AS {query}"
    parts = {
        "is_hero": is_among("player", heroes),
        "is_heros_entry": is_among("entry.player", heroes),
        "player_id": id_of("player"),
        "counted": one_of("verdict", COUNTED),
        "own_tables": own_tables(sums),
        **SQL_PARTS,
        **HOME_PARTS,
    }
    whose = whose_columns(heroes, sites)
    zeroed = [f"coalesce({c}, 0) AS {c}" for key in own for c in (f"{key}_did", f"{key}_could")]
    views = {
        "hands": "FROM stored_hands",
        # Our own queries read this one, as a view with 200 casts is slow to plan.
        "player_rows": f"SELECT *, {whose} FROM stored_player_hands",
        "player_hands": f"SELECT * REPLACE ({', '.join([_COUNTS_AS_NUMBERS, *zeroed])}) "
        f"FROM {with_own_counts('player_rows', own.values())}",
        "tournament_rows": f"FROM player_rows WHERE {IN_TOURNAMENT}",
        "actions": f"SELECT {', '.join(each.name for each in ACTIONS)} FROM stored_actions",
        "decision_rows": f"SELECT *, {whose} FROM stored_actions WHERE {IS_DECISION}",
        "decisions": f"SELECT * EXCLUDE ({', '.join(c.name for c in CONTEXT)}) FROM decision_rows",
        "findings": f"FROM stored_findings UNION ALL BY NAME ({rake_findings()})",
        **{view: query_file(name).format_map(parts) for view, name in VIEW_FILES.items()},
        **{view: query_file(view).format_map(parts) for view in HOME_VIEWS},
    }
    # Binding them all now would take a quarter of a second, and a connection reads few.
    for name, query in views.items():
        yield f"CREATE VIEW {name} WITH (DEFER_BINDING) AS {query}"


def whose_columns(heroes: Sequence[tuple[str, str]], sites: Sequence[str]) -> str:
    return f"{is_among('player', heroes, sites)} AS is_hero, {id_of('player')} AS player_id"


def with_own_counts(players: str, tables: Iterable[str]) -> str:
    """Rows of `player_rows`, with users' statistics. A count is null where there was no chance."""
    return " ".join([players, *(f"LEFT JOIN {t} USING ({PLAYER_IN_HAND})" for t in tables)])


def query_file(name: str) -> str:
    return (files(__package__) / f"{name}.sql").read_text("utf-8")


def _user_tables(settings: Settings) -> dict[str, str]:
    tags = [(key, tag) for key, own in settings.hand_tags.items() for tag in own]
    result = {"site": _TEXT, "tournament_id": _TEXT, "place": "BIGINT"}
    result |= {"prize": MONEY, "bounties": MONEY, "cost": MONEY, "currency": _TEXT}
    rates = (settings.rates | {settings.home_currency: Decimal(1)}).items()
    return {
        "hand_tags": constant_rows({"hand_key": _TEXT, "tag": _TEXT}, tags),
        "hand_notes": constant_rows(
            {"hand_key": _TEXT, "note": _TEXT}, settings.hand_notes.items()
        ),
        "entered_results": constant_rows(result, settings.results),
        "entered_payouts": entered_payouts(settings),
        "exchange_rates": constant_rows({"currency": _TEXT, "rate": "DECIMAL(18, 8)"}, rates),
    }
