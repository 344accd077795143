import csv
import json
import shlex
import sys

import pytest

from floorman.cli import main
from floorman.cli.terminal import shell_word
from floorman_pipeline.queries.tracker import Tracker
from tests.support.tracked import LOSE_TEN, add, dealt, in_tournament


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line over two cash hands and a tournament. Gives status, output, messages."""
    cash = dealt(1, names={"SB": "=1+1"}), dealt(2, LOSE_TEN)
    add(Tracker(tmp_path), *cash, in_tournament(dealt(3), 77))
    monkeypatch.setenv("FLOORMAN_STORE", str(tmp_path))

    def command(line):
        monkeypatch.setattr(sys, "argv", ["floorman", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return command


def data(run, line):
    status, output, messages = run(f"{line} --format json")
    assert status == 0, messages
    return json.loads(output)


def test_stats_as_json(run):
    (row,) = data(run, "stats")
    expected = {"hands": 2, "net": "-8.50", "bb_per_100": -425, "vpip": 100, "three_bet": None}
    # The hands start a minute apart, and the second loses 10 from the peak.
    expected |= {"sessions": 1, "hourly": "-510.00", "drawdown": "10.00", "rakeback": None}
    assert {key: row[key] for key in expected} == expected
    rows = data(run, "stats --player BB --by pot-type --stat 3-bet")
    assert [(r["pot_type"], r["three_bet"]) for r in rows] == [
        ("single_raised", 0),
        ("three_bet", 100),
    ]


def test_the_table_says_what_it_covers_and_how_to_open_its_hands(run):
    status, output, messages = run("stats")
    assert (status, output.splitlines()[0]) == (0, "BTN: No-limit Hold'em, cash, USD")
    assert "-$8.50" in output
    assert "Not shown: 1 hand" in messages
    opened = data(run, messages.partition(": floorman ")[2])
    assert [hand["hand_id"] for hand in opened] == ["2", "1"]


def test_a_win_rate_gets_its_interval_from_thirty_hands(run, tmp_path):
    add(Tracker(tmp_path), *(dealt(n) for n in range(10, 24)))
    add(Tracker(tmp_path), *(dealt(n, LOSE_TEN) for n in range(30, 43)))
    assert "too few hands" in run("stats")[1]
    assert "too few" in run("stats --by position")[1]
    assert data(run, "stats")[0]["bb_per_100_low"] < 0
    # Fifteen wins of 1.5 and as many losses of 10: -425, give or take 1.96 * 575 / sqrt(29).
    add(Tracker(tmp_path), dealt(43, LOSE_TEN))
    assert "-634.28" in run("stats")[1]
    assert "±209.3" in run("stats --by position")[1]


def test_every_list_prints_in_every_format(run):
    for command, rows in {"hands": 3, "sessions": 1, "players": 6, "tournaments": 1}.items():
        assert len(data(run, command)) == rows
        assert len(run(f"{command} --format csv")[1].splitlines()) == rows + 1
        assert len(run(command)[1].splitlines()) >= rows + 2


def test_an_option_given_twice(run):
    assert len(data(run, "hands --pot-type 3-bet --pot-type srp")) == 3
    assert len(data(run, "hands --did pfr --did fold_to_three_bet")) == 1


def test_an_empty_selection_shows_no_zeros(run):
    assert run("stats --position CO") == (0, "", "No hands match.\n")
    assert data(run, "stats --position CO") == []


def test_sql(run):
    query = "SELECT player, net, sum(vpip_could) AS n FROM player_hands WHERE hand_id = '1' "
    line = f"sql \"{query} AND position = 'SB' GROUP BY ALL\""
    assert data(run, line) == [{"player": "=1+1", "net": "-0.50", "n": 1}]
    assert list(csv.reader(run(f"{line} --format csv")[1].splitlines()))[1] == [
        "'=1+1",
        "-0.50",
        "1",
    ]
    assert "only the first 2 rows" in run("sql 'FROM actions' --limit 2")[2]


def test_a_table_keeps_text_as_it_is_and_cuts_nothing_in_a_narrow_terminal(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "12")
    monkeypatch.setenv("FORCE_COLOR", "1")
    rows = "('[red]a:smile:', 12345678901234567890), ('名前' || chr(27) || chr(10) || 'b', 5)"
    assert run(f'sql "FROM (VALUES {rows}, (repeat(chr(32), 2), NULL)) t(name, n)"')[1] == (
        "name                              n\n"
        "-------------  --------------------\n"
        "[red]a:smile:  12345678901234567890\n"
        "名前\ufffd b                           5\n"
        "                                  -\n"
    )
    assert run("sql 'SELECT 1 AS n WHERE false'")[1] == "n\n-\n"


@pytest.mark.parametrize(
    ("word", "on_windows"),
    [
        ("0.5/1", "0.5/1"),
        ("vpip&pfr", '"vpip&pfr"'),
        ("it's me", '"it\'s me"'),
        ("Ca$h's", "'Ca$h''s'"),
    ],
)
def test_words_to_paste_are_quoted_for_the_systems_shell(monkeypatch, word, on_windows):
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(shell_word(word)) == [word]
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_word(word) == on_windows


def test_bad_input_gets_a_sentence_and_status_2(run):
    for line, message in {
        "stats --by positon": "Did you mean position",
        "stats --stat vpi": "Did you mean vpip",
        "stats --player \"x' OR '1'='1\"": "There is no player",
        "hands --since 2026-02-30": "no day 30",
        "hands --sort luck": "There is no order",
        "sql 'DROP VIEW hands'": "Only one query that reads",
        "settings result 5 --place 1": "no tournament 5",
        "settings hero nobody": "There is no player",
        "settings hero --site pokerstar": "Did you mean pokerstars",
        "hands --finding wrong-winer": "Did you mean wrong-winner",
        "hands --since 14/03/2026": "'14/03/2026' is not a date",
        "stats --pool --vs-pool": "not both",
        "players --ledgers --site ggpoker": "takes no name, limit or filter",
        "import ''": "Name the files",
    }.items():
        status, output, messages = run(line)
        assert (status, output, message in messages) == (2, "", True), line


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("stats --site pokerstars,ggpokr", "no hand from the room 'ggpokr'"),
        ("tournaments --site pokerstar", "Did you mean pokerstars"),
        ("players --position BTN", "do not apply to the list of players: Position."),
        ("stats --by tag", "A hand with no tag is in no row"),
    ],
)
def test_what_has_no_effect_is_pointed_out(run, line, note):
    assert note in run(line)[2]


def test_a_guess_at_the_users_name_is_pointed_out(run, tmp_path):
    add(Tracker(tmp_path), dealt(4, names={"BTN": "alias"}))
    for command in ("stats", "stats --vs-pool", "sessions", "tournaments"):
        assert "alias (1 hand)" in run(command)[2], command
    assert "alias" not in run("stats --player BB")[2]


def test_the_pools_hands_say_whose_they_are(run):
    assert run("hands --pool")[1].split()[:2] == ["Hand", "Player"]


def test_a_spoilt_file_in_the_store_is_no_traceback(run, tmp_path):
    for path in (tmp_path / "data").glob("*hands-*"):
        path.write_bytes(b"PAR1" + b"X" * 100 + path.read_bytes()[104:])
    for line in ("hands", "show 1", "export --format csv", "sql 'FROM hands'"):
        status, _, messages = run(line)
        assert (status, "floorman verify" in messages) == (2, True), line


def test_settings(run):
    for line in (
        "result 77 --place 1 --prize 25",
        "tag 2 review",
        "note 2 'too loose'",
        "player-note BB aggressive",
        "rakeback 2026-01-31 3 USD",
        "rate EUR 1.08",
        "time-zone Asia/Tokyo",
        "session-gap 45",
    ):
        assert run(f"settings {line}")[0] == 0, line
    assert data(run, "tournaments --totals")[0]["roi"] == 150
    (hand,) = data(run, "hands --tag review")
    assert (hand["note"], hand["started_at"]) == ("too loose", "2026-01-11T02:02:00+09:00")
    assert data(run, "players BB")[0]["note"] == "aggressive"
    assert all(text in run("settings")[1] for text in ("1.08 USD", "+$3.00", "45 minutes"))
    run("settings hero BB")
    assert data(run, "stats")[0]["net"] == "9.50"
    run("settings hero")
    assert data(run, "stats")[0]["net"] == "-8.50"
