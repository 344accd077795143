"""A store many times as large as another, made by repeating its rows.

Each repeat is at another room, a year earlier, with other opponents and numbers. It has no text,
so only the first store's own hands can be replayed.
"""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import duckdb
import pyarrow as pa

from floorman_pipeline.store.manifest import Batch
from floorman_pipeline.store.tables import SCHEMAS, joined
from floorman_pipeline.store.writer import Writer, writing
from hand_generator.demo.room import HERO

_ROOMS = ("pokerstars", "ggpoker", "winamax", "888poker", "wpn")


def multiply(store: Path, to: Path, times: int) -> None:
    shutil.copytree(store, to, copy_function=os.link, ignore=shutil.ignore_patterns("writer.*"))
    with writing(to, "a benchmark") as writer, ThreadPoolExecutor(2) as threads:

        def add(work: tuple[int, Batch]) -> None:
            writer.add("hands", partial(_repeat, writer, *work), work[1].memory_size)

        list(threads.map(add, product(range(1, times), writer.manifest.batches_with("hands"))))
        writer.roll_up()
        writer.commit()


def _repeat(writer: Writer, number: int, batch: Batch, name: str) -> pa.Table:
    if name not in batch.files or name == "table_states":
        return joined(name, [])
    room, table = _ROOMS[number % len(_ROOMS)], writer.read(batch, name)
    changes = {
        "site": f"'{room}'",
        "hand_key": f"'{room}:{number}' || hand_id",
        "hand_id": f"'{number}' || hand_id",
        "tournament_id": f"'{number}' || tournament_id",
        "started_at": f"make_timestamptz(epoch_us(started_at) - {number * 365 * 86_400 * 10**6})",
        **{c: f"if({c} = '{HERO}', {c}, {c} || ' {number}')" for c in ("player", "opponent")},
    }
    names = [column for column in changes if column in table.column_names]
    with duckdb.connect(config={"threads": 1}) as connection:
        rows = connection.from_arrow(table.select(names))
        changed = rows.project(", ".join(f"{changes[c]} AS {c}" for c in names)).to_arrow_table()
    columns = [(changed if c in names else table)[c] for c in table.column_names]
    return pa.table(columns, table.column_names).cast(SCHEMAS[name])
