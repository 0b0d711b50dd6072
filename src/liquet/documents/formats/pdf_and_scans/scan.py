"""The words of a picture, upright and level, and whether all of it was legible."""

import math
from dataclasses import dataclass

from PIL.Image import Image, Resampling

from liquet.documents.document import PageGeometry
from liquet.documents.formats.pdf_and_scans.words import Word
from liquet.models import ocr
from liquet.processes import progress

NEEDS_OCR = 'it is a scan or a picture, and reading those needs the ocr extra (pip install "liquet[ocr]")'
_LEGIBLE = 0.8


@dataclass(frozen=True, slots=True)
class Scan:
    words: list[Word]
    face: PageGeometry
    unread: str | None = None  # why, if some or all of the picture is


def scan(picture: Image, scale: float = 1) -> Scan:
    """Places are in pixels divided by `scale`."""
    as_it_is = PageGeometry(picture.width / scale, picture.height / scale)
    if _is_blank(picture):
        return Scan([], as_it_is)
    if not ocr.available():
        return Scan([], as_it_is, NEEDS_OCR)
    seen, face = _recognised(picture, 0, scale)
    if seen and not _is_upright(seen):
        turns = (_recognised(picture, turn, scale) for turn in (180, 90, 270))
        seen, face = next((each for each in turns if _is_upright(each[0])), (seen, face))
    clear = [each for each in seen if each.confidence >= _LEGIBLE]
    if not clear:
        return Scan([], as_it_is, "OCR found no legible words in the picture")
    lost = [each for each in seen if each.confidence < _LEGIBLE and len(each.text) > 3]
    unread = f"OCR could not make out {len(lost)} of its {len(seen)} lines" if lost else None
    return Scan([_word(each, scale) for each in clear], face, unread)


def straightened(picture: Image, turn: int, tilt: float) -> Image:
    picture = picture.rotate(turn, expand=True)
    if not tilt:
        return picture
    return picture.convert("RGB").rotate(-tilt, Resampling.BICUBIC, expand=abs(tilt) > 1, fillcolor="white")


def _recognised(picture: Image, turn: int, scale: float) -> tuple[list[ocr.Seen], PageGeometry]:
    progress()
    tilt = _tilt(picture.rotate(turn, expand=True))
    picture = straightened(picture, turn, tilt)
    return ocr.recognise(picture), PageGeometry(picture.width / scale, picture.height / scale, turn=turn, tilt=tilt)


def _is_blank(picture: Image) -> bool:
    shades = picture.convert("L").histogram()
    paper = shades.index(max(shades))
    return sum(count for shade, count in enumerate(shades) if abs(shade - paper) > 48) < sum(shades) / 50_000


def _is_upright(seen: list[ocr.Seen]) -> bool:
    good = [
        each
        for each in seen
        if each.confidence >= 0.9 and math.dist(*each.corners[:2]) >= math.dist(*each.corners[1:3])
    ]
    return sum(len(each.text) for each in good) > 0.6 * sum(len(each.text) for each in seen)


def _tilt(picture: Image) -> float:
    """The angle at which its ink gathers most sharply into rows."""
    import numpy

    small = picture.convert("L").reduce(max(1, max(picture.size) // 900))
    shades = numpy.asarray(small)
    ys, xs = numpy.nonzero(shades < numpy.median(shades) - 40)
    if not len(xs):
        return 0

    def sharpness(degrees: float) -> float:
        rows = ys + xs * math.tan(math.radians(degrees))
        return float((numpy.bincount((rows - rows.min()).astype(int)) ** 2).sum())

    return max(sorted((step / 5 for step in range(-60, 61)), key=abs), key=sharpness)


def _word(seen: ocr.Seen, scale: float) -> Word:
    xs, ys = ([corner[axis] / scale for corner in seen.corners] for axis in (0, 1))
    top, bottom = (ys[0] + ys[1]) / 2, (ys[2] + ys[3]) / 2
    pad = (bottom - top) * 0.12  # the engine's boxes are loose
    return Word(seen.text, min(xs) + pad, top + pad, max(xs) - pad, bottom - pad, ocr=True)
