"""XLSX and XLS. An error, and a formula that was never worked out, are shown as such and never as a blank."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from typing import Any

from liquet import limits
from liquet.documents.appearance import Appearance
from liquet.documents.formats.spreadsheets.cell_text import cell_text
from liquet.documents.formats.spreadsheets.sheet_marks import hidden_in, with_runs_marked
from liquet.documents.grid import Grid, Row, trimmed
from liquet.documents.zip_package import Package
from liquet.errors import LiquetError
from liquet.processes import progress

NOT_CALCULATED = "#NOT-CALCULATED!"


def read_xlsx(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    package = Package(data)
    sheets = [name for name in package.names if name.startswith("xl/worksheets/") and name.endswith(".xml")]
    has_formulas = any(b"f>" in package.read(name, limits.UNPACKED_BYTES) for name in sheets)
    # A program that cannot calculate writes 0, and asks the next one to work it out.
    is_stale = bool(re.search(rb'fullCalcOnLoad="(?:1|true)"', package.read("xl/workbook.xml")))
    with warnings.catch_warnings(action="ignore"):
        values: Any = load_workbook(BytesIO(with_runs_marked(package, data)), read_only=True, data_only=True)
        formulas = load_workbook(BytesIO(data), read_only=True) if has_formulas else None
        return [
            Grid(
                sheet.title,
                counted_rows(_xlsx_rows(sheet, formulas and formulas[sheet.title], is_stale)),
                sheet.sheet_state != "visible",
                *hidden_in(package.read(sheet._worksheet_path, limits.UNPACKED_BYTES)),
            )
            for sheet in values.worksheets
        ]


def _xlsx_rows(sheet: Any, formulas: Any, is_stale: bool) -> Iterator[Row]:
    for each in filter(None, (sheet, formulas)):
        each.reset_dimensions()  # many programs state them wrongly
    written = formulas.iter_rows() if formulas else None
    styles: dict[int, Appearance | None] = {}

    def shown(cell: Any) -> str:
        if cell._style_id not in styles:
            styles[cell._style_id] = looks if (looks := _looks_of(cell)).shown("1") != "1" else None
        text, own = cell_text(cell.value, cell.number_format or ""), styles[cell._style_id]
        return own.shown(text) if own else text

    for number, cells in enumerate(sheet.iter_rows(), 1):
        texts = ["" if cell.value is None else shown(cell) for cell in cells]
        for at, cell in enumerate(next(written) if written else ()):
            is_missing = cells[at].value is None and cells[at].data_type not in ("s", "str")
            if cell.data_type == "f" and (is_missing or (is_stale and cells[at].value == 0)):
                texts[at] = NOT_CALCULATED
        yield Row(number, trimmed(texts))


def _looks_of(cell: Any) -> Appearance:
    font, fill = cell.font, cell.fill
    ground = _colour(fill.fgColor) if getattr(fill, "patternType", "") == "solid" else "white"
    is_hidden = bool(re.fullmatch(r'(?:""|\s)*(?:;(?:""|\s)*){2,3}', cell.number_format or ""))
    return Appearance(
        is_hidden, bool(font.strike), False, font.sz or 12, _colour(font.color) if font.color else None, ground
    )


def _colour(colour: Any) -> str | None:
    if colour.type == "rgb":
        return str(colour.rgb)[-6:]
    known = {("theme", 0): "white", ("theme", 1): "black", ("indexed", 9): "white", ("indexed", 8): "black"}
    return None if colour.tint else known.get((colour.type, colour.value))


def read_xls(data: bytes) -> list[Grid]:
    import xlrd

    try:
        with Path(os.devnull).open("w") as quiet:
            book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=quiet, ragged_rows=True)
    except xlrd.XLRDError as error:
        raise LiquetError("it is locked with a password" if "encrypted" in str(error) else "it is damaged") from error

    def text(cell: Any) -> str:
        own = book.xf_list[cell.xf_index]
        font, style = (
            book.font_list[own.font_index],
            getattr(book.format_map.get(own.format_key), "format_str", "") or "",
        )
        ground = book.colour_map.get(own.background.pattern_colour_index) if own.background.fill_pattern else (255,) * 3
        colours = (each and f"rgb{each}" for each in (book.colour_map.get(font.colour_index), ground))
        return Appearance(style == ";;;", bool(font.struck_out), False, font.height / 20, *colours).shown(
            plain(cell, style)
        )

    def plain(cell: Any, style: str) -> str:
        match cell.ctype:
            case xlrd.XL_CELL_DATE if re.search(r"\[[hms]+\]", style):
                return cell_text(timedelta(days=cell.value))
            case xlrd.XL_CELL_DATE:
                return cell_text(xlrd.xldate_as_datetime(cell.value, book.datemode))
            case xlrd.XL_CELL_BOOLEAN:
                return cell_text(bool(cell.value))
            case xlrd.XL_CELL_ERROR:
                return str(xlrd.error_text_from_code.get(cell.value, "#ERROR!"))
        return cell_text(cell.value, style)

    return [
        Grid(
            sheet.name,
            counted_rows(Row(at + 1, trimmed(map(text, sheet.row(at)))) for at in range(sheet.nrows)),
            bool(sheet.visibility),
            frozenset(at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden),
            frozenset(at for at, column in sheet.colinfo_map.items() if column.hidden),
        )
        for sheet in book.sheets()
    ]


def counted_rows(rows: Iterable[Row]) -> list[Row]:
    kept, cells = [], 0
    for row in rows:
        if (cells := cells + len(row.cells)) > limits.CELLS:
            raise LiquetError(f"a sheet has more than the limit of {limits.CELLS:,} cells")
        if row.number % 5000 == 0:
            progress()
        if row.cells:
            kept.append(row)
    return kept
