"""One page of a PDF or a scan as a picture, turned as it was for reading."""

import warnings
from io import BytesIO

import pypdfium2 as pdfium
from PIL import Image

from liquet.documents.document import PageGeometry
from liquet.documents.formats.pdf_and_scans.image import on_white
from liquet.documents.formats.pdf_and_scans.scan import straightened

_PIXELS = 1800  # along the longer side
_UPRIGHT = PageGeometry(1, 1)


def render(data: bytes, number: int, face: PageGeometry = _UPRIGHT) -> bytes:
    """As JPEG. Native code does this, so call it through `isolated`."""
    picture = _of_pdf(data, number, face.rotation) if b"%PDF-" in data[:1100] else _of_scan(data, number)
    stream = BytesIO()
    straightened(picture, face.turn, face.tilt).convert("RGB").save(stream, "JPEG", quality=85)
    return stream.getvalue()


def count_pages(data: bytes) -> int:
    if b"%PDF-" in data[:1100]:
        with pdfium.PdfDocument(data) as pdf:
            return len(pdf)
    with Image.open(BytesIO(data)) as image:
        return int(getattr(image, "n_frames", 1))


def _of_pdf(data: bytes, number: int, rotation: int) -> Image.Image:
    with pdfium.PdfDocument(data) as pdf:
        pdf.init_forms()
        page = pdf[number - 1]
        picture: Image.Image = page.render(_PIXELS / max(page.get_size()), rotation=rotation).to_pil()
        return picture.copy()


def _of_scan(data: bytes, number: int) -> Image.Image:
    with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
        image.seek(number - 1)
        picture = on_white(image)
    picture.thumbnail((_PIXELS, _PIXELS))
    return picture
