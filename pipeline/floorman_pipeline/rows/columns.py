"""A column is declared once: its name, type, description and how to fill it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import pyarrow as pa

from floorman_pipeline.rows.arrays import Array, Values, array_of

Rows = TypeVar("Rows")


@dataclass(frozen=True, slots=True)
class Column(Generic[Rows]):
    name: str
    type: pa.DataType
    description: str
    read: "Callable[[Rows], Values | Array]"
    """Gives the whole column for a batch of rows. Money is in `Money` units."""

    def fill(self, rows: Rows) -> Array:
        values: Any = self.read(rows)
        return values if isinstance(values, pa.Array) else array_of(values, self.type)


def schema_of(columns: Sequence[Column[Any]]) -> pa.Schema:
    return pa.schema([(column.name, column.type) for column in columns])


def table_of(columns: Sequence[Column[Rows]], rows: Rows) -> pa.Table:
    return pa.Table.from_arrays(
        [column.fill(rows) for column in columns], schema=schema_of(columns)
    )
