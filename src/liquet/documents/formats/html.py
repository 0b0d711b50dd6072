"""A web page, or the body of an e-mail, as a browser shows it. Nothing is fetched."""

import base64
import binascii
import re

from lxml import etree

from liquet.documents import limits
from liquet.documents.document import Kind
from liquet.documents.draft import Attachment, Draft
from liquet.documents.encoding import decode
from liquet.documents.formats.blackout import is_blacked_out
from liquet.documents.grid import write_table
from liquet.errors import LiquetError

Element = etree._Element

_UNSEEN = {"head", "script", "style", "template", "noscript", "svg", "button", "datalist"}
_HIDDEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_PARAGRAPHS = {"p", "ul", "ol", "dl", "section", "article", "fieldset", "form", "hr", "header", "footer", "figure"}
_LINES = {"div", "li", "dt", "tr", "legend", "address", "caption", "summary", "main", "nav", "center", "td", "th"}
_INLINE = {"span", "mark", "font", "b", "strong", "i", "em", "u"}
_RULE = re.compile(r"(?<![^{}])([^{}]+)\{([^{}]*)\}")
_COLOUR = re.compile(r"(?i)(?<![\w-])(color|background(?:-color)?)\s*:([^;!]+)")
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
        _black_out(root, draft)
        writer = _Writer(draft, mail)
        writer.element(root)
        writer.end_line()


def _black_out(root: Element, draft: Draft) -> None:
    """By the colours that elements give themselves, and plain rules for a tag, a class or an id."""
    sheets = re.sub(
        r"(?s)/\*.*?\*/|@media(?:[^{}]*\{){2}.*?\}\s*\}", "", " ".join(e.text or "" for e in root.iter("style"))
    )
    rules = {
        name.strip(): rule
        for names, rule in _RULE.findall(sheets)
        for name in names.split(",")
        if "color" in rule or "background" in rule
    }
    waiting: list[tuple[Element, str | None, str | None]] = [(root, None, None)]
    while waiting:
        element, ink, ground = waiting.pop()
        own = [*(f".{each}" for each in element.get("class", "").split()), f"#{element.get('id')}"]
        names = [str(element.tag), *(tag + each for each in own for tag in ("", str(element.tag)))]
        ink, ground = element.get("color", ink), element.get("bgcolor", ground)
        for key, value in _COLOUR.findall(
            ";".join([*(rules.get(each, "") for each in names), element.get("style", "")])
        ):
            ink, ground = (value.strip(), ground) if key.lower() == "color" else (ink, value.strip())
        # Words of no known colour on a dark page have theirs from a rule that is not followed here.
        if (ink or element.tag in _INLINE) and element.tag not in _UNSEEN and is_blacked_out(ink, ground):
            element.text = draft.blot(element.text or "")
            for child in element:
                child.tail = draft.blot(child.tail or "")
        known = ground if ink or element.tag in _INLINE else None
        waiting += [(child, ink, known) for child in element]


class _Writer:
    def __init__(self, draft: Draft, mail: bool) -> None:
        self._draft, self._mail = draft, mail
        self._line = ""

    def end_line(self, kind: Kind | None = None) -> None:
        self._draft.line(re.sub(" +", " ", self._line).strip(" "), kind)
        self._line = ""

    def element(self, element: Element) -> None:
        tag, style = str(element.tag), element.get("style", "")
        if tag in _UNSEEN or element.get("hidden") is not None or _HIDDEN.search(style):
            return
        if tag in ("del", "s", "strike") or "line-through" in style:
            self._line += f"~~{self._words(element)}~~"
        elif tag in ("input", "select", "textarea"):
            self._line += f" {_entry(element)} "
        elif tag == "br":
            self._break(gap=not self._line.strip())
        elif tag in ("img", "iframe", "object", "embed"):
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
        else:
            self._block(element, tag)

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
        for child in element:
            self.element(child)
            self._line += re.sub(r"\s+", " ", child.tail or "")

    def _break(self, *, gap: bool = True) -> None:
        self.end_line()
        if gap:
            self._draft.gap()

    def _words(self, element: Element) -> str:
        inner = _Writer(Draft(unread=self._draft.unread, attachments=self._draft.attachments), self._mail)
        inner._inside(element)
        inner.end_line()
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
            for cell in () if _HIDDEN.search(row.get("style", "")) else row.iterchildren("td", "th"):
                while (held := spanning.get(len(cells))) and held[1] > len(rows):
                    cells.append(held[0])
                spanning[len(cells)] = self._words(cell), len(rows) + _span(cell, "rowspan")
                cells += [spanning[len(cells)][0], *[None] * (_span(cell, "colspan") - 1)]
            rows.append(cells)
        write_table(self._draft, rows, headers)

    def _embedded(self, element: Element) -> None:
        source = element.get("src") or element.get("data") or ""
        if element.tag != "img":
            self._draft.leave_unread("it embeds another page or file, which is not fetched")
        elif found := re.match(r"data:image/(\w+);base64,", source):
            try:
                name = f"picture-{len(self._draft.attachments) + 1}.{found[1]}"
                self._draft.attachments.append(Attachment(name, base64.b64decode(source[found.end() :]), inline=True))
            except binascii.Error:
                self._draft.leave_unread("one of its pictures is damaged")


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
