import csv
import io
import json
import shutil

import pytest

import liquet
from liquet.reading.readers.offline import OfflineReader


@pytest.fixture
def dossiers(northgate_file, tmp_path):
    return shutil.copytree(northgate_file.parent / "dossiers", tmp_path / "dossiers")


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def plain(tmp_path):
    """Dossiers in words that the text reader is sure of."""
    (folder := tmp_path / "plain").mkdir()
    (folder / "NG-001.txt").write_text(
        "Intended use: research\nPhysical form: solid\nComposition: NSR-01190, NSR-03018, NSR-04255, NSR-09340\n"
        "Prior registration: REG-2022-3518\nRegistration status: active\nPackaging: sealed units\n"
        "Transport mode: air\nSample or trial only: yes\nEnd user declared: yes\nContained system: yes\n"
        "Notice given before dispatch: no\n\nThe annual quantity is 6 kg.\n"
    )
    (folder / "NG-002.txt").write_text("Physical form: gas\n")
    return folder


def test_one_dossier_shows_reasons_quotes_and_questions(run, northgate_file, plain):
    done = run("screen", northgate_file, plain / "NG-001.txt")
    assert done.returncode == 0
    for expected in ("QUALIFIES", "FAILS on EX-01.c3", "INSUFFICIENT_INFORMATION", "quantity is 6 kg.”", "Ask next"):
        assert expected in done.stdout
    assert " \n" not in done.stdout


def test_many_dossiers_show_a_grid(run, northgate_file, plain):
    row = next(line for line in run("screen", northgate_file, plain).stdout.splitlines() if "NG-001" in line)
    assert row.split()[:10] == ["NG-001", *"✗✗✗✓?✗✗?", "EX-04"]


def test_every_quote_is_in_the_extracted_text(run, northgate_file, dossiers):
    screened = records(run("screen", northgate_file, dossiers, "--format", "jsonl"))
    assert len(screened) == 5
    for record in screened:
        text = run("extract", dossiers / record["sources"][0]["name"]).stdout
        stated = [each for each in record["reading"].values() if each["status"] == "stated"]
        assert stated
        assert all(each["evidence"] for each in stated)
        for quote in (quote for each in record["reading"].values() for quote in each.get("evidence", [])):
            assert text[quote["start"] : quote["end"]] == quote["quote"]


def test_the_formats_and_the_api_agree(run, northgate_file, dossiers):
    lines = records(run("screen", northgate_file, dossiers, "--format", "jsonl"))
    assert json.loads(run("screen", northgate_file, dossiers, "--format", "json").stdout) == lines
    assert list(liquet.screen_all(northgate_file, dossiers)) == lines
    assert json.loads(run("screen", northgate_file, dossiers / "NG-001.eml", "--format", "json").stdout) == lines[0]
    rows = list(csv.DictReader(io.StringIO(run("screen", northgate_file, dossiers, "--format", "csv").stdout)))
    assert list(rows[0])[:3] + list(rows[0])[-4:] == [
        *("id", "EX-01", "EX-01.deciding"),
        *("claim", "better_if_resolved", "flags", "error"),
    ]
    assert [row["EX-04"] for row in rows] == [each["exemptions"][3]["verdict"] for each in lines]


def test_the_same_input_gives_the_same_bytes(run, northgate_file, dossiers, monkeypatch):
    outputs = set()
    for seed, jobs in (("1", 1), ("2", 2)):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(run("screen", northgate_file, dossiers, "--format", "jsonl", "--jobs", jobs).stdout)
    assert [len(each.splitlines()) for each in outputs] == [5]


def test_bad_dossiers_lose_no_other(run, northgate_file, dossiers):
    (dossiers / "empty.txt").touch()
    (dossiers / "noise.txt").write_bytes(bytes(range(256)) * 8)
    done = run("screen", northgate_file, dossiers, "gone.txt", "--format", "jsonl")
    errors = {each["dossier"]: each for each in records(done) if "error" in each}
    assert done.returncode == 1
    assert len(records(done)) == 8
    assert "empty" in errors["empty"]["error"]
    assert "no such file" in errors["gone"]["error"]
    assert list(errors["noise"]) == ["dossier", "error"]
    assert len(done.stderr.splitlines()) == 3


def test_a_fault_in_one_dossier_loses_no_other(northgate, dossiers, monkeypatch):
    read = OfflineReader.prepared
    monkeypatch.setattr(
        OfflineReader, "prepared", lambda self, each: 1 / 0 if each.name == "NG-003" else read(self, each)
    )
    assert ["error" in each for each in liquet.screen_all(northgate, dossiers)] == [False, True, False, False, False]


def test_a_broken_schedule_lists_every_mistake(run, northgate_file, dossiers, tmp_path):
    text = northgate_file.read_text("utf-8")
    text = text.replace("fact: annual_quantity_kg", "fact: anual_quantity_kg", 1).replace("is: true", "iz: true", 1)
    (tmp_path / "broken.yaml").write_text(text, "utf-8")
    done = run("screen", "broken.yaml", dossiers)
    line = text[: text.index("anual")].count("\n") + 1
    assert (done.returncode, done.stdout) == (2, "")
    assert f"broken.yaml:{line}" in done.stderr
    assert "annual_quantity_kg" in done.stderr
    assert "iz" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "named"),
    [([], "Name a dossier"), (["dossiers", "--reader", "psychic"], "psychic"), (["dossiers", "--locale", "zz"], "zz")],
)
def test_a_wrong_call_exits_with_2(run, northgate_file, dossiers, arguments, named):
    done = run("screen", northgate_file, *arguments)
    assert done.returncode == 2
    assert named in done.stderr


def test_two_dossiers_with_one_name_are_refused(run, northgate_file, dossiers):
    (dossiers / "NG-001.txt").write_text("Packaging: ampoules")
    done = run("screen", northgate_file, dossiers)
    assert done.returncode == 2
    assert "NG-001.txt" in done.stderr
    assert "NG-001.eml" in done.stderr


def test_out_takes_its_format_from_its_name_and_spares_inputs(run, northgate_file, dossiers):
    for _ in range(2):
        assert run("screen", northgate_file, dossiers, "--out", dossiers / "results.csv").returncode == 0
    assert len((dossiers / "results.csv").read_text().splitlines()) == 6
    before = (dossiers / "NG-008.csv").read_bytes()
    for given in (dossiers / "NG-008.csv", dossiers):
        assert run("screen", northgate_file, given, "--out", dossiers / "NG-008.csv").returncode == 2
        assert (dossiers / "NG-008.csv").read_bytes() == before


def test_a_filers_text_stays_text(run, northgate_file, tmp_path):
    (tmp_path / "=1+1.txt").write_text("Packaging: ampoules [red]x[/red] \x1b[2J :smile:\n")
    shown = run("screen", northgate_file, "=1+1.txt").stdout
    assert "\x1b" not in shown
    assert "[red]x[/red]" in shown
    assert run("screen", northgate_file, "=1+1.txt", "--format", "csv").stdout.splitlines()[1].startswith("'=1+1,")
