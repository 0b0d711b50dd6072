"""This computer's cores. A process that dies costs at most the task that killed it."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from liquet.screening.workers.threads import Done, Task

_AHEAD = 32  # tasks for each process, so that one long dossier does not leave the others idle
_work: Callable[[Any], Any]


@dataclass(frozen=True, slots=True)
class Processes:
    count: int

    def in_order(
        self, make: Callable[[], Callable[[Task], Done]], tasks: Iterable[Task], died: Callable[[Task], Done]
    ) -> Iterator[Done]:
        """Each process calls `make` once, for the function that does its tasks."""
        ahead: deque[Task] = deque()
        tasks = iter(tasks)
        while True:
            with suppress(BrokenProcessPool), _pool(make, self.count) as pool:
                futures: deque[Future[Done]] = deque(pool.submit(_do, task) for task in ahead)
                while True:
                    for task in islice(tasks, _AHEAD * self.count - len(ahead)):
                        ahead.append(task)
                        futures.append(pool.submit(_do, task))
                    if not ahead:
                        return
                    done = futures.popleft().result()
                    ahead.popleft()
                    yield done
            # Any of those in flight may be the cause, so the first is tried alone and the rest start again.
            yield _alone(make, ahead.popleft(), died)


def _alone(make: Callable[[], Callable[[Task], Done]], task: Task, died: Callable[[Task], Done]) -> Done:
    with suppress(BrokenProcessPool), _pool(make, 1) as pool:
        done: Done = pool.submit(_do, task).result()
        return done
    return died(task)


@contextmanager
def _pool(make: Callable[[], Any], count: int) -> Iterator[ProcessPoolExecutor]:
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _start, (make, lifeline))
    try:
        yield pool
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _start(make: Callable[[], Callable[[Any], Any]], lifeline: Any) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent says what an interruption means
    threading.Thread(target=_stop_when_let_go, args=(lifeline,), daemon=True).start()
    gc.set_threshold(100_000, 20, 50)
    _work = make()


def _stop_when_let_go(lifeline: Any) -> None:
    """The pipe also closes if the parent is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _do(task: Any) -> Any:
    return _work(task)
