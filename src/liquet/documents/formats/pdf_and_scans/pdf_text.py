"""A PDF page's own words, and what was entered on it, with their places."""

import ctypes
import itertools
import math
import re
import struct
import unicodedata
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pypdfium2.raw as raw

from liquet.documents.appearance import BLOT
from liquet.documents.formats.pdf_and_scans.drawn import Edges, address_of, by_address, edges_of, overlap
from liquet.documents.formats.pdf_and_scans.hidden_text import HiddenText
from liquet.documents.formats.pdf_and_scans.words import Word

_BOX = struct.Struct("4f")
_BOX_OF = by_address(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p)
_ANGLE_OF = by_address(raw.FPDFText_GetCharAngle, ctypes.c_float)
_WORD = re.compile(r"[^\s\x00\x02\ufffe]+[\x02\ufffe]?")
_GLYPHS = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "\uf0b7": "•", "\uf0a7": "•", "\uf0b0": "°", "\uf0fc": "✓"}
    | dict.fromkeys("\uf0fe\uf0fd\uf078\uf052", "☒")
    | dict.fromkeys("\uf0a8\uf06f\uf071\uf0a3", "☐")
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
_WORDLESS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_REDACT)
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_ENTRIES = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


class PageText:
    def __init__(self, page: Any, *, has_layers: bool = False) -> None:
        self._page = page
        self._box = page.get_bbox()
        text_page = page.get_textpage()
        self.covers = HiddenText(page, has_layers=has_layers)
        hidden = self.covers.hidden_letters(text_page.raw)
        found, unseen = list(_words(text_page.raw, hidden, self.covers.unseen)), bool(hidden or self.covers.unseen)
        every = list(_words(text_page.raw, set(), set())) if unseen else []
        text_page.close()
        if hidden:  # a person sees nothing where a patch has the paper's colour, or has other words on it
            seen = [box for text, box, _ in found if text != BLOT]
            found = [each for each in found if each[0] != BLOT or not self._is_patched(each[1], seen)]
        is_more_than_a_glyph = len(hidden) > 1 or any(BLOT in text for text, *_ in found if hidden)
        self.hides_words = is_more_than_a_glyph or self.covers.hides_a_scan()
        turns = Counter([turn for _, _, turn in found if turn is not None])
        self.turn = max(turns, key=turns.__getitem__, default=0)
        left, bottom, right, top = self._box
        self.width, self.height = (top - bottom, right - left) if self.turn % 2 else (right - left, top - bottom)
        self.words = [self.placed(text, box) for text, box, turn in found if turn == self.turn]
        self._strike([self.placed("", each) for each in self.covers.rules])
        self.with_unseen = [self.placed(text, box) for text, box, turn in every if turn is not None]
        self.comments: list[str] = []
        self.files: list[Any] = []
        # A stamp or a note up the margin would break every line that it crosses.
        self.asides = [" ".join(text for text, _, turn in found if turn != self.turn)]

    def _strike(self, rules: list[Word]) -> None:
        middles = sorted(((each.top + each.bottom) / 2, each.left, each.right) for each in rules)
        for word in self.words if middles else ():
            low, high = (bisect_left(middles, (word.top + share * word.height,)) for share in (0.36, 0.68))
            crossed = sum(max(0, min(right, word.right) - max(left, word.left)) for _, left, right in middles[low:high])
            if crossed > 0.6 * (word.right - word.left) and not word.text.startswith("_"):
                word.text = f"~~{word.text}~~"

    def _is_patched(self, box: Edges, seen: list[Edges]) -> bool:
        return self.covers.is_blank(box) or any(overlap(box, each) for each in seen)

    def placed(self, text: str, box: tuple[float, ...]) -> Word:
        """With the page turned so that most of its text is upright."""
        left, bottom, right, top = self._box
        x0, y0, x1, y1 = box[0] - left, top - box[3], box[2] - left, top - box[1]
        if self.turn:
            width, height = right - left, top - bottom
            for _ in range(self.turn):
                x0, y0, x1, y1, width, height = y0, width - x1, y1, width - x0, height, width
        return Word(text, x0, y0, x1, y1 if y1 > y0 + 1 else y0 + 1)

    def add_annotations(self, form: Any) -> None:
        for index in range(raw.FPDFPage_GetAnnotCount(self._page.raw)):
            note = raw.FPDFPage_GetAnnot(self._page.raw, index)
            kind, place = raw.FPDFAnnot_GetSubtype(note), self.placed("", edges := edges_of(note))
            if raw.FPDFAnnot_GetFlags(note) & (raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW):
                pass
            elif kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT) and self.covers.is_under_annotation(edges):
                self.hides_words = True
                self._enter(BLOT, place, "")
            elif kind == raw.FPDF_ANNOT_HIGHLIGHT and any(BLOT in each.text for each in self._under(place)):
                pass  # its note often repeats the words
            elif kind == raw.FPDF_ANNOT_WIDGET and form:
                self._add_field(form, note, place)
            elif kind == raw.FPDF_ANNOT_FILEATTACHMENT:
                self.files.append(raw.FPDFAnnot_GetFileAttachment(note))
            elif kind not in _WORDLESS and (words := _string(raw.FPDFAnnot_GetStringValue, note, b"Contents")):
                is_callout = _string(raw.FPDFAnnot_GetStringValue, note, b"IT") == "FreeTextCallout"
                if kind == raw.FPDF_ANNOT_FREETEXT and not is_callout:
                    self._enter(words, place, "")
                else:
                    self.comments.append(words)
            raw.FPDFPage_CloseAnnot(note)

    def _add_field(self, form: Any, note: Any, place: Word) -> None:
        kind = raw.FPDFAnnot_GetFormFieldType(form, note)
        name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, note) or _string(
            raw.FPDFAnnot_GetFormFieldName, form, note
        )
        if kind in _BOXES:
            self.words = [word for word in self.words if len(word.text) > 1 or not word.is_inside(place)]
            self._enter("☒" if raw.FPDFAnnot_IsChecked(form, note) else "☐", place, name)
        elif kind in _ENTRIES:
            value = _string(raw.FPDFAnnot_GetFormFieldValue, form, note)
            for option in range(
                max(0, raw.FPDFAnnot_GetOptionCount(form, note)) * (kind == raw.FPDF_FORMFIELD_COMBOBOX)
            ):
                if raw.FPDFAnnot_IsOptionSelected(form, note, option):
                    value = _string(raw.FPDFAnnot_GetOptionLabel, form, note, option)
            self._enter(value, place, name)

    def _enter(self, value: str, place: Word, name: str) -> None:
        """Beside or under its printed label; or, where it has none, after the field's own name."""
        printed = [word for word in self.words if not word.entered]
        beside = [
            word
            for word in printed
            if place.top - 3 < (word.top + word.bottom) / 2 < min(place.bottom, place.top + 30) + 3
        ]
        nearest = min(beside, key=lambda word: abs(word.right - place.left), default=None)
        above = any(
            0 <= place.top - word.top < 30 and word.right > place.left and word.left < place.right for word in printed
        )
        if not (nearest or above) and name:
            value = f"{name}: {value}"
        for word in beside:
            if "__" in word.text and word.right > place.left and word.left < place.right:
                # The rule that the value is written on, perhaps with a word before it or a comma after it.
                before, after = word.text.partition("_")[0], word.text.rpartition("_")[2]
                self.words.append(Word(after, place.right, word.top, place.right + 1, word.bottom))
                word.text, word.right = before, min(word.right, max(place.left, word.left) - 1)
        label = max(
            (word for word in beside if word.text and word.right <= place.left + 3),
            key=lambda word: word.right,
            default=None,
        )
        if label and len(beside) < 9 and label.text[-1].isalnum() and value not in ("☒", "☐"):
            label.text += ":"
        self.words = [word for word in self.words if word.text]
        top, bottom = (nearest.top, nearest.bottom) if nearest else (place.top, min(place.bottom, place.top + 12))
        if value:
            self.words.append(Word(value, place.left, top, place.right, bottom, entered=True))

    def _under(self, place: Word) -> list[Word]:
        return [word for word in self.words if word.is_inside(place)]


def _words(text_page: Any, hidden: set[int], unseen: set[int]) -> Iterator[tuple[str, Edges, int | None]]:
    """Each word, its box, and its quarter turns clockwise. Asking for a box is slow, so only its ends are asked."""
    count = raw.FPDFText_CountChars(text_page)
    buffer = (ctypes.c_ushort * (2 * count + 2))()
    length = raw.FPDFText_GetText(text_page, 0, count, buffer) if count > 0 else 1
    text = bytes(buffer)[: 2 * length - 2].decode("utf-16-le", "replace")
    if len(text) != count:
        codes = (raw.FPDFText_GetUnicode(text_page, at) for at in range(count))
        text = "".join(chr(code) if code < 0x110000 and not 0xD800 <= code < 0xE000 else "\ufffd" for code in codes)
    if unseen:
        text = "".join(" " if at in unseen else each for at, each in enumerate(text))
    pending = _measured(text_page, [found.span() for found in _WORD.finditer(text)])[::-1]
    while pending:
        (start, end), (left, top, right, bottom), (last_left, last_top, last_right, last_bottom), angle = pending.pop()
        turn, size = _turn(angle) if angle else 0, top - bottom
        strays = abs(bottom - last_bottom) > 0.6 * size or not -1 < last_left - left < 1.2 * size * (end - start)
        is_raised = last_bottom - bottom > 0.15 * size and last_top - last_bottom < 0.9 * size
        if turn == 0 and (strays or is_raised) and end - start > 1:
            # Pieces from two places that the file happens to print one after the other.
            middle = (start + end) // 2
            pending += _measured(text_page, [(middle, end), (start, middle)])
        else:
            box = left, bottom, last_right, top
            if not (left <= last_left and right <= last_right and bottom == last_bottom and top == last_top):
                box = min(left, last_left), min(bottom, last_bottom), max(right, last_right), max(top, last_top)
            word = text[start:end]
            if hidden and not hidden.isdisjoint(range(start, end)):
                word = re.sub(f"{BLOT}+", BLOT, "".join(BLOT if at in hidden else text[at] for at in range(start, end)))
            yield word if word.isascii() and word.isprintable() else word.translate(_GLYPHS), box, turn


def _measured(text_page: Any, spans: list[tuple[int, int]]) -> list[Any]:
    """Each span, with the boxes of its first and last letters, and its angle."""
    page, starts = itertools.repeat(address_of(text_page)), [start for start, _ in spans]
    ends = [_boxes(page, starts), _boxes(page, [end - 1 for _, end in spans])]
    return list(zip(spans, *ends, map(_ANGLE_OF, page, starts), strict=True))


def _boxes(page: Iterable[int | None], letters: list[int]) -> Iterator[tuple[float, ...]]:
    boxes = (raw.FS_RECTF * len(letters))()
    deque(map(_BOX_OF, page, letters, itertools.count(ctypes.addressof(boxes), _BOX.size)), 0)
    return _BOX.iter_unpack(bytes(boxes))


def _turn(angle: float) -> int | None:
    quarters = angle / (math.pi / 2)
    return round(quarters) % 4 if abs(quarters - round(quarters)) < 0.25 else None


def _string(getter: Callable[..., int], *arguments: object) -> str:
    return " ".join(exact_string(getter, *arguments).split())


def exact_string(getter: Callable[..., int], *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return bytes(buffer)[: max(0, size - 2)].decode("utf-16-le", "replace")
