"""OKF 0.1 to 0.3, and folders that are only Markdown."""

from datetime import date

import pytest
from archives import contents_of, delivered, write

import liquet
from liquet.archive.files.anchors import anchor_of
from liquet.archive.files.frontmatter import edited, parse
from liquet.archive.files.page import page_of, sources_of


def profile(keys):
    return page_of("a", f"---\n{keys}\n---\nWords.").profile


@pytest.mark.parametrize(
    ("text", "anchor"), [("Hello,\n  world.", "p-e490e2"), ("स्वतंत्र", "p-aabeef"), ("a 😀 b", "p-d0ba8f")]
)
def test_anchors(text, anchor):
    assert anchor_of(text) == anchor


def test_markup_and_link_targets_are_no_part_of_an_anchor_and_repeats_are_numbered():
    body = "**Hello**, [world](x.md).[^1]\n\n# Heading\n\n> Hello, <b>world</b>.\n\n- Hello,\n- world."
    body += "\n\n|Hello,|world.|\n|-|-|"
    assert [each.anchor for each in page_of("a", body).paragraphs] == ["p-e490e2", *(f"p-e490e2-{n}" for n in "234")]


def test_a_long_list_is_cited_by_its_items():
    items = [f"Item {at} has a good many words in it." for at in range(80)]
    assert [each.text for each in page_of("a", "".join(f"- {e}\n" for e in items)).paragraphs] == items


@pytest.mark.parametrize(
    ("keys", "tier"),
    [
        ("title: x", "A"),
        ("x-liquet-tier:", "A"),
        ("x-liquet-tier: a\nx-liquet-origin: checked", "A"),
        ("x-liquet-tier: gold", "B"),
        ("x-liquet-tier: [A]", "B"),
        ("x-liquet-tier: A\nx-liquet-origin: ocr", "B"),
        ("x-liquet-origin: machine-written", "B"),
        ("title: broken: yes\nx-liquet-tier: B", "B"),
        ("x-liquet-tier: A\nx-liquet-tier: B", "B"),
        ("title: x\n\tx-liquet-tier: B", "B"),
    ],
)
def test_a_tier_that_is_not_plainly_a_is_b(keys, tier):
    assert profile(keys).tier == tier


@pytest.mark.parametrize(
    ("keys", "now", "before_v3"),
    [
        ("verified: {by: 'human:ann', at: 2026-01-01}", "human-reviewed", "human-reviewed"),
        ("verified: [{by: 'team:x', at: 2026-01-01T00:00:00Z}]", "machine-confirmed", "machine-confirmed"),
        ("generated: {at: 2026-01-02}\nverified: {by: 'human:a', at: 2026-01-01}", "unverified", "human-reviewed"),
        ("timestamp: 2026-01-01\nverified: {by: 'human:a', at: 2026-01-01T01:00:00+01:00}", *["human-reviewed"] * 2),
        ("verified: {by: 'human:ann', at: 2026-01-01T10:00:00}", "unverified", "human-reviewed"),
        ("verified: yes", "unverified", "unverified"),
    ],
)
def test_trust(keys, now, before_v3):
    assert (profile(keys).trust, profile(keys).trust_before_v3) == (now, before_v3)


def test_the_bundles_version_chooses_the_rule_of_trust(folder):
    write(folder, "old", "Lanterns.", generated={"at": "2026-02-01"}, verified={"by": "human:a", "at": "2026-01-01"})
    trusts = []
    for version in ("0.2", "0.3"):
        (folder / "index.md").write_text(f'---\nokf_version: "{version}"\n---\n')
        trusts.append(liquet.Archive(folder).search("lanterns")["excerpts"][0]["trust"])
    assert trusts == ["human-reviewed", "unverified"]


@pytest.mark.parametrize(
    ("after", "stale"), [("2026-06-01", True), ("2026-06-01T00:00:01Z", False), ("2026-06-02", False), ("soon", True)]
)
def test_staleness_needs_a_date_and_includes_the_boundary(folder, after, stale):
    write(folder, "old", "Lanterns.", stale_after=after)
    archive = liquet.Archive(folder)
    assert archive.search("lanterns", as_of=date(2026, 6, 1))["excerpts"][0]["stale"] is stale
    assert "stale" not in archive.search("lanterns")["excerpts"][0]


def test_scalars_are_as_yaml_1_2_has_them():
    found = profile("title: no\ntags: red, green\ndate: 1850\ncirca: true\nauthors: {name: Ann, role: editor}")
    assert (found.title, found.tags, found.years) == ("no", ("red, green",), (1845, 1855))
    assert found.authors == (("Ann", "editor", ""),)


def test_the_citations_of_okf_0_1_are_sources():
    assert sources_of({}, "Text.\n\n# Citations\n\n[1] [A](https://a.example)\n") == [
        {"title": "A", "resource": "https://a.example"}
    ]


def test_an_edit_keeps_every_other_key_as_it_was_written():
    text = "---\n# why\ntitle: 'A'\nnote: |\n  one\n\n  two\nx-other: {a: 1.10}\n---\n\nBody.\n"
    changed = edited(text, {"note": None, "status": "draft"})
    assert changed == "---\n# why\ntitle: 'A'\nx-other: {a: 1.10}\nstatus: draft\n---\n\nBody.\n"
    assert parse(edited("---\n{title: A}\n---\nBody.", {"type": "T"}))[0] == {"title": "A", "type": "T"}


def test_every_file_is_counted_and_a_broken_one_is_named(folder, tmp_path):
    (folder / "colon.md").write_text("---\ntype: Guide\ntitle: Lamps: a history\n---\nParaffin lanterns.")
    (folder / "plain.md").write_bytes("# Café\r\n\r\nParaffin stoves.".encode("utf-16"))
    (folder / "binary.md").write_bytes(bytes(range(32)) * 9)
    for name in ("index", "guides/log", ".hidden/a"):
        write(folder, name, "Paraffin.")
    (folder / "outside.md").symlink_to(write(tmp_path, "secret", "Paraffin."))
    before = contents_of(folder)
    payload = liquet.Archive(folder).search("paraffin", ledger=True)
    assert {each["title"] for each in payload["excerpts"]} == {"Lamps: a history", "Café"}
    assert (payload["considered"], payload["ledger"]["binary"]) == (6, "unreadable")
    assert (list(payload["broken"]), "outside.md is left out" in payload["warnings"][0]) == (["binary", "colon"], True)
    assert contents_of(folder) == before


def test_walking_the_indexes_finds_only_what_they_list(folder):
    (folder / "index.md").write_text("* [Guides](guides/) - all\n* [Self](index.md)\n* [Out](../x/index.md)")
    (folder / "guides/index.md").write_text("* [Storage](/guides/storage.md)\n* [Gone](gone.md)")
    archive = liquet.Archive(folder)
    assert [archive.search("fee", walk=each)["considered"] for each in ("index", "folder")] == [1, 3]
    assert delivered(archive.search("fee", walk="index")) == []
