"""Many dossiers, in order. Whatever happens to one, the others get their records."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from liquet.documents.document import Document, Dossier
from liquet.documents.load import load_dossier, load_whatever_can_be
from liquet.errors import LiquetError
from liquet.reading.findings import Reading
from liquet.screening.record import ErrorRecord, Record
from liquet.screening.register import Entry
from liquet.screening.screener import Screener

Result: TypeAlias = Record | ErrorRecord

_MOST_CHARACTERS = 200_000  # in the dossiers that are read together
_worker: Screener


@dataclass(frozen=True, slots=True)
class Item:
    """A dossier's files, its row in a register, or both."""

    name: str
    path: Path | None
    entry: Entry | None = None
    keep_text: bool = False


@dataclass(frozen=True, slots=True)
class Screened:
    result: Result
    documents: tuple[Document, ...] = ()  # for a report that shows the text


@dataclass(frozen=True, slots=True)
class _Loaded:
    item: Item
    files: Dossier
    error: str | None = None


def screen_items(
    screener: Screener, make: Callable[[], Screener], items: Iterable[Item], jobs: int
) -> Iterator[Screened]:
    """`make` builds the same screener in each further process. A reader that takes several at once needs none."""
    if jobs > 1 and screener.reader.together == 1:
        return _in_processes(make, iter(items), jobs)
    return (each for group in _groups(items, screener.reader.together) for each in _screened(screener, group))


def _groups(items: Iterable[Item], most: int) -> Iterator[list[_Loaded]]:
    group: list[_Loaded] = []
    for item in items:
        group.append(_load(item))
        characters = sum(len(document.text) for each in group for document in each.files.documents)
        if len(group) == most or characters > _MOST_CHARACTERS:
            yield group
            group = []
    yield group


def _load(item: Item) -> _Loaded:
    nothing = Dossier(item.name, ())
    try:
        if not item.path or (item.entry and item.entry.error):
            return _Loaded(item, nothing, item.entry.error if item.entry else None)
        return _Loaded(item, (load_whatever_can_be if item.entry else load_dossier)(item.path))
    except Exception as error:
        return _Loaded(item, nothing, say_failure(error))


def _screened(screener: Screener, group: list[_Loaded]) -> list[Screened]:
    try:
        readings = iter(screener.read([each.files for each in group if each.files.documents]))
        return [_concluded(screener, each, next(readings) if each.files.documents else []) for each in group]
    except Exception as error:
        if len(group) == 1:
            return [_failed(group[0].item, say_failure(error))]
        return [result for each in group for result in _screened(screener, [each])]


def _concluded(screener: Screener, loaded: _Loaded, readings: list[Reading]) -> Screened:
    item, whole = loaded.item, loaded.files
    if loaded.error:
        return _failed(item, loaded.error)
    if item.entry:
        readings = [item.entry.reading, *readings]
        whole = Dossier(item.name, (item.entry.source, *whole.documents), whole.unread)
    return Screened(screener.conclude(whole, readings), loaded.files.documents * item.keep_text)


def say_failure(error: Exception) -> str:
    """A fault of ours must not lose the rest of the batch either."""
    if isinstance(error, LiquetError):
        return str(error)
    return f"Liquet failed on this dossier ({type(error).__name__}: {error})."


def _failed(item: Item, error: str) -> Screened:
    return Screened({"dossier": item.name, "error": error})


def _in_processes(make: Callable[[], Screener], items: Iterator[Item], jobs: int) -> Iterator[Screened]:
    pending: deque[tuple[Item, Future[Screened]]] = deque()
    pool = _pool(make, jobs)
    try:
        while True:
            pending.extend((item, _submit(pool, item)) for item in islice(items, 8 * jobs - len(pending)))
            if not pending:
                return
            item, future = pending.popleft()
            try:
                yield future.result()
            except BrokenProcessPool:
                # Any of those in flight may be the cause, so this one is tried alone and the rest start again.
                yield _alone(make, item)
                pool = _pool(make, jobs)
                pending = deque((each, _submit(pool, each)) for each, _ in pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _alone(make: Callable[[], Screener], item: Item) -> Screened:
    with _pool(make, 1) as pool:
        try:
            return _submit(pool, item).result()
        except BrokenProcessPool:
            return _failed(item, "The process that was reading this dossier died.")


def _submit(pool: ProcessPoolExecutor, item: Item) -> Future[Screened]:
    try:
        return pool.submit(_work, item)
    except BrokenProcessPool as error:
        failed: Future[Screened] = Future()
        failed.set_exception(error)
        return failed


def _pool(make: Callable[[], Screener], jobs: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (make,))


def _start(make: Callable[[], Screener]) -> None:
    global _worker
    _worker = make()


def _work(item: Item) -> Screened:
    return _screened(_worker, [_load(item)])[0]
