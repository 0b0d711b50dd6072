"""Generating a set, and checking a key."""

import json
import os
import random
import shutil

import pytest
from archives import contents_of

import liquet
from liquet.evaluation.case_set import load_case_set
from liquet.evaluation.generating.generate import expected_of, generate
from liquet.evaluation.generating.planted import CASES
from liquet.evaluation.generating.values import Values
from liquet.evaluation.key_check import faults
from liquet.evaluation.reference import derive
from liquet.logic import evaluate
from liquet.schedule.load import shipped_names

TINY = """{format: 1, id: tiny,
facts: {insured: {type: boolean}, code: {type: text, pattern: 'No\\. ?([A-Z]{2}\\d{3})'}},
exemptions: [{id: A, conditions: [{id: c1, fact: insured, is: true}]}]}"""


def test_a_set_has_every_case_layout_and_place_and_rebuilds_to_the_byte(generated, northgate_file, run, tmp_path):
    keys = [each.key for each in load_case_set(generated).cases]
    assert {each["planted"]["name"] for each in keys} == {*CASES, "ordinary"} and len(keys) == 60
    assert {each["layout"] for each in keys} == {"form", "memo", "packet", "row"}
    assert {place for each in keys for place in each["placed"].values()} == {"field", "prose", "nowhere"}
    run("eval", "generate", northgate_file, "--out", "again", "--count", 3, "--seed", 1)
    run("eval", "generate", northgate_file, "--out", "again", env=os.environ | {"PYTHONHASHSEED": "7"})
    assert contents_of(tmp_path / "again") == contents_of(generated)
    assert run("eval", "check", generated).returncode == 0


def test_a_case_that_the_schedule_cannot_have_is_named_and_no_folder_is_overwritten(run, tmp_path):
    (tmp_path / "tiny.yaml").write_text(TINY)
    done = run("eval", "generate", "tiny.yaml", "--out", "set", "--count", 20)
    assert all(f"Skipped {each}" in done.stderr for each in ("two_qualifiers", "listed_component", "on_the_threshold"))
    assert run("eval", "check", "set").stdout == "Dossiers: 20. Faults: 0.\n"
    assert run("eval", "generate", "tiny.yaml", "--out", ".").returncode == 2


@pytest.mark.parametrize("name", shipped_names())
def test_the_two_implementations_agree_on_the_whole_language(name):
    schedule, chance = liquet.load_schedule(name), random.Random(0)
    values = Values(schedule, chance)
    for _ in range(150):
        silence = chance.random() / 2
        facts = {key: None if chance.random() < silence else values.draw(e) for key, e in schedule.facts.items()}
        day = "2026-01-01" if schedule.dated and not schedule.effective_date else None
        assert derive(schedule, facts, day) == expected_of(schedule, facts, day), facts


def test_the_checker_catches_a_bug_in_the_engine(northgate, northgate_file, monkeypatch, tmp_path):
    compare = evaluate._compare
    monkeypatch.setattr(evaluate, "_compare", lambda a, how, b: compare(a, how.replace("at_most", "less_than"), b))
    for name, text in generate(northgate, 30, 0).files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copy(northgate_file, tmp_path / "schedule.yaml")
    assert any("is keyed as FAILS" in each for each in faults(load_case_set(tmp_path)))


def test_the_checker_catches_a_text_or_a_name_that_is_not_as_keyed(generated, tmp_path):
    folder = shutil.copytree(generated, tmp_path / "set")
    keys = [json.loads(line) for line in (folder / "gold.jsonl").read_text().splitlines()]
    form = next(each for each in keys if each["layout"] == "form" and each["facts"]["site_licence"] is None)
    (folder / f"dossiers/{form['dossier']}.txt").write_text("The receiving site holds a current site licence.")
    keys[1]["planted"]["name"] = "no_qualifier"
    keys[2]["facts"]["transport_mode"] = "sea" if keys[2]["facts"]["transport_mode"] != "sea" else "air"
    (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, keys)))
    found = "\n".join(faults(load_case_set(folder)))
    for fault in (
        "is not in the text",
        "site_licence is keyed as not stated",
        "not the case no_qualifier",
        "keyed value",
    ):
        assert fault in found


def test_the_projects_own_keys_are_sound(root):
    folders = [each.parent for each in root.glob("cases/*/*/gold.jsonl")]
    assert len(folders) >= 8 and sum(len(list(faults(load_case_set(each)))) for each in folders) == 0


def test_a_date_in_a_key_gives_one_day_or_is_refused(tmp_path):
    (tmp_path / "schedule.yaml").write_text(TINY.replace("facts: {", "facts: {opened: {type: date}, "))
    (tmp_path / "dossiers").mkdir()
    (tmp_path / "dossiers/a.txt").write_text("Hello.")

    def key_with(day):
        (tmp_path / "gold.jsonl").write_text(json.dumps({"dossier": "a", "facts": {"opened": day}}))
        return load_case_set(tmp_path).cases[0].facts["opened"]

    assert key_with("31/05/2024") == "2024-05-31"
    with pytest.raises(liquet.LiquetError, match="does not give one day"):
        key_with("03/05/2024")
