"""A PDF: its text by position, its form fields, its scanned pages and the files inside it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from ctypes import c_float
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from liquet import limits
from liquet.documents.document import PageGeometry
from liquet.documents.draft import Attachment, Draft
from liquet.documents.formats.pdf_and_scans.form import FormPages
from liquet.documents.formats.pdf_and_scans.pages import PackedPages, Printed, printed, write_pages
from liquet.documents.formats.pdf_and_scans.pdf_text import PageText
from liquet.documents.formats.pdf_and_scans.scan import scan
from liquet.errors import LiquetError
from liquet.processes import in_processes, progress, spare_cores

_GARBLED = re.compile("[\x00-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_SCAN_PIXELS = 2300  # along a page's longer side: about 200 dots an inch on A4
_WORTH_A_PROCESS, _AT_ONCE = 40, 8  # pages
_LARGE_PICTURE = 0.06  # of the page; a logo is smaller
_FEW_WORDS = 60  # their width, in points


def read_pdf(data: bytes, placed: bool) -> Draft:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        raise LiquetError("it is locked with a password" if locked else "it is a damaged or truncated PDF") from error
    try:
        return _read(pdf, data, placed=placed)
    finally:
        pdf.close()


def hides_words(data: bytes, depth: int = 0) -> bool:
    """Whether it, or a PDF inside it, still holds words under a redaction. No scan is read."""
    with closing(pdfium.PdfDocument(data)) as pdf:
        form = _form_of(pdf)
        for page in pdf:
            (text := PageText(page)).add_annotations(form)
            if text.hides_words:
                return True
            page.close()
            progress()
        inner = (bytes(pdf.get_attachment(at).get_data()) for at in range(pdf.count_attachments()))
        return any(depth >= limits.NESTING or hides_words(each, depth + 1) for each in inner if b"%PDF-" in each[:1024])


class _Page(NamedTuple):
    lines: list[Printed]
    face: PageGeometry
    unread: str | None  # why
    hides_words: bool = False
    unseen: Sequence[str] = ()
    files: Sequence[Attachment | str] = ()  # that are pinned to it


class _Pages:
    """Reads any of a file's pages, in whichever process has it open."""

    def __init__(self, pdf: Any, data: bytes, placed: bool) -> None:
        self._pdf, self._placed, self._has_layers = pdf, placed, b"/OCProperties" in data
        self._form, self._ours = _form_of(pdf), FormPages()

    @classmethod
    def opened(cls, data: bytes, placed: bool) -> "_Pages":
        return cls(pdfium.PdfDocument(data), data, placed)

    def __call__(self, indexes: range) -> list[_Page]:
        return list(map(self._page, indexes))

    def _page(self, index: int) -> _Page:
        progress()
        try:
            with closing(self._pdf[index]) as page:
                text = PageText(page, has_layers=self._has_layers)
                if answers := self._ours.lines(page, text, self._form):
                    text.add_annotations(None)  # for the files that are pinned to it
                    lines, face, reason = (
                        answers,
                        PageGeometry(text.width, text.height, -page.get_rotation() % 360),
                        None,
                    )
                    text.with_unseen = []
                else:
                    lines, face, reason = _read_page(page, text, self._form, placed=self._placed)
                shown = {each.text for each in lines}
                unseen = [e.text for e in printed(text.with_unseen, text.height, placed=False) if e.text not in shown]
                files = [_file(pdfium.PdfAttachment(each, self._pdf)) for each in text.files if each]
                return _Page(lines, face, reason, text.hides_words, unseen, files)
        except pdfium.PdfiumError:
            return _Page([], PageGeometry(1, 1), "the page is damaged")


def _read(pdf: Any, data: bytes, *, placed: bool) -> Draft:
    limits.check_pages(len(pdf))
    draft, pages, faces, covered = Draft(), PackedPages(), [], set()
    files = [_file(pdf.get_attachment(index)) for index in range(pdf.count_attachments())]
    if b"%%EOF" not in data[-65536:]:
        draft.leave_unread("it is truncated, so its end may be missing")
    if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
        draft.leave_unread("it is an XFA form, whose answers only Adobe's software shows; print it to a new PDF")
    for number, page in enumerate(_pages_of(pdf, data, placed=placed), 1):
        pages.append(page.lines)
        faces.append(page.face)
        covered |= {number} if page.hides_words else set()
        files += page.files
        draft.unseen += page.unseen
        draft.leave_unread(page.unread, number)
    write_pages(draft, pages, faces if placed else (), covered)
    for file in files:
        if isinstance(file, Attachment):
            draft.attachments.append(file)
        else:
            draft.leave_unread(file)
    return draft


def _pages_of(pdf: Any, data: bytes, *, placed: bool) -> Iterable[_Page]:
    """A form's pages are read by one process, since the first may tell how to read the others."""
    every, count = range(len(pdf)), min(spare_cores(), len(pdf) // _WORTH_A_PROCESS)
    if count < 2 or pdf.get_formtype() != raw.FORMTYPE_NONE:
        return _Pages(pdf, data, placed)(every)
    shares = (every[at : at + _AT_ONCE] for at in every[::_AT_ONCE])
    return chain.from_iterable(in_processes(partial(_Pages.opened, data, placed), shares, count, guarded=True))


def _form_of(pdf: Any) -> Any:
    if pdf.get_formtype() not in (raw.FORMTYPE_NONE, raw.FORMTYPE_XFA_FULL):
        pdf.init_forms()
    return pdf.formenv.raw if pdf.formenv else None


def _file(attachment: Any) -> Attachment | str:
    """Or why it is unread."""
    try:
        return Attachment(attachment.get_name(), bytes(attachment.get_data()))
    except pdfium.PdfiumError:
        return f"its attachment {attachment.get_name()} is damaged"


def _read_page(page: Any, text: PageText, form: Any, *, placed: bool) -> tuple[list[Printed], PageGeometry, str | None]:
    letters = "".join(word.text for word in text.words)
    garbled = len(_GARBLED.findall(letters)) > 0.2 * len(letters)
    if garbled:
        text.words = []
    pictures = [text.placed("", box) for box in _pictures_to_read(page, text)]
    if text.covers.has_ocr:
        for word in text.words:
            word.ocr = True
    text.add_annotations(form)
    rotation = (-90 * text.turn - page.get_rotation()) % 360 if text.words else 0
    face, reason = PageGeometry(text.width, text.height, rotation), None
    bare = any(sum(len(word.text) for word in text.words if word.is_inside(each)) < 100 for each in pictures)
    is_empty = not (text.words or text.with_unseen)
    if bare or is_empty or (len(letters) < 100 and raw.FPDFPage_CountObjects(page.raw) > 300):
        scale = _SCAN_PIXELS / max(page.get_size())
        text.covers.apply_marks()
        scanned = scan(page.render(scale, rotation=rotation, grayscale=True).to_pil(), scale)
        fresh = [e for e in scanned.words if not any(e.is_inside(own) or own.is_inside(e) for own in text.words)]
        if len(fresh) >= len(text.words):
            face = replace(scanned.face, rotation=rotation)
        text.words, reason = text.words + fresh, scanned.unread
    asides = [line for aside in text.asides if aside for line in (Printed(""), Printed(aside))]
    asides += [line for words in text.comments for line in (Printed(""), Printed(f"Comment: {words}", is_comment=True))]
    return printed(text.words, text.height, placed=placed) + asides, face, reason


def _pictures_to_read(page: Any, text: PageText) -> list[tuple[float, ...]]:
    width, height = page.get_size()
    boxes = []
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        item = raw.FPDFPage_GetObject(page.raw, index)
        if _holds_a_picture(item):
            ends = [c_float() for _ in range(4)]
            raw.FPDFPageObj_GetBounds(item, *ends)
            boxes.append(tuple(each.value for each in ends))
    areas = [(box[2] - box[0]) * (box[3] - box[1]) / (width * height) for box in boxes]
    if sum(areas) > 0.5 > max(areas, default=0):  # a scanner that saves a page in strips
        return [page.get_bbox()]
    return [
        box for box, area in zip(boxes, areas, strict=True) if area > _LARGE_PICTURE or _is_a_cutting(page, text, box)
    ]


def _is_a_cutting(page: Any, text: PageText, box: tuple[float, ...]) -> bool:
    """Whether a small picture is a few lines that were cut from a screen or another page."""
    left, bottom, right, top = page.get_bbox()
    margins = [max(0, each) for each in (box[0] - left, box[1] - bottom, right - box[2], top - box[3])]
    width, height = right - left - margins[0] - margins[2], top - bottom - margins[1] - margins[3]
    if min(width, height) < 8 or max(width, height) < _FEW_WORDS:
        return False
    picture = text.placed("", box)
    if any(word.is_inside(picture) for word in text.words):  # the page's own words would be drawn with it
        return False
    from liquet.documents.formats.pdf_and_scans.ornaments import is_cut_from_a_page

    turns = page.get_rotation() // 90
    return is_cut_from_a_page(page.render(2, crop=margins[turns:] + margins[:turns]).to_pil())


def _holds_a_picture(item: Any, depth: int = 0) -> bool:
    kind = raw.FPDFPageObj_GetType(item)
    if kind != raw.FPDF_PAGEOBJ_FORM or depth > 4:
        return bool(kind == raw.FPDF_PAGEOBJ_IMAGE)
    inner = (raw.FPDFFormObj_GetObject(item, at) for at in range(raw.FPDFFormObj_CountObjects(item)))
    return any(_holds_a_picture(each, depth + 1) for each in inner)
