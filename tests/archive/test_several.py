"""Several archives as one."""

import json
import shutil

import pytest
from archives import TEXTS, delivered, write

import liquet
from liquet.archive.agents.tools import Tools
from liquet.archive.api import snapshot_of
from liquet.archive.auditing.audit import audit, dismiss
from liquet.archive.files.anchors import anchor_of
from liquet.archive.roots import named
from liquet.archive.searching.check_payload import faults
from liquet.archive.writing import curate
from liquet.archive.writing.add import Choices, Source, add
from liquet.screening.cited_rules import without_closed

NORTH = "Boats of under five metres may lie at the north steps without a permit."
SOUTH = "Boats of under nine metres may lie at the south wall for one night only."
BOTH = "Every master shall report to the harbour office within one hour of arrival."
SECRET = "The night porter Quillfeather was dismissed for selling the harbour's diesel to visiting yachts last winter."
SCHEDULE = """
format: 1
id: boats
title: Boats
facts: {length: {type: number, unit: m}}
exemptions:
  - {id: M-1, title: Small, source: "%s", conditions: [{id: c1, text: Short, fact: length, at_most: 5 m}]}
"""


@pytest.fixture
def two(tmp_path):
    """They have the same folder name, and a document of the same id."""
    north, south = tmp_path / "north/law", tmp_path / "south/law"
    write(north, "rules/boats", f"{NORTH}\n\n{BOTH}")
    write(south, "rules/boats", f"{SOUTH}\n\n{BOTH}")
    return north, south


def cite(name, text):
    return f"{name}#{anchor_of(text)}"


def test_they_rank_and_abstain_as_one_folder_with_them_all_would(saltmere, folder, tmp_path):
    shutil.copytree(saltmere / "archive", tmp_path / "whole/harbour")
    shutil.copytree(folder, tmp_path / "whole/depot")
    several, whole = {"harbour": saltmere / "archive", "depot": folder}, tmp_path / "whole"
    questions = [
        "When are dues payable?",
        "annual fee for a mooring",
        "solvents",
        "Who painted the Mona Lisa?",
        "night",
    ]
    for public in (False, True):
        archives = [liquet.Archive(each, public=public) for each in (several, whole)]
        for question in questions:
            for options in ({}, {"k": 1}, {"tier": "A"}):
                ours, theirs = (each.search(question, ledger=True, **options) for each in archives)
                assert ours | {"ref": ""} == theirs | {"ref": ""}
                assert faults(ours, snapshot_of(liquet.Archive(several))) == []


def test_names_are_distinct_and_do_not_depend_on_the_order(two, folder):
    assert named([*two, folder]) == named([folder, *two[::-1]])
    assert list(named([*two, folder])) == ["archive", "north-law", "south-law"]
    assert liquet.Archive(two).ref == liquet.Archive(two[::-1]).ref != liquet.Archive(two[0]).ref
    assert liquet.Archive([folder, folder / "."]).search("solvents") == liquet.Archive(folder).search("solvents")
    assert delivered(liquet.Archive({"depot": folder}).search("solvents")) == ["depot/guides/storage"]


def test_folders_that_cannot_be_told_apart_are_refused(two, folder):
    for given, why in [
        ([], "at least one"),
        ([folder / "guides", folder], "already has all of"),
        ({"a": folder, "b": folder}, "already has all of"),
        ({"law": two[0], "LAW": two[1]}, "Two archives are named"),
        ({"a/b": folder}, "cannot name an archive"),
        ([folder, folder.parent / "none"], "no archive at"),
    ]:
        with pytest.raises(liquet.LiquetError, match=why):
            liquet.Archive(given)


def test_a_citation_from_one_archive_holds_unless_it_could_be_of_two(two):
    def checked(text, citation):
        found = liquet.Archive(two).verify(f'"{text}" [{citation}]')
        return found["ok"], found["quotations"][0]["status"], found["citations"][0]

    ok, _, citation = checked(SOUTH, cite("rules/boats", SOUTH))
    assert (ok, citation["leads_to"]) == (True, cite("south-law/rules/boats", SOUTH))
    assert checked(SOUTH, cite("https://example.org/rules/boats.html", SOUTH))[0]
    assert checked(BOTH, cite("north-law/rules/boats", BOTH))[0]
    assert checked(SOUTH, cite("north-law/rules/boats", BOTH))[:2] == (False, "misattributed")
    assert checked(SOUTH, cite("north-law/rules/boats", SOUTH))[2]["status"] == "no_such_anchor"
    ok, _, citation = checked(BOTH, cite("rules/boats", BOTH))
    assert not ok and "north-law/rules/boats or south-law/rules/boats" in citation["note"]


def test_an_archives_name_may_be_a_folder_of_another(two):
    write(two[0], "boats", BOTH)
    snapshot = snapshot_of(liquet.Archive({"rules": two[0], "other": two[1]}))
    assert snapshot.profile("rules/boats").id == "rules/boats"
    assert snapshot.cited(cite("rules/boats", SOUTH)).profile.id == "other/rules/boats"


def test_no_link_redirect_or_withdrawal_reaches_into_another(two):
    north, south = two
    write(north, "guide", "See [fees](/fees.md), [those](../../south/law/fees.md) and [boats](/rules/boats.md).")
    write(north, "old", "Lamps.", status="deprecated", superseded_by="/fees.md", authors=[{"name": "E", "id": "ed"}])
    write(south, "fees", TEXTS["rules/fees"], authors=[{"name": "E. M.", "id": "ed"}])
    write(south, "people/ed", "", type="Person", title="Edith Marrable")
    curate.move(north, "rules/boats", "boats")
    curate.withdraw(south, "rules/boats", "Repealed", "Ann")
    snapshot, tools = snapshot_of(archive := liquet.Archive(two)), Tools(archive)
    linked = [e["id"] for e in tools.find_related("north-law/guide")["related"] if "is linked from it" in e["why"]]
    assert linked == ["north-law/boats"]
    assert "superseded_by" not in tools.get_work_metadata("north-law/old")
    assert [each["id"] for each in tools.list_authors("Edith")["authors"][0]["works"]] == ["south-law/fees"]
    assert [each["id"] for each in tools.list_works("Edith")["works"]] == ["south-law/fees"]
    statuses = [snapshot.cited(cite(f"{each}rules/boats", NORTH)).status for each in ("north-law/", "south-law/", "")]
    assert statuses == ["redirected", "withdrawn", "redirected"]


def test_each_archive_keeps_its_own_rule_of_trust_and_its_own_indexes(two):
    for root, version in zip(two, ("0.2", "0.3"), strict=True):
        write(
            root, "lamps", "Lanterns.", generated={"at": "2026-02-01"}, verified={"by": "human:a", "at": "2026-01-01"}
        )
        (root / "index.md").write_text(f'---\nokf_version: "{version}"\n---\n* [Lamps](/lamps.md)\n')
    payload = liquet.Archive(two).search("lanterns", walk="index")
    assert [each["trust"] for each in payload["excerpts"]] == ["human-reviewed", "unverified"]
    assert payload["considered"] == 2


def test_what_one_restricts_is_only_counted_and_its_namesake_stays(two):
    north, south = two
    write(south, "minutes", "The trustees met, and the porter brought tea.")
    tools = Tools(liquet.Archive(two))
    before = tools.search_corpus("porter")
    write(north, "minutes", SECRET, title="Quillfeather", x_liquet_access="restricted")
    after = tools.search_corpus("porter")
    assert (after["excerpts"], after["confidence"]) == (before["excerpts"], before["confidence"])
    assert (after["considered"], after["withheld_by_rule"]["excluded"]) == (4, 1)
    told = [tools.read_index("north-law"), tools.list_works(), tools.get_work_metadata("minutes")]
    told += [tools.find_related("minutes"), tools.verify_answer(f'"{SECRET.replace("Quillfeather", "nobody")}"')]
    assert "Quillfeather" not in json.dumps(told) and "north-law/minutes" not in json.dumps(told)
    with pytest.raises(liquet.LiquetError, match="no document"):
        tools.read_clean_content("north-law/minutes")
    assert liquet.Archive(two).search("Quillfeather")["excerpts"][0]["restricted"]


@pytest.mark.parametrize("closing", ["restrict", "withdraw"])
@pytest.mark.parametrize("is_added", [False, True])
def test_what_one_closes_is_restricted_in_another_until_it_is_released(two, tmp_path, closing, is_added):
    north, south = two
    (file := tmp_path / "minutes.txt").write_text(SECRET)
    add(north, [Source(file)], Choices()) if is_added else write(north, "minutes", SECRET)
    write(south, "gossip", f"Heard on the quay.\n\n{SECRET}")
    tools = Tools(liquet.Archive(two))
    assert len(delivered(tools.search_corpus("Quillfeather"))) == 2
    if closing == "withdraw":
        curate.withdraw(north, "minutes", "A name", "Ann")
    else:
        write(north, "minutes", SECRET, x_liquet_access="restricted")
    assert delivered(tools.search_corpus("Quillfeather")) == [] and "gossip" not in json.dumps(tools.list_works())
    assert all(each["restricted"] for each in liquet.Archive(two).search("Quillfeather")["excerpts"])
    write(south, "gossip", SECRET, x_liquet_access="public")
    assert delivered(tools.search_corpus("Quillfeather")) == ["south-law/gossip"]


def test_a_copy_that_another_restricts_can_stay_so_when_it_is_corrected(two):
    write(two[1], "gossip", SECRET)
    assert curate.promote(two[1], "gossip", SECRET.replace("night", "day"), "Ann", restricted=True).restricted


def test_withdrawing_a_duplicate_closes_nothing_in_another(two):
    for root, name in [(two[0], "minutes"), (two[0], "twin"), (two[1], "minutes")]:
        write(root, name, SECRET)
    curate.withdraw(two[0], "twin", "A duplicate", "Ann")
    assert snapshot_of(liquet.Archive(two)).restricted == {}


def test_a_record_loses_words_that_were_restricted_whatever_archives_it_was_made_with(two):
    for root in two:
        write(root, "minutes", SECRET, x_liquet_access="restricted")
    for name, given in [("minutes", two), ("north-law/minutes", two[0]), ("old-name/minutes", two)]:
        cited = {"citation": cite(name, SECRET), "cited_by": [], "status": "resolved", "ref": "", "text": SECRET}
        assert "text" not in without_closed([cited], snapshot_of(liquet.Archive(given)))[0]


def test_the_tools_take_an_id_from_one_archive_and_name_the_choice(two):
    tools = Tools(liquet.Archive(two))
    assert [each["folder"] for each in tools.read_index()["entries"]] == ["north-law", "south-law"]
    assert tools.get_passage(cite("rules/boats", SOUTH))["citation"] == cite("south-law/rules/boats", SOUTH)
    with pytest.raises(liquet.LiquetError, match="Write north-law/rules/boats or south-law/rules/boats"):
        tools.read_clean_content("rules/boats")


def test_a_schedules_source_is_looked_up_in_them_all(two, tmp_path, run):
    schedule, options = tmp_path / "schedule.yaml", ("--archive", two[1], "--archive", two[0])
    schedule.write_text(SCHEDULE % cite("rules/boats", NORTH))
    assert liquet.screen_text(schedule, "Length: 4 m", reader="fields", archive=two)["cited"][0]["text"] == NORTH
    schedule.write_text(SCHEDULE % cite("rules/boats", BOTH))
    with pytest.warns(UserWarning, match="More than one archive"):
        assert "text" not in liquet.screen_text(schedule, "Length: 4 m", reader="fields", archive=two)["cited"][0]
    assert "More than one archive" in run("schedule", "check", schedule, *options).stderr


def test_the_commands_take_several(two, tmp_path, run):
    given, out = (f"n={two[0]}", "--archive", f"s={two[1]}"), tmp_path / "payload.json"
    run("archive", "search", *given, "south wall", "--out", out)
    assert delivered(json.loads(out.read_text()))[0] == "s/rules/boats"
    assert run("archive", "check", out, "--archive", *given).returncode == 0
    (answer := tmp_path / "answer.md").write_text(f'"{SOUTH}" {cite("s/rules/boats", SOUTH)}')
    assert run("archive", "verify", *given, answer).returncode == 0
    assert "would be read as a part of" in run("archive", "search", *given, "wall", "--out", two[1] / "x.md").stderr


def test_the_audit_finds_a_public_copy_in_another_archive(two):
    north, south = two
    write(north, "minutes", SECRET, x_liquet_access="restricted")
    write(south, "gossip", f"{SECRET}\n\n[Minutes](/minutes.md)")
    dead, copy = (e for e in audit(two)["findings"] if "south-law/gossip" in e["documents"])
    assert (dead["rule"], copy["documents"]) == ("dead_link", ["north-law/minutes", "south-law/gossip"])
    assert "only north-law/minutes is restricted" in copy["detail"]
    dismiss(two, copy["documents"], "Released", "Ann")
    dismiss(south, [dead["id"]], "Not yet written", "Ann")
    assert [each["id"] for each in audit(two[::-1])["dismissed"]] == [dead["id"], copy["id"]]


def test_a_text_is_no_version_of_its_namesake_in_another(two):
    for root, day in zip(two, ("2020-01-01", "2025-01-01"), strict=True):
        write(root, "lamps", "Lanterns are lit.", **{"x-liquet-in-force-from": day, "x-liquet-version-of": "lamps"})
    assert delivered(liquet.Archive(two).search("lanterns", as_of="2026-01-01")) == [
        "north-law/lamps",
        "south-law/lamps",
    ]


def test_a_provision_brings_only_the_exceptions_of_its_own_archive(two):
    north, south = two
    rule = "## 3 Licences\n\n(1) Subject to section 4, a licence is needed by a person who—\n\n"
    write(north, "act", f"{rule}- (a) keeps a wharf, or\n- (b) lets a berth.", title="Wharves Act 2031")
    write(south, "act", "## 4 Charities\n\n(1) A charity needs no licence.", title="Wharves Act 2031")
    payload = (archive := liquet.Archive(two)).search("s. 3(1)(b) of the Wharves Act 2031")
    assert (delivered(payload), payload["left_out"][0]["rule"]) == (["north-law/act"], "not_held")
    assert payload["excerpts"][0]["passages"][0]["text"] == "(b) lets a berth."
    assert faults(payload, snapshot_of(archive)) == []
    payload["excerpts"][0]["passages"][0]["text"] = "(b) lets a birth."
    assert "does not have this text there" in faults(payload, snapshot_of(archive))[-1]
