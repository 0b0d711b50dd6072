"""One run of screening: its inputs joined by id, and its options."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from liquet.documents.find import dossier_name, find_dossiers
from liquet.documents.load import load_whatever_can_be
from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.logic.wording import counted
from liquet.reading.readers import ReaderChoice
from liquet.screening.attestations import Attestations, load_attestations
from liquet.screening.batch import Item, Screened, screen_items
from liquet.screening.cited import cited_rules
from liquet.screening.record import Cited
from liquet.screening.register import Register
from liquet.screening.screener import Screener
from liquet.values.convention import UNKNOWN, Convention


@dataclass(frozen=True, slots=True)
class Options:
    reader: ReaderChoice = field(default_factory=ReaderChoice)
    locale: str | None = None
    as_of: date | None = None
    facts: Path | None = None
    foreign_facts: frozenset[str] = frozenset()  # may be attested or mapped although the schedule lacks them
    archive: Path | None = None
    public: bool = False  # whether the archive's restricted documents are withheld

    @property
    def convention(self) -> Convention:
        return Convention.of_locale(self.locale) if self.locale else UNKNOWN

    def attestations(self, schedule: Schedule) -> Attestations:
        if not self.facts:
            return Attestations()
        return load_attestations(self.facts, schedule, self.convention, self.foreign_facts)

    def screener(self, schedule: Schedule) -> Screener:
        given = self.convention, self.as_of, self.attestations(schedule), self.cited(schedule)
        screener = Screener(schedule, self.reader, *given)
        screener.notes += [f"{each['citation']}: {each['note']}" for each in given[-1] if "note" in each]
        return screener

    def cited(self, schedule: Schedule) -> list[Cited]:
        if not self.archive:
            return []
        from liquet.archive.shelf import Shelf

        return cited_rules(schedule, Shelf(self.archive), public=self.public)


@dataclass(frozen=True, slots=True)
class RegisterFile:
    path: Path
    id_column: str = "id"
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None


class Job:
    """Whatever is wrong with the call is raised here, before anything is screened."""

    def __init__(
        self,
        schedule: Schedule,
        inputs: Sequence[Path],
        options: Options,
        register: RegisterFile | None = None,
        leave_out: Sequence[Path] = (),
    ) -> None:
        if not (inputs or register):
            raise LiquetError("Name a dossier, a folder of dossiers or a register.")
        own = [each.resolve() for each in (*leave_out, options.facts, register and register.path) if each]
        self.files = {dossier_name(path): path for path in find_dossiers(inputs, leave_out=own)} if inputs else {}
        if not self.files and options.reader == ReaderChoice():
            options = replace(options, reader=ReaderChoice("text"))  # a register alone needs no model
        self._screener = options.screener(schedule)
        # Each further process makes the reader that this one settled on.
        self._make = partial(
            replace(options, reader=replace(options.reader, name=self._screener.reader.name)).screener, schedule
        )
        self._register = (
            None
            if register is None
            else Register(
                register.path,
                schedule,
                options.convention,
                id_column=register.id_column,
                columns={
                    header: "" if fact in options.foreign_facts - schedule.facts.keys() else fact
                    for header, fact in register.columns.items()
                },
                sheet=register.sheet,
            )
        )
        ids = set() if self._register is None else self._register.ids
        folded = {name.casefold() for name in ids}
        self._alone = [name for name in self.files if name.casefold() not in folded]
        self.notes = [*self._screener.notes, *([] if self._register is None else self._register.notes)]
        if ids and self._alone:
            self.notes.append(
                f"{counted(len(self._alone), 'dossier')} with no row in the register: {', '.join(self._alone[:10])}."
            )
        if unknown := self._screener.attestations.by_dossier.keys() - ids - self.files.keys():
            self.notes.append(f"Attestations for dossiers that are not in this run: {', '.join(sorted(unknown))}.")

    def __len__(self) -> int:
        return len(self._register or ()) + len(self._alone)

    def run(self, jobs: int = 1, *, keep_text: bool = False) -> Iterator[Screened]:
        return screen_items(self._screener, self._make, self._items(keep_text), max(1, min(jobs, len(self))))

    def requests(self) -> Iterator[dict[str, Any]]:
        """What a run would send to a provider."""
        from liquet.reading.llm.reader import LlmReader

        reader = self._screener.reader
        assert isinstance(reader, LlmReader)
        shown = (self._screener.replies.without_our_words(load_whatever_can_be(path)) for path in self.files.values())
        return (each for dossier in shown for each in reader.preview(dossier))

    def _items(self, keep_text: bool) -> Iterator[Item]:
        folded = {name.casefold(): path for name, path in self.files.items()}
        for entry in self._register or ():
            yield Item(entry.id, folded.get(entry.id.casefold()), entry, keep_text)
        for name in self._alone:
            yield Item(name, self.files[name], None, keep_text)
