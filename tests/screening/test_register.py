import json

import pytest
from registers import EXPECTED, ROWS, SAVED

import liquet
from liquet.documents.load import load_dossier

pytestmark = pytest.mark.filterwarnings("ignore:Facts with no column")


@pytest.fixture
def screen(northgate, tmp_path):
    def records(data, name="register.csv", inputs=(), **options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return list(liquet.screen_all(northgate, inputs, register=tmp_path / name, **options))

    return records


@pytest.mark.filterwarnings("ignore:Read the sheet", "ignore:Left out row")
@pytest.mark.parametrize("name", SAVED)
def test_a_register_reads_the_same_however_it_was_saved(screen, tmp_path, name):
    records = screen(SAVED[name], name)
    assert [[each["reading"][fact].get("value") for fact in list(ROWS[0])[1:]] for each in records] == EXPECTED
    (document,) = load_dossier(tmp_path / name).documents
    assert records[0]["sources"][0]["text_sha256"] == document.text_sha256
    for quote in (quote for each in records for fact in each["reading"].values() for quote in fact.get("evidence", [])):
        assert document.text[quote["start"] : quote["end"]] == quote["quote"]


@pytest.mark.parametrize(("cell", "locale", "kilos"), [('"1,500"', "de-DE", 1.5), ("1 ton", "en-US", 907.18474)])
def test_what_is_ambiguous_names_the_locale_that_settles_it(screen, cell, locale, kilos):
    register = f"id,Annual quantity,Packaging\nA,{cell},ampoules\n"
    reading = screen(register)[0]["reading"]["annual_quantity_kg"]
    assert reading["status"] == "unclear"
    assert reading["note"].startswith('Row 2, column "Annual quantity"')
    assert "--locale" in reading["note"]
    assert screen(register, locale=locale)[0]["reading"]["annual_quantity_kg"]["value"] == kilos


def test_a_bad_row_loses_no_other(screen):
    records = screen("id,Annual quantity\nA,1\n,2\nB,3\nB,4\nC,1,500\nD,lots\nE,#REF!\n")
    assert ["error" in each for each in records] == [False, True, True, True, True, False, False]
    assert [each["reading"]["annual_quantity_kg"]["status"] for each in records[-2:]] == ["unclear", "unclear"]


def test_columns_are_reported_and_can_be_mapped(run, northgate_file, tmp_path):
    (tmp_path / "r.csv").write_text("Ref,Kilos,Packaging\nA,5,ampoules\nB,6,ampoules\n")
    call = "screen", northgate_file, "--register", "r.csv", "--format", "jsonl"
    refused = run(*call)
    assert refused.returncode == 2
    assert "--id-column" in refused.stderr
    told = run(*call, "--id-column", "ref").stderr
    assert "Ignored columns: Kilos" in told
    assert "annual_quantity_kg" in told
    mapped = run(*call, "--id-column", "ref", "--column", "Kilos=annual_quantity_kg", "--jobs", 2)
    assert [json.loads(line)["reading"]["annual_quantity_kg"]["value"] for line in mapped.stdout.splitlines()] == [5, 6]
    assert "Did you mean" in run(*call, "--id-column", "ref", "--column", "Kilos=anual_quantity").stderr


def test_a_row_and_its_memo_are_read_as_one(screen, tmp_path):
    (tmp_path / "A.txt").write_text("The annual quantity is 50 kg. It travels by sea.")
    (tmp_path / "B.pdf").write_bytes(b"%PDF-1.4 broken")
    (tmp_path / "C.txt").write_text("Packaging: ampoules")
    with pytest.warns(UserWarning, match="no row in the register: C"):
        a, b, c = screen("id,Annual quantity\nA,5\nB,6\n", inputs=tmp_path)
    assert (a["reading"]["annual_quantity_kg"]["values"], a["reading"]["transport_mode"]["value"]) == ([5, 50], "sea")
    assert (b["reading"]["annual_quantity_kg"]["value"], b["reading"]["transport_mode"]["status"]) == (6, "unread")
    assert c["dossier"] == "C"


def test_attestations_name_their_person_and_can_conflict(northgate, tmp_path):
    (tmp_path / "facts.yaml").write_text(
        "by: Desk officer\nreason: Seen on the visit\nfacts: {site_licence: yes, contained_system: true}\n"
        "dossiers: {text: {annual_quantity_kg: {value: 500 g, reason: Weighed}}, other: {packaging: ampoules}}"
    )
    reading = liquet.screen_text(northgate, "Contained system: no", facts=tmp_path / "facts.yaml")["reading"]
    attested = {"by": "Desk officer", "reason": "Seen on the visit"}
    assert reading["site_licence"] == {"status": "stated", "value": True, "attested": attested}
    assert (reading["contained_system"]["status"], reading["contained_system"]["attested"]) == ("conflicting", attested)
    assert (reading["annual_quantity_kg"]["value"], reading["annual_quantity_kg"]["attested"]["reason"]) == (
        0.5,
        "Weighed",
    )
    assert reading["packaging"]["status"] == "not_stated"


def test_attestations_from_a_newer_release_are_refused(northgate, tmp_path):
    (tmp_path / "facts.yaml").write_text("format: 2\nby: A\nreason: B\nfacts: {site_licence: true}")
    with pytest.raises(liquet.LiquetError, match="not in format 1"):
        liquet.screen_text(northgate, "Hello", facts=tmp_path / "facts.yaml")


def test_bad_attestations_are_all_reported(northgate, tmp_path):
    (tmp_path / "facts.yaml").write_text("site_licence: true\nsite_license_no: {value: 1, by: A, reason: B}")
    with pytest.raises(liquet.LiquetError, match=r'(?s)needs "by".*no such fact'):
        liquet.screen_text(northgate, "Hello", facts=tmp_path / "facts.yaml")
