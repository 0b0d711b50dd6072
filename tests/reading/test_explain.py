"""`liquet screen --explain`."""

import json

import pytest

LETTER = """The largest single shipment leaves on Mondays.

Largest single shipment: TBC

The largest single shipment is 4 kg."""


@pytest.fixture
def explain(run, northgate_file, tmp_path):
    (tmp_path / "letter.txt").write_text(LETTER)
    return lambda *more: run("screen", northgate_file, "letter.txt", "--explain", *more)


def test_it_shows_every_candidate_with_its_fate(explain):
    [found] = json.loads(explain("per_shipment_kg", "--format", "json").stdout)
    fates = {each["outcome"]: each for each in found["candidates"]}
    assert (found["reading"]["value"], list(fates)) == (4, ["passed", "open", "blank"])
    assert (fates["passed"]["value"], fates["open"]["value"], fates["blank"]["proposed_by"]) == (
        "4 kg",
        None,
        ["words"],
    )
    assert fates["blank"]["evidence"][0]["quote"] == "Largest single shipment: TBC"
    shown = explain("per_shipment_kg").stdout
    assert all(each["reason"] in shown and each["evidence"][0]["quote"] in shown for each in fates.values())


def test_a_fact_that_nothing_was_proposed_for(explain):
    assert "No passage was proposed" in explain("end_user_declared").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["per_shipment"], "Did you mean per_shipment_kg"), (["packaging", "--format", "csv"], "JSON")],
)
def test_a_wrong_call_is_refused(explain, arguments, words):
    done = explain(*arguments)
    assert (done.returncode, words in done.stderr) == (2, True)
