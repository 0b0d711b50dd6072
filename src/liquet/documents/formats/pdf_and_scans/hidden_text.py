"""The words of a PDF page that nobody sees: under a box, in the paper's colour, clipped, or on a layer that is off.

Shapes and colours only raise the suspicion. A letter is hidden if the page looks the same without it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from liquet.documents.appearance import TINY
from liquet.documents.formats.pdf_and_scans.drawn import (
    DARK,
    FAINT,
    THINNEST,
    Drawn,
    Edges,
    address_of,
    area,
    bands_of,
    bounds_of,
    edges_of,
    holds,
    is_a_scan,
    is_solid,
    is_thick,
    is_too_small,
    is_within,
    letters_by_object,
    may_be_unseen,
    may_drown,
    overlap,
    quads_of,
    shade_of,
    touches,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS = 1700  # along a page's longer side
_INVISIBLE = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_MOST_RENDERINGS = 60
_DEEPEST = 16
_NOT_COVERS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_TEXT)
_NOT_COVERS += (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY)  # type: ignore[assignment]


class HiddenText:
    def __init__(self, page: Any, *, has_layers: bool = False) -> None:
        self._has_layers, self._doubted = has_layers, set[int]()
        self.has_ocr = False
        self.unseen: set[int] = set()  # the letters that nobody sees for another cause, such as their colour
        self.rules: list[Edges] = []  # thin, level lines, which may strike words out
        self._page, self._texts, self._shapes = page, list[tuple[int, Any, Any]](), list[Drawn]()
        self._marked: list[Edges] = []  # for a redaction that was never applied
        self._gather(
            [raw.FPDFPage_GetObject(page.raw, at) for at in range(raw.FPDFPage_CountObjects(page.raw))], None, 0
        )
        self._gather_annotations()

    def hidden_letters(self, text_page: Any) -> set[int]:
        """By their numbers in PDFium's text of the page."""
        suspects = self._suspects()
        if not (suspects or self._marked):
            return set()
        asked = None if self._marked else [item for items in suspects.values() for item in items]
        letters, hidden = letters_by_object(text_page, asked), set[int]()
        for cause, items in suspects.items():
            own = [each for item in items for each in letters.get(address_of(item), ())]
            if cause == "unseen":
                self.unseen |= {at for at, _ in own}
            elif cause == "invisible":
                hidden |= {at for at, box in own if self._is_blotted(box)}
            else:
                change = self._without(items)
                unseen = {at for at, box in own if self._is_faint(change, box)}
                # A stop or a dash may be too small to tell, so it goes only with a letter beside it.
                sure = {at for at in unseen if chr(raw.FPDFText_GetUnicode(text_page, at) % 0x110000).isalnum()}
                (self.unseen if cause == "faint" else hidden).update(
                    at for at in unseen if not sure.isdisjoint(range(at - 3, at + 4))
                )
        return hidden | {at for own in letters.values() for at, box in own if self.is_marked(box)}

    def is_marked(self, box: Edges) -> bool:
        return any(holds(each, box) for each in self._marked)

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
        return self._shades(self._as_it_is, box)[0] > 255 - DARK and not self.is_marked(box)

    def hides_a_scan(self) -> bool:
        """Whether a dark box lies on a picture of the page, which then has the words though no text does."""
        width, height = self._page.get_size()
        scans = [each for each in self._shapes if each.is_picture and area(each.edges) > width * height / 2]
        over = (e for e in self._shapes if any(e.order > s.order and overlap(e.edges, s.edges) for s in scans))
        boxes = (each for each in over if not each.is_picture and each.edges[3] - each.edges[1] < height / 2)
        bare = (e for e in boxes if not any(t.order > e.order and holds(e.edges, t.edges) for t in self._placed))
        return bool(scans and self._marked) or any(self._darkness(each.edges) > 0.5 for each in bare)

    def _gather(self, items: Iterable[Any], matrix: Any, depth: int, is_clipped: bool = False) -> None:
        for item in items:
            order, kind = len(self._texts) + len(self._shapes), raw.FPDFPageObj_GetType(item)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._doubted |= {order} if depth and (self._has_layers or is_clipped) else set()
                self._texts.append((order, item, matrix))
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
                raw.FPDFPageObj_GetMatrix(item, written := raw.FS_MATRIX())
                own = pdfium.PdfMatrix.from_raw(written)
                inner = [raw.FPDFFormObj_GetObject(item, at) for at in range(raw.FPDFFormObj_CountObjects(item))]
                self._gather(
                    inner, own.multiply(matrix) if matrix else own, depth + 1, is_clipped or may_be_unseen(item)
                )
            elif is_thick(edges := bounds_of(item, matrix)) and (kind != raw.FPDF_PAGEOBJ_PATH or is_solid(item)):
                self._shapes.append(Drawn(order, edges, item, kind == raw.FPDF_PAGEOBJ_IMAGE))
            elif kind == raw.FPDF_PAGEOBJ_PATH and edges[3] - edges[1] < THINNEST < edges[2] - edges[0]:
                self.rules.append(edges)

    def _gather_annotations(self) -> None:
        for index in range(raw.FPDFPage_GetAnnotCount(self._page.raw)):
            note = raw.FPDFPage_GetAnnot(self._page.raw, index)
            if (kind := raw.FPDFAnnot_GetSubtype(note)) == raw.FPDF_ANNOT_REDACT:
                self._marked += quads_of(note) or [edges_of(note)]
            elif kind == raw.FPDF_ANNOT_STRIKEOUT:
                quads = quads_of(note) or [edges_of(note)]
                self.rules += [(left, (low + high) / 2, right, (low + high) / 2) for left, low, right, high in quads]
            elif kind not in _NOT_COVERS:
                self._shapes.append(Drawn(len(self._texts) + len(self._shapes), edges_of(note)))
            raw.FPDFPage_CloseAnnot(note)

    @cached_property
    def _shown(self) -> Edges:
        left, bottom, right, top = self._page.get_bbox()
        return left - 2, bottom - 2, right + 2, top + 2

    @cached_property
    def _placed(self) -> list[Drawn]:
        return [Drawn(order, bounds_of(item, matrix), item) for order, item, matrix in self._texts]

    def _suspects(self) -> dict[object, list[Any]]:
        """Texts in groups that can be taken away together, since one does not lie on another."""
        groups: dict[object, list[Any]] = defaultdict(list)
        bands: dict[int, list[Drawn]] = defaultdict(list)
        for shape in self._shapes:
            for band in bands_of(shape.edges):
                bands[band].append(shape)
        for text in self._placed:
            near = [
                each for band in bands_of(text.edges) for each in bands.get(band, ()) if overlap(each.edges, text.edges)
            ]
            is_invisible = raw.FPDFTextObj_GetTextRenderMode(text.item) in _INVISIBLE
            is_tiny = max(0, min(text.edges[2] - text.edges[0], text.edges[3] - text.edges[1])) < TINY and is_too_small(
                text.item, text.edges
            )
            if (
                is_tiny
                or (is_invisible and not any(each.is_picture for each in near))
                or not touches(text.edges, self._shown)
            ):
                groups["unseen"].append(text.item)
            elif is_invisible or any(e.order > text.order and is_a_scan(e, self._shown) for e in near):
                self.has_ocr = True
                groups["invisible"] += [text.item] * self._may_be_blotted(text.edges)
            elif above := [each.order for each in near if each.order > text.order]:
                groups[min(above) if len(groups) < _MOST_RENDERINGS else "rest"].append(text.item)
            elif any(may_drown(text.item, each) for each in near):
                groups["drowned" if shade_of(raw.FPDFPageObj_GetFillColor, text.item) < DARK else "faint"].append(
                    text.item
                )
            elif text.order in self._doubted or may_be_unseen(text.item) or not is_within(text.edges, self._shown):
                groups["faint"].append(text.item)
        return {cause: items for cause, items in groups.items() if items}

    def _is_faint(self, change: "Image", box: Edges) -> bool:
        """Its tip or its tail may show beside the box."""
        return not holds(self._shown, box) or (
            self._shades(change, box, 0.5)[1] < FAINT and self._shades(change, box, 0.7)[1] < 4 * FAINT
        )

    def _is_blotted(self, box: Edges) -> bool:
        """Of a scan's own OCR, which nobody sees anyway: whether the picture of its letter is gone."""
        (left, bottom, right, top), reach = box, max(box[3] - box[1], THINNEST)
        sides = (left - reach, bottom, right, top), (left, bottom, right + reach, top)
        if any(holds(each.edges, box) for each in self._patches):
            shades = (self._shades(self._as_it_is, each, 0.5) for each in sides)
            return any(lightest - darkest < FAINT for darkest, lightest in shades)
        return any(self._shades(self._as_it_is, each, 0.5)[1] < DARK for each in sides)

    def _may_be_blotted(self, edges: Edges) -> bool:
        return any(overlap(each.edges, edges) for each in self._patches) or self._darkness(edges) > 0

    @cached_property
    def _patches(self) -> list[Drawn]:
        """What is painted over a scan."""
        scan = min(
            (each.order for each in self._shapes if each.is_picture), default=len(self._texts) + len(self._shapes)
        )
        return [each for each in self._shapes if not each.is_picture and each.order > scan]

    def _darkness(self, box: Edges) -> float:
        """The share of its width that is dark from top to bottom, as no letter is."""
        from PIL.Image import Resampling

        part = self._part(self._as_it_is, box, 0.5).point(lambda shade: 255 * (shade > DARK))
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
        # In this order of bytes Pillow takes the pixels without a copy.
        bitmap = self._page.render(scale, upright, may_draw_forms=False, prefer_bgrx=True, rev_byteorder=True)
        picture: Image = bitmap.to_pil().convert("L")
        return picture

    def _shades(self, picture: "Image", box: Edges, height: float = 1) -> tuple[int, int]:
        found: Any = self._part(picture, box, height).getextrema()
        return found[0], found[1]

    def _part(self, picture: "Image", box: Edges, height: float) -> "Image":
        """The middle of its height, and all of its width, since an O is empty in the middle."""
        left, _, right, top = self._page.get_bbox()
        scale, spare = picture.width / (right - left), (box[3] - box[1]) * (1 - height) / 2
        x0, x1 = (round((each - left) * scale) for each in (box[0], box[2]))
        y0, y1 = (round((top - each) * scale) for each in (box[3] - spare, box[1] + spare))
        x0, y0 = min(max(x0, 0), picture.width - 1), min(max(y0, 0), picture.height - 1)
        return picture.crop((x0, y0, min(max(x1, x0 + 1), picture.width), min(max(y1, y0 + 1), picture.height)))
