"""Records that are put together with the column engine's help, against those that are made row by row."""

import json
import random
import zipfile
from datetime import date

import openpyxl
import pytest
from random_registers import LANGUAGE, random_register, random_schedule

import liquet
from liquet.schedule.load import SHIPPED
from liquet.screening.job import Job
from liquet.screening.options import Options, RegisterFile
from liquet.screening.output import long_workbook
from liquet.screening.output.write import write
from liquet.screening.registers.records.job import RecordsJob
from liquet.screening.screener import Screener

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def assert_same(schedule, path, **options):
    given = Options(**options), RegisterFile(path)
    expected, got = Job(schedule, (), *given).run(), RecordsJob(schedule, *given).run()
    for one, other in zip(expected, got, strict=True):
        assert other.result == one.result
        assert json.dumps(other.result) == json.dumps(one.result)


@pytest.mark.parametrize("seed", range(4))
def test_any_schedule_gives_the_same_records(tmp_path, seed, rows=40):
    dice = random.Random(seed)
    schedule = random_schedule(dice)
    (path := tmp_path / "r.csv").write_text(random_register(dice, schedule, rows) + "R0\n", "utf-8", newline="")
    (facts := tmp_path / "facts.yaml").write_text(
        "by: A\nreason: B\nfacts: {b: 0 to 2, lit: yes}\ndossiers: {R1: {fit: yes, a: 2}, R2: {fit: no, mark: M-1}}"
    )
    options = {"locale": dice.choice([None, "en-GB", "de-DE"]), "as_of": dice.choice([None, date(2027, 1, 30)])}
    assert_same(schedule, path, **options, facts=facts if seed % 2 else None)


@pytest.mark.parametrize(
    "file", [LANGUAGE, *sorted(SHIPPED.glob("*/schedule.yaml"))], ids=lambda file: file.parent.name
)
def test_real_schedules_give_the_same_records(tmp_path, file, rows=20):
    schedule, marks = liquet.load_schedule(file), ["5", "20", "100", "110", "684", "10000", "15000000"]
    text = random_register(random.Random(0), schedule, rows, marks)
    (path := tmp_path / "r.csv").write_text(text, "utf-8", newline="")
    assert_same(schedule, path)


def test_terms_and_due_dates_are_each_rows_own(tmp_path):
    (file := tmp_path / "s.yaml").write_text(
        "format: 1\nid: s\nfacts: {opened: {type: date}, seats: {type: number}}\nexemptions:\n"
        "- {id: E, term: {until: opened + 1 year}, obligations: [{text: Report, due: opened + 30 days}],\n"
        "   conditions: [{id: c, fact: seats, at_most: 10}]}"
    )
    (path := tmp_path / "r.csv").write_text("id,opened,seats\nA,2027-01-01,1\nB,2027-02-02,1\nC,,1\nD,2027-02-02,11")
    assert_same(liquet.load_schedule(file), path)


@pytest.fixture
def large(tmp_path):
    """Large enough for the command to use the column engine."""
    lines = (f"R{at},{at * 7}.5 lb,research,ampoules,{'lots' * (at == 3)},{'x' * 200}" for at in range(120))
    header = "id,Annual quantity,Intended use,Packaging,per_shipment_kg,Remark"
    (path := tmp_path / "r.csv").write_text("\n".join([header, *lines]))
    return path


def test_few_rows_need_a_whole_record_of_their_own(northgate, large, monkeypatch):
    made, conclude = [], Screener.conclude
    monkeypatch.setattr(Screener, "conclude", lambda *given: made.append(given) or conclude(*given))
    assert len(list(RecordsJob(northgate, Options(), RegisterFile(large)).run())) == 120
    assert len(made) < 10


def test_the_command_spreads_the_rows_over_processes(run, northgate, northgate_file, large, tmp_path):
    done = run("screen", northgate_file, "--register", large, "--out", "r.json", "--jobs", 2)
    assert 'warning: R3: Row 5, column "per_shipment_kg": "lots" is not one amount.' in done.stderr
    expected = list(liquet.screen_all(northgate, register=large))
    assert (tmp_path / "r.json").read_text() == json.dumps(expected, indent=2) + "\n"


def test_a_long_table_goes_on_in_another_sheet_and_its_text_stays_text(northgate, tmp_path, monkeypatch):
    monkeypatch.setattr(long_workbook, "_MOST_ROWS", 4)
    ids = ["=1+1", "<r>a & b</r>", "_x0041_", "FAILS", "é\x1b"]
    (path := tmp_path / "r.csv").write_text(
        "\n".join(["id,Packaging", *(f"{each},bulk drums" for each in ids)]), "utf-8"
    )
    with (out := tmp_path / "r.xlsx").open("wb") as stream:
        write(Job(northgate, (), Options(), RegisterFile(path)).run(), [northgate], "xlsx", stream, single=False)
    book = openpyxl.load_workbook(out)
    first, second = book["Verdicts"], book["Verdicts 2"]
    cells = [*first["A"][1:], *second["A"][1:]]
    assert [each.value for each in cells] == [*ids[:2], "_x005F_x0041_", "FAILS", "é\ufffd"]
    assert {(each.data_type, each.fill.fill_type) for each in cells} == {("s", None)}
    assert (first["B2"].value, first["B2"].fill.fgColor.rgb) == ("FAILS", "FFFBE0DE")
    assert (first.auto_filter.ref, second.auto_filter.ref, second["A1"].value) == ("A1:U4", "A1:U3", "id")
    assert openpyxl.load_workbook(out, read_only=True)["Verdicts 2"].max_row == 3
    assert zipfile.ZipFile(out).testzip() is None
