"""No quote, no rule: a schedule's figures against the provisions that it cites."""

import re

import pytest
from archives import write

from liquet.archive.files.anchors import anchor_of
from liquet.archive.provisions import Law
from liquet.archive.snapshot import Snapshot
from liquet.authoring.against_law import compare
from liquet.authoring.lint import untested_facts, warnings
from liquet.schedule.load import read_written

HEAD = """\
format: 1
id: s
authority: Invented.
facts:
  weight: {type: number, unit: kg}
  pay: {type: number, unit: GBP a week}
  income: {type: number, unit: GBP}
  share: {type: number, unit: "%"}
  staff: {type: number}
  length: {type: number, unit: months}
  sent: {type: date}
  start: {type: date}
  insured: {type: boolean}
  code: {type: text}
  uses: {type: set, values: [shop, office, store]}
  tanks: {type: records, fields: {volume: {type: number, unit: L}}}
"""
YES = "{fact: insured, is: true}"


def loaded(text):
    return read_written(text, "s", None)


@pytest.fixture
def check(tmp_path):
    """In the schedule, <words> stands for the citation of the provision that has them."""

    def compared(law, rules, **keys):
        write(tmp_path / "law", "act", law, **keys)
        snapshot, lines = Snapshot(tmp_path / "law"), [each.removeprefix("- ") for each in law.split("\n")]
        text = HEAD + re.sub("<(.*?)>", lambda at: "act#" + anchor_of(next(e for e in lines if at[1] in e)), rules)
        return compare(loaded(text), text, Law(snapshot))

    return compared


def one(test, more="", source="<>"):
    return f"{more}exemptions:\n  - {{id: E, source: '{source}', conditions: [{{id: c, {test}}}]}}\n"


def messages(compared):
    return [f"{each.message} {each.hint}" for each in compared.warnings]


@pytest.mark.parametrize(
    ("law", "right", "wrong"),
    [
        ("It weighs no more than ten tonnes.", "fact: weight, at_most: '10,000 kg'", "fact: weight, at_most: 10"),
        ("Income is up to £10.2 million.", "fact: income, at_most: 10200000", "fact: income, at_most: 10.2"),
        ("It holds one-half of the votes.", "fact: share, at_least: 50", "fact: share, at_least: 0.05"),
        ("It holds three-quarters of it.", "fact: share, at_least: 75 %", "fact: staff, at_least: 3"),
        ("Pay is one-half of it.", "fact: weight, at_most: weight / 2", "fact: weight, at_most: weight / 3"),
        ("It has two or more staff.", "fact: staff, at_least: 2", "fact: staff, at_least: 3"),
        ("It applies from 6th April 2025.", "from: 2025-04-06", "from: 2025-06-04"),
        ("It applies before 6 April 2025.", "until: 2025-04-05", "until: 2025-04-04"),
        ("1 April 2020 to 31 March 2021 is the year.", "from: 2020-04-01, until: 2021-03-31", "from: 2020-04-02"),
        ("Give thirty (30) days' notice.", "fact: sent, at_most: start - 30 days", "fact: sent, is: start - 1 month"),
        ("It lasts two years.", "fact: length, at_most: 24", "fact: length, at_most: 2"),
        ("Pay is £684 per week.", "fact: pay, at_least: 684", "fact: weight, at_least: 684"),
        ("Pay is £700 a year, or £20 a week.", "fact: pay, at_least: 20", "fact: pay, at_least: 700"),
        ("(4) Under sections 3 and 4(2), it has 9 staff.", "fact: staff, is: 9", "fact: staff, is: 4"),
        ("12 The Fees Act 2006 allows 9 staff.", "fact: staff, is: 9", "fact: staff, is: 12"),
        ("A tank holds 100 litres.", "fact: tanks, every: {fact: volume, is: 100}", "fact: weight, is: 100"),
        ("It may weigh 5 kg.", f"text: Up to 5000 g, all: [{YES}]", f"text: Up to 6 kg, all: [{YES}]"),
        ("Apply by January 31.", f"text: By 31 January, all: [{YES}]", f"text: By 30 January, all: [{YES}]"),
        (
            "It meets two or more of these.",
            f"text: Two of the four, at_least: 2, of: [{YES}, {YES}, {YES}, {YES}]",
            f"at_least: 3, of: [{YES}, {YES}, {YES}, {YES}]",
        ),
    ],
)
def test_figures_are_compared_as_values(check, law, right, wrong):
    good, bad = check(law, one(right)), check(law, one(wrong))
    assert messages(good) == [] and good.found == good.figures > 0
    assert len(bad.warnings) == 1 and " is not in act#p-" in bad.warnings[0].message and bad.found == 0


@pytest.mark.parametrize(
    ("law", "test", "differs"),
    [
        ("less than 30 kg", "fact: weight, at_most: 30", True),
        ("less than 30 kg", "fact: weight, less_than: 30", False),
        ("liable if it exceeds 30 kg", "fact: weight, at_most: 30", False),
        ("equal to or greater than 30 kg", "fact: weight, at_least: 30", False),
        ("greater than or equal to 30 kg", "fact: weight, more_than: 30", True),
        ("30 kg or more", "fact: weight, at_most: 30", True),
        ("under 30 kg, or in a van at most 30 kg", "fact: weight, at_most: 30", False),
        ("at least 14 days before", "fact: sent, at_most: start - 14 days", False),
        ("at least 14 days before", "fact: sent, less_than: start - 14 days", True),
        ("within 14 days", "fact: sent, at_most: start + 14 days", False),
        ("within 14 days", "fact: sent, less_than: start + 14 days", True),
        ("less than 500 kg", f"text: 'Few at 500 kg, and under 1 in all', all: [{YES}]", False),
        ("before 6 April 2025", "until: 2025-04-06", True),
        ("after 6 April 2025", "from: 2025-04-06", True),
        ("on or after 6 April 2025", "from: 2025-04-06", False),
    ],
)
def test_a_bound_that_plainly_differs(check, law, test, differs):
    assert ["has the bound" in each for each in messages(check(f"It is {law}.", one(test)))] == [True] * differs


@pytest.mark.parametrize(
    "test",
    [
        "fact: income, at_most: income * length / 12 months",
        "fact: sent, at_most: start + 1 day",
        "fact: staff, at_least: 1",
        "fact: weight, more_than: 0",
        "fact: code, is: 71-36-3",
        "text: Within two of the three uses in section 5 over a year, fact: uses, only: [shop, office]",
        f"at_least: 2, of: [{YES}, {YES}]",
    ],
)
def test_arithmetic_and_identifiers_are_no_figures(check, test):
    assert check("It is small.", one(test)).figures == 0


LAW = """\
## Fees

No fee is due if the load is light.

The limit is 20 kg, or from 1 May 2027, 25 kg.

A share of 10 % is allowed.

These are exempt:

- a load of 3 kg;
- a load of books;
- a load of hay.

Records are kept for five years.

## Appeals

An appeal is made in writing.

It is heard in public."""

NESTED = """\
derived:
  limit:
    source: <The limit>
    table:
      - {when: {from: 2027-05-01}, value: 26 kg}
      - otherwise: 20 kg
definitions:
  small: {parameters: [most], source: <No fee>, all: [{fact: share, at_most: $most}, {fact: weight, at_most: limit}]}
exemptions:
  - id: E
    conditions:
      - {id: a, text: At most 20 kg, source: <A share>, meets: small, with: {most: 10 %}}
      - {id: b, source: <A share>, meets: small, with: {most: 10 %}}
      - {id: c, source: s. 4, fact: staff, at_most: 7}
      - {id: d, fact: staff, at_least: 3}
"""


def test_each_figure_is_under_its_nearest_source_and_is_named_once_with_its_line(check):
    wrong, unheld, uncited = check(LAW, NESTED).warnings
    assert "26 kg" in (HEAD + NESTED).split("\n")[wrong.line - 1]
    assert wrong.message.startswith('E.a and E.b: "26 kg" is not in')
    assert wrong.hint == "Its figures are: 20 kg; 1 May 2027; 25 kg."
    assert unheld.message.startswith("E.c: the archive does not hold the law of s. 4,")
    assert uncited.message == "E.d: there are figures here, and no source in the archive."


def test_scopes_dates_workings_and_obligations_are_checked(check):
    rules = """\
  heads: {type: number, worked_out: staff + days / 5}
  days: {type: number}
scope: [{id: new, source: <The limit>, from: 2027-05-02}]
exemptions:
  - id: E
    source: <The limit>
    until: 2030-01-01
    obligations: ["Keep records for 6 years (<Records>)", Pay within 9 days]
    scope: [{id: light, fact: weight, at_most: 21}]
    conditions: [{id: c, fact: heads, at_least: 1}]
"""
    assert [each.partition(" is not in")[0] for each in messages(check(LAW, rules))] == [
        'heads: "5"',
        'scope.new: "2027-05-02"',
        'E: "2030-01-01"',
        'E: "6 years"',
        'E.light: "21 kg"',
    ]


@pytest.mark.parametrize(("years", "faults"), [(5, []), (6, ['E: "6 years"'])])
def test_a_due_date_is_checked_against_the_provision_that_its_obligation_cites(check, years, faults):
    rules = f"""\
exemptions:
  - id: E
    obligations: [{{text: Keep records (<Records>), due: end_of_year(start) + {years} years - 1 day}}]
    conditions: [{{id: c, fact: insured, is: true}}]
"""
    compared = check(LAW, rules)
    assert ([each.partition(" is not in")[0] for each in messages(compared)], compared.figures) == (faults, 1)


def test_what_nothing_accounts_for(check):
    def left(test, source, more=""):
        return [each.text[:15] for each in check(LAW, one(test, more, source)).unaccounted]

    omits = "omits: ['Limits (<The limit>; <A share>)', <No fee>, <Records>, <An appeal>]\n"
    everything = ["No fee is due i", "The limit is 20", "A share of 10 %", "a load of 3 kg;", "a load of hay."]
    assert left("fact: insured, is: true", "<books>") == [*everything, "Records are kep"]
    assert left("fact: insured, is: true", "<books>", omits) == ["a load of 3 kg;", "a load of hay."]
    assert left("fact: weight, is: 3", "<These are>", omits) == ["a load of books", "a load of hay."]
    whole = anchor_of("a load of 3 kg; a load of books; a load of hay.")
    assert left("fact: weight, is: 3", f"act#{whole}", omits) == []
    assert "is not in" in messages(check(LAW, one("fact: weight, is: 3", source="<books>")))[0]


@pytest.mark.parametrize(
    "items",
    [
        "(a) a light load;\n\n(b) a load of 8 kg.",
        "| Load | Limit |\n|---|---|\n| Hay | 8 kg |\n| Straw | None |",
        "\n".join(f"- {'a long item ' * 20} of {each} kg" for each in range(20)),
    ],
)
def test_words_that_lead_in_are_read_with_their_items_and_no_further(check, items):
    law = f"(1) These are exempt—\n\n{items}\n\n(2) A van may carry 77 kg."
    assert check(law, one("fact: weight, is: 8")).found == 1
    assert check(law, one("fact: weight, is: 77")).found == 0


@pytest.mark.parametrize("keys", [{"x_liquet_access": "restricted"}, {"x_liquet_tier": "B"}])
def test_words_that_cannot_be_quoted_neither_confirm_nor_correct_a_figure(check, keys):
    right, wrong = (check(LAW, one(f"fact: weight, is: {n}", source="<The limit>"), **keys) for n in (20, 21))
    assert right == wrong and len(right.warnings) == 1 and not (right.found or right.unaccounted)


def test_warnings_exit_with_0_unless_strict(run, tmp_path):
    write(tmp_path / "law", "act", "It weighs 5 kg.\n\nIt is red.")
    weighs, red = (f"act#{anchor_of(each)}" for each in ("It weighs 5 kg.", "It is red."))
    for limit, omits, status in ((5, red, 0), (6, red, 1), (5, "Nothing", 1)):
        (tmp_path / "s.yaml").write_text(HEAD + one(f"fact: weight, is: {limit}", f"omits: [{omits}]\n", weighs))
        assert run("schedule", "check", "s.yaml", "--archive", "law", "--strict").returncode == status
    done = run("schedule", "check", "s.yaml", "--archive", "law")
    assert done.returncode == 0 and f"{red}  It is red." in done.stdout


def test_lint_knows_scopes_sets_and_workings():
    written = loaded(
        HEAD
        + """\
  total: {type: number, worked_out: staff + extra}
  extra: {type: number, worked_out: total - staff}
scope: [{id: never, all: [{fact: weight, less_than: 1}, {fact: weight, more_than: 2}]}]
exemptions:
  - {id: A, conditions: [{id: c, fact: total, at_most: 5}]}
  - {id: B, conditions: [{id: c, fact: insured, is: true}]}
"""
    )
    assert [each.message for each in warnings(written) if "never" in each.message] == [
        "scope.never: nothing can meet it."
    ]
    assert not {"staff", "extra", "weight"} & set(untested_facts(written.schedule))
    assert "pay" in untested_facts(written.schedule)
    rules = """\
exemptions:
  - {id: A, scope: [{id: s, fact: weight, at_most: 5}], conditions: [{id: c, fact: weight, at_most: 9}]}
  - {id: B, conditions: [{id: c, fact: uses, only: [shop]}, {id: d, fact: uses, includes_all: [shop, store]}]}
"""
    assert [each.message for each in warnings(loaded(HEAD + rules))] == [
        "A: everything within its scope satisfies it.",
        "B: nothing can satisfy it, since c and d cannot all hold.",
    ]
