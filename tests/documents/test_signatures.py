"""A logo is no part of what a message says. A picture that may be is read, or else named as unread."""

import io
from email.message import EmailMessage

import docx
import pytest
from files import pdf
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

from liquet.documents import load
from liquet.documents.draft import Draft
from liquet.documents.formats.pdf_and_scans import pdf as pdf_format
from liquet.models import ocr


def picture(size, lines):
    image, stream = Image.new("RGB", size, "white"), io.BytesIO()
    height = min(90, size[1] // (2 * lines))
    for at in range(lines):
        ImageDraw.Draw(image).text((20, 1.8 * height * at), "Harbour Coatings", "navy", ImageFont.load_default(height))
    image.save(stream, "PNG")
    return stream.getvalue()


def small(words, colour, size):
    image, stream = Image.new("RGB", (260, 60), "white"), io.BytesIO()
    ImageDraw.Draw(image).text((8, 2), words, colour, ImageFont.load_default(size))
    image.save(stream, "PNG")
    return stream.getvalue()


CUTTING, EMBLEM = small("Annual quantity: 40 kg", "black", 14), small("HARBOUR", "black", 52)
LOGO, TABLE = picture((900, 300), 2), picture((900, 300), 8)
SIGNED = "<p>Yes, it is.</p><p>Kind regards,<br>Ola</p>"


@pytest.mark.parametrize(
    ("markup", "data", "name", "disposition", "is_named"),
    [
        (SIGNED + '<img src="cid:a">', LOGO, "image001.png", "inline", False),
        (SIGNED + '<table><tr><td><img src="cid:a"><td>Tel. 1</table>', LOGO, "image001.png", "attachment", False),
        ('<p>Yes, it is.</p><p>Ola Berg</p><img src="cid:a">', LOGO, "image001.png", "inline", False),
        ('<img src="cid:a" width="120"><p>Yes, it is.</p>', LOGO, "image001.png", "inline", False),
        (SIGNED, LOGO, "harbour-logo.png", "attachment", False),
        ('<p>Thank you.</p><p>The new figures are below:</p><img src="cid:a">', LOGO, "image001.png", "inline", True),
        (SIGNED, LOGO, "IMG_1.png", "attachment", True),
        ('<p>The figure:</p><img src="cid:a">' + SIGNED, CUTTING, "image001.png", "inline", True),
        (SIGNED + '<img src="cid:a">', CUTTING, "image001.png", "inline", False),
        ('<img src="cid:a">' + SIGNED, EMBLEM, "image001.png", "inline", False),
        (SIGNED + '<img src="cid:a">', TABLE, "image001.png", "inline", True),
        ('<img src="cid:a">' + SIGNED, LOGO, "image001.png", "inline", True),
        ("<p>See the screenshot.</p>" + SIGNED + '<img src="cid:a">', LOGO, "image001.png", "inline", True),
    ],
    ids=lambda each: "png" if isinstance(each, bytes) else None,
)
def test_which_illegible_pictures_of_a_message_are_named_as_unread(
    monkeypatch, markup, data, name, disposition, is_named
):
    message, read_draft = EmailMessage(), load.read_draft
    message["From"], message["Subject"] = "ola@example.org", "Re: your letter"
    message.set_content(markup, subtype="html")
    message.add_related(data, "image", "png", cid="<a>", filename=name, disposition=disposition)
    illegible = Draft(unread=[("it is illegible", 1)])  # OCR would take seconds
    monkeypatch.setattr(
        load, "read_draft", lambda kind, raw, **more: illegible if raw == data else read_draft(kind, raw, **more)
    )
    assert bool(load.load_bytes("reply.eml", message.as_bytes()).unread) == is_named


@pytest.mark.parametrize(
    ("data", "is_named"),
    [(CUTTING, True), (EMBLEM, False), (small("Harbour Coatings Limited", "navy", 14), False)],
    ids=["cutting", "large letters", "colour"],
)
def test_a_few_lines_cut_from_a_screen_are_no_logo(monkeypatch, data, is_named):
    def page(canvas):
        canvas.drawString(50, 800, "The figure is below.")
        canvas.drawImage(ImageReader(io.BytesIO(data)), 50, 700, 195, 45)

    monkeypatch.setattr(ocr, "available", lambda: False)
    assert bool(pdf_format.read_pdf(pdf(page), placed=False).unread) == is_named
    letter, read_draft = docx.Document(), load.read_draft
    letter.add_paragraph("The figure is below.")
    letter.add_picture(io.BytesIO(data))
    letter.save(stream := io.BytesIO())
    illegible = Draft(unread=[("it is illegible", 1)])
    monkeypatch.setattr(
        load, "read_draft", lambda kind, raw, **more: illegible if raw == data else read_draft(kind, raw, **more)
    )
    assert bool(load.load_bytes("letter.docx", stream.getvalue()).unread) == is_named


def test_a_band_behind_a_pages_own_words_is_no_cutting(monkeypatch):
    def page(canvas):
        canvas.drawImage(ImageReader(Image.new("RGB", (400, 30), "#ddd")), 45, 792, 300, 22)
        canvas.drawString(50, 800, "Part two: the quantity that you will ship")

    monkeypatch.setattr(ocr, "available", lambda: False)
    assert pdf_format.read_pdf(pdf(page), placed=False).unread == []
