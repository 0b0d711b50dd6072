"""Facts that are worked out, sets of choices and scope, from the schedule to the record."""

import io
import random
from datetime import date, timedelta
from fractions import Fraction
from pathlib import Path

import jsonschema
import openpyxl
import pytest
import yaml

import liquet
from liquet.authoring.cases import load_cases
from liquet.authoring.diff import changes
from liquet.authoring.lint import warnings
from liquet.authoring.run_cases import run_cases
from liquet.authoring.schema import schema
from liquet.evaluation.reference import derive
from liquet.logic.decide import decide
from liquet.logic.intervals import Interval, add_months, months_between
from liquet.logic.possible import Members
from liquet.logic.value_json import possible_from_json
from liquet.logic.workings import completed
from liquet.reading.parsing.cells import read_cell
from liquet.schedule.load import parse_schedule, read_written
from liquet.schedule.show import say_fact, show
from liquet.values.convention import UNKNOWN, UnreadableValue

FILE = Path(__file__).parent / "carriers.yaml"
TEXT = FILE.read_text("utf-8")
CARRIERS = parse_schedule(TEXT)
ON_A_LIST = "  - {id: A, conditions: [{id: a, fact: modes, only: road}]}\n"
COVERED = "Year start: 1 April 2020\nModes of transport: road\n"


def amended(old, new):
    assert TEXT.count(old) == 1
    return TEXT.replace(old, new)


def screened(text, **options):
    return liquet.screen_text(CARRIERS, text, reader="text", **options)


def fact(text, name="fleet", **options):
    return screened(text, **options)["reading"][name]


def quotes(reading):
    return [each["quote"] for each in reading["evidence"]]


def test_a_total_is_worked_out_with_its_working_and_each_quote():
    record = screened(COVERED + "Vans: 4\nLorries: 3")
    fleet = record["reading"]["fleet"]
    assert (record["claim"], fleet["status"], fleet["value"], fleet["prose"]) == ("SMALL", "stated", 7, False)
    assert quotes(fleet) == ["Vans: 4", "Lorries: 3"]
    assert fleet["working"] == {"formula": "vans + lorries", "figures": "4 + 3 = 7", "facts": ["vans", "lorries"]}


def test_the_first_formula_with_all_its_parts_is_used_and_a_missing_part_is_never_zero():
    drivers = "Drivers: 20\nReserves: 2\n"
    assert [fact(drivers + each)["value"] for each in ("Vans: 4", "Vans: 4\nLorries: 3")] == [18, 7]
    record = screened(COVERED + "Vans: 4\nCharity: yes")
    assert record["reading"]["fleet"] == {"status": "not_stated"}
    assert [each["fact"] for each in record["questions"]] == ["fleet"]


def test_each_period_is_worked_out_from_its_own_parts():
    reading = screened("Fares (last year): £5\nTolls (last year): £6\nFares (this year): £7")["reading"]
    assert (reading["income.last_year"]["value"], reading["income.this_year"]["status"]) == (11, "not_stated")


def test_a_given_value_stands_and_a_contradiction_is_flagged_once():
    record = screened(COVERED + "Vehicles: 12\nVans: 4\nLorries: 3\nYear end: 30 June 2020\nYear length: 12 months")
    assert (record["reading"]["fleet"]["value"], record["exemptions"][0]["verdict"]) == (12, "FAILS")
    dates, fleet = record["flags"]
    assert (fleet["kind"], fleet["message"]) == ("working", "Vehicles is given as 12, but vans + lorries is 4 + 3 = 7.")
    assert dates["message"].startswith("Year length is given as 12 months, but") and "= 3 months" in dates["message"]
    assert screened("Vehicles: 5 to 9\nVans: 4\nLorries: 3")["flags"] == []


def test_ranges_and_conflicts_carry_through():
    ranged, conflict = fact("Vans: under 4\nLorries: 2 to 3"), fact("Vans: 4\nVans: 40\nLorries: 3")
    assert (ranged["status"], ranged["max"], ranged["max_open"]) == ("stated", 7, True)
    assert (conflict["status"], conflict["values"]) == ("conflicting", [7, 43])
    assert conflict["working"]["figures"] == "(4 or 40) + 3 = 7 or 43"


def test_an_implausible_result_is_not_stated():
    record = screened(COVERED + "Drivers: 2\nReserves: 5")
    assert (record["reading"]["fleet"]["status"], record["claim"]) == ("unclear", None)
    assert record["reading"]["fleet"]["note"] == "-3 is outside what is plausible (0 to 5,000)."


def test_a_suggestion_that_differs_keeps_the_fact_unclear():
    doubted = "The fleet has {} vehicles on the coast.\n\nVans: 4\nLorries: 3"
    differing, agreeing = fact(doubted.format(30)), fact(doubted.format(7))
    assert (differing["status"], differing["suggested"]) == ("unclear", {"value": 30})
    assert (agreeing["value"], agreeing["working"]["read"]["status"]) == (7, "unclear")


def test_a_suggested_part_counts_only_if_the_suggestions_held():
    record = screened(COVERED + "Reserves: 3\n\nThe carrier employs 9 drivers on the coast.")
    held = record["if_suggestions_held"]
    assert (record["claim"], held["claim"], held["suggested"]) == (None, "SMALL", ["drivers"])


def test_an_attested_part_is_named(tmp_path):
    (facts := tmp_path / "facts.yaml").write_text("by: Ann\nreason: Counted\nfacts: {vans: 4}")
    fleet = fact("Lorries: 3", facts=facts)
    assert (fleet["value"], fleet["attested"]) == (7, {"by": "Ann", "reason": "Vans: Counted"})


@pytest.mark.parametrize(
    ("start", "end", "months"),
    [("2024-03-01", "2025-02-28", 12), ("2024-01-01", "2024-06-30", 6), ("2023-03-15", "2024-09-14", 18)],
)
def test_two_facts_are_worked_out_from_each_other(start, end, months):
    record = screened(f"Year end: {end}\nYear length: {months} months")
    assert record["reading"]["year_start"]["value"] == record["effective"]["date"] == start
    assert fact(f"Year start: {start}\nYear end: {end}", "year_length")["value"] == months
    assert fact(f"Year end: {end}", "year_length") == {"status": "not_stated"}


def test_months_between_undoes_adding_months_and_never_falls_as_the_dates_part():
    dice, day = random.Random(0), Interval.of
    for _ in range(500):
        start, count = date(2023, 12, 20) + timedelta(dice.randrange(120)), dice.randrange(-30, 30)
        assert months_between(day(start), add_months(day(start), Interval(count, count))) == Interval(count, count)
        end, one = start + timedelta(dice.randrange(-100, 100)), timedelta(1)
        months = months_between(day(start), day(end)).low
        assert months_between(day(start + one), day(end)).low <= months < months_between(day(start), day(end + one)).low


def test_every_report_shows_the_working(run, tmp_path):
    (tmp_path / "a.txt").write_text(COVERED + "Vans: 4\nLorries: 3")
    working = "Worked out as vans + lorries: 4 + 3 = 7."
    assert working in run("screen", FILE, "a.txt").stdout
    for name in ("a.html", "a.xlsx"):
        run("screen", FILE, "a.txt", "--out", name)
    assert working in (tmp_path / "a.html").read_text("utf-8")
    sheet = openpyxl.load_workbook(io.BytesIO((tmp_path / "a.xlsx").read_bytes()))["Evidence"]
    assert [row[4] for row in sheet.values if row[7] == working] == ["Vans: 4", "Lorries: 3"]


def test_a_case_out_of_scope_is_open_says_why_and_asks_nothing():
    record = screened("Year start: 1 April 2015\nVehicles: 500")
    small = record["exemptions"][0]
    assert (small["verdict"], small["deciding_condition"]) == ("INSUFFICIENT_INFORMATION", "SMALL.covered")
    assert (small["out_of_scope"], small["source"], record["better_if_resolved"]) == (True, "s. 1", [])
    assert small["why"].startswith('The schedule does not cover this case: "The year began in 2016 or later"')
    assert (record["questions"], record["claim_reason"]) == ([], small["why"])


def test_an_exemption_has_a_scope_of_its_own():
    record = screened(COVERED + "Vehicles: 500\nCharity: yes")
    assert [each.get("out_of_scope") for each in record["exemptions"]] == [None, True]
    assert record["claim_reason"] == "The schedule does not cover this case for POOR. Every other exemption fails."


@pytest.mark.parametrize("vehicles", [5, 500])
def test_nothing_is_decided_while_the_scope_is_open(vehicles):
    record = screened(f"Vehicles: {vehicles}\nModes of transport: road\nCharity: yes")
    small = record["exemptions"][0]
    assert (small["verdict"], small["deciding_condition"]) == ("INSUFFICIENT_INFORMATION", "SMALL.covered")
    assert "out_of_scope" not in small
    assert [each["fact"] for each in record["questions"]] == ["year_start"]


@pytest.mark.parametrize(
    ("cell", "members", "partial"),
    [
        ("road and rail", "road rail", False),
        ("Lorry; train", "road rail", False),
        ("road, rail, and air", "road rail air", False),
        ("rivers and canals and road", "inland_water road", False),
        ("by road only", "road", False),
        ("road but not rail", "road", False),
        ("road: yes; rail: no", "road", False),
        ("☒ Road ☐ Rail ☒ Air", "road air", False),
        ("Road ☒ Rail ☐", "road", False),
        ("none", "", False),
        ("road, pipeline", "road", True),
        ("including road", "road", True),
        ("☒ Road ☒ Other", "road", True),
    ],
)
def test_a_cell_gives_several_choices(cell, members, partial):
    assert read_cell(CARRIERS.facts["modes"], cell, UNKNOWN) == (Members(frozenset(members.split()), partial),)


@pytest.mark.parametrize(
    "cell",
    [
        *("road or rail", "road/rail", "air; road or rail", "not rail", "not road and rail", "road, not road"),
        "road ✗; rail",
        *("pipeline", "road?", "road, planned", "road, until 2020", "road, no longer", "road, rail depot", "non-road"),
    ],
)
def test_anything_else_is_unreadable(cell):
    with pytest.raises(UnreadableValue):
        read_cell(CARRIERS.facts["modes"], cell, UNKNOWN)


@pytest.mark.parametrize("cell", ["☐ Road", "☐ Road ☐ Rail", "TBC"])
def test_boxes_with_no_tick_are_blank(cell):
    assert read_cell(CARRIERS.facts["modes"], cell, UNKNOWN) == ()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Modes of transport: road and rail", ["rail", "road"]),
        ("Modes of transport:\n☒ Road\n☐ Rail\n☒ Air", ["air", "road"]),
        ("Modes of transport: ☒ Road ☐ Rail ☒ Air", ["air", "road"]),
        ("Modes of transport: ☒ Road or rail ☐ Air", None),
        ("Goods are carried by road and rail.", ["rail", "road"]),
        ("Modes of transport:\n- Road\n- Rail", ["rail", "road"]),
        ("Goods are carried by:\n\n* road\n* air", ["air", "road"]),
        ("Goods are carried to the rail depot.", None),
        ("Modes of transport: road or rail", None),
        ("Goods are carried by road or rail.", None),
        ("Goods are not carried by air.", None),
        ("Goods are carried by road to the rail depot.", None),
        ("Goods were carried by air until 2019.", None),
        ("Our address is 12 Station Road.\nAir quality: good", None),
    ],
)
def test_a_dossier_gives_several_choices(text, value):
    assert fact(text, "modes").get("value") == value


@pytest.mark.parametrize(
    "text",
    [
        "Modes of transport:\n☒ Road\n☐ Rail\n☒ Pipeline",
        "Modes of transport: road\nModes of transport: air or rail",
        "Modes of transport: road\n\nWe also use air freight.",
        "Modes of transport:\n- Road\n- Pipeline",
        "Goods are carried by road. Some go by air in winter.",
    ],
)
def test_a_set_of_choices_is_partial_if_the_dossier_may_name_more(text):
    assert fact(text, "modes")["partial"]


@pytest.mark.parametrize(
    ("test", "truths"),
    [
        ("includes_any: [road, rail]", "MET MET MET NOT_MET MET OPEN"),
        ("includes_none: air", "MET MET NOT_MET MET OPEN NOT_MET"),
        ("includes_all: [road, rail]", "NOT_MET MET MET NOT_MET OPEN OPEN"),
        ("only: [road, rail]", "MET MET NOT_MET MET OPEN NOT_MET"),
    ],
)
def test_each_test_of_a_set(test, truths):
    schedule = parse_schedule(amended("only: [road, rail]", test))
    cells = ["road", "road; rail", "road; rail; air", "none", "including road", "including air"]
    decisions = (decide(schedule, {"modes": read_cell(schedule.facts["modes"], each, UNKNOWN)}) for each in cells)
    assert [each.outcomes[0].conditions["land"] for each in decisions] == truths.split()


@pytest.mark.parametrize(
    ("test", "is_impossible"),
    [
        ("includes_any: air", True),
        ("includes_all: [road, air]", True),
        ("not: {fact: modes, includes_none: [air, inland_water]}", True),
        ("includes_any: [road, air]", False),
        ("all: [{fact: modes, includes_any: [road, rail]}, {not: {fact: modes, includes_all: [road, rail]}}]", False),
    ],
)
def test_check_finds_a_set_that_nothing_can_be(test, is_impossible):
    other = f"only: [road, rail]}}\n      - {{id: other, {'fact: modes, ' * test.startswith('includes')}{test}}}"
    found = [each.message for each in warnings(read_written(amended("only: [road, rail]}", other), "s", bytes))]
    assert found == ["SMALL: nothing can satisfy it, since land and other cannot all hold."] * is_impossible


def test_the_key_checker_derives_the_same_verdicts():
    dice = random.Random(0)
    counts, days = [0, 4, 9, {"min": 2, "max": 8}, {"values": [1, 30]}], ["2015-12-31", "2016-01-01", "2016-12-31"]
    pools = {"number": counts, "date": days, "boolean": [True, False], "set": [[], ["road"], ["air", "rail"]]}
    for _ in range(400):
        keyed = {name: dice.choice(pools[each.type]) for name, each in CARRIERS.facts.items() if dice.random() < 0.6}
        given = {
            name: possible_from_json(CARRIERS.facts[name], each if isinstance(each, dict) else {"value": each})
            for name, each in keyed.items()
        }
        decided, derived = decide(CARRIERS, completed(CARRIERS, given)).to_json(), derive(CARRIERS, keyed)
        rows = [{key: each[key] for key in derived["exemptions"][0]} for each in decided["exemptions"]]
        assert derived == {key: decided[key] for key in derived} | {"exemptions": rows}


def test_a_generated_set_is_sound_and_is_read_back(run, tmp_path):
    run("eval", "generate", FILE, "--count", 12, "--out", "set")
    assert run("eval", "check", "set").returncode == 0
    assert '"fleet": null' in (tmp_path / "set/gold.jsonl").read_text("utf-8")
    assert run("eval", "run", "set", "--out", "runs", "--band", "fact_precision=1:").returncode == 0


def test_a_test_case_works_facts_out_and_expects_a_scope(tmp_path):
    (cases := tmp_path / "cases.yaml").write_text(
        """cases:
  - {name: a, facts: {year_start: 2020-01-01, vans: 1, lorries: 1, modes: [road]}, expect: {SMALL: QUALIFIES}}
  - {name: b, facts: {year_end: 2015-12-31, year_length: 12}, expect: {POOR: OUT_OF_SCOPE on covered}}
  - {name: c, like: b, expect: {POOR: INSUFFICIENT_INFORMATION}, questions: []}
  - {name: d, expect: {POOR: OUT_OF_SCOPE}}"""
    )
    trial = run_cases(CARRIERS, load_cases(cases, CARRIERS))
    assert [case.name for case, _ in trial.failures] == ["d"]
    assert list(trial.unexercised) == ["SMALL.fleet", "SMALL.land", "POOR.trading", "POOR.income"]


def test_show_tells_of_each_and_the_json_schema_accepts_them():
    shown = show(CARRIERS)
    for words in (
        "## Scope\n\nThe schedule covers only",
        "- trading. It is not a charity",
        "It requires fleet and land.",
        "Modes of transport includes nothing but road and rail",
        "(`modes`): any of road, rail, air and inland water",
        "  - If it is not given, it is vans + lorries\n  - Or else it is drivers - reserves",
        "  - Never read from “vehicles hired”\n  - Plausible: 0 to 5,000",
        "only where its period is named beside it\n  - Tagged in inline XBRL as `Revenue`",
    ):
        assert words in shown
    assert say_fact(CARRIERS.facts["fleet"]) == "a number"
    jsonschema.validate(yaml.safe_load(amended("from: 2016-01-01", "from: '2016-01-01'")), schema())


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("from: 2016-01-01", "from: 2017-01-01", ("Scope covered", "tests something different")),
        ("charity, is: false", "charity, is: true", ("Scope POOR.trading", "tests something different")),
        ("only: [road", "includes_all: [road", ("SMALL.land", "tests something different")),
        ("[vans + lorries, ", "[", ("Fact fleet", "is worked out differently")),
        ("    worked_out: year_end + 1 day - year_length\n", "", ("Fact year_start", "is no longer worked out")),
        ("air: []", "air: [plane]", ("Fact modes", "is found or asked for by different words (values)")),
    ],
)
def test_a_change_is_told_once(old, new, change):
    assert [(each.subject, each.text) for each in changes(CARRIERS, parse_schedule(amended(old, new)))] == [change]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("vans + lorries", "vans + lories", 'Did you mean "lorries"'),
        ("vans + lorries", "fleet + vans", "cannot be worked out from itself"),
        ("vans + lorries", "0", "names no fact"),
        ("vans + lorries", "fares.this_year", "should be a plain number"),
        ("vans + lorries", "fares.$period", "not kept by period"),
        ("vans + lorries", "lesser_of(vans, lorries)", "holds a comma in quotes"),
        ("fares.$period + tolls.$period", "fares.this_year", "every period the same value"),
        ("fares.$period + tolls.$period", "{next_year: fares.this_year}", '"next_year" is not a key'),
        ("label: Vehicles", "judged: true", "cannot be worked out"),
        ("months_between(year_start,", "months_between(vans,", "takes two dates"),
        ("{type: boolean}", "{type: boolean, worked_out: vans}", 'a boolean fact has no "worked_out"'),
        ("only: [road, rail]", "only: [road, rial]", 'Did you mean "rail"'),
        ("only: [road, rail]", "only: rial", 'Did you mean "rail"'),
        ("only: [road, rail]", "only: []", "has no values"),
        (
            "exemptions:\n",
            "lists: {road: {members: [sea]}}\nexemptions:\n" + ON_A_LIST,
            'has "sea", which is not a value',
        ),
        ("label: Modes of transport", "pattern: a+", '"values" or a "pattern", not both'),
        ("id: trading", "id: covered", '"covered" is a duplicate'),
        ("id: land", "id: covered", '"covered" is a duplicate'),
        ("{min: 1, max: 18}", "{min: 18, max: 1}", "no value would be plausible"),
        ("{min: 1, max: 18}", "{max: 5 kg}", '"5 kg" is not in months'),
        ("{type: boolean}", "{type: boolean, plausible: {min: 1}}", 'a boolean fact has no "plausible"'),
        ("label: Vehicles", "period_required: true", "this fact has no period"),
        ("[Revenue]", "[Net revenue]", "is not a concept's name"),
        ("[vehicles hired]", "{vehicles: hired}", "never should be a list"),
    ],
)
def test_a_mistake_is_named(old, new, words):
    with pytest.raises(liquet.ScheduleError) as raised:
        parse_schedule(amended(old, new))
    assert words in str(raised.value)


def test_a_formula_may_be_for_one_period():
    schedule = parse_schedule(amended("fares.$period + tolls.$period", "{last_year: fares.this_year}"))
    assert completed(schedule, {"fares.this_year": (Fraction(5),)}) == {
        "fares.this_year": (5,),
        "income.last_year": (5,),
    }


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_register_refuses_an_implausible_cell_and_a_column_that_is_never_the_fact(tmp_path):
    schedule = parse_schedule(amended("never: [vehicles hired]", "never: [fleet]"))
    (path := tmp_path / "r.csv").write_text("id,Fleet,Vehicles,year_start\na,1,50,2020-01-01\nb,1,6000,2020-01-01\n")
    records, table = list(liquet.screen_all(schedule, register=path)), liquet.screen_register(schedule, path)
    assert [each["reading"]["fleet"]["status"] for each in records] == ["stated", "unclear"]
    assert list(table["SMALL"]) == ["FAILS", "INSUFFICIENT_INFORMATION"]
    flag = 'Row 3, column "Vehicles": 6,000 is outside what is plausible (0 to 5,000).'
    assert table["flags"][1] == records[1]["flags"][0]["message"] == flag
