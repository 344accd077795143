"""Sharing an import's tasks among worker processes."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import chain
from multiprocessing import Pipe
from typing import Final

import loky

from floorman_parsers.errors import FloormanError
from floorman_parsers.limits import MEGABYTE
from floorman_pipeline.ingest.environment import prepare_worker
from floorman_pipeline.ingest.importing.deriving import Derived, Task, derive_task, size_of

_MOST_JOBS_BY_DEFAULT: Final = 6
_TEXT_AHEAD: Final = 5 * MEGABYTE
"""For each worker, so that it has enough to do while a batch is written."""
SMALL_IMPORT_BYTES = 4 * MEGABYTE
"""This much is done sooner than workers can start."""


def default_jobs() -> int:
    return min(int(loky.cpu_count()), _MOST_JOBS_BY_DEFAULT)


def derive_in_order(
    tasks: Iterator[Task], jobs: int
) -> Generator[tuple[Task, Derived], None, None]:
    """Close this iterator when done with it: that ends the workers."""
    first, is_small = _peek(tasks)
    if jobs == 1 or is_small:
        yield from ((task, derive_task(task)) for task in chain(first, tasks))
        return
    with _pool(jobs) as pool:
        running: deque[tuple[Task, Future[Derived]]] = deque()
        for task in chain(first, tasks):
            running.append((task, pool.submit(derive_task, task)))
            if sum(size_of(each) for each, _ in running) > jobs * _TEXT_AHEAD:
                task, future = running.popleft()
                yield task, future.result()
        while running:
            task, future = running.popleft()
            yield task, future.result()


def _peek(tasks: Iterator[Task]) -> tuple[list[Task], bool]:
    """The first tasks, and whether they are all of a small import."""
    first, size = [], 0
    for task in tasks:
        first.append(task)
        size += size_of(task)
        if size > SMALL_IMPORT_BYTES:
            return first, False
    return first, True


@contextmanager
def _pool(jobs: int) -> Iterator[Executor]:
    """loky's, as the standard pool would run a user's script again in each worker."""
    lifeline, own_end = Pipe(duplex=False)
    with lifeline, own_end:
        pool = loky.ProcessPoolExecutor(jobs, initializer=prepare_worker, initargs=(lifeline,))
        try:
            yield pool
        except BrokenExecutor as error:
            raise FloormanError(
                "A worker process stopped, perhaps for lack of memory. The store is intact: "
                "run the command again to finish, with --jobs 1 if this recurs."
            ) from error
        else:
            pool.shutdown()
        finally:
            pool.shutdown(kill_workers=True)  # Those that an error or Ctrl-C left at work.
