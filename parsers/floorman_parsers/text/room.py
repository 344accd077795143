"""A room that writes hands as lines of text, and how one of its hands is read."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

from floorman_parsers.errors import BadValueError
from floorman_parsers.hand import Flaw, Hand, Player
from floorman_parsers.house_rules import HouseRules
from floorman_parsers.limits import MAX_HAND_CHARACTERS
from floorman_parsers.records import Origin
from floorman_parsers.text.grammar import Grammar
from floorman_parsers.text.handlers import Handlers
from floorman_parsers.text.lines import (
    BLANK,
    CONVERTERS,
    UNSURE,
    Converter,
    Fields,
    SectionParser,
)
from floorman_parsers.text.names import (
    MARKS,
    mark_everywhere,
    possible_markings,
    unmark,
)

_MAX_UNKNOWN_LINES = 20
_SEAT = attrgetter("seat")


@dataclass(frozen=True)
class TextRoom:
    site: str
    marker: str
    """Text that every header holds, so that a file without it is passed over quickly."""
    start: re.Pattern[str]
    """Finds where a hand starts. Its group `id` names a hand whose header the grammar rejects."""
    seated: re.Pattern[str]
    """Finds the groups `seat` and `name` in the seat list, so that names can be marked."""
    grammar: Grammar
    handlers: type[Handlers]
    house: HouseRules = field(default_factory=HouseRules)
    converters: Mapping[str, Converter] = field(default_factory=lambda: CONVERTERS)
    seat_list_end: str = "\n*"
    numbers_are_seats: bool = True
    """Otherwise the list is in clockwise order, whatever its numbers."""
    reference: bool = False
    """Give Lark every line as it is. Slow; tests compare it with the usual parse."""

    @cached_property
    def _parsers(self) -> dict[str, SectionParser]:
        return {
            section: SectionParser(self.grammar, section, self.converters, reference=self.reference)
            for section in self.grammar.starts
        }

    @cached_property
    def _handler_of_rule(self) -> dict[str, Callable[[Any, int, Fields], None]]:
        names = (name for name in dir(self.handlers) if name.startswith("on_"))
        own = {sys.intern(name.removeprefix("on_")): getattr(self.handlers, name) for name in names}
        return own | {BLANK: own["noise"], UNSURE: self._think_again}

    def players(self, text: str, line: int) -> tuple[list[Player], int]:
        """The players in clockwise order, and the offset from which names may stand."""
        first = self.seated.search(text)
        if first is None:
            return [], len(text)
        start = text.rfind("\n", 0, first.start("name")) + 1
        end = text.find(self.seat_list_end, first.end())
        listed = self.seated.findall(text, first.start(), end if end > 0 else len(text))
        players = [Player(name, int(seat), None, line) for seat, name in listed]
        if self.numbers_are_seats:
            players.sort(key=_SEAT)
        return players[: len(MARKS)], start

    def read(self, text: str, line: int, origin: Origin) -> Iterator[Hand]:
        """The hand that the text starts with, and any after it that has lost its header."""
        while text:
            [(hand, rest)] = self.first_hands([(text, line)], origin)
            yield hand
            if not (rest and self.seated.search(rest)):
                return
            text, line = rest, line + text.count("\n", 0, len(text) - len(rest))

    def first_hands(
        self, texts: Sequence[tuple[str, int]], origin: Origin
    ) -> list[tuple[Hand, str]]:
        """For each text and its line number, the hand that it starts with and whatever follows.

        Each stage runs over all the hands before the next, which suits the processor's caches.
        """
        hands = [Hand(self.site, line, text, self.house) for text, line in texts]
        cut_texts = list(map(self._list_players, hands))
        everyone = [self.handlers(hand, origin) for hand in hands]
        firsts = [
            self._read_opening(handlers, opening)
            for handlers, (opening, _) in zip(everyone, cut_texts, strict=True)
        ]
        bodies = [
            _marked_lines(handlers, body)
            for handlers, (_, body) in zip(everyone, cut_texts, strict=True)
        ]
        ends = list(map(self._read_lines, everyone, bodies, firsts))
        return list(zip(hands, map(self._finish, everyone, ends), strict=True))

    def _list_players(self, hand: Hand) -> tuple[str, str]:
        """Gives the text before any name may stand, and the rest."""
        text = hand.text[:MAX_HAND_CHARACTERS]
        hand.players, names_start = self.players(text, hand.line)
        return text[:names_start], text[names_start:]

    def _read_opening(self, handlers: Handlers, opening: str) -> int:
        """Gives the number of the next line."""
        lines, first = opening.split("\n"), handlers.hand.line
        self._read_lines(handlers, lines, first)
        handlers.section = "play"
        return first + len(lines) - 1

    def _finish(self, handlers: Handlers, end: int | None) -> str:
        """Cut the hand's text at the line where foreign text begins, and give that text."""
        hand = handlers.hand
        rest = hand.text.split("\n", end - hand.line)[-1] if end else ""
        length = len(hand.text) - len(rest)
        if length > MAX_HAND_CHARACTERS:
            message = f"A hand may have at most {MAX_HAND_CHARACTERS:,} characters."
            hand.flaws.insert(0, Flaw("unknown_line", hand.line, message))
        _note_what_is_missing(handlers)
        handlers.finish()
        hand.text = hand.text[:length].rstrip() + "\n"
        if not hand.hand_id and (header := self.start.match(hand.text)):
            hand.hand_id = header.groupdict().get("id") or ""
        return rest

    def _read_lines(self, handlers: Handlers, lines: list[str], first: int) -> int | None:
        """Handle each line. If foreign text follows the hand, return the number of its first."""
        parsers, handler_of_rule, flaws = self._parsers, self._handler_of_rule, handlers.hand.flaws
        for number, line in enumerate(lines, first):
            try:
                parser = parsers[handlers.section]
                rule, fields = parser.known.get(line) or parser.parse_new(line)
                handler_of_rule[rule](handlers, number, fields)
            except BadValueError as error:
                if handlers.ended and _follows_gap(lines, number - first):
                    return number
                flaws.append(Flaw("unknown_line", number, str(error)))
                if len(flaws) >= _MAX_UNKNOWN_LINES:
                    break
        return None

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


def _marked_lines(handlers: Handlers, body: str) -> list[str]:
    names = handlers.marked_names = [player.name for player in handlers.hand.players]
    return mark_everywhere(body.rstrip("\n"), names).split("\n")


def _follows_gap(lines: list[str], index: int) -> bool:
    """Whether more blank lines come before this one than stand between the hand's own."""
    gap = 2 if len(lines) > 1 and not lines[1].strip() else 1
    return index >= gap and not "".join(lines[index - gap : index]).strip()


def _note_what_is_missing(handlers: Handlers) -> None:
    hand = handlers.hand
    if handlers.ended and hand.players and not hand.flaws and hand.text.endswith("\n"):
        return
    last_line = hand.line + hand.text.rstrip().count("\n")
    # The last line of a cut-off file may be half a line, which is no failure to understand it.
    half_line = any(flaw.line == last_line for flaw in hand.flaws) and (
        not handlers.ended or not hand.text.endswith("\n")
    )
    if half_line and len(hand.flaws) == 1 and (hand.game or not hand.players):
        hand.flaws.clear()
        handlers.ended = False
    if hand.stated.line == last_line and not hand.text.endswith("\n"):
        handlers.ended = False  # the totals may have lost their last digits
    if any(flaw.kind == "unknown_line" for flaw in hand.flaws):
        return
    if not handlers.ended:
        hand.cut_off = True
        handlers.missing(last_line, "The record stops here, before the hand is over.")
    elif not hand.players and not hand.cancelled:
        handlers.missing(hand.line, "The list of seats is missing.")
