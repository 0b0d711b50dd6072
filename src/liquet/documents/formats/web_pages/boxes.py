"""A web page that is laid out by placing boxes, and not in the order of its markup."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lxml import etree

from liquet.documents.appearance import without_marks
from liquet.documents.formats.pdf_and_scans.flow import arrange
from liquet.documents.formats.pdf_and_scans.words import Word
from liquet.documents.formats.web_pages.css import points

Element = etree._Element

_PAGE = 600  # points, of which a place may be a share
_LETTER = 0.48  # of the type's size: how wide a letter is


class Place(NamedTuple):
    left: float
    top: float
    width: float | None
    align: str
    size: float


def place_of(style: Mapping[str, str], size: float) -> Place | None:
    def length(name: str) -> float | None:
        written = style.get(name, "")
        return points(written, _PAGE if written.endswith("%") else size)

    if style.get("position") != "absolute":
        return None
    left, top, width, right, bottom = map(length, ("left", "top", "width", "right", "bottom"))
    if (left, top, right, bottom) == (None, None, None, None):
        return None
    if left is None and right is not None:
        return Place(-right, top or 0, _PAGE, "right", size)
    return Place(left or 0, -(bottom or 0) if top is None else top, width, style.get("text-align", ""), size)


def lines_of(
    boxes: Sequence[Element], places: Mapping[Element, Place], words_of: Callable[[Element], str]
) -> list[str]:
    """As those of a printed page. An empty one is a gap."""
    words = [word for box in boxes for word in _words(box, 0, 0, places, words_of)]
    return [line.text if line else "" for line in arrange(words)]


def _words(
    box: Element, left: float, top: float, places: Mapping[Element, Place], words_of: Callable[[Element], str]
) -> Iterator[Word]:
    place = places[box]
    left, top = left + place.left, top + place.top
    inner = [each for each in box.iterdescendants() if each in places]
    for each in inner:
        if next(above for above in each.iterancestors() if above in places) is box:
            yield from _words(each, left, top, places, words_of)
    lines = [each.strip(" ") for each in words_of(box).split("\n") if each.strip()]
    height = max(place.size, 11)
    for at, line in enumerate(lines):
        width = _LETTER * place.size * len(without_marks(line))
        spare = (place.width - width) if place.width else 0
        start = left + max(0, spare) * {"right": 1, "center": 0.5}.get(place.align, 0)
        # A box that its words fill still ends a cell.
        end = start + min(width, max(1, place.width - height) if place.width else width)
        down = top + 1.1 * height * at
        yield Word(line, start, down, end, down + height)
