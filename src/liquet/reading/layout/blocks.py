"""The parts of a document, each with its kind, its voice and what stands over it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from liquet.reading.layout.excerpt import NOTHING, Excerpt, Span

_BOX = re.compile(r"(?P<ticked>[☒☑✅⊠■◉]|\[ ?[xX✓✔] ?\]|\([xX]\))|[☐□❏○◯]|\[ ?\]|\( \)")
_MAY_BE_A_BOX = re.compile(r"[☒☑✅⊠■◉☐□❏○◯\[(]")
_CONTENTS = re.compile(r"(?im)^(?:pages?$|(?:table of )?contents\b|index$)")


class Form(StrEnum):
    HEADING = "heading"  # names a subject, and asserts nothing
    PARAGRAPH = "paragraph"  # or a list's item. Its label, if it has one, is only the short line above it.
    FIELD = "field"  # a label with its value, or a question with its answer
    TICK = "tick"  # an option whose box is ticked
    CELL = "cell"


class Voice(StrEnum):
    FILER = "filer"
    QUOTED = "quoted"  # an earlier message, a comment or a hidden sheet


@dataclass(slots=True, eq=False)
class Block:
    form: Form
    body: Excerpt  # empty for a blank field
    label: Excerpt = NOTHING  # a cell's is its row's header
    column: Excerpt = NOTHING
    heading: Excerpt = NOTHING
    row: Span | None = None  # what to quote, where the label does not stand before the value
    group: int = 0  # shared by the rows of one table, or the items of one list
    voice: Voice = Voice.FILER
    back: int | None = None  # under a year: how many of the table's years are later
    answers: str | None = None  # the fact, where the label is Liquet's own question
    year: int | None = None  # that heads its column
    in_ledger: bool = False  # a figure in a table of figures by period

    @property
    def in_contents(self) -> bool:
        """So that its figures may be the numbers of pages."""
        return _CONTENTS.search(f"{self.column.text}\n{self.heading.text}") is not None


@dataclass(frozen=True, slots=True)
class Grid:
    header: list[Excerpt]
    rows: list[list[Excerpt]]
    heading: Excerpt
    span: Span
    group: int


def first_box(text: str) -> re.Match[str] | None:
    return _BOX.search(text) if _MAY_BE_A_BOX.search(text) else None


def ticked_options(body: Excerpt) -> Excerpt:
    """Of "☒ Yes ☐ No" or "Yes ☒ No ☐", the "Yes". An empty box is a blank, never a no."""
    boxes = list(_BOX.finditer(body.text)) if first_box(body.text) else []
    if not boxes or (len(boxes) == 1 and boxes[0]["ticked"] and boxes[0][0] == body.text):
        return body
    edges = [0, *(edge for box in boxes for edge in box.span()), len(body.text)]
    between = [body.cut(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    options = between[:-1] if between[0] and not between[-1] else between[1:]
    chosen = NOTHING
    for box, option in zip(boxes, options, strict=True):
        if box["ticked"]:
            chosen = chosen.then(option, " or ")
    return chosen
