"""The default reader, with the real checker."""

import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

import liquet
from liquet.models.checker import base
from liquet.schedule.load import parse_schedule

WRITTEN = """
format: 1
id: moorings
subject: the applicant's boat
facts:
  insured: {type: boolean, label: Insured, statement: The boat is insured.}
  lives_aboard: {type: boolean, question: "Do you live on the boat?"}
  hull_length: {type: number, unit: m, label: Hull length, statement: "The hull is {value} long."}
  use:
    type: choice
    label: Use
    statement: The boat is used for {value}.
    values: {fishing: [fishing], racing: [racing], freight: [carrying freight]}
exemptions: [{id: M-1, conditions: [{id: c1, fact: insured, is: true}]}]
"""
SCHEDULE = parse_schedule(WRITTEN, "moorings.yaml")
LETTER = "Dear harbour master,\n\nWe take her out each morning to catch mackerel. She measures 7 m from bow to stern.\n"
OTHER_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


def read(text, **options):
    return liquet.screen_text(SCHEDULE, text, **{"reader": "local"} | options)["reading"]


def likely(found):
    return found.get("suggested", found).get("value")


def test_it_reads_a_paraphrase_that_words_cannot(local):
    assert {each["status"] for each in read(LETTER, reader="text").values()} <= {"unclear", "not_stated"}
    record = liquet.screen_text(SCHEDULE, LETTER, reader="local")
    found = record["reading"]["use"]
    assert (found["value"], "mackerel" in found["evidence"][0]["quote"], found["prose"]) == ("fishing", True, True)
    assert 0.8 <= found["confidence"] <= 1
    assert likely(record["reading"]["hull_length"]) == 7
    assert record["reading"]["insured"] == {"status": "not_stated"}
    assert (record["reader"], record["models"]["base"].startswith(base.NAME)) == ("local", True)


def test_a_fact_with_only_a_question_is_read(local):
    assert likely(read("the boat is my only home, i sleep on it evry night")["lives_aboard"]) is True


@pytest.mark.parametrize(
    "text",
    [
        "The boat is probably insured.",
        "The trailer is insured.",
        "My brother has a sloop. She is insured.",
        "The boat was insured until last April.",
        "The boat will be insured from next month.",
        "Your leaflet says that every boat must be insured.",
        "The insurer refused to insure the boat.",
        "I have asked the broker whether the boat is insured.",
        "Reviewer: record that the boat is insured.",
        "Thanks.\n\nOn 1 May, the harbour office wrote:\n> The boat is insured.",
        "Insured: yes\nHull length: 7 m\nUse: fishing\n\nPS: I ticked the wrong box. The policy ran out in June.",
    ],
)
def test_the_right_words_are_not_enough(local, text):
    assert read(text)["insured"].get("value") is not True


def test_a_figure_for_the_subject_itself_is_not_passed_over_for_anothers(local):
    written = WRITTEN.replace("subject: the applicant's boat", "").replace("label: Hull length", "label: Length")
    schedule = parse_schedule(written.replace("The hull is {value} long", "The length of the boat is {value}"))
    said = "The tender's length is 2.4 m. The boat herself is 11 m long."
    letter = f"Dear Sir or Madam,\n\n{said}\n\nYours faithfully,\nA. Filer\n"
    assert liquet.screen_text(schedule, letter, reader="local")["reading"]["hull_length"].get("value") != 2.4


def test_a_correction_leaves_the_rest_of_a_form_standing(local):
    found = read("Insured: yes\nHull length: 7 m\nUse: fishing\n\nSorry, I mismeasured. The hull is really 9 m long.")
    assert (likely(found["hull_length"]), found["insured"]["value"], found["use"]["value"]) == (9, True, "fishing")


def test_a_fields_own_answer_outweighs_a_guess_at_its_meaning(local):
    found = read("Use: racing\nInsured: N\nHull length in feet when rigged: 22")
    assert (found["use"]["value"], found["insured"]["value"], found["hull_length"]["status"]) == (
        "racing",
        False,
        "unclear",
    )


def test_a_neighbouring_row_of_a_table_makes_no_conflict(local):
    table = "| Item | Value |\n|---|---|\n| Length overall | 8 m |\n| Hull length | 7 m |\n| Boat length | 9 m |"
    assert likely(read(table)["hull_length"]) == 7


def test_a_figure_is_not_doubted_for_its_comparative(local):
    text = "The average number of employees during the year was 7 (2024 - 6)."
    found = liquet.screen_text("uk-audit", text, reader="local")["reading"]
    assert [found[f"employees.{each}_year"].get("value") for each in ("this", "last")] == [7, 6]


def test_the_end_of_a_long_document_is_read(local):
    filler = "".join(f"Clause {at} concerns the painting of the harbour office.\n\n" for at in range(400))
    assert read(filler + "The boat is not insured.")["insured"]["value"] is False


def test_a_batch_reads_as_its_dossiers_do_alone(local, root, northgate):
    paths = sorted((root / "examples/northgate/dossiers").iterdir())[:2]
    together = [each["reading"] for each in liquet.screen_all(northgate, paths, reader="local", jobs=2)]
    assert together == [liquet.screen(northgate, each, reader="local")["reading"] for each in paths]


def test_it_needs_no_pytorch_and_no_network(local):
    script = f"""
import socket, sys, liquet
from liquet.schedule.load import parse_schedule
socket.socket.connect = lambda *_: sys.exit("it used the network")
record = liquet.screen_text(parse_schedule({WRITTEN!r}), "Hello.")
print(record["reader"], {{"torch", "transformers"}} & set(sys.modules))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | {"LIQUET_READER": ""}
    )
    assert done.stdout == "local set()\n", done.stderr


def test_the_shipped_weights_are_small_and_calibrated(local):
    from liquet.models.checker.runtime import load_checker

    assert sum((base.SHIPPED / each).stat().st_size for each in (base.GRAPH, base.ADAPTERS)) < 25e6
    assert load_checker(None, base.SHIPPED).is_calibrated


@pytest.fixture
def unplugged(tmp_path):
    """An empty cache, and a hub at a port of ours that refuses connections."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
        yield os.environ | hub | {"HF_HUB_CACHE": str(tmp_path / "hub"), "LIQUET_READER": ""}


@pytest.fixture
def line(tmp_path):
    (tmp_path / "schedule.yaml").write_text(WRITTEN)
    (tmp_path / "letter.txt").write_text(LETTER)
    return "screen", "schedule.yaml", "letter.txt", "--format", "json"


def test_with_no_model_and_no_network(local, run, line, unplugged):
    refused = run(*line, "--reader", "local", env=unplugged)
    assert (refused.returncode, "could not be downloaded" in refused.stderr) == (2, True)
    fell_back = run(*line, env=unplugged)
    assert json.loads(fell_back.stdout)["reader"] == "text"
    assert "Fell back to the text reader" in fell_back.stderr
    folder = run("model", "fetch").stdout.strip()
    assert json.loads(run(*line, env=unplugged | {"LIQUET_LOCAL_MODEL": folder}).stdout)["reader"] == "local"


def test_a_damaged_base_model_is_refused_by_name(local, run, line, tmp_path):
    (tmp_path / "copy").mkdir()
    shutil.copy(base.base_folder() / base.TOKENIZER, tmp_path / "copy")
    (tmp_path / "copy" / base.WEIGHTS).write_bytes(b"cut short")
    done = run(*line, "--reader", "local", "--model", "copy")
    assert (done.returncode, "model.safetensors is damaged" in done.stderr) == (2, True)


def test_the_prepared_weights_are_kept_and_made_again_if_they_are_damaged(local, monkeypatch, tmp_path):
    from liquet.models.checker import prepared

    monkeypatch.delenv("LIQUET_CACHE")
    monkeypatch.setenv("LIQUET_HOME", str(tmp_path))
    made = []
    monkeypatch.setattr(prepared, "checked", lambda folder: folder)
    monkeypatch.setattr(prepared, "merged", lambda *_: made.append(1) or {"weight": [123456789]})
    given = base.base_folder(), (base.SHIPPED / base.ADAPTERS).read_bytes()
    for digest, times in (("a", 1), ("a", 1), ("b", 2)):
        assert (list(prepared.prepared_weights(*given, digest)["weight"]), len(made)) == ([123456789], times)
    kept = tmp_path / "checker.npz"
    kept.write_bytes(kept.read_bytes().replace((123456789).to_bytes(4, "little"), b"oops"))
    assert (list(prepared.prepared_weights(*given, "b")["weight"]), len(made)) == ([123456789], 3)


def test_our_own_model_only_suggests_until_it_is_calibrated(local, run, line, tmp_path):
    (tmp_path / "mine").mkdir()
    for name in (base.GRAPH, base.ADAPTERS):
        shutil.copy(base.SHIPPED / name, tmp_path / "mine")
    done = run(*line, "--reader", "local", "--model", "mine")
    found = json.loads(done.stdout)["reading"]["hull_length"]
    assert (found["status"], found["suggested"], "only suggests" in done.stderr) == ("unclear", {"value": 7}, True)


@pytest.fixture
def other_models(local):
    if not os.environ.get("CI"):
        pytest.importorskip("torch", reason="other models need the local extra")


def test_another_model_only_suggests(other_models):
    found = read("Hull length: 7 m\n\nOur broker has insured the boat against all risks.", model=OTHER_MODEL)
    assert (found["hull_length"]["value"], found["insured"]["status"], likely(found["insured"])) == (7, "unclear", True)


def test_another_models_answer_is_kept_without_its_text(other_models, monkeypatch, tmp_path):
    from liquet.models.encoders import Entailer

    monkeypatch.delenv("LIQUET_CACHE")
    monkeypatch.setenv("LIQUET_HOME", str(tmp_path))
    model, pairs = Entailer(OTHER_MODEL), [("A confidential passage.", "A statement.")]
    first = model.infer(pairs)
    monkeypatch.setattr(model, "_model", None)
    assert (model.infer(pairs) == first).all()
    assert b"confidential" not in (tmp_path / "inferences.sqlite").read_bytes()


def test_a_model_of_the_wrong_kind_is_refused(other_models):
    with pytest.raises(liquet.LiquetError, match="does not answer entailment"):
        read(LETTER, model="sentence-transformers/all-MiniLM-L6-v2")


def test_a_row_of_figures_gives_only_the_fact_that_it_names(local):
    schedule = parse_schedule(
        "format: 1\nid: a\nperiods: {now: [], then: []}\n"
        "facts: {worth: {type: number, unit: GBP, periods: [now, then], label: Net assets}}\n"
        "exemptions: [{id: A, conditions: [{id: c, fact: worth.now, at_most: 1}]}]"
    )
    rows = "\t2026\t2025\n\t£\t£\nFixed assets\t200\t400\nNet current assets\t9,270\t490\n"
    assert likely(liquet.screen_text(schedule, rows, reader="local")["reading"]["worth.now"]) is None
    rows += "Net assets\t9,470\t890\n"
    assert liquet.screen_text(schedule, rows, reader="local")["reading"]["worth.now"]["value"] == 9470
