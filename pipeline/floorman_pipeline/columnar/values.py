"""Columns of numbers and labels, some of which may be unknown."""

from collections.abc import Sequence
from dataclasses import dataclass
from struct import error as cannot_pack
from struct import pack
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from floorman_parsers.money import Money

Flags: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.int64]
Amounts: TypeAlias = NDArray[Any]
"""Exact money: 64-bit integers, or Python's own where some amount is very large."""
Floats: TypeAlias = NDArray[np.float64]
"""NaN is unknown."""

_LARGEST_NARROW: Final = 1 << 51
"""A sum of up to four such amounts is still exact as a float."""


@dataclass(frozen=True, slots=True)
class Partly:
    """Values that mean something only where they are known."""

    values: NDArray[Any]
    known: Flags

    def __getitem__(self, index: Integers) -> "Partly":
        return Partly(self.values[index], self.known[index])


@dataclass(frozen=True, slots=True)
class Labels:
    """Each item is the name with that number."""

    numbers: Integers
    names: Sequence[Any]

    def __getitem__(self, index: Integers) -> "Labels":
        return Labels(self.numbers[index], self.names)

    def among(self, *names: object) -> Flags:
        return np.array([name in names for name in self.names], bool)[self.numbers]

    def or_none(self, index: Integers) -> "Labels":
        """The items at these places, with None for -1."""
        return Labels(np.append(self.numbers, len(self.names))[index], (*self.names, None))

    def tolist(self) -> list[Any]:
        return list(map(self.names.__getitem__, self.numbers.tolist()))


def labels(items: Sequence[object], names: Sequence[object] = ()) -> Labels:
    names = names or list(dict.fromkeys(items))
    numbers = {name: number for number, name in enumerate(names)}
    return Labels(integers(list(map(numbers.__getitem__, items))), names)


def first_that_fits(*cases: tuple[Flags, object], otherwise: object) -> Labels:
    """For each item, the name of the first case that holds."""
    numbers = np.full(len(cases[0][0]), len(cases))
    for number in reversed(range(len(cases))):
        numbers[cases[number][0]] = number
    return Labels(numbers, (*[name for _, name in cases], otherwise))


def flags(items: Sequence[bool]) -> Flags:
    return np.frombuffer(bytes(items), bool)


def integers(items: Sequence[int]) -> Integers:
    return np.frombuffer(pack(f"{len(items)}q", *items), np.int64)


def amounts(items: Sequence[Money]) -> Amounts:
    try:
        narrow = integers(items)
    except cannot_pack:
        return np.array(items, object)
    fits = narrow.min(initial=0) > -_LARGEST_NARROW and narrow.max(initial=0) < _LARGEST_NARROW
    return narrow if fits else narrow.astype(object)


def known_amounts(items: Sequence[Money | None]) -> Partly:
    known = flags([each is not None for each in items])
    return Partly(amounts([each or 0 for each in items]), known)


def ratios(parts: Amounts | Partly, wholes: Amounts) -> Floats:
    """Unknown where the whole is 0."""
    known = wholes != 0
    if isinstance(parts, Partly):
        known, parts = known & parts.known, parts.values
    return np.where(known, parts / np.where(known, wholes, 1), np.nan).astype(float)
