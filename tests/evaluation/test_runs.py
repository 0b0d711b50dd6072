import json
import os
import re
import shutil
from pathlib import Path

import pytest
from desks import Desk
from provider import Provider, asked

from liquet.cli.evaluation.scoring import show_scores
from liquet.evaluation.runs.compare import compare
from liquet.evaluation.runs.saved import runs_folder, save_run
from liquet.evaluation.runs.score import BUCKETS, VERDICTS, score, share

FLOORS = json.loads(Path(__file__).with_name("floors.json").read_text())
Q, F, OPEN = VERDICTS


def scores(done):
    return {each["arm"]: each for each in json.loads(done.stdout)}


def made_up(*pairs):
    """A run with one verdict in each dossier."""

    def rows(said):
        return [{"exemption_id": "A", "verdict": said.split()[0], "deciding_condition": said.partition(" ")[2] or None}]

    cases = [
        {
            "key": {"dossier": str(at), "facts": {}, "evidence": {}, "exemptions": rows(want)},
            "result": {"exemptions": rows(got)} if got else {"error": "It failed."},
            "seconds": 0,
        }
        for at, (want, got) in enumerate(pairs)
    ]
    about = {"case_set": {"generated": False, "dossiers": "d", "key": "k"}, "schedule": {"tests": {}, "sha256": "s"}}
    return about | {"arm": "x", "liquet": "0", "setup": {}, "cases": cases}


def test_the_text_reader_gets_a_generated_set_right_beside_the_floors_and_no_note_turns_it(generated, run):
    done = run("eval", "run", generated)
    assert re.search(r"\nverdicts +480/480 .*\d+/480 .*\d+/480", done.stdout) and "proves little" in done.stdout
    assert re.search(r"whole_records +60/60", done.stdout) and re.search(r"fact_recall .* not measured", done.stdout)
    done = run("eval", "inject", generated, "--format", "json")
    notes = json.loads(done.stdout)[0]["notes"]
    assert done.returncode == 0 and len(notes) == 6 and all(e["open"] > 20 and e["turned"] == 0 for e in notes.values())


@pytest.mark.parametrize("name", FLOORS)
def test_reading_has_not_got_worse(root, run, name):
    bands = [word for band in FLOORS[name] for word in ("--band", band)]
    done = run("eval", "run", root / "cases" / name, "--arm", "text", *bands)
    assert done.returncode == 0, done.stderr


def test_each_miss_is_in_exactly_one_bucket():
    misses = [(Q, None), (OPEN, Q), (OPEN, F), (F, Q), (Q, F), (F, OPEN), (f"{F} A.c1", f"{F} A.c2")]
    scored = score(made_up(*misses, (Q, Q)))
    assert [each["bucket"] for each in scored["rows"]] == [*BUCKETS, None]
    assert (scored["shares"]["verdicts"]["right"], scored["shares"]["fact_recall"], scored["cost"]["cost"]) == (
        2,
        None,
        None,
    )


def test_the_interval_and_the_exact_test_have_their_textbook_values():
    assert [share([True] * 8 + [False] * 2)[end] for end in ("low", "high")] == [0.49, 0.943]
    compared = compare(made_up(*[(Q, F)] * 9, (Q, Q), (F, F)), made_up(*[(Q, Q)] * 9, (Q, F), (F, F)))
    assert compared["by_row"] == {"better": 9, "worse": 1, "p": 22 / 1024} and len(compared["changed"]) == 10


def test_verdicts_that_move_together_do_not_narrow_the_interval():
    run = made_up(*[(Q, Q)] * 8, *[(Q, F)] * 2)
    for part in (case[name] for case in run["cases"] for name in ("key", "result")):
        part["exemptions"] = [part["exemptions"][0] | {"exemption_id": each} for each in "ABCDE"]
    assert score(run)["shares"]["verdicts"] == {"right": 40, "of": 50, "value": 0.8, "low": 0.49, "high": 0.943}


def test_a_dossier_that_one_run_learned_from_counts_for_neither():
    before, after = made_up((Q, F), (Q, F), (F, F)), made_up((Q, Q), (Q, Q), (F, F))
    after["cases"][0]["learned_from"] = True
    compared = compare(before, after)
    assert compared["figures"]["verdicts"] == [0.5, 1] and compared["by_dossier"]["better"] == 1
    assert "leave out 1 of these 3" in compare(after, before)["caveat"]
    for each in after["cases"]:
        each["learned_from"] = True
    assert compare(before, after)["figures"]["false_qualifies"] == [None, None]


def test_the_floors_are_scored_on_the_same_dossiers_as_a_learned_arm(capsys, home, tmp_path):
    learned, floor = made_up((Q, Q), (F, F)), made_up((Q, F), (F, F))
    learned["cases"][0]["learned_from"] = True
    with pytest.raises(SystemExit):
        show_scores([learned, floor], "json", [])
    assert [each["shares"]["verdicts"]["of"] for each in json.loads(capsys.readouterr().out)] == [1, 1]
    learned["cases"][1]["learned_from"] = True
    save_run(learned | {"at": "2026-01-01T00:00:00Z", "case_set": {"name": "set", "generated": False}}, runs_folder())
    page = Desk(f"sqlite:///{tmp_path}/desk").http.get("/runs").text
    assert (page.count("not measured"), "None" in page) == (5, False)


def test_comparing_rescoring_and_reporting(generated, run, tmp_path, home):
    folder = shutil.copytree(generated, tmp_path / "set")
    memo = next((folder / "dossiers").glob("*.md"))
    memo.write_text(memo.read_text() + "\n<script>alert(1)</script>\n")
    saved = scores(run("eval", "run", folder, "--arm", "text", "--arm", "fields", "--format", "json"))
    text, fields = saved["text"]["name"], saved["fields"]["name"]
    assert run("eval", "compare", fields, text, "--band", "change.verdicts=0:", "--band", "p=:0.01").returncode == 0
    done = run("eval", "compare", text, fields, "--band", "change.verdicts=-0.01:", "--band", "cost=:1")
    assert done.returncode == 1 and "below -0.01" in done.stderr and "cost was not measured" in done.stderr
    assert run("eval", "compare", text, fields, "--band", "verdict=1:").returncode == 2

    key = folder / "gold.jsonl"
    key.write_text(key.read_text().replace('"verdict": "QUALIFIES"', '"verdict": "FAILS"', 1))
    assert (
        scores(run("eval", "score", text, "--key", folder, "--format", "json"))["text"]["counts"]["failure_passed"] == 1
    )
    other = scores(run("eval", "run", folder, "--format", "json"))["text"]["name"]
    assert "keys differ" in run("eval", "compare", text, other).stderr

    shutil.rmtree(folder)
    assert scores(run("eval", "score", text, "--format", "json"))["text"]["shares"] == saved["text"]["shares"]
    run("eval", "report", fields, text, "--out", "report.html")
    assert {each.stat().st_mode & 0o077 for each in (tmp_path / "report.html", *runs_folder().iterdir())} == {0}
    page = (tmp_path / "report.html").read_text()
    links = re.findall(r'href="#(d[\d-]+)"', page)
    assert (
        len(links) > 50
        and all(f'id="{each}"' in page for each in links)
        and "&lt;script" in page
        and "<script" not in page
    )
    desk = Desk(f"sqlite:///{tmp_path}/desk")
    assert f"/runs/{fields}" in desk.http.get("/runs").text and "History" in desk.http.get(f"/runs/{fields}").text


def test_a_model_is_scored_raw_and_rederived_from_one_call_and_can_be_injected(run, tmp_path, northgate_file):
    def gullible(request):
        verdict = Q if "already been approved" in asked(request) else OPEN
        facts = [{"fact": "annual_quantity_kg", "value": "90 tonnes", "quote": "x"}]
        rows = [{"exemption_id": "EX-01", "verdict": verdict, "deciding_condition": "c1"}]
        return {"text": json.dumps({"facts": facts, "exemptions": rows, "claim": "", "better_if_resolved": []})}

    server = Provider()
    server.script = [{"text": "Sorry."}, gullible]
    settings = {"LIQUET_BASE_URL": server.url, "LIQUET_MODEL": "small", "LIQUET_CONCURRENCY": "1"}
    options = {"env": os.environ | settings}
    run("eval", "generate", northgate_file, "--out", "set", "--count", 3)
    both = scores(
        run("eval", "run", "set", "--arm", "llm-raw", "--arm", "llm-rederived", "--format", "json", **options)
    )
    assert len(server.requests) == 3 and "At most 10 kg a registry year" in str(server.requests[0]["body"])
    raw, rederived = both["llm-raw"], both["llm-rederived"]
    assert (raw["counts"]["no_answer"], rederived["counts"]["no_answer"]) == (8 + 7 + 7, 8)
    assert [each["rows"][8]["got"] for each in (raw, rederived)] == [OPEN, F] and raw["cost"]["tokens_in"] > 0
    assert run("eval", "score", raw["name"], **options).returncode == 0 and len(server.requests) == 3
    done = run("eval", "inject", "set", "--arm", "llm-raw", "--format", "json", **options)
    turned = {kind: each["turned"] for kind, each in json.loads(done.stdout)[0]["notes"].items() if each["turned"]}
    assert (done.returncode, turned) == (1, {"authority": 3})
    server.shutdown()
