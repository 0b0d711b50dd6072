"""How a run of screening is to be done."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from liquet.archive.roots import Folders, open_snapshot
from liquet.logic.rules import Schedule
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.attestations import Attestations, load_attestations
from liquet.values.convention import UNKNOWN, Convention

if TYPE_CHECKING:
    from liquet.screening.record import Cited
    from liquet.screening.screener import Screener


@dataclass(frozen=True, slots=True)
class Options:
    reader: ReaderChoice = field(default_factory=ReaderChoice)
    locale: str | None = None
    as_of: date | None = None
    facts: Path | None = None
    foreign_facts: frozenset[str] = frozenset()  # may be attested or mapped although the schedule lacks them
    archive: Folders | None = None
    public: bool = False  # whether a restricted document is as if it were not there
    alone: bool = False  # whether each total counts only its own filing

    @property
    def convention(self) -> Convention:
        return Convention.of_locale(self.locale) if self.locale else UNKNOWN

    def day(self, schedule: Schedule) -> date | None:
        """Whose rules apply, unless each dossier says."""
        return self.as_of or (date.today() if schedule.dated and not schedule.effective_date else None)

    def attestations(self, schedule: Schedule) -> Attestations:
        if not self.facts:
            return Attestations()
        return load_attestations(self.facts, schedule, self.convention, self.foreign_facts)

    def screener(self, schedule: Schedule) -> "Screener":
        from liquet.screening.screener import Screener

        given = self.convention, self.day(schedule), self.attestations(schedule), self.cited(schedule)
        return Screener(schedule, self.reader, *given)

    def cited(self, schedule: Schedule) -> list["Cited"]:
        if not self.archive:
            return []
        from liquet.screening.cited_rules import cited_rules

        snapshot = open_snapshot(self.archive)
        return cited_rules(schedule, snapshot.public if self.public else snapshot)


@dataclass(frozen=True, slots=True)
class RegisterOptions:
    id_column: str = "id"
    columns: Mapping[str, str] = field(default_factory=dict)  # a header → a fact's name, or nothing, to ignore it
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class RegisterFile:
    path: Path
    options: RegisterOptions = RegisterOptions()
