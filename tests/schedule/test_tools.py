"""`liquet schedule new`, `test`, `show` and `diff`."""

import json

import pytest


@pytest.fixture
def started(run, tmp_path):
    assert run("schedule", "new", "moorings.yaml").returncode == 0
    return tmp_path / "moorings.yaml"


def amended(path, *edits):
    text = path.read_text("utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    path.with_name("new.yaml").write_text(text, "utf-8")
    return "new.yaml"


def test_a_new_schedule_passes_its_own_cases_and_is_never_overwritten(run, started):
    assert run("schedule", "test", started).stdout == "4 passed, 0 failed. Every condition is exercised.\n"
    started.write_text("mine")
    assert run("schedule", "new", started).returncode == 2
    assert started.read_text() == "mine"


def test_a_shipped_schedule_can_be_copied_with_its_list_and_samples(run):
    assert run("schedule", "new", "mine", "--from", "us-tsca").returncode == 0
    assert "coating-resin" in run("screen", "mine/schedule.yaml", "mine/dossiers", "--reader", "text").stdout


def test_a_failing_case_says_where_and_why(run, started):
    done = run("schedule", "test", amended(started, ("at_most: 6 m", "at_most: 5 m")), "moorings.cases.yaml")
    assert done.returncode == 1
    assert "moorings.cases.yaml:3: On the limit\n  M-1: expected QUALIFIES, got FAILS." in done.stdout


def test_a_condition_counts_as_exercised_only_where_it_decides(run, started, tmp_path):
    (tmp_path / "few.yaml").write_text(
        "cases: [{name: a, facts: {hull_length: 9, insured: yes}, expect: {M-1: FAILS}}]"
    )
    shown = run("schedule", "test", started, "few.yaml").stdout
    assert "M-1.length being MET.\n" in shown
    assert "M-1.insured being MET or NOT_MET.\n" in shown


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("{name: a, facts: {hull_lenth: 9}, expect: {M-1: FAILS}}", 'Did you mean "hull_length"?'),
        ("{name: a, facts: {hull_length: 9 kg}, expect: {M-1: FAILS}}", "hull_length"),
        ("{name: a, expect: {M-1: FAIL}}", 'Did you mean "FAILS"?'),
        ("{name: a, expect: {M-2: FAILS}}", "no exemption"),
        ("{name: a, facts: {hull_length: 9}}", "expects nothing"),
    ],
)
def test_a_broken_case_is_an_error_and_not_a_pass(run, started, tmp_path, case, words):
    (tmp_path / "bad.yaml").write_text(f"cases:\n  - {case}")
    done = run("schedule", "test", started, "bad.yaml")
    assert done.returncode == 2
    assert "bad.yaml:2: " in done.stderr and words in done.stderr


def test_show_writes_out_every_construct(run, root):
    shown = run("schedule", "show", root / "tests/schedule/language/schedule.yaml").stdout
    for words in (
        "Mass is at most 500 lb",
        "It requires if heavy then two otherwise one.",
        "For no entry in Tanks:",
        "the sum of Volume over Tanks",
        "Seaworthy: yes, in a reviewer’s judgement",
        "1 oz counts as 0.03 kg",
        "- CT-900 Tinguard",
    ):
        assert words in shown


def test_diff_tells_a_new_rule_from_new_words(run, started):
    assert run("schedule", "diff", started, started).stdout == "The two schedules say the same.\n"
    assert (
        "is reworded" in run("schedule", "diff", started, amended(started, ("at_most: 6 m", "at_most: 600 cm"))).stdout
    )
    assert run("schedule", "diff", started, amended(started, ("at_most: 6 m", "less_than: 6 m"))).stdout == (
        "M-1.length tests something different.\n"
        "  was: Hull length is at most 6 m\n"
        "  now: Hull length is less than 6 m\n"
    )


def test_diff_follows_a_change_in_a_list_to_the_conditions_that_use_it(run, tmp_path):
    for folder in ("old", "new"):
        run("schedule", "new", folder, "--from", "us-tsca")
    table = tmp_path / "new/polyester-reactants.csv"
    table.write_text(table.read_text().replace("124-04-9,Hexanedioic acid\n", ""))
    shown = run("schedule", "diff", "old/schedule.yaml", "new/schedule.yaml", "old/dossiers", "--reader", "text").stdout
    assert "List polyester_reactants loses 124-04-9 (Hexanedioic acid)." in shown
    assert "POLYMER.e3 rests on something that changes." in shown
    assert "claim: POLYMER → none" in shown


def test_diff_names_the_rows_whose_verdicts_change(run, started, tmp_path):
    (tmp_path / "boats.csv").write_text("id,Hull length,Insured\nA,5,Y\nB,5.9,Y\nC,7,Y\n")
    (tmp_path / "facts.yaml").write_text("{by: Harbour master, reason: Seen, facts: {moored: yes}}")
    new = amended(started, ("at_most: 6 m", "at_most: 5.5 m"), ("facts:\n", "facts:\n  moored: {type: boolean}\n"))
    done = run("schedule", "diff", started, new, "--register", "boats.csv", "--facts", "facts.yaml", "--format", "json")
    [effect] = json.loads(done.stdout)["dossiers"]
    assert (effect["dossier"], effect["claim_was"], effect["claim_now"]) == ("B", "M-1", None)
