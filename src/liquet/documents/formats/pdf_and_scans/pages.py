"""Arranged pages into a draft, with their running headers and footers marked."""

import pickle
import re
import zlib
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from liquet.documents.document import Box, Cell, Field, Kind, PageGeometry, Region
from liquet.documents.draft import Draft
from liquet.documents.formats.pdf_and_scans.flow import arrange, runs_on
from liquet.documents.formats.pdf_and_scans.words import Line, Word

_MARGIN = 0.16  # of the page's height, at the top and at the bottom
_MOST_SKIPPED = 12  # tabs and spaces between two words
_PAGE_NUMBER = re.compile(
    r"(?i)\b(?:page|p\.|seite)\W*\d+(?: ?(?:of|/) ?\d+)?|^\W*\d+(?: ?(?:of|/) ?\d+)?\W*$|\b\d+ ?(?:/|of) ?\d+$"
)


class Printed(NamedTuple):
    """A line. Its geometry would cost memory in a long file, so it is kept only on request."""

    text: str  # empty for a gap
    ocr: bool = False
    edge: str = ""  # in a margin: its words and its place, without the page's number
    boxes: tuple[Box, ...] = ()
    entry: int = 0  # where a form field's value starts, in a line that is a label and that value
    is_comment: bool = False
    is_form: bool = False


def printed(words: list[Word], height: float, *, placed: bool) -> list[Printed]:
    lines = []
    for line in arrange(words):
        if line is None:
            lines.append(Printed(""))
            continue
        in_margin = not _MARGIN * height < line.top < (1 - _MARGIN) * height
        edge = f"{line.top < height / 2} {_PAGE_NUMBER.sub('#', line.text)}" if in_margin else ""
        lines.append(Printed(line.text, line.ocr, edge, tuple(_boxes(line)) if placed else (), _entry(line)))
    return lines


def _entry(line: Line) -> int:
    if not any(cell.parts[-1].entered for cell in line.cells if cell.parts):
        return 0
    *label, value = (part for cell in line.cells for part in cell.parts)
    is_field = value.entered and value.text not in "☒☐" and len(line.cells) <= 2 and not any(e.entered for e in label)
    return len(line.text) - len(value.text) if is_field and line.text.endswith(value.text) else 0


def _boxes(line: Line) -> Iterator[Box]:
    text, at = line.text, 0
    for part in (part for cell in line.cells for part in cell.parts):
        # OCR and form fields give one box for several words, which share it by their lengths.
        step = (part.right - part.left) / max(1, len(part.text))
        for word in re.finditer(r"\S+", part.text):
            if (start := text.find(word[0], at, at + len(word[0]) + _MOST_SKIPPED)) >= 0:
                at = start + len(word[0])
                left, right = (round(part.left + step * edge, 1) for edge in word.span())
                yield start, at, left, round(part.top, 1), right, round(part.bottom, 1)


class PackedPages:
    """Pages that wait until their running lines are known. They are packed, since they may be many."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []
        self.edges = Counter[str]()  # on how many pages each stands

    def append(self, page: list[Printed]) -> None:
        self._packed.append(zlib.compress(pickle.dumps(list(map(tuple, page))), 1))
        self.edges.update({line.edge for line in page if line.edge})

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[list[Printed]]:
        return (list(map(Printed._make, pickle.loads(zlib.decompress(each)))) for each in self._packed)


def write_pages(
    draft: Draft, pages: PackedPages, faces: Sequence[PageGeometry] = (), covered: Container[int] = ()
) -> None:
    """`covered` are the numbers of the pages that hold words under a redaction."""
    running = {edge for edge, count in pages.edges.items() if count >= max(2, 0.4 * len(pages))}
    met: set[str] = set()
    last = ""
    for page, face in zip_longest(pages, faces):
        boxes: list[Box] = []
        repeats = [
            # A header's words count once, since a letterhead may state a fact.
            line.edge in running and (line.edge in met or not line.edge.startswith("True"))
            for line in page
        ]
        met.update(line.edge for line in page if line.edge in running)
        body = [at for at, line in enumerate(page) if line.text and not repeats[at]]
        draft.start_page()
        if len(draft.page_starts) in covered:
            draft.note_covered()
        for at, line in enumerate(page):
            kinds = [Kind.RUNNING] * repeats[at] + [Kind.OCR] * line.ocr + [Kind.QUOTED] * line.is_comment
            kinds += [Kind.FORM] * line.is_form
            if line.text:
                offset = draft.next_offset()
                boxes += ((offset + box[0], offset + box[1], box[2], box[3], box[4], box[5]) for box in line.boxes)
                draft.write(line.text + "\n", [Region(kind, 0, len(line.text)) for kind in kinds])
                if line.entry:
                    label = Cell(offset, offset + len(line.text[: line.entry].rstrip()))
                    draft.fields.append(Field(label, Cell(offset + line.entry, offset + len(line.text))))
                last = last if repeats[at] else line.text
            elif not runs_on(last) or (body and body[0] < at < body[-1]):  # a sentence may run over the page
                draft.gap()
        if face:
            draft.faces.append(replace(face, boxes=tuple(boxes)))
