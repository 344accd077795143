"""Each page's figures are what its filters say, and fit its window."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from floorman_dashboard.shell.navigation import PAGES
from floorman_pipeline.queries.tracker import Tracker
from scripts.browser import Server, open_in_place, visit, wait_until_drawn
from tests.support.planted import plant
from tests.support.tracked import LOSE_TEN, SHOWDOWN, add, dealt, in_tournament, nine_handed

DAY = 24 * 60
ME = {"names": {"BTN": "me"}}
MINUS = "\N{MINUS SIGN}"
CLIPPED = """() => [...document.querySelectorAll(".fm-grid > * > *")].filter((text) => {
    const [inner, outer] = [text, text.parentElement].map((each) => each.getBoundingClientRect());
    return inner.left < outer.left - 0.5 || inner.right > outer.right + 0.5;
}).map((text) => text.textContent)"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Six hands in dollars, one planted, two of chips, one of a new name and one cut off."""
    tracker = Tracker(tmp_path_factory.mktemp("figures") / "store")
    tracker.user.set_time_zone("Asia/Tokyo")  # The first hand is at 02:00 on 11 January.
    tracker.user.set_heroes("pokerstars", ["me"])
    tracker.user.set_hand_tags("pokerstars:2", ["Cooler"])
    add(
        tracker,
        dealt(1, minute=0, **ME),
        dealt(2, SHOWDOWN, minute=30, **ME),
        dealt(3, LOSE_TEN, minute=60, **ME),
        dealt(4, minute=DAY, **ME),
        dealt(5, minute=30 * DAY, **ME),
        nine_handed(2 * DAY, "U1"),
        dealt(7, minute=3 * DAY, **ME),
        in_tournament(dealt(8, "BTN r50, BB c", **ME), 77),
        in_tournament(dealt(9, **ME), 78),
        dealt(10, names={"BTN": "alias"}),
        dealt(11, **ME).partition("SB: folds")[0],
    )
    plant(tracker.store.folder, 7, currency="1", stakes="high")
    with Server(tracker.store.folder) as running:
        yield running
    assert "Traceback" not in running.messages


def tile(page, label):
    return page.locator(".fm-tile", has=page.get_by_text(label, exact=True)).locator(".value")


def open_menu(page, label):
    wait_until_drawn(page)
    page.locator("summary", has_text=re.compile(f"^{label}")).click()
    return page.locator(".fm-menu[open]")


def go(page, path, **params):
    open_in_place(page, f"/{path}?{urlencode(params)}")


def test_an_odd_currency_breaks_no_page_and_can_be_chosen(page, server):
    visit(page, server.url)
    expect(tile(page, "Net")).to_have_text(f"{MINUS}$7.00")
    expect(page.locator(".fm-tile .detail").first).to_contain_text("1 hand left out")
    open_menu(page, "Currency").get_by_role("link", name="1", exact=True).click()
    expect(tile(page, "Hands")).to_have_text("1")
    for each in filter(lambda each: each.section and each.filtered, PAGES.values()):
        page.locator(".fm-nav").get_by_role("link", name=each.title, exact=True).click()
        expect(page.locator("h1")).to_have_text(each.title)
        wait_until_drawn(page)
        expect(page.locator(".fm-chip")).to_have_text(["Currency: 1"])
        expect(page.get_by_role("link", name="Reset this page")).to_have_count(0)


def test_a_further_name_is_noted_on_each_page_of_results(page, server):
    visit(page, server.url)
    for path in ("statistics", "starting-hands", "tournaments", "hands", ""):
        open_in_place(page, f"/{path}")
        expect(page.get_by_text("Other files there are from alias (1 hand)")).to_be_visible()


def test_opponents_cards_are_marked_and_not_compared(page, server):
    warning = page.locator(".fm-notice.warning")
    visit(page, f"{server.url}/starting-hands?pool=yes")
    expect(warning).to_contain_text("biased sample")
    expect(page.get_by_text("Not shown: 15 player-hands of other games")).to_be_visible()
    expect(page.get_by_text("player-hands with unseen cards")).to_be_visible()
    go(page, "statistics", cards="22+", by="player")
    expect(page.locator(".fm-scope h2")).to_have_text("The pool")
    expect(warning).to_contain_text("biased sample")
    go(page, "statistics", cards="22+", tab="compare")
    expect(warning).to_contain_text("Not compared with the pool")
    expect(page.locator(".fm-matrix")).to_have_count(0)
    page.get_by_role("link", name="Compare without the filter on cards").click()
    expect(page.get_by_text("Every statistic")).to_be_visible()


def test_periods_and_hours_follow_the_filters(page, server):
    visit(page, f"{server.url}/statistics?month=2026-01&tab=compare&against=period")
    expect(page.get_by_text("2 hands against 3 hands")).to_be_visible()
    go(page, "", day="2026-01-11", hour="2")
    expect(tile(page, "Hours")).to_have_text("0.5")


def test_unlike_amounts_are_neither_added_nor_ranked_together(page, server):
    visit(page, f"{server.url}/?type=tournament")
    expect(tile(page, "Net")).to_have_text(f"{MINUS}48.50 bb")
    go(page, "hands", sort="net", order="up")
    expect(page.get_by_text("Each currency is ranked apart")).to_be_visible()
    expect(page.locator("tbody tr").first).to_contain_text(f"{MINUS}$10.00")
    page.locator("tbody a").first.click()
    expect(page.locator(".fm-hand-title")).to_contain_text("2026-01-11 03:00:00 JST")


def test_dates_offers_the_months_played_and_a_range(page, server):
    visit(page, f"{server.url}/hands?position=BTN")
    months = open_menu(page, "Dates").get_by_role("link", name=re.compile(r"\d{4}"))
    expect(months).to_have_text(["February 2026", "January 2026"])
    months.first.click()
    expect(page.locator("tbody tr")).to_have_count(1)
    dates = open_menu(page, "Dates")
    dates.get_by_label("From").click()
    dates.get_by_label("From").fill("2026-01-13")
    dates.get_by_label("To", exact=True).fill("2026-01-12")
    dates.get_by_role("button", name="Apply").click()
    chips = ["Since: 2026-01-12", "Until: 2026-01-13", "Position: BTN"]
    expect(page.locator(".fm-chip")).to_have_text(chips)
    expect(page.locator("tbody tr")).to_contain_text(["#4"])


def test_the_calendar_leaves_apply_in_reach(page, server):
    visit(page, f"{server.url}/hands?since=2026-01-12")
    page.get_by_role("button", name="More filters").click()
    page.get_by_test_id("stDateInput").get_by_role("spinbutton").first.click()
    calendar = page.get_by_role("grid")
    expect(calendar).to_be_visible()
    apply = page.get_by_test_id("stFormSubmitButton").bounding_box()
    assert calendar.bounding_box()["y"] >= apply["y"] + apply["height"]


def test_a_lone_tag_has_a_menu_and_is_found_by_search(page, server):
    visit(page, f"{server.url}/hands?search=cool")
    expect(page.locator("tbody tr")).to_contain_text(["#2"])
    open_menu(page, "Tag").get_by_role("link", name="Cooler").click()
    expect(page.locator(".fm-chip")).to_have_text(["Tag: Cooler", "Search: cool"])


def test_exact_seats_are_in_a_menu_and_survive_a_reload(page, server):
    visit(page, f"{server.url}/starting-hands")
    row = page.locator(".fm-scope .fm-segments a")
    expect(row).to_have_text(["All positions", "EP", "MP", "CO", "BTN", "SB", "BB"])
    seats = open_menu(page, "Exact seat").get_by_role("link")
    expect(seats).to_have_text(["UTG", "UTG+1", "UTG+2", "LJ", "HJ"])
    seats.nth(1).click()
    expect(page.locator(".fm-chip")).to_have_text(["Position: UTG+1"])
    visit(page, page.url)
    expect(page.locator(".fm-grid a b")).to_have_text(["AA"])


def test_the_largest_differences_say_how_many_there_are(page, demo_server):
    visit(page, f"{demo_server.url}/statistics?tab=compare")
    card = page.locator(".fm-card", has_text="Largest differences")
    total = int(card.get_by_text(re.compile(r"^12 of \d+$")).first.inner_text().split()[-1])
    card.get_by_role("link", name="Show all").click()
    expect(card.locator("tbody tr")).to_have_count(total)


@pytest.mark.parametrize("width", [1024, 390])
def test_a_narrow_window_keeps_the_result_and_the_grids_digits(page, demo_server, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, f"{demo_server.url}/hands?game=omaha&sort=pot")
    result = page.locator("th", has_text="Result").bounding_box()
    frame = page.locator(".fm-table").bounding_box()
    assert result["x"] + result["width"] <= frame["x"] + frame["width"] <= width
    open_in_place(page, "/starting-hands")
    expect(page.locator(".fm-grid > *")).to_have_count(169)
    assert page.evaluate(CLIPPED) == []
