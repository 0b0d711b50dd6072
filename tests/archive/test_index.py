"""The index never answers from what is no longer there, and its shortcuts change no answer."""

import gc
import os
import random
import time

import psutil
import pytest
from archives import delivered, write
from hypothesis import given, settings
from hypothesis import strategies as st

from liquet.archive.files.anchors import anchor_of, anchors_of
from liquet.archive.files.markdown import anchored, parser, read_body
from liquet.archive.indexing import updating
from liquet.archive.provisions import outline
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot

WORDS = "the of harbour harbours dues pilot quay lantern tide vessel berth master fee crane".split()  # noqa: SIM905
QUESTIONS = ["harbour dues", "the pilot of the vessel", "lantern tide crane fee", "berth"]


@pytest.fixture
def settled(folder):
    time.sleep(0.06)  # a newer file would be read again, whatever its stamp
    return Snapshot(folder)


def note(folder, at, chance, **keys):
    body = "\n\n".join(" ".join(chance.choices(WORDS, k=chance.randrange(1, 70))) for _ in range(chance.randrange(4)))
    return write(folder, f"{at % 3}/{at}", body, title=chance.choice(WORDS), **keys)


def answers(snapshot):
    return [Search(view, Options(ledger=True)).ask(each) for view in (snapshot, snapshot.public) for each in QUESTIONS]


def rewrite_with_the_same_size_and_time(folder):
    before = (path := folder / "rules/fees.md").stat()
    path.write_text(path.read_text().replace("annual fee", "weekly tip"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def link_to_outside(folder):
    (folder / "rules/fees.md").rename(folder.parent / "fees.md")
    (folder / "rules/fees.md").symlink_to(folder.parent / "fees.md")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (rewrite_with_the_same_size_and_time, []),
        (link_to_outside, []),
        (lambda folder: write(folder, "rules/fees", "The annual fee.", x_liquet_access="restricted"), []),
        (lambda folder: write(folder, "rules/fees", "The annual fee.", status="withdrawn"), []),
        (lambda folder: (folder / "rules").rename(folder / "laws"), ["laws/fees"]),
        (lambda folder: write(folder, "rules/new/dues", "The annual fee."), ["rules/fees", "rules/new/dues"]),
    ],
)
def test_a_change_is_seen_at_once(folder, settled, change, expected):
    assert settled.current() is settled
    change(folder)
    for snapshot in (settled.current(), Snapshot(folder)):
        assert sorted(delivered(Search(snapshot.public, Options()).ask("annual"))) == expected


def test_a_file_that_is_no_part_of_it_changes_nothing(folder, settled):
    (folder / "results.json").write_text("{}")
    assert settled.current() is settled and Snapshot(folder).indexed == []


def test_segments_with_a_history_answer_as_a_fresh_one_does(tmp_path, home, monkeypatch):
    chance, folder, counts = random.Random(0), tmp_path / "notes", set()
    for at in range(40):
        note(folder, at, chance)
    for _ in range(12):
        with monkeypatch.context() as small:
            for name, value in {"_BATCH": 4000, "_SMALL": 0, "_LARGE": 30_000, "spare_cores": lambda: 1}.items():
                small.setattr(updating, name, value)
            worn = Snapshot(folder)
        assert answers(worn) == answers(Snapshot(folder)) == answers(Snapshot(folder, keep_index=False))
        assert len(list(home.glob("indexes/*/*.segment"))) == len(worn.index.parts)
        counts.add((len(worn.index.parts) > 1, all(each.shown.all() for each in worn.index.parts)))
        note(folder, chance.randrange(45), chance).unlink()
        note(folder, chance.randrange(45), chance)
        note(folder, chance.randrange(45), chance, x_liquet_access="restricted")
    assert (True, False) in counts


def test_several_processes_make_the_same_index(tmp_path, monkeypatch):
    chance, seen = random.Random(1), []
    for at in range(20):
        note(tmp_path / "notes", at, chance)
    alone = Snapshot(tmp_path / "notes", keep_index=False)
    monkeypatch.setattr(updating, "_BATCH", 3000)
    monkeypatch.setattr(updating, "spare_cores", lambda: 2)
    assert answers(Snapshot(tmp_path / "notes", lambda names: map(seen.append, names))) == answers(alone)
    assert seen == list(alone.profiles)


def test_an_archive_may_be_emptied(folder, home):
    Snapshot(folder)
    for path in folder.rglob("*.md"):
        path.unlink()
    assert Search(Snapshot(folder), Options()).ask("fee")["considered"] == 0
    assert not list(home.glob("indexes/*/*.segment"))


def test_indexes_that_are_out_of_use_do_not_keep_their_files_open(folder, settled, request):
    gc.disable()  # a server seldom collects
    request.addfinalizer(gc.enable)
    before = len(psutil.Process().open_files())
    for _ in range(150):
        Snapshot(folder)
    assert len(psutil.Process().open_files()) - before < 100


def test_a_law_is_outlined_only_when_it_is_indexed(folder, monkeypatch):
    write(folder, "act", "## 3 Duty\n\n(1) A licence is needed.\n\n(2) It lasts a year.", title="Wharves Act 2031")
    Snapshot(folder)
    monkeypatch.delattr(outline, "_Builder")
    [passage, *_] = Search(Snapshot(folder), Options()).ask("s. 3(2)")["excerpts"][0]["passages"]
    assert passage["text"] == "(2) It lasts a year."


MARKUP = "1.|12) |# |- |+ |> |===|---|:-:|*|_|`|```|[x]|[x]: y|<p>|&amp;|\\|~~|    |\t|\xa0|\r|\0|Section 4".split("|")  # noqa: SIM905


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["Some words.", "\n\n", "\n", " ", "|"]) | st.sampled_from(MARKUP), max_size=14))
def test_prose_reads_as_the_parser_would_read_it(pieces):
    body = "".join(pieces)
    assert read_body(body).paragraphs == [each for _, each in anchored(parser.parse(body))]


def test_anchors_are_the_same_alone_and_together():
    chance = random.Random(2)
    texts = ["".join(chance.choices("ab \né😀स\ud800", k=chance.randrange(40))) for _ in range(300)]
    assert anchors_of(texts) == list(map(anchor_of, texts))
