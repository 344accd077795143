"""Unpacking the statistics' counts from the tally words in which they are stored."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from floorman_pipeline.columnar.values import integers
from floorman_pipeline.stats.tally import FIELDS, WORDS


def count_in_row(column: str) -> str:
    word, shift, mask = FIELDS[column]
    return f"({WORDS[word]} >> {shift} & {mask})"


def words_of(columns: Iterable[str]) -> list[str]:
    return sorted({WORDS[FIELDS[column].word] for column in columns})


def summed_counts(parts: Sequence[Mapping[str, int]], columns: Sequence[str]) -> dict[str, int]:
    """Each part has the tally words of so many `hands`. DuckDB is slow to plan 200 sums."""
    values = {name: integers([part[name] for part in parts]) for name in parts[0]}
    return {
        column: int(values["hands"] @ (values[WORDS[word]] >> shift & mask))
        for column in columns
        for word, shift, mask in [FIELDS[column]]
    }


UNPACKED: Final = f"* EXCLUDE ({', '.join(WORDS)}), " + ", ".join(
    f"{count_in_row(column)}::SMALLINT AS {column}" for column in FIELDS
)
"""A row with a column for each count, in place of its words."""
