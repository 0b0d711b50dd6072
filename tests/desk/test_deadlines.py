import io
import os
from datetime import date
from zipfile import ZipFile

from desks import Desk
from icalendar import Calendar
from samples import SAMPLES, file_case, filing

from liquet.desk.storage import backup, integrity
from liquet.desk.storage.database import Database

RETURN = "Send the yearly return; in two copies, signed"


def days(desk, **wanted):
    return [(each["day"], each["kind"]) for each in desk.get("deadlines", **wanted)]


def test_a_confirmed_claim_is_due_until_it_is_met(samples_desk):
    desk = samples_desk
    case = file_case(desk, "a")
    assert days(desk) == []
    desk.confirm(case)
    both = [("2025-01-31", "obligation"), ("2025-03-04", "term")]
    assert (days(desk), days(desk, until="2025-02-01"), days(desk, assignee="Bob")) == (both, both[:1], [])
    met = f"cases/{case}/obligations/2/met"
    desk.call("POST", met, 422)
    desk.call("POST", met, 422, data={"reason": "Soon", "on": "2999-01-01"})
    desk.call("POST", f"cases/{case}/obligations/3/met", 404, data={"reason": "Seen"})
    marked = desk.call("POST", met, files={"files": ("a.txt", "Quantity: 99 kg")}, data={"on": "2025-01-20"})
    [digest] = marked["obligations"][1]["met"]["files"].values()
    assert desk.get(f"cases/{case}/evidence/{digest}").text == "Quantity: 99 kg"
    assert (days(desk), len(marked["files"]), marked["claim"]) == (both[1:], 1, "SMALL")
    desk.call("POST", met, 409, data={"reason": "Again"})
    with desk.database.reading() as connection:
        assert list(integrity.faults(connection)) == []
    with ZipFile(io.BytesIO(desk.get(f"cases/{case}/export", format="zip").content)) as pack:
        assert b"Quantity: 99 kg" in map(pack.read, pack.namelist())
    desk.change(case, "obligations/2/not-met", reason="The wrong year")
    assert days(desk) == both


def test_a_reopened_case_is_still_due_until_it_is_decided_otherwise(lone_samples_desk):
    desk = lone_samples_desk
    desk.confirm(case := file_case(desk, "a"))
    desk.change(case, "reopen", reason="A doubt")
    assert [each["is_reopened"] for each in desk.get("deadlines")] == [True, True]
    desk.change(case, "facts/registered/correct", value="no", reason="By phone")
    desk.confirm(case)
    assert days(desk) == []


def test_the_calendar_has_every_deadline_and_keeps_a_name_as_text(lone_samples_desk):
    desk = lone_samples_desk
    desk.confirm(file_case(desk, "a", company="Åse; END:VEVENT, Ltd"))
    desk.confirm(file_case(desk, "b", company="Birch", ship_date=None))
    events = Calendar.from_ical(desk.get("deadlines.ics").content).events
    assert [(each.start, str(each["summary"])) for each in events] == [
        (date.today(), "Date not known: The term of SMALL ends (Birch)"),
        (date.today(), f"Date not known: {RETURN} (Birch)"),
        (date(2025, 1, 31), f"{RETURN} (Åse; END:VEVENT, Ltd)"),
        (date(2025, 3, 4), "The term of SMALL ends (Åse; END:VEVENT, Ltd)"),
    ]
    assert len({each["uid"] for each in events}) == 4


def test_a_renewal_assumes_nothing_and_ends_the_old_term_when_it_is_confirmed(samples_desk):
    desk = samples_desk
    old, other = file_case(desk, "a"), file_case(desk, "b", company="Birch")
    desk.call("POST", f"cases/{old}/renew", 409)
    desk.confirm(old)
    new = desk.call("POST", f"cases/{old}/renew")["id"]
    desk.call("POST", f"cases/{old}/renew", 409)
    desk.screen()
    empty = desk.get(f"cases/{new}")
    assert (empty["name"], empty["state"], empty["renews"], empty["claim"]) == ("a, renewal 1", "to_review", old, None)
    assert {each["status"] for each in empty["record"]["reading"].values()} == {"not_stated"}
    assert [each["fact"] for each in empty["offers"]] == ["company", "registered"]
    assert (desk.get(f"cases/{other}")["claim"], desk.get(f"cases/{old}")["broken_total"]) == ("SMALL", None)
    assert [each["id"] for each in desk.get("filer", schedule="samples", name="Acme Ltd")["cases"]] == [new, old]
    desk.change(new, "facts/company/carry-over")
    desk.change(new, "confirm", 409, reason="Nothing came")
    assert desk.reply(new, filing(company=None, ship_date="5 March 2025"))["claim"] == "SMALL"
    assert [each["renewal"] for each in desk.get("deadlines")] == [None, new]
    desk.confirm(new)
    assert days(desk) == [("2025-01-31", "obligation"), ("2026-01-31", "obligation"), ("2026-03-04", "term")]
    assert desk.call("POST", f"cases/{new}/renew", files={"files": ("c.txt", filing())})["name"] == "a, renewal 2"


def test_a_backup_keeps_filers_flags_deadlines_and_renewals(lone_samples_desk, url):
    desk = lone_samples_desk
    desk.confirm(first := file_case(desk, "a", quantity="7 kg"))
    file_case(desk, "b", company="Apex")
    desk.call(
        "POST", "filers/merge", json={"schedule": "samples", "name": "Apex", "into": "Acme Ltd", "reason": "Same"}
    )
    desk.call("POST", f"cases/{first}/obligations/1/met", files={"files": ("label.txt", "A label")})
    desk.call("POST", f"cases/{first}/renew")
    backup.write_backup(desk.database, stream := io.BytesIO())  # with its jobs and recounts still waiting
    backup.restore(empty := Database(url), stream, "ann")
    empty.close()
    restored = Desk(url, SAMPLES)
    restored.screen()
    case = restored.get(f"cases/{first}")
    assert (case["to_check"], case["renewal"], bool(case["obligations"][0]["met"])) == (1, 3, True)
    assert restored.get("deadlines") == desk.get("deadlines")
    restored.database.close()


def test_deadlines_from_the_command_line(lone_samples_desk, run, tmp_path):
    desk = lone_samples_desk
    desk.confirm(file_case(desk, "a"))
    env, calendar = os.environ | {"LIQUET_DATABASE_URL": desk.url}, tmp_path / "due.ics"
    assert "2025-01-31 (past)  1 a   Acme Ltd  2" in run("desk", "due", "--calendar", calendar, env=env).stdout
    assert run("desk", "mark-met", "1", "2", calendar, env=env).returncode == 0
    assert RETURN not in run("desk", "due", "--calendar", calendar, env=env).stdout
    assert len(Calendar.from_ical(calendar.read_bytes()).events) == 1
    assert "Opened case 2, a, renewal 1" in run("desk", "renew", "1", env=env).stderr
