"""A letter as a Word file."""

import regex
from docx.shared import Pt

from liquet.desk.letters.letter import Letter, lines_of
from liquet.forms.word_files import saved, styled

_STYLES = {  # size, colour, weight and the space after
    "Normal": (10.5, "1B2533", False, 0),
    "Letter Subject": (14, "1B2533", True, 6),
    "Heading 1": (12, "1E4F91", True, 3),
    "Heading 2": (10.5, "1B2533", True, 1),
    "List Bullet": (10.5, "1B2533", False, 0),
    "List Continue": (9.5, "444D5C", False, 0),
    "Footer": (8, "586272", False, 0),
}
_NAMES = {"heading": "Heading 1", "subheading": "Heading 2", "item": "List Bullet", "detail": "List Continue"}
_RIGHT_TO_LEFT = regex.compile(r"([\p{bc=R}\p{bc=AL}](?:[\p{M}\s]*[\p{bc=R}\p{bc=AL}])*\p{M}*)")


def write(letter: Letter) -> bytes:
    document = styled(_STYLES, margin=68)
    document.core_properties.title = letter.subject[:255]
    document.add_paragraph(letter.title, "Letter Subject")
    document.sections[0].footer.paragraphs[0].text = letter.reference
    ids = {kind: document.styles[name].style_id for kind, name in (_NAMES | {"text": "Normal"}).items()}
    for line in lines_of(letter.text):
        paragraph = document.add_paragraph()
        paragraph._p.style = ids[line.style]  # the library would search every style each time
        paragraph.paragraph_format.space_before = Pt(line.space_before)
        paragraph.paragraph_format.keep_with_next = line.leads_on or None
        for at, words in enumerate(_RIGHT_TO_LEFT.split(line.words)):
            paragraph.add_run(words).font.rtl = bool(at % 2) or None  # or Word would turn their order round
    return saved(document)
