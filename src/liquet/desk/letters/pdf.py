"""A letter as a PDF. The same letter always gives the same bytes."""

from io import BytesIO
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate

from liquet.desk.letters.letter import Letter, Line, lines_of
from liquet.errors import LiquetError
from liquet.forms.fonts import fonts_in_use, marked_up

_PAGE, _MARGIN = (595, 792), 62  # it fits both A4 and US Letter
_LONGEST_LINE = 10_000  # the library's time grows with the square of a paragraph's length
_TEXT = ParagraphStyle("text", fontName="Helvetica", fontSize=10.5, leading=14, textColor=HexColor("#1b2533"))
_BOLD = ParagraphStyle("bold", _TEXT, fontName="Helvetica-Bold")
_SUBJECT = ParagraphStyle("subject", _BOLD, fontSize=14, leading=18, spaceAfter=12)
_STYLES = {
    "text": _TEXT,
    "heading": ParagraphStyle("heading", _BOLD, fontSize=12, leading=18, textColor=HexColor("#1e4f91")),
    "subheading": _BOLD,
    "item": ParagraphStyle("item", _TEXT, leftIndent=16, bulletIndent=4),
    "detail": ParagraphStyle("detail", _TEXT, leftIndent=16, fontSize=9.5, leading=13, textColor=HexColor("#444d5c")),
}
_INSTEAD = "Use Word or an e-mail, or take those words out."


def write(letter: Letter) -> bytes:
    def footer(canvas: Any, _: Any) -> None:
        canvas.setFont("Helvetica", 8)
        canvas.setFillColor(HexColor("#586272"))
        canvas.drawString(_MARGIN + 6, 34, letter.reference)
        canvas.drawRightString(_PAGE[0] - _MARGIN - 6, 34, f"Page {canvas.getPageNumber()}")

    settings = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    about = {"title": letter.subject, "author": "", "subject": "", "creator": "Liquet"}
    document = SimpleDocTemplate(stream := BytesIO(), pagesize=_PAGE, invariant=True, **about, **settings)
    with fonts_in_use:
        story = [Paragraph(marked_up(letter.title, _INSTEAD), _SUBJECT), *map(_paragraph, lines_of(letter.text))]
        document.build(story, onFirstPage=footer, onLaterPages=footer)
    return stream.getvalue()


def _paragraph(line: Line) -> Any:
    if len(line.words) > _LONGEST_LINE:
        raise LiquetError(
            f'A paragraph in a PDF has at most {_LONGEST_LINE:,} characters. Divide "{line.words[:40]}…".'
        )
    style = ParagraphStyle("line", _STYLES[line.style], spaceBefore=line.space_before)
    style.keepWithNext = line.leads_on or line.style in ("heading", "subheading")
    return Paragraph(marked_up(line.words, _INSTEAD), style, bulletText="•" if line.style == "item" else None)
