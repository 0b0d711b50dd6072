"""Rows of text cells, as any tabular format yields them, and how they read as a document."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from liquet.documents.appearance import END, Appearance
from liquet.documents.document import Kind
from liquet.documents.draft import Draft
from liquet.values.units import known_units

TOP_ROWS = 30  # among which the header is looked for


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it: the first is 1, and blank rows count
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Grid:
    name: str  # a sheet's name, or empty
    rows: Sequence[Row]  # without the blank ones
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()

    def as_seen(self, draft: Draft) -> "Grid":
        """For a dossier. A register keeps the rows that a filter hides."""
        rows, closed_up = [], 0
        for number, cells in self.rows:
            hidden = range(len(cells)) if number in self.hidden_rows else self.hidden_columns
            marked = [Appearance(hidden=at in hidden).shown(each) for at, each in enumerate(cells)] if hidden else cells
            if seen := trimmed(draft.seen(marked)):
                rows.append(Row(number - closed_up, seen))
            closed_up += not seen
        return Grid(self.name, rows, self.hidden)

    def as_a_register(self) -> "Grid":
        """A cell whose looks hide it is in error, so that it is neither read nor taken for a blank."""
        if not self.name:
            return self
        masked = (Row(e.number, tuple("#HIDDEN!" if END in cell else cell for cell in e.cells)) for e in self.rows)
        return replace(self, rows=list(masked))


Places: TypeAlias = dict[int, int | tuple[int, ...]]
"""By row number: where its line starts in the text, or where each of its cells does."""


def tidy_cell(cell: str) -> str:
    """Excel's ="00123" keeps a code's zeros."""
    cell = " ".join(cell.split())
    return cell[2:-1].strip() if cell.startswith('="') and cell.endswith('"') else cell


def trimmed(cells: Iterable[str]) -> tuple[str, ...]:
    kept = list(cells)
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)


def header_index(rows: Sequence[Row], known: Callable[[str], object] | None = None) -> int:
    """Which row names the columns. Those above it are titles."""
    top = rows[:TOP_ROWS]
    if known and any(hits := [sum(bool(cell and known(cell)) for cell in row.cells) for row in top]):
        return hits.index(max(hits))
    filled = [sum(map(bool, row.cells)) for row in top]
    return next(index for index, count in enumerate(filled) if count * 2 > max(filled))


def units_in(row: Row) -> tuple[str, ...] | None:
    """The cells of a row that only gives the unit of each column."""
    cells = tuple(cell.strip("()[] -–—−") for cell in row.cells)
    filled = [cell for cell in cells if cell]
    is_units = any(map(known_units, filled)) and not any(re.search(r"(?<![a-z^])\d", cell) for cell in filled)
    return cells if is_units and sum(bool(known_units(cell)) for cell in filled) * 2 >= len(filled) else None


def is_total(row: Row) -> bool:
    return bool(re.fullmatch(r"(?i)(?:grand )?totals?:?|sum:?", next(filter(None, row.cells))))


def cell_start(places: Places, row: Row, column: int) -> int:
    place = places[row.number]
    return place[column] if isinstance(place, tuple) else place + sum(len(each) + 1 for each in row.cells[:column])


def write_grids(draft: Draft, grids: Sequence[Grid]) -> list[Places]:
    places = []
    for grid in grids:
        if grid.rows and len(grids) > 1:
            draft.paragraph(grid.name + " (hidden sheet)" * grid.hidden, Kind.HEADING)
        if grid.hidden:
            # What its author cannot see is shown to the reviewer, and states nothing.
            with draft.region(Kind.QUOTED):
                places.append(_write_grid(draft, grid.rows))
        else:
            places.append(_write_grid(draft, grid.rows))
    return places


def write_table(draft: Draft, rows: Sequence[Sequence[str | None]], headers: int = 0) -> None:
    """A document's table, in which None is merged to its left. A row with one cell may hold paragraphs."""
    used = [at for at in range(max(map(len, rows), default=0)) if any(any(row[at : at + 1]) for row in rows)]
    draft.gap()
    for number, row in enumerate(rows):
        if len(row) == 1 or (len(used) == 1 and (len(row) != 2 or used == [1])):
            draft.line("".join(filter(None, row)))
        else:
            cells = [row[at] for at in (used if len(used) > 1 else range(len(row))) if at < len(row)]
            cells = cells if len(cells) == 2 or len(used) < 6 else cells[: len(trimmed(each or "" for each in cells))]
            draft.row([cell and " ".join(cell.split()) for cell in cells], header=number < headers)
    draft.gap()


def _write_grid(draft: Draft, rows: Sequence[Row]) -> Places:
    if not rows:
        return {}
    at = header_index(rows)
    units = units_in(rows[at + 1]) if len(rows) > at + 2 else None
    body = rows[at + 1 + bool(units) : len(rows) - is_total(rows[-1])] if len(rows) < at + 5 else rows
    is_one_record = len(body) == 1 and sum(map(bool, rows[at].cells)) > 2
    indent = min(next(index for index, cell in enumerate(row.cells) if cell) for row in rows)
    places: Places = {}
    before = rows[0].number
    for row in rows[:at] if is_one_record else rows:
        if row.number > before + 1:
            draft.gap()
        places[row.number], before = draft.next_offset() - indent, row.number
        cells = trimmed(row.cells[indent:])
        # A lone label in a form of two columns is a blank field.
        draft.row(cells if len(cells) > 1 or row.number < rows[at].number else (*cells, ""))
    if is_one_record:
        draft.gap()
        places |= _write_downwards(draft, rows[at], body[0], units or ())
        draft.paragraph(" ".join(filter(None, rows[-1].cells)) if rows[-1] is not body[0] else "")
    return places


def _write_downwards(draft: Draft, header: Row, values: Row, units: tuple[str, ...]) -> Places:
    """A header with a single row is a form, and each column a field."""
    labels, starts = [], []
    for index in range(max(len(header.cells), len(values.cells))):
        label, value = (cells[index] if index < len(cells) else "" for cells in (header.cells, values.cells))
        label += f" ({units[index]})" if any(units[index : index + 1]) else ""
        labels.append(draft.next_offset())
        starts.append(labels[-1] + len(label) + 1)
        draft.entry(label, value)
    return {header.number: tuple(labels), values.number: tuple(starts)}
