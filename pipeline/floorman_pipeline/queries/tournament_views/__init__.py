"""The SQL views of tournaments, which filters read and the reports in `tournaments` build on."""

from typing import Final

from floorman_parsers.tournaments import LARGEST_SPIN, SATELLITE_TITLE
from floorman_pipeline.queries.sqltext import constant_rows, literal
from floorman_pipeline.queries.sums import SumsQuery
from floorman_pipeline.store.userdata import Settings
from floorman_pipeline.tables.sums import TOURNAMENT_SUMS
from floorman_pipeline.tables.totals import MONEY

_SPIN_TITLE: Final = r"expresso|\bspins?\b|twister|\bblast\b|jackpot|go hero|cubed"
_SIT_AND_GO_TITLE: Final = r"\bsit ?(&|and|'?n'?) ?go\b|\bs[n&]g\b"
_SPEED_WORDS: Final = {
    "hyper": r"hyper|nitro|(super|ultra).?turbo",
    "semi_turbo": r"semi.?turbo",
    "turbo": r"turbo",
    "regular": r"\b(normal|regular|slow)\b",
}
"""The first that the title or the room's own word holds."""
_LEAST_SPLIT: Final = 10
"""PokerStars shares a Spin's prize from this many buy-ins on. Winamax does so only above 20."""

_SPEED_TESTS: Final = " ".join(
    f"WHEN regexp_matches(concat_ws(' ', name, speed), {literal(words)}, 'i') THEN {literal(speed)}"
    for speed, words in _SPEED_WORDS.items()
)
SQL_PARTS: Final = {
    "turn": "(started_at, length(hand_id), hand_id)",
    "spin_title": literal(_SPIN_TITLE),
    "sit_and_go_title": literal(_SIT_AND_GO_TITLE),
    "satellite_title": literal(rf"{SATELLITE_TITLE.pattern}|\bticket\b"),
    "speed": f"CASE {_SPEED_TESTS} END",
    "largest_spin": str(LARGEST_SPIN),
    "largest_sit_and_go": "18",
    "least_split": str(_LEAST_SPLIT),
    "winner_takes_all": "site = 'winamax' AND prize_pool <= 20 * buy_in "
    f"OR site = 'pokerstars' AND prize_pool < {_LEAST_SPLIT} * buy_in",
}
"""What the SQL files leave open."""
VIEW_FILES: Final = {
    "tournament_results": "tournament_views/results",
    "tournaments": "tournament_views/structures",
    "tournament_stages": "tournament_views/stages",
}
"""Each view builds on the one before."""

_PAYOUT_COLUMNS: Final = {
    "payout_currency": "The currency of the payouts.",
    "payout_source": "Where they come from: `summary`, `hands`, `entered` or `inferred`.",
}
STRUCTURE_COLUMNS: Final = {
    "kind": "`spin`, `sit_and_go`, `large_field` or `satellite`.",
    "speed": "`regular`, `semi_turbo`, `turbo` or `hyper`.",
    "is_knockout": "Whether the files show that it has bounties.",
    "knockouts": "How many players you knocked out, by the summary or else in the hands imported.",
    "prize_includes_bounties": "Whether the room gives only their sum, which is then the `prize`.",
    "buy_in_currency": "The currency in which the files give the buy-in. Null for a freeroll.",
    "fee": "The part of `buy_in` that the room keeps, where it prints one.",
    "prize_pool": "The prize pool, by the summary.",
    "payouts": "Each paid place's prize. One is null if the summary was written before it was won.",
    **_PAYOUT_COLUMNS,
    "alike_id": "The same for tournaments of one room that share the payouts that you enter.",
    "single_table": "Whether the whole field sat at one table.",
    "starting_stack": "The stack that everyone began with.",
    "total_chips": "All the chips in play.",
    "final_table": "The name of the table at which all the remaining players sat.",
    "has_all_hands": "Whether your hands lead from level stacks to your finish, with no gap.",
    "adjusted_profit": "A Spin's profit with all-ins paid by equity, where the winner takes all.",
}
STAGE_COLUMNS: Final = {
    "site": "The room.",
    "tournament_id": "The tournament's number.",
    "stage": "`early`, `bubble`, `in_the_money`, `final_table` or `heads_up`. Null if unknown.",
    "all_stacks": "Whether every remaining player is at this table.",
    "players_left": "How many remain as the hand begins, if they all are.",
    "payouts": "The prizes that they play for, the winner's first. Null unless all are known.",
    **_PAYOUT_COLUMNS,
}


def own_tables(sums: SumsQuery) -> str:
    """A query for the user's totals in each tournament, by game and size of table."""
    keys = [key for key in TOURNAMENT_SUMS.keys if key != "owning_player"]
    return sums("tournament_rows", "is_hero", keys, TOURNAMENT_SUMS.totals)


def entered_payouts(settings: Settings) -> str:
    """A query for the user's payouts, a row for each place. The latest has the highest number."""
    types = {"number": "BIGINT", "site": "VARCHAR", "tournament_id": "VARCHAR"}
    types |= {"currency": "VARCHAR", "place": "BIGINT", "prize": MONEY}
    rows = [
        (number, each.site, each.tournament_id, each.currency, place, prize)
        for number, each in enumerate(settings.payouts)
        for place, prize in enumerate(each.prizes, 1)
    ]
    return constant_rows(types, rows)
