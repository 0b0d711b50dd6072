import json
from pathlib import Path

import pytest
from archives import delivered, write

from liquet.archive.searching import abstention
from liquet.archive.searching.question import understand
from liquet.archive.searching.ranking import rank
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot

FITTED = json.loads(abstention.WEIGHTS.read_bytes())
CASES = Path(__file__).parents[2] / "cases/archives/guidance"


@pytest.fixture(scope="module")
def guidance(root):
    return Snapshot(root / FITTED["probes"]["archive"], keep_index=False)


def test_the_weights_were_fitted_to_todays_measures(guidance):
    """If this fails, ranking or a measure has changed: run tools/fit_abstention.py."""
    assert FITTED["probes"]["measures"]
    for text, by_kind in FITTED["probes"]["measures"].items():
        question = understand(text, guidance.index, guidance.languages)
        for kind, weights in FITTED["weights"].items():
            today = abstention.measures(kind, question, rank(guidance, question, None), guidance.index)
            assert today == pytest.approx(by_kind[kind], abs=1e-3) and today.keys() == weights.keys()


def test_every_measure_is_probed_at_more_than_nought():
    probes = FITTED["probes"]["measures"].values()
    assert all(any(each[kind][name] for each in probes) for kind, own in FITTED["weights"].items() for name in own)


def test_stories_are_kept_and_those_on_other_subjects_refused(guidance):
    search, right = Search(guidance, Options()), {True: [], False: []}
    for each in map(json.loads, (CASES / "plain.jsonl").read_text().splitlines()):
        right[bool(each["gold"])].append((search.ranked(each["question"]).confidence >= 0) == bool(each["gold"]))
    assert sum(right[True]) >= 0.89 * len(right[True]) and sum(right[False]) >= 0.7 * len(right[False])


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("How long is a Debt Pause?", 0),
        ("I rent. Can my landlord raise the rent twice in one year?", 0),
        ("My father died in May, leaving a bungalow, savings and an old van. My sister lives abroad. Who inherits?", 1),
        ("dad died left flat cash old van sister lives abroad bank silent need probate sell fast pay tax debts", 1),
    ],
)
def test_a_story_is_told_by_what_comes_before_the_question_or_by_its_length(guidance, text, share):
    assert abstention.story_share(understand(text, guidance.index, guidance.languages)) == share


@pytest.fixture
def ferries(folder):
    text = "The harbour ferry leaves the north pier every hour. A ferry ticket costs 4 pounds, and bicycles go free."
    write(folder, "ferry", text, title="The harbour ferry")
    return folder


def finding(folder, question, **options):
    payload = Search(Snapshot(folder), Options(**options)).ask(question)
    assert delivered(payload)[0] == "ferry"
    return payload["finding"], payload.get("warnings", [])


def test_the_checker_doubts_passages_that_only_share_the_subject(ferries, local):
    answered, unanswered = "What does a harbour ferry ticket cost?", "Who built the north pier for the harbour ferry?"
    assert finding(ferries, answered) == finding(ferries, unanswered) == ("found", [])
    assert finding(ferries, answered, semantic=True) == ("found", [])
    said, [warning] = finding(ferries, unanswered, semantic=True)
    assert said == "doubtful" and "may not be in the archive" in warning


def test_the_checker_reads_to_the_end_of_a_long_paragraph(folder, local):
    views = "Gulls circle above the waves while passengers watch the distant hills. " * 40
    write(folder, "ferry", f"{views}The harbour ferry was built by Ingrid Holm.", title="The harbour ferry")
    assert finding(folder, "Who built the harbour ferry?", semantic=True) == ("found", [])


def test_the_checker_leaves_other_languages_alone(folder, local, monkeypatch):
    monkeypatch.setattr("liquet.models.checker.runtime.Checker.run", None)
    write(folder, "ferry", "Ferja går fra den nordre brygga hver time, og det er gratis for barn.", language="no")
    assert finding(folder, "Når går ferja fra den nordre brygga?", semantic=True) == ("found", [])


def test_without_the_checker_search_by_meaning_goes_on_and_says_so(ferries, local, monkeypatch, tmp_path):
    from liquet.archive.searching import semantic

    monkeypatch.setattr(semantic, "load_checker", lambda _, own: semantic.Checker(tmp_path / "missing", own))
    said, [warning] = finding(ferries, "What does a harbour ferry ticket cost?", semantic=True)
    assert said == "found" and "was not checked" in warning
