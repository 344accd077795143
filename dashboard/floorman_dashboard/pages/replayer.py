"""One hand on the table, with the way on through the list that it was opened from."""

from typing import Final

import htpy as h
import streamlit as st

from floorman_dashboard.state.hand_order import PER_PAGE, order_of
from floorman_dashboard.state.view import View, address
from floorman_dashboard.widgets.all_in_grade import grade_card, mistake_notice, prizes_note
from floorman_dashboard.widgets.exports import export_menu
from floorman_dashboard.widgets.hand_notes import hand_notes
from floorman_dashboard.widgets.markup import draw, draw_narrow
from floorman_dashboard.widgets.parts import button, empty_state, heading, link, step
from floorman_dashboard.widgets.replayer import draw_replayer
from floorman_dashboard.widgets.review import (
    file_stem,
    hand_title,
    report_button,
    toolbar,
    toolbar_link,
)
from floorman_dashboard.widgets.review_queue import QueuePlace
from floorman_pipeline.present.replayer.stored import stored_playback
from floorman_pipeline.queries.hand_list import Neighbours

_KEYS: Final = {
    "← →": "Step",
    "↑ ↓": "Street",
    "Home End": "Start, end",
    "Space": "Play",
    "P N": "Other hands",
    "B": "Big blinds",
    "K": "Known cards",
}


def show(view: View) -> None:
    if not view.params.get("hand"):
        choose = button("Choose a hand", view.link("hands"), primary=True)
        draw(empty_state("No hand chosen", "Open one from the list.", choose, symbol="play_circle"))
        return
    tracker = view.tracker
    hand = tracker.hand(view.params["hand"])
    place = tracker.neighbours(hand.hand_key, view.filter, *order_of(view))
    queued = QueuePlace.of(view, hand.hand_key)
    viewer = view.params.get("viewer") or _listed_player(view, place) or hand.player
    is_tournament = hand.format == "tournament"
    prizes = tracker.prize_table(hand.hand_key) if is_tournament else None
    grade = tracker.hand_grade(hand.hand_key) if is_tournament else None
    ruling, playback = stored_playback(tracker, hand.hand_key, viewer, prizes)
    with toolbar():
        draw(hand_title(ruling))
        draw_narrow(queued.moves() if queued else _moves(view, place))
        toolbar_link("Ruling", view.link("disputes", hand=hand.hand_key))
        report_button(ruling, "Report")
        export_menu(tracker, hand.hand_key, file_stem(ruling))
    if queued:
        queued.draw_banner()
    else:
        draw(mistake_notice(grade))
    spots = [address("spots", f) if f else None for f in tracker.spots_in_hand(hand.hand_key)]
    draw_replayer(playback, spots)
    draw(
        prizes_note(prizes) if prizes else None, grade_card(hand, grade, prizes) if grade else None
    )
    notes, keys = st.columns([3, 2])
    with notes, st.container(key="card-notes"):
        hand_notes(view, hand)
    with keys, st.container(key="card-keys", height="stretch"):
        draw(heading("Keys"), _keys())


def _listed_player(view: View, place: Neighbours) -> str | None:
    """Whose hand the list shows here, if it is not a list of the user's own."""
    if place.number is None or not {"player", "pool"} & view.filter.keys():
        return None
    rows = view.tracker.hands(view.filter, *order_of(view), place.number - 1, 1).rows
    return rows[0].player if rows else None


def _moves(view: View, place: Neighbours) -> h.Renderable:
    def to(key: str | None) -> str | None:
        return key and view.here(hand=key, viewer=None)

    page = ((place.number or 1) - 1) // PER_PAGE + 1
    back = view.link("hands", page=page if page > 1 else None, **order_of(view).params)
    words = f"{place.number:,} of {place.total:,}" if place.number else "All hands"
    return h.nav(".fm.fm-row.fm-moves")[
        step("Previous hand", to(place.previous), back=True),
        link(words, back, "Back to the list"),
        step("Next hand", to(place.next)),
    ]


def _keys() -> h.Renderable:
    entries = [
        [h.span[[h.kbd[key] for key in keys.split()]], h.span[does]] for keys, does in _KEYS.items()
    ]
    return h.div(".fm-keys")[entries]
