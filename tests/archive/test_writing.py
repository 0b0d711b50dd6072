"""Adding, promoting, moving and withdrawing."""

import io
import json
import os
from pathlib import Path

import docx
import pypdfium2
import pytest
from archives import contents_of, delivered, write
from files import pdf, placed, text_as_pdf, zipped
from hypothesis import given
from hypothesis import strategies as st
from provider import Provider

import liquet
from liquet.archive.files.anchors import anchor_of
from liquet.archive.files.page import page_of
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing import curate
from liquet.archive.writing.add import Choices, add, find_sources
from liquet.archive.writing.convert import as_markdown
from liquet.documents.document import Document

NOTICE = "Harbour dues are payable within thirty days of arrival.\n\nFishing boats under ten metres are exempt.\n"
RAW = "Tbe cornmittee rnet in Marcb aud resolved tliat the pr0perty sh0uld be so1d."
DUES, BOATS = (anchor_of(each) for each in NOTICE.strip().split("\n\n"))


@pytest.fixture
def root(tmp_path):
    return tmp_path / "new"


@pytest.fixture
def put(tmp_path, root):
    def added(name, content, **choices):
        (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        [outcome] = add(root, find_sources([path], [root]), Choices(**choices))
        return outcome

    return added


def in_indexes(snapshot):
    return set(snapshot.in_indexes())


def handbook(*numbers):
    document = docx.Document()
    for at in numbers:
        document.add_heading(f"Chapter {at}", 1)
        for clause in range(40):
            document.add_paragraph(
                f"Clause {clause} of chapter {at} has words enough to fill most of a line, and more."
            )
    document.save(stream := io.BytesIO())
    return stream.getvalue()


@given(st.text("ab 1.)#>*_-+=`[]<>&;|~!\\:(", min_size=1, max_size=14))
def test_text_stays_text(line):
    text = f"x\n{line} y."
    [paragraph] = page_of("a", as_markdown(Document("a", "", text))).paragraphs[-1:]
    assert text.endswith(line + " y.") and " ".join(text.split()).endswith(paragraph.text)
    assert paragraph.text.endswith(" ".join(f"{line} y.".split()).removeprefix("- ").removeprefix("* "))


def test_a_clean_file_is_tier_a_with_its_provenance_and_adding_it_again_changes_nothing(put, root):
    data = text_as_pdf(NOTICE)
    [profile] = put("Harbour notice.pdf", data, into="port").profiles
    snapshot = Snapshot(root)
    assert (profile.id, profile.tier, profile.source[0]) == ("port/Harbour-notice", "A", "Harbour notice.pdf")
    assert [each.anchor for each in snapshot.paragraphs(profile.id)][:2] == [DUES, BOATS]
    assert (in_indexes(snapshot), (root / snapshot.original(profile)).read_bytes()) == ({profile.id}, data)
    before = contents_of(root)
    assert [put(name, data).what for name in ("Harbour notice.pdf", "copy.pdf")] == ["unchanged"] * 2
    assert contents_of(root) == before


def test_a_long_file_is_divided_at_its_headings_and_citations_follow_their_paragraphs(put, root):
    assert [each.id for each in put("book.docx", handbook(1)).profiles] == ["book"]
    anchor = Snapshot(root).paragraphs("book")[3].anchor
    profiles = put("book.docx", handbook(*range(1, 9))).profiles
    assert [each.id for each in profiles] == [f"book/chapter-{at}" for at in range(1, 9)]
    assert in_indexes(Snapshot(root)) == set(Snapshot(root).profiles) == {each.id for each in profiles}
    assert Snapshot(root).resolve("book", anchor).citation == f"book/chapter-1#{anchor}"
    assert (root / Snapshot(root).original(profiles[0])).is_file()


def test_a_corrected_paragraph_leaves_a_redirect_through_every_change(put, root):
    put("notice.txt", NOTICE)
    put("notice.txt", NOTICE.replace("thirty", "sixty"))
    curate.move(root, "notice", "port/dues")
    put("notice.txt", "Harbour dues are payable within ninety days of arrival.")
    snapshot = Snapshot(root)
    found = snapshot.resolve("notice", DUES)
    assert (found.status, found.profile.id, "ninety" in found.paragraph.text) == ("corrected", "port/dues", True)
    assert [snapshot.resolve("notice", each).status for each in (BOATS, "p-000000")] == ["removed", "no_such_anchor"]
    assert any(b"thirty" in data for name, data in contents_of(root).items() if name.startswith(".liquet/replaced"))


def test_another_file_of_the_same_name_replaces_nothing(put, root):
    write(root, "notice", "Written by hand.")
    assert [put(f"{at}/notice.txt", text).profiles[0].id for at, text in enumerate([NOTICE, "Other words."])] == [
        "notice-2",
        "notice-3",
    ]
    assert put("9/index.txt", "An index of ships.").profiles[0].id == "index-page"


def test_each_file_of_a_zip_is_a_document_and_an_unread_one_is_named(put, root):
    outcome = put("box.zip", zipped({"a/notice.txt": NOTICE, "bad.pdf": "%PDF-1.4"}))
    assert [each.id for each in outcome.profiles] == ["box/a/notice"] and "bad.pdf" in outcome.warnings[0]
    assert "bad.pdf" in liquet.Archive(root).search("harbour dues")["excerpts"][0]["unread"][0]


def hidden_layer(canvas):
    from PIL import Image
    from reportlab.lib.utils import ImageReader

    canvas.drawImage(ImageReader(Image.new("L", (60, 80), 250)), 0, 0, 595, 842)
    text = canvas.beginText(72, 700)
    text.setTextRenderMode(3)
    text.textLines(NOTICE * 2)
    canvas.drawText(text)


def picture():
    page = pypdfium2.PdfDocument(pdf(placed((72, 2, NOTICE.split("\n")[0]))))[0]
    page.render(3).to_pil().crop((100, 100, 1200, 300)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "choices"),
    [("a.png", picture, {}), ("a.pdf", lambda: pdf(hidden_layer), {}), ("a.txt", lambda: NOTICE, {"origin": "ocr"})],
)
def test_ocr_text_helps_to_find_a_scan_and_is_never_shown(put, root, run, name, make, choices):
    data = make()
    assert "no summary" in put(name, data, **choices).warnings[0]
    assert put(name, data, summary="A port's notice on fees.", **choices).what == "updated"
    for form in ("text", "json"):
        shown = run("archive", "search", root, "harbour dues", "--format", form, "--ledger").stdout
        assert "notice on fees" in shown and "Never quote" in shown and "payable" not in shown
    assert [name for name, data in contents_of(root).items() if b"payable" in data and name != "a.pdf"] == ["a.ocr.txt"]
    ref = Snapshot(root).ref
    (root / "a.ocr.txt").write_text("Other words.")
    assert Snapshot(root).ref != ref


def test_raw_ocr_is_tier_b_unless_it_is_as_printed(put, root):
    def tiers(**choices):
        return [(each.id, each.tier) for each in put("minutes.txt", RAW, **choices).profiles]

    [warning] = put("minutes.txt", RAW).warnings
    [excerpt] = liquet.Archive(root).search("cornmittee resolved")["excerpts"]
    assert "“pr0perty”" in warning and excerpt["tier"] == "B" and "pr0perty" not in str(excerpt)
    assert tiers(origin="born-digital") == tiers() == [("minutes", "A")]
    assert tiers(origin="ocr") == tiers(origin="born-digital") == [("minutes", "B")]


@pytest.mark.parametrize("origin", ["", "ocr"])
def test_markdown_that_becomes_tier_b_keeps_its_details_and_its_restriction(put, root, origin):
    [profile] = put("a.md", f"---\ntitle: Sale\nx-liquet-access: restricted\n---\n{RAW}", origin=origin).profiles
    assert (profile.tier, profile.title, bool(profile.restricted), profile.has_prose) == ("B", "Sale", True, False)
    assert (root / "a.ocr.txt").read_text() == RAW


def test_a_models_summary_is_marked_and_copies_nothing(root, run, tmp_path):
    server = Provider()
    copied = "Harbour dues are payable within thirty days."
    server.script = [{"text": json.dumps({"summary": f"A notice on port fees. {copied}", "key_points": [copied]})}]
    (tmp_path / "a.txt").write_text(NOTICE)
    settings = os.environ | {"LIQUET_BASE_URL": server.url, "LIQUET_MODEL": "small", "LIQUET_PROVIDER": "openai"}
    run("archive", "add", root, "a.txt", "--origin", "ocr", env=settings)
    assert server.requests == []
    assert run("archive", "add", root, "a.txt", "--summarise", env=settings).returncode == 0
    [excerpt] = liquet.Archive(root).search("port fees")["excerpts"]
    assert "language model (small)" in excerpt["note"] and "payable" not in (root / "a.md").read_text()
    server.shutdown()


def test_a_catalogue(root, run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/n1.txt").write_text(NOTICE)
    rows = (
        'File;Title;Authors;Date;Tags;Shelf\nn1.txt;Dues: a notice;"Ann Oak; Bo Elm";1921;port, fees;4\nlost.txt;;;;;\n'
    )
    (tmp_path / "in/list.csv").write_text(rows, "utf-8-sig")
    done = run("archive", "add", root, "in", "--catalogue", "in/list.csv")
    [profile] = Snapshot(root).profiles.values()
    assert (profile.title, len(profile.authors), profile.years, profile.tags) == (
        "Dues: a notice",
        2,
        (1921, 1921),
        ("port", "fees"),
    )
    assert '"Shelf"' in done.stderr and "lost.txt" in done.stderr
    assert "unchanged" in run("archive", "add", root, "in", "--catalogue", "in/list.csv").stdout


def test_a_bad_file_fails_alone_and_leaves_nothing(root, run, tmp_path):
    (tmp_path / "bad.pdf").write_text("%PDF-1.4")
    (tmp_path / "good.txt").write_text(NOTICE)
    assert (run("archive", "add", root, "bad.pdf").returncode, root.exists()) == (1, False)
    assert run("archive", "add", root, "bad.pdf", "good.txt").returncode == 1
    assert sorted(contents_of(root)) == ["good.md", "index.md", "log.md"]


def test_an_interrupted_add_changes_nothing(folder, tmp_path):
    (tmp_path / "good.txt").write_text(NOTICE)
    before = contents_of(folder)

    def sources():
        yield from find_sources([tmp_path / "good.txt"], [folder])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        add(folder, sources(), Choices())
    assert contents_of(folder) == before


def test_a_change_that_was_cut_short_is_finished_by_the_next(put, root, monkeypatch):
    replace = Path.replace
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", lambda old, new: replace(old, new) if new.name != "index.md" else exit())
        put("notice.pdf", text_as_pdf(NOTICE))
    put("other.txt", "Other words.")
    assert in_indexes(Snapshot(root)) == {"notice", "other"} and not (root / ".liquet").exists()


def test_a_hand_written_index_keeps_its_words(put, root):
    root.mkdir()
    (root / "index.md").write_text(own := '---\nokf_version: "0.2"\nx-mine: 1\n---\n# Mine\n\nRead this first.\n')
    put("notice.txt", NOTICE)
    assert (root / "index.md").read_text() == f"{own}\n* [notice](notice.md)\n"


def test_raw_ocr_is_promoted_only_if_it_is_as_printed(put, root, run, tmp_path):
    (tmp_path / "checked.txt").write_text(raw := "Tbe cornmittee rnet aud resolved tliat the pr0perty sh0uld be so1d.")
    put("a.txt", raw, origin="ocr")
    line = "archive", "promote", root, "a", "checked.txt", "--by", "Ann"
    done = run(*line)
    assert (done.returncode, "“pr0perty”" in done.stderr, Snapshot(root).profile("a").tier) == (2, True, "B")
    assert (run(*line, "--as-printed").returncode, Snapshot(root).profile("a").tier) == (0, "A")


def test_promoting_records_who_checked(put, root, run, tmp_path):
    put("a.txt", "Harb0ur dues", origin="ocr", summary="On fees.")
    (tmp_path / "checked.txt").write_text(NOTICE)
    assert run("archive", "promote", root, "a", "checked.txt").returncode == 2
    assert run("archive", "promote", root, "a", "checked.txt", "--by", "Ann Oak").returncode == 0
    [excerpt] = liquet.Archive(root).search("harbour dues")["excerpts"]
    assert (excerpt["tier"], excerpt["trust"], excerpt["passages"][0]["anchor"]) == ("A", "human-reviewed", DUES)
    assert Snapshot(root).page("a").meta["verified"][0]["by"] == "human:Ann Oak"
    assert put("a.txt", "Harb0ur dues", origin="ocr").what == "unchanged"


def test_moving_rewrites_links_and_never_reuses_an_id(put, root):
    put("notice.pdf", text_as_pdf(NOTICE), into="old")
    write(root, "guide", f"See [it](old/notice.md#{DUES}) and `[code](old/notice.md)`.", superseded_by="/old/notice.md")
    assert curate.move(root, "old", "port/2020") == {"old/notice": "port/2020/notice"}
    snapshot, guide = Snapshot(root), (root / "guide.md").read_text()
    assert f"(port/2020/notice.md#{DUES}) and `[code](old/notice.md)`" in guide and ": /port/2020/notice.md" in guide
    assert snapshot.cited(f"https://x.example/a/old/notice.html#{DUES}").status == "redirected"
    assert snapshot.original(snapshot.profile("old/notice")) == "port/2020/notice.pdf" and not (root / "old").exists()
    causes = {"old/notice": "once had it", "port/2020/Notice": "only in case", "port/2020/notice": "another document"}
    causes |= {"../out": "two dots", "index": "own files", "guide": "already there", "x" * 99: "at most 70"}
    for taken, cause in (causes | {"a b": "letters and digits"}).items():
        with pytest.raises(liquet.LiquetError, match=cause):
            curate.move(root, "guide", taken)


def test_withdrawing_leaves_a_record(put, root):
    data = text_as_pdf(NOTICE)
    put("notice.pdf", data)
    curate.withdraw(root, "notice", "Quashed on appeal.", "Ann")
    found = Snapshot(root).resolve("notice", DUES)
    assert (found.status, found.profile.withdrawn, found.profile.title) == ("withdrawn", "Quashed on appeal.", "notice")
    assert delivered(liquet.Archive(root).search("harbour dues notice")) == [] and not (root / "notice.pdf").exists()
    assert "stays so" in put("notice.pdf", data).warnings[0]


@pytest.mark.parametrize("heading", ["{n}. Rules on {word}", "Rules on {word}", "Rules on {word}\n=====", "PART {n}"])
def test_headings_are_recognised_in_plain_text_and_a_numbered_list_is_not_taken_for_them(put, root, heading):
    prose = "\n\n".join(f"Clause {at} is long. " * 20 for at in range(30)) + "\n\n1. Rope\n2. Chain\n3. Wire"
    sections = (f"{heading.format(n=n, word=word)}\n\n{prose}" for n, word in enumerate(["boats", "quays"], 1))
    profiles = put("book.txt", "\n\n".join(sections)).profiles
    assert len(profiles) == 2 and all(each.title.startswith("book: ") for each in profiles)
    assert all(each in Snapshot(root).paragraphs(profiles[0].id)[-1].text for each in ("Rope", "Chain", "Wire"))
