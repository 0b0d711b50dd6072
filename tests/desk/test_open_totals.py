"""What the desk and its letter say of a total that is open, and of a condition that fails."""

import re

import pytest
from samples import file_case, filing

from liquet.screening.output.words import rules_behind

RULES = """
format: 1
id: samples
authority: An invented rule.
facts:
  quantity: {type: number, unit: kg}
  sealed: {type: boolean, statement: The sample is sealed.}
  toxic: {type: boolean}
  route: {type: choice, values: {road: [], air: [], sea: []}}
exemptions:
  - id: SMALL
    conditions:
      - {id: small, text: It is small, fact: quantity, at_most: 10 kg}
      - {id: sealed, text: It is shut, fact: sealed, is: true}
      - {id: safe, text: It is safe, fact: toxic, is: false}
      - {id: route, text: It does not fly, not: {fact: route, is: air}}
"""


@pytest.fixture
def plain_desk(lone_desk_for, tmp_path):
    (tmp_path / "samples.yaml").write_text(RULES)
    return lone_desk_for(tmp_path / "samples.yaml")


def letter(desk, case):
    desk.change(case, "confirm", reason="Seen")
    return desk.get(f"cases/{case}/decision")["text"]


def test_a_case_that_another_keeps_open_says_which_and_why(lone_samples_desk):
    desk = lone_samples_desk
    waiting, nameless = file_case(desk, "a"), file_case(desk, "rival", company=None, quantity="7 kg")
    said = f'<a href="/cases/{nameless}">rival</a>: company is not stated.'
    assert desk.http.get(f"/cases/{waiting}").text.count(said) == 2  # on the page, and in the dialog
    listed = desk.http.get("/").text
    assert "Another case settled first" in listed and "Confirming" not in listed
    told = letter(desk, waiting)
    assert "Other filings that we hold may count towards it" in told and "rival" not in told
    assert "We did not find this in your filing: company.\n  Until we have that" in letter(desk, nameless)


def test_a_case_is_not_blamed_for_a_total_that_is_within_its_limit(lone_samples_desk):
    desk = lone_samples_desk
    case = file_case(desk, "a", registered=None)
    file_case(desk, "b", company=None, quantity="1 kg")
    assert "held-open" not in desk.http.get(f"/cases/{case}").text
    assert "Other filings" not in letter(desk, case)


def test_a_case_with_no_filer_is_confirmed_only_with_a_reason(lone_samples_desk):
    desk = lone_samples_desk
    case = file_case(desk, "a", company=None)
    assert desk.get(f"cases/{case}")["facts_to_check"] == ["company"]
    desk.change(case, "facts/company/accept")
    assert "keeps every filer's totals open" in desk.change(case, "confirm", 422)["error"]
    assert desk.change(case, "confirm", reason="Unsigned")["state"] == "confirmed"


@pytest.mark.parametrize("registered", ["yes", "no"])
def test_a_fact_from_prose_that_places_a_filing_needs_a_tick(lone_samples_desk, registered):
    text = filing(ship_date=None, registered=registered) + "\nThe ship date is 5 March 2024.\n"
    case = file_case(lone_samples_desk, "a", content=text)
    assert lone_samples_desk.get(f"cases/{case}")["facts_to_tick"] == ["ship_date"]


def test_a_refusal_says_what_would_have_to_be_so(plain_desk):
    case = file_case(plain_desk, "a", content="Quantity: 30 lb\nSealed: no\nToxic: yes\nRoute: air\n")
    assert (
        "  Quantity would have to be at most 10 kg. It is about 13.61 kg.\n"
        "  This would have to become true: The sample is sealed.\n"
        "  The answer for “Toxic” would have to be no.\n"
        "  Route would have to be other than air.\n"
    ) in letter(plain_desk, case)


def test_a_long_figure_is_shortened_but_never_onto_a_limit(plain_desk):
    for at, (written, shown) in enumerate(
        [
            ("30 lb", "about 13.61"),
            ("22.047 lb", "about 10.0004"),
            ("22.046 lb", "about 9.9999"),
            ("3.14159 kg", "3.14159"),
        ]
    ):
        page = plain_desk.http.get(f"/cases/{file_case(plain_desk, str(at), content=f'Quantity: {written}')}").text
        assert set(re.findall(r"((?:about )?\d+\.\d+) kg", page)) == {shown}


def test_a_section_is_not_repeated_by_its_subsections():
    texts = ["(1) One. (2) Two.", "(1) One.", "(2) Two.", "(3) Three."]
    cited = [{"citation": "law#p-1", "cited_by": ["A.a"], "text": each} for each in texts]
    assert [each["text"] for each in rules_behind(cited, "A.a")] == [texts[0], texts[3]]
