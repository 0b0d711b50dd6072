"""A form as a Word file, with a content control for each answer."""

from itertools import count
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor

from liquet.documents.formats.word.own_form import ANSWER, ASKING, CLOSING, NAMESPACE
from liquet.documents.own_forms import NOT_A_COPY, PROMPTS, UNTICKED, Box
from liquet.forms.questions import NO_PROMISE, UNSURE, Form, Question, options_of
from liquet.forms.word_files import saved, styled

_NAMESPACES = nsdecls("w", "w14")
_ASKING, _ANSWERS = 295, 205  # points
_STYLES = {  # size, colour, weight and the space after
    "Normal": (10, "1B2533", False, 2),
    "Form Title": (18, "1E4F91", True, 2),
    "Form Subject": (12, "586272", False, 8),
    "Form Label": (10, "1B2533", True, 1),
    "Form Hint": (8.5, "586272", False, 2),
}
_CONTROLS = {
    "words": "<w:text/>",
    "lines": '<w:text w:multiLine="1"/>',
    "date": '<w:date><w:dateFormat w:val="yyyy-MM-dd"/><w:lid w:val="en-GB"/><w:calendar w:val="gregorian"/></w:date>',
    "tick": '<w14:checkbox><w14:checked w14:val="0"/><w14:checkedState w14:val="2612" w14:font="MS Gothic"/>'
    '<w14:uncheckedState w14:val="2610" w14:font="MS Gothic"/></w14:checkbox>',
}


def write(form: Form) -> bytes:
    return _Writer(form).written()


class _Writer:
    def __init__(self, form: Form) -> None:
        self._form, self._document, self._ids = form, _styled(), count(1)
        self._numbers = {box.name: at for at, box in enumerate(e for each in form.questions for e in each.boxes)}
        self._notes = [f"<legend>{escape(form.legend)}</legend>"]  # by which a reader tells our words from the filer's

    def written(self) -> bytes:
        form, document = self._form, self._document
        document.core_properties.title = form.title[:255]
        self._say(document.add_paragraph(), form.title, "Form Title")
        self._say(document.add_paragraph(), form.about, "Form Subject")
        self._say(document.add_paragraph(), f"{form.instructions} Please write only where you see [brackets].")
        self._say(document.add_paragraph(), NO_PROMISE).paragraph_format.space_after = Pt(10)
        table = None
        for number, question in enumerate(form.questions, 1):
            table = table or _table(document, [_ASKING, _ANSWERS])
            asking, answers = _row(table)
            self._ask(asking, number, question)
            if question.rows:
                self._records(question, asking.merge(answers))
                table = None
            else:
                self._answers(answers, question)
        self._say(document.add_paragraph(), CLOSING, "Form Hint").paragraph_format.space_before = Pt(10)
        self._say(document.sections[0].footer.paragraphs[0], NOT_A_COPY, "Form Hint")
        notes = f'<form xmlns="{NAMESPACE}">{"".join(dict.fromkeys(self._notes))}</form>'.encode()
        part = Part(PackURI("/customXml/item2.xml"), "application/xml", notes, document.part.package)
        document.part.relate_to(part, RELATIONSHIP_TYPE.CUSTOM_XML)
        return saved(document)

    def _ask(self, cell: Any, number: int, question: Question) -> None:
        self._mark(cell.paragraphs[0], ASKING, question.own)
        self._say(cell.paragraphs[0], f"{number}. {question.label}", "Form Label")
        for words, style in ((question.text, None), (question.hint, "Form Hint")):
            if words:
                self._say(cell.add_paragraph(), words, style)

    def _answers(self, cell: Any, question: Question) -> None:
        ticks = list(options_of(question.fact).values()) if question.fact.choices else [""] * len(question.items)
        lines = [("", box, words) for box, words in zip(question.items, ticks, strict=True)]
        lines += [("Is that all?" * question.is_list, question.own, question.own.unit)]
        lines += [("Unit:", question.unit, "")] if question.unit else []
        lines += [("", question.unknown, UNSURE)] if question.unknown else []
        for at, line in enumerate(lines):
            self._line(cell.add_paragraph() if at else _shaded(cell), *line)

    def _records(self, question: Question, asking: Any) -> None:
        gap = self._document.add_paragraph().paragraph_format  # two tables with nothing between them become one
        gap.line_spacing, gap.space_after, gap.keep_with_next = Pt(1), 0, True
        table = _table(self._document, [(_ASKING + _ANSWERS) / len(question.columns)] * len(question.columns))
        for cell, title in zip(_row(table), question.columns, strict=True):
            self._say(cell.paragraphs[0], title, "Form Label")
        for boxes in question.rows:
            for cell, box in zip(_row(table), boxes, strict=True):
                self._line(_shaded(cell), "", box, "")
        for paragraph in (*asking.paragraphs, *(cell.paragraphs[0] for row in table.rows for cell in row.cells)):
            paragraph.paragraph_format.keep_with_next = True
        cells = _row(table)
        self._line(_shaded(cells[0].merge(cells[-1])), "Is that all?", question.own, "")
        self._document.add_paragraph()

    def _line(self, paragraph: Any, before: str, box: Box, after: str) -> None:
        self._notes.append(f"<around box={quoteattr(box.name)} before={quoteattr(before)} after={quoteattr(after)}/>")
        self._mark(paragraph, ANSWER, box)
        paragraph.add_run(before and f"{before}  ")
        paragraph._p.append(_control(box, next(self._ids)))
        paragraph.add_run(f"  {after}")

    def _mark(self, paragraph: Any, kind: str, box: Box) -> None:
        shared = f'{_NAMESPACES} w:id="{next(self._ids)}"'
        paragraph._p.append(parse_xml(f'<w:bookmarkStart {shared} w:name="{kind}{self._numbers[box.name]}"/>'))
        paragraph._p.append(parse_xml(f"<w:bookmarkEnd {shared}/>"))

    def _say(self, paragraph: Any, words: str, style: str | None = None) -> Any:
        self._notes.append(f"<said>{escape(words)}</said>")
        paragraph._p.style = style and style.replace(" ", "")
        paragraph.add_run(words)
        return paragraph


def _control(box: Box, number: int) -> Any:
    items = (f"<w:listItem w:displayText={quoteattr(e)} w:value={quoteattr(k)}/>" for k, e in box.options.items())
    kind = _CONTROLS.get(box.kind) or f"<w:dropDownList>{''.join(items)}</w:dropDownList>"
    named = f'<w:alias w:val={quoteattr(box.label[:64])}/><w:tag w:val="{box.name[:64]}"/><w:id w:val="{number}"/>'
    if box.kind == "tick":
        run = f"<w:t>{UNTICKED}</w:t>"
    else:
        kind = f"<w:showingPlcHdr/>{kind}"
        run = f'<w:rPr><w:rStyle w:val="PlaceholderText"/></w:rPr><w:t>{PROMPTS[box.kind]}</w:t>'
    properties = f'<w:sdtPr>{named}<w:lock w:val="sdtLocked"/>{kind}</w:sdtPr>'
    return parse_xml(f"<w:sdt {_NAMESPACES}>{properties}<w:sdtContent><w:r>{run}</w:r></w:sdtContent></w:sdt>")


def _styled() -> Any:
    document = styled(_STYLES, margin=56)
    document.styles.add_style("Placeholder Text", WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor(0x66, 0x70, 0x80)
    return document


def _table(document: Any, widths: list[float]) -> Any:
    table = document.add_table(0, len(widths))
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    rules = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="C9CFD8"/>' for side in ("top", "bottom", "insideH"))
    sides = (("top", 80), ("left", 100), ("bottom", 50), ("right", 100))
    margins = "".join(f'<w:{side} w:w="{size}" w:type="dxa"/>' for side, size in sides)
    [layout] = table._tbl.xpath("w:tblPr/w:tblLayout")
    layout.addprevious(parse_xml(f"<w:tblBorders {_NAMESPACES}>{rules}</w:tblBorders>"))
    layout.addnext(parse_xml(f"<w:tblCellMar {_NAMESPACES}>{margins}</w:tblCellMar>"))
    return table


def _row(table: Any) -> Any:
    row = table.add_row()
    row._tr.get_or_add_trPr().append(parse_xml(f"<w:cantSplit {_NAMESPACES}/>"))
    return row.cells


def _shaded(cell: Any) -> Any:
    cell._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {_NAMESPACES} w:val="clear" w:fill="EEF3FA"/>'))
    return cell.paragraphs[0]
