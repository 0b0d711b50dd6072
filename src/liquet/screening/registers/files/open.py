"""A file or a data frame, in parts. Only UTF-8 text and Parquet are never in memory whole."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import polars as pl

from liquet import limits
from liquet.documents.choose_format import kind_of
from liquet.documents.encoding import decode, unfenced
from liquet.documents.files import bytes_of, read_bytes
from liquet.documents.formats.spreadsheets.cell_text import cell_text
from liquet.documents.formats.spreadsheets.column_text import as_text
from liquet.documents.grid import Row, tidy_cell
from liquet.documents.table_file import Known, Table, parse_table
from liquet.errors import LiquetError, reading
from liquet.safe_text import plain_name
from liquet.screening.registers.files.blocks import NeedsDecoding, delimited_parts
from liquet.screening.registers.files.parts import OVERFLOW, ROW, Parts, column_names

PART_ROWS = 100_000


def file_parts(path: Path, sheet: str | None, known: Known) -> Parts:
    name, head, tail = plain_name(path.name), *_ends(path)
    kind = None
    with suppress(LiquetError):  # the whole file will say what is wrong
        kind = None if sheet or head.startswith(b"PK") else kind_of(name, head)
    if kind not in ("csv", "text", "parquet"):
        return _table_parts(parse_table(name, read_bytes(path, limits.TABLE_BYTES), sheet=sheet, known=known))
    with reading(name):
        if kind == "parquet":
            try:
                return frame_parts(name, pl.scan_parquet(path.resolve(), glob=False))
            except pl.exceptions.PolarsError as error:
                raise LiquetError("it is a damaged or truncated Parquet file") from error
        with suppress(NeedsDecoding):
            if _is_bare_utf8(head, tail):
                return delimited_parts(name, partial(_unchanged, path, _stamp(path.stat())), known)
        text = unfenced(decode(bytes_of(path, limits.TABLE_BYTES)))
        return delimited_parts(name, partial(BytesIO, text.encode()), known)


def frame_parts(name: str, frame: pl.LazyFrame) -> Parts:
    names, height = frame.collect_schema().names(), frame.select(pl.len()).collect().item()

    def load(start: int, columns: Sequence[str]) -> pl.DataFrame:
        wanted = [pl.nth(int(each)).alias(each) for each in columns if each != OVERFLOW]
        try:
            typed = frame.slice(start, PART_ROWS).select(wanted).collect()
        except pl.exceptions.PolarsError as error:
            raise LiquetError(f"Cannot read {name} from row {start + 1:,}: {error}") from error
        cells = pl.DataFrame(list(map(as_text, typed))).with_columns(pl.lit(None, pl.String).alias(OVERFLOW))
        return cells.select(columns).with_row_index(ROW, start + 1)

    header = tuple(tidy_cell(cell_text(each)) for each in names)
    return Parts(name, header, [partial(load, start) for start in range(0, height, PART_ROWS)])


def _table_parts(table: Table) -> Parts:
    width = len(table.header)
    schema = {ROW: pl.UInt32} | dict.fromkeys(column_names(width), pl.String)

    def load(rows: Sequence[Row], columns: Sequence[str]) -> pl.DataFrame:
        cells = [(row.number, *row.cells[:width], "".join(row.cells[width:]) * table.overflows(row)) for row in rows]
        return pl.DataFrame(cells, schema, orient="row").select(ROW, pl.col(columns).replace("", None))

    parts = [partial(load, table.rows[start : start + PART_ROWS]) for start in range(0, len(table.rows), PART_ROWS)]
    return Parts(table.name, table.header, parts, table.notes)


def _ends(path: Path) -> tuple[bytes, bytes]:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(16384) + file.readline(2**20)
                file.seek(-1, os.SEEK_END)
                return head, file.read()
    return b"", b""


def _is_bare_utf8(head: bytes, tail: bytes) -> bool:
    """Whether decoding it would change nothing but line ends and a byte order mark."""
    text = decode(head)
    is_same = text == head.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    return is_same and not text.lstrip().startswith("```") and tail not in (b"\0", b"\x1a")


def _unchanged(path: Path, stamp: tuple[int, int]) -> BinaryIO:
    with reading(path):
        if _stamp(path.stat()) != stamp:
            raise LiquetError("it changed while it was being read")
        return path.open("rb")


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
