"""The report's figures, against cases whose lives are known."""

import shutil
from datetime import date, datetime

import pytest
from desks import FILING, LIKELY, Desk

from liquet import machine
from liquet.desk import schedules
from liquet.desk.report.count import count
from liquet.desk.report.period import period_of, usual_periods

COMPLETE = f"{FILING}End user declared: yes\n"
HOPELESS = "Intended use: resale\nDestination: restricted zone\nRegistration status: lapsed\n"
SMALL = """
format: 1
id: northgate
title: Small
authority: Invented.
facts:
  length: {type: number, unit: m, label: Length}
  width: {type: number, unit: m, label: Width}
  girth: {type: number, unit: m, label: Girth, worked_out: length + width}
  afloat: {type: boolean, label: Afloat}
  hired: {type: boolean, label: Hired}
  insured: {type: boolean, label: Insured}
  bonded: {type: boolean, label: Bonded}
  sound: {type: boolean, label: Sound, judged: true}
scope:
  - {id: s1, text: It is afloat, fact: afloat, is: true}
exemptions:
  - id: A
    title: Small craft
    burden: 1
    conditions:
      - {id: c1, text: At most 9 m, fact: girth, at_most: 9}
      - {id: c2, text: It is hired, fact: hired, is: true}
      - {id: c3, text: It is insured, fact: insured, is: true}
      - {id: c4, text: It is bonded, fact: bonded, is: true}
      - {id: c5, text: It is sound, fact: sound, is: true}
    requires: {all: [c1, {not: c2}, {any: [c3, c4]}, c5]}
"""


@pytest.fixture
def at(monkeypatch):
    """Sets the desk's clock."""

    class Clock:
        moment = "2026-03-01"

        @classmethod
        def now(cls, zone):
            return datetime.fromisoformat(cls.moment).replace(tzinfo=zone)

    monkeypatch.setattr(machine, "datetime", Clock)
    return lambda moment: setattr(Clock, "moment", moment)


def add_schedule(desk, text):
    with desk.database.writing() as connection:
        schedules.add(connection, "ann", schedules.from_upload("schedule.yaml", text.encode(), None))


def between(desk, first, last, **more):
    return desk.get("report", **{"from": first, "to": last}, **more)


def decide(desk, text, name):
    desk.change(case := desk.open(text, f"{name}.txt"), "confirm", reason="Seen")
    return case


def write(desk, case, **body):
    desk.change(case, "letter", text="Please say more.", **body)


def correct(desk, case, fact, value, quote=None):
    desk.change(case, f"facts/{fact}/correct", value=value, evidence=quote and {"quote": quote}, reason="Seen")


def left_out(desk):
    return {each["fact"]: each["filings"] for each in desk.get("report")["schedules"][0]["left_out"]}


def corrected(desk):
    return {each["fact"]: (each["wrong"], each["missed"]) for each in desk.get("report")["schedules"][0]["corrected"]}


def test_a_season(desk, at):
    at("2026-02-27")
    early = desk.open(COMPLETE, "early.txt")
    at("2026-03-01")
    asked, reopened = desk.open(name="asked.txt"), decide(desk, FILING, "reopened")
    desk.change(decide(desk, FILING, "still reopened"), "reopen", reason="A doubt")
    decide(desk, HOPELESS, "hopeless")
    at("2026-03-03")
    desk.confirm(early)
    write(desk, asked)
    at("2026-03-08")
    write(desk, asked)
    at("2026-03-13")
    desk.reply(asked, "End user declared: yes")
    write(desk, asked, after_round=1)  # recorded after its answer came
    desk.screen()
    at("2026-03-14")
    desk.confirm(asked)
    desk.change(reopened, "reopen", reason="A doubt")
    desk.change(reopened, "", awaiting_filer=True)
    at("2026-03-16")
    desk.change(reopened, "confirm", reason="No answer came")

    report = between(desk, "2026-03-01", "2026-03-31")
    volumes, times, [own] = report["volumes"], report["time_to_decide"], report["schedules"]
    assert [volumes[each] for each in ("undecided_at_start", "received", "decided", "undecided_at_end")] == [1, 4, 4, 1]
    assert (volumes["decided_after_reopening"], volumes["received_by_state"]["to_review"]) == (1, 1)
    assert {e["first_day"][-2:]: e["decided"] for e in volumes["by_step"] if e["decided"]} == dict.fromkeys(
        ("01", "03", "14", "16"), 1
    )
    assert report["outcomes"] == {"claimed": 2, "all_fail": 1, "left_open": 1, "not_covered": 0}
    assert times["whole"] == {"cases": 4, "median_days": 3, "p90_days": 13, "longest_days": 13}  # 0, 2, 4 and 13
    assert times["with_desk"] == {"cases": 4, "median_days": 1.5, "p90_days": 4, "longest_days": 4}  # 0, 0, 3 and 4
    assert times["awaiting_filer"] == {"cases": 2, "median_days": 6, "p90_days": 10, "longest_days": 10}
    assert [(e["whole"], e["with_desk"]) for e in times["bands"][:4]] == [(1, 2), (1, 0), (1, 2), (1, 0)]
    assert own["claims"] == [{"exemption": "EX-05", "title": "Sample and trial consignments", "cases": 2}]
    first = own["failed_conditions"][0]
    assert (first["condition"], first["cases"], first["with_no_claim"], first["out_of"]) == ("EX-06.c2", 3, 1, 4)
    assert own["left_out"][-1]["out_of"] == 4
    assert left_out(desk)["end_user_declared"] == 3  # though one reply gave it
    assert between(desk, "2026-03-01", "2026-03-15")["volumes"]["decided"] == 3


def test_later_work_leaves_the_report_of_a_period_that_has_ended(lone_desk, at):
    def march():
        return between(desk, "2026-03-01", "2026-03-31") | {"made_at": None}

    case = decide(desk := lone_desk, COMPLETE, "decided")
    write(desk, asked := desk.open(name="asked.txt"))
    desk.open(b"\x00\x01\x02" * 50, "unreadable.txt")
    then = march()
    states = {"confirmed": 1, "awaiting_filer": 1, "not_screened": 1, "to_review": 0, "queued": 0}
    assert (then["volumes"]["received_by_state"], then["outcomes"]["claimed"]) == (states, 1)
    at("2026-06-01")
    desk.reply(asked, "End user declared: yes")
    desk.change(case, "reopen", reason="A doubt")
    assert march() == then
    correct(desk, case, "per_shipment_kg", "99 kg")
    desk.change(case, "confirm", reason="Seen")
    assert march() == then
    june = between(desk, "2026-06-01", "2026-06-30")
    balance = [june["volumes"][each] for each in ("undecided_at_start", "reopened", "decided", "undecided_at_end")]
    assert (balance, june["outcomes"]["claimed"]) == ([2, 1, 1, 2], 0)
    assert between(desk, "2026-01-01", "2026-12-31")["volumes"]["decided"] == 1


def test_a_renewal_is_a_filing_from_when_its_files_come(lone_desk, at):
    at("2026-02-01")
    renewal = (desk := lone_desk).call("POST", f"cases/{decide(desk, COMPLETE, 'old')}/renew")["id"]
    desk.screen()
    desk.change(renewal, "", awaiting_filer=True)
    volumes = between(desk, "2026-02-01", "2026-02-28")["volumes"]
    assert (volumes["received"], volumes["undecided_at_end"], left_out(desk)) == (1, 0, {})
    at("2026-03-01")
    desk.reply(renewal, FILING)
    at("2026-03-03")
    desk.change(renewal, "confirm")
    times = between(desk, "2026-03-01", "2026-03-31")["time_to_decide"]
    assert (times["whole"]["median_days"], times["awaiting_filer"]["cases"]) == (2, 0)
    assert left_out(desk)["end_user_declared"] == 1


def test_a_day_is_a_day_of_the_time_zone(lone_desk, at):
    at("2026-03-31T23:00:00")
    lone_desk.open(screened=False)
    assert between(lone_desk, "2026-03-31", "2026-03-31")["volumes"]["received"] == 1
    march = between(lone_desk, "2026-03-01", "2026-03-31", zone="europe/london")
    assert (march["volumes"]["received"], march["period"]["time_zone"]) == (0, "Europe/London")
    assert (march["period"]["starts_at"], march["period"]["ends_before"]) == (
        "2026-03-01T00:00:00Z",
        "2026-03-31T23:00:00Z",
    )
    [own] = lone_desk.get("report", zone="Europe/London")["schedules"]
    assert (own["received"], own["read_whole"], own["reviewed"]) == (1, 0, 0)


def test_the_steps_of_a_period_cover_it(at):
    at("2026-01-15")
    assert [(e.first_day.isoformat(), e.last_day.isoformat(), e.step) for e in usual_periods("UTC").values()][::2] == [
        ("2025-02-01", "2026-01-15", "month"),
        ("2025-12-01", "2025-12-31", "day"),
        ("2025-10-01", "2025-12-31", "week"),
        ("2025-01-01", "2025-12-31", "month"),
    ]
    for last, steps in ((date(2024, 4, 1), 8), (date(2027, 1, 1), 13), (date(2040, 1, 1), 17)):
        period = period_of(date(2024, 2, 14), last, "America/Santiago")
        starts, ends = zip(*((each.starts_at, each.ends_before) for each in period.parts()), strict=True)
        assert (len(starts), (*starts, period.ends_before)) == (steps, (period.starts_at, *ends))


def test_a_fact_is_left_out_if_the_first_filing_was_silent_and_it_mattered(lone_desk):
    desk = lone_desk
    desk.open(COMPLETE, "complete.txt")
    assert left_out(desk) == {}
    desk.declare(case := desk.open())
    assert left_out(desk) == {}  # with what the reviewer found, nothing else was needed
    desk.reply(case, "End user declared: no")
    correct(desk, case, "end_user_declared", "no", "End user declared: no")
    assert left_out(desk) == {}
    desk.change(case, "facts/end_user_declared/revert")
    asked = {
        each["fact"] for each in desk.get(f"cases/{desk.open(FILING + LIKELY, 'unclear.txt')}")["record"]["questions"]
    }
    assert left_out(desk) == dict.fromkeys(asked, 2) | {"end_user_declared": 1}
    correct(desk, case, "end_user_declared", "yes")
    assert left_out(desk)["end_user_declared"] == 1


def test_a_filing_that_was_not_read_whole_leaves_nothing_out(lone_desk):
    files = [("files", ("filing.txt", FILING)), ("files", ("annex.pdf", b"%PDF-1.7 broken"))]
    lone_desk.call("POST", "cases", data={"schedule": "northgate", "name": "Both"}, files=files)
    case = lone_desk.open()
    file = lone_desk.reply(case, COMPLETE)["files"][0]["id"]
    lone_desk.change(case, f"files/{file}/set-aside", reason="The wrong file")
    [own] = lone_desk.get("report")["schedules"]
    assert (own["received"], own["read_whole"], own["left_out"]) == (2, 0, [])


def test_workings_judgements_scope_and_versions(lone_desk):
    add_schedule(desk := lone_desk, SMALL)
    case = desk.open("Afloat: yes\nLength: 5 m\nWidth: 2 m\nInsured: no\nBonded: yes")
    assert left_out(desk) == {"hired": 1}
    correct(desk, case, "sound", "no", "Afloat: yes")
    assert (left_out(desk), corrected(desk)) == ({}, {})
    desk.change(case, "confirm")
    decide(desk, "Afloat: no", "ashore")
    decide(desk, hired := "Afloat: yes\nGirth: 12 m\nHired: yes", "hired")
    add_schedule(desk, SMALL.replace("9", "8"))
    decide(desk, hired, "later")
    [own] = desk.get("report")["schedules"]
    assert own["outcomes"] == {"claimed": 0, "all_fail": 3, "left_open": 0, "not_covered": 1}
    assert [(each["text"], each["cases"], each["out_of"]) for each in own["failed_conditions"]] == [
        ("It is hired", 2, 4),
        ("At most 9 m", 1, 3),
        ("It is sound", 1, 4),
        ("At most 8 m", 1, 1),
    ]


def test_schedules_are_never_mixed(lone_desk, northgate_file):
    add_schedule(desk := lone_desk, northgate_file.read_text().replace("id: northgate", "id: twin"))
    desk.call("POST", "cases", data={"schedule": "twin"}, files={"files": ("twin.txt", FILING)})
    desk.open()
    both, twin = desk.get("report"), desk.get("report", schedule="twin")
    assert [(e["name"], e["left_out"][0]["filings"]) for e in both["schedules"]] == [("northgate", 1), ("twin", 1)]
    assert (both["volumes"]["received"], twin["volumes"]["received"]) == (2, 1)
    assert twin["schedules"] == both["schedules"][1:]


def test_what_counts_as_correcting_the_reader(desk):
    case = desk.open(f"{FILING}{LIKELY}\nThe crate is blue.")
    desk.open(name="untouched.txt")
    desk.change(case, "facts/per_shipment_kg/accept")
    desk.change(case, "facts/end_user_declared/take-suggestion")
    correct(desk, case, "destination_zone", "domestic", "Destination: domestic")
    correct(desk, case, "site_licence", "yes")
    assert corrected(desk) == {}
    correct(desk, case, "per_shipment_kg", "13 kg")
    correct(desk, case, "per_shipment_kg", "14 kg", "The crate")
    desk.change(case, "facts/per_shipment_kg/accept")
    desk.change(case, "facts/sample_only/clear")
    correct(desk, case, "packaging", "bulk_drum", "The crate")
    assert corrected(desk) == {"per_shipment_kg": (1, 0), "sample_only": (1, 0), "packaging": (0, 1)}
    desk.change(case, "facts/sample_only/revert")
    desk.change(case, "facts/packaging/clear")
    [own] = desk.get("report")["schedules"]
    assert (own["reviewed"], own["with_correction"], corrected(desk)) == (1, 1, {"per_shipment_kg": (1, 0)})


def test_a_reply_that_changes_a_value_does_not_make_the_reader_wrong(lone_desk):
    case = (desk := lone_desk).open()
    desk.change(case, "facts/sample_only/accept")
    desk.reply(case, "Largest single shipment: 20 kg\nSample or trial only: no\nIt will cross the strait after all.")
    correct(desk, case, "per_shipment_kg", "20 kg", "Largest single shipment: 20 kg")
    correct(desk, case, "sample_only", "no", "Sample or trial only: no")
    correct(desk, case, "destination_zone", "zone_a", "cross the strait")
    assert corrected(desk) == {"destination_zone": (0, 1)}


def test_a_desk_that_an_older_release_stored(root, tmp_path):
    desk = Desk(f"sqlite:///{shutil.copy(root / 'tests/released/0.1.0/desk.sqlite', tmp_path)}")
    with desk.database.reading() as connection:
        report = count(connection, period_of(date(2026, 12, 26), date(2026, 12, 26)))
    desk.database.close()
    [own] = report.schedules
    assert (own.received, own.read_whole, own.with_fact_left_out, own.outcomes.claimed) == (3, 2, 1, 1)
    assert [(each.fact, each.missed, each.out_of) for each in own.corrected] == [("end_user_declared", 1, 1)]
    assert desk.http.get("/api/v1/report").status_code == 401


def test_a_wrong_request_is_told_why(lone_desk):
    for asked, status, said in [
        ({"from": "2026-03-02", "to": "2026-03-01"}, 422, "would start on 2 March 2026, after it ends"),
        ({"to": "9999-12-31"}, 422, "in the years 1900 to 2200"),
        ({"from": "March"}, 422, "from: "),
        ({"zone": "Europe/Londn"}, 422, "Europe/London"),
        ({"schedule": "northgat"}, 404, 'no schedule "northgat"'),
    ]:
        assert said in lone_desk.call("GET", "report", status, params=asked)["error"]
