"""One dossier, from its text to its record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, cast

from liquet.documents.document import Dossier
from liquet.documents.language import with_languages
from liquet.logic.decide import decide
from liquet.logic.possible import Facts
from liquet.logic.rules import Schedule
from liquet.logic.wording import joined
from liquet.reading.combine import final_finding
from liquet.reading.findings import Finding, Flag, Reading
from liquet.reading.readers.choose import ReaderChoice, make_reader
from liquet.screening.attestations import Attestations
from liquet.screening.record import Cited, Record, make_record, with_cited
from liquet.screening.stray_registers import StrayRegisters
from liquet.screening.suggestions import with_suggestions_held
from liquet.screening.workings import facts_of, with_workings
from liquet.values.convention import UNKNOWN, Convention


class Screener:
    def __init__(
        self,
        schedule: Schedule,
        reader: ReaderChoice,
        convention: Convention = UNKNOWN,
        as_of: date | None = None,
        attestations: Attestations | None = None,
        cited: Sequence[Cited] = (),
    ) -> None:
        self._cited, self._strays = cited, StrayRegisters(schedule)
        self.schedule = schedule
        self.attestations = attestations or Attestations()
        self.as_of = as_of
        self.reader, self.notes = make_reader(reader, schedule, convention, as_of)
        # The llm reader asks only what the limits make matter, and keeps its own replies.
        self.can_use_kept_readings = self.reader.name != "llm"
        self.notes += [f"{each['citation']}: {each['note']}" for each in cited if "note" in each]
        # Makes the same screener in another process, with the reader that this one settled on.
        chosen = replace(reader, name=self.reader.name, learned=reader.learned and reader.learned.resolve())
        self.again = partial(Screener, schedule, chosen, convention, as_of, attestations, cited)

    def screen(self, dossier: Dossier) -> Record:
        return self.conclude(dossier, self.read([dossier])[0])

    def read(self, dossiers: Sequence[Dossier]) -> list[list[Reading]]:
        return [[each] for each in map(self._strays.left_out, dossiers, self.reader.read_all(dossiers))]

    def conclude(self, dossier: Dossier, readings: Sequence[Reading]) -> Record:
        dossier = with_languages(dossier)
        readings = [*readings, *self.attestations.for_dossier(dossier.name)]
        findings = {
            name: final_finding(
                fact, [e.findings[name] for e in readings if name in e.findings], unread=bool(dossier.unread)
            )
            for name, fact in self.schedule.facts.items()
        }
        flags = [
            *_unread_flags(dossier),
            *_redaction_flags(dossier),
            *_ocr_flags(findings, self.schedule),
            *(flag for each in readings for flag in each.flags),
        ]
        unread = tuple(part for each in readings for part in each.unread)
        reading = Reading(findings, tuple(flags), unread)
        record = make_record(self.schedule, dossier, self.reader, reading)
        return self.decided(record, reading.facts, next((each.usage for each in readings if each.usage), None))

    def decided(self, record: Record, facts: Facts | None = None, usage: Mapping[str, Any] | None = None) -> Record:
        """Of a record with no verdicts, which may have been read under other rules. `facts` are its own, if at hand."""
        schedule = self.schedule
        record["schedule"] = {"id": schedule.id, "sha256": schedule.sha256, "authority": schedule.authority}
        if facts is None or schedule.worked_out:
            record = with_workings(record, schedule)
            facts = facts_of(schedule, record["reading"])
        record = cast(Record, record | decide(schedule, facts, as_of=self.as_of).to_json())
        if usage:
            record["usage"] = dict(usage)
        return with_cited(with_suggestions_held(record, schedule, self.as_of), self._cited)


def _unread_flags(dossier: Dossier) -> Iterator[Flag]:
    for part in dossier.unread:
        page = f", page {part.page}" if part.page else ""
        yield Flag("unread", f"Could not read {part.source}{page}: {part.reason.rstrip('.')}.")


def _redaction_flags(dossier: Dossier) -> Iterator[Flag]:
    for document in (each for each in dossier.documents if each.covered):
        pages = list(dict.fromkeys(str(page) for each in document.covered if (page := document.page_at(each.start))))
        where = f", on page{'s' * (len(pages) > 1)} {joined(pages)}" if pages else ""
        yield Flag("redaction", f"{document.name} still holds words under a redaction{where}. They were not read.")


def _ocr_flags(findings: dict[str, Finding], schedule: Schedule) -> Iterator[Flag]:
    if scanned := [
        schedule.facts[name].label for name, found in findings.items() if any(e.ocr for e in found.evidence)
    ]:
        yield Flag("ocr", f"Read by OCR, so a person must check it against the page: {'; '.join(scanned)}.")
