"""Results at a glance: the headline figures, the graph, the calendar and the sessions."""

from typing import Final

import htpy as h
import streamlit as st

from floorman_dashboard.pages.overview.calendar import results_calendar
from floorman_dashboard.state.view import View, hands_link
from floorman_dashboard.widgets.charts import Series, XAxis, line_chart
from floorman_dashboard.widgets.figures import net, nothing_matches, scope_line, span_text, win_rate
from floorman_dashboard.widgets.markup import draw
from floorman_dashboard.widgets.numbers import (
    MINUS,
    amount_text,
    count,
    date_time,
    duration,
    money,
    number,
    unit_of,
)
from floorman_dashboard.widgets.parts import (
    Column,
    Row,
    card,
    facts,
    heading,
    icon,
    link,
    notes,
    pager,
    rows_on_page,
    switch,
    table,
    tile,
    tiles,
)
from floorman_dashboard.widgets.theme import LINE_COLOURS
from floorman_parsers.money import CHIPS
from floorman_parsers.wording import counted
from floorman_pipeline.queries.figures import BIG_BLINDS, Results
from floorman_pipeline.queries.findings import Checked
from floorman_pipeline.queries.graph import Graph
from floorman_pipeline.queries.overview import Headline, Session

_UNITS: Final = {"money": "Money", "bb": "Big blinds"}
_AXES: Final = {"hand": "By hand", "date": "By date"}
_SESSIONS_A_PAGE: Final = 8


def show(view: View) -> None:
    in_bb = view.option("unit", _UNITS) == "bb"
    overview = view.tracker.overview(view.filter, "bb" if in_bb else "money")
    headline, days = overview.headline.shown, overview.calendar
    selection, results = headline.explained, headline.results
    if results is None:
        draw(nothing_matches(view, selection.notes), _footnotes(view, headline))
        return
    draw(scope_line(view, selection, _checked(overview.checked, headline)))
    draw(_tiles(headline, results))
    with st.container(key="card-graph"):
        _graph(view, overview.graph, results)
    calendar = results_calendar(view, days) if days else None
    sessions = _sessions(view, overview.sessions) if headline.sessions else None
    draw(
        _small_print(headline, results),
        h.div(".fm-split.calendar")[calendar, sessions] if days else None,
        _footnotes(view, headline),
    )


def _checked(checked: Checked, headline: Headline) -> h.Renderable:
    total = f"{headline.selection.counted(checked.hands)} checked"
    if not checked.need_a_look:
        # Some filters pick only hands that could be judged. The others do need a look.
        fault = "breaks a rule" if headline.left_out.hands else "needs a look"
        return h.span(".fm-status.win")[icon("verified"), f"{total}, and none {fault}"]
    verb = "needs" if checked.need_a_look == 1 else "need"
    words = f"{total}; {checked.need_a_look:,} {verb} a look"
    return h.a(".fm-status.warning", href=hands_link(checked.filter))[icon("gavel"), words]


def _tiles(headline: Headline, results: Results) -> h.Renderable:
    behind, currency = hands_link(headline.selection.filter), results.currency
    adjusted = amount_text(results.adjusted_net, currency, signed=True)
    hourly = amount_text(headline.hourly, currency, signed=True)
    span = span_text(results.shown_interval, signed=True)
    aside = headline.left_out.beside_net
    beside: h.Node = [f"{adjusted} adjusted", [h.br, aside.replace("-", MINUS)] if aside else None]
    return tiles(
        tile("Net", money(results.net, currency), beside, behind,
             "What was won after rake and fees, and the same with all-ins paid by equity."),
        tile("Win rate", number(results.bb_per_100, "bb/100", signed=True),
             f"95%: {span}" if span else "too few hands to tell", behind,
             "The interval shows how far chance alone may have moved the rate."),
        tile(headline.selection.hands_title, count(results.hands),
             counted(headline.sessions, "session") if headline.sessions else None, behind),
        tile("Hours", number(headline.hours),
             None if headline.hourly is None else f"{hourly} an hour", behind),
        None if results.is_of_tournaments else tile(
             "Rake paid", money(results.rake_paid, currency, signed=False),
             "from the pots won", behind),
    )  # fmt: skip


def _graph(view: View, graph: Graph, results: Results) -> None:
    times = [time for time in graph.time if time]
    dated = len(times) == len(graph.time)
    units = _UNITS | {"money": "Chips"} if results.currency == CHIPS else _UNITS
    switches = [
        None if results.currency == BIG_BLINDS else switch(view, "unit", units),
        switch(view, "axis", _AXES) if dated else None,
    ]
    lines = [
        Series("Net", graph.net, LINE_COLOURS["net"]),
        Series("All-in adjusted", graph.adjusted, LINE_COLOURS["adjusted"], dashed=True),
        Series("Showdown", graph.showdown, LINE_COLOURS["showdown"]),
        Series("Non-showdown", graph.non_showdown, LINE_COLOURS["non_showdown"]),
    ]
    draw(h.header(".fm-heading")[_legend(graph, lines, results), h.div(".fm-row")[switches]])
    by_date = dated and view.option("axis", _AXES) == "date"
    x_axis = XAxis("Date", times) if by_date else XAxis(graph.selection.hands_title, graph.hand)
    line_chart(x_axis, lines, "Big blinds" if graph.unit == "bb" else unit_of(results.currency))


def _legend(graph: Graph, lines: list[Series], results: Results) -> h.Renderable:
    chosen = graph.selection.filter
    amounts = (results.net, results.adjusted_net, results.showdown_net, results.non_showdown_net)
    behind = (chosen, chosen, chosen.narrow(showdown="yes"), chosen.narrow(showdown="no"))
    keys = [
        h.a(class_={"dashed": line.dashed}, href=hands_link(hands), style=f"--line: {line.colour}")[
            h.span[line.title],
            number(line.values[-1], "bb", signed=True)
            if graph.unit == "bb"
            else money(amount, results.currency),
        ]
        for line, amount, hands in zip(lines, amounts, behind, strict=True)
    ]
    return h.nav(".fm-legend")[keys]


def _small_print(headline: Headline, results: Results) -> h.Renderable:
    chosen, currency, fall = headline.selection.filter, results.currency, headline.drawdown
    behind = hands_link(chosen)
    before_rake = number(results.pre_rake_bb_per_100, "bb/100", signed=True)
    figures = {
        "Adjusted win rate": number(results.adjusted_bb_per_100, "bb/100", signed=True),
        "Before rake": None if results.is_of_tournaments else before_rake,
        "Standard deviation": number(results.sd_bb_per_100, "bb/100"),
        "All-in luck": money(results.luck, currency),
        "Deepest downswing": money(fall.amount, currency, signed=False) if fall else None,
    }
    costs = {"Fees": results.fees_paid, "Cost of cashing out": results.cash_out_cost}
    figures |= {name: money(cost, currency, signed=False) for name, cost in costs.items() if cost}
    linked = {name: link(figure, behind) for name, figure in figures.items() if figure}
    if headline.rakeback:
        linked["Rakeback"] = link(money(headline.rakeback, currency), "/settings")
    return card(facts(linked))


def _sessions(view: View, sessions: list[Session]) -> h.Renderable:
    columns = [Column("Started"), *(Column(t, True) for t in ("Length", "Hands", "Net", "bb/100"))]
    rows = [
        Row(
            [
                date_time(each.started_at),
                duration(each.hours),
                count(each.results.hands),
                net(each.results),
                win_rate(each.results),
            ],
            hands_link(each.filter),
        )
        for each in rows_on_page(view, sessions, _SESSIONS_A_PAGE)
    ]
    turner = pager(view, len(sessions), _SESSIONS_A_PAGE)
    return card(heading("Sessions", turner), table(columns, rows))


def _footnotes(view: View, headline: Headline) -> h.Node:
    left_out, tracker = headline.left_out, view.tracker
    return notes(
        [
            left_out.note and link(left_out.note, hands_link(left_out.filter)),
            tracker.ledger_note(),
        ]
    )
