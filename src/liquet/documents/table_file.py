"""A file that is one table: a register, or the members of a list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from liquet import limits
from liquet.documents.choose_format import kind_of, read_grids
from liquet.documents.document import Document
from liquet.documents.draft import Draft
from liquet.documents.grid import Grid, Places, Row, header_index, write_grids
from liquet.errors import LiquetError, reading
from liquet.safe_text import plain_name

Known = Callable[[str], object] | None


@dataclass(frozen=True, slots=True)
class Table:
    name: str  # the file's
    header: tuple[str, ...]
    rows: Sequence[Row]  # no blank ones; each has at least as many cells as the header
    notes: tuple[str, ...]  # for the user: what in the file was left out
    grids: Sequence[Grid]
    chosen: int

    def overflows(self, row: Row) -> bool:
        """Whether its cells may have slipped. In a workbook none can, and one past the header is a remark."""
        return any(row.cells[len(self.header) :]) and not self.grids[self.chosen].name

    def as_document(self, data: bytes) -> tuple[Document, Places]:
        """The text that `liquet extract` prints for the file, and where this table's rows are in it."""
        draft = Draft(most=limits.TABLE_BYTES, keeps_cells=False)
        places = write_grids(draft, self.grids)[self.chosen]
        return draft.document(self.name, data), places


def parse_table(name: str, data: bytes, *, sheet: str | None = None, known: Known = None) -> Table:
    """`known` tells whether a cell is a column name that the caller expects, which helps to find the header."""
    with reading(name):
        grids = [each.as_a_register() for each in read_grids(kind_of(name, data), data)]
        chosen = _choose(grids, sheet, known)
    rows = grids[chosen].rows
    at = header_index(rows, known)
    header = rows[at]
    width = len(header.cells)
    body = [
        row if len(row.cells) >= width else Row(row.number, (row.cells + ("",) * width)[:width])
        for row in rows[at + 1 :]
    ]
    others = ", ".join(grid.name for grid in grids if grid.rows and grid is not grids[chosen])
    notes = (f'Read the sheet "{grids[chosen].name}", and not: {others}.',) if others and not sheet else ()
    return Table(plain_name(name), header.cells, body, notes, grids, chosen)


def _choose(grids: list[Grid], sheet: str | None, known: Known) -> int:
    filled = [at for at, grid in enumerate(grids) if grid.rows]
    if not filled:
        raise LiquetError("it is empty")
    if sheet:
        named = [at for at in filled if grids[at].name.casefold() == sheet.casefold()]
        if not named:
            raise LiquetError(f'it has no sheet "{sheet}". It has: {", ".join(grids[at].name for at in filled)}')
        return named[0]

    def fit(at: int) -> tuple[bool, int]:
        rows = grids[at].rows
        return not grids[at].hidden, sum(
            bool(known and cell and known(cell)) for cell in rows[header_index(rows, known)].cells
        )

    return max(filled, key=fit)
