"""What is added up over rows. The total of some parts is the total of all their rows."""

from typing import Final, Literal, NamedTuple

from floorman_pipeline.tables.counts import COUNTS

FIRST_YEAR: Final = 1900
LAST_YEAR: Final = 2999
ODD_TIME: Final = (
    f"started_at < '{FIRST_YEAR}-01-03 00:00Z' OR started_at > '{LAST_YEAR}-12-29 00:00Z'"
)
"""A time such as the year 1 is a program's way to say that it has none."""
KNOWN_TIME: Final = f"CASE WHEN {ODD_TIME} THEN NULL ELSE started_at END"
MONEY: Final = "DECIMAL(38, 8)"


class Total(NamedTuple):
    of_row: str
    """SQL for what one row adds."""
    type: str
    function: Literal["sum", "min", "max"] = "sum"


def _count(of_row: str) -> Total:
    return Total(of_row, "BIGINT")


def _money(of_row: str) -> Total:
    return Total(of_row, MONEY)


def _turn(stack: str, function: Literal["min", "max"]) -> Total:
    """A hand and a stack in it, after what puts hands in the order of play."""
    return Total(
        f"{{time: {KNOWN_TIME}, digits: length(hand_id), id: hand_id, key: hand_key, "
        f"stack: {stack}}}",
        f"STRUCT(time TIMESTAMPTZ, digits BIGINT, id VARCHAR, key VARCHAR, stack {MONEY})",
        function,
    )


def _float(of_row: str) -> Total:
    return Total(of_row, "DOUBLE")


MONEY_TOTALS: Final = {
    "net": _money("net"),
    "adjusted_net": _money("adjusted_net"),
    "showdown_net": _money("if(showdown, coalesce(net, 0), 0)"),
    "rake_paid": _money("rake_paid"),
    "rake_generated": _money("rake_weighted"),
    "fees_paid": _money("fees_paid"),
    "cash_out_cost": _money("cash_out_cost"),
}
RESULT_TOTALS: Final = {
    **MONEY_TOTALS,
    "hands": _count("1"),
    "hands_in_bb": _count("net_bb IS NOT NULL"),
    "net_bb": _float("net_bb"),
    "net_bb_squared": _float("net_bb * net_bb"),
    "adjusted_net_bb": _float("adjusted_net_bb"),
    "showdown_net_bb": _float("if(showdown, coalesce(net_bb, 0), 0)"),
    "rake_bb": _float("if(rake_paid = 0, 0, rake_paid / big_blind)"),
}
NET_TOTALS: Final = ("hands", "hands_in_bb", "net", "net_bb", "net_bb_squared")
"""Those that give net and its win rate."""
TIME_TOTALS: Final = {
    "first_hand": Total(KNOWN_TIME, "TIMESTAMPTZ", "min"),
    "last_hand": Total(KNOWN_TIME, "TIMESTAMPTZ", "max"),
    "gains": _money("greatest(net, 0)"),
    "gains_bb": _float("greatest(net_bb, 0)"),
}
"""The gains leave out all losses, and so say how high a running total can have risen."""
TOURNAMENT_TOTALS: Final = {
    "knockouts": _count("knockouts"),
    "first_turn": _turn("stack", "min"),
    "last_turn": _turn("stack + net", "max"),
}
DECISION_TOTALS: Final = {
    "decisions": _count("1"),
    "priced": _count("profit_bb IS NOT NULL"),
    "profit": _float("profit_bb"),
    "profit_squared": _float("profit_bb * profit_bb"),
    "adjusted": _float("adjusted_profit_bb"),
    "adjusted_squared": _float("adjusted_profit_bb * adjusted_profit_bb"),
}
COUNT_TOTALS: Final = {count.name: _count(count.name) for count in COUNTS}
TOTALS: Final = {
    **RESULT_TOTALS,
    **TIME_TOTALS,
    **TOURNAMENT_TOTALS,
    **DECISION_TOTALS,
    **COUNT_TOTALS,
    "odd_times": _count(f"coalesce({ODD_TIME}, false)"),
}
