"""The main statistics, and each group's results with the columns that the user chose."""

from collections.abc import Mapping
from typing import Final

import htpy as h
import streamlit as st

from floorman_dashboard.pages.statistics.grouping import grouped_heading, label
from floorman_dashboard.state.view import View, hands_link
from floorman_dashboard.widgets.drafts import digest
from floorman_dashboard.widgets.figures import (
    net,
    rate_cell,
    rate_column,
    rate_link,
    rate_tiles,
    win_rate,
)
from floorman_dashboard.widgets.forms import saving
from floorman_dashboard.widgets.markup import draw
from floorman_dashboard.widgets.numbers import count
from floorman_dashboard.widgets.parts import (
    Column,
    Row,
    card,
    heading,
    link,
    menu,
    rows_on_page,
    table,
)
from floorman_pipeline.queries.breakdown import Breakdown, Group
from floorman_pipeline.queries.entries import Entries
from floorman_pipeline.queries.measures import summary_columns
from floorman_pipeline.tables.statistics import Measure

_TILES: Final = (
    ("vpip", "pfr", "three_bet", "fold_to_three_bet", "steal"),
    ("cbet_flop", "fold_to_cbet_flop", "wtsd", "wsd", "wwsf"),
)
_A_PAGE: Final = 50
_MOST_ACROSS: Final = 16
_RESULTS: Final = {"bb_per_100": "bb/100", "net": "Net"}


def show_summary(view: View, total: Breakdown, parted: Breakdown) -> None:
    chosen = summary_columns(view.tracker.user.read())
    rates = parted.groups[0].rates if parted.groups else {}
    measures = {key: rates[key].measure for key in chosen if key in rates}
    columns = [
        *(Column(each.title) for each in parted.dimensions),
        *(Column(title, True) for title in ("Hands", "Net", "bb/100")),
        *map(rate_column, measures.values()),
    ]
    rows = [_row(group, measures) for group in rows_on_page(view, parted.groups, _A_PAGE)]
    draw([rate_tiles(total.groups[0].rates, keys) for keys in _TILES])
    with st.container(key="card-results"):
        with st.container(horizontal=True, gap="xsmall"):
            draw(grouped_heading(view, "Results", total, parted, _A_PAGE))
            _column_chooser(view, chosen)
        draw(
            _cross_table(view, parted, measures),
            table(columns, rows, sortable=len(parted.groups) <= _A_PAGE),
        )


def _row(group: Group, measures: Mapping[str, Measure]) -> Row:
    results = group.results
    figures = [count(results.hands), net(results), win_rate(results)]
    rates = [rate_link(group.rates[key]) for key in measures]
    return Row([*map(label, group.categories), *figures, *rates], hands_link(group.filter))


def _column_chooser(view: View, chosen: list[str]) -> None:
    # A new key closes the pop-up once the columns change.
    popup = st.popover("Columns", key=f"columns-{digest(str(chosen))}", on_change="rerun")
    if not popup.open:
        return
    titles = view.tracker.choices("did")
    with popup, st.form("columns", border=False, width=340):
        # The buttons are above the list, which opens over whatever is below it.
        with st.container(horizontal=True, gap="xsmall"):
            is_saved = st.form_submit_button("Save columns", type="primary")
            is_reset = st.form_submit_button("Use the usual ones")
        keys = st.multiselect("Statistics, in order", titles, chosen, titles.__getitem__)
        if is_saved or is_reset:
            with saving("Columns saved"):
                Entries(view.tracker).set_columns(keys if is_saved else None)


def _cross_table(
    view: View, parted: Breakdown, measures: Mapping[str, Measure]
) -> h.Renderable | None:
    """One figure, with the first dimension down the side and the second along the top."""
    if len(parted.dimensions) < 2 or not parted.groups:
        return None
    groups = {group.categories: group for group in parted.groups}
    down, across = (sorted(set(each)) for each in zip(*groups, strict=True))
    if len(down) > _A_PAGE or len(across) > _MOST_ACROSS:
        return None
    titles = _RESULTS | {key: measure.title for key, measure in measures.items()}
    # The address may name a column that has since gone.
    figure = asked if (asked := view.params.get("figure", "")) in titles else next(iter(titles))
    choices = [(title, view.here(figure=key), key == figure) for key, title in titles.items()]
    side, top = (each.title for each in parted.dimensions)
    columns = [Column(side), *(Column(label(each), True) for each in across)]
    rows = [Row([label(a), *(_cell(groups.get((a, b)), figure) for b in across)]) for a in down]
    note = "With the number of hands below" if figure in _RESULTS else None
    title = heading(
        f"{side} by {top.lower()}", menu(f"Showing: {titles[figure]}", choices), note=note
    )
    return card(title, table(columns, rows))


def _cell(group: Group | None, figure: str) -> h.Node:
    if group is None:
        return None
    if figure not in _RESULTS:
        return rate_cell(group.rates[figure])
    value = net(group.results) if figure == "net" else win_rate(group.results)
    return link([value, h.span(".fm-below")[count(group.results.hands)]], hands_link(group.filter))
