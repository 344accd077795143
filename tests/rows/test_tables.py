from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest

from floorman_parsers.money import ONE
from floorman_parsers.records import Ledger
from floorman_parsers.tournaments import BuyIn, Summary
from floorman_pipeline.tables.rows import derive_reports
from floorman_pipeline.tables.schemas import COLUMNS, SCHEMAS
from tests.support.scripted_hands import entries_of, hand_text, rows_of, tables_of

CASES = Path(__file__).parents[1] / "cases"

TOURNAMENT = """\
PokerStars Hand #4: Tournament #77, $4+$5+$1 USD Hold'em No Limit - Level II (15/30) - 2026/03/14 16:43:07 ET
Table '77 1' 9-max Seat #1 is the button
Seat 1: ada (900 in chips)
Seat 2: bo (300 in chips)
Seat 3: cy (600 in chips) is sitting out
bo: posts small blind 15
cy: posts big blind 30
*** HOLE CARDS ***
Dealt to ada [As Ad]
ada: raises 270 to 300
bo: calls 285 and is all-in
cy: folds
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [3s]
*** RIVER *** [2c 7d 9h 3s] [Jc]
*** SHOW DOWN ***
bo: shows [Kh Kc] (a pair of Kings)
ada: shows [As Ad] (a pair of Aces)
ada collected 630 from pot
ada wins the $5 bounty for eliminating bo
bo finished the tournament in 3rd place and received $7.20.
*** SUMMARY ***
Total pot 630 | Rake 0
Board [2c 7d 9h 3s Jc]
Seat 1: ada (button) showed [As Ad] and won (630) with a pair of Aces
Seat 2: bo (small blind) showed [Kh Kc] and lost with a pair of Kings
Seat 3: cy (big blind) folded before Flop
"""  # noqa: E501


def case(name):
    return (CASES / f"{name}.txt").read_text(encoding="utf-8")


def having(row, **wanted):
    return {name: row[name] for name in wanted} == wanted


def test_no_input_gives_every_table_empty():
    tables = tables_of([]) | derive_reports([])
    assert {name: table.schema for name, table in tables.items()} == SCHEMAS
    assert not any(table.num_rows for table in tables.values())


def test_columns_are_distinct_and_described():
    for columns in COLUMNS.values():
        assert len({column.name for column in columns}) == len(columns)
        assert all(column.description.endswith(".") for column in columns)


@pytest.mark.slow
def test_a_batch_gives_the_rows_of_its_hands_taken_one_by_one():
    texts = [path.read_text(encoding="utf-8") for path in sorted(CASES.glob("*.txt"))]
    texts = [text for text in texts if text.startswith("PokerStars")]
    entries = entries_of("\n\n".join([TOURNAMENT, *texts]))
    singly = [tables_of([entry]) for entry in entries]
    for name, table in tables_of(entries).items():
        table.validate(full=True)
        assert table.num_rows
        expected = pa.concat_tables([tables[name] for tables in singly])
        if name == "player_hands":
            expected = expected.sort_by([("format", "ascending"), ("is_owner", "descending")])
        assert table.equals(expected), name


def test_a_hand():
    (hand,) = rows_of(case("side-pot"))["hands"]
    assert having(hand, site="pokerstars", hand_id="900000000103", verdict="valid", format="cash")
    assert having(hand, game="holdem", betting="no_limit", currency="USD", stakes="1.00/2.00")
    assert having(hand, started_at=datetime(2026, 3, 14, 20, 43, 7, tzinfo=UTC), big_blind=2)
    assert having(hand, table_name="Case 103", table_size=6, players_dealt=4, last_street="river")
    assert having(hand, pot=200, pot_bb=100, rake=0, pot_type="four_bet", tournament_id=None)
    assert having(hand, owner="ada", owner_net=70, left_out=None)


def test_actions_include_posts_and_refunds():
    actions = rows_of(hand_text("BTN r3, BB c | BB b2, BTN f", seats="SB BB BTN"))["actions"]
    names = ("seq", "street", "player", "kind", "amount", "raise_to", "to_call", "pot_before")
    assert [tuple(action[name] for name in names) for action in actions] == [
        (1, "preflop", "SB", "small_blind", 0.5, None, 0, 0),
        (2, "preflop", "BB", "big_blind", 1, None, 0, 0.5),
        (3, "preflop", "BTN", "raise", 3, 3, 1, 1.5),
        (4, "preflop", "SB", "fold", 0, None, 2.5, 4.5),
        (5, "preflop", "BB", "call", 2, None, 2, 4.5),
        (6, "flop", "BB", "bet", 2, 2, 0, 6.5),
        (7, "flop", "BTN", "fold", 0, None, 2, 8.5),
        (8, "flop", "BB", "refund", 2, None, 0, 8.5),
    ]
    assert having(actions[2], min_raise_to=2, max_raise_to=100, players_left=3, line=9)
    assert having(actions[2], position="BTN", pot_fraction=0.8, all_in=False)


def test_a_wrongly_paid_hand_counts_as_it_was_paid():
    rows = rows_of(case("kicker-ignored"))
    assert having(rows["findings"][0], seq=1, code="wrong-winner", severity="violation")
    assert sum(row["net"] for row in rows["player_hands"]) == -rows["hands"][0]["rake"]


def test_a_hand_that_is_left_out_has_no_players_but_keeps_what_is_known():
    text = hand_text("BTN r3, BB c", seats="SB BB BTN")
    text = text.replace("*** HOLE CARDS ***", "*** HOLE CARDS ***\nDealt to SB [4c 4d]")
    rows = rows_of(text[: text.index("*** TURN")])
    (hand,) = rows["hands"]
    assert rows["player_hands"] == []
    assert having(hand, verdict="undecidable", pot=None, rake=None, pot_type=None)
    assert having(hand, owner="SB", owner_net=-0.5)
    assert hand["left_out"] == [
        {"player": "SB", "net": -0.5},
        {"player": "BB", "net": None},
        {"player": "BTN", "net": None},
    ]


def test_a_hand_whose_header_is_unreadable_claims_nothing():
    (hand,) = rows_of("PokerStars Hand #5: something new\nSeat 1: ada\n")["hands"]
    assert having(hand, game=None, currency=None, format=None, big_blind=None, stakes=None)


def test_a_tournament_hand():
    rows = rows_of(TOURNAMENT)
    by_player = {row["player"]: row for row in rows["tournament_hands"]}
    assert by_player.keys() == {"ada", "bo"}
    assert having(by_player["ada"], is_owner=True, finished=False, place=None, bounties=5)
    assert having(by_player["bo"], is_owner=False, finished=True, place=3, prize=Decimal("7.2"))
    assert having(by_player["bo"], tournament_id="77", currency="USD", buy_in=10, buy_in_fee=1)
    cy = next(row for row in rows["player_hands"] if row["player"] == "cy")
    assert having(cy, away=True, currency="chips", format="tournament", net=-30, vpip_could=1)


def test_a_tournament_hand_with_no_owner_still_gives_the_buy_in():
    lines = TOURNAMENT.splitlines(keepends=True)
    text = "".join(line for line in lines if not line.startswith(("Dealt", "ada wins", "bo fin")))
    (row,) = rows_of(text)["tournament_hands"]
    assert having(row, player=None, buy_in=10)


def test_reports():
    known = Summary("a", 1, "", "7", buy_in=BuyIn("EUR", 9 * ONE, fee=ONE), place=2, prize=ONE)
    ledger = Ledger("b", 1, "game", {"ada": ONE, "bo": -ONE})
    tables = derive_reports([known, ledger, Summary("a", 9, "", "8")])
    first, second = tables["summaries"].to_pylist()
    assert having(first, tournament_id="7", currency="EUR", buy_in=10, place=2, prize=1, name=None)
    assert having(second, currency=None, buy_in=None, place=None, prize=None, bounties=None, line=9)
    nets = [(row["table_name"], row["player"], row["net"]) for row in tables["ledgers"].to_pylist()]
    assert nets == [("game", "ada", 1), ("game", "bo", -1)]
