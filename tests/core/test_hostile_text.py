"""One input for each kind of fault that fuzzing has found. Unmended, the slow ones take minutes."""

import random

import fuzz
import pytest

import liquet
from liquet.archive.files.markdown import read_body
from liquet.documents.encoding import decode
from liquet.reading.english.sentences import sentences
from liquet.reading.propose.llm.prompt import parse_reply
from liquet.schedule.load import parse_schedule
from liquet.values.convention import UNKNOWN
from liquet.values.quantities import find_amounts
from liquet.values.units import parse_unit

SCHEDULE = """format: 1
id: permits
facts: {permit: {type: text, pattern: 'PATTERN'}}
exemptions: [{id: NAME, conditions: [{id: c1, fact: permit, present: true}]}]
"""


@pytest.mark.parametrize("name", fuzz.TARGETS)
def test_a_short_seeded_run_finds_no_fault(name, monkeypatch):
    monkeypatch.setattr(fuzz, "LONGEST", 500)
    assert fuzz.faults(name, seed=0, count=60) == ({}, 60)


def test_the_fuzzer_reports_a_crash(monkeypatch):
    monkeypatch.setitem(fuzz.TARGETS, "dates", (lambda text, _: int(text), lambda: ["12"]))
    assert any(place.startswith("ValueError") for place in fuzz.faults("dates", seed=0, count=20)[0])


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [("twenty ſix kg", "kg", 26), ("5 mıllıon kg", "kg", 5_000_000), ("9 USD DAİLY", "USD a day", 9)],
)
def test_letters_that_only_a_pattern_takes_for_ascii(text, unit, expected):
    [amount] = find_amounts(text)
    assert amount.value(parse_unit(unit), UNKNOWN) == expected
    fuzz.dates("fırſt ſept 2027", random.Random(0))


@pytest.mark.parametrize("pattern", ["(?R)", "(a{9999}){9999}", "(" * 400 + "a" + ")" * 400, "(?x) a # b", "a" * 2000])
def test_a_pattern_that_would_run_away_is_refused(pattern):
    with pytest.raises(liquet.ScheduleError, match="the pattern"):
        parse_schedule(SCHEDULE.replace("PATTERN", pattern))


def test_an_id_with_thousands_of_digits_is_ranked():
    schedule = parse_schedule(SCHEDULE.replace("PATTERN", "P-[0-9]{4}").replace("NAME", name := "E" + "9" * 5000))
    assert liquet.screen_text(schedule, "Permit: P-1234")["claim"] == name


def test_long_repeats_cost_no_more_than_their_length():
    assert len(read_body("[^" * 30_000).paragraphs) == 1
    assert [each.figure.number for each in find_amounts("1 Mg" + "/l" * 50_000)] == ["1"]
    assert list(sentences("?" * 300_000)) == [(0, 300_000)]
    assert decode(b"a" + b"\r" * 500_000 + b"b\r\r\nc") == "a" + "\n" * 500_000 + "b\nc"
    assert read_body("* " + "a" + "\t" * 300_000 + "b").paragraphs[0].text == "a b"


def test_a_heap_of_figures_states_nothing(northgate):
    record = liquet.screen_text(northgate, "The annual quantity is " + "5 kg 6 " * 10_000)
    assert record["reading"]["annual_quantity_kg"]["status"] == "unclear"


def test_an_answer_of_nothing_but_quotation_marks_is_refused(root):
    archive = liquet.Archive(root / "examples/saltmere/archive")
    assert archive.verify("L" + "'" * 5000)["ok"]
    with pytest.raises(liquet.LiquetError, match="20,000 quotation marks"):
        archive.verify("‘" * 30_000)


def test_mending_a_last_comma_leaves_quotes_alone():
    [proposed] = parse_reply('{"facts": [{"fact": "a", "value": "b", "quote": "see [1, ]",},]}')
    assert proposed.quote == "see [1, ]"
