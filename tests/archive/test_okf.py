"""What Liquet writes, as other readers of the Open Knowledge Format meet it."""

import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from archives import write

from liquet.archive.auditing.audit import audit
from liquet.archive.files.frontmatter import edited
from liquet.archive.files.page import read_page
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing import curate
from liquet.archive.writing.add import Choices, Source, add
from liquet.archive.writing.catalogue import Catalogue

TEXT = "Harbour dues are payable within thirty days of arrival.\n\nFishing boats under ten metres are exempt."
LATE = {"by": "human:ann", "at": "2999-01-01T00:00:00Z"}


@pytest.fixture
def root(tmp_path):
    return tmp_path / "new"


@pytest.fixture
def put(tmp_path, root):
    def added(name, text=TEXT, **choices):
        (tmp_path / name).write_text(text)
        return add(root, [Source(tmp_path / name)], Choices(**choices))[0]

    return added


def trust(root, name="dues"):
    return (snapshot := Snapshot(root)).trust(snapshot.profiles[name])


def check(root, event):
    (root / "dues.md").write_text(edited((root / "dues.md").read_text(), {"verified": event}))


def test_a_new_archive_conforms_to_version_0_2_and_has_no_hidden_concept(root, put):
    put("dues.txt")
    put("old.txt", "A tariff that is no longer in force.")
    (root / "plain.md").write_text("Put here by hand.")
    curate.move(root, "plain", "notes/plain")
    curate.withdraw(root, "old", "Repealed", "Ann")
    assert read_page(root, "index").meta == {"okf_version": "0.2"}
    names = {each.relative_to(root).as_posix().removesuffix(".md") for each in root.rglob("*.md")}
    assert names == {"index", "log", "dues", "old", "notes/index", "notes/plain"}
    assert all(read_page(root, each).profile.type for each in ("dues", "old", "notes/plain"))


@pytest.mark.parametrize("version", ["0.1", "0.2", "0.3"])
def test_a_check_from_before_liquets_change_counts_in_no_version(root, put, version):
    put("dues.txt")
    (root / "index.md").write_text(f'---\nokf_version: "{version}"\n---\n')
    check(root, {"by": "human:ann", "at": "2020-01-01T00:00:00Z"})
    assert trust(root) == "unverified"
    check(root, LATE)
    assert trust(root) == "human-reviewed"
    [warning] = put("dues.txt", summary="What is due.").warnings
    meta = read_page(root, "dues").meta
    assert (trust(root), "verified" in meta, meta["x-liquet-earlier-checks"]) == ("unverified", False, [LATE])
    assert "check it again" in warning and not Snapshot(root).restricted


def test_a_check_that_comes_with_a_file_does_not_count(root, put):
    put("dues.md", edited("", {"generated": {"by": "x/1", "at": "2020-01-01"}, "verified": LATE}, TEXT))
    assert trust(root) == "unverified"


def test_a_files_own_date_does_not_hide_that_liquet_replaced_the_text(root, put):
    for text in (TEXT, TEXT.replace("thirty", "sixty")):
        put("dues.md", edited("", {"generated": {"by": "x/1", "at": "2020-01-01"}}, text))
    check(root, {"by": "human:ann", "at": "2021-01-01"})
    assert trust(root) == "unverified"


@pytest.mark.parametrize("version", ["0.1", "0.2"])
def test_an_old_check_of_anothers_document_counts_only_until_liquet_changes_it(root, version):
    write(root, "dues", TEXT, generated={"by": "x/1", "at": "2021-01-01"}, verified={"by": "x/1", "at": "2020-01-01"})
    (root / "index.md").write_text(f'---\nokf_version: "{version}"\n---\n')
    assert trust(root) == "machine-confirmed"
    curate.promote(root, "dues", TEXT.replace("thirty", "sixty"), "Ann")
    check(root, {"by": "x/1", "at": "2020-01-01"})
    assert trust(root) == "unverified"


def test_a_check_outlives_a_move_a_restriction_and_the_same_summary(root, put, tmp_path):
    put("dues.txt", origin="ocr", summary="What is due.")
    curate.promote(root, "dues", TEXT, "Ann")
    (tmp_path / "list.csv").write_text("file,access\ndues.txt,restricted\n")
    catalogue = Catalogue(tmp_path / "list.csv", [tmp_path / "dues.txt"])
    assert put("dues.txt", summary="What is due.", catalogue=catalogue).what == "updated"
    curate.move(root, "dues", "rules/dues")
    assert trust(root, "rules/dues") == "human-reviewed"


def test_every_link_in_the_log_of_0_1_0_leads_to_a_file_after_a_change(root, put):
    shutil.copytree(Path(__file__).parents[1] / "released/0.1.0/archive", root)
    with (root / "log.md").open("a") as log:
        log.write("* By hand: [the ferry](/scan.md#p-dc1f2f).\n")
    (root / "rules/log.md").write_text("* [Ferry](../scan.md), [fuel](/notices/fuel.pdf)\n")
    put("dues (new).txt")
    curate.move(root, "scan", "ferry/times")
    curate.move(root, "notices", "berths")
    *own, by_hand = read_page(root, "log").links
    assert len(own) == 10 and all((root / unquote(each)).is_file() for each in own)
    assert by_hand == "/ferry/times.md#p-dc1f2f"
    assert read_page(root, "rules/log").links == ["../ferry/times.md", "/berths/fuel.pdf"]


def test_the_audit_follows_a_logs_links_from_the_root(folder):
    write(folder, "rules/new", "Words.", x_liquet_formerly=["rules/old"])
    (folder / "rules/log.md").write_text("* [A](/guides/storage.md), [B](fees.md), [C](/rules/old.md), [D](/fees.md)\n")
    assert [(e["documents"], e["detail"]) for e in audit(folder)["findings"]] == [
        (["rules/log"], "/fees.md leads nowhere.")
    ]
