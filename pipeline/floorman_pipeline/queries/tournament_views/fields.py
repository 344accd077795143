"""The filters that pick tournaments, and their hands, by how they were run."""

from typing import Final

from floorman_pipeline.queries.kinds import Choice, Context, Flag, Kind, Span

TOURNAMENTS: Final = "FROM tournaments"
_SIDE_TABLES: Final = {
    "{tournaments}": TOURNAMENTS,
    "{stages}": "SELECT hand_key AS staged, stage FROM tournament_stages",
}


class _Saved(Kind):
    """Its column reads a view that is slow to work out, so the view's rows are saved once."""

    none_label = "Unknown"

    def value_of(self, column: str, context: Context) -> str:
        for mark, query in _SIDE_TABLES.items():
            if mark in column:
                column = column.replace(mark, context.side_table(query))
        return column

    def condition(self, column: str, value: str, context: Context) -> str:
        return super().condition(self.value_of(column, context), value, context)


class _SavedChoice(_Saved, Choice):
    pass


class _SavedFlag(_Saved, Flag):
    pass


class _SavedSpan(_Saved, Span):
    pass


_KIND: Final = _SavedChoice(
    "kind of tournament",
    {
        "spin": "Spin",
        "sit_and_go": "Sit-and-go",
        "large_field": "Large field",
        "satellite": "Satellite",
    },
    spins="spin",
    sng="sit_and_go",
    mtt="large_field",
)
_SPEED: Final = _SavedChoice(
    "speed",
    {"regular": "Regular", "semi_turbo": "Semi-turbo", "turbo": "Turbo", "hyper": "Hyper"},
    hyperturbo="hyper",
)
BUY_IN: Final = _SavedSpan("", (0, 0.01, 1, 2, 5, 10, 20, 50, 100, 200, 500))
FIELD_SIZE: Final = _SavedSpan(" players", (2, 3, 4, 11, 100, 1000))
_STAGE: Final = _SavedChoice(
    "stage",
    {
        "early": "Early",
        "bubble": "Bubble",
        "in_the_money": "In the money",
        "final_table": "Final table",
        "heads_up": "Heads-up",
    },
    itm="in_the_money",
)


def _of_tournament(column: str) -> str:
    """SQL for a column of `tournaments`, from any row with a `site` and a `tournament_id`."""
    return (
        f"(SELECT fact FROM (SELECT site AS room, tournament_id AS number, {column} AS fact "
        "FROM {tournaments}) WHERE room = site AND number = tournament_id)"
    )


# fmt: off
TOURNAMENT_FIELDS: Final = (
    ("tournament_kind", "Kind of tournament", _KIND, _of_tournament("kind"),
     "spin, sit_and_go, large_field or satellite."),
    ("speed", "Speed", _SPEED, _of_tournament("speed"),
     "The tournament's speed: regular, semi_turbo, turbo or hyper."),
    ("knockout", "Knockout", _SavedFlag("Knockout", "No bounties"), _of_tournament("is_knockout"),
     "Whether the tournament has bounties."),
    ("buy_in", "Buy-in", BUY_IN, _of_tournament("buy_in"),
     "The price of one entry with its fee, in the tournament's own currency."),
    ("field_size", "Field size", FIELD_SIZE, _of_tournament("entrants"),
     "How many entered the tournament."),
)
STAGE_FIELD: Final = (
    "stage", "Stage", _STAGE,
    "(SELECT stage FROM {stages} WHERE staged = hand_key)",
    "early, bubble, in_the_money, final_table or heads_up. With none, where it is unknown.",
)
# fmt: on
