import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from desks import Desk
from samples import SAMPLES, file_case, filing

import liquet
from liquet.cli.desk import desk as desk_commands
from liquet.desk.storage import integrity

OPEN = "INSUFFICIENT_INFORMATION"


def verdict(desk, case):
    return desk.get(f"cases/{case}")["record"]["exemptions"][0]["verdict"]


def ends(record):
    [total] = record["totals"]
    return total["value"] if "value" in total else (total["min"], total["max"])


def total(desk, case):
    return ends(desk.get(f"cases/{case}")["record"])


def merge(desk, name, into, expect=None):
    desk.call(
        "POST", "filers/merge", expect, json={"schedule": "samples", "name": name, "into": into, "reason": "Same"}
    )
    desk.screen()


def add_version(desk, text):
    desk.call("POST", "schedules", files={"files": ("samples.yaml", text)})
    desk.screen()


def test_a_later_filing_changes_an_open_case_and_only_flags_a_confirmed_one(samples_desk):
    desk = samples_desk
    first, second, other = file_case(desk, "a"), file_case(desk, "b"), file_case(desk, "x", company="Birch")
    frozen = desk.confirm(first)["record"]
    assert (frozen["claim"], ends(frozen)) == ("SMALL", 8)
    assert frozen["totals"][0]["text"].endswith("Only the filings on this desk are known.")
    third = file_case(desk, "c")
    assert [verdict(desk, each) for each in (second, third, other)] == ["FAILS", "FAILS", "QUALIFIES"]
    flagged = desk.get(f"cases/{first}")
    assert (flagged["record"], flagged["state"], flagged["to_check"]) == (frozen, "confirmed", 1)
    assert [each["now"] for each in flagged["broken_total"]["verdicts"]] == ["FAILS"]
    assert desk.names()[0] == "a"
    assert (
        "would now change its verdicts. Yearly quantity is 12 kg"
        in desk.get(f"cases/{first}/export", format="html").text
    )
    with desk.database.reading() as connection:
        assert list(integrity.faults(connection)) == []
    desk.call("DELETE", f"cases/{third}", params={"reason": "Withdrawn"})
    desk.screen()
    assert (desk.get(f"cases/{first}")["broken_total"], verdict(desk, second)) == (None, "QUALIFIES")
    assert desk.kinds(first)[-2:] == ["flagged", "flag_cleared"]


def test_a_decision_that_was_left_to_stand_asks_again_only_if_it_would_change_in_another_way(lone_samples_desk):
    desk = lone_samples_desk
    desk.confirm(first := file_case(desk, "a"))
    file_case(desk, "b", quantity="4 to 8 kg")
    desk.change(first, "let-stand", 422)
    assert desk.change(first, "let-stand", reason="It will be 5 kg")["to_check"] == 0
    file_case(desk, "c", quantity="1 kg")
    assert desk.get(f"cases/{first}")["to_check"] == 0
    file_case(desk, "d")
    assert desk.get(f"cases/{first}")["to_check"] == 1
    reopened = desk.change(first, "reopen", reason="Over the limit")
    assert (reopened["broken_total"], reopened["claim"]) == (None, None)


def test_a_claim_cannot_be_confirmed_on_a_total_that_is_out_of_date(lone_samples_desk):
    desk = lone_samples_desk
    first, second = file_case(desk, "a"), file_case(desk, "b")
    seen = desk.get(f"cases/{first}")
    desk.change(second, "facts/quantity/correct", value="9 kg", reason="By phone")  # and no worker has run since
    desk.call("POST", f"cases/{first}/confirm", 409, json={"version": seen["version"]})
    assert (seen["claim"], desk.get(f"cases/{first}")["claim"]) == ("SMALL", None)


@pytest.mark.parametrize("content", [filing(company=None, quantity="7 kg"), b"\x00\x01\x02" * 50])
def test_a_filing_that_may_be_anyones_leaves_a_total_open(lone_samples_desk, content):
    desk = lone_samples_desk
    first, unknown = file_case(desk, "a"), file_case(desk, "b", content=content)
    assert verdict(desk, first) == OPEN
    assert [each["id"] for each in desk.get("filers")["no_filer"]] == [unknown]


def test_the_desk_agrees_with_a_run_over_the_same_folder(lone_samples_desk, tmp_path):
    chance, desk = random.Random(3), lone_samples_desk
    (folder := tmp_path / "filings").mkdir()
    for at in range(24):
        company = chance.choice(["Acme Ltd", "ACME LTD", "Acme, Ltd", "Birch", "Birch", "Cole", "Dale", "Dale"])
        text = filing(
            company=company if at != 20 else None,
            quantity=chance.choice(["1 kg", "2 kg", "3 kg", "1 to 4 kg"]),
            ship_date=f"5 March {chance.choice([2024, 2025])}",
            replaces=f"f{chance.randrange(at):02}" if at % 6 == 5 else None,
        )
        (folder / f"f{at:02}.txt").write_text(text)
        file_case(desk, f"f{at:02}", content=text)
    run = [ends(each) for each in liquet.screen_all(liquet.load_schedule(SAMPLES), folder, reader="text")]
    assert [total(desk, number) for number in range(1, 25)] == run
    assert len(set(run)) > 8


def test_merged_filers_are_counted_together_until_they_are_separated(samples_desk):
    desk = samples_desk
    cases = [
        file_case(desk, at, company=name) for at, name in zip("abc", ("Acme Ltd", "Apex", "Acme, Ltd"), strict=True)
    ]
    assert [total(desk, each) for each in cases] == [(4, 8), 4, (4, 8)]
    assert desk.get("filer", schedule="samples", name="acme  ltd")["similar"] == ["Acme, Ltd"]
    merge(desk, "Acme Ltd", "Apex")
    assert [total(desk, each) for each in cases] == [(8, 12), (8, 12), (4, 12)]
    merge(desk, "Acme, Ltd", "Acme Ltd")
    merge(desk, "Apex", "Acme, Ltd", 422)
    merge(desk, "Nobody", "Apex", 404)
    assert [total(desk, each) for each in cases] == [12, 12, 12]
    assert [(each["name"], each["cases"]) for each in desk.get("filers")["filers"]] == [("Apex", 3)]
    assert desk.get("filer", schedule="samples", name="Acme Ltd")["merged"] == ["Acme Ltd", "Acme, Ltd"]
    for name in ("Acme Ltd", "Acme, Ltd"):
        desk.call("POST", "filers/separate", json={"schedule": "samples", "name": name, "reason": "A mistake"})
    desk.screen()
    assert [total(desk, each) for each in cases] == [(4, 8), 4, (4, 8)]


def tell_apart(desk, name, other, expect=None, route="tell-apart"):
    body = {"schedule": "samples", "name": name, "other": other, "reason": "Two numbers"}
    desk.call("POST", f"filers/{route}", expect, json=body)
    desk.screen()


def test_filers_that_are_told_apart_count_only_in_their_own_totals(lone_samples_desk):
    desk = lone_samples_desk
    cases = [file_case(desk, name, company=name) for name in ("Acme Ltd", "Acme Inc", "Acme")]
    tell_apart(desk, "Acme Ltd", "ACME INC")
    assert [total(desk, each) for each in cases] == [(4, 8), (4, 8), (4, 12)]
    filer = desk.get("filer", schedule="samples", name="Acme Inc")
    assert (filer["similar"], filer["different"]) == (["Acme"], ["Acme Ltd"])
    merge(desk, "Acme Ltd", "Acme")
    assert [total(desk, each) for each in cases] == [8, 4, 8]
    merge(desk, "Acme Inc", "Acme", 422)
    tell_apart(desk, "Acme Ltd", "Acme", 422)
    tell_apart(desk, "Acme Inc", "Acme", route="undo-tell-apart")
    assert [total(desk, each) for each in cases] == [(8, 12), (4, 12), (8, 12)]


def test_a_name_like_one_that_was_merged_away_can_be_told_apart_too(lone_samples_desk):
    desk = lone_samples_desk
    cases = [file_case(desk, at, company=name) for at, name in enumerate(("Acme Ltd", "Apex", "Acme Inc", "Acme Inc"))]
    merge(desk, "Acme Ltd", "Apex")
    assert desk.get("filer", schedule="samples", name="Apex")["similar"] == ["Acme Inc"]
    arguments = ["tell-filers-apart", "samples", "Acme Inc", "Apex", "--reason", "Two numbers"]
    CliRunner().invoke(desk_commands, arguments, env={"LIQUET_DATABASE_URL": desk.url})
    assert [total(desk, each) for each in cases] == [8] * 4
    assert "<b>Acme Inc</b> is a different filer" in desk.http.get("/filer?schedule=samples&name=Apex").text


def test_cases_from_before_the_schedule_named_a_filer_are_counted(url, tmp_path):
    whole = SAMPLES.read_text()
    lines = (each for each in whole.splitlines(True) if not each.startswith(("filings", "derived", "  yearly")))
    (old := tmp_path / "old.yaml").write_text("".join(lines).replace("yearly_quantity", "quantity"))
    desk = Desk(url, old)
    desk.confirm(file_case(desk, "a", quantity="7 kg"))
    add_version(desk, whole)
    assert total(desk, file_case(desk, "b")) == 11
    assert [each["name"] for each in desk.get("filer", schedule="samples", name="Acme Ltd")["cases"]] == ["b", "a"]
    add_version(desk, whole.replace("unit: kg", "unit: g"))
    assert total(desk, file_case(desk, "c")) == (4000, None)  # a value in another unit is open, and not misread
    desk.database.close()


def test_reviewers_who_change_one_filers_cases_at_once_end_with_true_totals(samples_desk):
    desk = samples_desk
    cases = [file_case(desk, name) for name in "abcd"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda case: desk.change(case, "facts/quantity/correct", value="1 kg", reason="By phone"), cases))
    desk.screen()
    assert [total(desk, each) for each in cases] == [4] * 4


def test_a_standing_fact_is_offered_with_its_date_and_quote_and_never_assumed(lone_samples_desk):
    desk = lone_samples_desk
    first = file_case(desk, "a", received="2024-01-05", quantity="1 kg")
    silent, stranger = (
        file_case(desk, name, company=name, registered=None, quantity="1 kg") for name in ("Acme Ltd", "Birch")
    )
    assert desk.get(f"cases/{silent}")["offers"] == []
    desk.confirm(first)
    offer = {
        "fact": "registered",
        "value": "yes",
        "case": first,
        "received": "2024-01-05",
        "quotes": ["Registered: yes"],
    }
    assert (desk.get(f"cases/{silent}")["offers"], verdict(desk, silent)) == ([offer], OPEN)
    desk.change(stranger, "facts/registered/carry-over", 422)
    taken = desk.change(silent, "facts/registered/carry-over")
    reading = taken["record"]["reading"]["registered"]
    assert (taken["claim"], reading.get("evidence", [])) == ("SMALL", [])
    assert "5 January 2024: “Registered: yes”" in reading["attested"]["reason"]
    desk.confirm(silent)
    later = file_case(desk, "d", registered=None, quantity="1 kg")
    assert desk.get(f"cases/{later}")["offers"] == [offer]
    doubted = file_case(desk, "e", content=filing(quantity="1 kg") + "Registered: no\n")
    desk.change(doubted, "confirm", reason="It cannot be settled")
    assert desk.get(f"cases/{later}")["offers"] == []


def test_filers_from_the_command_line(lone_samples_desk, run):
    desk = lone_samples_desk
    desk.confirm(file_case(desk, "a", quantity="7 kg"))
    file_case(desk, "b", company="Apex")
    env = os.environ | {"LIQUET_DATABASE_URL": desk.url}
    assert (
        "flagged: 1"
        in run("desk", "merge-filers", "samples", "Apex", "Acme Ltd", "--reason", "Renamed", env=env).stderr
    )
    assert "confirmed, flagged" in run("desk", "filers", "samples", "apex", env=env).stdout
    assert "flagged: 0" in run("desk", "separate-filer", "samples", "Apex", "--reason", "No", env=env).stderr
    assert len(json.loads(run("desk", "filers", "samples", "--format", "json", env=env).stdout)["filers"]) == 2
