import json
import random
import shutil
import time
from collections import Counter

import pytest
from archives import delivered, write
from hypothesis import given, settings
from hypothesis import strategies as st

import liquet
from liquet.archive.searching.check_payload import faults
from liquet.archive.searching.measure import measure
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot


@pytest.fixture(scope="module")
def guidance(root):
    return Snapshot(root / "cases/archives/guidance/archive", keep_index=False)


def ask(folder, question, **options):
    payload = liquet.Archive(folder).search(question, **options)
    assert faults(payload, Snapshot(folder)) == []
    return payload


def test_the_best_passage_of_the_best_document_comes_first(folder):
    payload = ask(folder, "How many litres can stand in a room?")
    assert (payload["finding"], delivered(payload)) == ("found", ["guides/storage"])
    assert payload["excerpts"][0]["passages"][0]["text"] == "No more than 50 litres may stand in one room."


@pytest.mark.parametrize("question", ["What do penguins eat?", "Which room of the palace did Napoleon sleep in?"])
def test_not_found_is_said_plainly(folder, question):
    payload = ask(folder, question)
    assert (payload["finding"], payload["excerpts"], payload["withheld"]) == ("not_found", [], 3)


def test_a_word_that_every_document_has_is_found(tmp_path):
    for at in range(30):
        write(tmp_path / "a", f"note-{at}", f"Revenue rose by {at}.")
    payload = ask(tmp_path / "a", "revenue")
    assert (payload["finding"], payload["withheld_by_rule"]) == ("found", {"below_rank": 22})


def test_a_question_is_found_behind_a_story(guidance):
    story = (
        "My grandmother kept bees near the harbour, painted watercolours of herons and played the accordion at "
        "weddings until her knees gave out. She sailed twice around the islands with a parrot and a ukulele. "
    )
    payload = Search(guidance, Options()).ask(story + "How many keeping in touch days are there in maternity leave?")
    assert delivered(payload)[0] == "work/maternity-leave"
    assert Search(guidance, Options()).ask(story + "What do penguins eat?")["finding"] == "not_found"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Det er ikke lov å selge bilene uten at de er godkjent.", "Hvem selger en bil?"),
        ("Det er innført en merverdiavgift på alle varer som er solgt.", "avgiften"),
        ("Die Kosten der Reise werden von dem Amt nicht erstattet.", "Reisekosten"),
        ("Les chevaux ne sont pas autorisés dans la forêt.", "cheval foret"),
        ("Владельцы собак не платят налог в этом году.", "собака"),
        ("根据规定，危险化学品必须存放在专用仓库内。", "危险化学品应该存放在哪里？"),
        ("我家的猫很可爱。", "猫"),
        ("東京の図書館は月曜日に休館します。", "図書館はいつ休館しますか？"),
        ("ห้องสมุดปิดทุกวันจันทร์", "ห้องสมุด"),
        ("भारत एक स्वतंत्र देश है।", "स्वतंत्र देश कौन है?"),
        ("The batch code is " + "x7" * 30, "x7" * 30),
        ("The Who played here.", "the who"),
    ],
)
def test_stems_compounds_and_scripts_without_spaces(folder, text, question):
    write(folder, "it", text)
    assert delivered(ask(folder, question))[:1] == ["it"]


def test_a_large_document_crowds_out_neither_the_ranks_nor_the_budget(folder):
    write(folder, "large", "\n\n".join(f"Clause {at} says cabinet solvents again. " * 12 for at in range(400)))
    payload = ask(folder, "solvents cabinet", limit=600)
    assert set(delivered(payload)) == {"large", "guides/storage"} and payload["spent"] <= 600


def test_what_does_not_fit_is_never_called_not_found(folder):
    payload = ask(folder, "annual fee", limit=5)
    assert (payload["finding"], payload["withheld_by_rule"]["over_budget"]) == ("doubtful", 1)


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ({}, "abc"),
        ({"tier": "b"}, "b"),
        ({"type": "letter"}, "a"),
        ({"tags": ["Sea", "light"]}, "a"),
        ({"author": "eliot"}, "ab"),
        ({"author": "Mary Ann Evans"}, "ab"),
        ({"year": 1871}, "a"),
        ({"year": "1880-1889"}, "b"),
    ],
)
def test_filters(folder, only, expected):
    write(folder, "a", "Lanterns.", type="Letter", tags=["sea", "light"], authors="George Eliot", date="1871-05-02")
    write(folder, "b", "Lanterns.", x_liquet_tier="B", authors=[{"name": "M. A. Evans"}], date="1891", circa=True)
    write(folder, "c", "Lanterns.", tags="sea")
    write(folder, "eliot", "", type="Person", title="George Eliot", aliases=["Mary Ann Evans", "M. A. Evans"])
    assert sorted(delivered(ask(folder, "lanterns", **only))) == list(expected)


def test_verdicts_and_deprecated_documents_are_excluded_and_the_successor_is_named(folder):
    write(folder, "ruling", "Lanterns.", type="verdict")
    write(folder, "rules/old", "Lanterns.", status="deprecated", superseded_by="fees.md")
    payload = ask(folder, "lanterns", ledger=True)
    assert payload["ledger"]["ruling"] == payload["ledger"]["rules/old"] == "excluded"
    assert payload["warnings"] == ["rules/old matches, but is deprecated. See rules/fees."]


def test_a_page_with_no_prose_says_that_it_cannot_be_cited(folder):
    write(folder, "lanterns", "# Lanterns")
    [excerpt] = ask(folder, "lanterns")["excerpts"]
    assert (excerpt["citable"], excerpt["passages"], "no prose" in excerpt["note"]) == (False, [], True)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(["tax", "child", "leave", "penguin", "the", "court", "pay", '"*(', "東京"]), min_size=1),
    st.integers(1, 30),
    st.integers(1, 6000),
)
def test_every_document_is_accounted_for(guidance, words, k, limit):
    payload = Search(guidance, Options(k, limit, ledger=True)).ask(" ".join(["x", *words]))
    assert faults(payload, guidance) == []
    assert Counter(payload["ledger"].values()) == payload["withheld_by_rule"]


def test_one_changed_file_is_the_only_one_indexed_again(folder):
    assert len(Snapshot(folder).indexed) == 3
    assert Snapshot(folder).indexed == []
    ref, path = Snapshot(folder).ref, folder / "rules/fees.md"
    path.touch()
    assert (Snapshot(folder).indexed, Snapshot(folder).ref) == ([], ref)
    path.write_text(path.read_text().replace("120", "130"))
    assert Snapshot(folder).indexed == ["rules/fees"] and Snapshot(folder).ref != ref
    assert [ask(folder, each)["finding"] for each in ("120", "130")] == ["not_found", "found"]
    path.unlink()
    assert ask(folder, "130")["considered"] == 2


def test_the_bytes_do_not_depend_on_the_history_of_the_index(root, guidance, tmp_path):
    cases, folder = root / "cases/archives/guidance", tmp_path / "copy"
    shutil.copytree(cases / "archive", folder)
    Snapshot(folder)
    for path in random.Random(0).sample(sorted(folder.rglob("*.md")), 6):
        text = path.read_text()
        for version in (text * 9, text):
            path.write_text(version)
            Snapshot(folder)
    worn, fresh = Search(Snapshot(folder), Options(ledger=True)), Search(guidance, Options(ledger=True))
    for question in (json.loads(line)["question"] for line in (cases / "work.jsonl").open()):
        assert worn.ask(question) == fresh.ask(question)


@pytest.mark.parametrize("pattern", ["contents", "*.segment"])
def test_a_damaged_cache_only_costs_time(folder, home, pattern):
    time.sleep(0.06)  # so that the files' stamps are trusted
    before = ask(folder, "annual fee")
    [path] = home.glob(f"indexes/*/{pattern}")
    path.write_bytes(b"damaged")
    assert ask(folder, "annual fee") == before


def test_a_home_that_cannot_be_written_only_costs_time(folder, home):
    home.write_text("a file")
    assert ask(folder, "annual fee")["finding"] == "found"


def test_search_has_not_got_worse(root, guidance):
    def measured(name):
        lines = (root / f"cases/archives/guidance/{name}.jsonl").open()
        return measure(Search(guidance, Options()), map(json.loads, lines))

    short, stories = measured("short"), measured("work")
    assert short["kept"] >= 0.9 and short["refused"] >= 0.85 and short["hit@1_of_kept"] >= 0.8
    assert stories["hit@k"] >= 0.6


def test_meaning_finds_what_no_word_does(folder, local):
    question = "What is the yearly price for nonprofits?"
    assert delivered(ask(folder, question)) == []
    assert delivered(ask(folder, question, semantic=True))[0] == "rules/fees"


def test_the_command_for_people_and_for_programs(folder, run, tmp_path):
    write(folder, "odd", "An annual \x1b[2J fee.")
    shown = run("archive", "search", folder, "annual fees").stdout
    assert "*annual fee* is 120" in shown and "rules/fees#p-" in shown and "\x1b" not in shown
    (tmp_path / "q.jsonl").write_text('{"id": "a", "question": "drums"}\n\n{"id": 7, "question": "penguins"}\n')
    lines = [
        json.loads(each) for each in run("archive", "search", folder, "--questions", "q.jsonl").stdout.splitlines()
    ]
    assert [(each["id"], each["finding"]) for each in lines] == [("a", "found"), (7, "not_found")]
    assert run("archive", "search", folder, "drums", "--ref", lines[0]["ref"]).returncode == 0
    for wrong in (["drums", "--ref", "sha256-tree:0"], ["drums", "--year", "soon"], [" "], [], ["x" * 10_001]):
        assert run("archive", "search", folder, *wrong).returncode == 2
