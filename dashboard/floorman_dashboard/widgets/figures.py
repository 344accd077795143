"""The pipeline's figures as markup: with their samples, and leading to their hands."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from math import sqrt
from typing import Final

import htpy as h

from floorman_dashboard.state.view import View, hands_link
from floorman_dashboard.widgets.numbers import amount_text, money, number, number_text
from floorman_dashboard.widgets.parts import (
    Column,
    button,
    empty_state,
    link,
    muted,
    notes,
    notice,
    tile,
    tiles,
)
from floorman_pipeline.queries.figures import Interval, Rate, Results
from floorman_pipeline.queries.filters import EVERYTHING
from floorman_pipeline.queries.selection import BIASED, PLAYER_HANDS, Selection
from floorman_pipeline.tables.statistics import MEASURES, Measure, Statistic

_FEW_HANDS: Final = 100
"""A win rate over fewer is muted."""
_MOST_DOUBTS: Final = 2


def scope_line(view: View, selection: Selection, *beside: h.Node) -> h.Renderable:
    """Whose hands of which game the figures cover, and what they leave out."""
    words = h.div[h.h2[selection.who], muted(selection.scope)]
    line = h.header(".fm-heading")[words, h.div(".fm-row")[beside]]
    said = [note for note in selection.notes if note != BIASED]
    return h.div(".fm-scope")[
        line,
        notes([*said, PLAYER_HANDS if selection.is_of_many else None]),
        names_note(view),
        notice(BIASED, tone="warning") if selection.is_biased else None,
    ]


def names_note(view: View) -> h.Renderable | None:
    """Says that some files are under a name that is not counted as the user's."""
    if not (doubts := view.tracker.hero_notes(view.filter)):
        return None
    if len(doubts) > _MOST_DOUBTS:
        doubts = [f"At {len(doubts)} rooms, some files are not counted as yours."]
    return notes([[" ".join(doubts), " ", link("Check your names in Settings", "/settings"), "."]])


def nothing_matches(view: View, reasons: Iterable[str]) -> h.Renderable:
    if view.filter:
        actions = [button("Clear the filters", view.filtered(EVERYTHING), primary=True)]
    else:
        actions = [button("Set your name", "/settings"), button("See the players", "/opponents")]
    return h.fragment[empty_state("Nothing to show", " ".join(reasons), actions), names_note(view)]


def heat(result: float | Decimal | None, largest: float) -> str:
    """The style of an `fm-heat` square. The root keeps small results from fading away."""
    return f"--heat: {sqrt(abs(float(result or 0)) / largest) if largest else 0:.2f}"


def span_text(interval: Interval | None, places: int = 1, *, signed: bool = False) -> str:
    if interval is None:
        return ""
    return " to ".join(number_text(end, places, signed=signed) for end in interval)


def net(results: Results) -> h.Renderable:
    return money(results.shown.net, results.shown.currency)


def net_text(results: Results) -> str:
    return amount_text(results.shown.net, results.shown.currency, signed=True)


def win_rate(results: Results) -> h.Renderable:
    span = span_text(results.shown_interval, signed=True)
    doubt = f"95% interval: {span}" if span else "Too few hands to tell"
    figure = number(results.bb_per_100, signed=True)
    return h.span(class_={"fm-unsure": results.hands < _FEW_HANDS}, title=doubt)[figure]


def rate_value(rate: Rate) -> h.Renderable:
    value = number(rate.value, places=2) if rate.is_ratio else number(rate.value, "%")
    return h.span(".fm-unsure")[value] if rate.is_small_sample else value


def rate_link(rate: Rate) -> h.Renderable:
    """The rate, which opens the hands in which it was done, or its chances if there are none."""
    if not rate.chances:
        return rate_value(rate)
    behind = rate.did_filter if rate.did else rate.could_filter
    return link(rate_value(rate), hands_link(behind), _rate_help(rate))


def sample_links(rate: Rate) -> h.Renderable:
    if not rate.chances:
        return muted("no chances")
    chances = link(
        f"{rate.chances:,}", hands_link(rate.could_filter), _counting(rate, "Hands with the chance")
    )
    did = link(
        f"{rate.did:,}", hands_link(rate.did_filter), _counting(rate, "Hands in which it was done")
    )
    return muted(did, " of ", chances)


def rate_cell(rate: Rate) -> h.Node:
    """The rate, with its sample below it."""
    return [rate_link(rate), h.span(".fm-below")[sample_links(rate)] if rate.chances else None]


def interval_bar(rate: Rate, kind: str = "") -> h.Renderable:
    """The 95% interval on a scale from 0 to 100%, with a mark at the rate."""
    if rate.is_ratio or rate.interval is None:
        return h.span(".fm-range.blank")
    low, high = rate.interval
    place = f"--low: {low:.1f}%; --high: {high:.1f}%; --at: {rate.value:.1f}%"
    classes = ["fm-range", kind, rate.is_small_sample and "fm-unsure"]
    return h.span(class_=classes, style=place, title=_rate_help(rate))


def rate_title(rate: Rate) -> h.Renderable:
    classes = {"fm-below": True, "fm-clamped": rate.measure.group == "own"}
    return h.fragment[h.b[rate.measure.title], h.span(class_=classes)[rate.measure.definition]]


def rate_column(measure: Measure) -> Column:
    return Column(measure.title, True, measure.definition)


def rate_columns(keys: Iterable[str]) -> list[Column]:
    """For built-in statistics."""
    return [rate_column(MEASURES[key]) for key in keys]


def rate_tiles(rates: Mapping[str, Rate], keys: Iterable[str]) -> h.Renderable:
    return tiles(_rate_tile(rates[key]) for key in keys)


def _rate_tile(rate: Rate) -> h.Renderable:
    sample = f"{rate.did:,} of {rate.chances:,}" if rate.chances else "no chances"
    return tile(
        rate.measure.title,
        rate_value(rate),
        [interval_bar(rate), sample],
        hands_link(rate.did_filter if rate.did else rate.could_filter),
        f"{rate.measure.definition}\n{_rate_help(rate)}",
    )


def _rate_help(rate: Rate) -> str:
    if not rate.chances:
        return "There was no chance to do this."
    span = span_text(rate.interval, 2) if rate.is_ratio else f"{span_text(rate.interval)}%"
    return _counting(rate, f"{rate.did:,} of {rate.chances:,}. 95% interval: {span}")


def _counting(rate: Rate, words: str) -> str:
    """Says why such a figure opens fewer hands than it counts."""
    is_once = isinstance(rate.measure, Statistic) and rate.measure.once_per == "hand"
    return words if is_once else f"{words}. One hand can count more than once."
