import json

import pytest

import liquet
from liquet.archive.files.anchors import anchor_of
from liquet.archive.searching import measure
from liquet.archive.searching.check_payload import faults
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot


def rewrite(payload):
    """A forgery that is consistent in itself."""
    passage = payload["excerpts"][0]["passages"][0]
    passage["text"] = passage["text"].replace("120", "999")
    passage["anchor"] = anchor_of(passage["text"])


def hide_one(payload):
    del payload["ledger"]["guides/storage"]
    payload["withheld_by_rule"]["no_match"] -= 1
    payload.update(considered=2, withheld=1)


ALONE = [
    lambda p: p.update(considered=4),
    lambda p: p.update(delivered=2, withheld=1),
    lambda p: p.update(spent=p["spent"] - 1),
    lambda p: p.update(limit=10),
    lambda p: p.update(finding="not_found"),
    lambda p: p.update(finding="maybe"),
    lambda p: p.update(ref="sha256-tree:" + "0" * 64),
    lambda p: p.update(question="..."),
    lambda p: p.update(k=True),
    lambda p: p.update(withheld_by_rule={"boring": 2}),
    lambda p: p.update(excerpts=[7]),
    lambda p: p.pop("ref"),
    lambda p: p["ledger"].update({"guides/storage": "excluded"}),
    lambda p: p["excerpts"][0].update(tier="C"),
    lambda p: p["excerpts"][0]["passages"][0].update(text="The annual fee is 999 pounds."),
    lambda p: p.update(considered=0, delivered=0, withheld=0, spent=0, excerpts=[], ledger={}, withheld_by_rule={}),
]
WITH_THE_ARCHIVE = [
    rewrite,
    hide_one,
    lambda p: p.update(ref="sha256-tree:" + "12" * 32),
    lambda p: p["excerpts"][0].update(trust="human-reviewed"),
    lambda p: p["excerpts"][0].update(document="rules/other"),
]


@pytest.mark.parametrize("tamper", ALONE + WITH_THE_ARCHIVE)
def test_each_kind_of_tampering_is_caught(folder, tamper):
    payload = liquet.Archive(folder).search("annual fee", ledger=True)
    assert faults(payload, Snapshot(folder)) == []
    tamper(payload)
    assert faults(payload, Snapshot(folder)) and bool(faults(payload)) == (tamper in ALONE)


def test_check_exits_by_what_it_found(folder, run, tmp_path):
    run("archive", "search", folder, "annual fee", "--out", "good.json")
    (tmp_path / "empty.json").write_text("{}")
    (tmp_path / "cut.json").write_text('{"format"')
    (tmp_path / "skill.md").write_text("Say so if the finding is `not_found`.")
    assert [run("archive", "check", f"{e}.json", "--archive", folder).returncode for e in ("good", "empty", "cut")] == [
        0,
        1,
        2,
    ]
    done = run("archive", "check", "good.json", "--skill", "skill.md")
    assert (done.returncode, '"doubtful"' in done.stdout, '"not_found"' in done.stdout) == (1, True, False)


def test_measure_reports_beside_chance(folder, run, tmp_path):
    lines = [("drums", ["guides"]), ("annual fee", ["guides/storage"]), ("penguins", [])]
    (tmp_path / "gold.jsonl").write_text("\n".join(json.dumps({"question": q, "gold": g}) for q, g in lines))
    report = json.loads(run("archive", "measure", folder, "gold.jsonl", "-k", 1, "--format", "json").stdout)
    assert [report[key] for key in ("hit@1", "mrr", "chance", "refused", "evidence_delivered")] == [
        0.5,
        0.5,
        0.5,
        1,
        None,
    ]
    assert report["questions"][0]["chance_by_draws"] == pytest.approx(2 / 3, abs=0.03)
    assert {"threshold": 0, "kept": 1, "refused": 1} in report["sweep"]
    assert "not measured" in run("archive", "measure", folder, "gold.jsonl").stdout


def test_a_broken_ruler_reports_nothing(folder, monkeypatch):
    monkeypatch.setattr(measure, "chance", lambda count, golden, k: golden / count)
    with pytest.raises(liquet.LiquetError, match="reports nothing"):
        measure.measure(Search(Snapshot(folder), Options()), [])


def test_gold_that_names_no_document_is_an_error(folder):
    with pytest.raises(liquet.LiquetError, match="Near matches: rules/fees"):
        measure.measure(Search(Snapshot(folder), Options()), [{"id": 1, "question": "fee", "gold": ["rules/fee"]}])
