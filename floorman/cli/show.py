"""`floorman show`."""

from typing import Annotated

import typer

from floorman.cli import terminal
from floorman.cli.opening import open_store
from floorman.cli.ruling_output import ReportOption, save_report, show_rulings
from floorman.cli.terminal import NEEDS_A_LOOK, StoreOption
from floorman_pipeline.ingest.environment import prepare_for_hands


def show(
    hand_id: Annotated[
        str, typer.Argument(metavar="HAND_ID", help="The hand's number, as the room prints it.")
    ],
    site: Annotated[
        str | None,
        typer.Option("--site", metavar="ROOM", help="The room, if two have used the number."),
    ] = None,
    text: Annotated[
        bool, typer.Option("--text", help="Print the original text in place of the ruling.")
    ] = False,
    report: ReportOption = None,
    store: StoreOption = None,
) -> None:
    """Explain one imported hand's action, pots and showdown.

    Example: floorman show 254781930412 --report ruling.html
    """
    prepare_for_hands()
    from floorman_pipeline.engine.outcome import SOUND
    from floorman_pipeline.present.rulings.stored import stored_rulings
    from floorman_pipeline.queries.tracker import Tracker

    rulings = stored_rulings(Tracker(open_store(store)), hand_id, site)
    if report:
        save_report(report, rulings)
    if text:
        terminal.show("\n\n".join(ruling.text for ruling in rulings).removesuffix("\n"))
    else:
        show_rulings(rulings)
    if any(ruling.verdict not in SOUND for ruling in rulings):
        raise typer.Exit(NEEDS_A_LOOK)
