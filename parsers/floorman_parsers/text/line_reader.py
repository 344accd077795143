"""Parses hands' lines, and gives each to its handler."""

import sys
from collections.abc import Callable, Mapping
from itertools import compress
from typing import Any, Final

from floorman_parsers.errors import BadValueError
from floorman_parsers.hand import Flaw
from floorman_parsers.text.handlers import Handlers
from floorman_parsers.text.lines import BLANK, REFUSED, UNSURE, Fields, ParsedLine, SectionParser
from floorman_parsers.text.names import possible_markings, unmark

_MAX_UNKNOWN_LINES: Final = 20
_MAY_END_A_SECTION: Final = frozenset({"summary_start", UNSURE})


class Passage:
    """Some of one hand's lines, and how far they have been read."""

    def __init__(self, handlers: Handlers, lines: list[str], first: int) -> None:
        self.handlers = handlers
        self.lines = lines
        self.ahead = iter(lines)
        self.first = self.next = first
        self.foreign_from: int | None = None
        """If other text follows the hand, the number of its first line."""

    def follows_gap(self, number: int) -> bool:
        """Whether more blank lines come before this one than stand between the hand's own."""
        lines, index = self.lines, number - self.first
        gap = 2 if len(lines) > 1 and not lines[1].strip() else 1
        return index >= gap and not "".join(lines[index - gap : index]).strip()


class LineReader:
    def __init__(self, parsers: Mapping[str, SectionParser], handlers: type[Handlers]) -> None:
        self._parsers = parsers
        self._handler_of_rule: dict[str, Callable[[Any, int, Fields], None]] = {
            sys.intern(name.removeprefix("on_")): getattr(handlers, name)
            for name in dir(handlers)
            if name.startswith("on_")
        }
        own = {BLANK: handlers.on_noise, UNSURE: self._think_again, REFUSED: _refuse}
        self._handler_of_rule.update(own)

    def read(self, passages: list[Passage]) -> None:
        """A section of every passage is parsed before any is handled, which is quicker."""
        while passages:
            runs = [
                self._parsers[each.handlers.section].parse_until(_MAY_END_A_SECTION, each.ahead)
                for each in passages
            ]
            passages = list(compress(passages, map(self._handle, passages, runs)))

    def _handle(self, passage: Passage, parsed: list[ParsedLine]) -> bool:
        """Whether there is more to read."""
        handlers, handler_of_rule = passage.handlers, self._handler_of_rule
        for number, (rule, fields) in enumerate(parsed, passage.next):
            try:
                handler_of_rule[rule](handlers, number, fields)
            except BadValueError as error:
                if handlers.ended and passage.follows_gap(number):
                    passage.foreign_from = number
                    return False
                handlers.hand.flaws.append(Flaw("unknown_line", number, str(error)))
                if len(handlers.hand.flaws) >= _MAX_UNKNOWN_LINES:
                    return False
        passage.next += len(parsed)
        return passage.next - passage.first < len(passage.lines)

    def _think_again(self, handlers: Handlers, number: int, fields: Fields) -> None:
        """A misplaced mark may have spoilt a line, or turned it into noise, whose text is free."""
        parser, names = self._parsers[handlers.section], handlers.marked_names
        original, is_noise = unmark(fields["line"], names), fields["is_noise"]
        for marking in possible_markings(original, names):
            other = parser.parse(marking)
            if other and other[0] != "noise":
                self._handler_of_rule[other[0]](handlers, number, other[1])
                return
            is_noise = is_noise or bool(other)
        if not is_noise:
            raise BadValueError(f"This line was not understood: {original.strip()[:200]}")


def _refuse(handlers: Handlers, number: int, fields: Fields) -> None:
    raise BadValueError(fields["reason"])
