"""A web page, or the body of an e-mail, as a browser shows it. Nothing is fetched."""

import base64
import binascii
import re
from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import unquote

from lxml import etree

from liquet import limits
from liquet.documents.appearance import Appearance, without_marks
from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft, Shown
from liquet.documents.encoding import decode
from liquet.documents.formats.web_pages.boxes import Place, lines_of, place_of
from liquet.documents.formats.web_pages.css import looks_of
from liquet.documents.formats.web_pages.xbrl import mark_tags, placed
from liquet.documents.grid import write_table
from liquet.errors import LiquetError

Element = etree._Element

_UNSEEN = {"head", "script", "style", "template", "noscript", "button", "datalist", "ix:header"}
_EMBEDDED = ("img", "iframe", "object", "embed")
_PARAGRAPHS = {"p", "ul", "ol", "dl", "section", "article", "fieldset", "form", "hr", "header", "footer", "figure"}
_LINES = {"div", "li", "dt", "tr", "legend", "address", "caption", "summary", "main", "nav", "center", "td", "th"}
_LONGEST_CELL = 150  # characters, of a box that stands beside another
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDTH = re.compile(r"(?<![\w-])width: ?(\d{1,5})(?:px)?\s*(?:;|$)")
_CHARSET = re.compile(rb"(?i)<meta[^>]{0,200}charset=[\"']?([\w-]+)")


def read_html(data: bytes) -> Draft:
    limits.check_size(len(data), limits.XML_BYTES)
    declared = _CHARSET.search(data, 0, 4096)
    draft = Draft()
    write_html(draft, decode(data, declared[1].decode() if declared else None))
    return draft


def write_html(draft: Draft, markup: str, *, mail: bool = False) -> None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode("utf-8", "replace"), parser) if markup.strip() else None
    if any("depth" in each.message.lower() or "limit" in each.message.lower() for each in parser.error_log):
        raise LiquetError("its markup is nested too deeply, or has a part that is too long")
    if root is not None:
        tags, places = mark_tags(root), _show_looks(root)
        marked = _written(root, Draft(), places, mail=mail).text if tags else ""
        for each in root.iter() if tags else ():
            each.text, each.tail = (words and without_marks(words) for words in (each.text, each.tail))
        _written(root, draft, places, mail=mail)
        draft.tags += placed(tags, marked, draft.text) if tags else []


def _written(root: Element, draft: Draft, places: dict[Element, Place], *, mail: bool) -> Draft:
    writer = _Writer(draft, mail, places)
    writer.element(root)
    writer.end_line()
    return draft


def _show_looks(root: Element) -> dict[Element, Place]:
    """Rewrites each piece of text, and each form's answer, as it looks. Returns the boxes that have places."""
    places = {}
    for element, looks, style in list(looks_of(root)):
        if element.tag in ("input", "select", "textarea"):
            element.set("shown", looks.shown(_entry(element)))
        elif element.tag not in _UNSEEN and element.tag not in ("option", "optgroup"):
            is_flowing = element.tag != "pre" and next(element.iterancestors("pre"), None) is None
            element.text = _shown(looks, element.text, is_flowing)
            for child in element:
                child.tail = _shown(looks, child.tail, is_flowing)
        if looks.hidden:
            element.set("unseen", "")
        elif place := place_of(style, looks.size):
            places[element] = place
        if style.get("display") in ("table-cell", "inline-block") or style.get("float") == "left":
            element.set("beside", "")
        for child in element if style.get("display") == "flex" and style.get("flex-direction", "row") == "row" else ():
            child.set("beside", "")
    return places


def _shown(looks: Appearance, text: str | None, is_flowing: bool) -> str | None:
    text = text and _NOT_IN_XML.sub("\ufffd", re.sub(r"\s+", " ", text) if is_flowing else text)
    return text and looks.shown(text)


class _Unsorted(Draft):
    def seen(self, texts: Sequence[Any]) -> list[Any]:
        return list(texts)


class _Writer:
    def __init__(self, draft: Draft, mail: bool, places: dict[Element, Place], *, in_a_box: bool = False) -> None:
        self._draft, self._mail, self._places, self._in_a_box = draft, mail, places, in_a_box
        self._line = ""

    def end_line(self, kind: Kind | None = None) -> None:
        self._draft.line(re.sub(" +", " ", self._line).replace("~~~~", "").strip(" "), kind)
        self._line = ""

    def element(self, element: Element) -> None:
        tag = str(element.tag)
        if tag in _UNSEEN or (tag in _EMBEDDED and element.get("unseen") is not None):
            return
        if self._in_a_box and element in self._places:
            return
        if tag in ("input", "select", "textarea"):
            self._line += f" {element.get('shown', '')} "
        elif tag == "svg":
            if any("".join(map(str, each.itertext())).strip() for each in element.iter("text")):
                self._draft.leave_unread("it has a drawing or a chart, whose words are not read")
        elif tag == "br":
            self._break(gap=not self._line.strip())
        elif tag in _EMBEDDED:
            self._embedded(element)
        elif tag == "pre":
            self._break()
            self._draft.paragraph("".join(map(str, element.itertext())))
        elif tag == "table" and element.find(".//table") is None and _is_tabular(element):
            self._table(element)
        elif tag == "blockquote" and self._mail:
            self._break()
            with self._draft.region(Kind.QUOTED):
                self._inside(element)
                self._break()
        elif cells := self._side_by_side(element):
            self._break(gap=False)
            self._draft.row(cells)
        else:
            self._block(element, tag)

    def _side_by_side(self, row: Element) -> list[str]:
        """Its parts, where each is one short line: cells that hold tables of their own, or boxes in a row."""
        parts = [each for each in row if each.get("unseen") is None]
        is_a_row = row.tag == "tr" or (row.tag in _LINES and all(each.get("beside") is not None for each in parts))
        if not is_a_row or len(parts) < 2 or any((each or "").strip() for each in (row.text, *(e.tail for e in row))):
            return []
        texts = [" ".join("".join(map(str, each.itertext())).split()) for each in parts]
        has_rows = any(len(each.findall(".//tr")) > 1 or each.find(".//img") is not None for each in parts)
        if has_rows or any(len(without_marks(each)) > _LONGEST_CELL for each in texts) or len(parts) < len(row):
            return []
        lines = [[each for each in self._words(part).split("\n") if each] for part in parts]
        if any(len(own) > 2 for own in lines):
            return []
        return [" ".join(" ".join(own).split()) for own in lines]

    def _block(self, element: Element, tag: str) -> None:
        heading = re.fullmatch("h[1-6]", tag)
        apart = bool(heading) or tag in _PARAGRAPHS or tag in ("table", "blockquote")
        if (apart or tag in _LINES) and self._line != "- ":
            self._break(gap=apart)
        self._line += {"li": "- ", "dd": "\t"}.get(tag, "")
        self._inside(element)
        if apart or (tag in _LINES and tag != "dt") or tag == "dd":
            self.end_line(Kind.HEADING if heading else None)
            self._break(gap=apart)

    def _inside(self, element: Element) -> None:
        self._line += re.sub(r"\s+", " ", element.text or "")
        boxes = [] if self._in_a_box else [each for each in element if each in self._places]
        if boxes and len(boxes) < 2 and not any(each in self._places for each in boxes[0].iterdescendants()):
            boxes = []
        for child in element:
            if boxes and child is boxes[0]:
                self._boxes(boxes)
            if not (boxes and child in self._places):
                self.element(child)
            self._line += re.sub(r"\s+", " ", child.tail or "")

    def _boxes(self, boxes: list[Element]) -> None:
        self._break()
        for line in lines_of(boxes, self._places, partial(self._words, in_a_box=True)):
            if line:
                self._draft.line(line)
            else:
                self._draft.gap()
        self._draft.gap()

    def _break(self, *, gap: bool = True) -> None:
        self.end_line()
        if gap:
            self._draft.gap()

    def _words(self, element: Element, *, in_a_box: bool = False) -> str:
        """Still with their marks, so that a whole row is kept where a cell is unseen."""
        draft = _Unsorted(unread=self._draft.unread, attachments=self._draft.attachments)
        inner = _Writer(draft, self._mail, self._places, in_a_box=in_a_box or self._in_a_box)
        inner._inside(element)
        inner.end_line()
        self._draft.pictures |= {
            key: e._replace(at=self._draft.next_offset()) for key, e in inner._draft.pictures.items()
        }
        return inner._draft.text.strip()

    def _table(self, table: Element) -> None:
        self._break()
        for caption in table.iterfind("caption"):
            self._draft.paragraph(self._words(caption), Kind.HEADING)
        rows: list[list[str | None]] = []
        headers = 0
        spanning: dict[int, tuple[str, int]] = {}
        for row in table.iter("tr"):
            cells: list[str | None] = []
            headers += headers == len(rows) and _is_header(row)
            for cell in row.iterchildren("td", "th"):
                while (held := spanning.get(len(cells))) and held[1] > len(rows):
                    cells.append(held[0])
                spanning[len(cells)] = self._words(cell), len(rows) + _span(cell, "rowspan")
                cells += [spanning[len(cells)][0], *[None] * (_span(cell, "colspan") - 1)]
            rows.append(cells)
        write_table(self._draft, rows, headers)

    def _embedded(self, element: Element) -> None:
        source = element.get("src") or element.get("data") or ""
        if element.tag != "img":
            return self._draft.leave_unread("it embeds another page or file, which is not fetched")
        content_id = unquote(source[4:]) if source.lower().startswith("cid:") else ""
        if found := re.match(r"data:image/(\w+);base64,", source):
            content_id = f"picture-{len(self._draft.attachments) + 1}.{found[1]}"
            try:
                data = base64.b64decode(source[found.end() :])
                self._draft.attachments.append(Attachment(content_id, data, inline=True, content_id=content_id))
            except binascii.Error:
                self._draft.leave_unread("one of its pictures is damaged")
        if content_id:
            width = _WIDTH.search(f"{element.get('style', '')};width:{element.get('width', '')}")
            at = self._draft.next_offset() + len(self._line)
            self._draft.pictures[content_id] = Shown(at, int(width[1]) if width else 0, element.get("alt", ""))
        return None


def _is_tabular(table: Element) -> bool:
    return any(len(row.findall("td")) + len(row.findall("th")) > 1 for row in table.iter("tr"))


def _is_header(row: Element) -> bool:
    if next(row.iterancestors("thead"), None) is not None:
        return True
    return row.find("th") is not None and not any("".join(map(str, e.itertext())).strip() for e in row.iterfind("td"))


def _span(cell: Element, name: str) -> int:
    written = cell.get(name, "")
    return max(1, min(int(written), 100)) if written.isdecimal() and len(written) < 6 else 1


def _entry(field: Element) -> str:
    kind = field.get("type", "text").lower()
    if field.tag == "select":
        return "; ".join(each.text or "" for each in field.iter("option") if each.get("selected") is not None)
    if field.tag == "textarea":
        return " ".join((field.text or "").split())
    if kind in ("checkbox", "radio"):
        return "☐" if field.get("checked") is None else "☒"
    return "" if kind in ("hidden", "submit", "button", "reset", "password", "image") else field.get("value", "")
