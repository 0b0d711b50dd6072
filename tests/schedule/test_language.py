"""The schedule language, tested in the format that its users test with."""

from pathlib import Path

import jsonschema
import pytest
import yaml

import liquet
from liquet.authoring.cases import load_cases
from liquet.authoring.lint import warnings
from liquet.authoring.run_cases import run_cases
from liquet.authoring.schema import schema
from liquet.schedule.load import SHIPPED, load_written, shipped_names

LANGUAGE = Path(__file__).parent / "language"
ROOT = Path(__file__).parents[2]


def trial(folder):
    schedule = liquet.load_schedule(folder / "schedule.yaml")
    return run_cases(schedule, load_cases(folder / "cases.yaml", schedule))


def test_every_construct_gives_the_expected_verdicts():
    assert [(case.name, faults) for case, faults in trial(LANGUAGE).failures] == []


def test_every_construct_has_its_four_cases():
    schedule = liquet.load_schedule(LANGUAGE / "schedule.yaml")
    names = {case.name for case in load_cases(LANGUAGE / "cases.yaml", schedule)}
    kinds = ("met", "not met", "silent", "straddling")
    assert {f"{each.id} {kind}" for each in schedule.exemptions for kind in kinds} <= names


@pytest.mark.parametrize("name", ["uk-audit", "us-overtime", "us-tsca"])
def test_a_shipped_schedule_is_sound_and_says_what_it_is(name):
    assert name in shipped_names()
    written, result = load_written(name), trial(SHIPPED / name)
    assert (warnings(written), result.failures, result.unexercised) == ([], [], {})
    schedule = written.schedule
    assert "not legal advice" in schedule.authority
    assert schedule.text_date and schedule.omits
    assert all(exemption.source for exemption in schedule.exemptions)


@pytest.mark.parametrize(
    ("name", "dossier", "claim", "exemption", "deciding"),
    [
        ("uk-audit", "joinery.md", "SMALL", "SMALL", None),
        ("uk-audit", "haulier.md", None, "SMALL", "SMALL.size"),
        ("uk-audit", "name-holder.md", "DORMANT", "DORMANT", None),
        ("us-overtime", "store-manager.txt", None, "EXECUTIVE", "EXECUTIVE.duty"),
        ("us-overtime", "support-technician.txt", None, "COMPUTER", "COMPUTER.pay"),
        ("us-tsca", "coating-resin.md", "POLYMER", "POLYMER", None),
        ("us-tsca", "dye-intermediate.eml", None, "LOW-VOLUME", "LOW-VOLUME.volume"),
    ],
)
def test_a_sample_dossier(name, dossier, claim, exemption, deciding):
    record = liquet.screen(name, SHIPPED / name / "dossiers" / dossier, reader="text")
    cited = {each["exemption_id"]: each["deciding_condition"] for each in record["exemptions"]}
    assert (record["claim"], cited[exemption]) == (claim, deciding)
    assert record["unchecked"]


def test_only_a_named_person_settles_a_judged_fact():
    folder = SHIPPED / "us-overtime"
    alone = liquet.screen("us-overtime", folder / "dossiers/store-manager.txt", reader="text")
    assert alone["reading"]["primary_duty"]["status"] == "unclear"
    assert alone["questions"][0]["judged"]
    judged = liquet.screen("us-overtime", folder / "dossiers/store-manager.txt", facts=folder / "judgements.yaml")
    assert judged["claim"] == "EXECUTIVE"


def test_the_record_shows_the_date_the_source_and_a_near_miss():
    text = "Applied: 2027-03-01\nMass: 10.5 kg\nTanks: none"
    record = liquet.screen_text(LANGUAGE / "schedule.yaml", text, reader="text")
    outcomes = {each["exemption_id"]: each for each in record["exemptions"]}
    assert (record["effective"]["date"], outcomes["judged"]["source"]) == ("2027-03-01", "s. 4")
    [difference] = outcomes["dated-table"]["would_have_to_differ"]
    assert difference["text"].startswith("Mass is 10.5 kg; the limit is 10 kg")
    assert outcomes["dated-table"]["near_miss"]
    assert "near_miss" not in outcomes["definition"]


EVERY_SCHEDULE = [
    each for folder in ("src", "cases", "examples", "tests") for each in (ROOT / folder).rglob("schedule.yaml")
]


@pytest.mark.parametrize("path", EVERY_SCHEDULE, ids=lambda path: path.parent.name)
def test_the_json_schema_accepts(path):
    class Loader(yaml.SafeLoader):
        """As an editor reads YAML, where a date is a string."""

    Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
    jsonschema.validate(yaml.load(path.read_text("utf-8"), Loader), schema())


def test_the_json_schema_refuses_a_misspelt_key():
    condition = {"id": "c", "fact": "crew", "atmost": 2}
    with pytest.raises(jsonschema.ValidationError, match="atmost"):
        jsonschema.validate({"format": 1, "id": "a", "exemptions": [{"id": "A", "conditions": [condition]}]}, schema())
