"""Whether a picture that is set into a page or a message is only a logo, or may say something."""

import re
import warnings
from io import BytesIO
from itertools import groupby

import numpy
from numpy.typing import NDArray
from PIL import Image

from liquet.documents.formats.pdf_and_scans.image import on_white

_MOST_LINES_IN_A_LOGO = 3
_SMALL_PRINT = range(5, 33)  # a line's height, in pixels
_LONGER_THAN_A_NAME = 10  # times its height


def is_ornament(data: bytes, *, in_signature: bool = False) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            area = image.width * image.height
            if area < 120_000 and image.width < 700 and not is_cut_from_a_page(image):
                return True
            return in_signature and area <= 2_000_000 and _lines_of_print(image) <= _MOST_LINES_IN_A_LOGO
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return len(data) < 20_000 and bool(re.match(rb"(?s)\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a|.{0,300}<svg", data))


def is_cut_from_a_page(picture: Image.Image) -> bool:
    """Mostly lines of small print, in black and white. A logo has colour, an emblem, large letters or one word."""
    ink = _ink(picture)
    ink[ink.mean(1) > 0.8] = ink[:, ink.mean(0) > 0.8] = False  # a table's rules
    lines = [ink[rows] for rows in _busy_bands(ink) if len(rows) in _SMALL_PRINT]
    if not any(numpy.ptp(line.nonzero()[1]) > _LONGER_THAN_A_NAME * len(line) for line in lines):
        return False
    colours = numpy.asarray(on_white(picture).convert("RGB").reduce(3))  # a screen fringes its letters with colour
    shades = colours.mean(2)
    is_coloured = numpy.ptp(colours, axis=2).sum() > 0.35 * abs(shades - numpy.median(shades)).sum()
    return bool(sum(line.sum() for line in lines) > 0.6 * ink.sum() and not is_coloured)


def _lines_of_print(picture: Image.Image) -> int:
    """A tall band may be several lines that touch, or handwriting."""
    return sum(1 + len(rows) // 150 for rows in _busy_bands(_ink(picture)) if len(rows) > 3)


def _ink(picture: Image.Image) -> NDArray[numpy.bool_]:
    shades = numpy.asarray(on_white(picture).convert("L"), numpy.int16)
    return numpy.greater(abs(shades - numpy.median(shades)), 60)


def _busy_bands(ink: NDArray[numpy.bool_]) -> list[list[int]]:
    """Runs of rows in which light and dark alternate as often as in a word or two."""
    is_busy = (ink[:, 1:] != ink[:, :-1]).sum(1) > 16
    return [list(rows) for busy, rows in groupby(range(len(ink)), is_busy.__getitem__) if busy]
