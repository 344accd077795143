"""`floorman stats`."""

from typing import TYPE_CHECKING, Annotated, Final

import typer

from floorman.cli.filter_options import as_flags, open_tracker, say_whose
from floorman.cli.output import (
    UNKNOWN,
    FormatOption,
    OutputFormat,
    money,
    number,
    say_notes,
    show_data,
    show_table,
)
from floorman.cli.terminal import StoreOption, say, show
from floorman_parsers.errors import FloormanError

if TYPE_CHECKING:
    from floorman_pipeline.queries.breakdown import Breakdown
    from floorman_pipeline.queries.comparison import Comparison
    from floorman_pipeline.queries.figures import Interval, Rate
    from floorman_pipeline.queries.overview import Headline

_ACROSS_A_TABLE: Final = ("vpip", "pfr", "three_bet", "wtsd")


def stats(
    context: typer.Context,
    by: Annotated[
        list[str] | None,
        typer.Option(
            "--by",
            metavar="DIMENSION",
            help="One row for each position, stakes, month, player, or value of another filter. "
            "Or two of them: position,stack.",
        ),
    ] = None,
    stat: Annotated[
        list[str] | None,
        typer.Option(
            "--stat",
            metavar="NAME",
            help="The statistics to give, such as vpip,squeeze or one of your own; or preflop, "
            "postflop, own, summary or all.",
        ),
    ] = None,
    vs_pool: Annotated[
        bool, typer.Option("--vs-pool", help="List where the player differs from the pool.")
    ] = False,
    form: FormatOption = OutputFormat.TABLE,
    store: StoreOption = None,
) -> None:
    """Give results and statistics, each with how sure it is.

    Example: floorman stats --by position --since 2026-01-01 --stat steal,three_bet
    """
    from floorman import tabular
    from floorman_pipeline.queries.figures import MAIN_STATISTICS
    from floorman_pipeline.queries.selection import PLAYER_HANDS

    tracker, chosen = open_tracker(store), context.obj
    if vs_pool:
        if by:
            raise FloormanError("Use either --by or --vs-pool, not both.")
        if chosen.get("pool") == "yes":
            raise FloormanError("Use either --pool or --vs-pool, not both.")
        compared = tracker.compare(chosen, chosen.replace(player=None, pool=True), stat or ["all"])
        _show_comparison(compared, form)
        say_whose(tracker, chosen)
        return
    usual = _ACROSS_A_TABLE if by and form is OutputFormat.TABLE else MAIN_STATISTICS
    found = tracker.statistics(chosen, ",".join(by or ()), stat or usual)
    headline = None if found.dimensions else tracker.headline(chosen)
    selection = headline.explained if headline else found.selection
    if form is not OutputFormat.TABLE:
        show_data(*tabular.of_breakdown(found, headline), form)
    elif found.groups:
        show(f"{selection.who}: {selection.scope}\n")
        if headline:
            _show_total(headline.shown, list(found.groups[0].rates.values()))
        else:
            _show_groups(found, in_full=bool(stat))
        say("")
    of_pool = PLAYER_HANDS if selection.hands and chosen.get("pool") == "yes" else None
    notes = dict.fromkeys([*selection.notes, *found.selection.notes])
    say_notes([*notes, of_pool, tracker.left_out(selection).note])
    if all(each.name != "player" for each in found.dimensions):
        say_whose(tracker, chosen)
    if found.groups and form is OutputFormat.TABLE:
        group = found.groups[0]
        flags = as_flags(
            next(iter(group.rates.values())).did_filter if group.rates else group.filter
        )
        say(f"Any figure opens its hands. The first: floorman hands {flags}")


def _show_total(headline: "Headline", rates: "list[Rate]") -> None:
    if not (results := headline.results):
        return
    currency, fall, span = results.currency, headline.drawdown, results.shown_interval
    before_rake = None if results.is_of_tournaments else results.pre_rake_bb_per_100
    lines = {
        headline.selection.hands_title: f"{results.hands:,}",
        "Net": money(results.net, currency),
        "  at showdown": money(results.showdown_net, currency),
        "  without showdown": money(results.non_showdown_net, currency),
        "Not in net": headline.left_out.beside_net or UNKNOWN,
        "All-in adjusted": money(results.adjusted_net, currency),
        "Rake paid": money(results.rake_paid, currency, signed=False),
        "Other fees paid": money(results.fees_paid or None, currency, signed=False),
        "Cost of cashing out": money(results.cash_out_cost or None, currency, signed=False),
        "Rakeback": money(headline.rakeback, currency),
        "Win rate, bb/100": number(results.bb_per_100, "+,.2f"),
        "  95% from": number(span and span.low, "+,.2f"),
        "  up to": number(span and span.high, "+,.2f"),
        "  95% interval": UNKNOWN if span else "too few hands",
        "  all-in adjusted": number(results.adjusted_bb_per_100, "+,.2f"),
        "  before rake": number(before_rake, "+,.2f"),
        "  standard deviation": number(results.sd_bb_per_100, ",.2f"),
        "Hours": number(headline.hours),
        "Hourly rate": money(headline.hourly, currency),
        "Deepest fall": money(fall.amount if fall else None, currency, signed=False),
    }
    show_table([], [line for line in lines.items() if line[1] != UNKNOWN])
    show("")
    show_table(
        ["Statistic", "Key", "Rate", "Did", "Could", "95% interval"],
        [
            [
                r.measure.title,
                r.measure.key,
                _rate(r),
                f"{r.did:,}",
                f"{r.could:,}",
                _span(r.interval),
            ]
            for r in rates
        ],
    )


def _show_groups(found: "Breakdown", in_full: bool) -> None:
    def cell(rate: "Rate") -> str:
        if rate.value is None:
            return UNKNOWN
        if in_full:
            return f"{_rate(rate)} ({_span(rate.interval)}) of {rate.chances:,}"
        return f"{rate.value:.1f}{'*' if rate.is_small_sample else '%'}"

    titles = [rate.measure.title for rate in found.groups[0].rates.values()]
    rows = [
        [
            *(each.label for each in group.categories),
            f"{results.hands:,}",
            money(results.net, results.currency),
            number(results.bb_per_100, "+,.1f"),
            "±" + number((span.high - span.low) / 2) if span else "too few",
            *map(cell, group.rates.values()),
        ]
        for group in found.groups
        for results, span in [(group.results.shown, group.results.shown_interval)]
    ]
    parts = [each.title for each in found.dimensions]
    show_table([*parts, "Hands", "Net", "bb/100", "95%", *titles], rows)
    if any(text.endswith("*") for row in rows for text in row[len(parts) :]):
        show("* A percentage of few chances. --stat NAME gives the chances and the interval.")


def _show_comparison(found: "Comparison", form: OutputFormat) -> None:
    from floorman import tabular
    from floorman_pipeline.queries.selection import BIASED

    first = found.first.selection
    if form is not OutputFormat.TABLE:
        show_data(*tabular.of_comparison(found), form)
    elif found.differences:
        show(f"{first.who} against the pool: {first.scope}\n")
        rows = [
            [
                each.first.measure.title,
                *(text for r in (each.first, each.second) for text in (_rate(r), f"{r.could:,}")),
                f"{each.points:+.1f}",
            ]
            for each in found.differences
        ]
        show_table(["Statistic", first.who, "Chances", "Pool", "Chances", "Difference"], rows)
    say_notes(first.notes)
    if not found.is_fair:
        say(f"Not compared with the pool. {BIASED}")
    elif first.hands and not found.differences:
        say("The samples support no difference from the pool.")


def _rate(rate: "Rate") -> str:
    return number(rate.value, ".2f") if rate.is_ratio else number(rate.value, unit="%")


def _span(interval: "Interval | None") -> str:
    return f"{interval.low:.1f} to {interval.high:.1f}" if interval else UNKNOWN
