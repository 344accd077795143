"""Results and ranges by starting hand: the grid, or Omaha's classes."""

from collections.abc import Sequence
from typing import Final

import htpy as h

from floorman_dashboard.state.view import View, hands_link
from floorman_dashboard.widgets.figures import (
    heat,
    net,
    net_text,
    nothing_matches,
    rate_columns,
    rate_link,
    scope_line,
    win_rate,
)
from floorman_dashboard.widgets.hand_grid import Square, hand_grid
from floorman_dashboard.widgets.markup import draw
from floorman_dashboard.widgets.numbers import count, number, short_text, tone
from floorman_dashboard.widgets.parts import (
    Column,
    Row,
    card,
    empty_state,
    heading,
    menu,
    notes,
    segments,
    switch,
    table,
)
from floorman_parsers.wording import counted
from floorman_pipeline.analysis.positions import POSITIONS
from floorman_pipeline.queries.breakdown import Group
from floorman_pipeline.tables.statistics import GRID_STATISTICS

_COLOURS: Final = {
    "result": "Result",
    "vpip": "VPIP",
    "pfr": "PFR",
    "rfi": "Open",
    "three_bet": "3-bet",
}
_RANKED: Final = 7


def show(view: View) -> None:
    found = view.tracker.starting_hands(view.filter)
    if not found.selection.hands:
        draw(nothing_matches(view, found.selection.notes))
        return
    draw(scope_line(view, found.selection, _positions(view)))
    if not (found.cells or found.classes):
        why = "Starting hands are for hold'em, short deck and Omaha, where the cards were seen."
        draw(empty_state("No starting hands", why, symbol="grid_on"))
    else:
        hands = found.selection.counted(found.unknown)
        unseen = f"Not shown: {hands} with unseen cards, or of stud or draw."
        draw(
            _hold_em(view, found.cells) if found.cells else None,
            _omaha(found.classes) if found.classes else None,
            notes([unseen if found.unknown else None]),
        )


def _positions(view: View) -> h.Renderable:
    """The groups in a row, and the exact seats in a menu."""
    current, seats = view.filter.get("position"), view.tracker.choices("position")

    def choice(label: str, seat: str | None) -> tuple[str, str, bool]:
        return label, view.filtered(view.filter.replace(position=seat)), seat == current

    groups = [choice(label, seat) for seat, label in seats.items() if seat in POSITIONS]
    exact = [choice(label, seat) for seat, label in seats.items() if seat not in POSITIONS]
    seat = next((label for label, _, is_current in exact if is_current), None)
    return h.fragment[
        segments([choice("All positions", None), *groups]),
        menu(seat or "Exact seat", exact, on=bool(seat)) if exact else None,
    ]


def _hold_em(view: View, cells: dict[str, Group]) -> h.Renderable:
    colour = view.option("colour", _COLOURS)
    largest = max(abs(group.results.net_bb or 0) for group in cells.values())
    squares = {name: _square(name, group, colour, largest) for name, group in cells.items()}
    explained = "Total, in big blinds" if colour == "result" else "Share of the chances"
    grid = card(
        heading(_COLOURS[colour], switch(view, "colour", _COLOURS), note=explained),
        hand_grid(squares),
    )
    ranked = sorted(cells.values(), key=lambda group: group.results.net_bb or 0)
    best = [group for group in reversed(ranked) if (group.results.net_bb or 0) > 0]
    worst = [group for group in ranked if (group.results.net_bb or 0) < 0]
    lists = h.div(".fm-stack")[_ranking("Biggest winners", best), _ranking("Biggest losers", worst)]
    return h.div(".fm-split.grid")[grid, lists]


def _square(name: str, group: Group, colour: str, largest: float) -> Square:
    results = group.results
    if colour == "result":
        return Square(
            f"{name}: {net_text(results)} in {counted(results.hands, 'hand')}",
            f"fm-heat {tone(results.net_bb) or 'muted'}",
            heat(results.net_bb, largest),
            short_text(results.net_bb),
            hands_link(group.filter),
        )
    rate = group.rates[colour]
    if rate.value is None:
        return Square("No chances")
    return Square(
        f"{name}: {rate.did:,} of {counted(rate.could, 'chance')}",
        "share",
        f"--share: {rate.value:.0f}%",
        f"{rate.value:.0f}%",
        hands_link(rate.could_filter),
    )


def _ranking(title: str, groups: Sequence[Group]) -> h.Renderable | None:
    if not groups:
        return None
    amount = [] if groups[0].results.in_big_blinds else [Column("Net", True)]
    columns = [Column("Hand"), Column("Dealt", True), *amount, Column("bb", True)]
    rows = [
        Row(
            [
                h.b[group.label],
                count(group.results.hands),
                *(net(group.results) for _ in amount),
                number(group.results.net_bb, places=0, signed=True),
            ],
            hands_link(group.filter),
        )
        for group in groups[:_RANKED]
    ]
    return card(heading(title), table(columns, rows))


def _omaha(classes: Sequence[Group]) -> h.Renderable:
    columns = [
        Column("Class"),
        *(Column(title, True) for title in ("Dealt", "Net", "bb/100")),
        *rate_columns(GRID_STATISTICS),
    ]
    rows = [
        Row(
            [
                h.b[group.label[0].upper() + group.label[1:]],
                count(group.results.hands),
                net(group.results),
                win_rate(group.results),
                *(rate_link(group.rates[key]) for key in GRID_STATISTICS),
            ],
            hands_link(group.filter),
        )
        for group in classes
    ]
    return card(heading("Omaha hand classes"), table(columns, rows, sortable=True))
