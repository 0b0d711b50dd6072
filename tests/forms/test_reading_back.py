"""Forms that are filled in, left blank, marked, copied, or read under another schedule."""

from contextlib import nullcontext
from copy import deepcopy
from datetime import date
from fractions import Fraction
from io import BytesIO
from random import Random

import openpyxl
import pypdf
import pypdfium2
import pytest
from desks import Desk
from filling import Chance, W, answers, control, edited, fill_docx, fill_json, fill_pdf, read
from lxml import etree
from pypdf.annotations import FreeText

import liquet
from liquet.desk.storage.texts import documents_of
from liquet.documents.document import Dossier
from liquet.documents.load import load_bytes
from liquet.errors import LiquetError
from liquet.forms.write import make_form
from liquet.logic.possible import Members, Range, Rows
from liquet.reading.readers.offline import OfflineReader
from liquet.schedule.load import parse_schedule
from liquet.screening.workings import as_read, facts_of
from liquet.values.convention import Convention

FILLERS = {"pdf": fill_pdf, "docx": fill_docx}
SOME = {"insured": "no", "mass": "1.125", "zone": "inner", "cargoes[ore]": True, "cargoes": "all"}
SOME_FACTS = {"insured": (False,), "mass": (Fraction("1.125"),), "zone": ("inner",)}
SOME_FACTS |= {"cargoes": (Members(frozenset(["ore"])),)}


def stated(schedule, record):
    return facts_of(schedule, {name: as_read(each) for name, each in record["reading"].items()})


@pytest.mark.parametrize("kind", FILLERS)
@pytest.mark.parametrize("name", ["harbour", "us-tsca", "us-overtime", "uk-audit"])
def test_random_facts_come_back_exactly(kind, name, harbour):
    schedule = harbour if name == "harbour" else liquet.load_schedule(name)
    chance = Chance(schedule, Random(3))
    for share in (0, 1, 0.7, 0.7) if name == "harbour" else (0.9,):
        facts = chance.facts(share)
        filled = FILLERS[kind](schedule, answers(schedule, facts, chance.random))
        findings = read(schedule, f"form.{kind}", filled, "text").findings
        assert {name: each.possible for name, each in findings.items() if each.status != "not_stated"} == facts


@pytest.mark.parametrize("name", ["harbour", "us-tsca", "us-overtime", "uk-audit"])
def test_random_facts_come_back_exactly_from_a_register(name, harbour, tmp_path):
    schedule = harbour if name == "harbour" else liquet.load_schedule(name)
    book, chance = openpyxl.load_workbook(BytesIO(make_form(schedule, "xlsx"))), Chance(schedule, Random(4))
    columns = [each for each in schedule.facts.values() if not each.judged and each.type != "records"]
    assert len(book.active.data_validations.dataValidation) == len(columns) + 1
    cases = [{}, *(chance.facts(tables=False) for _ in range(12))]
    for row, facts in enumerate(cases, 2):
        book.active.cell(row, 1, f"R{row}")
        for column, fact in enumerate(columns, 2):
            [value] = facts.get(fact.name, [chance.random.choice([None, "Don't know"])])
            if isinstance(value, Members):
                value = "; ".join([*value.known, *["etc."] * value.partial]) or "none"
            elif isinstance(value, bool | Fraction):
                value = float(value) if fact.type == "number" else "Yes" if value else "No"
            cell = book.active.cell(row, column, value.replace("_", " ") if isinstance(value, str) else value)
            cell.data_type = "s" if isinstance(value, str) else cell.data_type
    book.save(file := tmp_path / "register.xlsx")
    with pytest.warns(match="Facts with no column") if len(columns) < len(schedule.facts) else nullcontext():
        assert [stated(schedule, each) for each in liquet.screen_all(schedule, register=file)] == cases


@pytest.mark.parametrize("kind", ["pdf", "docx", "html", "xlsx"])
def test_a_blank_form_states_nothing(kind, harbour, tmp_path):
    (tmp_path / f"form.{kind}").write_bytes(make_form(harbour, kind))
    (tmp_path / "note.txt").write_text("Hello.")
    reading = liquet.screen(harbour, tmp_path)["reading"]
    assert {each["status"] for each in reading.values()} == {"not_stated" if kind in FILLERS else "unread"}


def test_the_default_reader_reads_it_alike(local, harbour):
    assert read(harbour, "form.pdf", fill_pdf(harbour, SOME), "local").facts == SOME_FACTS


def test_pdf_fields_are_named_for_their_facts(harbour):
    names = {each.partition("[")[0] for each in pypdf.PdfReader(BytesIO(make_form(harbour, "pdf"))).get_fields()}
    assert names == harbour.facts.keys() - {"seaworthy"} | {"liquet form"}


def test_a_quote_has_its_question_its_page_and_its_place(harbour):
    filled = fill_pdf(harbour, {"mass": "3", "licence": "HL-4"})
    [document], findings = load_bytes("a.pdf", filled, placed=True).documents, read(harbour, "a.pdf", filled).findings
    [quote] = findings["licence"].evidence
    assert (quote.quote, quote.page) == ("Licence\tHL-4", 2)
    assert (quote.start, quote.end) in [each[:2] for each in document.facsimile.faces[1].boxes]


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ({"mass": "3", "mass[unknown]": True}, "mass"),
        ({"mass": "-3"}, "mass"),
        ({"mass": "3, or 30 when laden"}, "mass"),
        ({"pay": "700"}, "pay"),
        ({"pay": "$700 a week", "pay[unit]": "USD a year"}, "pay"),
        ({"arrives": "03/04/2027"}, "arrives"),
        ({"cargoes": "all"}, "cargoes"),
        ({"cargoes": "none", "cargoes[ore]": True}, "cargoes"),
        ({"tanks": "dont_know", "tanks[1][volume]": "3"}, "tanks"),
        ({"tanks": "all", "tanks[1][volume]": "big"}, "tanks"),
    ],
)
def test_a_doubtful_answer_is_unclear(given, name, harbour):
    reading = read(harbour, "a.json", fill_json(harbour, given))
    assert reading.findings[name].status == "unclear" and not reading.facts


def test_an_amount_may_be_a_range_or_bring_its_own_unit(harbour):
    ranged = {"pay": "52 to 104", "pay[unit]": "USD a year", "mass": "2 t"}
    assert read(harbour, "a.json", fill_json(harbour, ranged)).facts == {"pay": (Range(1, 2),), "mass": (2000,)}
    assert read(harbour, "a.json", fill_json(harbour, {"pay": "$520 a year"})).facts == {"pay": (10,)}


def test_a_list_is_whole_only_where_the_filer_says_so(harbour):
    given = {"cargoes[ore]": True, "tanks": "all", "tanks[1][volume]": "3", "tanks[2][sealed]": "dont_know"}
    assert read(harbour, "a.json", fill_json(harbour, given)).facts == {
        "cargoes": (Members(frozenset(["ore"]), partial=True),),
        "tanks": (Rows(({"volume": (3,)},), partial=True),),
    }


def test_a_figure_that_a_locale_would_read_otherwise_is_not_guessed(harbour):
    saved = fill_json(harbour, {"mass": "1.500", "capacity": "1,5", "hands": "2"})
    facts = read(harbour, "a.json", saved, convention=Convention.of_locale("de-DE")).facts
    assert facts == {"capacity": (Fraction(3, 2),), "hands": (2,)}


def test_a_later_schedule_reads_an_earlier_form(harbour, harbour_text):
    changes = {
        "mass: {type: number, unit: kg": "mass: {label: Laden weight, type: number, unit: g",
        "inner: [inner basin], ": "inner: [the dock], outer: [inner basin], ",
        "fish: [], ": "fish: [], coal: [], ",
        "  licence: {": "  flag: {type: text}\n  licence: {",
    }
    for old, new in changes.items():
        harbour_text = harbour_text.replace(old, new)
    later, changed = parse_schedule(harbour_text, "later.yaml"), {"cargoes": (Members(frozenset(["ore"]), True),)}
    for name, fill in (("a.pdf", fill_pdf), ("a.docx", fill_docx), ("a.json", fill_json)):
        assert read(later, name, fill(harbour, SOME)).facts == SOME_FACTS | changed | {"mass": (1125,)}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("insured", "is insured.", "is uninsured."),
        ("mass", "on board?", "and 2 boats on board?"),
        ("zone", "[inner basin]", "[inner basin up to berth 4]"),
        ("cargoes", "[metal ores]", "[non-metal ores]"),
        ("tanks", "volume: {type", "volume: {label: Volume at 20 degrees, type"),
    ],
)
def test_an_answer_to_what_is_no_longer_asked_is_only_suggested(name, old, new, harbour, harbour_text):
    saved = fill_json(harbour, SOME | {"tanks[1][volume]": "3", "tanks": "all"})
    then, now = (read(each, "a.json", saved) for each in (harbour, parse_schedule(harbour_text.replace(old, new))))
    assert (now.findings[name].status, now.findings[name].suggested) == ("unclear", then.facts[name])
    assert then.facts.keys() - now.facts.keys() == {name}


def test_a_figure_on_the_other_side_asks_something_else(harbour_text):
    first, same, other = (
        parse_schedule(harbour_text.replace("is insured.", f"is insured for {side} 5 days."))
        for side in ("more than", "over", "under")
    )
    saved = fill_json(first, SOME)
    assert ["insured" in read(each, "a.json", saved).facts for each in (same, other)] == [True, False]


def test_what_a_schedule_no_longer_has_is_unclear(harbour, harbour_text):
    text = harbour_text.replace('"Off": [offshore], ', "")
    saved = fill_json(harbour, {"zone": "-4f-ff", "hands": "2"})
    assert read(harbour, "a.json", saved).facts["zone"] == ("Off",)
    assert read(parse_schedule(text, "a.yaml"), "a.json", saved).findings["zone"].status == "unclear"
    other = parse_schedule(harbour_text.replace("id: harbour", "id: marina"), "a.yaml")
    assert (hands := read(other, "a.json", saved).findings["hands"]).suggested == (2,) and not hands.possible


def test_a_form_can_conflict_with_its_cover_letter(harbour, tmp_path):
    (tmp_path / "form.json").write_bytes(fill_json(harbour, SOME))
    (tmp_path / "letter.txt").write_text("Mass: 40 kg\nArrives: 2027-05-01")
    record = liquet.screen(harbour, tmp_path)
    assert record["reading"]["mass"]["status"] == "conflicting"
    assert stated(harbour, record)["arrives"] == (date(2027, 5, 1),)


def test_a_cover_letter_can_take_back_a_box(harbour, tmp_path):
    (tmp_path / "form.json").write_bytes(fill_json(harbour, SOME))
    (tmp_path / "letter.txt").write_text("Please disregard the mass that I gave, which was a mistake.")
    assert liquet.screen(harbour, tmp_path)["reading"]["mass"]["status"] == "unclear"


def test_words_beside_a_word_answer_make_it_unclear(harbour):
    def annotate(root):
        control(root, "insured").addnext(run := etree.Element(f"{W}r"))
        etree.SubElement(run, f"{W}t").text = "but we will be from May"
        (row := next(control(root, "tanks[1][volume]").iterancestors(f"{W}tr"))).addnext(deepcopy(row))

    filled = edited(fill_docx(harbour, SOME | {"tanks[1][volume]": "3", "tanks": "all"}), annotate)
    reading = read(harbour, "a.docx", filled)
    assert reading.facts.keys() == SOME_FACTS.keys() - {"insured"}
    assert reading.findings["insured"].evidence[-1].quote.endswith("but we will be from May")
    assert "twice" in reading.findings["tanks"].note


def test_words_beside_a_pdf_answer_make_it_unclear(harbour):
    writer = pypdf.PdfWriter(clone_from=BytesIO(fill_pdf(harbour, SOME)))
    _, bottom, right, top = next(each for each in writer.pages[0].annotations if each.get_object().get("/T") == "mass")[
        "/Rect"
    ]
    writer.add_annotation(0, FreeText(text="when empty", rect=(right + 20, bottom, right + 80, top)))
    writer.write(stream := BytesIO())
    assert read(harbour, "a.pdf", stream.getvalue()).facts.keys() == SOME_FACTS.keys() - {"mass"}


def test_a_flattened_form_is_unread_and_its_questions_state_nothing(harbour, tmp_path):
    with pypdfium2.PdfDocument(fill_pdf(harbour, SOME)) as pdf:
        pdf.init_forms()
        for page in pdf:
            pypdfium2.raw.FPDFPage_Flatten(page.raw, pypdfium2.raw.FLAT_PRINT)
        pdf.save(tmp_path / "flat.pdf")
    record = liquet.screen(harbour, tmp_path / "flat.pdf")
    assert {each["status"] for each in record["reading"].values()} == {"unread"}
    assert "copy of a form" in record["unread"][0]["reason"]


def test_the_desk_reads_a_form_again_from_its_stored_text(new_url, northgate_file, northgate):
    desk = Desk(new_url("sqlite"), northgate_file)
    case = desk.open(fill_pdf(northgate, {"annual_quantity_kg": "4", "transport_mode": "rail"}), "form.pdf")
    with desk.database.reading() as connection:
        stored = Dossier("", tuple(documents_of(connection, case, [1])))
    desk.database.close()
    [reading] = OfflineReader("text", northgate, Convention()).read_all([stored])
    assert reading.facts == {"annual_quantity_kg": (4,), "transport_mode": ("rail",)}


def test_a_damaged_file_of_answers_is_named():
    with pytest.raises(LiquetError, match="damaged form"):
        load_bytes("a.json", b'{"liquet_form": {"format": 2}, "answers": {}}')
