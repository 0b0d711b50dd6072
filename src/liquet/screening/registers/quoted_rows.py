"""A register, row by row, with the quote behind each fact."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from liquet import limits
from liquet.documents.document import Document
from liquet.documents.encoding import without_controls
from liquet.documents.files import read_bytes
from liquet.documents.grid import Places, Row, cell_start
from liquet.documents.table_file import parse_table
from liquet.logic.rules import Schedule
from liquet.reading.combine import combine
from liquet.reading.findings import SILENT, Evidence, Finding, Flag, Reading, Status
from liquet.screening.options import Options, RegisterFile
from liquet.screening.registers.layout import NO_ID, REPEATED_ID, SAMPLE_ROWS, TOO_LONG, Layout, expected_headers
from liquet.values.convention import UnreadableValue


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    source: Document  # without its text, so that it is cheap to send to another process
    reading: Reading
    error: str | None = None


class Line(NamedTuple):
    """A row that is an item, before it is read."""

    id: str
    error: str | None
    row: Row
    places: Places  # its own


@dataclass(frozen=True, slots=True)
class LineReader:
    layout: Layout
    source: Document

    def entry(self, line: Line) -> Entry:
        findings: dict[str, list[Finding]] = {}
        for at, fact in self.layout.facts.items():
            findings.setdefault(fact.name, []).append(self.finding(line, at))
        flags = flags_of(each for found in findings.values() for each in found)
        reading = Reading({name: combine(each) for name, each in findings.items()}, flags)
        return Entry(line.id, self.source, reading, line.error)

    def finding(self, line: Line, at: int) -> Finding:
        if not (cell := line.row.cells[at]):
            return SILENT
        start, place = cell_start(line.places, line.row, at), (line.row.number, self.layout.header[at])
        evidence = (Evidence(self.source.name, without_controls(cell), start, start + len(cell), cell=place),)
        try:
            possible = self.layout.read(at, cell)
        except UnreadableValue as error:
            return Finding(Status.UNCLEAR, evidence=evidence, note=f"Row {line.row.number}, {error}")
        return Finding(Status.STATED if possible else Status.NOT_STATED, possible, evidence)


def flags_of(cells: Iterable[Finding]) -> tuple[Flag, ...]:
    return tuple(Flag("cell", each.note, each.evidence[0]) for each in cells if each.note)


class Register:
    def __init__(self, file: RegisterFile, schedule: Schedule, options: Options) -> None:
        data, known = read_bytes(file.path, limits.TABLE_BYTES), expected_headers(schedule, file.options)
        table = self._table = parse_table(file.path.name, data, sheet=file.options.sheet, known=known)
        layout = self._layout = Layout(table.name, table.header, schedule, options, file.options)
        document, self._places = table.as_document(data)
        self.reader = LineReader(layout, replace(document, text="", regions=()))
        body = [row for row in table.rows if layout.is_body(row.cells)]
        sample = {row.cells[at] for at in layout.figures for row in body[:SAMPLE_ROWS]}
        left_out = layout.fit(body[:3], body[-1] if body else None, sample)
        self._rows = [row for row in body if row.number not in left_out]
        self._uses = Counter(row.cells[layout.id_at] for row in self._rows)
        self.notes = [*table.notes, *layout.notes(empty=not self._rows)]

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def ids(self) -> set[str]:
        return set(map(self._id, self._rows))

    def __iter__(self) -> Iterator[Entry]:
        return map(self.reader.entry, self.lines())

    def lines(self) -> Iterator[Line]:
        for row in self._rows:
            error = (fault := self._fault(row)) and f"Row {row.number} of {self._table.name} {fault}"
            yield Line(self._id(row), error, row, {row.number: self._places[row.number]})

    def _id(self, row: Row) -> str:
        return row.cells[self._layout.id_at] or f"row {row.number}"

    def _fault(self, row: Row) -> str | None:
        if not (name := row.cells[self._layout.id_at]):
            return NO_ID
        if self._uses[name] > 1:
            return REPEATED_ID
        return TOO_LONG if self._table.overflows(row) else None
