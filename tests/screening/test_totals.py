"""Totals across filings, as a user meets them."""

import csv
import io
import random
from datetime import date, timedelta
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import liquet
from liquet.authoring.diff import changes
from liquet.authoring.lint import warnings
from liquet.evaluation.reference import derive
from liquet.logic.filing_sums import MOST_LISTED, FilingSums
from liquet.logic.filings import Filing, likely_filers
from liquet.logic.possible import Range
from liquet.schedule.load import parse_schedule, read_written
from liquet.screening.batch import Screened
from liquet.screening.output import plain
from liquet.screening.output.write import write

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FILE = Path(__file__).with_name("shipments.yaml")
SCHEDULE = liquet.load_schedule(FILE)
USUAL = {"company": "Acme Ltd", "substance": "zinc", "quantity": "4 kg", "shipped": "2027-03-01", "allowed": "10 kg"}
USUAL |= {"sample": "no", "most": "2", "amends": "", "reference": "", "drums": ""}


def text_of(**own):
    return "".join(f"{key.title()}: {value}\n" for key, value in (USUAL | own).items() if value)


def screened(tmp_path, schedule=SCHEDULE, **rows):
    """The records of a register, once the column engine is seen to agree with them."""
    with (path := tmp_path / "register.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["id", *USUAL])
        writer.writeheader()
        writer.writerows({"id": name} | USUAL | own for name, own in rows.items())
    records = list(liquet.screen_all(schedule, register=path))
    table = [[cell or "" for cell in row] for row in liquet.screen_register(schedule, path).iter_rows()]
    assert table == [plain.row(each, [one.id for one in schedule.exemptions]) for each in records]
    return {each["dossier"]: each for each in records}


def ends(record, at=0):
    total = record["totals"][at]
    return total["value"] if "value" in total else (total["min"], total["max"])


def verdict(record):
    return record["exemptions"][0]["verdict"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    for name in "abc":
        (tmp_path / f"in/{name}.txt").write_text(text_of())
    return tmp_path / "in"


def test_three_filings_of_four_pass_a_limit_of_ten(folder):
    first, *_ = records = list(liquet.screen_all(SCHEDULE, folder, reader="text"))
    assert [verdict(each) for each in records] == ["FAILS"] * 3
    assert first["totals"][0]["others"] == [{"dossier": name, "value": 4, "sure": True} for name in "bc"]
    assert first["totals"][0]["text"] == (
        "The year's quantity is 12 kg. It counts this filing (4 kg), b (4 kg) and c (4 kg). "
        "Only the 3 filings that were screened together are known."
    )
    assert (first["claim"], "relief" in first) == (None, False)


def test_alone_it_says_that_it_counted_only_itself(folder):
    lone = liquet.screen(SCHEDULE, folder / "a.txt", reader="text")
    assert (verdict(lone), ends(lone), lone["totals"][0]["known"]) == ("QUALIFIES", 4, 1)
    assert "Only this filing was counted" in lone["totals"][0]["text"]
    assert next(liquet.screen_all(SCHEDULE, folder, reader="text", alone=True)) == lone


def test_the_command_counts_together_unless_told_not_to(folder, tmp_path, run):
    screened(tmp_path, a={}, b={}, c={})
    for given in (
        [folder, "--reader", "text", "--out", tmp_path / "out.csv"],
        ["--register", tmp_path / "register.csv"],
    ):
        for alone, expected in (([], "FAILS"), (["--alone"], "QUALIFIES")):
            out = run("screen", FILE, *given, *alone, "--format", "csv").stdout or (tmp_path / "out.csv").read_text()
            assert [each["YEARLY"] for each in csv.DictReader(io.StringIO(out))] == [expected] * 3


@pytest.mark.parametrize(
    ("other", "total"),
    [
        ({"company": "ACME  ltd"}, 8),
        ({"company": "Acme, Ltd."}, (4, 8)),
        ({"company": "Acme Limited"}, (4, 8)),
        ({"substance": "zinc co"}, 4),
        ({"company": "Apex"}, 4),
        ({"company": ""}, (4, 8)),
        ({"company": "n/a"}, (4, 8)),
        ({"substance": "tin"}, 4),
        ({"substance": "TBC"}, (4, 8)),
        ({"shipped": "2027-12-31"}, 8),
        ({"shipped": "2028-01-01"}, 4),
        ({"shipped": "June 2027"}, 8),
        ({"shipped": ""}, (4, 8)),
        ({"quantity": ""}, (4, None)),
        ({"quantity": "1 to 2 kg"}, (5, 6)),
        ({"quantity": "", "drums": "3"}, 10),
        ({"quantity": "-1 kg", "company": ""}, (3, 4)),
        ({"id": ""}, (4, None)),
    ],
)
def test_what_is_open_keeps_the_total_a_range(tmp_path, other, total):
    assert ends(screened(tmp_path, a={}, b=other)["a"]) == total


def test_names_that_may_be_one_filers_are_alike_and_no_others():
    filers = [
        ["Acme Ltd", "Acme Limited", "The Acme Co., Ltd.", "ACME", "Acme L.L.C."],
        ["Smith & Sons", "Smith and Sons", "Smith + Sons plc"],
        ["Müller GmbH", "Muller", "Mueller", "Mu\u0308ller"],
        ["Société Łódź S.A.", "Societe Lodz"],
        ["BirchCo", "Birch Company"],
        *([each] for each in ("Acme Holdings Ltd", "Acme 2 Ltd", "Smith", "Limited", "Co", "港", "北")),
    ]
    found = [{likely_filers(SCHEDULE.filings.filer, {"company": (name,)}) for name in names} for names in filers]
    assert {len(each) for each in found} == {1} and len(set.union(*found)) == len(filers)


@pytest.mark.parametrize(
    ("old", "new", "total"),
    [
        ("unit: kg, worked_out", "unit: kg, plausible: {min: -5}, worked_out", (None, None)),
        ("sum: quantity, over", "sum: quantity - drums * 1 kg, over", (None, None)),
        ("kg", "GBP", (None, None)),
        ("unit: kg, worked_out", "unit: kg, plausible: {max: 99}, worked_out", (11, None)),
    ],
)
def test_a_silent_amount_that_can_be_negative_leaves_the_total_open(tmp_path, old, new, total):
    schedule = parse_schedule(FILE.read_text().replace(old, new))
    rows = {"a": {"quantity": "", "allowed": "10"}, "b": {"quantity": "11", "drums": "0", "allowed": "10"}}
    for record in screened(tmp_path, schedule, **rows).values():
        assert (ends(record), verdict(record) == "FAILS") == (total, total[0] is not None)


@pytest.mark.parametrize(
    ("each", "outcome"), [("profit", "INSUFFICIENT_INFORMATION"), ("greater_of(profit, 0 GBP)", "QUALIFIES")]
)
def test_so_does_one_among_attested_records(tmp_path, each, outcome):
    schedule = parse_schedule(f"""
        format: 1
        id: group
        facts: {{shops: {{type: records, fields: {{town: {{type: text}}, profit: {{type: number, unit: GBP}}}}}}}}
        derived: {{all_profit: {{sum: "{each}", over: shops}}}}
        exemptions:
          - id: A
            conditions:
              - {{id: a, fact: all_profit, at_least: 10}}
              - {{id: b, fact: shops, some: {{fact: town, is: Ely}}}}
    """)
    shops = [{"town": "Ely", "profit": 11}, {"town": "Rye"}]
    (facts := tmp_path / "facts.yaml").write_text(
        yaml.dump({"by": "Ann", "reason": "Seen", "dossiers": {"a": {"shops": shops}}})
    )
    (register := tmp_path / "register.csv").write_text("id,shops\na,\nb,\n")
    records, table = (
        liquet.screen_all(schedule, register=register, facts=facts),
        liquet.screen_register(schedule, register, facts=facts),
    )
    assert list(map(verdict, records)) == table["A"].to_list() == [outcome, "INSUFFICIENT_INFORMATION"]
    assert derive(schedule, {"shops": shops})["exemptions"][0]["verdict"] == outcome


def test_a_silent_amount_still_fails_when_the_others_are_over(tmp_path):
    record = screened(tmp_path, a={"quantity": ""}, b={"quantity": "11 kg"})["a"]
    assert (verdict(record), ends(record)) == ("FAILS", (11, None))


def test_a_filer_is_asked_only_for_what_their_own_filing_lacks(tmp_path):
    records = screened(tmp_path, a={"quantity": "7 kg", "most": "0"}, b={"company": "", "most": "0"})
    assert [[one["fact"] for one in each["questions"]] for each in records.values()] == [[], ["company"]]


@pytest.mark.parametrize(
    ("b", "c", "totals"),
    [
        ({"amends": "A"}, {}, [5, 6, 6]),
        ({"amends": "R-1"}, {}, [5, 6, 6]),
        ({"amends": "a"}, {"amends": "b"}, [1, 2, 4]),
        ({"amends": "none"}, {"amends": "-"}, [7, 7, 7]),
        ({"amends": "a"}, {"amends": "a"}, [(1, 7), (2, 6), (4, 6)]),
        ({"amends": "c"}, {"amends": "b"}, [(1, 7), (3, 7), (5, 7)]),
        ({"reference": "r-1"}, {}, [(5, 7), (6, 7), (4, 7)]),
        ({"reference": "R-1", "amends": "R-1"}, {}, [5, 6, 6]),
        ({"amends": "lost"}, {}, [(1, 7), (2, 7), (4, 7)]),
        ({"amends": "TBC"}, {}, [(1, 7), (2, 7), (4, 7)]),
        ({"amends": "a", "company": "Apex"}, {}, [5, 2, (4, 5)]),
        ({"amends": "a", "shipped": "2028-01-01"}, {}, [5, 2, 4]),
    ],
)
def test_an_amendment_replaces_what_it_surely_names(tmp_path, b, c, totals):
    rows = {"a": {"quantity": "1", "reference": "R-1"}, "b": {"quantity": "2"} | b, "c": c}
    assert [ends(each) for each in screened(tmp_path, **rows).values()] == totals


def test_the_record_names_what_replaced_it(tmp_path):
    a, b, c = (each["totals"][0] for each in screened(tmp_path, a={}, b={"amends": "a"}, c={}).values())
    assert (a["replaced_by"], b["replaces"]) == ("b", "a")
    assert c["others"] == [{"dossier": "b", "value": 4, "sure": True, "replaces": "a"}]


@pytest.mark.parametrize(("line", "total"), [("Amends:", 12), ("Amends: -", 12), ("Amends: TBC", (4, 12))])
def test_a_blank_field_amends_nothing(folder, line, total):
    (folder / "c.txt").write_text(text_of() + line)
    assert ends(next(liquet.screen_all(SCHEDULE, folder, reader="text"))) == total


def test_a_long_list_is_cut_short_and_the_total_is_not(tmp_path):
    total = screened(tmp_path, **{f"f{at}": {} for at in range(MOST_LISTED + 3)})["f0"]["totals"][0]
    assert (total["value"], len(total["others"]), total["unlisted"]) == (4 * (MOST_LISTED + 3), MOST_LISTED, 2)


def test_hiding_facts_never_puts_the_true_total_outside_the_range():
    dice, start = random.Random(3), date(2027, 11, 1)

    def hazy(name, value):
        step = timedelta(dice.randrange(70)) if name == "shipped" else Fraction(1)
        if name in ("shipped", "quantity"):
            return dice.choice(
                [(Range(value - step, value + step),), (value, value + step)] + [()] * (name == "shipped")
            )
        return () if name == "sample" else dice.choice([(), (value, dice.choice("xyz012"))])

    for _ in range(150):
        whole, hidden = [], []
        for at in range(6):
            facts = {"company": dice.choice("xxy"), "substance": dice.choice("xxz"), "sample": dice.random() < 0.2}
            facts |= {"quantity": Fraction(dice.randrange(-3, 9)), "shipped": start + timedelta(dice.randrange(250))}
            free = {e.name for e in whole if e.facts["company"] == (facts["company"],)}
            free -= {name for each in whole for name in each.facts.get("amends", ())}
            facts |= {"amends": dice.choice(sorted(free))} if free and dice.random() < 0.4 else {}
            whole.append(Filing(str(at), {name: (value,) for name, value in facts.items()}))
            seen = {name: hazy(name, value) if dice.random() < 0.1 else (value,) for name, value in facts.items()}
            hidden.append(Filing(str(at), {k: e for k, e in seen.items() if e}, may_amend=seen.get("amends") == ()))
        exact, loose = FilingSums(SCHEDULE, whole), FilingSums(SCHEDULE, hidden)
        for at in range(6):
            for name, others in loose.others(at).items():
                true = exact.others(at)[name].amount
                assert true.is_point and others.amount.meets(true), (name, at, whole, hidden)
                lows = (e.amount.low if e.is_sure else min(e.amount.low, 0) for e in others.listed)
                highs = (e.amount.high if e.is_sure else max(e.amount.high, 0) for e in others.listed)
                assert (sum(lows), sum(highs), others.unlisted) == (others.amount.low, others.amount.high, 0)


def edited(old, new):
    text = FILE.read_text()
    assert old in text
    return text.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("filings: {filer", "x-filings: {filer", "must know whose they are"),
        ("filer: company", "filer: shipped", "shipped is a date fact"),
        ("reference: reference}", "reference: amends}", "a fact of their own"),
        ("within: 90 days", "within: 3 kg", "is not a window"),
        ("within: 90 days", "within: fortnight", "is not a window"),
        (", within: 90 days", "", "go together"),
        ("count: filings,", "count: filings, per: [quantity],", "quantity is a number fact"),
        ("count: filings,", "sum: yearly, over: filings,", "cannot rest on another"),
        ("count: filings,", "count: filings, where: {from: 2027-01-01},", "the date that applies"),
        ("count: filings,", "formula: drums,", "belongs with a sum or a count of filings"),
        ("drums * 2 kg", "recent * drums * 2 kg", "depends on other filings"),
    ],
)
def test_a_mistake_in_a_total_is_named(old, new, message):
    with pytest.raises(liquet.ScheduleError, match=message):
        parse_schedule(edited(old, new))


def test_the_authors_tools_tell_a_total_from_its_own_amount():
    found = [(each.subject, each.text) for each in changes(SCHEDULE, parse_schedule(edited("90 days", "60 days")))]
    assert ("Figure recent", "is worked out differently") in found
    both = "{id: total, fact: yearly, more_than: 10}, {id: own, fact: quantity, at_most: 5}"
    assert warnings(read_written(edited("{id: total, fact: yearly, at_most: allowed}", both), "s", bytes)) == []
    jsonschema = pytest.importorskip("jsonschema")
    from liquet.authoring.schema import schema

    jsonschema.validate(yaml.safe_load(FILE.read_text()), schema())


def test_the_terminal_says_once_which_filings_keep_totals_open(tmp_path):
    rows = {"a": {}, "b": {}, "c": {"company": "Birch"}, "x": {"company": ""}, "y": {"company": ""}}
    records = screened(tmp_path, **rows, z={"company": "Cole", "quantity": ""})
    write(map(Screened, records.values()), [SCHEDULE], "table", out := io.BytesIO(), single=False)
    said = " ".join(out.getvalue().decode().split())
    assert said.count("- Company is not stated in x and y.") == 1 and "- Quantity is not stated in z." in said
    assert "a The year's quantity is 8 to 16 kg. It also counts b (4 kg)." in said and "may also" not in said
