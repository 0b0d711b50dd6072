"""The compiled schedule against `logic`, row by row, on seeded random schedules and registers."""

import io
import json
import random
from datetime import date

import pytest
from random_registers import LANGUAGE, random_register, random_schedule

import liquet
from liquet.schedule.load import SHIPPED, parse_schedule
from liquet.screening.output import plain
from liquet.screening.registers.columns import workings
from liquet.screening.registers.files import blocks

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def row_by_row(schedule, path, **options):
    ids = [each.id for each in schedule.exemptions]
    return [plain.row(each, ids) for each in liquet.screen_all(schedule, register=path, **options)]


def by_columns(schedule, path, **options):
    return [[each or "" for each in row] for row in liquet.screen_register(schedule, path, **options).rows()]


def assert_same(schedule, path, **options):
    expected, got = row_by_row(schedule, path, **options), by_columns(schedule, path, **options)
    for one, other in zip(expected, got, strict=True):
        assert other == one
    return expected


@pytest.mark.parametrize("seed", range(25))
def test_any_schedule_gives_what_logic_gives(tmp_path, seed):
    dice = random.Random(seed)
    schedule = random_schedule(dice)
    (path := tmp_path / "register.csv").write_text(random_register(dice, schedule, 120), "utf-8", newline="")
    (facts := tmp_path / "facts.yaml").write_text(
        "by: A\nreason: B\nfacts: {b: 0 to 2, lit: yes}\ndossiers: {R1: {fit: yes, a: 2}, R2: {fit: no, mark: M-1}}"
    )
    options = {"locale": dice.choice([None, "en-GB", "de-DE"]), "as_of": dice.choice([None, date(2027, 1, 30)])}
    assert_same(schedule, path, **options, facts=dice.choice([None, None, facts]))


@pytest.mark.parametrize(
    "file", [LANGUAGE, *sorted(SHIPPED.glob("*/schedule.yaml"))], ids=lambda file: file.parent.name
)
def test_real_schedules_give_what_logic_gives(tmp_path, file):
    schedule, dice = liquet.load_schedule(file), random.Random(0)
    marks = ["5", "20", "50", "110", "100", "684", "1000", "10000", "10200000", "15000000", "226.796185"]
    (path := tmp_path / "register.csv").write_text(random_register(dice, schedule, 300, marks), "utf-8", newline="")
    verdicts = {each for row in assert_same(schedule, path) for each in row}
    assert {"FAILS", "INSUFFICIENT_INFORMATION"} <= verdicts


def test_plain_figures_are_worked_out_by_expression(tmp_path, monkeypatch):
    lines = [f"R{at},{at + 2 if at % 2 else ''},{at},2,road,2020-01-01" for at in range(50)]
    (path := tmp_path / "r.csv").write_text("\n".join(["id,fleet,vans,lorries,modes,year_start", *lines, "x,5,1,1,,"]))
    schedule, asked, work_out = liquet.load_schedule(LANGUAGE.parents[1] / "carriers.yaml"), [], workings.work_out
    monkeypatch.setattr(workings, "work_out", lambda *given: asked.append(given[1]) or work_out(*given))
    rows = assert_same(schedule, path)
    assert [row[1] for row in rows[:50]] == ["QUALIFIES"] * 9 + ["FAILS"] * 41
    assert rows[-1][-2] == "Vehicles is given as 5, but vans + lorries is 1 + 1 = 2."
    assert [each["fleet"] for each in asked] == [(5,)]


def test_a_list_whose_members_no_plain_code_can_be_gives_what_logic_gives(tmp_path):
    exemption = {"id": "E", "conditions": [{"id": "c", "fact": "parts", "includes_none": ["P-٣"]}]}
    written = {"format": 1, "id": "s", "facts": {"parts": {"type": "set", "pattern": r"P-\d"}}}
    schedule = parse_schedule(json.dumps(written | {"exemptions": [exemption]}), "s.json")
    (path := tmp_path / "r.csv").write_text('id,parts\nA,P-1;P-2\nB,"P-1, P-٣"\n', "utf-8")
    assert [row[1] for row in assert_same(schedule, path)] == ["QUALIFIES", "FAILS"]


ODD_LINES = [
    "",
    ",,",
    " , ,",
    "id,Annual quantity,Packaging",
    ",5,ampoules",
    "twin,5,ampoules",
    " twin ,6",
    "{},5",
    "{},5,ampoules,",
    "{},1,500,ampoules",
    "{},5,ampoules,,,x",
    "{},5,ampoules, ,",
    '{},5,"bulk\ndrums"',
    '{},5,5" pipe',
    '{}, "1,5", ampoules',
    '"{}","5"x,""',
    '="00{}",5,ampoules',
    '"{}, ""junior""",5,ampoules',
    "={}+1,5,ampoules",
    "é  {}\x1b,5,ampoules",
    "Total,5,",
]


@pytest.mark.parametrize("seed", range(30))
def test_any_file_is_cut_into_the_same_rows(tmp_path, northgate, monkeypatch, seed):
    dice = random.Random(seed)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", dice.choice([1, 100, 400]))
    monkeypatch.setattr(blocks, "_HEAD_BYTES", dice.choice([200, 2**18]))
    odd = dice.sample(ODD_LINES, dice.choice([1, 3, len(ODD_LINES)]))
    lines = [dice.choice([*["{},5,ampoules"] * len(odd), *odd]).format(at) for at in range(25)]
    top = [*dice.choice([[], ["Intake", ""], ["sep=,"]]), "id,Annual quantity,Packaging", *dice.choice([[], [",g,"]])]
    text = dice.choice(["\n", "\n", "\r\n", "\r"]).join([*top, *lines, *dice.choice([[], [""], ["Total,9,", "", ""]])])
    (path := tmp_path / "r.csv").write_bytes(
        text.encode(dice.choice(["utf-8", "utf-8", "utf-8-sig", "cp1252", "utf-16"]))
    )
    assert assert_same(northgate, path)


@pytest.mark.parametrize("form", ["csv", "tsv"])
def test_the_command_writes_the_same_bytes_either_way(run, tmp_path, northgate, northgate_file, form):
    lines = [line.format(at) for at, line in enumerate(ODD_LINES)]
    (path := tmp_path / "r.csv").write_text("\n".join(["id,Annual quantity,Packaging", *lines, "last,é\t,"]), "utf-8")
    plain.write_csv(
        liquet.screen_all(northgate, register=path), text := io.StringIO(), [northgate], plain.DELIMITERS[form]
    )
    done = run("screen", northgate_file, "--register", path, "--out", f"results.{form}")
    assert (tmp_path / f"results.{form}").read_bytes() == text.getvalue().encode()
    assert done.returncode == 1
    assert "error: twin: Row 7 of r.csv has the same id as another row." in done.stderr
    assert 'warning: last: Row 23, column "Annual quantity": "é" is not one amount.' in done.stderr
