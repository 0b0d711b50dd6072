"""The pages of one of Liquet's own PDF forms."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from liquet.documents.appearance import BLOT
from liquet.documents.formats.pdf_and_scans.drawn import edges_of
from liquet.documents.formats.pdf_and_scans.pages import Printed
from liquet.documents.formats.pdf_and_scans.pdf_text import PageText, exact_string
from liquet.documents.formats.pdf_and_scans.words import Word
from liquet.documents.own_forms import LEGEND, TICKED, UNTICKED, Box, Legend, parse

_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_FILEATTACHMENT, raw.FPDF_ANNOT_HIGHLIGHT)


class _Mark(NamedTuple):
    name: str  # empty for what is no field
    words: str
    place: Word
    is_radio: bool = False


class FormPages:
    """A form's first page carries its legend, so pages are given in order."""

    def __init__(self) -> None:
        self._boxes: dict[str, Box] = {}

    def lines(self, page: Any, text: PageText, form: Any) -> list[Printed]:
        """Nothing, for any other page."""
        marks = list(_marks(page, text, form)) if form else []
        lines = []
        for legend in (parse(Legend, each.words) for each in marks if each.name == LEGEND):
            self._boxes = {each.name: each for each in legend.boxes}
            lines.append(Printed(legend.heading, is_form=True))
        own = [each for each in marks if each.name in self._boxes]
        if not own:
            return lines
        chosen = {each.name for each in own if each.is_radio and each.words}
        for mark in own:
            if mark.words or mark.name not in chosen:
                lines.append(_printed(self._boxes[mark.name].line(mark.words), mark.place))
                chosen |= {mark.name} if mark.is_radio else set()
        for mark in (each for each in marks if each.name not in (LEGEND, *self._boxes) and each.words):
            for near in dict.fromkeys(each.name.partition("[")[0] for each in _beside(mark.place, own)):
                lines.append(_printed(self._boxes[near].remark(mark.words), mark.place))
        return lines


def _beside(place: Word, boxes: list[_Mark]) -> list[_Mark]:
    """Those level with it, or else the nearest."""
    gaps = [max(0, each.place.top - place.bottom, place.top - each.place.bottom) for each in boxes]
    return [each for each, gap in zip(boxes, gaps, strict=True) if gap == min(gaps)]


def _printed(line: str, place: Word) -> Printed:
    box = 0, line.rindex("\t"), place.left, place.top, place.right, place.bottom
    return Printed(line, boxes=(box,), is_form=True)


def _marks(page: Any, text: PageText, form: Any) -> Iterator[_Mark]:
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        note = raw.FPDFPage_GetAnnot(page.raw, index)
        kind, place = raw.FPDFAnnot_GetSubtype(note), text.placed("", edges := edges_of(note))
        is_seen = not raw.FPDFAnnot_GetFlags(note) & (raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW)
        is_covered = text.covers.is_under_annotation(edges)
        if kind == raw.FPDF_ANNOT_WIDGET:
            name = exact_string(raw.FPDFAnnot_GetFormFieldName, form, note)
            if is_seen or name == LEGEND:
                is_radio = raw.FPDFAnnot_GetFormFieldType(form, note) == raw.FPDF_FORMFIELD_RADIOBUTTON
                yield _Mark(name, BLOT if is_covered and is_seen else _value(form, note), place, is_radio)
        elif is_seen and kind != raw.FPDF_ANNOT_POPUP:
            words = "" if is_covered else exact_string(raw.FPDFAnnot_GetStringValue, note, b"Contents").strip()
            yield _Mark("", words or "(a mark)" * (kind not in _SILENT), place)
        raw.FPDFPage_CloseAnnot(note)


def _value(form: Any, note: Any) -> str:
    match raw.FPDFAnnot_GetFormFieldType(form, note):
        case raw.FPDF_FORMFIELD_CHECKBOX:
            return TICKED if raw.FPDFAnnot_IsChecked(form, note) else UNTICKED
        case raw.FPDF_FORMFIELD_RADIOBUTTON:
            is_chosen = raw.FPDFAnnot_IsChecked(form, note)
            return exact_string(raw.FPDFAnnot_GetFormFieldExportValue, form, note) if is_chosen else ""
        case _:
            return exact_string(raw.FPDFAnnot_GetFormFieldValue, form, note)
