"""The user's statistics, columns, saved views and thresholds, on the pages."""

import json

import pytest
from playwright.sync_api import expect

from floorman_pipeline.queries.entries import Entries
from floorman_pipeline.queries.reference import EXAMPLES
from floorman_pipeline.queries.tracker import Tracker
from floorman_pipeline.store.userdata.definitions import Thresholds
from floorman_pipeline.tables.statistics import MEASURES
from scripts.browser import Server, open_in_place, visit, wait_until_drawn
from tests.support.dashboards import Drawn, hands_behind, params_of, run_page
from tests.support.tracked import add, dealt

FLAT = {"could": "betting_round = 0 AND bets = 1", "did": "kind = 'call'", "title": "Flat call"}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """In the big blind, the user calls two of the button's three opens and 3-bets the cutoff's."""
    scripts = ["BTN r2.5, BB c", "BTN r3, BB c", "BTN r2.5", "CO r2.5, BB r9, CO f"]
    texts = [dealt(number, script, hero="BB") for number, script in enumerate(scripts, 1)]
    return add(Tracker(tmp_path_factory.mktemp("own") / "store"), *texts).store.folder


@pytest.fixture
def user(store):
    entries = Entries(Tracker(store))
    entries.path.unlink(missing_ok=True)
    return entries


@pytest.fixture(scope="module")
def server(store):
    with Server(store) as running:
        yield running
    assert "Traceback" not in running.messages


def box(page, name):
    return page.get_by_role("textbox", name=name)


def click(page, name):
    page.locator("button:visible", has_text=name).click()


def choose(page, menu, entry):
    wait_until_drawn(page)
    page.locator("summary", has_text=menu).click()
    page.locator(".fm-menu[open] a", has_text=entry).click()


def send(app, button, **typed):
    """Fill boxes, each named by the start of its label, and press a button."""
    for start, text in typed.items():
        boxes = (*app.text_input, *app.text_area, *app.number_input)
        next(each for each in boxes if each.label.startswith(start)).set_value(text)
    return Drawn(next(each for each in app.button if each.label == button).click().run())


def test_a_statistic_is_defined_from_a_spot_and_found_after_a_restart(page, store, user):
    with Server(store) as first:
        visit(page, f"{first.url}/statistics?tab=own")
        page.get_by_role("link", name="New statistic").click()
        box(page, "Start from a spot").fill("BTN raise, BB to act")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Fold", exact=True).click()
        expect(page.locator(".fm-tile")).to_contain_text("1 of 3")
        wait_until_drawn(page)
        box(page, "Name").fill("BB defends")
        box(page, "Did").fill("kind = 'cal'")
        click(page, "Preview")
        expect(page.locator(".fm-notice.loss")).to_contain_text("Did you mean call")
        page.reload()
        expect(box(page, "Did")).to_have_value("kind = 'cal'")
        box(page, "Did").fill("kind = 'call'")
        click(page, "Save statistic")
        expect(page.locator(".fm-matrix")).to_contain_text("BB defends")
    with Server(store) as second:
        visit(page, f"{second.url}/statistics?tab=own")
        row = page.locator(".fm-matrix tr", has_text="BB defends")
        expect(row).to_contain_text("2 of 3")
        row.get_by_role("link", name="66.7").first.click()
        expect(page.locator(".fm-hands tbody tr")).to_have_count(2)
        expect(page.locator(".fm-chips")).to_contain_text("Did: BB defends")
    assert "Traceback" not in first.messages + second.messages


def test_drafts_go_back_to_their_own_boxes_whichever_kind_is_drawn_first(page, server, user):
    visit(page, f"{server.url}/statistics?tab=define")
    box(page, "Name").fill("Mine")
    box(page, "Did").fill("all_in")
    held = []
    page.route("**/TextInput.*.js", lambda request: held.append(request))
    page.reload()
    page.wait_for_function("[...document.querySelectorAll('textarea')].some((box) => box.value)")
    [request] = held
    request.continue_()
    for name, text in {"Name": "Mine", "Could": "", "Did": "all_in"}.items():
        expect(box(page, name)).to_have_value(text)


def test_a_copy_of_a_built_in_statistic_is_saved_edited_and_removed(store, user):
    app = run_page(store, "statistics", tab="define", like="three_bet")
    assert "1 of 4" in Drawn(app).text
    assert "pot_odds" in Drawn(app).text
    assert "A name has" in send(app, "Save statistic").text
    assert "already a statistic called 3-bet" in send(app, "Save statistic", Name="3-bet").text
    assert "Definitions" in send(app, "Save statistic", Name="3-bet, mine").text
    app = run_page(store, "statistics", **params_of(Drawn(app).link("Edit")))
    assert "3 of 4" in send(app, "Preview", Did="kind <> 'fold'").text
    assert user.read().statistics["my_3_bet_mine"].did == MEASURES["three_bet"].did
    send(app, "Save statistic")
    assert [each.did for each in user.read().statistics.values()] == ["kind <> 'fold'"]
    app = run_page(store, "statistics", tab="define", edit="my_3_bet_mine")
    assert "No statistics of your own" in send(app, "Remove it for good").text


def test_a_new_statistic_never_replaces_another(store, user):
    for name in ("Колл", "Фолд", "Net"):
        send(run_page(store, "statistics", tab="define", like="vpip"), "Save statistic", Name=name)
    assert list(user.read().statistics) == ["statistic", "statistic_2", "net_2"]


@pytest.mark.parametrize(
    ("path", "params", "words"),
    [
        ("statistics", {}, "gone cannot be counted"),
        ("statistics", {"tab": "own", "by": "player"}, "gone cannot be counted"),
        ("statistics", {"tab": "compare"}, "Flat call"),
        ("statistics", {"tab": "define", "edit": "gone"}, "There is no column 'nothing'"),
        ("statistics", {"tab": "define", "start": "BTN rase"}, "Did you mean raise"),
        ("opponents", {}, "Flat call"),
        ("opponents", {"room": "pokerstars", "name": "SB"}, "Flat call"),
    ],
)
def test_pages_have_the_users_statistics_and_outlast_a_broken_one(store, user, path, params, words):
    broken = {"could": "nothing", "did": "true", "once_per": "hand"}
    cards = {"could": "cards IS NOT NULL", "did": "true"}
    content = {"format": 1, "statistics": {"flat": FLAT, "gone": broken, "shown": cards}}
    user.path.parent.mkdir(exist_ok=True)
    user.path.write_text(json.dumps(content), encoding="utf-8")
    text = Drawn(run_page(store, path, **params)).text
    assert words in text
    assert "That cannot be shown" not in text


def test_two_dimensions_make_a_table_whose_figures_open_their_hands(store, user):
    user.set_statistic("flat", **FLAT)
    drawn = Drawn(run_page(store, "statistics", by="opener_position,faced_preflop", figure="flat"))
    assert "Opener's position by preflop raise faced" in drawn.text
    # The button opened small twice, and the user called once.
    behind = drawn.link("50.0%")
    assert params_of(behind).items() >= {"opener_position": "BTN", "did": "flat"}.items()
    assert hands_behind(store, behind) == 1


def test_thresholds_are_changed_in_settings(store, user):
    app = run_page(store, "settings")
    assert "from 1 to 100" in send(app, "Save thresholds", **{"VPIP below": 0.3}).text
    assert "below 28%" in send(app, "Save thresholds", **{"VPIP below": 28.0, "Hands": 3}).text
    assert user.read().regulars == Thresholds(hands=3, vpip=28)


def test_a_query_is_saved_changed_and_never_replaced_by_another(store, user):
    user.set_saved_query("Other", "SELECT 'other'")
    app = run_page(store, "sql")
    assert "Not saved" in send(app, "Save", Query="SELECT 40 + 2", Name="other").text
    assert "42" in send(app, "Save", Name="Sum").text
    assert "43" in send(app, "Run", Query="SELECT 40 + 3").text
    assert user.saved_query("Sum") == "SELECT 40 + 2"
    send(app, "Save")
    assert user.read().saved_queries == {"Other": "SELECT 'other'", "Sum": "SELECT 40 + 3"}
    send(run_page(store, "sql", saved="other"), "Remove it for good")
    assert list(user.read().saved_queries) == ["Sum"]


def test_an_edit_to_an_example_is_kept_until_it_is_run(page, server):
    edited = "SELECT 'edited' AS it"
    visit(page, f"{server.url}/sql?example=2")
    box(page, "Query").fill(edited)
    choose(page, "Examples", EXAMPLES[2].question)
    expect(box(page, "Query")).to_have_value(EXAMPLES[2].query)
    choose(page, "Examples", EXAMPLES[1].question)
    expect(box(page, "Query")).to_have_value(edited)
    page.reload()
    expect(box(page, "Query")).to_have_value(edited)
    box(page, "Query").press("Control+Enter")
    expect(page.locator(".fm-answer td")).to_have_text(["edited"])
    choose(page, "Examples", EXAMPLES[1].question)
    expect(box(page, "Query")).to_have_value(EXAMPLES[1].query)


def test_a_filter_is_saved_opened_on_another_page_and_removed(page, server, user):
    visit(page, f"{server.url}/statistics?line=BTN raise, BB call&cards=22+")
    click(page, "Saved filters")
    box(page, "Save the current filters as").fill("<b>Pairs</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Filter saved")).to_be_visible()
    assert user.saved_filter("<b>pairs</b>") == {"line": "BTN raise, BB call", "cards": "22+"}
    open_in_place(page, "/hands")
    click(page, "Saved filters")
    page.get_by_role("link", name="<b>Pairs</b>").click()
    expect(page.locator(".fm-chip")).to_have_text(["Line: BTN raise, BB call", "Hole cards: 22+"])
    wait_until_drawn(page)
    click(page, "Saved filters")
    click(page, "Remove")
    expect(page.get_by_text("Filter removed")).to_be_visible()
    assert not user.read().saved_filters


def test_the_summarys_columns_are_chosen(page, server, user):
    user.set_columns("steal")
    visit(page, f"{server.url}/statistics")
    click(page, "Columns")
    page.get_by_role("combobox", name="Statistics, in order").fill("Squeeze")
    page.get_by_role("option", name="Squeeze", exact=True).click()
    click(page, "Save columns")
    expect(page.locator("th").last).to_have_text("Squeeze")
    assert user.read().columns == ["steal", "squeeze"]


def test_the_filter_bar_has_the_kind_of_opponent_and_says_what_it_means(page, server, user):
    user.set_regulars(hands=4, vpip=50)
    visit(page, f"{server.url}/hands")
    click(page, "More filters")
    page.get_by_role("combobox", name="Filter by").click()
    page.get_by_role("option", name="Kind of opponent").click()
    expect(page.get_by_text("A regular has a VPIP below 50%")).to_be_visible()
    page.get_by_role("combobox", name="Kind of opponent").click()
    page.get_by_role("option", name="Regular").click()
    click(page, "Apply")
    # The cutoff played one hand of four, and the button three.
    expect(page.locator(".fm-hands tbody tr")).to_have_count(1)
