"""A Dask cluster. Dask gives a lost worker's tasks to another."""

import logging
import pickle
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from liquet._version import __version__
from liquet.errors import LiquetError
from liquet.extras import require
from liquet.screening.workers.threads import Done, Task

_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 300  # with no worker at all, as while a cluster starts or replaces its machines
_AHEAD = 8  # tasks for each worker
_one_at_a_time = threading.Lock()  # a worker's threads share one reader


class Cluster:
    def __init__(self, client: Any, shared: Sequence[Path], tell: Callable[[str], None]) -> None:
        self._client, self._shared, self._tell = client, shared, tell

    def in_order(
        self, make: Callable[[], Callable[[Task], Done]], tasks: Iterable[Task], died: Callable[[Task], Done]
    ) -> Iterator[Done]:
        """Each worker calls `make` once, for the function that does its tasks."""
        from distributed import KilledWorker

        # As a task's result, and not scattered, so that Dask can make it again when its worker is lost.
        recipe = self._submit(bytes, pickle.dumps((__version__, self._shared, pickle.dumps(make))))
        submitted = ((task, self._submit(_do, recipe, pickle.dumps(task))) for task in tasks)
        pending = deque(islice(submitted, _AHEAD * self._workers()))
        while pending:
            task, future = pending.popleft()
            try:
                done = self._result(future)
            except KilledWorker:  # it may only have been waiting beside the task that kills workers
                for _, other in pending:
                    self._await(other)
                try:
                    done = self._result(self._submit(_do, recipe, pickle.dumps(task)))
                except KilledWorker:
                    done = died(task)
            yield done
            if len(pending) % _AHEAD == 0:
                pending.extend(islice(submitted, max(0, _AHEAD * self._workers() - len(pending))))

    def _submit(self, *call: object) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(*call, pure=False)

    def _workers(self) -> int:
        if not (count := len(self._client.nthreads())):
            self._tell("The cluster has no worker. Waiting for one.")
            try:
                self._client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
            except TimeoutError as error:
                raise LiquetError(f"The cluster had no worker for {_PATIENCE_SECONDS // 60} minutes.") from error
        return count or 1

    def _await(self, future: Any) -> None:
        while True:
            try:
                future.exception(timeout=5)
                return
            except TimeoutError:
                self._workers()

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        self._await(future)
        try:
            return pickle.loads(future.result())
        except (LiquetError, KilledWorker, CancelledError, CommClosedError):
            raise
        except Exception as error:
            raise LiquetError(
                f"The cluster failed ({type(error).__name__}: {error}). "
                f"Its scheduler and each worker need Liquet {__version__}, with the extras that this run uses."
            ) from error


@contextmanager
def connected(address: str, shared: Sequence[Path], tell: Callable[[str], None]) -> Iterator[Cluster]:
    """`shared` are the files and folders that workers must find at the same place."""
    require("cluster", "--cluster")
    from distributed import Client
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise LiquetError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    try:
        yield Cluster(client, [each.absolute() for each in shared if each.exists()], tell)
    except (CancelledError, ClosedClientError, CommClosedError) as error:
        raise LiquetError(f"Lost the Dask scheduler at {address}.") from error
    finally:
        client.close(timeout=_CONNECT_SECONDS)


def _do(recipe: bytes, task: bytes) -> bytes:
    with _one_at_a_time:
        return pickle.dumps(_made(recipe)(pickle.loads(task)))


@lru_cache(maxsize=2)
def _made(recipe: bytes) -> Callable[[Any], Any]:
    version, shared, make = pickle.loads(recipe)
    if version != __version__:
        raise LiquetError(
            f"A worker has Liquet {__version__}, and this computer has {version}. Install the same on both."
        )
    if unseen := [each for each in shared if not each.exists()]:
        raise LiquetError(
            f"A worker cannot see {unseen[0]}. Share it at that path, or keep dossiers in a store such as S3."
        )
    work: Callable[[Any], Any] = pickle.loads(make)()
    return work
