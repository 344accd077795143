"""For a second screen: the tables in play, their players, and the session so far."""

import time
from typing import Final

import htpy as h
import streamlit as st

from floorman_dashboard.state.view import View, address, hands_link
from floorman_dashboard.widgets.figures import names_note, net, rate_link
from floorman_dashboard.widgets.forms import saving
from floorman_dashboard.widgets.markup import draw
from floorman_dashboard.widgets.numbers import (
    amount_text,
    count,
    date_time,
    duration,
    money,
    unit_of,
)
from floorman_dashboard.widgets.parts import (
    Column,
    Row,
    badge,
    button,
    card,
    empty_state,
    heading,
    link,
    notes,
    notice,
    switch,
    table,
    tile,
    tiles,
)
from floorman_parsers.money import CHIPS
from floorman_parsers.wording import counted
from floorman_pipeline.queries.entries import Entries
from floorman_pipeline.queries.figures import Rate
from floorman_pipeline.queries.overview import Session
from floorman_pipeline.queries.playing_now import MINUTES, RESTRICTED, PlayingNow
from floorman_pipeline.queries.playing_now.session import SessionSoFar
from floorman_pipeline.queries.playing_now.tables import RecentTable, Tablemate
from floorman_pipeline.tables.statistics import MEASURES

_MINUTES: Final = {str(each): f"{each} minutes" for each in (MINUTES, 30, 60)}
_UP_TO: Final = {"now": "Up to now", "latest": "Up to my latest hand"}
_REDRAW_SECONDS: Final = 20
_SAMPLES: Final = (
    "Under each rate is its number of chances, over all your hands with that player in the same "
    "game and currency. A rate from few chances is muted."
)


def show(view: View) -> None:
    minutes, latest = int(view.option("minutes", _MINUTES)), view.option("to", _UP_TO) == "latest"
    found = view.tracker.playing_now(minutes, latest=latest)
    draw(notice(RESTRICTED))
    with st.container(horizontal=True, vertical_alignment="center"):
        draw(h.div(".fm-row")[switch(view, "minutes", _MINUTES), switch(view, "to", _UP_TO)])
        _choose_statistics(view, found)
    cards = [_table_card(each, found) for each in found.tables]
    draw(
        _session_tiles(found.session) if found.session else None,
        h.div(".fm-live-tables")[cards] if cards else _nothing(view, found, minutes),
        notes([*found.notes, _SAMPLES if any(each.opponents for each in found.tables) else None]),
        names_note(view),
    )
    _redraw_later(time.monotonic())


@st.fragment(run_every=_REDRAW_SECONDS / 2)
def _redraw_later(drawn_at: float) -> None:
    """New hands redraw any page. This one must also drop the tables that have gone quiet."""
    if time.monotonic() - drawn_at >= _REDRAW_SECONDS:
        st.rerun()


def _choose_statistics(view: View, found: PlayingNow) -> None:
    user = Entries(view.tracker)
    titles = {key: each.title for key, each in MEASURES.items()}
    titles |= {key: each.title or key for key, each in user.read().statistics.items()}
    shown = [each.key for each in found.measures]
    with st.popover("Choose statistics"), st.form(f"statistics {shown}", border=False):
        label = "These are also the columns of the Statistics page"
        chosen = st.multiselect(label, titles, shown, titles.__getitem__, width=320)
        if st.form_submit_button("Save statistics"):
            with saving():
                user.set_columns(chosen)


def _session_tiles(session: SessionSoFar) -> h.Renderable:
    since: h.Node = ["since ", date_time(session.span.first)]
    return tiles(
        tile("Session", duration(session.span.hours), since, hands_link(session.filter)),
        map(_result, session.parts),
        [
            tile(
                f"Tournaments, {unit_of(each.currency)}" if each.currency else "Tournaments",
                money(each.profit, each.currency),
                each.coverage,
                address("tournaments", each.filter),
            )
            for each in session.tournaments
        ],
    )


def _result(part: Session) -> h.Renderable:
    results, shown = part.results, part.results.shown
    adjusted = amount_text(shown.adjusted_net, shown.currency, signed=True)
    return tile(
        "Tournament chips" if results.currency == CHIPS else f"Net, {unit_of(results.currency)}",
        net(results),
        f"{counted(results.hands, 'hand')}, {adjusted} all-in adjusted",
        hands_link(part.filter),
    )


def _table_card(recent: RecentTable, found: PlayingNow) -> h.Renderable:
    last_hand = link(
        f"Last hand {recent.last_hand_at:%H:%M}", address("replayer", {}, hand=recent.hand_key)
    )
    top = heading(
        h.span(".fm-name")[recent.title],
        badge("Finished") if recent.is_over else None,
        last_hand,
        note=recent.about,
    )
    columns = [Column("Player"), Column("Hands", True)]
    columns += [Column(each.title, True, each.definition) for each in found.measures]
    rows = [_row(recent, each) for each in recent.opponents]
    return card(top, table(columns, rows) if rows else None, notes(recent.notes))


def _row(recent: RecentTable, player: Tablemate) -> Row:
    scope = player.filter.only("table").replace(site=None)
    profile = address("opponents", scope, room=recent.site, name=player.name)
    note = h.span(".fm-below.fm-name")[player.note] if player.note else None
    hands = link(count(player.hands), hands_link(player.filter))
    name: h.Node = [h.b(".fm-name")[player.name], note]
    return Row([name, hands, *map(_rate, player.rates.values())], profile)


def _rate(rate: Rate) -> h.Node:
    return [rate_link(rate), h.span(".fm-below")[f"{rate.chances:,}"]]


def _nothing(view: View, found: PlayingNow, minutes: int) -> h.Renderable:
    auto = view.workspace.imports.auto
    text: h.Node = "Tables appear here as their hands arrive."
    actions = []
    if not (auto.on and auto.folders()):
        text = "Switch on auto-import for your room's folder, and tables appear here as you play."
        actions.append(button("Set up auto-import", "/import", primary=True))
    if found.last_hand_at:
        doubt = ". If you have only just played it, set its folder's time zone on the Import page."
        text = [text, " Your latest hand is dated ", date_time(found.last_hand_at), doubt]
        actions.append(button("Show my latest tables", view.here(to="latest")))
    return empty_state(f"No hand in the last {minutes} minutes", text, actions, symbol="sensors")
