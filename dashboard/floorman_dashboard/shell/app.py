"""What surrounds every page: the menu, the title, the filters, and the catching of errors."""

import gc
import logging
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Final

import htpy as h
import streamlit as st

from floorman_dashboard.shell.navigation import PAGES, Page, side_menu
from floorman_dashboard.state.view import View, go_to
from floorman_dashboard.state.workspace import Workspace
from floorman_dashboard.widgets import theme
from floorman_dashboard.widgets.drafts import watch_forms
from floorman_dashboard.widgets.filter_bar import filter_bar
from floorman_dashboard.widgets.forms import confirm_last_change
from floorman_dashboard.widgets.markup import draw
from floorman_dashboard.widgets.parts import badge, button, empty_state, link, notice
from floorman_dashboard.widgets.upgrade import wait_for_upgrade
from floorman_parsers.errors import FloormanError
from floorman_pipeline.ingest.importing.upgrading import needs_upgrade
from floorman_pipeline.queries.fields import FIELDS
from floorman_pipeline.queries.filters import EVERYTHING, Filter
from floorman_pipeline.queries.tracker import Tracker

_REFRESH_SECONDS: Final = 2
_REFRESH_SECONDS_IN_PLAY: Final = 0.25
_SECONDS_IN_PLAY: Final = 600
"""So long after new hands, more are expected."""
_SETTINGS_COMMAND: Final = re.compile(r": `floorman settings [^`]*`")
_DAMAGE: Final = re.compile(r"`floorman (verify|restore)`")
_SCRIPT: Final = (theme.ASSETS / "shell.js").read_text(encoding="utf-8")


def run() -> None:
    routes = {
        path: st.Page(
            partial(show, page), title=page.title, url_path=path or "overview", default=not path
        )
        for path, page in PAGES.items()
    }
    st.session_state["routes"] = routes
    route = st.navigation(list(routes.values()), position="hidden")
    st.set_page_config(
        f"{route.title} · Floorman", theme.ASSETS / "icon.png", "wide", initial_sidebar_state=208
    )
    if route is routes[""] and (elsewhere := _first_page(Workspace.current)):
        go_to(elsewhere)
    route.run()


def show(page: Page) -> None:
    workspace, given = Workspace.current, st.query_params.to_dict()
    params = {name: value for name, value in given.items() if name not in FIELDS}
    mistake = None
    try:
        chosen = Filter.from_address(given)
    except FloormanError as error:
        chosen, mistake = EVERYTHING, error
    view = View(workspace, workspace.tracker, page.path, chosen, params)
    st.session_state["stamp"] = workspace.stamp()
    _frame(page, view)
    with st.container(key=f"page-{page.module}"), _explaining_errors(page):
        wait_for_upgrade(workspace, view.tracker)
        if mistake:
            raise mistake
        _body(page, view)
    with st.container(key="unseen-refresh"):
        in_play = time.monotonic() < st.session_state.get("in play until", 0)
        every = _REFRESH_SECONDS_IN_PLAY if in_play else _REFRESH_SECONDS
        st.fragment(_refresh_on_change, run_every=every)()
        confirm_last_change()
    st.session_state["just drawn"] = True


def _frame(page: Page, view: View) -> None:
    st.html(theme.style_sheet())
    with st.sidebar:
        draw(side_menu(view))
    with st.container(key="unseen-script"):
        st.components.v2.component("floorman_shell", js=_SCRIPT)(data=list(PAGES), key="shell")
        watch_forms()
    demo: h.Node = [
        badge("Demo", "warning"),
        "These hands are made up.",
        link("Import your own", "/import"),
    ]
    label = h.div(".fm-row.fm-demo")[demo] if view.workspace.in_demo else None
    mend = None if page.path == "import" else link("See the folders", "/import")
    draw(
        h.header(".fm-title", data_address=view.here())[h.h1[page.title], label],
        [notice(words, " ", mend, tone="warning") for words in view.workspace.imports.warnings()],
    )


def _body(page: Page, view: View) -> None:
    if page.path != "import" and (unfinished := view.tracker.store.import_note()):
        draw(notice(unfinished, tone="warning"))
    if page.filtered and view.tracker.is_empty():
        start = button("Import hands", "/import", primary=True)
        text = "Import your hand histories, or try the demo, and this page fills itself."
        draw(empty_state("No hands yet", text, start, symbol=page.icon))
        return
    needs_hands = page.filtered and page.path not in ("tournaments", "bankroll")
    if needs_hands and _has_only_summaries(view.tracker):
        actions = button("Import hands", "/import"), button("See your tournaments", "/tournaments")
        text = "Summaries give your tournament results. This page needs hand histories."
        draw(empty_state("No hands yet", text, actions, symbol=page.icon))
        return
    if page.filtered and page.path != "tournaments":  # It has menus of its own.
        filter_bar(view)
    import_module(f"floorman_dashboard.pages.{page.module}").show(view)


@contextmanager
def _explaining_errors(page: Page) -> Iterator[None]:
    afresh = button("Reset this page", f"/{page.path}")
    try:
        yield
    except FloormanError as error:
        text, needs_a_setting = _SETTINGS_COMMAND.subn("", str(error))
        mend = button("Open Settings", "/settings", primary=True) if needs_a_setting else None
        if _DAMAGE.search(text) and page.path != "settings":
            mend = button("Restore a backup", "/settings", primary=True)
        draw(empty_state("That cannot be shown", text, mend, afresh, symbol="error"))
    except Exception:
        logging.getLogger(__name__).exception("The %s page failed", page.title)
        text = "This is a fault in Floorman, and your hands are safe. The terminal has the details."
        draw(h.div(".fm-fault")[empty_state("Something went wrong", text, afresh, symbol="error")])


def _has_only_summaries(tracker: Tracker) -> bool:
    return not (any(owner.hands for owner in tracker.owners()) or tracker.checked().hands)


def _first_page(workspace: Workspace) -> str | None:
    """Where to open, if the overview would have nothing to show."""
    tracker = workspace.tracker
    try:
        # Asking an old store would upgrade it before the page could show the progress.
        if needs_upgrade(tracker.store.folder):
            return None
        is_anyones = tracker.heroes() or "player" in st.query_params or "pool" in st.query_params
        if not is_anyones and tracker.home_games().exist():
            return "home-game"
        return "import" if tracker.is_empty() else None
    except FloormanError:
        return None  # The page meets the same error, and shows it.


def _refresh_on_change() -> None:
    if Workspace.current.stamp() != st.session_state.get("stamp"):
        st.session_state["in play until"] = time.monotonic() + _SECONDS_IN_PLAY
        st.rerun()
    if st.session_state.pop("just drawn", False):
        gc.collect()  # Frees the databases of earlier commits, now that nobody is waiting.
