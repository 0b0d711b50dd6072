"""A workbook of long tables. Every cell is written as a string or a number, so none can be a formula.

XlsxWriter makes the workbook, with its styles and each sheet's header. It is slow with many cells, so the other rows
wait on disk as XML, and are put in as the file is written.
"""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from liquet.safe_text import printable

_MOST_ROWS, _LONGEST_CELL = 1_048_576, 32_767
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9a-fA-F]{4}_)")


@dataclass
class _Sheet:
    shell: Any
    width: int
    has_filter: bool
    rows: IO[bytes]
    height: int = 1


class Book:
    def __init__(self, shell: Any, files: ExitStack, colours: Mapping[str, tuple[str, str]]) -> None:
        self._shell, self._files = shell, files
        self.sheets: list[_Sheet] = []
        self._head = shell.add_format({"bold": True, "bg_color": "#1F2937", "font_color": "white"})
        self.plain = {wraps: self._style(text_wrap=wraps) for wraps in (False, True)}
        self.coloured = {text: self._style(bg_color=ground, font_color=ink) for text, (ground, ink) in colours.items()}

    def add_sheet(self, name: str, widths: Sequence[tuple[str, int]], has_filter: bool) -> _Sheet:
        shell = self._shell.add_worksheet(name)
        shell.freeze_panes(1, 1)
        shell.repeat_rows(0)
        shell.set_landscape()
        for at, (header, width) in enumerate(widths):
            shell.set_column(at, at, max(width, len(header) + 4))
            shell.write_string(0, at, header, self._head)
        rows = self._files.enter_context(TemporaryFile(prefix="liquet-"))  # noqa: SIM115
        self.sheets.append(_Sheet(shell, len(widths), has_filter, rows))
        return self.sheets[-1]

    def _style(self, **looks: object) -> int:
        return int(self._shell.add_format({"valign": "top", **looks})._get_xf_index())


class Table:
    """It goes on in a further sheet when Excel's rows run out."""

    def __init__(
        self, book: Book, name: str, widths: Sequence[tuple[str, int]], *, wraps: bool = True, has_filter: bool = True
    ) -> None:
        self._book, self._name, self._widths, self._has_filter, self._part = book, name, widths, has_filter, 1
        self._letters, self._style = [xl_col_to_name(at) for at in range(len(widths))], book.plain[wraps]
        self._sheet = book.add_sheet(name, widths, has_filter)

    def add(self, *cells: str | int | None) -> None:
        if self._sheet.height == _MOST_ROWS:
            self._part += 1
            self._sheet = self._book.add_sheet(f"{self._name} {self._part}", self._widths, self._has_filter)
        self._sheet.height += 1
        row, plain, coloured = str(self._sheet.height), self._style, self._book.coloured
        written = [
            f'<c r="{letter}{row}" s="{plain if letter == "A" else coloured.get(str(cell), plain)}"{_content(cell)}</c>'
            for letter, cell in zip(self._letters, cells, strict=False)
            if cell or cell == 0
        ]
        self._sheet.rows.write(f'<row r="{row}">{"".join(written)}</row>'.encode())


@contextmanager
def book_in(stream: IO[bytes], colours: Mapping[str, tuple[str, str]]) -> Iterator[Book]:
    """`colours` gives a ground and an ink to each cell, past the first column, that holds just that text."""
    with ExitStack() as files:
        with xlsxwriter.Workbook(empty := BytesIO(), {"in_memory": True}) as shell:
            yield (book := Book(shell, files, colours))
            for sheet in (each for each in book.sheets if each.has_filter):
                sheet.shell.autofilter(0, 0, sheet.height - 1, sheet.width - 1)
        sheets = {f"xl/worksheets/sheet{number}.xml": each for number, each in enumerate(book.sheets, 1)}
        with ZipFile(empty) as parts, ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=3) as whole:
            for name in parts.namelist():
                if name in sheets:
                    _fill(whole, name, parts.read(name), sheets[name])
                else:
                    whole.writestr(name, parts.read(name))


def _fill(whole: ZipFile, name: str, empty: bytes, sheet: _Sheet) -> None:
    size = f'<dimension ref="A1:{xl_col_to_name(sheet.width - 1)}{sheet.height}"/>'
    start, closing, end = re.sub(b"<dimension [^>]*>", size.encode(), empty).partition(b"</sheetData>")
    with whole.open(name, "w", force_zip64=sheet.rows.tell() > 2e9) as part:
        part.write(start)
        sheet.rows.seek(0)
        shutil.copyfileobj(sheet.rows, part)
        part.write(closing + end)


@lru_cache(maxsize=4096)
def _content(cell: str | int) -> str:
    """What follows a cell's place and style."""
    if isinstance(cell, int):
        return f"><v>{cell}</v>"
    text = printable(cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 1] + "…")
    spaces = ' xml:space="preserve"' * (text != text.strip())
    return f' t="inlineStr"><is><t{spaces}>{escape(_LOOKS_ESCAPED.sub("_x005F_", text))}</t></is>'
