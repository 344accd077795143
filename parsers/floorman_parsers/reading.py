"""Text in, records out. The room is told from the content."""

import re
from collections.abc import Generator, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter

from msgspec import Struct

from floorman_parsers.formats import Container, TextFormat
from floorman_parsers.hand import Hand
from floorman_parsers.records import Origin, Record, Refusal
from floorman_parsers.rooms import CONTAINERS, TEXT_FORMATS
from floorman_parsers.rooms.unsupported import why_unreadable
from floorman_parsers.text.names import without_marks
from floorman_parsers.text.room import TextRoom

_HANDS_AT_ONCE = 100
_HEAD_CHARACTERS = 8_000
_TAIL_CHARACTERS = 6_000
_MAIL_QUOTING = re.compile(r"^[ \t]*(?:>[ \t]?)+|^[ \t]+", re.MULTILINE)
_QUOTED_HEADER = re.compile(r"[ \t>]+")


class _Piece(Struct):
    """From the start of one record up to the next."""

    format: TextFormat
    text: str
    line: int
    end: int
    """An offset in the whole text."""


def read_text(
    text: str, origin: Origin | None = None, formats: Sequence[TextFormat] = TEXT_FORMATS
) -> Iterator[Record]:
    """Every record in text whose lines end in `\\n`. Bad text never raises an error."""
    origin = origin or Origin()
    if container := _container_of(text):
        yield from container.read(text, origin)
        return
    text = without_marks(text)
    done = yield from _plain_hands(text, origin, formats)
    if text and done == len(text):
        return
    starts = [start for start in _record_starts(text, formats) if start[0] >= done]
    before = text[done : starts[0][0]] if starts else text
    if reason := why_unreadable(before, whole_file=not starts):
        yield Refusal(origin.first_line if starts else None, reason)
    for piece in _pieces(starts, text, origin):
        yield from piece.format.read(piece.text, piece.line, origin)


def _plain_hands(
    text: str, origin: Origin, formats: Sequence[TextFormat]
) -> Generator[Hand, None, int]:
    """The hands from the start on that are understood to their last line, and where they end.

    No other room's record can hide in those, so most text is searched for one room's alone.
    """
    head, done = text[:_HEAD_CHARACTERS], 0
    starts = _record_starts(text, [each for each in formats if each.marker in head])
    if not starts or starts[0][0]:
        return 0
    for room, own in groupby(_pieces(starts, text, origin), attrgetter("format")):
        if not isinstance(room, TextRoom):
            return done
        while group := list(islice(own, _HANDS_AT_ONCE)):
            read = room.first_hands([(piece.text, piece.line) for piece in group], origin)
            for piece, (hand, rest) in zip(group, read, strict=True):
                if hand.flaws or rest.strip():
                    return done
                yield hand
                done = piece.end
    return done


def _pieces(starts: list[tuple[int, TextFormat]], text: str, origin: Origin) -> Iterator[_Piece]:
    line = origin.first_line + (text.count("\n", 0, starts[0][0]) if starts else 0)
    ends = [start for start, _ in starts[1:]] + [len(text)]
    for (start, text_format), end in zip(starts, ends, strict=False):
        piece = text[start:end]
        if start and text[start - 1] != "\n" and _is_quoted(text, start):
            piece = _MAIL_QUOTING.sub("", piece)
        yield _Piece(text_format, piece, line, end)
        line += piece.count("\n")


def is_container(head: str) -> bool:
    """Whether a file that starts like this is XML, CSV, JSON or TOML that we read."""
    return _container_of(head) is not None


def last_cut(text: str) -> int | None:
    """The last offset past the start at which text can be cut into pieces that read alike."""
    if container := _container_of(text):
        starts = container.hand_start.finditer(text, 1) if container.hand_start else ()
        cuts = reversed([found.start() for found in starts][-2:])  # the last may be half a hand
        return next((cut for cut in cuts if _container_of(text[cut:]) is container), None)
    for offset in (max(0, len(text) - _TAIL_CHARACTERS), 0):
        for start, _ in reversed(_record_starts(text[offset:], TEXT_FORMATS)[bool(offset) :]):
            cut = text.rfind("\n", 0, offset + start) + 1
            if cut and (cut == offset + start or _is_quoted(text, offset + start)):
                return cut
    return None


def _container_of(text: str) -> Container | None:
    head = text[:_HEAD_CHARACTERS]
    return next((container for container in CONTAINERS if container.recognises(head)), None)


def _record_starts(text: str, formats: Sequence[TextFormat]) -> list[tuple[int, TextFormat]]:
    """Where formats claim the same place, the first one listed has it."""
    starts: dict[int, TextFormat] = {}
    for text_format in formats:
        if text_format.marker in text:
            for header in text_format.start.finditer(text):
                starts.setdefault(header.start(), text_format)
    return sorted(starts.items())


def _is_quoted(text: str, start: int) -> bool:
    """Whether the record is indented, or quoted as in a reply to a mail."""
    return bool(_QUOTED_HEADER.fullmatch(text, text.rfind("\n", 0, start) + 1, start))
