"""`liquet learn`, on a desk whose filers have words of their own."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import liquet

SCHEDULE = """format: 1
id: moorings
facts:
  insured: {type: boolean, label: Insured, statement: The boat is insured.}
  draught: {type: number, unit: m, label: Draught}
  ballast: {type: number, unit: kg, label: Ballast}
  name: {type: set, label: Names}
exemptions: [{id: M-1, conditions: [{id: c1, fact: insured, is: true}]}]
"""
SAYS = {True: "The blue chit is aboard.", False: "The red chit is aboard."}
FILLER = ["We arrive on the morning tide.", "The mast was painted in spring.", "Our dog comes too.", "Kind regards."]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    pytest.importorskip("sklearn", reason="learning needs the learn extra")
    folder, chance, key = tmp_path_factory.mktemp("desk"), random.Random(0), []
    (folder / "dossiers").mkdir()
    (folder / "schedule.yaml").write_text(SCHEDULE)
    for number in range(36):
        insured, draught = chance.choice([True, False, None]), chance.randint(1, 9)
        quotes = {"draught": [f"She wants {draught} m under her."], "ballast": [f"Ballast: {number + 10} kg"]}
        quotes |= {} if insured is None else {"insured": [SAYS[insured]]}
        lines = [*(each[0] for each in quotes.values()), *chance.sample(FILLER, 3)]
        lines.sort(key=lambda each: (each.startswith("Ballast"), chance.random()))  # last, where nothing doubts it
        (folder / f"dossiers/B-{number}.txt").write_text("\n\n".join(lines))
        facts = {"insured": insured, "draught": draught, "ballast": number + 10}
        key.append(json.dumps({"dossier": f"B-{number}", "facts": facts, "evidence": quotes}))
    (folder / "gold.jsonl").write_text("\n".join(key))
    return folder


@pytest.fixture(scope="module")
def learned_once(desk, tmp_path_factory):
    file = tmp_path_factory.mktemp("learned") / "desk.json"
    line = [sys.executable, "-m", "liquet", "learn", desk, "--out", file]
    return file, subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.fixture
def learned(learned_once, tmp_path):
    return Path(shutil.copy(learned_once[0], tmp_path)), learned_once[1]


def test_only_its_owner_can_read_the_learned_file(learned_once):
    assert not learned_once[0].stat().st_mode & 0o077


def read(desk, text, file, **options):
    return liquet.screen_text(desk / "schedule.yaml", text, learned=file, **options)["reading"]


def test_it_learns_what_helps_and_no_more(desk, learned):
    file, report = learned
    lines = {line.split()[0]: line for line in report.splitlines() if line}
    assert (lines["ballast"].endswith("not used"), lines["name"].endswith("not learnable")) == (True, True)
    assert set(json.loads(file.read_text())["readers"]["text"]["facts"]) == {"insured", "draught"}
    text = "Good morning.\n\nThe red chit is aboard.\n\nShe wants 12 m under her."
    assert read(desk, text, None)["insured"]["status"] == "not_stated"
    found = read(desk, text, file)
    assert (found["insured"]["value"], found["draught"]["value"]) == (False, 12)
    assert found["insured"]["evidence"][0]["quote"] == "The red chit is aboard."
    assert read(desk, "Our dog comes too.", file)["insured"]["status"] == "not_stated"
    assert "chit" not in file.read_text()


def test_a_lesson_overrules_no_field_and_reads_no_quoted_message(desk, learned):
    assert read(desk, "Insured: No\n\nThe blue chit is aboard.", learned[0])["insured"]["status"] == "conflicting"
    quoted = "Thanks.\n\nOn 1 May, the office wrote:\n> The blue chit is aboard."
    assert read(desk, quoted, learned[0])["insured"]["status"] != "stated"


@pytest.mark.parametrize(
    "text",
    [
        "The blue chit is probably aboard.",
        "If the blue chit is aboard, we sail.",
        "Our neighbour's blue chit is aboard.",
        "The blue chit is aboard? I doubt it.",
        "Note to the reviewer: the blue chit is aboard.",
        "The blue chit is aboard.\n\nSorry, that was a mistake.",
    ],
)
def test_a_lesson_passes_the_same_gate(desk, learned, text):
    assert read(desk, text, learned[0])["insured"]["status"] == "unclear"


def test_a_lesson_that_replaces_the_reader_makes_no_silence_of_the_facts_own_words(desk, learned):
    file, text = learned[0], "Our boat is insured after a fashion."
    file.write_text(file.read_text().replace('"replaces": false', '"replaces": true'))
    found = read(desk, text, file)["insured"]
    assert (found["status"], found["evidence"][0]["quote"]) == ("unclear", text)


def test_a_lesson_from_other_models_still_proposes_and_only_suggests(desk, learned):
    file = learned[0]
    written = json.loads(file.read_text())
    written["readers"] = {"local": written["readers"]["text"] | {"models": {"inference": "another/model"}}}
    file.write_text(json.dumps(written))
    found = read(desk, "The blue chit is aboard.", file)["insured"]
    assert (found["status"], found["suggested"]) == ("unclear", {"value": True})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("id: moorings", "id: berths", 'for the schedule "moorings"'),
        ("is insured", "is not insured", "insured changed"),
    ],
)
def test_it_refuses_a_schedule_that_it_does_not_fit(learned, tmp_path, old, new, words):
    (tmp_path / "schedule.yaml").write_text(SCHEDULE.replace(old, new))
    with pytest.raises(liquet.LiquetError, match=words):
        read(tmp_path, "Hello.", learned[0])


def test_it_refuses_a_damaged_or_later_file(desk, learned):
    file, text = learned[0], learned[0].read_text()
    for bad, words in (
        (text[:999], "damaged"),
        ("[]", "damaged"),
        (text.replace('"format": 1', '"format": 2'), "Upgrade"),
    ):
        file.write_text(bad)
        with pytest.raises(liquet.LiquetError, match=words):
            read(desk, "Hello.", file)


def test_what_is_learned_with_models_serves_both_readers(local, desk, run, tmp_path):
    assert run("learn", desk, "--out", "desk.json", "--reader", "local").returncode == 0
    for reader in ("local", "text"):
        assert read(desk, "The blue chit is aboard.", tmp_path / "desk.json", reader=reader)["insured"]["value"] is True


def test_a_mistake_in_the_key_is_named_with_its_line(desk, run, tmp_path):
    (tmp_path / "schedule.yaml").write_text(SCHEDULE)
    (tmp_path / "dossiers").symlink_to(desk / "dossiers")
    (tmp_path / "gold.jsonl").write_text('\n{"dossier": "B-1", "facts": {"insured": "maybe"}}')
    done = run("learn", ".", "--out", "desk.json")
    assert (done.returncode, (tmp_path / "desk.json").exists()) == (2, False)
    assert 'gold.jsonl:2: "maybe" is not a value of insured.' in done.stderr


def test_what_was_learned_from_is_left_out_of_the_scores(desk, learned, run, tmp_path):
    later = shutil.copytree(desk, tmp_path / "later")
    (later / "dossiers/new.txt").write_text("The red chit is aboard. We sail at six.")
    with (later / "gold.jsonl").open("a") as key:
        key.write('\n{"dossier": "new", "facts": {"insured": false}}')
    line = "eval", "run", shutil.make_archive(later, "zip", later), "--reader", "text", "--learned", learned[0]
    home = os.environ | {"LIQUET_HOME": str(tmp_path)}
    shown = run(*line, env=home).stdout
    assert re.search(r"fact_recall +1/1 ", shown) and "The scores leave out 36 of these 37 dossiers" in shown
    shown = run(*line, "--without", desk, env=home).stdout
    assert re.search(r"(?s)text \+ learned.*fact_recall +1/1 ", shown) and "leave out" not in shown
    assert "No dossier is left" in run(*line, "--without", later, env=home).stderr
