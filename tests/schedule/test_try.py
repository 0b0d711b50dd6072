"""`liquet schedule try`."""

import json
import os
from datetime import date
from fractions import Fraction

import pytest
from provider import Provider, says

from liquet.authoring.labels import LabelOptions
from liquet.authoring.spread import Seen, odd_ones
from liquet.authoring.tryout import try_out
from liquet.documents.load import load_bytes
from liquet.reading.passages import PreparedDossier
from liquet.reading.readers.choose import ReaderChoice
from liquet.schedule.load import parse_schedule

SCHEDULE = """\
format: 1
id: stalls
facts:
  takings: {type: number, unit: GBP, label: Annual takings, never: [Takings forecast]}
  costs: {type: number, unit: GBP, label: Costs}
  profit: {type: number, unit: GBP, label: Profit, worked_out: takings - costs}
  heat: {type: number, unit: degC, label: Storage temperature}
  opened: {type: date, label: Opening date}
  pitch: {type: choice, label: Pitch, values: [indoor, outdoor]}
exemptions:
  - id: SMALL
    scope: [{id: inside, fact: pitch, is: indoor}]
    conditions: [{id: low, fact: takings, at_most: 2000}]
"""
RULES = parse_schedule(SCHEDULE)


def tried(*texts):
    screener = LabelOptions(ReaderChoice("text")).screener(RULES)
    report = try_out(RULES, (screener.screen(load_bytes(f"d{n}.txt", e.encode())) for n, e in enumerate(texts)))
    return report | {each["fact"]: each for each in report["facts"]}


@pytest.mark.parametrize(
    ("fact", "values", "odd"),
    [
        ("takings", [100, 900, 4000, 20_000, 150_000, 800_000], []),
        ("takings", [9000, 12_000, 15_000, 20_000, 31_000, 4], [(4, "very low")]),
        ("takings", [50, 50, 50, 50, 60, 50_000], [(50_000, "very high")]),
        ("takings", [10, 12, 15, 20, 31, -5, 0], [(-5, "negative"), (0, "zero")]),
        ("takings", [10, 12, 15, -20, -31, -5], []),
        ("takings", [1, 1, 1_000_000], []),
        ("heat", [-2, 0, 1, 3, 4, 5, 60], [(60, "very high")]),
        ("opened", [*(date(2026, m, 1) for m in range(1, 7)), date(1926, 1, 1)], [(date(1926, 1, 1), "very early")]),
        ("pitch", ["indoor"] * 11 + ["outdoor"], [("outdoor", "rare")]),
        ("pitch", ["indoor"] * 3 + ["outdoor"], []),
    ],
)
def test_which_values_are_odd(fact, values, odd):
    seen = [Seen("", (Fraction(each) if isinstance(each, int) else each,), []) for each in values]
    assert [(each.possible[0], why) for each, why in odd_ones(RULES.facts[fact], seen)] == odd


def test_statuses_spread_conflicts_workings_and_verdicts():
    report = tried(
        *(f"Annual takings: £{each}\nCosts: £100\nPitch: indoor" for each in (1000, 3000, 1500)),
        "Annual takings: £1\nAnnual takings: £2\nPitch: outdoor",
        "Annual takings: see the books",
        "Hello.",
    )
    takings = report["takings"]
    assert takings["statuses"] == {"stated": 3, "conflicting": 1, "not_stated": 1, "unclear": 1, "unread": 0}
    assert [takings["quantiles"][each] for each in ("min", "median", "max")] == [1000, 1500, 3000]
    [conflict], [unclear] = takings["odd"], takings["unclear"]
    assert conflict["why"] == "conflict" and conflict["quotes"] == ["Annual takings: £1", "Annual takings: £2"]
    assert "see the books" in unclear["quote"] and unclear["reason"]
    assert (report["profit"]["worked_out"], report["profit"]["read_from"]) == (3, [])
    assert report["pitch"]["values"] == [{"value": "indoor", "dossiers": 3}, {"value": "outdoor", "dossiers": 1}]
    [small] = report["exemptions"]
    assert (small["claimed"], small["fails_on"], small["out_of_scope"]) == (2, {"SMALL.low": 1}, 1)


def test_a_label_that_is_not_the_facts_own_stands_out():
    labels = tried("Annual takings: £5", "ANNUAL TAKINGS: £6", "Total annual takings: £7")["takings"]["read_from"]
    assert [(e["label"], e["dossiers"], e["own"]) for e in labels] == [
        ("Annual takings", 2, True),
        ("Total annual takings", 1, False),
    ]


def test_aliases_are_found_by_their_words_or_their_values():
    both = [f"Annual takings: £{n}\nBox 7: £{n}\nAnnual takings at the old stall: £9\nBox 8: £3" for n in (20, 30, 40)]
    lone = "Box 7: £50\nAnnual takings at the old stall: £9\nTakings forecast: £70\nKeeper: Ann\nKeeper: Bob"
    report = tried(*both, lone, "Opening date of the kiosk: 1 May 2020\nSigned: 2 May 2020")
    assert {e["label"]: (e["resembles"], e["would_answer"]) for e in report["aliases"]} == {
        "Box 7": ("takings", 1),
        "Opening date of the kiosk": ("opened", 1),
    }
    others = {each["label"]: each for each in report["untaken"]}
    assert others["Annual takings at the old stall"]["differs"] == 3 and others["Signed"]["fits"] == ["opened"]
    assert (others["Keeper"]["dossiers"], others["Keeper"]["value"]) == (1, "Ann")
    assert others["Takings forecast"]["resembles"] is None and "Annual takings" not in others


def test_a_dossier_is_laid_out_once(monkeypatch):
    made, make = [], PreparedDossier.__init__
    monkeypatch.setattr(PreparedDossier, "__init__", lambda *given: made.append(make(*given)))
    tried("Costs: £1", "Costs: £2")
    assert len(made) == 2


def test_folders_a_register_and_a_bad_file_in_one_process_or_two(run, tmp_path):
    (tmp_path / "s.yaml").write_text(SCHEDULE)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text("Pitch: indoor\nKeeper: Ann")
    (tmp_path / "in/broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    (tmp_path / "r.csv").write_text("id,Money in\na,100\nb,200\n")
    line = ["schedule", "try", "s.yaml", "in", "--register", "r.csv", "--column", "Money in=takings"]
    one, two = (run(*line, "--format", "json", "--jobs", jobs) for jobs in (1, 2))
    report = json.loads(one.stdout)
    assert one.stdout == two.stdout and one.returncode == 1
    assert (report["dossiers"], [each["dossier"] for each in report["failed"]]) == (2, ["broken"])
    assert report["facts"][0]["read_from"][0]["label"] == "Money in" and report["untaken"][0]["label"] == "Keeper"
    assert "1 could not be read: broken." in run(*line).stdout
    assert "No dossier was read." in run("schedule", "try", "s.yaml", "in/broken.pdf").stdout
    assert run("schedule", "try", "s.yaml").returncode == 2


def test_a_language_model_is_asked_once_for_each_dossier(run, tmp_path):
    pytest.importorskip("dotenv", reason="the llm extra is not installed")
    (tmp_path / "s.yaml").write_text(SCHEDULE)
    (tmp_path / "a.txt").write_text("Pitch: indoor\nKeeper: Ann\n\nThe till rang up £900 over the year.")
    with Provider() as provider:
        provider.script = [says(("takings", "£900", "The till rang up £900 over the year."))]
        settings = {"LIQUET_BASE_URL": provider.url, "LIQUET_MODEL": "m", "LIQUET_API_KEY": "test"}
        environment = os.environ | settings | {"LIQUET_HOME": str(tmp_path / "home"), "NO_PROXY": "127.0.0.1"}
        done = run("schedule", "try", "s.yaml", "a.txt", "--reader", "llm", "--format", "json", env=environment)
        provider.shutdown()
    report = json.loads(done.stdout)
    assert (len(provider.requests), report["reader"], report["untaken"][0]["label"]) == (1, "llm", "Keeper")
    assert report["facts"][0]["statuses"]["not_stated"] == 0 and "1 call" in done.stderr
