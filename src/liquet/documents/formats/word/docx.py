"""A Word file as it reads with every tracked change accepted."""

import posixpath
import re
from collections.abc import Iterator

from lxml import etree

from liquet.documents.appearance import Appearance, raised
from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft
from liquet.documents.formats.word.own_form import WordForm
from liquet.documents.formats.word.styles import Styles, symbol
from liquet.documents.grid import write_table
from liquet.documents.own_forms import write_form
from liquet.documents.zip_package import Package, attribute, local

Element = etree._Element

_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "sdtEndPr", "instrText", "delText", "sectPr", "tcPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PROMPT = Appearance(hidden=True)  # "Choose an item" is no answer
_CHART = "it has a chart or a diagram, whose words are not read"
_EQUATIONS = {"f": " {}/{} ", "sSup": "{}{}", "rad": "{}√{}", "d": "({})"}


def read_docx(package: Package) -> Draft:
    draft, styles, form = Draft(), Styles(package), WordForm.of(package)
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
            part = _Part(package, name, draft, styles)
            if form and (answers := form.take(root, part.seen)):
                write_form(draft, form.legend, answers)
            part.blocks(root)
            draft.gap()
    for name in _parts(package, "comments"):
        for comment in package.xml(name):
            words = " ".join(_Part(package, name, draft, styles).lines(comment))
            draft.comment(words, f" by {attribute(comment, 'author') or 'a reader'}")
    if any(re.match(r"word/(?:charts|diagrams)/", each) for each in package.names):
        draft.leave_unread(_CHART)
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
    def __init__(self, package: Package, name: str, draft: Draft, styles: Styles) -> None:
        self._package, self._draft, self._styles = package, draft, styles
        relations = f"word/_rels/{posixpath.basename(name)}.rels"
        found = package.xml(relations) if relations in package.names else ()
        self._targets = {each.get("Id"): each.get("Target", "") for each in found}
        self._boxes: list[Element] = []

    def seen(self, paragraph: Element) -> str:
        return str(self._draft.seen([self._text(paragraph)])[0])

    def blocks(self, container: Element) -> None:
        draft, carried, listing = self._draft, "", False
        controls = (each for each in container.iter("{*}sdt") if each.find("{*}sdtContent/{*}p") is not None)
        prompts = (each for each in controls if _is_on(each.find("{*}sdtPr"), "showingPlcHdr"))
        draft.seen([self._inline(each) for each in prompts])  # kept among the unseen words, and left out of the text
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
                number = self._styles.number_of(block)
                item = bool(number) and not heading
                # Lines of a form, and items of a list, stay together.
                together = item or bool(re.match(r"[^.:]{1,60}[:\t]|[☒☐]", text))
                if not (together and listing):
                    draft.gap()
                [text] = draft.seen([text])
                draft.line(f"{number} {text}" if number and text.strip() else text, Kind.HEADING if heading else None)
                listing = together
            while self._boxes:
                self.blocks(self._boxes.pop(0))
        draft.line(carried)

    def lines(self, container: Element) -> list[str]:
        numbered = ((self._styles.number_of(each), self._text(each).strip()) for each in _children(container, "p"))
        return [f"{number} {text}" if number not in (None, "-") else text for number, text in numbered if text]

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
                style = attribute(element.find("{*}rPr/{*}rStyle"), "val")
                text = self._text(element)
                return _PROMPT.shown(text) if style == "PlaceholderText" else self._styles.shown(element, text)
            case _ if name in _EQUATIONS:
                parts = [self._text(each) for each in element if not local(each).endswith("Pr")]
                parts[1:] = map(raised, parts[1:]) if name == "sSup" else parts[1:]
                return _EQUATIONS[name].format(*[",".join(parts)] if name == "d" else [*parts, "", ""])
            case "sdt" if (box := element.find("{*}sdtPr/{*}checkbox")) is not None:
                return "☒" if _is_on(box, "checked") else "☐"
            case "sdt" if _is_on(element.find("{*}sdtPr"), "showingPlcHdr"):
                return _PROMPT.shown(" ".join(each.text or "" for each in element.iter("{*}t")))
            case "ffData":
                return _legacy_field(element)
            case "sym":
                return symbol(attribute(element, "font") or "", int(attribute(element, "char") or "0", 16))
            case "txbxContent":
                self._boxes.append(element)
            case "blip" | "imagedata" | "OLEObject":
                self._attach(attribute(element, "embed") or attribute(element, "id"), picture=name != "OLEObject")
            case "chart" | "relIds":
                self._draft.leave_unread(_CHART)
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


def _legacy_field(field: Element) -> str:
    if (box := field.find("{*}checkBox")) is not None:
        return "☒" if _is_on(box, "checked" if box.find("{*}checked") is not None else "default") else "☐"
    entries = [attribute(each, "val") or "" for each in field.iterfind("{*}ddList/{*}listEntry")]
    chosen = attribute(field.find("{*}ddList/{*}result"), "val") or "0"
    entry = entries[int(chosen)] if chosen.isdigit() and int(chosen) < len(entries) else ""
    return _PROMPT.shown(entry) if re.match(r"(?i)\W*(?:please )?(?:select|choose)\b", entry) else entry
