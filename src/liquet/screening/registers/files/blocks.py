"""CSV and its relatives, in blocks of whole rows.

Polars parses a block whose quoting is regular. Python's `csv`, which defines how any other is read, rewrites it first.
"""

import codecs
import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import chain, islice
from typing import BinaryIO

import polars as pl

from liquet.documents.formats.delimited import records, split_delimiter
from liquet.documents.grid import TOP_ROWS, Row, header_index, tidy_cell
from liquet.documents.tables import Known
from liquet.errors import LiquetError
from liquet.screening.registers.files.parts import OVERFLOW, ROW, Parts, Surprise, column_names

BLOCK_BYTES = 8 * 2**20
_HEAD_BYTES = 2**18


class NeedsDecoding(Surprise):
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
        with self.reopen() as file:
            file.seek(self.start)
            data = file.read(self.end - self.start)
        try:
            frame = self._parsed(data, self.delimiter, columns) if self.regular else None
        except pl.exceptions.ComputeError:  # a row is too long by more than one cell
            frame = None
        frame = self._parsed(self._rewritten(data), ",", columns) if frame is None else frame
        return frame.with_row_index(ROW, self.first_row)

    def _parsed(self, data: bytes, delimiter: str, columns: Sequence[str]) -> pl.DataFrame:
        names = column_names(self.width)
        # Under a header of ours, nothing is guessed from the first line.
        rows = pl.scan_csv(
            f"{delimiter.join(names)}\n".encode() + data,
            separator=delimiter,
            quote_char='"' if b'"' in data else None,
            schema=dict.fromkeys(names, pl.String),
            truncate_ragged_lines=OVERFLOW not in columns,
        )
        # Polars notices a long row only when it parses every column.
        return rows.collect()[list(columns)] if OVERFLOW in columns else rows.select(columns).collect()

    def _rewritten(self, data: bytes) -> bytes:
        rows = records(StringIO(data.decode()), self.delimiter, width=self.width)
        out, width = StringIO(), self.width
        csv.writer(out).writerows(
            row if len(row) <= width else [*row[:width], "".join(map(tidy_cell, row[width:]))] for row in rows
        )
        return out.getvalue().encode()


@dataclass(frozen=True, slots=True)
class _Blocks:
    reopen: Callable[[], BinaryIO]
    delimiter: str
    header: Row
    start: int
    lines_before: int

    def __iter__(self) -> Iterator[_Block]:
        start, row, line, width = self.start, self.header.number + 1, self.lines_before, len(self.header.cells)
        with self.reopen() as file:
            while data := _checked(_whole_lines(file, start)):
                rows = lines = data.count(b"\n") + (not data.endswith(b"\n"))
                if not (regular := _is_regular(data, self.delimiter)):
                    taken, rows = _Lines(chain(data.splitlines(keepends=True), file)), 0
                    found = records(taken, self.delimiter, line, width)
                    while taken.count < lines and next(found, None) is not None:  # a row may go on past the block
                        rows += 1
                    lines = taken.count
                yield _Block(self.reopen, self.delimiter, width, start, file.tell(), row, regular)
                start, row, line = file.tell(), row + rows, line + lines


def delimited_parts(name: str, reopen: Callable[[], BinaryIO], known: Known) -> Parts:
    with reopen() as file:
        delimiter = _delimiter(file)
        start = file.tell()
        header = _header(file, delimiter, known)
        file.seek(start)
        lines = _Lines(file)
        for _ in islice(records(lines, delimiter), header.number):
            pass
        return Parts(name, header.cells, _Blocks(reopen, delimiter, header, file.tell(), lines.count))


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


def _whole_lines(file: BinaryIO, start: int) -> bytes:
    file.seek(start + BLOCK_BYTES)
    size = BLOCK_BYTES + len(file.readline())
    file.seek(start)
    return file.read(size)


def _is_regular(data: bytes, delimiter: str) -> bool:
    """Whether each line is a row, and each quotation mark belongs to a cell that is quoted whole."""
    if delimiter not in ",;|\t":
        return False
    if b'"' not in data:
        return True
    cell = rf'(?:"(?:[^"\n]|"")*"\r?|[^"\n{delimiter}]*)'
    return bool(pl.Series([data.decode()]).str.contains(rf"\A(?:{cell}[\n{delimiter}])*{cell}\z").item())


def _checked(data: bytes) -> bytes:
    try:
        if not data.isascii():
            data.decode()
    except UnicodeError as error:
        raise NeedsDecoding from error
    if b"\r" in data and data.count(b"\r") != data.count(b"\r\n"):
        raise NeedsDecoding
    return data
