"""CSV and its relatives, in blocks of whole rows.

Polars parses a block whose quoting is regular. Python's `csv`, which defines how any other is read, rewrites it first.
"""

import codecs
import csv
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import islice, pairwise
from typing import BinaryIO

import polars as pl

from liquet.documents.formats.spreadsheets.delimited import records, split_delimiter
from liquet.documents.grid import TOP_ROWS, Row, header_index, tidy_cell
from liquet.documents.table_file import Known
from liquet.errors import LiquetError
from liquet.screening.registers.files.parts import OVERFLOW, ROW, Parts, column_names
from liquet.screening.workers.threads import in_threads

BLOCK_BYTES = 8 * 2**20
_HEAD_BYTES = 2**18
_LONE_RETURN = re.compile(rb"\r(?!\n)")


class NeedsDecoding(Exception):
    """The file is not UTF-8 with ordinary line ends, or has something around its rows."""


@dataclass(frozen=True, slots=True)
class _Block:
    reopen: Callable[[], BinaryIO]
    delimiter: str
    width: int
    start: int
    end: int
    first_row: int
    regular: bool

    def __call__(self, columns: Sequence[str]) -> pl.DataFrame:
        data = _read(self.reopen, self.start, self.end)
        try:
            frame = self._parsed(data, self.delimiter, columns) if self.regular else None
        except pl.exceptions.ComputeError:  # a row is too long by more than one cell
            frame = None
        frame = self._parsed(self._rewritten(data), ",", columns) if frame is None else frame
        return frame.with_row_index(ROW, self.first_row)

    def _parsed(self, data: bytes, delimiter: str, columns: Sequence[str]) -> pl.DataFrame:
        # Polars notices a long row only when it parses every column.
        rows = _scanned(data, delimiter, column_names(self.width), whole=OVERFLOW in columns)
        return (rows.collect()[list(columns)] if OVERFLOW in columns else rows.select(columns).collect()).slice(1)

    def _rewritten(self, data: bytes) -> bytes:
        rows = records(StringIO(data[1:].decode()), self.delimiter, width=self.width)
        out, width = StringIO(), self.width
        csv.writer(out).writerows(
            row if len(row) <= width else [*row[:width], "".join(map(tidy_cell, row[width:]))] for row in rows
        )
        return f"\n{out.getvalue()}".encode()


def delimited_parts(name: str, reopen: Callable[[], BinaryIO], known: Known) -> Parts:
    with reopen() as file:
        delimiter = _delimiter(file)
        start = file.tell()
        header = _header(file, delimiter, known)
        file.seek(start)
        lines = _Lines(file)
        for _ in islice(records(lines, delimiter), header.number):
            pass
        return Parts(name, header.cells, list(_blocks(reopen, delimiter, header, file, lines.count)))


def _blocks(reopen: Callable[[], BinaryIO], delimiter: str, header: Row, file: BinaryIO, line: int) -> Iterator[_Block]:
    """From where the file stands, which is after that line."""
    start, row, width = file.tell(), header.number + 1, len(header.cells)
    cuts = list(pairwise(_line_ends(file)))
    counts = in_threads(lambda cut: _regular_rows(_read(reopen, *cut), delimiter), cuts)
    for (cut, end), count in zip(cuts, counts, strict=True):
        if regular := count is not None and cut == start:
            rows = lines = count or 0
        else:
            file.seek(start)
            found, rows = records(taken := _Lines(file), delimiter, line, width), 0
            while file.tell() < end and next(found, None) is not None:  # a row may go on past the cut
                rows += 1
            lines, end = taken.count, file.tell()
        if rows:
            yield _Block(reopen, delimiter, width, start, end, row, regular)
        start, row, line = end, row + rows, line + lines


class _Lines:
    def __init__(self, source: Iterable[bytes]) -> None:
        self._source, self.count = source, 0

    def __iter__(self) -> Iterator[str]:
        for line in self._source:
            self.count += 1
            yield _checked(line).decode()


def _delimiter(file: BinaryIO) -> str:
    """It leaves the file at its first row."""
    head = _checked(file.read(_HEAD_BYTES) + file.readline(_HEAD_BYTES)).decode("utf-8-sig").replace("\r\n", "\n")
    file.seek(0)
    file.seek(len(codecs.BOM_UTF8) * (file.read(3) == codecs.BOM_UTF8))
    delimiter, rest = split_delimiter(head)
    if len(rest) < len(head):
        file.readline()
    return delimiter


def _header(file: BinaryIO, delimiter: str, known: Known) -> Row:
    rows = (Row(at, tuple(map(tidy_cell, cells))) for at, cells in enumerate(records(_Lines(file), delimiter), 1))
    if not (top := list(islice((row for row in rows if any(row.cells)), TOP_ROWS))):
        raise LiquetError("it is empty")
    return top[header_index(top, known)]


def _line_ends(file: BinaryIO) -> Iterator[int]:
    """Where the file stands, and then one for each block."""
    yield (end := file.tell())
    size = file.seek(0, os.SEEK_END)
    while end < size:
        yield (end := min(size, file.seek(end + BLOCK_BYTES) + len(file.readline())))


def _read(reopen: Callable[[], BinaryIO], start: int, end: int) -> bytes:
    """With the line end before it. As a blank first row, that keeps Polars from guessing anything from a real one."""
    with reopen() as file:
        file.seek(start - 1)
        return file.read(end - start + 1)


def _scanned(data: bytes, delimiter: str, names: Sequence[str], *, whole: bool) -> pl.LazyFrame:
    return pl.scan_csv(
        data,
        has_header=False,
        separator=delimiter,
        quote_char='"' if b'"' in data else None,
        schema=dict.fromkeys(names, pl.String),
        missing_columns="insert",
        truncate_ragged_lines=not whole,
    )


def _regular_rows(data: bytes, delimiter: str) -> int | None:
    """None unless each line is a row, and each quotation mark belongs to a cell that is quoted whole."""
    cell = rf'(?:"(?:[^"\n]|"")*"\r?|[^"\n{delimiter}]*)'
    _checked(data)
    if delimiter not in ",;|\t":
        return None
    if b'"' in data and not pl.Series([data.decode()]).str.contains(rf"\A(?:{cell}[\n{delimiter}])*{cell}\z").item():
        return None
    return int(_scanned(data, delimiter, ["line"], whole=False).select(pl.len()).collect().item()) - 1


def _checked(data: bytes) -> bytes:
    try:
        if not data.isascii():
            data.decode()
    except UnicodeError as error:
        raise NeedsDecoding from error
    if b"\r" in data and _LONE_RETURN.search(data):
        raise NeedsDecoding
    return data
