"""One run over a register alone, for whole records."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from liquet.documents.find import stamps
from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.reading.findings import Reading
from liquet.screening.batch import Item, Screened, say_failure
from liquet.screening.job import Job
from liquet.screening.options import Options, RegisterFile
from liquet.screening.record import Result
from liquet.screening.registers.quoted_rows import Entry, Line, LineReader
from liquet.screening.registers.records.assembler import Assembler
from liquet.screening.screener import Screener

if TYPE_CHECKING:
    from liquet.screening.workers.cluster import Cluster
    from liquet.screening.workers.processes import Processes

_TASK_ROWS = 100

_Task = list[tuple[Line, Sequence[str]]]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Row(Item):
    line: Line
    truths: Sequence[str]


class RecordsJob(Job):
    """It gives what a `Job` gives."""

    def __init__(self, schedule: Schedule, options: Options, register: RegisterFile) -> None:
        self._file, self._stamps = register, stamps(register.path)  # it is read twice
        super().__init__(schedule, (), options, register)

    def _items(self, keep_text: bool) -> Iterator[Item]:
        from liquet.screening.registers.job import RegisterJob  # workers need no Polars

        assert self._register is not None
        # Each row is decided alone at first, and by the same day's rules even at midnight.
        options = replace(self._options, alone=True, as_of=self.screener.as_of)
        parts = RegisterJob(self.screener.schedule, self._file.path, options, self._file.options).truths()
        if stamps(self._file.path) != self._stamps:
            raise LiquetError(f"Cannot read {self._file.path}: it changed while it was being read.")
        rows, source = (row for part in parts for row in part.iter_rows()), self._register.reader.source
        for line, truths in zip(self._register.lines(), rows, strict=True):
            yield _Row(line.id, None, Entry(line.id, source, Reading({}), line.error), line=line, truths=truths)

    def _screened(self, items: Iterator[Item], workers: "Processes | Cluster | None") -> Iterator[Screened]:
        assert self._register is not None
        rows = ((each.line, each.truths) for each in items if isinstance(each, _Row))
        tasks = iter(lambda: list(islice(rows, _TASK_ROWS)), [])
        done: Iterator[list[Result]]
        if not workers:
            done = map(partial(_do, Assembler(self.screener, self._register.reader)), tasks)
        else:
            done = workers.in_order(partial(_worker, self.screener.again, self._register.reader), tasks, _died)
        return map(Screened, chain.from_iterable(done))


def _worker(make: Callable[[], Screener], lines: LineReader) -> Callable[[_Task], list[Result]]:
    return partial(_do, Assembler(make(), lines))


def _do(assembler: Assembler, task: _Task) -> list[Result]:
    return [_result(assembler, *each) for each in task]


def _result(assembler: Assembler, line: Line, truths: Sequence[str]) -> Result:
    try:
        return {"dossier": line.id, "error": line.error} if line.error else assembler.record(line, truths)
    except Exception as error:
        return {"dossier": line.id, "error": say_failure(error)}


def _died(task: _Task) -> list[Result]:
    return [{"dossier": line.id, "error": "The process that was screening this row died."} for line, _ in task]
