"""Words with their places, gathered into lines and cells. The origin is the page's top left."""

import re
from dataclasses import dataclass, field
from operator import attrgetter

from liquet.documents.appearance import raised

_CELL_GAP = 0.9  # of the type's height; a space is about a quarter of it
_MARK = re.compile(r"[•·▪◦*\-–☒☐\uf000-\uf0ff]|\d{1,2}(?:\.\d{1,2})*[.)]?|\(?[a-z]\)")


@dataclass(slots=True)
class Word:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    ocr: bool = False
    entered: bool = False  # into a form's field
    parts: tuple["Word", ...] = ()  # of a cell: the words that were gathered into it

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_inside(self, place: "Word") -> bool:
        across, down = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        return place.left <= across <= place.right and place.top <= down <= place.bottom


@dataclass(slots=True)
class Line:
    cells: list[Word] = field(default_factory=list)
    top: float = 0
    bottom: float = 0
    height: float = 0

    @property
    def ocr(self) -> bool:
        return any(cell.ocr for cell in self.cells)

    @property
    def text(self) -> str:
        return "\t".join(cell.text for cell in self.cells)


def find_lines(words: list[Word]) -> list[Line]:
    bands: list[list[Word]] = []
    middle = height = 0.0
    for word in sorted(words, key=lambda each: each.top + each.bottom):
        centre = (word.top + word.bottom) / 2
        if bands and (centre == middle or centre - middle < 0.45 * max(height, word.height)):
            bands[-1].append(word)
            middle += (centre - middle) / len(bands[-1])
        else:
            bands.append([word])
            middle, height = centre, word.height
    return [_line(band) for band in bands]


def _line(words: list[Word]) -> Line:
    words.sort(key=attrgetter("left"))
    typical = sorted(words, key=lambda each: each.bottom - each.top)[len(words) // 2]
    height, cells, last = typical.height, list[Word](), words[0]
    for word in words:
        if cells and word.text == last.text and word.left - last.left < 0.2 * word.height:
            continue  # printed twice, to look bold
        gap = word.left - cells[-1].right if cells else 0
        if not cells or (
            gap > _CELL_GAP * height and not _belongs(cells[-1], word, gap, height, leads=len(cells) == 1)
        ):
            cells.append(Word(word.text, word.left, typical.top, word.right, typical.bottom, word.ocr, word.entered))
        else:
            cell, joint = cells[-1], " "
            if abs(gap) < 0.2 * height and not (word.ocr or word.entered):
                is_mark = word.height < 0.9 * height and word.bottom < typical.bottom - 0.15 * height
                word.text = raised(word.text) if is_mark and len(word.text) < 5 else word.text
                joint = "" if is_mark or (abs(gap) < 0.08 * height and not last.entered) else " "
            cell.text += joint + word.text
            cell.right, cell.ocr = word.right if word.right > cell.right else cell.right, cell.ocr or word.ocr
        cells[-1].parts += word.parts or (word,)
        last = word
    return Line(_with_colons_attached(cells), typical.top, typical.bottom, typical.height)


def _belongs(cell: Word, word: Word, gap: float, height: float, *, leads: bool) -> bool:
    """Though a gap parts them, as it does a bullet or a box from its words."""
    is_an_item = leads and gap < 4 * height and _MARK.fullmatch(cell.text) and word.text[0].isalpha()
    return cell.text in ("☒", "☐") or bool(is_an_item)


def _with_colons_attached(cells: list[Word]) -> list[Word]:
    """Many forms line their colons up in a column of their own."""
    kept: list[Word] = []
    for cell in cells:
        if kept and cell.text.startswith(":"):
            kept[-1].text += ":" * (not kept[-1].text.endswith(":"))
            cell.text = cell.text[1:].strip()
        if cell.text:
            kept.append(cell)
    return kept
