"""A register that was given as a dossier. Its rows are of different items, so no verdict may mix them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from liquet.documents.document import Document, Dossier, Table
from liquet.documents.grid import TOP_ROWS, Row, header_index, is_total, units_in
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.reading.findings import Evidence, Finding, Flag, Reading, Status
from liquet.reading.parsing.cells import Labels

_LEAST_FACTS = 2  # that have a column each
_NOTE = "It is in a table with a row for each of several items."
_ADVICE = "looks like a register, with a row for each of several items, so no fact is taken from it. To screen each row"


class _Stray(NamedTuple):
    source: str
    start: int
    end: int

    def holds(self, quote: Evidence) -> bool:
        return quote.source == self.source and self.start < quote.end <= self.end


class StrayRegisters:
    def __init__(self, schedule: Schedule) -> None:
        facts = schedule.facts.values()
        self._labels = Labels(facts)
        self._fields = Labels(field for each in facts for field in each.fields)

    def left_out(self, dossier: Dossier, reading: Reading) -> Reading:
        """What rests on such a table is unclear, and a flag says how to screen it."""
        strays = [stray for each in dossier.documents for stray in self._strays(each)]
        mixed = {
            name: Finding(Status.UNCLEAR, evidence=found.evidence, note=_NOTE)
            for name, found in reading.findings.items()
            if any(stray.holds(quote) for stray in strays for quote in found.evidence)
        }
        sources = dict.fromkeys(each.source for each in strays)
        flags = (Flag("register", f"A table in {each} {_ADVICE}, give it to --register.") for each in sources)
        return replace(reading, findings={**reading.findings, **mixed}, flags=(*reading.flags, *flags))

    def _strays(self, document: Document) -> Iterator[_Stray]:
        for table in document.tables:
            if self._is_register(document, table):
                yield _Stray(document.name, table.rows[0][0].start, table.rows[-1][-1].end)

    def _is_register(self, document: Document, table: Table) -> bool:
        texts = (tuple(document.text[each.start : each.end] for each in row) for row in table.rows[: 2 * TOP_ROWS])
        rows = [Row(at, cells) for at, cells in enumerate(texts) if any(cells)]
        if len(rows) < 3:
            return False
        header, *below = rows[header_index(rows, self._single) :]
        facts = {at: fact for at, cell in enumerate(header.cells) if (fact := self._single(cell))}
        filled = (row for row in below if any(cell and at in facts for at, cell in enumerate(row.cells)))
        items = [row for row in filled if not (is_total(row) or units_in(row))]
        return len(set(facts.values())) >= _LEAST_FACTS and len(items) > 1

    def _single(self, heading: str) -> Fact | None:
        """The fact that it names, if one dossier has only one value for that."""
        fact = self._labels.named(heading) if heading and not self._fields.named(heading) else None
        return fact if fact and fact.type not in ("set", "records") and not fact.period else None
