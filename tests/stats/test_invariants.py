"""What must hold in every hand: over the made-up hands, and over real ones where there are some."""

from pathlib import Path

import duckdb
import pytest

import floorman_samples
from floorman_parsers.decoding import decode
from floorman_parsers.errors import FloormanError
from floorman_parsers.hand import Hand
from floorman_parsers.reading import read_text
from floorman_parsers.records import Origin
from floorman_pipeline.engine.replay import replay
from floorman_pipeline.tables.counts import COUNTS
from floorman_pipeline.tables.hand_rows import ReplayedHand
from floorman_pipeline.tables.schemas import SCHEMAS
from floorman_pipeline.tables.statistics import STATISTICS
from tests.support.scripted_hands import tables_of

STREETS = ("flop", "turn", "river")
FACING = [
    ("limp_fold", "limp_call", "limp_raise"),
    ("fold_to_open", "call_open", "three_bet"),
    ("fold_to_three_bet", "call_three_bet", "four_bet_after_raising"),
    *(
        (f"fold_to_steal{b}", f"call_steal{b}", f"three_bet_vs_steal{b}")
        for b in ("", "_sb", "_bb")
    ),
    *((f"fold_to_cbet_{s}", f"call_cbet_{s}", f"raise_cbet_{s}") for s in STREETS),
    *((f"check_fold_{s}", f"check_call_{s}", f"check_raise_{s}") for s in STREETS),
]
OF_EACH_PLAYER = {
    "did implies could": " AND ".join(
        f"{stat.did_column} BETWEEN 0 AND {stat.could_column}" for stat in STATISTICS
    ),
    "one chance a hand": " AND ".join(
        f"{stat.could_column} <= 1" for stat in STATISTICS if stat.once_per == "hand"
    ),
    "raises nest": "steal_did <= rfi_did AND rfi_did <= two_bet_did AND two_bet_did <= pfr_did"
    " AND pfr_did <= vpip_did AND squeeze_did <= three_bet_did AND three_bet_did <= pfr_did",
    "limps add up": "limp_did = open_limp_did + over_limp_did",
    "one answer to a bet": " AND ".join(
        f"({fold}_did + {call}_did + {raise_}_did = {fold}_could OR verdict = 'violation')"
        for fold, call, raise_ in FACING
    ),
    "barrels follow on": "cbet_turn_could <= cbet_flop_did AND cbet_river_could <= cbet_turn_did",
    "showdowns follow flops": "wsd_could = wtsd_did AND wsd_did <= wwsf_did",
    "net adds up": "net = awarded + cash_out + insurance - invested",
    "net is known": "net IS NOT NULL AND adjusted_net IS NOT NULL",
    "only all-ins are adjusted": "adjusted_net = net OR (all_in_adjusted AND showdown)",
    "the effective stack is no deeper": "effective_stack_bb <= stack_bb",
}
OF_EACH_HAND = {
    "everyone dealt in has a row": "count(*) = h.players_dealt",
    "one open and one 3-bet": "sum(rfi_did) <= 1 AND sum(two_bet_did) <= 1"
    " AND sum(three_bet_did) <= 1 AND sum(four_bet_did) <= 1",
    "one named bet a street": "sum(cbet_flop_did + donk_flop_did + float_flop_did) <= 1 AND "
    + " AND ".join(
        f"sum(cbet_{s}_did + donk_{s}_did + probe_{s}_did + float_{s}_did) <= 1"
        for s in STREETS[1:]
    ),
    "one of each late position": " AND ".join(
        f"count(*) FILTER (position = '{each}') <= 1" for each in ("CO", "BTN", "SB", "BB")
    ),
    "flop players are counted": "sum(saw_flop_did) = h.players_flop",
    "nobody shows down alone": "count(*) FILTER (showdown) <> 1",
    "each method shares the whole rake": " AND ".join(
        f"sum(rake_{method}) = h.rake" for method in ("paid", "dealt", "contributed", "weighted")
    ),
    "the winners pay the fees": "sum(fees_paid) = h.fees",
    "the money balances": "h.verdict = 'violation' OR sum(net) = h.cash_drop + h.left_behind"
    " - coalesce(h.rake, 0) - h.fees - sum(cash_out_cost) + sum(insurance)",
    "chips are conserved": "h.verdict = 'violation' OR h.format = 'cash' OR sum(net) = 0",
    "adjusting moves no money": "h.verdict = 'violation' OR NOT h.all_in_adjusted"
    " OR sum(adjusted_net) = sum(net + cash_out_cost - insurance)",
}


def entries_in(path):
    try:
        text = decode(path.read_bytes())
    except FloormanError:
        return []
    hands = [each for each in read_text(text, Origin(path.name)) if isinstance(each, Hand)]
    return [
        ReplayedHand(f"{path}:{n}:{h.line}", replay(h), frozenset()) for n, h in enumerate(hands)
    ]


def database_of(paths):
    database = duckdb.connect()
    for name in ("hands", "player_hands", "actions"):
        database.from_arrow(SCHEMAS[name].empty_table()).create(name)
    entries = []
    for path in paths:
        entries += entries_in(path)
        if len(entries) > 2000 or path == paths[-1]:
            tables, entries = tables_of(entries), []
            for name in ("hands", "player_hands", "actions"):
                database.from_arrow(tables[name]).insert_into(name)
    numbers = ", ".join(f"{count.name}::INTEGER AS {count.name}" for count in COUNTS)
    database.execute(
        f"CREATE OR REPLACE TABLE player_hands AS SELECT * REPLACE ({numbers}) FROM player_hands"
    )
    # A player may ante and then sit out. They have no row, and their chips stay in the pot.
    database.execute("""
        CREATE OR REPLACE TABLE hands AS
        SELECT hands.*, coalesce(chips, 0) AS left_behind FROM hands LEFT JOIN (
            SELECT hand_key, sum(amount) AS chips
            FROM actions ANTI JOIN player_hands USING (hand_key, player)
            WHERE kind = 'ante' GROUP BY hand_key
        ) USING (hand_key)
    """)
    return database


@pytest.fixture(scope="module", params=["made up", pytest.param("real", marks=pytest.mark.corpus)])
def database(request):
    if request.param == "real":
        paths = sorted(request.getfixturevalue("corpus").glob("*/*/**/*"))
    else:
        folders = (Path(floorman_samples.__file__).parent, Path(__file__).parents[1] / "cases")
        paths = sorted(path for folder in folders for path in folder.rglob("*.txt"))
    with database_of([path for path in paths if path.is_file()]) as database:
        assert database.sql("SELECT count(*) > 1000 FROM player_hands").fetchall() == [(True,)]
        yield database


@pytest.mark.parametrize("rule", OF_EACH_PLAYER)
@pytest.mark.slow
def test_each_player(database, rule):
    query = f"SELECT hand_key, player FROM player_hands WHERE NOT ({OF_EACH_PLAYER[rule]}) LIMIT 5"
    assert database.sql(query).fetchall() == []


@pytest.mark.parametrize("rule", OF_EACH_HAND)
def test_each_hand(database, rule):
    query = f"""
        SELECT hand_key FROM hands h JOIN player_hands USING (hand_key)
        GROUP BY hand_key, h.verdict, h.format, h.players_dealt, h.players_flop, h.rake, h.fees,
            h.cash_drop, h.left_behind, h.all_in_adjusted
        HAVING NOT ({OF_EACH_HAND[rule]}) LIMIT 5
    """
    assert database.sql(query).fetchall() == []


def test_figures_agree_with_a_count_from_the_actions(database):
    query = """
        WITH moves AS (
            SELECT *, kind IN ('bet', 'raise') AS raised,
                coalesce(sum(raised::INT) OVER earlier, 0) AS raises,
                coalesce(sum((kind <> 'fold')::INT) OVER earlier, 0) AS entries,
                arg_max(player, seq) FILTER (raised AND street = 'preflop') OVER earlier AS pfa,
                coalesce(sum((raised AND street = 'flop')::INT) OVER earlier, 0) AS flop_bets
            FROM actions WHERE kind IN ('fold', 'check', 'call', 'bet', 'raise')
            WINDOW earlier AS (
                PARTITION BY hand_key ORDER BY seq ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW
            )
        ), counted AS (
            SELECT hand_key, player,
                bool_or(street = 'preflop' AND (raised OR kind = 'call')) AS vpip,
                bool_or(street = 'preflop' AND raised AND entries = 0) AS rfi,
                bool_or(street = 'preflop' AND raised AND raises = 1) AS three_bet,
                bool_or(street = 'flop' AND raised AND flop_bets = 0 AND player = pfa) AS cbet,
                count(*) FILTER (street <> 'preflop' AND raised) AS aggression
            FROM moves GROUP BY ALL
        )
        SELECT hand_key, player FROM player_hands JOIN counted USING (hand_key, player)
        WHERE verdict = 'valid' AND game IN ('holdem', 'omaha') AND pot_type <> 'bomb_pot'
            AND (vpip_did, rfi_did, three_bet_did, cbet_flop_did, afq_did)
                <> (vpip::INT, rfi::INT, three_bet::INT, coalesce(cbet::INT, 0), aggression)
        LIMIT 5
    """
    assert database.sql(query).fetchall() == []
