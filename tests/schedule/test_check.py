"""`liquet schedule check`."""

import pytest

import liquet

HEAD = """format: 1
id: moorings
authority: Invented.
facts:
  mass: {type: number, unit: kg}
  pay: {type: number, unit: USD a week}
  launched: {type: date}
  insured: {type: boolean}
  zone: {type: choice, values: [inner, outer]}
  coatings: {type: set}
exemptions:
"""


@pytest.fixture
def check(run, tmp_path):
    def checked(*exemptions, tail=""):
        """Each exemption is on a line of its own, from line 12."""
        lines = "".join(f"  - {{id: M-{at}, {each}}}\n" for at, each in enumerate(exemptions, 1))
        (tmp_path / "s.yaml").write_text(HEAD + lines + tail, "utf-8")
        return run("schedule", "check", "s.yaml")

    return checked


def needing(*tests, **keys):
    conditions = ", ".join(f"{{id: c{at}, {test}}}" for at, test in enumerate(tests, 1))
    return "".join(f"{key}: {value}, " for key, value in keys.items()) + f"conditions: [{conditions}]"


def test_every_error_is_reported_in_one_pass_with_its_exemption_and_line(check):
    mistakes = {
        needing("fact: mas, at_most: 5"): 'Did you mean "mass"?',
        needing("fact: mass, at_most: 5 L"): "should be in kg",
        needing("fact: pay, at_most: 5 USD a year"): "The period is part of the unit",
        needing("fact: pay, at_most: 5 EUR a week"): "Currencies never convert",
        needing("fact: zone, is: iner"): 'Did you mean "inner"?',
        needing("fact: insured, is: true", requires="{at_least: 2, of: [c1]}"): "at_least 2 of 1 condition",
        needing("fact: insured, is: true", requires="{any: [c1, c9]}"): '"c9"',
        needing("fact: insured, at_most: 3"): "cannot test insured",
        needing("fact: launched, at_most: launched + 3 kg"): "cannot move a date",
        needing("fact: launched, at_most: 03/04/2027"): "2027-03-04",
        needing("fact: mass, at_most: \"__import__('os')\""): "is not a function",
        needing("meets: smal"): "definitions",
        "conditions: [{id: c1, fact: insured, is: true}, {id: c1, fact: insured, is: true}]": "duplicate",
    }
    done = check(*mistakes)
    assert done.returncode == 2
    for at, words in enumerate(mistakes.values(), 1):
        [line] = [each for each in done.stderr.splitlines() if each.startswith(f"s.yaml:{11 + at}: M-{at}")]
        assert words in line


def test_a_circle_of_definitions_is_an_error(check):
    done = check(needing("meets: a"), tail="definitions:\n  a: {meets: b}\n  b: {not: {meets: a}}\n")
    assert (done.returncode, "a → b → a" in done.stderr) == (2, True)


LISTS = "lists:\n  few: {members: [A]}\n  many: {members: [A, B]}\n"


@pytest.mark.parametrize(
    ("exemptions", "tail", "warning"),
    [
        (
            [needing("fact: mass, at_most: 5", "fact: insured, is: true", "fact: mass, more_than: 5000 g")],
            "",
            "s.yaml:12: M-1: nothing can satisfy it, since c1 and c3 cannot all hold.",
        ),
        ([needing("fact: zone, is_not: inner", "fact: zone, is_not: outer")], "", "nothing can satisfy it"),
        (
            [needing("fact: launched, more_than: 2027-01-01", "fact: launched, less_than: 2027-01-02")],
            "",
            "nothing can satisfy it",
        ),
        ([needing("fact: coatings, includes_any: few", "fact: coatings, includes_none: many")], LISTS, "nothing can"),
        ([needing("fact: mass, at_most: 5", "fact: insured, is: true", requires="c1")], "", "M-1.c2: it is left out"),
        (
            [needing("fact: mass, at_most: 10", burden=1), needing("fact: mass, at_most: 5", burden=2)],
            "",
            "s.yaml:13: M-2: it can never be the claim. Whenever it qualifies so does M-1",
        ),
        (
            [
                needing("fact: mass, at_most: 5"),
                needing("fact: insured, is: true"),
                needing("fact: mass, at_most: 4", "fact: insured, is: true", requires="{any: [c1, c2]}"),
            ],
            "",
            "M-3: it can never be the claim. Whenever it qualifies so does M-1 or M-2",
        ),
        ([needing("fact: insured, is: true")], LISTS, "few: no condition uses it."),
    ],
)
def test_a_warning_exits_with_0(check, exemptions, tail, warning):
    done = check(*exemptions, tail=tail)
    assert done.returncode == 0
    assert warning in done.stderr


def test_a_heavier_exemption_that_reaches_further_is_no_fault(check):
    done = check(needing("fact: mass, at_most: 5", burden=1), needing("fact: mass, at_most: 10", burden=2))
    assert (done.stderr, "no warnings" in done.stdout) == ("", True)


@pytest.mark.parametrize(
    ("fact", "test", "hint"),
    [("statement: It is {value} long.", "at_most: 1", "must be in quotes"), ("label: Size", "in: [1]", "one_of")],
)
def test_a_first_draft_is_told_the_way_out(tmp_path, fact, test, hint):
    rules = f"exemptions: [{{id: A, conditions: [{{id: c, fact: size, {test}}}]}}]"
    (tmp_path / "draft.yaml").write_text(f"format: 1\nid: d\nfacts:\n  size: {{type: number, {fact}}}\n{rules}")
    with pytest.raises(liquet.ScheduleError, match=hint):
        liquet.load_schedule(tmp_path / "draft.yaml")
