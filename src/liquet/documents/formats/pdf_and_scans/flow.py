"""A page's lines in reading order: columns one after the other, and each wrapped row of a table as one line."""

import re
from itertools import pairwise

from liquet.documents.appearance import without_marks
from liquet.documents.formats.pdf_and_scans.words import Line, Word, find_lines

_RUNS_ON = re.compile(r"(?:[,/(&-]|\b(?:and|or|of|the|to|in|for|by|with|a))$")
_FIGURE = re.compile(r"\W*\d[\d,. ]*\)?|[-–—£$€]")
_LEAST_COLUMN_LINES = 4


def arrange(words: list[Word]) -> list[Line | None]:
    """None is a gap between paragraphs or tables."""
    arranged: list[Line | None] = []
    for block in _in_columns(find_lines(words)):
        rows: list[Line] = []
        for line in block:
            if not (rows and _continues(rows[-1], line)):
                rows.append(line)
        _align(rows)
        for above, row in zip([None, *rows], rows, strict=False):
            if not above or _stands_apart(above, row):
                arranged.append(None)
            arranged.append(row)
    return arranged


def runs_on(line: str) -> bool:
    """Whether it is a line of prose that stops in mid-sentence."""
    return "\t" not in line and line.count(" ") >= 7 and not line.isupper() and not line.endswith((".", ":", "?", "!"))


def _stands_apart(above: Line, row: Line) -> bool:
    space = (row.top - above.bottom) / min(above.height, row.height)
    if len(above.cells) > 1 and len(row.cells) > 1:
        return space > 2.5
    if space < 1.7 and runs_on(above.text) and len(row.cells) == 1:
        return False  # double spacing
    return space > 0.6 or max(above.height, row.height) > 1.2 * min(above.height, row.height) * (1 + row.ocr)


def _in_columns(lines: list[Line]) -> list[list[Line]]:
    """Where prose runs down both sides of a gutter, the left side is read first."""
    blocks: list[list[Line]] = [[]]
    at = 0
    while at < len(lines):
        gutter, end = _prose_beside_prose(lines, at)
        if gutter is None:
            blocks[-1].append(lines[at])
            at += 1
            continue
        for is_left in (True, False):
            side = [cell for line in lines[at:end] for cell in line.cells if (cell.left < gutter) == is_left]
            blocks += _in_columns(find_lines(side))
        blocks.append([])
        at = end
    return [block for block in blocks if block]


def _prose_beside_prose(lines: list[Line], start: int) -> tuple[float | None, int]:
    first = lines[start]
    edges = [cell.left for line in lines[start : start + 2] for cell in line.cells if _is_prose(cell)]
    for edge in sorted(set(edges)):
        gutter = edge - first.height / 2
        if gutter <= min(line.cells[0].left for line in lines[start : start + 3]):
            continue
        end = start
        while end < len(lines) and not any(cell.left < gutter < cell.right for cell in lines[end].cells):
            end += 1
        cells = [cell for line in lines[start:end] for cell in line.cells]
        sides = [[cell for cell in cells if (cell.left < gutter) == is_left] for is_left in (True, False)]
        if all(_is_a_column(side) for side in sides):
            return gutter, end
    return None, start


def _is_prose(cell: Word) -> bool:
    return cell.text.count(" ") >= 3


def _is_a_column(cells: list[Word]) -> bool:
    """Its lines fill its width, and run on in mid-sentence. A column of labels does neither."""
    if len(cells) < _LEAST_COLUMN_LINES:
        return False
    left, right = min(cell.left for cell in cells), max(cell.right for cell in cells)
    full = sum(_is_prose(cell) and cell.right - cell.left > 0.7 * (right - left) for cell in cells)
    return full >= max(3, 0.45 * len(cells)) and sum(cell.text[0].islower() for cell in cells) >= 0.3 * len(cells)


def _continues(row: Line, line: Line) -> bool:
    """If the line is the rest of the row's cells, adds it to them."""
    if len(row.cells) < 2 or line.top - row.bottom > 0.45 * row.height or len(line.cells) > len(row.cells):
        return False
    homes = [_home(row, cell) for cell in line.cells]
    if None in homes or len(set(homes)) < len(homes) or any(cell.entered for cell in line.cells):
        return False
    opens = line.cells[0].text
    if all(_FIGURE.fullmatch(without_marks(each.text)) for each in (line.cells[-1], row.cells[homes[-1] or 0])):
        return False  # one figure under another
    if homes[0] == 0:
        label = row.cells[0].text
        wraps = opens[0].islower() or opens[0] == "(" or _RUNS_ON.search(label)
        if (
            not wraps
            or label.endswith((":", "?"))
            or (len(homes) == len(row.cells) > 2 and re.search(r"\d", line.text))
        ):
            return False
        if len(homes) > 1 and label[0].islower() and not _RUNS_ON.search(label):
            return False  # a form whose labels are all in lower case
    elif len(homes) > 1 and len(row.cells) > 2 and not opens[0].islower() and re.search(r"\d", line.text):
        return False  # a row whose first cell is shared with the one above
    for home, cell in zip(homes, line.cells, strict=True):
        assert home is not None
        above = row.cells[home]
        above.text += " " * (not re.search(r"\w-$", above.text)) + cell.text
        above.right, above.ocr = max(above.right, cell.right), above.ocr or cell.ocr
        above.parts += cell.parts
    row.bottom = line.bottom
    return True


def _home(row: Line, cell: Word) -> int | None:
    """The one cell of the row that this stands under."""
    slack = row.height
    for at, above in enumerate(row.cells):
        after = row.cells[at + 1].left if at + 1 < len(row.cells) else float("inf")
        centred = abs(above.left + above.right - cell.left - cell.right) < slack
        if (abs(above.left - cell.left) < 1.5 * slack or centred) and cell.right < after:
            return at
    return None


def _align(rows: list[Line]) -> None:
    """Give each row of a table its empty cells, so that every value stays under its header."""
    header: list[Word] = []
    for above, row in pairwise([Line(), *rows]):
        if len(row.cells) < 2 or (header and row.top - above.bottom > 2.5 * row.height):
            header = []
        places = [_column(header, cell) for cell in row.cells] if len(header) > max(2, len(row.cells)) else []
        if places and None not in places and len(set(places)) == len(places) and not row.cells[0].text.endswith(":"):
            placed = dict(zip(places, row.cells, strict=True))
            row.cells = [placed.get(at) or Word("", each.left, 0, each.right, 0) for at, each in enumerate(header)]
        else:
            header = row.cells


def _column(header: list[Word], cell: Word) -> int | None:
    under = [at for at, each in enumerate(header) if min(each.right, cell.right) > max(each.left, cell.left)]
    return under[0] if len(under) == 1 else None
