"""For work that Polars does, which lets go of Python's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

_THREADS = 3  # Polars spreads each step over the cores; these keep it busy while Python has its turn

Task = TypeVar("Task")
Done = TypeVar("Done")


def in_threads(work: Callable[[Task], Done], tasks: Iterable[Task]) -> Iterator[Done]:
    """Unlike `Executor.map`, it runs only a little ahead of its reader."""
    with ThreadPoolExecutor(_THREADS) as threads:
        futures = (threads.submit(work, task) for task in tasks)
        pending = deque(islice(futures, _THREADS))
        while pending:
            done = pending.popleft().result()
            pending.extend(islice(futures, 1))
            yield done
