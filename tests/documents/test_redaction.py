"""Words under a redaction are read nowhere, and the file is flagged."""

import io

import pytest
from files import pdf, word
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfbase.pdfmetrics import stringWidth

import liquet
from liquet.documents.load import load_bytes

BEFORE, SECRET, AFTER = "The informer ", "Quillfeather", " was paid in full, US 100."
LEFT, WIDTH = 50 + stringWidth(BEFORE, "Helvetica", 10), stringWidth(SECRET, "Helvetica", 10)
HIGHLIGHT = '<w:rPr><w:highlight w:val="black"/></w:rPr>'
BOX = (LEFT - 1, 696, WIDTH + 2, 15)


def line(canvas):
    canvas.drawString(50, 700, BEFORE + SECRET + AFTER)


def box(canvas, shade=0, opacity=1):
    canvas.saveState()
    canvas.setFillGray(shade, opacity)
    canvas.rect(*BOX, stroke=0, fill=1)
    canvas.restoreState()


def annotation(kind, **keys):
    edges = PDFArray([BOX[0], BOX[1], BOX[0] + BOX[2], BOX[1] + BOX[3]])
    note = {"Type": PDFName("Annot"), "Subtype": PDFName(kind), "Rect": edges, "F": 4}
    return lambda canvas: canvas._addAnnotation(PDFDictionary(note | {key: PDFArray(e) for key, e in keys.items()}))


def in_a_form(canvas):
    canvas.beginForm("page")
    canvas.setFont("Helvetica", 10)
    line(canvas)
    box(canvas)
    canvas.endForm()
    canvas.translate(40, -300)
    canvas.doForm("page")


def pen(canvas):
    canvas.setLineWidth(14)
    canvas.line(BOX[0], 704, BOX[0] + BOX[2], 704)


def label(canvas):
    canvas.setFillGray(1)
    canvas.drawString(LEFT + 4, 700, "(b)(6)")


def read(*steps):
    return load_bytes("a.pdf", pdf(lambda canvas: [each(canvas) for each in steps])).documents[0]


HIDING = {
    "black box": (line, box),
    "white patch": (line, lambda canvas: box(canvas, 1)),
    "black on black": (box, line),
    "labelled box": (line, box, label),
    "picture": (line, lambda canvas: canvas.drawImage(ImageReader(Image.new("RGB", (9, 9), "navy")), *BOX)),
    "marker pen": (line, pen),
    "turned page": (lambda canvas: canvas.setPageRotation(180), line, box),
    "form": (in_a_form,),
    "square annotation": (line, annotation("Square", IC=[0, 0, 0], C=[0, 0, 0])),
    "marked for redaction": (line, annotation("Redact")),
}


@pytest.mark.parametrize("steps", HIDING.values(), ids=HIDING)
def test_a_pdf_gives_only_what_is_not_covered(steps):
    document = read(*steps)
    assert document.covered and "Quill" not in document.text and "feather" not in document.text
    assert BEFORE.strip() in document.text and AFTER.strip() in document.text


@pytest.mark.parametrize(
    "steps",
    [
        (lambda canvas: box(canvas, 0.8), line),
        (line, lambda canvas: box(canvas, 0, 0.3)),
        (line, lambda canvas: canvas.rect(*BOX)),
        (line, annotation("Square", C=[1, 0, 0])),
        (lambda canvas: canvas.rect(40, 690, 300, 30, fill=1), lambda canvas: canvas.setFillGray(1), line),
    ],
    ids=["shading", "tint", "frame", "ringed", "white on black"],
)
def test_what_can_be_seen_is_read(steps):
    document = read(*steps)
    assert (document.covered, document.text.strip()) == ([], BEFORE + SECRET + AFTER)


@pytest.mark.parametrize("is_burnt_in", [True, False])
def test_a_scans_own_ocr_is_read_but_for_what_is_blacked_out(is_burnt_in):
    scan = Image.new("L", (1190, 1684), 255)
    ImageDraw.Draw(scan).text((100, 262), BEFORE + SECRET + AFTER, font=ImageFont.load_default(20))
    if is_burnt_in:
        ImageDraw.Draw(scan).rectangle((2 * BOX[0], 1684 - 2 * 711, 2 * (BOX[0] + BOX[2]), 1684 - 2 * 696), 0)
    scan.save(data := io.BytesIO(), "PNG")

    def layer(canvas):
        canvas.drawImage(ImageReader(data), 0, 0, 595, 842)
        for at, words in enumerate([BEFORE + SECRET + AFTER, *[AFTER * 3] * 3]):
            canvas.drawString(50, 700 - 20 * at, words, mode=3)

    document = read(layer, *[box] * (not is_burnt_in))
    assert document.covered and document.text.startswith(f"{BEFORE}█{AFTER}")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "a.docx",
            word(f"<w:p><w:r><w:t>Paid</w:t></w:r><w:r>{HIGHLIGHT}<w:t> {SECRET}</w:t></w:r></w:p>"),
        ),
        ("a.html", f'<p>Paid <span style="background:#000;color:#000">{SECRET}</span></p>'.encode()),
        (
            "a.html",
            f'<style>.out {{background-color: black}}</style><p>Paid <span class="out">{SECRET}</span></p>'.encode(),
        ),
    ],
    ids=["word", "style", "style sheet"],
)
def test_black_on_black_is_a_redaction(name, data):
    [document] = load_bytes(name, data).documents
    assert document.covered and document.text.strip() == "Paid █"


def test_a_figure_that_is_partly_covered_is_open_and_the_record_says_why(northgate, tmp_path):
    def page(canvas):
        canvas.drawString(50, 700, start := "Largest single shipment: 1")
        canvas.drawString(left := 50 + canvas.stringWidth(start), 700, "772 kg")
        canvas.rect(left, 696, canvas.stringWidth("77"), 15, stroke=0, fill=1)

    (tmp_path / "order.pdf").write_bytes(pdf(page))
    record = liquet.screen(northgate, tmp_path / "order.pdf")
    assert not [each for each in record["reading"].values() if each["status"] == "stated"]
    assert "redaction" in [each["kind"] for each in record["flags"]] and "1772" not in str(record["reading"])
    assert "Part of it is under a redaction." in [each.get("note") for each in record["reading"].values()]
