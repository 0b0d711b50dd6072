"""Many dossiers, in order. Whatever happens to one, the others get their records."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from liquet.documents.document import Document, Dossier
from liquet.documents.find import Place
from liquet.documents.load import load_dossier
from liquet.errors import LiquetError
from liquet.reading.findings import Reading
from liquet.screening.record import Result
from liquet.screening.registers.quoted_rows import Entry
from liquet.screening.screener import Screener

if TYPE_CHECKING:
    from liquet.screening.workers.cluster import Cluster
    from liquet.screening.workers.processes import Processes

_MOST_CHARACTERS = 200_000  # in the dossiers that are read together
_MOST_ROWS = 50  # that go to a worker at once, when they have no files


@dataclass(frozen=True, slots=True)
class Item:
    """A dossier's files, its row in a register, or both."""

    name: str
    path: Place | None
    entry: Entry | None = None
    keep_text: bool = False
    error: str = ""  # that is known before it is read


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
    screener: Screener, items: Iterable[Item], workers: "Processes | Cluster | None"
) -> Iterator[Screened]:
    """A reader is given the same dossiers together wherever it runs, since a model's sums depend on their company."""
    tasks = _tasks(items, screener.reader.together)
    if not workers:
        return chain.from_iterable(map(partial(_do, screener), tasks))
    make = partial(_worker, screener.again, screener.reader.models)

    def died(task: list[Item]) -> list[Screened]:
        if len(task) == 1:
            return [_failed(task[0], "The process that was reading this dossier died.")]
        return list(chain.from_iterable(workers.in_order(make, [[each] for each in task], died)))

    return chain.from_iterable(workers.in_order(make, tasks, died))


def _worker(make: Callable[[], Screener], models: Mapping[str, str]) -> Callable[[list[Item]], list[Screened]]:
    screener = make()
    if screener.reader.models != models:
        theirs, ours = (", ".join(each.values()) for each in (screener.reader.models, models))
        raise LiquetError(f"A worker is set up to use {theirs}, and this computer to use {ours}.")
    return partial(_do, screener)


def _tasks(items: Iterable[Item], together: int) -> Iterator[list[Item]]:
    task: list[Item] = []
    for item in items:
        task.append(item)
        if len(task) >= (together if item.path else _MOST_ROWS):
            yield task
            task = []
    if task:
        yield task


def _do(screener: Screener, task: list[Item]) -> list[Screened]:
    return [each for group in _groups(task) for each in _screened(screener, group)]


def _groups(items: Iterable[Item]) -> Iterator[list[_Loaded]]:
    group: list[_Loaded] = []
    for item in items:
        group.append(_load(item))
        if sum(len(document.text) for each in group for document in each.files.documents) > _MOST_CHARACTERS:
            yield group
            group = []
    yield group


def _load(item: Item) -> _Loaded:
    nothing = Dossier(item.name, ())
    if item.error:
        return _Loaded(item, nothing, item.error)
    try:
        if not item.path or (item.entry and item.entry.error):
            return _Loaded(item, nothing, item.entry.error if item.entry else None)
        return _Loaded(item, load_dossier(item.path, strict=not item.entry))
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
