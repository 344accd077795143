"""A ruling on any hand: pasted, uploaded, clicked in or stored. And what was found in the store."""

from collections.abc import Sequence
from secrets import token_hex
from typing import Final

import htpy as h
import streamlit as st

from floorman_dashboard.pages.disputes.building import LONGEST_TYPED, show_builder
from floorman_dashboard.pages.disputes.findings import show_findings
from floorman_dashboard.pages.disputes.room import show_part
from floorman_dashboard.pages.disputes.ruling import show_ruling
from floorman_dashboard.pages.disputes.shortcuts import show_shortcut
from floorman_dashboard.state.memory import Case, memory
from floorman_dashboard.state.view import View, hands_link, set_params
from floorman_dashboard.widgets.drafts import keep_draft
from floorman_dashboard.widgets.forms import encoding_box
from floorman_dashboard.widgets.markup import draw
from floorman_dashboard.widgets.parts import Tone, button, card, heading, link, notice, segments
from floorman_parsers.errors import FloormanError
from floorman_parsers.told import LIVE
from floorman_parsers.wording import counted
from floorman_pipeline.ingest.checking import Checked, CheckedHand, check_text
from floorman_pipeline.present.live.prompts import EXAMPLE
from floorman_pipeline.present.replayer import Playback, playback_of
from floorman_pipeline.present.replayer.stored import stored_playback
from floorman_pipeline.present.rulings import Ruling, ruling_of
from floorman_pipeline.present.rulings.wording import HEADLINES
from floorman_pipeline.queries.filters import Filter

_PROBLEMS: Final = "dispute problems"
_CASES_KEPT: Final = 5
_TOOLS: Final = {
    "paste": "Paste or type",
    "build": "Click it in",
    "winner": "Who wins?",
    "pots": "Split the pots",
}
_MOST_HANDS_OFFERED: Final = 500
_MOST_PROBLEMS_SHOWN: Final = 5
_LARGEST_UPLOAD_MB: Final = 20


def show(view: View) -> None:
    if wanted := view.params.get("hand"):
        hand = view.tracker.hand(wanted)
        _ruling(view, *stored_playback(view.tracker, hand.hand_key, hand.player))
    elif "part" in view.params:
        show_part(view)
    elif case := memory().cases.get(view.params.get("checked", "")):
        _problems(case.problems, "warning")
        checked = _choose_hand(case.hands)
        replay = checked.replay()
        ruling = ruling_of(replay, checked.file, view.tracker.zone)
        _ruling(view, ruling, playback_of(replay, ruling))
    else:
        _tools(view)


def _tools(view: View) -> None:
    tool = view.option("tool", _TOOLS)
    tabs = ((label, view.link("disputes", tool=key), key == tool) for key, label in _TOOLS.items())
    draw(h.div(".fm-row")[segments(tabs)])
    if tool == "build":
        show_builder(view)
    elif tool != "paste":
        show_shortcut(view, tool)
    else:
        with st.container(key="card-dispute"):
            _ways_in(view)
            _problems(st.session_state.pop(_PROBLEMS, []), "loss")
        draw(_example(view))
        show_findings(view)


def _example(view: View) -> h.Renderable:
    """Once there are hands, what was found in them needs the room."""
    href = view.link("disputes", tool="build", typed=EXAMPLE)
    if not view.tracker.is_empty():
        return h.p["A live hand can be typed as you would tell it. ", link("See an example", href)]
    title = heading("No history? Type the hand as you would tell it", button("Rule on it", href))
    return card(title, h.pre(".fm-example")[EXAMPLE])


def _ways_in(view: View) -> None:
    draw(heading("Rule on a hand", note="Nothing is imported, and nothing leaves this computer."))
    paste, others = st.columns([3, 2], gap="medium")
    with paste, st.form("paste", border=False):
        hint = (
            "Paste the whole hand, from its first line to the end of its summary. "
            "Or type a live one."
        )
        st.text_area("Hand history", placeholder=hint, height=250, key="pasted")
        st.form_submit_button("Get the ruling", type="primary", on_click=_take_paste)
        keep_draft("paste", over=next(reversed(memory().cases), ""))
    with others:
        st.file_uploader(
            "Or upload a file",
            max_upload_size=_LARGEST_UPLOAD_MB,
            key="uploaded",
            on_change=_take_upload,
        )
        encoding_box("upload encoding", _take_upload)
        st.text_input(
            "Or pick one of your hands",
            placeholder="Hand number, then Enter",
            disabled=view.tracker.is_empty(),
            key="picked",
            on_change=_take_number,
            args=(view,),
        )


def _take_paste() -> None:
    # The last line end stays, as it shows that the last line is whole.
    if (text := st.session_state["pasted"]).strip():
        _judge(text, "pasted text")
    else:
        st.session_state[_PROBLEMS] = ["Paste a hand history into the box first."]


def _take_upload() -> None:
    if upload := st.session_state["uploaded"]:
        _judge(upload.getvalue(), upload.name, st.session_state["upload encoding"])


def _take_number(view: View) -> None:
    if number := st.session_state["picked"].strip():
        try:
            set_params(hand=view.tracker.hand(number).hand_key)
        except FloormanError as error:
            st.session_state[_PROBLEMS] = [_near_misses(view, number) or str(error)]


def _near_misses(view: View, number: str) -> h.Node:
    """Some rooms count from 1 at every table, so a number may not tell hands apart."""
    try:
        search = Filter(search=number)
        found = view.tracker.hands(search, limit=0).total
    except FloormanError:
        return None
    matches = link(f"Choose from the {counted(found, 'match', 'matches')}", hands_link(search))
    return ["That is not the number of exactly one hand. ", matches, "."] if found else None


def _judge(text: str | bytes, name: str, encoding: str | None = None) -> None:
    try:
        found = list(check_text(text, name, encoding=encoding))
    except FloormanError as error:
        st.session_state[_PROBLEMS] = [str(error)]
        return
    hands = [each for each in found if isinstance(each, CheckedHand)]
    problems = [str(each) for each in found if not isinstance(each, CheckedHand)]
    if not found:
        problems.append(f"{name}: There is no hand in this. A summary or ledger has no action.")
    if not hands:
        st.session_state[_PROBLEMS] = problems
        return
    if isinstance(text, str) and len(text) <= LONGEST_TYPED and _is_one_live_hand(found):
        set_params(tool="build", typed=text)  # There it can be mended, played on and saved.
        return
    cases, token = memory().cases, token_hex(4)
    cases[token] = Case(sorted(hands, key=lambda h: not h.needs_a_look), problems)
    if len(cases) > _CASES_KEPT:
        del cases[next(iter(cases))]
    st.session_state.pop("disputed hand", None)
    set_params(checked=token)


def _is_one_live_hand(found: list[Checked]) -> bool:
    return len(found) == 1 and isinstance(found[0], CheckedHand) and found[0].site == LIVE


def _problems(problems: Sequence[h.Node], tone: Tone) -> None:
    shown, left = problems[:_MOST_PROBLEMS_SHOWN], problems[_MOST_PROBLEMS_SHOWN:]
    if shown:
        words = [*shown, f"And {len(left):,} more."] if left else shown
        draw(notice([h.p[each] for each in words], tone=tone))


def _choose_hand(hands: list[CheckedHand]) -> CheckedHand:
    if len(hands) == 1:
        return hands[0]

    def label(index: int) -> str:
        hand = hands[index]
        number = f"#{hand.hand_id}, " if hand.hand_id else ""
        return f"{index + 1}. {number}line {hand.line:,}: {HEADLINES[hand.verdict]}"

    unsound = sum(hand.needs_a_look for hand in hands)
    title = f"{counted(len(hands), 'hand')} checked, {unsound or 'none'} to look at"
    if len(hands) > _MOST_HANDS_OFFERED:
        title += f". The first {_MOST_HANDS_OFFERED} are listed; paste any other by itself."
    offered = range(min(len(hands), _MOST_HANDS_OFFERED))
    return hands[st.selectbox(title, offered, format_func=label, width=560, key="disputed hand")]


def _ruling(view: View, ruling: Ruling, playback: Playback) -> None:
    links = {"Another hand": view.link("disputes")}
    if ruling.is_live and len(ruling.text) <= LONGEST_TYPED:
        links["Edit a copy"] = view.link("disputes", tool="build", typed=ruling.text)
    show_ruling(view, ruling, playback, links)
