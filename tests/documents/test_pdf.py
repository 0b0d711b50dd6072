import os
from io import BytesIO

import pypdfium2
import pytest
from files import pdf, placed, text_as_docx, text_as_pdf
from reportlab.lib.utils import ImageReader

import liquet
from liquet.documents.document import Kind
from liquet.documents.formats.pdf_and_scans.pdf import read_pdf
from liquet.documents.load import load_bytes, load_dossier
from liquet.models import ocr

FORM = placed((50, 10, "Packaging"), (250, 10, "ampoules"), (50, 12, "Annual quantity"), (250, 12, "35 kg"))


def text_of(data):
    return load_bytes("a.pdf", data).documents[0].text


def picture(angle=0):
    return (
        pypdfium2.PdfDocument(pdf(FORM))[0]
        .render(2)
        .to_pil()
        .crop((0, 200, 900, 600))
        .rotate(angle, expand=True, fillcolor="white")
    )


def scanned(canvas):
    canvas.drawImage(ImageReader(picture()), 0, 400, 590, 260)


@pytest.fixture
def with_ocr():
    if not ocr.available():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the ocr extra is not installed")


def test_a_label_meets_its_value_whatever_order_they_were_drawn_in():
    page = placed((250, 2, "35 kg"), (50, 1, "Packaging"), (50, 2, "Annual quantity"), (250, 1, "ampoules"))
    assert text_of(pdf(page)) == "Packaging\tampoules\nAnnual quantity\t35 kg\n"


def test_a_wrapped_cell_is_one_cell():
    page = placed((50, 1, "Notice given before"), (250, 1, "No, it was sent"), (50, 2, "dispatch"), (250, 2, "late"))
    assert text_of(pdf(page)) == "Notice given before dispatch\tNo, it was sent late\n"


def test_an_empty_cell_keeps_the_others_under_their_headers():
    page = placed((50, 1, "Name"), (200, 1, "Code"), (350, 1, "Share"), (50, 2, "Water"), (350, 2, "40"))
    assert text_of(pdf(page)) == "Name\tCode\tShare\nWater\t\t40\n"


def test_columns_of_prose_are_read_one_after_the_other():
    lines = [
        (x, row, f"and the {side} column runs on here {row}")
        for x, side in ((50, "left"), (320, "right"))
        for row in range(5)
    ]
    assert [line.split()[2] for line in text_of(pdf(placed(*lines))).split("\n") if line] == ["left"] * 5 + [
        "right"
    ] * 5


def test_a_turned_page_reads_upright():
    def sideways(canvas):
        canvas.translate(0, 842)
        canvas.rotate(-90)
        placed((50, 30, "Packaging"), (250, 30, "ampoules"), (50, 31, "Mode"), (250, 31, "sea"))(canvas)

    assert text_of(pdf(sideways)) == "Packaging\tampoules\nMode\tsea\n"


def test_labels_above_values_and_page_numbers(northgate, tmp_path):
    above = placed((50, 10, "Packaging"), (250, 10, "Annual quantity"), (50, 11, "Ampoules"), (250, 11, "35 kg"))
    (tmp_path / "a.pdf").write_bytes(pdf(placed((50, 10, "Cover note")), above))
    reading = liquet.screen(northgate, tmp_path / "a.pdf")["reading"]
    assert (reading["packaging"]["value"], reading["annual_quantity_kg"]["value"]) == ("ampoule", 35)
    assert reading["packaging"]["evidence"][0]["page"] == 2


def test_a_denial_reaches_over_a_page_break_and_its_running_lines(northgate, tmp_path):
    halves = "We confirm that the end user has not", "been declared."
    pages = [
        placed((50, 0, "Acme Ltd"), (50, 20, half), (280, 58, f"Page {at} of 2")) for at, half in enumerate(halves, 1)
    ]
    (tmp_path / "a.pdf").write_bytes(pdf(*pages))
    assert liquet.screen(northgate, tmp_path / "a.pdf")["reading"]["end_user_declared"]["value"] is False


def test_form_fields_and_tick_boxes(northgate, tmp_path):
    def form(canvas):
        placed((50, 10, "Annual quantity"), (50, 13, "Site licence held"), (270, 13, "Yes"), (340, 13, "No"))(canvas)
        placed((50, 16, "Packaging"))(canvas)
        canvas.acroForm.textfield("35 kg", name="f1", x=250, y=666, height=16)
        canvas.acroForm.checkbox(name="f2", x=255, y=629, size=11)
        canvas.acroForm.checkbox(True, name="f3", x=325, y=629, size=11)
        canvas.acroForm.textfield("", name="f4", x=250, y=588, height=16)

    (tmp_path / "a.pdf").write_bytes(pdf(form))
    reading = liquet.screen(northgate, tmp_path / "a.pdf")["reading"]
    assert (reading["annual_quantity_kg"]["value"], reading["site_licence"]["value"]) == (35, False)
    assert reading["packaging"]["status"] == "not_stated"


def test_a_scanned_page_is_read_and_marked(with_ocr, northgate, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(placed((50, 10, "Transport mode: sea")), scanned))
    record = liquet.screen(northgate, tmp_path / "a.pdf")
    (quote,) = record["reading"]["annual_quantity_kg"]["evidence"]
    assert (record["reading"]["annual_quantity_kg"]["value"], quote["ocr"], quote["page"]) == (35, True, 2)
    assert "ocr" not in record["reading"]["transport_mode"]["evidence"][0]
    assert "a person must check" in record["flags"][0]["message"]


@pytest.mark.parametrize("angle", [3, 180])
def test_a_crooked_photograph(with_ocr, angle):
    picture(angle).save(stream := BytesIO(), "JPEG")
    (document,) = load_bytes("a.jpg", stream.getvalue()).documents
    assert "Annual quantity\t35 kg" in document.text
    assert document.overlaps(Kind.OCR, 0, 5)


def test_without_the_extra_a_scanned_page_is_unread_and_a_blank_one_is_not(monkeypatch):
    monkeypatch.setattr(ocr, "available", lambda: False)
    ((reason, page),) = read_pdf(pdf(FORM, scanned, placed()), False).unread
    assert page == 2
    assert "liquet[ocr]" in reason


@pytest.mark.parametrize(("suffix", "convert"), [("pdf", text_as_pdf), ("docx", text_as_docx)])
def test_northgate_converted_gives_the_same_verdicts(root, northgate, tmp_path, suffix, convert):
    def verdicts(path):
        return [(each["verdict"], each["deciding_condition"]) for each in liquet.screen(northgate, path)["exemptions"]]

    originals = sorted((root / "cases/tuning/northgate/dossiers").iterdir())
    for path in originals:
        (tmp_path / f"{path.stem}.{suffix}").write_bytes(convert(load_dossier(path).documents[0].text))
    assert len(originals) == 24
    assert [path.stem for path in originals if verdicts(path) != verdicts(tmp_path / f"{path.stem}.{suffix}")] == []


def test_pages_that_other_processes_read_come_in_order(monkeypatch):
    data = pdf(*(placed((50, 0, "Acme Ltd"), (50, 20, f"Crate {at} is full.")) for at in range(20)))
    alone = read_pdf(data, True).document("a.pdf", data)
    monkeypatch.setattr("liquet.documents.formats.pdf_and_scans.pdf._WORTH_A_PROCESS", 1)
    monkeypatch.setattr("liquet.documents.formats.pdf_and_scans.pdf.spare_cores", lambda: 2)
    assert read_pdf(data, True).document("a.pdf", data) == alone
    assert alone.page_at(alone.text.index("Crate 19")) == 20
