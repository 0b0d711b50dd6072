"""What a release stored opens whole today. Each folder here is as tools/keep_samples.py wrote it: never edit one."""

import json
import shutil
import typing
from pathlib import Path

import pytest
from desks import Desk

import liquet
from liquet.desk import accounts
from liquet.desk.storage import backup, integrity
from liquet.desk.storage.database import Database

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/record.json"))
WITH_FILINGS = pytest.mark.parametrize("kept", RELEASES[1:], ids=lambda each: each.name, indirect=True)


@pytest.fixture(params=RELEASES, ids=lambda each: each.name, autouse=True)
def kept(request, tmp_path):
    return shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)


def read(path):
    return json.loads(path.read_text("utf-8"))


def as_far_as(then, now):
    """`now` without the keys that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], value) for key, value in now.items() if key in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def fits(value, kind):
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        hints = typing.get_type_hints(kind)
        return kind.__required_keys__ <= value.keys() <= hints.keys() and all(fits(value[e], hints[e]) for e in value)
    if origin in (list, dict):
        return all(fits(each, inner[-1]) for each in (value.values() if origin is dict else value))
    return value in inner if origin is typing.Literal else True


def test_a_schedule_with_its_list_cases_and_attestations(kept, run):
    done = run("schedule", "test", "schedule/schedule.yaml")
    assert (done.returncode, " 0 failed" in done.stdout) == (0, True)
    record = liquet.screen_text(kept / "schedule/schedule.yaml", "Hello.", facts=kept / "schedule/attestations.yaml")
    assert (record["reading"]["seaworthy"]["value"], record["reading"]["mass"]["value"]) == (True, 0.5)


def test_a_record_is_still_a_record(kept):
    record = read(kept / "record.json")
    assert fits(record, liquet.Record)
    record["reading"]["site_licence"]["forgotten"] = 1
    assert not fits(record, liquet.Record)


def works_as_it_did(url, expected):
    desk = Desk(url)
    desk.call("POST", "session", json={"name": "admin", "password": expected["password"]})
    desk.http = desk.client(headers={"Authorization": f"Bearer {expected['token']}"})
    for path, then in expected["answers"].items():
        assert as_far_as(then, desk.get(path)) == then
    assert desk.names(q="harbour") == ["order", "filing"]
    assert all(desk.get("cases/1/export", format=each).content for each in ("html", "xlsx", "zip"))
    assert all(desk.http.get(f"/cases/{each}").status_code == 200 for each in (1, 2))
    pages = ("/filers", "/due", "/mail", "/report", "/cases/1/decision", "/cases/2/letter")
    assert [desk.http.get(each).status_code for each in pages] == [200] * len(pages)
    desk.screen()
    assert desk.kinds(4) == ["opened", "screened"]
    desk.change(1, "reopen", reason="A second look")
    with desk.database.reading() as connection:
        assert list(integrity.faults(connection)) == []
    desk.database.close()


def test_a_desk(kept):
    works_as_it_did(f"sqlite:///{kept}/desk.sqlite", read(kept / "desk.expected.json"))


def test_a_backup(kept, url):
    database = Database(url)
    with (kept / "desk.zip").open("rb") as stream:
        assert backup.restore(database, stream, "admin") == 3
    with database.writing() as connection:  # a restore ends every token
        token = accounts.make_token(connection, "admin", "admin", "new")
    database.close()
    works_as_it_did(url, read(kept / "desk.expected.json") | {"token": token})


@WITH_FILINGS
def test_a_desk_with_filers_letters_and_mail_and_its_backup(kept, url):
    restored = Desk(url)
    with (kept / "filings.zip").open("rb") as stream:
        backup.restore(restored.database, stream, "admin")
    for desk in (Desk(f"sqlite:///{kept}/filings.sqlite"), restored):
        for path, then in read(kept / "filings.expected.json").items():
            assert then == as_far_as(then, desk.get(path))
        assert b"It qualifies." in desk.get(f"cases/1/sent/{desk.get('cases/1/sent')[0]['number']}").content
        assert [each["kind"] for each in desk.get("deadlines")] == ["term"]
        desk.database.close()


@WITH_FILINGS
@pytest.mark.parametrize("ending", ["pdf", "docx", "json"])
def test_a_filled_form(kept, ending):
    reading = liquet.screen(kept / "forms/schedule.yaml", kept / f"forms/filled.{ending}")["reading"]
    stated = {name: each["value"] for name, each in reading.items() if each["status"] != "not_stated"}
    assert stated == {"insured": False, "mass": 1.125, "zone": "inner", "cargoes": ["ore"]}


def test_an_archive_with_its_old_citations_and_a_payload(kept, run):
    archive = liquet.Archive(kept / "archive")
    for status, citation in read(kept / "citations.expected.json").items():
        assert [each["status"] for each in archive.verify(f"See [{citation}].")["citations"]] == [status]
    tiers = {each: archive.search(each)["excerpts"][0]["tier"] for each in ("ferry sails", "February gale")}
    assert tiers == {"ferry sails": "A", "February gale": "B"}
    audit = json.loads(run("archive", "audit", "archive", "--format", "json").stdout)
    assert [each["documents"] for each in audit["dismissed"]] == [["stray"]]
    assert run("archive", "check", "payload.json", "--archive", "archive").returncode == 0


def test_a_pool_with_an_agents_run_and_the_servers_log(run):
    graded = run("archive", "grade", "archive", "pool.json", "agent-run.json", "--log", "calls.jsonl", "--format=json")
    strict = {each["id"]: each["strict"] for each in json.loads(graded.stdout)["questions"]}
    assert (strict["dues"], strict["sinker"]) == (1, 0)


def test_a_learned_file(kept):
    pytest.importorskip("sklearn", reason="learning needs the learn extra")
    text, learned = "The red chit is aboard.\n\nShe wants 12 m under her.", kept / "learned.json"
    reading = liquet.screen_text(kept / "learned.schedule.yaml", text, learned=learned)["reading"]
    assert (reading["insured"]["value"], reading["draught"]["value"]) == (False, 12)


def test_a_case_set_and_a_run_on_it(kept, run):
    [then] = read(kept / "eval-run.expected.json")
    [now] = json.loads(run("eval", "score", "eval-run.json", "--format", "json").stdout)
    for share in filter(None, then["shares"].values()):  # 0.1.0 gave too narrow an interval for some
        share.pop("low"), share.pop("high")
    assert as_far_as(then["shares"], now["shares"]) == then["shares"]
    assert run("eval", "report", "eval-run.json", "--out", "report.html").returncode == 0
    assert run("eval", "score", "eval-run.json", "--key", "case-set.zip").returncode == 0
