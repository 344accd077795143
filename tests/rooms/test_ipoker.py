from datetime import UTC, datetime
from decimal import Decimal

import pytest

from floorman_parsers.hand import Hand
from floorman_parsers.money import ONE, to_decimal
from floorman_parsers.reading import read_text
from floorman_parsers.records import Origin, Refusal
from floorman_parsers.rooms.ipoker.session import amount, parse_date
from floorman_parsers.tournaments import BuyIn
from floorman_pipeline.engine.replay import replay
from tests.support.reading import actions, amounts, read_one, valid_nets

GAME = """<game gamecode="9000001">
<general><startdate>2026-03-01 20:00:00</startdate><players>
<player seat="1" name="ada" chips="€100" dealer="0" win="€0"/>
<player seat="3" name="bo & co" chips="€40" dealer="0" win="€0"/>
<player seat="4" name="" chips="€0" dealer="0" win="€0"/>
<player seat="5" name="dee" chips="€50" dealer="0" win="€0"/>
<player seat="8" name="cy" chips="€100" dealer="1" win="€138"/>
</players></general>
<round no="0">
<action no="1" player="ada" type="1" sum="€1"/>
<action no="2" player="bo &amp; co" type="2" sum="€2"/>
</round>
<round no="1">
<cards type="Pocket" player="ada">H4 D10</cards>
<action no="4" player="ada" type="0" sum="€0"/>
<cards type="Pocket" player="bo & co">HK DK</cards>
<action no="5" player="bo & co" type="23" sum="€20"/>
<action no="7" player="bo & co" type="7" sum="€20"/>
<cards type="Pocket" player="cy">SA CA</cards>
<action no="3" player="cy" type="23" sum="€6"/>
<action no="6" player="cy" type="23" sum="€100"/>
</round>
<round no="2"><cards type="Flop" player="">C2 D7 H9</cards></round>
<round no="3"><cards type="Turn" player="">SJ</cards></round>
<round no="4"><cards type="River" player="">S3</cards></round>
</game>
"""
NETS = amounts(ada=-1, cy=38, **{"bo & co": -40})


def session(games=GAME, gametype="Holdem NL €1/€2", more=""):
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<session sessioncode="1">\n'
        f"<general><mode>real</mode><gametype>{gametype}</gametype><nickname>ada</nickname>\n"
        f"<tablename>Elm, 700001</tablename><currency>SEK</currency>{more}</general>\n"
        f"{games}</session>\n"
    )


def test_actions_go_by_number_and_the_refund_leaves_the_winnings():
    hand = read_one(session())
    assert actions(hand)[2:] == [
        ("cy", "raise", 6),
        ("ada", "fold", 0),
        ("bo & co", "raise", 18),
        ("cy", "raise", 94),
        ("bo & co", "call", 20),
        ("cy", "refund", 60),
    ]
    assert valid_nets(hand) == NETS
    assert (replay(hand).rake, replay(hand).rake_inferred) == (3 * ONE, True)
    assert (hand.site, hand.currency, hand.hero) == ("ipoker", "EUR", 0)


@pytest.mark.parametrize(
    "more",
    ["<uncalled_bet_enabled>true</uncalled_bet_enabled>", "<client_version>21.1</client_version>"],
)
def test_newer_clients_leave_the_refund_out_of_the_winnings(more):
    assert valid_nets(read_one(session(GAME.replace("€138", "€78"), more=more))) == NETS


def test_a_finding_points_at_its_element():
    hand = read_one(session(GAME.replace('type="23" sum="€6"', 'type="23" sum="€3"')))
    finding = replay(hand).findings[0]
    assert finding.code == "raise-too-small"
    assert 'sum="€3"' in hand.line_text(finding.line)


def test_a_players_total_that_differs_from_their_lines_is_noted():
    def ruling(total):
        game = GAME.replace('name="ada" chips', f'name="ada" bet="€{total}" chips')
        return replay(read_one(session(game)))

    assert [each.code for each in ruling(1).findings] == ["rake"]
    assert ruling(2).verdict == "valid"
    assert "ada puts in €1.00 by the lines, and €2.00 by the summary" in str(ruling(2).findings)


def test_an_all_in_beyond_the_stack_is_a_misprint_unless_it_was_paid_as_printed():
    def ruling(paid_back):
        game = GAME.replace("HK DK", "H7 C7").replace("€138", f"€{paid_back}")
        game = game.replace('€40" dealer="0" win="€0"', '€40" dealer="0" win="€78"')
        return replay(read_one(session(game.replace('"7" sum="€20"', '"7" sum="€21"'))))

    assert ruling(60).verdict == "undecidable"
    assert "with €20.00 for €21.00, the whole record agrees" in ruling(60).findings[0].message
    assert (ruling(59).verdict, ruling(59).findings[0].code) == ("violation", "table-stakes")


def test_disconnect_protection_is_an_all_in_for_what_was_put_in():
    game = GAME.replace('type="7" sum="€20"', 'type="7" sum="DP"').replace("€138", "€120")
    assert valid_nets(read_one(session(game))) == amounts(ada=-1, cy=20, **{"bo & co": -20})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("€1,214.15", "1214.15"),
        ("1.214,15€", "1214.15"),
        ("1,500", "1500"),
        ("12 500", "12500"),
        ("€0,5", "0.5"),
        ("RSD20", "20"),
    ],
)
def test_amounts_in_each_language(text, value):
    assert to_decimal(amount(text)) == Decimal(value)


@pytest.mark.parametrize(
    "text",
    ["2026/03/01 20:05:00", "01.03.2026 20:05:00", "01-Mar-2026 20:05:00", "01/03/2026 20:05"],
)
def test_dates_in_each_language(text):
    assert parse_date(text, UTC) == datetime(2026, 3, 1, 20, 5, tzinfo=UTC)


def test_the_time_zone_can_be_given():
    assert read_one(session(), Origin(time_zone="Europe/Rome")).started_at.hour == 19


def test_a_tournament_gives_its_result_and_takes_blinds_from_the_posts():
    more = (
        "<tournamentname>Nightly</tournamentname><place>2</place><buyin>$4+$1</buyin>"
        "<totalbuyin>$13</totalbuyin><win>$30</win>"
    )
    games = GAME.replace("€138", "141").replace("€", "")
    summary, hand = read_text(session(games, "Holdem NL", more))
    assert (summary.player, summary.place, summary.prize) == ("ada", 2, 30 * ONE)
    assert (summary.buy_in, summary.rebuy_cost) == (BuyIn("USD", 4 * ONE, fee=ONE), 8 * ONE)
    assert summary.tournament_id == hand.tournament.tournament_id == "700001"
    assert (hand.currency, hand.big_blind, valid_nets(hand)["cy"]) == ("chips", 2 * ONE, 41)


def test_stud_shows_only_an_opponents_door_card():
    game = """<game gamecode="9000002"><general><players>
    <player seat="1" name="ada" chips="€50" win="€8"/><player seat="2" name="bo" chips="€50"/>
    </players></general><round no="0"><action no="1" player="ada" type="15" sum="€1"/>
    <action no="2" player="bo" type="15" sum="€1"/></round><round no="1"/><round no="2">
    <cards type="Third Street" player="ada">SA CA H9</cards>
    <action no="4" player="ada" type="5" sum="€4"/>
    <cards type="Third Street" player="bo">X X C2</cards>
    <action no="3" player="bo" type="16" sum="€2"/><action no="5" player="bo" type="0" sum="€0"/>
    </round></game>"""
    assert valid_nets(read_one(session(game, "7 Card Stud L €4/€8"))) == amounts(ada=3, bo=-3)


def test_a_player_may_ante_and_then_decline_the_big_blind():
    game = """<game gamecode="9000003"><general><players>
    <player seat="1" name="ada" chips="€50"/><player seat="2" name="bo" chips="€50"/>
    <player seat="3" name="cy" chips="€50" win="€7"/>
    <player seat="4" name="dee" chips="€50" dealer="1"/></players></general><round no="0">
    <action no="1" player="ada" type="15" sum="€1"/><action no="2" player="bo" type="15" sum="€1"/>
    <action no="3" player="cy" type="15" sum="€1"/><action no="4" player="dee" type="15" sum="€1"/>
    <action no="5" player="ada" type="1" sum="€1"/><action no="7" player="cy" type="2" sum="€2"/>
    </round><round no="1"><action no="6" player="bo" type="9" sum="€0"/>
    <action no="8" player="dee" type="0" sum="€0"/><action no="9" player="ada" type="0" sum="€0"/>
    </round></game>"""
    assert valid_nets(read_one(session(game))) == amounts(ada=-2, cy=4, dee=-1)


@pytest.mark.slow
def test_a_file_cut_anywhere_accuses_nobody():
    text = session()
    for end in range(text.index("<game ") + 25, text.index("</round>\n</game>")):
        hand = read_one(text[:end])
        assert (replay(hand).verdict, hand.cut_off) == ("undecidable", True), end


def test_only_the_closing_tags_may_be_missing():
    assert valid_nets(read_one(session().partition("</game>")[0])) == NETS


def test_broken_xml_is_refused_at_its_line_and_spares_the_other_hands():
    text = session(GAME + GAME.replace("SJ</cards>", "SJ</card>") + GAME)
    first, refusal, broken, last = read_text(text)
    assert valid_nets(first) == valid_nets(last) == NETS
    assert "SJ</card>" in text.split("\n")[refusal.line - 1]
    assert replay(broken).verdict == "unreadable"


def test_entities_are_never_expanded():
    text = session(GAME.replace('"dee"', '"&who;"'))
    declared = text.replace("<session", '<!DOCTYPE session [<!ENTITY who "dee">]>\n<session')
    assert isinstance(read_one(declared), Refusal)
    assert "undefined entity" in next(read_text(text)).message


def test_real_cash_hands_are_valid(corpus):
    texts = [path.read_text("utf-8-sig") for path in corpus.glob("ipoker/cash/*")]
    hands = [record for text in texts for record in read_text(text) if isinstance(record, Hand)]
    assert len(hands) == sum(text.count("<game ") for text in texts)
    assert {replay(hand).verdict for hand in hands} == {"valid"}


def test_a_session_with_a_buy_in_and_no_stakes_is_a_tournament():
    more = "<tournamentcurrency>1</tournamentcurrency><buyin>€4.50 + €0.50</buyin>"
    hand = read_one(session(GAME.replace("€138", "€141"), "Holdem NL", more))
    assert (hand.currency, hand.tournament.tournament_id) == ("chips", "700001")
    assert (hand.tournament.buy_in.currency, hand.tournament.buy_in.total) == ("EUR", 5 * ONE)


def test_a_table_with_stakes_is_no_tournament_whatever_its_buy_in():
    hand = read_one(session(more="<buyin>€100</buyin>"))
    assert (hand.currency, hand.tournament) == ("EUR", None)


@pytest.mark.parametrize(
    ("symbol", "account", "currency"), [("", "SEK", "SEK"), ("€", "1", "EUR"), ("", "1", "play")]
)
def test_a_number_is_no_currency(symbol, account, currency):
    text = session(GAME.replace("€", symbol), "Holdem NL 1/2", "<tablecurrency>1</tablecurrency>")
    hand = read_one(text.replace("SEK", account))
    assert (hand.currency, bool(hand.flaws)) == (currency, currency == "play")
    assert valid_nets(hand) == NETS


def test_a_buy_in_in_no_known_currency_is_unknown():
    text = session(gametype="Holdem NL", more="<buyin>4.50 + 0.50</buyin>").replace("SEK", "1")
    assert read_one(text).tournament.buy_in is None


def test_what_a_player_put_in_is_kept_unless_they_raised():
    game = GAME.replace('name="ada"', 'name="ada" bet="€1"').replace('"€138"', '"€138" bet="€106"')
    assert read_one(session(game)).stated.staked == {0: ONE}


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('<action no="5" player="bo & co" type="23" sum="€20"/>\n', "", "record-"),
        ('type="7" sum="€20"', 'type="7" sum="€18"', "record-contradicts"),
    ],
    ids=["a number is skipped", "an all-in leaves chips"],
)
def test_the_numbers_and_the_all_in_witness_damage(old, new, code):
    outcome = replay(read_one(session(GAME.replace(old, new))))
    assert outcome.verdict == "undecidable"
    assert outcome.findings[0].code.startswith(code)
