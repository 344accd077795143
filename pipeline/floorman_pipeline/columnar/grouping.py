"""Questions about the items of an array that share a key, such as the actions of one hand."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from floorman_pipeline.columnar.values import Flags, Integers, Labels

NONE: Final = -1
"""In place of an index."""


class Runs:
    """For keys that never fall, so that equal ones stand together."""

    def __init__(self, keys: Integers) -> None:
        is_start = np.ones(len(keys), bool)
        is_start[1:] = keys[1:] != keys[:-1]
        self.starts = np.flatnonzero(is_start)
        self._run = is_start.cumsum() - 1
        self._first = self.starts[self._run]

    def sum_before(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each item, the sum of those before it in its run. Flags are counted."""
        earlier = values.cumsum() - values
        sums: NDArray[Any] = earlier - earlier[self._first]
        return sums

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each item, the sum of its whole run."""
        sums: NDArray[Any] = np.add.reduceat(values, self.starts)[self._run]
        return sums

    def any_before(self, marked: Flags) -> Flags:
        return self.sum_before(marked) > 0

    def last_before(self, marked: Flags) -> Integers:
        """For each item, the index of the nearest marked one before it in its run."""
        last = np.append(NONE, np.flatnonzero(marked))[marked.cumsum() - marked]
        return np.where(last >= self._first, last, NONE)


def previous_alike(keys: Integers) -> Integers:
    """For each item, the index of the nearest one before it with the same key."""
    order = keys.argsort(kind="stable")
    previous = np.full(len(keys), NONE)
    previous[order[1:]] = np.where(keys[order[1:]] == keys[order[:-1]], order[:-1], NONE)
    return previous


def least(keys: Integers, values: Integers, size: int, ceiling: int) -> Integers:
    """For each key below `size`, its least value."""
    found = np.full(size, ceiling)
    np.minimum.at(found, keys, values)
    return found


def greatest(keys: Integers, values: NDArray[Any], size: int, floor: int = NONE) -> NDArray[Any]:
    found = np.full(size, floor, values.dtype)
    np.maximum.at(found, keys, values)
    return found


def picked(values: NDArray[Any], index: Integers, otherwise: object) -> NDArray[Any]:
    """The values at these indexes, some of which may be `NONE`."""
    return np.append(values, np.array([otherwise], values.dtype))[index]


def starts_of(sizes: Integers) -> Integers:
    """Where each of these runs starts."""
    return np.append(0, sizes).cumsum()[:-1]


def pairs(left: Integers, right: Integers) -> tuple[Integers, Integers]:
    """The indexes of every left and right item with equal keys. The right keys never fall."""
    first = right.searchsorted(left)
    sizes = right.searchsorted(left, "right") - first
    lefts = np.arange(len(left)).repeat(sizes)
    return lefts, np.arange(len(lefts)) + (first - starts_of(sizes))[lefts]


def distinct(columns: Sequence[Labels | NDArray[Any]]) -> tuple[list[tuple[Any, ...]], Integers]:
    """The different rows that these columns make, and which of them each row is."""
    numbers = [each.numbers if isinstance(each, Labels) else each for each in columns]
    keys = np.ravel_multi_index(numbers, [int(each.max(initial=0)) + 1 for each in numbers])
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return list(zip(*[each[first].tolist() for each in columns], strict=True)), which
