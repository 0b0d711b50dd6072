"""The words of a PDF page that a box hides, as a redaction that leaves them in the file does.

Shapes only raise the suspicion. A letter is hidden if the page looks the same without it.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import pypdfium2 as pdfium
import pypdfium2.raw as raw

if TYPE_CHECKING:
    from PIL.Image import Image

Edges: TypeAlias = tuple[float, float, float, float]  # left, bottom, right and top

_THINNEST = 3  # points; a thinner shape is a rule
_PIXELS = 1700  # along a page's longer side
_FAINT, _DARK = 24, 70  # of 255
_MOST_RENDERINGS = 60
_DEEPEST = 16
_NOT_COVERS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_TEXT)
_NOT_COVERS += (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY)  # type: ignore[assignment]


class _Drawn(NamedTuple):
    order: int
    edges: Edges
    item: Any = None  # none for an annotation
    is_picture: bool = False


class Covers:
    def __init__(self, page: Any) -> None:
        self._page, self._texts, self._shapes = page, list[tuple[int, Any, Any]](), list[_Drawn]()
        self._marked: list[Edges] = []  # for a redaction that was never applied
        self._gather(
            [raw.FPDFPage_GetObject(page.raw, at) for at in range(raw.FPDFPage_CountObjects(page.raw))], None, 0
        )
        self._gather_annotations()

    def hidden_letters(self, text_page: Any) -> set[int]:
        """By their numbers in PDFium's text of the page."""
        suspects = self._suspects() if self._shapes else {}
        if not (suspects or self._marked):
            return set()
        letters, hidden = _letters_by_object(text_page), set[int]()
        for cause, items in suspects.items():
            own = [each for item in items for each in letters.get(_address(item), ())]
            if cause == "invisible":
                hidden |= {at for at, box in own if self._is_blotted(box)}
            else:
                change = self._without(items)
                unseen = {at for at, box in own if self._is_faint(change, box)}
                # A stop or a dash may be too small to tell, so it goes only with a letter beside it.
                sure = {at for at in unseen if chr(raw.FPDFText_GetUnicode(text_page, at) % 0x110000).isalnum()}
                hidden |= {at for at in unseen if not sure.isdisjoint(range(at - 3, at + 4))}
        return hidden | {at for own in letters.values() for at, box in own if self.is_marked(box)}

    def is_marked(self, box: Edges) -> bool:
        return any(_holds(each, box) for each in self._marked)

    def apply_marks(self) -> None:
        """Paints over them, in memory, so that OCR does not read what they mark."""
        for left, bottom, right, top in self._marked:
            box = raw.FPDFPageObj_CreateNewRect(left, bottom, right - left, top - bottom)
            raw.FPDFPageObj_SetFillColor(box, 0, 0, 0, 255)
            raw.FPDFPath_SetDrawMode(box, raw.FPDF_FILLMODE_ALTERNATE, False)
            raw.FPDFPage_InsertObject(self._page.raw, box)

    def is_under_annotation(self, box: Edges) -> bool:
        """For what is itself an annotation, such as the answer in a form's field."""
        is_under = any(not each.item and overlap(each.edges, box) and each.edges != box for each in self._shapes)
        return self.is_marked(box) or (is_under and self._darkness(box) > 0.1)

    def is_blank(self, box: Edges) -> bool:
        return self._shades(self._as_it_is, box)[0] > 255 - _DARK and not self.is_marked(box)

    def hides_a_scan(self) -> bool:
        """Whether a dark box lies on a picture of the page, which then has the words though no text does."""
        width, height = self._page.get_size()
        scans = [each for each in self._shapes if each.is_picture and _area(each.edges) > width * height / 2]
        over = (e for e in self._shapes if any(e.order > s.order and overlap(e.edges, s.edges) for s in scans))
        boxes = (each for each in over if not each.is_picture and each.edges[3] - each.edges[1] < height / 2)
        bare = (e for e in boxes if not any(t.order > e.order and _holds(e.edges, t.edges) for t in self._placed))
        return bool(scans and self._marked) or any(self._darkness(each.edges) > 0.5 for each in bare)

    def _gather(self, items: Iterable[Any], matrix: Any, depth: int) -> None:
        for item in items:
            order, kind = len(self._texts) + len(self._shapes), raw.FPDFPageObj_GetType(item)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._texts.append((order, item, matrix))
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
                raw.FPDFPageObj_GetMatrix(item, written := raw.FS_MATRIX())
                own = pdfium.PdfMatrix.from_raw(written)
                inner = [raw.FPDFFormObj_GetObject(item, at) for at in range(raw.FPDFFormObj_CountObjects(item))]
                self._gather(inner, own.multiply(matrix) if matrix else own, depth + 1)
            elif _is_thick(edges := _edges(item, matrix)) and (kind != raw.FPDF_PAGEOBJ_PATH or _is_solid(item)):
                self._shapes.append(_Drawn(order, edges, item, kind == raw.FPDF_PAGEOBJ_IMAGE))

    def _gather_annotations(self) -> None:
        for index in range(raw.FPDFPage_GetAnnotCount(self._page.raw)):
            note = raw.FPDFPage_GetAnnot(self._page.raw, index)
            if (kind := raw.FPDFAnnot_GetSubtype(note)) == raw.FPDF_ANNOT_REDACT:
                self._marked += _quads_of(note) or [edges_of(note)]
            elif kind not in _NOT_COVERS:
                self._shapes.append(_Drawn(len(self._texts) + len(self._shapes), edges_of(note)))
            raw.FPDFPage_CloseAnnot(note)

    @cached_property
    def _placed(self) -> list[_Drawn]:
        return [_Drawn(order, _edges(item, matrix), item) for order, item, matrix in self._texts]

    def _suspects(self) -> dict[object, list[Any]]:
        """Texts in groups that can be taken away together, since one does not lie on another."""
        groups: dict[object, list[Any]] = defaultdict(list)
        bands: dict[int, list[_Drawn]] = defaultdict(list)
        for shape in self._shapes:
            for band in _bands(shape.edges):
                bands[band].append(shape)
        for text in self._placed:
            near = [
                each for band in _bands(text.edges) for each in bands.get(band, ()) if overlap(each.edges, text.edges)
            ]
            if not near:
                continue
            if raw.FPDFTextObj_GetTextRenderMode(text.item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                groups["invisible"] += [text.item] * self._may_be_blotted(text.edges)
            elif above := [each.order for each in near if each.order > text.order]:
                groups[min(above) if len(groups) < _MOST_RENDERINGS else "rest"].append(text.item)
            elif any(_may_drown(text.item, each) for each in near):
                groups["drowned"].append(text.item)
        return {cause: items for cause, items in groups.items() if items}

    def _is_faint(self, change: "Image", box: Edges) -> bool:
        """Its tip or its tail may show beside the box."""
        return self._shades(change, box, 0.5)[1] < _FAINT and self._shades(change, box, 0.7)[1] < 4 * _FAINT

    def _is_blotted(self, box: Edges) -> bool:
        """Of a scan's own OCR, which nobody sees anyway: whether the picture of its letter is gone."""
        (left, bottom, right, top), reach = box, max(box[3] - box[1], _THINNEST)
        sides = (left - reach, bottom, right, top), (left, bottom, right + reach, top)
        if any(_holds(each.edges, box) for each in self._patches):
            shades = (self._shades(self._as_it_is, each, 0.5) for each in sides)
            return any(lightest - darkest < _FAINT for darkest, lightest in shades)
        return any(self._shades(self._as_it_is, each, 0.5)[1] < _DARK for each in sides)

    def _may_be_blotted(self, edges: Edges) -> bool:
        return any(overlap(each.edges, edges) for each in self._patches) or self._darkness(edges) > 0

    @cached_property
    def _patches(self) -> list[_Drawn]:
        """What is painted over a scan."""
        scan = min(
            (each.order for each in self._shapes if each.is_picture), default=len(self._texts) + len(self._shapes)
        )
        return [each for each in self._shapes if not each.is_picture and each.order > scan]

    def _darkness(self, box: Edges) -> float:
        """The share of its width that is dark from top to bottom, as no letter is."""
        from PIL.Image import Resampling

        part = self._part(self._as_it_is, box, 0.5).point(lambda shade: 255 * (shade > _DARK))
        columns = part.resize((part.width, 1), Resampling.BOX).tobytes()
        solid = [not any(columns[max(0, at - 2) : at + 3]) for at in range(len(columns))]
        return sum(solid) / len(solid)

    @cached_property
    def _as_it_is(self) -> "Image":
        return self._rendered()

    def _without(self, items: Sequence[Any]) -> "Image":
        from PIL.ImageChops import difference

        whole = self._as_it_is
        for item in items:
            raw.FPDFPageObj_SetIsActive(item, False)
        change = difference(whole, self._rendered())
        for item in items:
            raw.FPDFPageObj_SetIsActive(item, True)
        return change

    def _rendered(self) -> "Image":
        scale, upright = _PIXELS / max(self._page.get_size()), -self._page.get_rotation() % 360
        picture: Image = self._page.render(scale, upright, may_draw_forms=False).to_pil().convert("L")
        return picture

    def _shades(self, picture: "Image", box: Edges, height: float = 1) -> tuple[int, int]:
        found: Any = self._part(picture, box, height).getextrema()
        return found[0], found[1]

    def _part(self, picture: "Image", box: Edges, height: float) -> "Image":
        """Without its rim, where a neighbour may reach in."""
        left, _, right, top = self._page.get_bbox()
        scale, rim, spare = picture.width / (right - left), (box[2] - box[0]) / 5, (box[3] - box[1]) * (1 - height) / 2
        x0, x1 = (round((each - left) * scale) for each in (box[0] + rim, box[2] - rim))
        y0, y1 = (round((top - each) * scale) for each in (box[3] - spare, box[1] + spare))
        x0, y0 = min(max(x0, 0), picture.width - 1), min(max(y0, 0), picture.height - 1)
        return picture.crop((x0, y0, min(max(x1, x0 + 1), picture.width), min(max(y1, y0 + 1), picture.height)))


def edges_of(note: Any) -> Edges:
    raw.FPDFAnnot_GetRect(note, rect := raw.FS_RECTF())
    return (
        min(rect.left, rect.right),
        min(rect.top, rect.bottom),
        max(rect.left, rect.right),
        max(rect.top, rect.bottom),
    )


def _quads_of(note: Any) -> list[Edges]:
    found = []
    for at in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        raw.FPDFAnnot_GetAttachmentPoints(note, at, quad := raw.FS_QUADPOINTSF())
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        found.append((min(xs), min(ys), max(xs), max(ys)))
    return found


def _letters_by_object(text_page: Any) -> dict[int | None, list[tuple[int, Edges]]]:
    letters, ends = defaultdict(list), [ctypes.c_double() for _ in range(4)]
    for at in range(raw.FPDFText_CountChars(text_page)):
        if raw.FPDFText_GetUnicode(text_page, at) not in (9, 10, 13, 32, 160):
            raw.FPDFText_GetCharBox(text_page, at, *ends)
            left, right, bottom, top = (each.value for each in ends)
            letters[_address(raw.FPDFText_GetTextObject(text_page, at))].append((at, (left, bottom, right, top)))
    return letters


def _address(item: Any) -> int | None:
    return ctypes.cast(item, ctypes.c_void_p).value


def _edges(item: Any, matrix: Any) -> Edges:
    left, bottom, right, top = ends = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(item, *ends)
    edges: Edges = left.value, bottom.value, right.value, top.value
    return matrix.on_rect(*edges) if matrix else edges


def _is_thick(edges: Edges) -> bool:
    return min(edges[2] - edges[0], edges[3] - edges[1]) >= _THINNEST


def _is_solid(path: Any) -> bool:
    """Filled, or drawn as with a marker pen."""
    raw.FPDFPath_GetDrawMode(path, filled := ctypes.c_int(), stroked := ctypes.c_int())
    raw.FPDFPageObj_GetStrokeWidth(path, width := ctypes.c_float())
    return bool(filled.value or (stroked.value and width.value >= _THINNEST))


def _may_drown(text: Any, ground: _Drawn) -> bool:
    """Black on black is how a word processor's highlighter redacts."""
    if ground.is_picture:
        return ground.edges[3] - ground.edges[1] < 20 * _THINNEST
    ink = _shade(raw.FPDFPageObj_GetFillColor, text)
    raw.FPDFPath_GetDrawMode(ground.item, filled := ctypes.c_int(), ctypes.c_int())
    paint = _shade(raw.FPDFPageObj_GetFillColor if filled.value else raw.FPDFPageObj_GetStrokeColor, ground.item)
    return abs(ink - paint) < 2 * _FAINT


def _shade(getter: Any, item: Any) -> float:
    red, green, blue, _ = parts = [ctypes.c_uint() for _ in range(4)]
    getter(item, *parts)
    return 0.3 * red.value + 0.59 * green.value + 0.11 * blue.value


def _bands(edges: Edges) -> Iterator[int]:
    return iter(range(int(max(edges[1], -500) // 20), int(min(edges[3], 15_000) // 20) + 1))


def overlap(one: Edges, other: Edges) -> bool:
    return min(one[2], other[2]) - max(one[0], other[0]) > 1 and min(one[3], other[3]) - max(one[1], other[1]) > 1


def _holds(outer: Edges, inner: Edges) -> bool:
    return outer[0] <= (inner[0] + inner[2]) / 2 <= outer[2] and outer[1] <= (inner[1] + inner[3]) / 2 <= outer[3]


def _area(edges: Edges) -> float:
    return (edges[2] - edges[0]) * (edges[3] - edges[1])
