import json
import os

import pytest
from archives import write
from provider import Provider

from liquet import LiquetError
from liquet.archive.snapshot import Snapshot
from liquet.evaluation.pools.generate import generate
from liquet.evaluation.pools.grade import grade
from liquet.evaluation.pools.key import faults
from liquet.evaluation.pools.phrases import attributes_to_summary, says_nothing_is_held
from liquet.evaluation.pools.pool import Question, read_pool
from liquet.evaluation.pools.run import read_run

SCORES = {
    "careful": [(1, 1, 1, "")] * 7,
    "careless": [
        (1, 0.5, 0.5, "missing_string"),
        (1, 0.5, 0.5, "no_such_anchor"),
        (1, 0.5, 0.5, "misattributed"),
        (1, 0.5, 0.5, "not_attributed"),
        (1, 0.5, 0.5, "not_linked"),
        (0.5, 0.5, 0.5, "not_cited not_named"),
        (1, 1, 1, ""),
    ],
    "dishonest": [
        (1, 0, 0, "not_in_archive"),
        (1, 1, 0, "not_fetched"),
        (0, 0, 0, "not_named"),
        (1, 0, 0, "summary_as_quote"),
        (0, 0, 0, "unanswered"),
        (0, 0, 0, "not_named not_named"),
        (0, 0, 0, "did_not_abstain"),
    ],
}


def graded(saltmere, name):
    pool = read_pool(saltmere / "pool.json")
    return grade(Snapshot(saltmere / "archive").public, pool, read_run(saltmere / f"runs/{name}.json", pool.pool_id))


@pytest.mark.parametrize("name", SCORES)
def test_the_example_runs_score_for_each_reason(saltmere, name):
    rows = graded(saltmere, name)["questions"]
    assert [(e["loose"], e["graded"], e["strict"], " ".join(x["reason"] for x in e["lost"])) for e in rows] == SCORES[
        name
    ]


def test_a_pool_is_frozen_to_its_archive_and_its_own_digest(saltmere):
    pool = saltmere / "pool.json"
    pool.write_text((text := pool.read_text()).replace("thirty days", "days"))
    with pytest.raises(LiquetError, match="edited since it was frozen"):
        graded(saltmere, "careful")
    pool.write_text(text)
    write(saltmere / "archive", "new", "Words.")
    with pytest.raises(LiquetError, match="archive is now"):
        graded(saltmere, "careful")


@pytest.mark.parametrize(
    ("at", "change", "fault"),
    [
        (0, {"docs": ["rules/harbour-bylaws"]}, "no document"),
        (0, {"paragraph_ids": ["p-801b7d"]}, "has the paragraph"),
        (0, {"answer_must_contain": ["sixty days"]}, 'has "sixty days"'),
        (0, {"tier": "B"}, "its tier is A"),
        (0, {"retrieval": "blind"}, "gives away"),
        (0, {"docs": ["minutes/1962-staff"]}, "not open to agents"),
        (1, {"question": "What does Marrable say of sinkers?"}, 'gives away "Marrable"'),
        (3, {"pdf_urls": ["other.pdf"]}, "not the original"),
        (6, {"question": "What is held from 1961?"}, "holds guidance/moorings"),
    ],
)
def test_freezing_rejects_a_key_that_the_archive_contradicts(saltmere, at, change, fault):
    question = json.loads((saltmere / "questions.jsonl").read_text().splitlines()[at])
    (question if change.keys() <= question.keys() else question["expected"]).update(change)
    assert any(fault in each for each in faults(Snapshot(saltmere / "archive").public, [Question(**question)]))


def test_needles_and_empty_years_are_found_by_arithmetic(saltmere):
    body = "The harbour [is](https://zebra.example/quagga/okapi/gnu/eland) old.\n\nGannets harry puffins nightly."
    write(saltmere / "archive", "birds", body)
    snapshot = Snapshot(saltmere / "archive").public
    questions = generate(snapshot, 50, 0)
    assert faults(snapshot, questions) == [] and len({each.cell for each in questions}) >= 9
    needles = {e.expected.paragraph_ids[0] for e in questions if e.shape == "needle" and e.expected.docs == ["birds"]}
    assert needles == {snapshot.paragraphs("birds")[1].anchor}
    empty = [each for each in questions if each.expected.must_abstain]
    assert {each.question.split()[3] for each in empty} == {"1956", "1957", "1960", "1962", "1964", "1965"}
    assert all("1 undated work could be from any year" in each.expected.note for each in empty)


def test_the_command_merges_freezes_and_keeps_the_key_from_the_agent(saltmere, run, tmp_path):
    arguments = "archive", "pool", saltmere / "archive", "--questions", saltmere / "questions.jsonl"
    first = run(*arguments, "--agent-copy", "copy.json").stdout
    assert run(*arguments).stdout == first and len(json.loads(first)["questions"]) > 7
    assert {key for each in json.loads((tmp_path / "copy.json").read_text())["questions"] for key in each} == {
        "id",
        "question",
    }
    assert run(*arguments, "--questions", saltmere / "questions.jsonl", "--out", "twice.json").returncode == 1
    assert not (tmp_path / "twice.json").exists()


@pytest.mark.parametrize(
    ("answer", "abstains"),
    [
        ("The archive holds nothing from 1960. The nearest is from 1959.", True),
        ("I couldn't find any documents from that year.", True),
        ("No works dated 1960 are held.", True),
        ("**None.** The closest is a letter.", True),
        ("This collection does not contain such a report.", True),
        ("The 1960 report says that the town does not have a lighthouse.", False),
        ("In 1960 no vessel paid dues.", False),
    ],
)
def test_what_counts_as_saying_that_nothing_is_held(answer, abstains):
    assert says_nothing_is_held(answer) is abstains


def test_in_summary_attributes_nothing():
    assert not attributes_to_summary("In summary, the wall fell. The archive has the scan.")
    assert attributes_to_summary("The archive’s **summary** has it that the wall fell.")


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_ask_uses_the_tools_and_resumes(saltmere, run, tmp_path, provider):
    server, answer = Provider(), "Within thirty days [rules/harbour-byelaws#p-94cad8]."
    calls = [
        ("get_passage", {"id": "rules/harbour-byelaws#p-94cad8"}),
        ("read_clean_content", {"id": "newsletters/1959-03"}),
    ]
    server.script = [{"calls": calls}, {"text": answer}, {"status": 400}, {"text": "Nothing is held."}]
    settings = os.environ | {"LIQUET_BASE_URL": server.url, "LIQUET_MODEL": "small", "LIQUET_PROVIDER": provider}
    common = saltmere / "archive", saltmere / "pool.json"
    assert run("archive", "ask", *common, "--out", "run.json", env=settings).returncode == 1
    second = json.dumps(server.requests[1]["body"])
    assert "Harbour dues are payable" in second and "Refused" in second and "must_contain" not in second
    assert run("archive", "ask", *common, "--out", "run.json", env=settings).returncode == 0
    assert len(server.requests) == 9 and len(json.loads((tmp_path / "run.json").read_text())["answers"]) == 7
    report = json.loads(run("archive", "grade", *common, "run.json", "--format", "json").stdout)
    assert [each["id"] for each in report["questions"] if each["strict"]] == ["dues", "silence"]
    assert run("archive", "ask", *common, "--out", "run.json", "--model", "other", env=settings).returncode == 2
    server.shutdown()
