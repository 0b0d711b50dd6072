"""A form as a fillable PDF."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, KeepTogether, Paragraph, SimpleDocTemplate, Spacer, Table
from reportlab.platypus.flowables import HRFlowable

from liquet.documents.own_forms import LEGEND, NOT_A_COPY, Box
from liquet.forms.fonts import fonts_in_use, marked_up
from liquet.forms.questions import NO_PROMISE, UNSURE, Form, Question, options_of

_PAGE, _MARGIN = (595, 792), 48  # it fits both A4 and US Letter
_WIDTH, _ANSWERS = _PAGE[0] - 2 * _MARGIN, 205
_TICK, _LINE = 12, 19
_MOST_BUTTONS = 12  # more choices than this go into a list that drops down
_INK, _QUIET, _RULE, _ACCENT, _TINT = map(HexColor, ("#1b2533", "#586272", "#dfe3e9", "#1e4f91", "#f3f7fc"))
_EDGE = HexColor("#8792a2")
_BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=9.5, leading=12.5, textColor=_INK)
_LABEL = ParagraphStyle("label", _BODY, fontName="Helvetica-Bold", leftIndent=20, bulletFontName="Helvetica-Bold")
_TEXT = ParagraphStyle("text", _BODY, leftIndent=20, spaceBefore=1)
_HINT = ParagraphStyle("hint", _TEXT, fontSize=8.5, textColor=_QUIET)
_COLUMN = ParagraphStyle("column", _BODY, fontSize=8.5, leading=10.5, fontName="Helvetica-Bold")
_TITLE = ParagraphStyle("title", _BODY, fontName="Helvetica-Bold", fontSize=18, leading=22, textColor=_ACCENT)
_ABOUT = ParagraphStyle("about", _BODY, fontSize=12, leading=16, spaceBefore=2, spaceAfter=8, textColor=_QUIET)


class _Field(Flowable):  # type: ignore[misc]
    """One box, or one button of it."""

    def __init__(self, box: Box, width: float = _TICK, option: str = "") -> None:
        super().__init__()
        self._box, self._option, self.width = box, option, width
        self.height = _TICK if option or box.kind == "tick" else 3 * _LINE if box.kind == "lines" else _LINE

    def draw(self) -> None:
        box, form = self._box, self.canv.acroForm
        shared = {"name": box.name, "tooltip": box.label, "relative": True, "borderWidth": 1}
        shared |= {"borderColor": _EDGE, "fillColor": _TINT, "textColor": _INK}
        sized = shared | {"width": self.width, "height": self.height, "fontSize": 9}
        if self._option:
            # Square, since the library draws a small circle off its centre.
            form.radio(value=self._option, size=_TICK, shape="square", fieldFlags="radio", **shared)
        elif box.kind == "tick":
            form.checkbox(size=_TICK, fieldFlags="", **shared)
        elif box.kind == "one":
            form.choice(value=" ", options=[" ", *box.options.values()], **sized)
        else:
            form.textfield(maxlen=None, fieldFlags="multiline" * (box.kind == "lines"), **sized)


def write(form: Form) -> bytes:
    with fonts_in_use:
        return _written(form)


def _written(form: Form) -> bytes:
    def footer(canvas: Any, _: Any) -> None:
        if canvas.getPageNumber() == 1:
            flags = {"annotationFlags": "hidden", "fieldFlags": "readOnly multiline"}
            canvas.acroForm.textfield(form.legend, name=LEGEND, width=1, height=1, maxlen=None, **flags)
        canvas.setFont("Helvetica", 8)
        canvas.setFillColor(_QUIET)
        canvas.drawString(_MARGIN, 30, NOT_A_COPY)
        canvas.drawRightString(_MARGIN + _WIDTH, 30, f"Page {canvas.getPageNumber()}")

    story = [_words(form.title, _TITLE), _words(form.about, _ABOUT), _words(form.instructions), _words(NO_PROMISE)]
    story += [Spacer(0, 4), *(KeepTogether(list(_question(*each))) for each in enumerate(form.questions, 1))]
    margins = {f"{side}Margin": _MARGIN - 6 for side in ("left", "right", "top", "bottom")}  # a frame pads by 6
    about = {"title": form.title, "author": "", "subject": form.about, "creator": "Liquet", "lang": "en"}
    document = SimpleDocTemplate(stream := BytesIO(), pagesize=_PAGE, invariant=True, **about, **margins)
    document.build(story, onFirstPage=footer, onLaterPages=footer)
    return stream.getvalue()


def _question(number: int, question: Question) -> Iterator[Any]:
    asking = [_words(question.label, _LABEL, f"{number}.")]
    asking += [_words(words, style) for words, style in ((question.text, _TEXT), (question.hint, _HINT)) if words]
    yield HRFlowable(width="100%", thickness=0.6, color=_RULE, spaceBefore=5, spaceAfter=7)
    if not question.is_list:
        answers = list(_answers(question))
        yield _grid([[asking, answers]], [_WIDTH - _ANSWERS, _ANSWERS], ("RIGHTPADDING", (0, 0), (0, 0), 16))
        return
    yield from (*asking, Spacer(0, 5))
    width = _WIDTH - 20
    if question.rows:
        each = width / len(question.columns)
        cells = [[_Field(box, each - 3) for box in row] for row in question.rows]
        yield _grid([[_words(title, _COLUMN) for title in question.columns], *cells], [each] * len(cells[0]))
    elif question.fact.choices:
        yield _buttons(list(zip(map(_Field, question.items), options_of(question.fact).values(), strict=True)), width)
    else:
        yield _grid([[_Field(question.items[0], width)]], [width])
    yield from (Spacer(0, 3), _words("Is that all?", _TEXT), Spacer(0, 3), _one_of(question.own, width))


def _answers(question: Question) -> Iterator[Any]:
    own = question.own
    if own.options:
        yield _one_of(own, _ANSWERS)
    else:
        width = _ANSWERS if question.fact.type == "text" else 115
        unit = [_words(own.unit)] * (width < _ANSWERS)
        widths = [width + 6, _ANSWERS - width - 6] if unit else [width]
        yield _grid([[_Field(own, width), *unit]], widths, ("VALIGN", (0, 0), (-1, -1), "MIDDLE"))
    if question.unit:
        yield _one_of(question.unit, _ANSWERS)
    if question.unknown:
        yield _buttons([(_Field(question.unknown), UNSURE)], _ANSWERS)


def _one_of(box: Box, width: float) -> Any:
    if len(box.options) > _MOST_BUTTONS:
        return _Field(box, width)
    return _buttons([(_Field(box, option=code), words) for code, words in box.options.items()], width)


def _buttons(buttons: list[tuple[_Field, str]], width: float) -> Any:
    """Side by side, if they fit."""
    rows = [[field, _words(words)] for field, words in buttons]
    lengths = (sum(stringWidth(run.text, run.fontName, run.fontSize) for run in words.frags) for _, words in rows)
    widths = [each for length in lengths for each in (_TICK + 5, length + 14)]
    if sum(widths) > width:
        return _grid(rows, [_TICK + 5, width - _TICK - 5])
    return _grid([[cell for row in rows for cell in row]], [*widths[:-1], width - sum(widths[:-1])])


def _grid(rows: list[list[Any]], widths: Sequence[float], *styles: tuple[Any, ...]) -> Any:
    whole = (0, 0), (-1, -1)
    padding = [(f"{side}PADDING", *whole, 3 * (side == "BOTTOM")) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    return Table(rows, widths, style=[("VALIGN", *whole, "TOP"), *padding, *styles], hAlign="RIGHT")


def _words(text: str, style: Any = _BODY, bullet: str | None = None) -> Any:
    return Paragraph(marked_up(text, "Write a Word or HTML form instead."), style, bulletText=bullet)
