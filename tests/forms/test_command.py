import pypdfium2
import pytest
from click.testing import CliRunner
from filling import fill_pdf, read

from liquet.cli import liquet
from liquet.documents.load import load_bytes
from liquet.errors import LiquetError
from liquet.forms.write import make_form
from liquet.schedule.load import parse_schedule


def write(out, *more):
    return CliRunner().invoke(liquet, ["schedule", "form", "us-tsca", "--out", str(out), *more], catch_exceptions=False)


def test_a_short_form_has_only_its_facts_in_their_order(tmp_path):
    done = write(out := tmp_path / "short.PDF", "--only", "pfas", "--only", "small_quantities", "--only", "purpose")
    assert "Not asked: small_quantities." in done.output
    lines = load_bytes(out.name, out.read_bytes()).documents[0].text.splitlines()
    assert [each.rpartition("\t")[2] for each in lines] == ["[form for us-tsca]", "[pfas]", "[purpose]"]


def test_a_file_that_may_hold_answers_is_never_replaced(tmp_path, harbour):
    (out := tmp_path / "form.pdf").write_bytes(filled := fill_pdf(harbour, {"mass": "3"}))
    with pytest.raises(LiquetError, match="already exists"):
        write(out)
    assert out.read_bytes() == filled
    assert [write(tmp_path / "form.html").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("kind", "only", "cause"),
    [
        ("txt", None, "must end in .pdf, .docx, .html or .xlsx"),
        ("pdf", ["mas"], 'no fact "mas".*mass'),
        ("pdf", ["seaworthy"], "would be empty"),
        ("xlsx", ["tanks"], "cannot hold a table"),
    ],
)
def test_a_form_that_cannot_be_made_names_the_cause(kind, only, cause, harbour):
    with pytest.raises(LiquetError, match=cause):
        make_form(harbour, kind, only)


def test_a_pdf_borrows_a_font_for_other_letters(harbour_text, needs):
    needs("soffice")  # its package brings the fonts
    schedule = parse_schedule(harbour_text.replace("Harbour dues", "Łódź ≤ Ω").replace("inner basin", "Гавань"))
    filled = fill_pdf(schedule, {"zone": "inner"})
    shown = pypdfium2.PdfDocument(filled)[0].get_textpage().get_text_range()
    assert "Łódź ≤" in shown and "Гавань" in shown
    assert read(schedule, "a.pdf", filled).facts == {"zone": ("inner",)}


def test_a_pdf_refuses_a_letter_that_it_cannot_show(harbour_text):
    with pytest.raises(LiquetError, match=r'cannot set the "ש".*Word or HTML form'):
        make_form(parse_schedule(harbour_text.replace("Harbour dues", "≤ ש"), "a.yaml"), "pdf")
