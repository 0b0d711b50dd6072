"""ODS and ODT."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from lxml import etree

from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft
from liquet.documents.formats.cell_text import cell_text
from liquet.documents.formats.workbooks import counted_rows
from liquet.documents.grid import Grid, Row, trimmed, write_table
from liquet.documents.package import Package, attribute, local
from liquet.errors import LiquetError

Element = etree._Element
_MOST_COLUMNS = 16384


def read_ods(data: bytes) -> list[Grid]:
    tables = _content(Package(data)).iterfind(".//{*}spreadsheet/{*}table")
    return [Grid(attribute(table, "name") or "", counted_rows(_rows(table))) for table in tables]


def read_odt(package: Package) -> Draft:
    draft = Draft()
    for body in _content(package).iterfind("{*}body/{*}text"):
        _write_blocks(draft, body)
    pictures = sorted(name for name in package.names if name.startswith("Pictures/"))
    draft.attachments += [
        Attachment(name.removeprefix("Pictures/"), package.read(name), inline=True) for name in pictures
    ]
    return draft


def _content(package: Package) -> Element:
    if "META-INF/manifest.xml" in package.names and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise LiquetError("it is locked with a password")
    return package.xml("content.xml")


def _write_blocks(draft: Draft, container: Element) -> None:
    for block in container:
        match local(block):
            case "p" if local(container) == "list-item":
                draft.line(f"- {_text(block)}")
            case "p" | "h" as name:
                draft.paragraph(_text(block), Kind.HEADING if name == "h" else None)
            case "table":
                headers = len(block.findall("{*}table-header-rows/{*}table-row"))
                write_table(draft, [row.cells for row in counted_rows(_rows(block))], headers)
            case "forms" if len(block):
                draft.leave_unread("it has form controls, whose answers are not read; save it as a PDF")
            case name if name != "tracked-changes":
                _write_blocks(draft, block)


def _rows(table: Element) -> Iterator[Row]:
    number = 1
    for row in table.iter("{*}table-row"):
        cells: list[str] = []
        for cell in row:
            cells += [_cell(cell)] * min(
                int(attribute(cell, "number-columns-repeated") or 1), _MOST_COLUMNS - len(cells)
            )
        repeats, kept = int(attribute(row, "number-rows-repeated") or 1), trimmed(cells)
        yield from (Row(number + each, kept) for each in range(repeats if kept else 0))
        number += repeats


def _cell(cell: Element) -> str:
    shown, value = (
        cell_text(" ".join(_text(each) for each in cell if local(each) != "annotation")),
        attribute(cell, "value"),
    )
    if shown.startswith(("#", "Err:")):
        return shown
    match attribute(cell, "value-type"):
        case "percentage" if value:
            return cell_text(Decimal(value), "0%")
        case "currency" | "float" if value:
            unit = attribute(cell, "currency") or re.sub(r"^[-−\d.,\s]*(?:E[-+]\d+)?|[\d.,\s]+$", "", shown)
            return cell_text(Decimal(value), "0" * len(shown) if re.fullmatch(r"0\d+", shown) else f'"{unit}"')
        case "date" if day := attribute(cell, "date-value"):
            return cell_text(datetime.fromisoformat(day))
        case "boolean":
            return cell_text(attribute(cell, "boolean-value") == "true")
    return shown


def _text(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        mark = {"s": " ", "tab": "\t", "line-break": "\n", "annotation": ""}.get(local(child))
        pieces += [_text(child) + " " * (local(child) == "p") if mark is None else mark, child.tail or ""]
    return "".join(pieces)
