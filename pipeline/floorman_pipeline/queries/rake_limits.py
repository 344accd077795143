"""Each room's rake as learnt from the store, and the pots above it. See docs/audit.md.

These are views of the stored hands. So an import pays nothing for them, and they follow every
import and undo, in whatever order.
"""

from collections.abc import Iterator, Sequence
from typing import Final

from floorman_parsers.money import PLAY_MONEY, SYMBOL_OF_CURRENCY
from floorman_parsers.rooms import ROOMS
from floorman_parsers.told import LIVE
from floorman_pipeline.engine.codes import Code
from floorman_pipeline.engine.outcome import COUNTED
from floorman_pipeline.queries.sqltext import constant_rows, literal, one_of
from floorman_pipeline.queries.sums import SumsQuery, sums_of_rows
from floorman_pipeline.tables.sums import IS_RAKED, RAKE_KEYS
from floorman_pipeline.tables.totals import MONEY

DEARER_SCHEDULES: Final = {room.site: room.dearer_rake for room in ROOMS if room.dearer_rake}
FEWEST_POTS: Final = 50
TABLE_SIZES: Final = {"2": "2", "3-4": "3 or 4", "5+": "5 or more"}
"""Values of the filter `players`, with their words."""
TABLE_KIND: Final = ("site", "game", "betting", "currency", "stakes", "fast_fold", "players")
"""Pots are compared only with others that agree in these."""
OVERCHARGES: Final = "FROM overcharges"

_WITNESSES: Final = 3
"""So many pots make a rule."""
_RATE_MARGIN: Final = 1.05
_WELL_BEYOND: Final = 1.2
_MOST_NEEDED: Final = 2 * _WITNESSES - 1
"""Of pots that are alike, no more can matter to a rule."""
_JUDGED: Final = f"""
    pot > 0 AND format = 'cash' AND {one_of("verdict", COUNTED)}
    AND stakes IS NOT NULL AND big_blind IS NOT NULL
    AND site <> '{LIVE}'  -- Typed hands come from any number of card rooms.
"""
_PLAYERS_AND_UNIT: Final = f"""
    CASE WHEN players_dealt > 4 THEN '5+' WHEN players_dealt > 2 THEN '3-4' ELSE '2' END AS players,
    CASE  -- What the room rounds to.
        WHEN big_blind >= if(currency = '{PLAY_MONEY}', 2, 100) THEN 1
        WHEN big_blind >= 0.01 THEN 0.01
        ELSE big_blind::DOUBLE / 2
    END AS unit
"""
_RAKED_POTS: Final = f"""
    SELECT hand_key, site, hand_id, line, started_at, verdict, game, betting, format, currency,
        stakes, big_blind, table_size, players_dealt, fast_fold, tournament_id, pot, rake,
        rake_inferred, {_PLAYERS_AND_UNIT}
    FROM raked_hands WHERE {_JUDGED}
"""


def learnt(pots: str, keys: Sequence[str]) -> str:
    """SQL for the rate and cap that each group of raked pots shows, if there are enough of them.

    The rows' `hands` add up to the number of pots.
    """
    by = ", ".join(keys)
    return f"""
        SELECT {by}, pots, unit, big_blind, witness.rake / witness.pot AS rate,
            -- A small pot's rounding says little about a large one's rate.
            greatest({_RATE_MARGIN} * witness.rate, (witness.rake + unit) / witness.pot) AS reach,
            -- Some rooms rake in steps, so a smaller pot may pay the same. No step is wider than
            -- the smallest rake.
            witness.rake AS top_step, (witness.rake + smallest) / witness.pot AS reach_in_steps,
            if(len(list_filter(largest, lambda p: p.rake = largest[{_WITNESSES}].rake
                    AND p.pot * witness.rate >= {_WELL_BEYOND} * p.rake)) >= {_WITNESSES},
                largest[{_WITNESSES}].rake, NULL) AS cap
        FROM (
            SELECT {by}, sum(hands)::BIGINT AS pots, max(unit) AS unit, max(big_blind) AS big_blind,
                min(rake) AS smallest,
                max({{rate: (rake - unit) / pot, pot: pot, rake: rake}}, {_WITNESSES})[-1]
                    AS witness,
                max({{rake: rake, pot: pot}}, {_MOST_NEEDED}) AS largest
            FROM (SELECT * REPLACE (rake::DOUBLE AS rake, pot::DOUBLE AS pot) FROM {pots})
            WHERE verdict = 'valid' GROUP BY ALL HAVING pots >= {FEWEST_POTS}
        )
    """


def rake_statements(sums: SumsQuery = sums_of_rows) -> Iterator[str]:
    """Builds on `stored_hands`."""
    alike = sums("raked_hands", _JUDGED, RAKE_KEYS, ["hands"])
    views = {
        "raked_hands": f"FROM stored_hands WHERE {IS_RAKED}",
        "raked_pots": _RAKED_POTS,
        "rake_charges": f"SELECT *, {_PLAYERS_AND_UNIT} FROM ({alike})",
        "rake_limits": _limits(),
        "overcharges": _overcharges(),
    }
    yield _money_macro()
    for name, query in views.items():
        yield f"CREATE VIEW {name} WITH (DEFER_BINDING) AS {query}"


def _limits() -> str:
    types = {"site": "VARCHAR", "fast_fold": "BOOLEAN", "known_rate": "DOUBLE", "cap_bb": "INTEGER"}
    rows = [(site, s.fast_fold, s.rate, s.cap_bb) for site, s in DEARER_SCHEDULES.items()]
    known = constant_rows(types, rows)
    witnesses = f"""(
        SELECT * REPLACE (if(repeat = 0, hands, 0) AS hands) FROM (
            SELECT *, unnest(range(least(hands, {_MOST_NEEDED})::BIGINT)) AS repeat
            FROM rake_charges
        )
    )"""
    return f"""
        SELECT {", ".join(TABLE_KIND)}, pots, greatest(rate, known_rate) AS rate,
            greatest(reach, known_rate) AS reach, top_step, reach_in_steps,
            if(cap IS NULL, NULL, greatest(cap::{MONEY}, cap_bb * big_blind)) AS cap
        FROM ({learnt(witnesses, TABLE_KIND)}) LEFT JOIN ({known}) USING (site, fast_fold)
    """


def _overcharges() -> str:
    kind = ", ".join(TABLE_KIND)
    return f"""
        SELECT *, rake - least((round(rate * pot / unit) * unit)::{MONEY}, cap) AS overpaid
        FROM raked_pots JOIN (
            SELECT DISTINCT rake_limits.*, big_blind, pot, rake
            FROM rake_charges JOIN rake_limits USING ({kind})
            WHERE rake::DOUBLE > 2.000001 * unit + least(  -- Two units, and a float's error.
                pot * greatest(reach, if(rake::DOUBLE <= top_step, reach_in_steps, 0)), cap::DOUBLE
            )
        ) USING ({kind}, big_blind, pot, rake)
    """


def rake_findings(overcharges: str = "overcharges") -> str:
    """SQL for a finding on each overcharge, with the columns of `stored_findings`."""
    wording = (
        "Overpaid: {}. {} of the {} pot {}. In {:,} raked pots at such tables, the room's limit is "
        "{:.1f}%{}. It may have changed its rates, so ask for those of that day."
    )
    message = f"""format(
        {literal(wording)}, money_text(overpaid, currency), money_text(rake, currency),
        money_text(pot, currency), if(rake_inferred, 'was not paid out', 'was raked'), pots,
        100 * rate, coalesce(', capped at ' || money_text(cap, currency), '')
    )"""
    return f"""
        SELECT hand_key, site, hand_id,
            (SELECT count(*) + 1 FROM stored_findings f WHERE f.hand_key = o.hand_key) AS seq,
            {literal(Code.RAKE.value)} AS code, 'notice' AS severity, line, {message} AS message
        FROM {overcharges} o
    """


def _money_macro() -> str:
    """`format_money`, for a view's messages."""
    symbols = " ".join(f"WHEN '{code}' THEN '{mark}'" for code, mark in SYMBOL_OF_CURRENCY.items())
    is_named = one_of("code", [*SYMBOL_OF_CURRENCY, PLAY_MONEY])
    return f"""
        CREATE MACRO money_text(amount, code) AS CASE code {symbols} ELSE '' END || CASE
            WHEN code = '{PLAY_MONEY}' AND amount % 1 = 0 THEN format('{{:,.0f}}', amount::DOUBLE)
            WHEN amount = round(amount, 2) THEN format('{{:,.2f}}', amount::DOUBLE)
            ELSE rtrim(amount::VARCHAR, '0')
        END || if({is_named}, '', ' ' || code)
    """
