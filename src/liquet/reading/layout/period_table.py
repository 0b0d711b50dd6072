"""Rows of figures under their periods, as in a financial statement, whatever tables or lines they are set in."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache

from liquet.reading.english.tokens import tokenize
from liquet.reading.english.word_classes import unsettling
from liquet.reading.layout.blocks import Block, BlockKind
from liquet.reading.layout.columns import Columns
from liquet.reading.layout.excerpt import NOTHING, Excerpt
from liquet.reading.layout.rows import Row, amount_of, as_an_amount, plain_label

_MOST_WITHOUT_FIGURES = 8  # lines in a row
_LONGEST_LABEL = 110
_NOTE = re.compile(r"\d{1,2}(?:\.\d|[a-z]|\([a-z]\))?(?: ?[,&] ?\d{1,2})*")
_NUMBERED_HEADING = re.compile(r"(?m)^[#\t ]*(?:Note )?(\d{1,2})[.)]?\s+([^\W\d][^\n\t]{2,80})")
_ROUNDING = 2
_TOTAL = re.compile(r"(?i)(?:sub-?)?totals?:?|")


@dataclass(slots=True)
class _Entry:
    row: Row
    label: Excerpt
    figures: list[Excerpt] | None  # one for each period, or None where it is not plain which is which

    @property
    def amounts(self) -> list[Fraction | None]:
        return [amount_of(each.text) for each in self.figures or ()]


@dataclass(slots=True)
class _Section:
    heading: Row | None = None
    entries: list[_Entry] = field(default_factory=list)


class PeriodTable:
    def __init__(self, columns: Columns, heading: Excerpt, source: str, knows: Callable[[str], bool]) -> None:
        self._columns, self._heading, self._source, self._knows = columns, heading, source, knows

    def read(self, rows: Iterator[Row]) -> tuple[int, list[Block]]:
        """How many of the rows belong to it, and their blocks."""
        sections, taken, waiting = [_Section()], 0, list[Row]()
        for count, row in enumerate(rows, 1):
            if not (row.label or row.cells):
                continue
            if self._ends_at(row) or len(waiting) > _MOST_WITHOUT_FIGURES:
                break
            last = sections[-1].entries[-1] if sections[-1].entries and not waiting else None
            if row.cells:
                label = (
                    waiting.pop().label.then(row.label) if waiting and self._runs_on(waiting[-1], row) else row.label
                )
                sections += map(_Section, waiting)
                figures = self._figures(row, label)
                sections[-1].entries.append(_Entry(row, label, figures and list(map(as_an_amount, figures))))
                taken, waiting = count, []
            elif last and row.label.text[0].islower() and last.label:
                last.label, taken = last.label.then(row.label), count
            else:
                waiting.append(row)
        following = [next(iter(each.entries), None) for each in sections[1:]] + [None]
        return taken, [block for each in zip(sections, following, strict=True) for block in self._blocks(*each)]

    def _ends_at(self, row: Row) -> bool:
        is_prose = len(row.label.text) > _LONGEST_LABEL or (not row.cells and row.label.text.endswith((".", "?")))
        is_foreign = not (row.are_figures or self._columns.in_place(row))
        return is_prose or is_foreign or row.is_header or (row.is_numbered and not row.cells) or self._is_too_wide(row)

    def _is_too_wide(self, row: Row) -> bool:
        return len(row.cells) > len(self._columns.periods) + 1 and not self._columns.in_place(row)

    def _runs_on(self, above: Row, row: Row) -> bool:
        if not row.label or row.label.text[0].islower():
            return True
        return self._knows(f"{above.label.text} {row.label.text}") and not self._knows(row.label.text)

    def _figures(self, row: Row, label: Excerpt) -> list[Excerpt] | None:
        cells, count = list(row.cells.values()), len(self._columns.periods)
        may_be_a_note = bool(label and _NOTE.fullmatch(cells[0].text))
        if len(cells) == count + 1 and may_be_a_note and (self._columns.has_notes or self._has_a_note(label, cells[0])):
            return cells[1:]
        placed = self._columns.in_place(row)
        if len(cells) == count and row.are_figures and not may_be_a_note:
            return cells
        is_a_note = may_be_a_note and self._columns.has_notes and self._has_a_note(label, cells[0])
        return placed or (cells if len(cells) == count and not is_a_note else None)

    def _has_a_note(self, label: Excerpt, number: Excerpt) -> bool:
        noted = _notes(self._source).get(number.text, set())
        return any(each.weight and each.stem in noted for each in tokenize(label.text))

    def _blocks(self, section: _Section, following: _Entry | None) -> Iterator[Block]:
        heading, entries = section.heading, section.entries
        if heading:
            yield Block(BlockKind.HEADING, heading.label, heading=self._heading)
        total = _total_of(entries, is_closed=following is not None) if heading else None
        for at, entry in enumerate(entries):
            is_inside = heading and (total is None or at <= total) and not unsettling(tokenize(self._heading.text))
            over = heading.label if heading and is_inside else self._heading
            if heading and at == total:
                yield from self._cells(entry, heading.label, self._heading, heading.span[0])
            if at != total or not _TOTAL.fullmatch(entry.label.text):
                yield from self._cells(entry, entry.label, over, entry.label.then(entry.row.figures).span()[0])

    def _cells(self, entry: _Entry, label: Excerpt, heading: Excerpt, start: int) -> Iterator[Block]:
        span = start, label.then(entry.row.figures).span()[1]
        block = Block(BlockKind.CELL, NOTHING, plain_label(label), heading=heading, row=span, in_period_table=True)
        if entry.figures is None:
            yield replace(block, body=entry.row.figures, column=self._columns.headers)
        for column, figure in zip(self._columns.periods, entry.figures or (), strict=False):
            yield replace(block, body=figure, column=column.header, back=column.back, year=column.year)


@lru_cache(maxsize=1)
def _notes(source: str) -> dict[str, set[str]]:
    """The words of a document's numbered headings, by their numbers."""
    notes: dict[str, set[str]] = {}
    for found in _NUMBERED_HEADING.finditer(source):
        notes.setdefault(found[1], set()).update(each.stem for each in tokenize(found[2]) if each.weight)
    return notes


def with_lone_periods_placed(blocks: list[Block], years: list[int], *, compares: bool) -> list[Block]:
    """A table of one period is for an earlier one if the document's others say so. With no year, it is not known."""
    compared = {each.group for each in blocks if each.in_period_table and each.back}
    lone = [each.in_period_table and each.back == 0 and each.group not in compared for each in blocks]
    return [
        replace(each, back=years.index(each.year) if each.year else None if compares else 0) if is_lone else each
        for each, is_lone in zip(blocks, lone, strict=True)
    ]


def _total_of(entries: Sequence[_Entry], *, is_closed: bool) -> int | None:
    """Which entry gives the total of the heading above them: a bare sum of those before it, or the only one."""
    for at, entry in enumerate(entries):
        if _TOTAL.fullmatch(entry.label.text):
            if at and _adds_up([each.amounts for each in entries[:at]], entry.amounts):
                return at
            break
    if not entries or not entries[0].figures:
        return None
    if len(entries) == 1:
        return 0 if is_closed else None
    first, second, *rest = (each.amounts for each in entries)
    taken_off = [None if each is None else -abs(each) for each in second]
    return 0 if rest and any(second) and _adds_up([first, taken_off], rest[0], either_sign=True) else None


def _adds_up(
    parts: Sequence[Sequence[Fraction | None]], total: Sequence[Fraction | None], *, either_sign: bool = False
) -> bool:
    """In every period."""
    if not total or any(len(each) != len(total) for each in parts):
        return False
    sums = [sum(each or 0 for each in column) for column in zip(*parts, strict=True)]
    pairs = ((Fraction(one), Fraction(other or 0)) for one, other in zip(sums, total, strict=True))
    return all(abs(abs(one) - abs(other) if either_sign else one - other) <= _ROUNDING for one, other in pairs)
