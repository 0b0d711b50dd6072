import json
import random
import shutil
import textwrap

import pytest
from archives import contents_of, write

from liquet.archive.auditing.audit import audit
from liquet.archive.files.frontmatter import split


def found(root, rule):
    return [each["documents"] for each in audit(root)["findings"] if each["rule"] == rule]


def prose(seed, count=80):
    return " ".join(random.Random(seed).choices([f"word{at}" for at in range(500)], k=count)) + "."


def test_the_example_is_clean_and_an_audit_changes_nothing(saltmere, run):
    before = contents_of(saltmere)
    assert json.loads(run("archive", "audit", saltmere / "archive", "--format", "json").stdout)["findings"] == []
    assert contents_of(saltmere) == before


def test_a_body_under_two_names_is_found_rewrapped_and_edited_and_no_other_pair_is(root, tmp_path):
    folder = shutil.copytree(root / "cases/archives/guidance/archive", tmp_path / "a")
    assert found(folder, "shared_body") == []
    words = split((folder / "work/maternity-leave.md").read_text())[1].replace("#", "").split()
    words[::15] = ["changed"] * len(words[::15])
    write(folder, "work/notice-periods", textwrap.fill(" ".join(words), 40))
    assert found(folder, "shared_body") == [["work/maternity-leave", "work/notice-periods"]]


def test_boilerplate_does_not_count_and_three_copies_do(tmp_path):
    for at in range(3):
        write(tmp_path / "a", f"own{at}", f"{prose('licence', 200)}\n\n{prose(at, 20)}")
        write(tmp_path / "a", f"copy{at}", prose("work").replace("word7 ", f"slip{at} "))
    assert found(tmp_path / "a", "shared_body") == [["copy0", "copy1", "copy2"]]


@pytest.mark.parametrize(
    ("date", "opening", "is_wrong"),
    [
        ("1959-03", "# The Lantern\n\nVol. 3, No. 2 — April 1959", True),
        ("1959-03-01", "Issued on 1 March 1960 by the trustees, who met that day.", True),
        ("1959", "The June 1961 issue is about the wall.", True),
        ("1959-03", "**14 March 1959**", False),
        ("1959-04-03", "03/04/1959", False),
        ("c. 1960", "March 1959", False),
        ("1959-03", "On 4 May 1940 the harbour was bombed.", False),
        ("1959-03", "In force from 1 June 1959", False),
        ("1959-03", "Your letter dated 2 January 1959 has reached us.", False),
    ],
)
def test_the_date_against_the_date_of_issue(folder, date, opening, is_wrong):
    write(folder, "it", f"{opening}\n\nMore words.", date=date)
    assert found(folder, "date_mismatch") == [["it"]] * is_wrong


@pytest.mark.parametrize(
    ("summary", "is_wrong"),
    [
        ("Tobias Quill argues for a dredger.", True),
        ("In this article, Quill describes the wall.", True),
        ("An essay by T. Quill on mud.", True),
        ("Captain Marrable argues for a dredger.", False),
        ("E. Marrable's article answers Tobias Quill.", False),
        ("The author reviews a book by Tobias Quill.", False),
        ("Parliament considers the wall.", False),
    ],
)
def test_the_byline_against_the_summary(saltmere, summary, is_wrong):
    articles = [{"heading": "Mud", "byline": "Edith Marrable", "summary": summary}]
    write(saltmere / "archive", "it", "", x_liquet_tier="B", articles=articles)
    assert found(saltmere / "archive", "byline_mismatch") == [["it"]] * is_wrong


def test_the_plainer_rules(folder):
    assert audit(folder)["findings"] == []
    write(folder, "empty", "# Only a heading")
    write(folder, "odd", "See [a](rules/fees.md), [b](gone.md), [c](rules/fees.md#p-000000).", x_liquet_tier="gold")
    (folder / "broken.md").write_text("---\ntitle: a: b\n---\nWords.")
    listed = ["guides/storage", "guides/transport", "empty", "odd", "broken", "lost"]
    (folder / "index.md").write_text("".join(f"* [x]({each}.md)\n" for each in listed))
    assert [(each["rule"], *each["documents"]) for each in audit(folder)["findings"]] == [
        ("no_prose", "empty"),
        ("invalid_frontmatter", "broken"),
        ("invalid_frontmatter", "odd"),
        ("unindexed", "rules/fees"),
        ("dead_link", "odd"),
        ("dead_link", "odd"),
        ("dead_link", "index"),
    ]


def test_a_dismissal_lasts_until_a_text_changes(folder, run):
    for name in "ab":
        write(folder, name, prose(0))
    assert run("archive", "dismiss", folder, "a", "b", "--reason", "One work under two names").returncode == 0
    run("archive", "move", folder, "a", "c")
    assert found(folder, "shared_body") == [] and audit(folder)["dismissed"][0]["reason"].startswith("One work")
    write(folder, "b", prose(0) + " More.")
    assert found(folder, "shared_body") == [["b", "c"]]
