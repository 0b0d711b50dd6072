"""The parts of a document, each with its kind, its voice and what stands over it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from liquet.reading.english.tick_boxes import BOX, ticked_spans
from liquet.reading.layout.excerpt import NOTHING, Excerpt, Span

_MAY_BE_A_BOX = re.compile(r"[☒☑✅⊠■◉☐□❏○◯\[(]")
_CONTENTS = re.compile(r"(?im)^(?:pages?$|(?:table of )?contents\b|index$)")


class BlockKind(StrEnum):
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
    form: BlockKind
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
    in_period_table: bool = False  # a figure in a table of figures by period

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
    return BOX.search(text) if _MAY_BE_A_BOX.search(text) else None


def ticked_options(body: Excerpt) -> Excerpt:
    """Of "☒ Yes ☐ No" or "Yes ☒ No ☐", the "Yes". An empty box is a blank. A tick that may be either's stays."""
    box = first_box(body.text)
    if not box or (box["ticked"] and box[0] == body.text):
        return body
    if (spans := ticked_spans(body.text)) is None:
        return body
    chosen = NOTHING
    for span in spans:
        chosen = chosen.then(body.cut(*span), " or ")
    return chosen
