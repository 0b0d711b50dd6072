"""A photograph or scan. Each frame of a TIFF is a page."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, ImageSequence

from liquet import limits
from liquet.documents.draft import Draft
from liquet.documents.formats.pdf_and_scans.pages import PackedPages, printed, write_pages
from liquet.documents.formats.pdf_and_scans.scan import scan
from liquet.errors import LiquetError
from liquet.processes import progress

_TOO_LARGE = f"it has more than the limit of {limits.PIXELS:,} pixels"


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
