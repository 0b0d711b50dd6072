"""ODS and ODT."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from lxml import etree

from liquet.documents.appearance import Appearance
from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft
from liquet.documents.formats.open_styles import Styles
from liquet.documents.formats.spreadsheets.cell_text import cell_text
from liquet.documents.formats.spreadsheets.workbooks import counted_rows
from liquet.documents.grid import Grid, Row, trimmed, write_table
from liquet.documents.zip_package import Package, attribute, local
from liquet.errors import LiquetError

Element = etree._Element
_MOST_COLUMNS = 16384
_PLAIN = Appearance(ink=None)
_MARKS = {"s": " ", "tab": "\t", "line-break": "\n", "annotation": "", "note-body": ""}


def read_ods(data: bytes) -> list[Grid]:
    styles = Styles(package := Package(data), content := _content(package))
    return [_grid(styles, table) for table in content.iterfind(".//{*}spreadsheet/{*}table")]


def read_odt(package: Package) -> Draft:
    draft, styles = Draft(), Styles(package, content := _content(package))
    margins = (
        each for each in styles.shared.iterfind(".//{*}master-page/*") if local(each).startswith(("header", "footer"))
    )
    for part in (*content.iterfind("{*}body/{*}text"), *content.iter("{*}note-body"), *margins):
        _write_blocks(draft, styles, part, _PLAIN)
    add_comments(draft, content)
    if content.find(".//{*}object") is not None:
        draft.leave_unread("it has a chart or another object, whose words are not read")
    pictures = sorted(name for name in package.names if name.startswith("Pictures/"))
    draft.attachments += [
        Attachment(name.removeprefix("Pictures/"), package.read(name), inline=True) for name in pictures
    ]
    return draft


def add_comments(draft: Draft, content: Element) -> None:
    for note in content.iter("{*}annotation"):
        draft.comment(" ".join("".join(map(str, each.itertext())) for each in note.iter("{*}p")))


def _content(package: Package) -> Element:
    if "META-INF/manifest.xml" in package.names and b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise LiquetError("it is locked with a password")
    return package.xml("content.xml")


def _write_blocks(draft: Draft, styles: Styles, container: Element, looks: Appearance) -> None:
    for block in container:
        match local(block):
            case "p" if local(container) == "list-item":
                draft.line("- " * (block not in styles.numbers) + _text(styles, block, looks))
            case "p" | "h" as name:
                draft.paragraph(_text(styles, block, looks), Kind.HEADING if name == "h" else None)
            case "table":
                headers = len(block.findall("{*}table-header-rows/{*}table-row"))
                write_table(draft, [row.cells for row in counted_rows(_rows(styles, block, looks))], headers)
            case "forms" if len(block):
                draft.leave_unread("it has form controls, whose answers are not read; save it as a PDF")
            case name if name != "tracked-changes":
                _write_blocks(draft, styles, block, styles.applied(block, looks))


def _grid(styles: Styles, table: Element) -> Grid:
    def hidden(tag: str, repeats: str, first: int) -> Iterator[int]:
        for each in table.iter(tag):
            count = int(attribute(each, repeats) or 1)
            if attribute(each, "visibility") in ("collapse", "filter"):
                yield from range(first, first + min(count, _MOST_COLUMNS))
            first += count

    rows, columns = (
        hidden("{*}table-row", "number-rows-repeated", 1),
        hidden("{*}table-column", "number-columns-repeated", 0),
    )
    name, is_hidden = attribute(table, "name") or "", styles.setting(table, "display") == "false"
    return Grid(name, counted_rows(_rows(styles, table, _PLAIN)), is_hidden, frozenset(rows), frozenset(columns))


def _rows(styles: Styles, table: Element, looks: Appearance) -> Iterator[Row]:
    number = 1
    for row in table.iter("{*}table-row"):
        cells: list[str] = []
        for cell in row:
            cells += [_cell(styles, cell, styles.applied(cell, looks))] * min(
                int(attribute(cell, "number-columns-repeated") or 1), _MOST_COLUMNS - len(cells)
            )
        repeats, kept = int(attribute(row, "number-rows-repeated") or 1), trimmed(cells)
        yield from (Row(number + each, kept) for each in range(repeats if kept else 0))
        number += repeats


def _cell(styles: Styles, cell: Element, looks: Appearance) -> str:
    def words(seen: Appearance) -> str:
        return cell_text(" ".join(_text(styles, each, seen) for each in cell if local(each) != "annotation"))

    typed = _typed(cell, words(_PLAIN)) if attribute(cell, "value-type") not in (None, "string") else None
    return words(looks) if typed is None else looks._replace(hidden=looks.hidden or not len(cell)).shown(typed)


def _typed(cell: Element, shown: str) -> str | None:
    value = attribute(cell, "value")
    match attribute(cell, "value-type"):
        case _ if shown.startswith(("#", "Err:")) or re.search(r"(?i)\d ?(?:k|m|bn)\b", shown):
            return None  # the sign after it may scale it
        case "percentage" if value:
            return cell_text(Decimal(value), "0%")
        case "currency" | "float" if value:
            unit = attribute(cell, "currency") or re.sub(r"^[-−\d.,\s]*(?:E[-+]\d+)?|[\d.,\s]+$", "", shown)
            return cell_text(Decimal(value), "0" * len(shown) if re.fullmatch(r"0\d+", shown) else f'"{unit}"')
        case "date" if day := attribute(cell, "date-value"):
            return cell_text(datetime.fromisoformat(day))
        case "boolean":
            return cell_text(attribute(cell, "boolean-value") == "true")
    return None


def _text(styles: Styles, element: Element, above: Appearance) -> str:
    looks = styles.applied(element, above)
    is_numbered = element in styles.numbers and element.find("{*}number") is None  # some programs do store it
    pieces = [looks.shown(f"{styles.numbers[element]} " if is_numbered else ""), looks.shown(element.text or "")]
    for child in element:
        mark = _MARKS.get(local(child))
        pieces.append(_text(styles, child, looks) + " " * (local(child) == "p") if mark is None else mark)
        pieces.append(looks.shown(child.tail or ""))
    return "".join(pieces).replace("~~~~", "")
