"""A list of records, from the tables whose columns are its fields."""

import re
from collections.abc import Sequence

from liquet.logic.facts import Fact
from liquet.logic.possible import Facts, Possible, Rows
from liquet.reading.layout.blocks import Grid
from liquet.reading.layout.excerpt import Excerpt, Span
from liquet.reading.parsing.cells import Labels, read_cell, split_unit
from liquet.reading.passages import Source
from liquet.values.convention import Convention, UnreadableValue

_SUMS_UP = re.compile(r"(?i)(?:sub-?|grand )?totals?\b|sum\b")
_GOES_ON = re.compile(r"(?i)\.\.\.|…|etc\b|others?\b|more to\b|continued\b|to follow\b|tb[acd]\b")
_AN_EXTRACT = re.compile(
    r"(?i)\b(?:partial|extract|excerpt|selected|main|principal|top \w+|largest|some of|so far|incomplete|include)\b"
)


def read_records(fact: Fact, grids: Sequence[Grid], source: Source) -> tuple[Rows, list[Span]]:
    """Tables with the same columns are one list, as when it runs over a page."""
    rows: list[Facts] = []
    spans, partial = [], False
    for grid in grids:
        columns = _columns(grid.header, fact)
        if len(columns) < min(2, len(fact.fields)) or 2 * len(columns) < len(fact.fields):
            continue
        spans.append(grid.span)
        before = source.document.text[max(0, grid.span[0] - 120) : grid.span[0]]
        partial |= bool(_AN_EXTRACT.search(f"{grid.heading.text} {before}"))
        for row in grid.rows:
            first = next((cell.text for cell in row if cell), "")
            if _GOES_ON.match(first):
                partial = True
            elif first and not _SUMS_UP.match(first):
                cells = {field.name: _cell(field, row, at, grid, source.convention) for at, field in columns.items()}
                rows.append({name: cell for name, cell in cells.items() if cell})
    return Rows(tuple(rows), partial), spans


def _columns(header: list[Excerpt], fact: Fact) -> dict[int, Fact]:
    labels = Labels(fact.fields)
    columns = {at: field for at, cell in enumerate(header) if (field := labels.named(cell.text))}
    for field in fact.fields:
        near = [at for at, cell in enumerate(header) if at not in columns and field in labels.resembling(cell.text)]
        if len(near) == 1 and field not in columns.values():
            columns[near[0]] = field
    return columns


def _cell(field: Fact, row: list[Excerpt], at: int, grid: Grid, convention: Convention) -> Possible:
    """A cell that cannot be read leaves that field of that record open."""
    try:
        return read_cell(field, row[at].text, convention, split_unit(grid.header[at].text)[1]) if at < len(row) else ()
    except UnreadableValue:
        return ()
