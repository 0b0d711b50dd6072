"""CSV and its relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice

from liquet import limits
from liquet.documents.encoding import decode, unfenced
from liquet.documents.grid import Grid, Row, tidy_cell
from liquet.errors import LiquetError

_DELIMITERS = "\t;,|"  # on a tie the earlier wins, since commas also stand in numbers
_DECLARED = re.compile(r'"?sep=(.)"?\n')


def read_delimited(data: bytes) -> list[Grid]:
    delimiter, text = split_delimiter(unfenced(decode(data)))
    rows = (
        Row(number, tuple(map(tidy_cell, cells))) for number, cells in enumerate(records(StringIO(text), delimiter), 1)
    )
    return [Grid("", [row for row in rows if any(row.cells)])]


def split_delimiter(text: str) -> tuple[str, str]:
    """The delimiter, and the text without any line that declares it."""
    if declared := _DECLARED.match(text):
        return declared[1], text[declared.end() :]
    return max(_DELIMITERS, key=lambda each: _evenness(text[:65536], each)), text


def records(lines: Iterable[str], delimiter: str, lines_before: int = 0, width: int = 0) -> Iterator[list[str]]:
    """It takes no line that it does not need. The last two arguments are for going on from the middle of a file."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.CHARACTERS))
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t"), 0
    try:
        for cells in reader:
            if reader.line_num - line > 1 and _swallows_rows(cells, delimiter, width):
                raise csv.Error
            line, width = reader.line_num, len(cells) if any(cells) else width
            yield cells
    except csv.Error as error:  # its own is for a cell past the limit
        raise LiquetError(f"a quotation mark on line {lines_before + line + 1} is never closed") from error


def _evenness(sample: str, delimiter: str) -> tuple[int, int]:
    """How many rows it cuts into the same number of cells."""
    rows = list(islice(csv.reader(StringIO(sample), delimiter=delimiter), 200))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, count = max(widths.items(), key=lambda each: (each[1], each[0]), default=(0, 0))
    # Quotation marks that it leaves inside cells belong to another delimiter.
    return count - sum(any(cell.count('"') > 1 and cell.endswith('"') for cell in row) for row in rows), width > 2


def _swallows_rows(cells: list[str], delimiter: str, width: int) -> bool:
    lines = [line for cell in cells for line in cell.split("\n")[1:]]
    return width > 1 and len(cells) != width and any(line.count(delimiter) >= width - 1 for line in lines)
