"""Writes stored hands back out. See docs/export.md."""

import io
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO, Final, TypeAlias

from floorman_parsers.errors import FloormanError
from floorman_pipeline.present.export.aliases import Aliases
from floorman_pipeline.present.export.formats import (
    FORMATS,
    TABLES,
    Format,
    Options,
    format_for,
    format_named,
)
from floorman_pipeline.present.export.report import Report
from floorman_pipeline.present.export.tables import write_table
from floorman_pipeline.present.export.texts import hand_texts
from floorman_pipeline.queries.filters import Filter
from floorman_pipeline.queries.tracker import Tracker
from floorman_pipeline.store.disk import with_retries

__all__ = [
    "FORMATS",
    "TABLES",
    "Format",
    "Options",
    "Report",
    "chosen_hands",
    "export_bytes",
    "export_file",
    "export_stream",
    "format_for",
    "format_named",
]

Hands: TypeAlias = Filter | Iterable[str]
"""A filter, or the keys of hands in the order wanted."""

_PLAIN: Final = Options()


def chosen_hands(tracker: Tracker, chosen: Filter, hand_ids: list[str]) -> Hands:
    """The hands that fit the filter and, if any are given, have one of the numbers or keys."""
    if not hand_ids:
        return chosen
    sites = chosen.chosen("site")
    site = sites[0] if len(sites) == 1 else None
    found = (tracker.keys_of(each, site) for each in hand_ids)
    keys = [key for own in found for key in own]
    fitting = set(tracker.hand_keys(chosen) if chosen else keys)
    if fitting.isdisjoint(keys):
        raise FloormanError("None of those hands fits the filters.")
    return [key for key in keys if key in fitting]


def export_stream(
    tracker: Tracker, hands: Hands, format_key: str, out: BinaryIO, options: Options = _PLAIN
) -> Report:
    """Raises FloormanError if there is no hand to write."""
    chosen, keys = format_named(format_key, options), _keys(tracker, hands)
    aliases = Aliases(tracker.heroes()) if options.anonymise else None
    report = Report()
    if chosen.is_table:
        write_table(tracker, keys, chosen.key, options.table or TABLES[0], aliases, out, report)
    else:
        for text in hand_texts(tracker.store, keys, chosen.key, options, aliases, report):
            out.write(text.encode("utf-8", "replace"))
    if not report.hands:
        raise FloormanError("\n".join(["Nothing was exported.", *report.notes()]))
    return report


def export_bytes(
    tracker: Tracker, hands: Hands, format_key: str, options: Options = _PLAIN
) -> tuple[bytes, Report]:
    out = io.BytesIO()
    report = export_stream(tracker, hands, format_key, out, options)
    return out.getvalue(), report


def export_file(
    tracker: Tracker,
    hands: Hands,
    format_key: str,
    path: Path,
    options: Options = _PLAIN,
    *,
    force: bool = False,
) -> Report:
    """The file appears whole or not at all."""
    path = path.expanduser()
    draft = path.parent / f".floorman-{token_hex(4)}.part"
    try:
        _check_free(path, force)
        with draft.open("xb") as out:
            report = export_stream(tracker, hands, format_key, out, options)
            out.flush()
            os.fsync(out.fileno())
        _check_free(path, force)
        with_retries(lambda: draft.replace(path))
    except OSError as error:
        raise FloormanError(f"{path} could not be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return report


def _check_free(path: Path, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise FloormanError(f"{path} is a folder or a device. Name a file to write.")
    if os.path.lexists(path) and not force:
        raise FloormanError(f"{path} already exists. Choose another name, or add --force.")


def _keys(tracker: Tracker, hands: Hands) -> list[str]:
    if not isinstance(hands, Filter):
        return list(dict.fromkeys(hands))
    keys = tracker.hand_keys(hands)
    if not keys:
        raise FloormanError(tracker.hands(hands).note or "No hand fits the filters.")
    return keys
