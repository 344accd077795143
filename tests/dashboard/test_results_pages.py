from decimal import Decimal

import pytest

from floorman_dashboard.shell.navigation import PAGES
from floorman_dashboard.widgets.numbers import short_text
from floorman_pipeline.ingest.importing import import_uploads
from floorman_pipeline.queries.tracker import Tracker
from tests.support.dashboards import Drawn, hands_behind, params_of, run_page
from tests.support.stores import hands
from tests.support.tracked import dealt


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Four hands a minute apart, in each of which Ada raises ace-queen and wins $3 of blinds."""
    folder = tmp_path_factory.mktemp("small") / "store"
    import_uploads([("a.txt", hands(range(4), hero="ada").encode())], folder)
    return folder


def test_the_overview_gives_the_results_and_opens_their_hands(store):
    drawn = Drawn(run_page(store, ""))
    assert "4 hands checked, and none needs a look" in drawn.text
    assert "Win rate+150.0" in drawn.text
    assert "too few hands to tell" in drawn.text
    assert hands_behind(store, drawn.link("Net+$12.00")) == 4
    assert hands_behind(store, drawn.link("Showdown$0.00")) == 0
    assert hands_behind(store, drawn.link("Mar 2026")) == 4


def test_a_filter_gives_no_all_clear_for_hands_that_it_cannot_see(tmp_path):
    text = dealt(1) + dealt(2).replace("*** SUMMARY", "BB: juggles $4\n*** SUMMARY")
    import_uploads([("a.txt", text.encode())], tmp_path)
    assert "2 hands checked; 1 needs a look" in Drawn(run_page(tmp_path, "")).text
    narrowed = Drawn(run_page(tmp_path, "", position="BTN")).text
    assert "1 hand checked, and none breaks a rule" in narrowed
    assert "up to 1 hand left out" in narrowed


@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_only_cash_games_have_a_rate_before_rake(demo_store, kind):
    assert ("Before rake" in Drawn(run_page(demo_store, "", type=kind)).text) == (kind == "cash")


def test_a_page_beyond_the_end_of_a_list_is_its_last(store):
    assert hands_behind(store, Drawn(run_page(store, "", page="9")).link("Mar 2026")) == 4


def test_one_day_has_no_two_periods(store):
    drawn = Drawn(run_page(store, "statistics", tab="compare", against="period"))
    assert "two days or more" in drawn.text


def test_a_grid_square_opens_its_hands(store):
    assert hands_behind(store, Drawn(run_page(store, "starting-hands")).link("AQo+6")) == 4


def test_a_statistic_opens_as_many_hands_as_it_counts(demo_store):
    links = Drawn(run_page(demo_store, "statistics", tab="showdown")).links
    counts = [(text, href) for text, href in links if text.isdigit()][:8]
    assert len(counts) == 8
    assert [hands_behind(demo_store, href) for _, href in counts] == [int(n) for n, _ in counts]


def test_the_calendar_steps_back_through_every_day_played(demo_store):
    days, params = set(), {}
    while params is not None:
        links = Drawn(run_page(demo_store, "", **params)).links
        days |= {params_of(href).get("day") for text, href in links if "Today" not in text}
        params = next((params_of(href) for text, href in links if text == "Earlier weeks"), None)
    assert days - {None} == {str(each.day) for each in Tracker(demo_store).calendar()}


@pytest.mark.parametrize(
    ("path", "params", "words"),
    [
        ("", {"unit": "bb", "axis": "date"}, "Non-showdown"),
        ("", {"type": "tournament"}, "tournament, chips"),
        ("", {"pool": "yes"}, "The pool"),
        ("", {"since": "2090-01-01"}, "No hands match"),
        ("statistics", {"by": "player"}, "DemoHeroPokerStars"),
        ("statistics", {"tab": "compare", "pool": "yes"}, "These are the pool's hands"),
        ("statistics", {"by": "month"}, "By: Month"),
        ("statistics", {"tab": "postflop", "by": "game"}, "Check-raise (river)"),
        ("statistics", {"tab": "compare"}, "The pool"),
        ("statistics", {"tab": "compare", "against": "period"}, "Earlier period"),
        ("starting-hands", {"colour": "rfi", "position": "BTN"}, "Share of the chances"),
        ("starting-hands", {"game": "omaha"}, "Omaha hand classes"),
        ("starting-hands", {"game": "razz"}, "No starting hands"),
        ("opponents", {"find": "no such player"}, "No players found"),
        ("tournaments", {"finish": "1st"}, "Finished 1st"),
    ],
)
def test_each_view_of_the_demo_is_drawn(demo_store, path, params, words):
    assert words in Drawn(run_page(demo_store, path, **params)).text


@pytest.mark.parametrize(
    ("path", "params", "words"),
    [
        ("", {"position": "BTM"}, "Did you mean BTN"),
        ("", {"page": "-1"}, "not a page number"),
        ("statistics", {"by": "luck"}, "'luck'"),
        ("starting-hands", {"cards": "ZZ+"}, "Hole cards:"),
        ("opponents", {"name": "bo\0"}, "Did you mean bo?"),
        ("opponents", {"name": "bo", "room": "moon"}, "'moon'"),
        ("tournaments", {"id": "'; --"}, "There is no tournament"),
        ("sql", {"example": "0"}, "'0'"),
    ],
)
def test_a_mangled_address_says_what_is_wrong(store, path, params, words):
    drawn = Drawn(run_page(store, path, **params))
    assert words in drawn.text
    assert drawn.link("Reset this page") == f"/{path}"


@pytest.mark.parametrize("page", [p for p in PAGES.values() if p.filtered], ids=lambda p: p.module)
def test_an_empty_store_points_to_the_import(tmp_path, page):
    assert Drawn(run_page(tmp_path / "store", page.path)).link("Import hands") == "/import"


def test_what_a_page_is_given_stays_text(demo_store):
    drawn = Drawn(run_page(demo_store, "replayer", hand="<b>&amp;"))
    assert "<b>&amp;" in drawn.text
    app = run_page(demo_store, "sql")
    app.text_area[0].set_value("""SELECT '<i>&lt;' || chr(27) AS "<u>" """)
    assert "<u><i>&lt;\ufffd" in Drawn(app.button[0].click().run()).text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (0.25, "+0.25"),
        (4.0, "+4"),
        (9.96, "+10"),
        (120.4, "+120"),
        (Decimal(1260), "+1.3k"),
    ],
)
def test_small_squares_get_short_numbers(value, text):
    assert short_text(value) == text
