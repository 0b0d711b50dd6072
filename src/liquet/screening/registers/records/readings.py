"""A row's reading, as its record has it. Each distinct cell is read once."""

from liquet.documents.grid import cell_start
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts, Possible
from liquet.logic.rules import Schedule
from liquet.reading.combine import combine, final_finding
from liquet.reading.findings import SILENT
from liquet.screening.attestations import Attestations
from liquet.screening.record import FactReading, RecordFlag, finding_to_json, quote_to_json
from liquet.screening.registers.quoted_rows import Line, LineReader, flags_of
from liquet.screening.registers.records.bounded_cache import BoundedCache


class Readings:
    def __init__(self, schedule: Schedule, lines: LineReader, attestations: Attestations) -> None:
        self._lines, self._attestations = lines, attestations
        self._columns = {
            fact: [at for at, each in lines.layout.facts.items() if each is fact] for fact in schedule.facts.values()
        }
        self._by_cell = {fact: BoundedCache[str, tuple[FactReading, Possible]]() for fact in self._columns}
        self._silent = dict.fromkeys(schedule.facts, finding_to_json(SILENT))  # in the order of a record
        self._in_order = list(dict.fromkeys([*lines.layout.facts.values(), *self._columns]))  # as the flags go

    def __call__(self, line: Line) -> tuple[dict[str, FactReading], list[RecordFlag], Facts]:
        reading, flags, facts = dict(self._silent), list[RecordFlag](), {}
        vouched = self._attestations.by_dossier.get(line.id, ())
        for fact in self._in_order:
            columns = self._columns[fact]
            cell = line.row.cells[columns[0]] if columns else ""
            is_alone = len(columns) <= 1 and fact.name not in vouched
            if is_alone and (known := self._by_cell[fact].get(cell)):
                found, possible = known
                if "evidence" in found:
                    start = cell_start(line.places, line.row, columns[0])
                    quote = found["evidence"][0] | {"start": start, "end": start + len(cell), "row": line.row.number}
                    found = found | {"evidence": [quote]}
            else:
                found, possible, faults = self._read(fact, line)
                flags += faults
                if is_alone and not faults:  # a fault's note names its row
                    self._by_cell[fact].keep(cell, (found, possible))
            reading[fact.name] = found
            if possible:
                facts[fact.name] = possible
        return reading, flags, facts

    def _read(self, fact: Fact, line: Line) -> tuple[FactReading, Possible, list[RecordFlag]]:
        cells = [self._lines.finding(line, at) for at in self._columns[fact]]
        attested = (e.findings[fact.name] for e in self._attestations.for_dossier(line.id) if fact.name in e.findings)
        finding = final_finding(fact, [combine(cells), *attested], unread=False)
        flags = [
            RecordFlag(kind=each.kind, message=each.message, evidence=quote_to_json(each.evidence))
            for each in flags_of(cells)
            if each.evidence
        ]
        return finding_to_json(finding), finding.possible, flags
