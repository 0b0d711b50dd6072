"""What PDFium can tell of one thing that is drawn on a page."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, NamedTuple, TypeAlias

import pypdfium2.raw as raw

from liquet.documents.appearance import TINY

Edges: TypeAlias = tuple[float, float, float, float]  # left, bottom, right and top

THINNEST = 3  # points; a thinner shape is a rule
FAINT, DARK = 24, 70  # of 255


class Drawn(NamedTuple):
    order: int
    edges: Edges
    item: Any = None  # none for an annotation
    is_picture: bool = False


def edges_of(note: Any) -> Edges:
    raw.FPDFAnnot_GetRect(note, rect := raw.FS_RECTF())
    return (
        min(rect.left, rect.right),
        min(rect.top, rect.bottom),
        max(rect.left, rect.right),
        max(rect.top, rect.bottom),
    )


def quads_of(note: Any) -> list[Edges]:
    found = []
    for at in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        raw.FPDFAnnot_GetAttachmentPoints(note, at, quad := raw.FS_QUADPOINTSF())
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        found.append((min(xs), min(ys), max(xs), max(ys)))
    return found


def by_address(function: Any, result: type, *more: type) -> Any:
    """One of PDFium's calls on a letter, taking bare addresses. The bindings' checks cost more than the call."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *more))


_OBJECT_OF = by_address(raw.FPDFText_GetTextObject, ctypes.c_void_p)


def letters_by_object(text_page: Any, items: Iterable[Any] | None) -> dict[int | None, list[tuple[int, Edges]]]:
    """Of these objects, or else of all, by their addresses."""
    letters, ends = defaultdict(list), [ctypes.c_double() for _ in range(4)]
    wanted, count = set(map(address_of, items or ())), raw.FPDFText_CountChars(text_page)
    for at, owner in enumerate(map(_OBJECT_OF, repeat(address_of(text_page)), range(count))):
        if (items is None or owner in wanted) and raw.FPDFText_GetUnicode(text_page, at) not in (9, 10, 13, 32, 160):
            raw.FPDFText_GetCharBox(text_page, at, *ends)
            left, right, bottom, top = (each.value for each in ends)
            letters[owner].append((at, (left, bottom, right, top)))
    return letters


def address_of(item: Any) -> int | None:
    return ctypes.cast(item, ctypes.c_void_p).value


def bounds_of(item: Any, matrix: Any) -> Edges:
    left, bottom, right, top = ends = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *ends)
    edges: Edges = left.value, bottom.value, right.value, top.value
    return matrix.on_rect(*edges) if matrix else edges


def is_thick(edges: Edges) -> bool:
    return min(edges[2] - edges[0], edges[3] - edges[1]) >= THINNEST


def is_solid(path: Any) -> bool:
    """Filled, or drawn as with a marker pen."""
    raw.FPDFPath_GetDrawMode(path, filled := ctypes.c_int(), stroked := ctypes.c_int())
    raw.FPDFPageObj_GetStrokeWidth(path, width := ctypes.c_float())
    return bool(filled.value or (stroked.value and width.value >= THINNEST))


def may_drown(text: Any, ground: Drawn) -> bool:
    """Black on black is how a word processor's highlighter redacts."""
    if ground.is_picture:
        return ground.edges[3] - ground.edges[1] < 20 * THINNEST
    ink = shade_of(raw.FPDFPageObj_GetFillColor, text)
    raw.FPDFPath_GetDrawMode(ground.item, filled := ctypes.c_int(), ctypes.c_int())
    paint = shade_of(raw.FPDFPageObj_GetFillColor if filled.value else raw.FPDFPageObj_GetStrokeColor, ground.item)
    return abs(ink - paint) < 2 * FAINT


def shade_of(getter: Any, item: Any) -> float:
    red, green, blue, _ = parts = [ctypes.c_uint() for _ in range(4)]
    getter(item, *parts)
    return 0.3 * red.value + 0.59 * green.value + 0.11 * blue.value


def bands_of(edges: Edges) -> Iterator[int]:
    return iter(range(int(max(edges[1], -500) // 20), int(min(edges[3], 15_000) // 20) + 1))


def overlap(one: Edges, other: Edges) -> bool:
    return min(one[2], other[2]) - max(one[0], other[0]) > 1 and min(one[3], other[3]) - max(one[1], other[1]) > 1


def holds(outer: Edges, inner: Edges) -> bool:
    return outer[0] <= (inner[0] + inner[2]) / 2 <= outer[2] and outer[1] <= (inner[1] + inner[3]) / 2 <= outer[3]


def area(edges: Edges) -> float:
    return (edges[2] - edges[0]) * (edges[3] - edges[1])


def touches(one: Edges, other: Edges) -> bool:
    return min(one[2], other[2]) >= max(one[0], other[0]) and min(one[3], other[3]) >= max(one[1], other[1])


def is_within(inner: Edges, outer: Edges) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def is_a_scan(shape: Drawn, page: Edges) -> bool:
    """Some scanners put their OCR behind the picture."""
    return shape.is_picture and area(shape.edges) > 0.8 * area(page)


def is_too_small(text: Any, edges: Edges) -> bool:
    """A dash or a stop is thin too, so its type is asked, and how far it runs."""
    raw.FPDFTextObj_GetFontSize(text, size := ctypes.c_float())
    raw.FPDFPageObj_GetMatrix(text, written := raw.FS_MATRIX())
    left, _, right, _ = bounds_of(text, None)
    enlarged = (edges[2] - edges[0]) / (right - left) if right > left else 1
    return abs(size.value) * math.hypot(written.c, written.d) * enlarged < TINY - 0.5


def may_be_unseen(item: Any) -> bool:
    """Pale, on a layer, or reaching out of its clip."""
    *colour, opacity = parts = [ctypes.c_uint(255 * (at == 3)) for at in range(4)]
    raw.FPDFPageObj_GetFillColor(item, *parts)
    if min(each.value for each in colour) > 255 - 2 * FAINT or opacity.value < FAINT:
        return True
    for at in range(raw.FPDFPageObj_CountMarks(item)):
        name, size = (ctypes.c_ushort * 8)(), ctypes.c_ulong()
        if raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, at), name, 16, size) and name[:3] == [79, 67, 0]:
            return True  # "OC"
    clip = raw.FPDFPageObj_GetClipPath(item)
    return any(not is_within(_inner(bounds_of(item, None)), each) for each in _clips(clip))


def _inner(edges: Edges) -> Edges:
    quarter = (edges[3] - edges[1]) / 4
    return edges[0] + 2, edges[1] + quarter, edges[2] - 2, edges[3] - quarter


def _clips(clip: Any) -> Iterator[Edges]:
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        points = []
        for at in range(min(raw.FPDFClipPath_CountPathSegments(clip, path), 40)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
            points.append((x.value, y.value))
        xs, ys = zip(*points or [(0, 0)], strict=True)
        yield min(xs), min(ys), max(xs), max(ys)
