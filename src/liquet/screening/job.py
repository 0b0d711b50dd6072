"""One run of screening, for whole records: its inputs joined by id."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from liquet.documents.find import Place, dossier_name, find_dossiers, say_missing, stamps
from liquet.documents.load import load_dossier
from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.logic.wording import counted
from liquet.machine import cores, may_cache
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.batch import Item, Screened, screen_items
from liquet.screening.digests import code_digest, digests
from liquet.screening.journal import Journal
from liquet.screening.options import Options, RegisterFile
from liquet.screening.record import Result
from liquet.screening.registers.quoted_rows import Register
from liquet.screening.totals import counted_together

if TYPE_CHECKING:
    from liquet.screening.workers.cluster import Cluster
    from liquet.screening.workers.processes import Processes

# Each of these is about as much work as starting a process.
_FILES, _BYTES, _ROWS = 25, 100_000, 1000


class Job:
    """Whatever is wrong with the call is raised here, before anything is screened."""

    def __init__(
        self,
        schedule: Schedule,
        inputs: Sequence[Place],
        options: Options,
        register: RegisterFile | None = None,
        leave_out: Sequence[Place] = (),
        foretell: Callable[[str], object] = str,
    ) -> None:
        """`foretell` is given the error of each missing file, before any model is loaded."""
        if not (inputs or register):
            raise LiquetError("Name a dossier, a folder of dossiers or a register.")
        own = [each.resolve() for each in (*leave_out, options.facts, register and register.path) if each]
        typed = {dossier_name(path): path for path in find_dossiers(inputs, leave_out=own)}
        self.files = {name: path.absolute() for name, path in typed.items()}
        self._register = None if register is None else Register(register, schedule, options)
        self._mapping = register and register.options
        ids = set() if self._register is None else self._register.ids
        folded = {name.casefold() for name in ids}
        self._alone = [name for name in self.files if name.casefold() not in folded]
        self.missing = {name: error for name in self._alone if (error := say_missing(typed[name]))}
        for error in self.missing.values():
            foretell(error)
        if len(self.missing) == len(self.files) and (not register or options.reader == ReaderChoice()):
            options.reader.chosen_name()  # a wrong one is still a wrong call
            options = replace(options, reader=ReaderChoice("text"))  # with no file to read, no model is needed
        self._options, self.screener = options, options.screener(schedule)
        self.notes = [*self.screener.notes, *([] if self._register is None else self._register.notes)]
        if ids and self._alone:
            self.notes.append(
                f"{counted(len(self._alone), 'dossier')} with no row in the register: {', '.join(self._alone[:10])}."
            )
        self.notes += self.screener.attestations.unused(ids | self.files.keys())

    def __len__(self) -> int:
        return len(self._register or ()) + len(self._alone)

    def run(
        self,
        jobs: int | None = 1,
        *,
        keep_text: bool = False,
        cluster: "Cluster | None" = None,
        journal: Journal | None = None,
        watch: Callable[[Iterator[Screened]], Iterator[Screened]] = iter,
    ) -> Iterator[Screened]:
        """With no number of `jobs`, it uses as many cores as there is work for. `watch` sees each as it is read."""
        items, workers = self._items(keep_text), cluster or self._processes(jobs)
        if journal is None:
            screened = watch(self._screened(items, workers))
        else:  # it keeps each record as it was decided alone, which no other dossier can make stale
            screened = watch(self._journalled(items, workers, journal))
        schedule = self.screener.schedule
        if schedule.totals and len(self) > 1 and not self._options.alone:
            return counted_together(screened, schedule, self.screener.as_of)
        return screened

    def requests(self) -> Iterator[dict[str, Any]]:
        """What a run would send to a provider."""
        from liquet.reading.readers.llm import LlmReader

        for path in (path for name, path in self.files.items() if name not in self.missing):
            assert isinstance(self.screener.reader, LlmReader)
            yield from self.screener.reader.preview(load_dossier(path, strict=False))

    def _items(self, keep_text: bool) -> Iterator[Item]:
        folded = {name.casefold(): path for name, path in self.files.items()}
        for entry in self._register or ():
            yield Item(entry.id, folded.get(entry.id.casefold()), entry, keep_text)
        for name in self._alone:
            yield Item(name, self.files[name], None, keep_text, self.missing.get(name, ""))

    def _processes(self, jobs: int | None) -> "Processes | None":
        """None for a reader that takes several dossiers at once, since it has threads of its own."""
        if jobs == 1 or len(self) < 2 or self.screener.reader.together > 1:
            return None
        from liquet.screening.workers.processes import Processes

        if jobs is None:
            size = sum(size for path in islice(self.files.values(), 1000) for _, size, _ in stamps(path))
            jobs = min(cores(), int(len(self.files) / _FILES + size / _BYTES + len(self) / _ROWS))
        return Processes(min(jobs, len(self))) if jobs > 1 else None

    def _screened(self, items: Iterator[Item], workers: "Processes | Cluster | None") -> Iterator[Screened]:
        if not (self.files and may_cache() and self.screener.can_use_kept_readings):
            return screen_items(self.screener, items, workers)
        return self._read_once(items, workers)

    def _read_once(self, items: Iterator[Item], workers: "Processes | Cluster | None") -> Iterator[Screened]:
        from liquet.screening.kept_readings import KeptReadings

        kept = KeptReadings(self.screener, self._options.locale)
        keys = ((item, kept.key(item)) for item in items)
        keyed, again = tee((item, key, bool(key and kept.has(key))) for item, key in keys)
        fresh = screen_items(self.screener, (item for item, _, is_kept in keyed if not is_kept), workers)
        for item, key, is_kept in again:
            if key and is_kept and (result := kept.get(key)):
                yield _with_text(item, result)
                continue
            screened = next(screen_items(self.screener, [item], None) if is_kept else fresh)  # if it was damaged
            if key:
                kept.add(key, item, screened.result)
            yield screened
        next(fresh, None)  # which lets the workers go

    def _journalled(
        self, items: Iterator[Item], workers: "Processes | Cluster | None", journal: Journal
    ) -> Iterator[Screened]:
        settings = self._settings()
        keyed, again = tee((item, _key(settings, item)) for item in items)
        fresh = self._screened((item for item, key in keyed if key not in journal), workers)
        for item, key in again:
            if key and key in journal:
                yield _with_text(item, journal.take(key))
            else:
                screened = next(fresh)
                if key and key == _key(settings, item):  # or it changed while it was read
                    journal.add(key, screened.result)
                yield screened
        next(fresh, None)  # which lets the workers go

    def _settings(self) -> str:
        """All that a record rests on, but for its own dossier."""
        options, schedule, reader = self._options, self.screener.schedule, self.screener.reader
        files = [digests(each) for each in (options.facts, options.reader.learned) if each]
        chosen = reader.name, dict(reader.models), options.reader.all_facts, options.locale, options.day(schedule)
        return repr((code_digest(), schedule.sha256, chosen, files, self._mapping, options.cited(schedule)))


def _with_text(item: Item, result: Result) -> Screened:
    return Screened(result, load_dossier(item.path, strict=False).documents if item.path and item.keep_text else ())


def _key(settings: str, item: Item) -> str | None:
    """A store gives each file's version, which saves fetching it."""
    files = digests(item.path) if isinstance(item.path, Path) else stamps(item.path) if item.path else []
    own = item.name, files, item.entry and item.entry.source.sha256
    return None if files is None else sha256(ascii((settings, own)).encode()).hexdigest()[:32]
