"""A photograph or scan. Each frame of a TIFF is a page."""

import re
import warnings
from io import BytesIO
from itertools import groupby

from PIL import Image, ImageOps, ImageSequence

from liquet import limits
from liquet.documents.draft import Draft
from liquet.documents.formats.pdf_and_scans.pages import PackedPages, printed, write_pages
from liquet.documents.formats.pdf_and_scans.scan import scan
from liquet.errors import LiquetError
from liquet.processes import progress

_TOO_LARGE = f"it has more than the limit of {limits.PIXELS:,} pixels"
_MOST_LINES_IN_A_LOGO = 3


def read_image(data: bytes, placed: bool) -> Draft:
    draft, pages, faces = Draft(), PackedPages(), []
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            limits.check_pages(getattr(image, "n_frames", 1))
            for number, frame in enumerate(ImageSequence.Iterator(image) if image.format == "TIFF" else [image], 1):
                if frame.width * frame.height > limits.PIXELS:
                    raise LiquetError(_TOO_LARGE)
                scanned = scan(on_white(frame))
                pages.append(printed(scanned.words, scanned.face.height, placed=placed))
                faces.append(scanned.face)
                draft.leave_unread(scanned.unread, number)
                progress()
    except Image.DecompressionBombError as error:
        raise LiquetError(_TOO_LARGE) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise LiquetError("it is a damaged picture, or of a kind that Liquet does not read") from error
    write_pages(draft, pages, faces if placed else ())
    return draft


def on_white(frame: Image.Image) -> Image.Image:
    upright = ImageOps.exif_transpose(frame).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)


def is_ornament(data: bytes, *, in_signature: bool = False) -> bool:
    """Whether a picture set into a message or a document is no more than a logo."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            if image.width * image.height < 120_000 and image.width < 700:
                return True
            is_page_sized = image.width * image.height > 2_000_000
            return in_signature and not is_page_sized and _lines_of_print(image) <= _MOST_LINES_IN_A_LOGO
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return len(data) < 20_000 and bool(re.match(rb"(?s)\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a|.{0,300}<svg", data))


def _lines_of_print(picture: Image.Image) -> int:
    """Bands in which light and dark alternate often. A tall one may be several lines that touch, or handwriting."""
    import numpy

    shades = numpy.asarray(on_white(picture).convert("L"), numpy.int16)
    ink = abs(shades - numpy.median(shades)) > 60
    is_busy = (ink[:, 1:] != ink[:, :-1]).sum(1) > 16
    bands = (len(list(rows)) for busy, rows in groupby(is_busy) if busy)
    return sum(1 + height // 150 for height in bands if height > 3)
