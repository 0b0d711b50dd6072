"""A Word file as it reads with every tracked change accepted."""

import posixpath
import re
from collections.abc import Iterator

from lxml import etree

from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft
from liquet.documents.formats.blackout import is_blacked_out
from liquet.documents.grid import write_table
from liquet.documents.package import Package, attribute, local

Element = etree._Element

_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "sdtEndPr", "instrText", "delText", "sectPr", "tcPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOLS = {"FE": "☒", "FD": "☒", "78": "☒", "52": "☒", "54": "☒", "FC": "✓", "50": "✓", "B0": "°", "B7": "•"}
_SYMBOLS |= dict.fromkeys(("A8", "6F", "71", "A3", "72"), "☐") | {"B1": "±", "6D": "µ"}


def read_docx(package: Package) -> Draft:
    draft = Draft()
    main = next(name for name in sorted(package.names) if re.fullmatch(r"word/document\d*\.xml", name))
    parts = [
        name
        for pattern in ("header", "document", "footnotes", "endnotes", "footer")
        for name in _parts(package, pattern)
    ]
    seen: set[str] = set()
    for name in parts:
        root = package.xml(name)
        words = "".join(map(str, root.itertext()))
        if name == main or words not in seen:  # the first page's header often repeats the others'
            seen.add(words)
            _Part(package, name, draft).blocks(root)
            draft.gap()
    for name in _parts(package, "comments"):
        for comment in package.xml(name):
            if words := " ".join(_Part(package, name, draft).lines(comment)):
                draft.paragraph(f"Comment by {attribute(comment, 'author') or 'a reader'}: {words}", Kind.QUOTED)
    return draft


def _parts(package: Package, kind: str) -> list[str]:
    return sorted(name for name in package.names if re.fullmatch(rf"word/{kind}\d*\.xml", name))


def _is_on(properties: Element | None, name: str) -> bool:
    found = properties.find(f"{{*}}{name}") if properties is not None else None
    return found is not None and attribute(found, "val") not in ("0", "false", "off")


def _children(element: Element, *names: str) -> Iterator[Element]:
    """Through content controls and tracked insertions, which may wrap anything."""
    for child in element:
        if local(child) in names:
            yield child
        elif local(child) not in _SKIPPED and not _is_on(child.find("{*}sdtPr"), "showingPlcHdr"):
            yield from _children(child, *names)
        elif local(child) == "sdt" and "tc" in names:
            yield from child.iterfind(".//{*}tc")


class _Part:
    def __init__(self, package: Package, name: str, draft: Draft) -> None:
        self._package, self._draft = package, draft
        relations = f"word/_rels/{posixpath.basename(name)}.rels"
        found = package.xml(relations) if relations in package.names else ()
        self._targets = {each.get("Id"): each.get("Target", "") for each in found}
        self._boxes: list[Element] = []

    def blocks(self, container: Element) -> None:
        draft, carried, listing = self._draft, "", False
        for block in _children(container, "p", "tbl", "altChunk"):
            if local(block) == "tbl":
                self._table(block)
            elif local(block) == "altChunk":
                self._attach(attribute(block, "id"))
            elif block.find("{*}pPr/{*}rPr/{*}del") is not None:
                carried += self._text(block)  # the break after it is deleted
            else:
                text, carried = (carried + self._text(block)).rstrip(" \n"), ""
                style = attribute(block.find("{*}pPr/{*}pStyle"), "val") or ""
                heading = re.match(r"(?i)heading|title|berschrift|titre", style)
                item = not heading and block.find("{*}pPr/{*}numPr") is not None
                # Lines of a form, and items of a list, stay together.
                together = item or bool(re.match(r"[^.:]{1,60}[:\t]|[☒☐]", text))
                if not (together and listing):
                    draft.gap()
                draft.line("- " * bool(item and text.strip()) + text, Kind.HEADING if heading else None)
                listing = together
            while self._boxes:
                self.blocks(self._boxes.pop(0))
        draft.line(carried)

    def lines(self, container: Element) -> list[str]:
        return [text for each in _children(container, "p") if (text := self._text(each).strip())]

    def _table(self, table: Element) -> None:
        rows: list[list[str | None]] = []
        headers = 0
        for row in _children(table, "tr"):
            if row.find("{*}trPr/{*}del") is not None:
                continue
            cells: list[str | None] = []
            repeats = row.find("{*}trPr/{*}tblHeader")
            headers += headers == len(rows) and repeats is not None and attribute(repeats, "val") not in ("0", "false")
            for cell in _children(row, "tc"):
                if cell.find(".//{*}tbl") is not None:  # a table that lays out the page
                    write_table(self._draft, [*rows, cells])
                    rows, cells, headers = [], [], 0
                    self.blocks(cell)
                    continue
                merged = cell.find("{*}tcPr/{*}vMerge")
                goes_on = merged is not None and attribute(merged, "val") != "restart"
                above = rows[-1][len(cells)] if goes_on and rows and len(cells) < len(rows[-1]) else ""
                span = attribute(cell.find("{*}tcPr/{*}gridSpan"), "val") or "1"
                cells += [
                    "\n".join(self.lines(cell)) or above,
                    *[None] * (min(int(span), 63) - 1 if span.isdigit() else 0),
                ]
            rows.append(cells)
        write_table(self._draft, rows, headers)

    def _text(self, element: Element) -> str:
        return "".join(self._inline(child) for child in element).replace("~~~~", "")

    def _inline(self, element: Element) -> str:
        match name := local(element):
            case "t":
                return element.text or ""
            case "r":
                properties = element.find("{*}rPr")
                style = attribute(element.find("{*}rPr/{*}rStyle"), "val")
                text = "" if _is_on(properties, "vanish") or style == "PlaceholderText" else self._text(element)
                text = self._draft.blot(text) if _is_blacked_out(element) else text
                struck = text.strip() and (_is_on(properties, "strike") or _is_on(properties, "dstrike"))
                return f"~~{text}~~" if struck else text
            case "sdt" if (box := element.find("{*}sdtPr/{*}checkbox")) is not None:
                return "☒" if _is_on(box, "checked") else "☐"
            case "sdt" if _is_on(element.find("{*}sdtPr"), "showingPlcHdr"):
                return ""
            case "ffData":
                return _legacy_field(element)
            case "sym":
                return _SYMBOLS.get((attribute(element, "char") or "")[-2:].upper(), "")
            case "txbxContent":
                self._boxes.append(element)
            case "blip" | "imagedata" | "OLEObject":
                self._attach(attribute(element, "embed") or attribute(element, "id"), picture=name != "OLEObject")
            case "chart" | "relIds":
                self._draft.leave_unread("it has a chart or a diagram, whose words are not read")
            case _ if name in _CHARACTERS:
                return _CHARACTERS[name]
            case _ if name not in _SKIPPED:
                return self._text(element)
        return ""

    def _attach(self, relation: str | None, *, picture: bool = False) -> None:
        path = posixpath.normpath(posixpath.join("word", self._targets.get(relation, ""))).lstrip("/")
        if path in self._package.names:
            attachment = Attachment(posixpath.basename(path), self._package.read(path), inline=picture)
            if attachment not in self._draft.attachments:
                self._draft.attachments.append(attachment)


def _is_blacked_out(run: Element) -> bool:
    """Word turns words of no stated colour white on dark shading, but not under its highlighter."""
    ink = (attribute(run.find("{*}rPr/{*}color"), "val") or "auto").replace("auto", "")
    if marker := (attribute(run.find("{*}rPr/{*}highlight"), "val") or "none").replace("none", ""):
        return is_blacked_out(ink, marker)
    shadings = (
        (each.find(f"{{*}}{local(each)}Pr/{{*}}shd") for each in (run, *run.iterancestors("{*}p", "{*}tc")))
        if ink
        else ()
    )
    grounds = (attribute(each, "color" if attribute(each, "val") == "solid" else "fill") for each in shadings)
    return is_blacked_out(ink, next((each for each in grounds if each not in (None, "auto")), None))


def _legacy_field(field: Element) -> str:
    if (box := field.find("{*}checkBox")) is not None:
        return "☒" if _is_on(box, "checked" if box.find("{*}checked") is not None else "default") else "☐"
    entries = [attribute(each, "val") or "" for each in field.iterfind("{*}ddList/{*}listEntry")]
    chosen = attribute(field.find("{*}ddList/{*}result"), "val") or "0"
    entry = entries[int(chosen)] if chosen.isdigit() and int(chosen) < len(entries) else ""
    return "" if re.match(r"(?i)\W*(?:please )?(?:select|choose)\b", entry) else entry
