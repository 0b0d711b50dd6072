"""Other processes, and the one way to start them, give them work and notice that they have died."""

import contextlib
import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import IO, Any, TypeVar

from liquet import limits
from liquet.errors import LiquetError, damaged
from liquet.machine import cores

Task = TypeVar("Task")
Done = TypeVar("Done")

_MORE_TIME, _DONE, _RAISED, _DIED = range(4)
_TICK = 0.25  # seconds
_AHEAD = 32  # tasks for each process, so that a long one does not leave the others idle
_MOST_CORES = 8  # for one file, since each process holds a copy of it
_START = (  # the parent says what an interruption means
    f"import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); from {__name__} import serve; serve({{}}, {{}})"
)
_replying = threading.Lock()
# These are set in a worker only.
_replies: IO[bytes] | None = None
_share = 0
_work: Callable[[Any], Any]


class Died(LiquetError):
    """A worker has crashed, hung or run out of memory."""


class Subprocess:
    def __init__(self, share: int, *, guarded: bool) -> None:
        """It may use a `share` of the cores. A `guarded` one parses files, within limits on its time and memory."""
        self._owner, self._guarded = os.getpid(), guarded
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START.format(share, guarded)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if guarded else None,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._replies: queue.SimpleQueue[tuple[int, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_ready(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def call(self, function: Callable[..., Done], *arguments: object) -> Done:
        """Raises what the function raises, or `Died`."""
        try:
            outcome, value = self._ask((function, arguments))
            if outcome == _DIED:
                raise Died(value)
        except BaseException:
            self.stop()
            raise
        if outcome == _RAISED:
            raise value
        done: Done = value
        return done

    def stop(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()
        self._process.wait()

    def _ask(self, request: object) -> tuple[int, Any]:
        assert self._process.stdin
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
        except (OSError, ValueError):  # the second if its pipe was closed
            return _DIED, "the process that was to read it had stopped"
        deadline = time.monotonic() + limits.SECONDS
        with contextlib.suppress(queue.Empty):
            while True:
                reply = self._replies.get(timeout=max(0, deadline - time.monotonic()) if self._guarded else None)
                if reply[0] != _MORE_TIME:
                    return reply
                deadline = min(time.monotonic() + limits.SECONDS, deadline + reply[1])
                _reply(*reply)  # this process may be a worker too
        return _DIED, f"reading it made no progress for {limits.SECONDS} seconds"

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout, contextlib.suppress(Exception):
            while True:
                self._replies.put(pickle.load(self._process.stdout))
        self._replies.put((_DIED, "it crashed the reader, or needs more memory than the limit"))


def spare_cores() -> int:
    """Those that one file may use. A process that has a part of a batch has a part of the cores."""
    return min(_share or cores(), _MOST_CORES)


def in_processes(
    make: Callable[[], Callable[[Task], Done]],
    tasks: Iterable[Task],
    count: int,
    *,
    guarded: bool = False,
    died: Callable[[Task], Done] | None = None,
) -> Iterator[Done]:
    """In the tasks' order. Each process calls `make` once, for the function that does its tasks.

    A task whose process dies is given to `died`, or else ends them all.
    """
    from concurrent.futures import ThreadPoolExecutor

    workers: dict[int, Subprocess] = {}  # by thread
    over, starting, share = threading.Event(), threading.Lock(), max(1, (_share or cores()) // count)

    def do(task: Task) -> Any:
        if not (worker := workers.get(threading.get_ident())) or not worker.is_ready:
            with starting:
                if over.is_set():
                    return None
                worker = workers[threading.get_ident()] = Subprocess(share, guarded=guarded)
            try:
                worker.call(_begin, make)
            except Exception:
                worker.stop()
                raise
        return worker.call(_do, task)

    threads = ThreadPoolExecutor(count)
    try:
        submitted = ((task, threads.submit(do, task)) for task in tasks)
        pending = deque(islice(submitted, _AHEAD * count))
        while pending:
            task, future = pending.popleft()
            yield died(task) if died and isinstance(future.exception(), Died) else future.result()
            pending.extend(islice(submitted, 1))
    finally:
        with starting:
            over.set()
        for worker in workers.values():
            worker.stop()
        threads.shutdown(cancel_futures=True)


def progress() -> None:
    """A sign of life from a long job."""
    _reply(_MORE_TIME, limits.SECONDS)


def serve(share: int, guarded: bool) -> None:
    global _replies, _share
    _replies, _share = os.fdopen(os.dup(1), "wb"), share
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(2, 1)  # a library must reach neither pipe
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    gc.set_threshold(100_000, 20, 50)  # reading makes many small objects and few cycles
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_take_requests, args=(pipe, requests), daemon=True).start()
    if guarded:
        _limit_memory()
        threading.Thread(target=_report_waits, daemon=True).start()
    while True:
        try:
            function, arguments = requests.get()
            _reply(_DONE, function(*arguments))
        except MemoryError:
            _reply(_DIED, f"it needs more than the limit of {limits.MEMORY_BYTES // limits.MB:,} MB of memory")
        except LiquetError as error:
            _reply(_RAISED, LiquetError(str(error)))
        except Exception as error:
            _reply(_RAISED, LiquetError(damaged(error)) if guarded else error)


def _begin(make: Callable[[], Callable[[Any], Any]]) -> None:
    global _work
    _work = make()


def _do(task: object) -> Any:
    return _work(task)


def _take_requests(pipe: IO[bytes], requests: "queue.SimpleQueue[Any]") -> None:
    """The pipe closes even if the parent is killed, and so no worker outlives it."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    except Exception as error:
        _reply(_DIED, damaged(error))
    os._exit(0)


def _report_waits() -> None:
    """Time that a busy computer gives to other work is not held against the file. Time asleep is."""
    while True:
        began, others = time.monotonic(), time.process_time() - time.thread_time()
        time.sleep(_TICK)
        worked = time.process_time() - time.thread_time() - others
        if worked > 0.001 and (waited := time.monotonic() - began - worked) > 0:
            _reply(_MORE_TIME, waited)


def _reply(outcome: int, value: object) -> None:
    if _replies:
        with _replying:
            try:
                _replies.write(pickle.dumps((outcome, value)))
                _replies.flush()
            except OSError:  # the parent is gone
                os._exit(0)


def _limit_memory() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # not every system can
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (limits.MEMORY_BYTES, limits.MEMORY_BYTES))
