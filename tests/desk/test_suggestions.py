"""Taking a suggestion, and ticking the prose under a claim."""

import io
import json
import shutil
import zipfile

import pytest
from desks import FILING, LIKELY, Desk

TAKE = "facts/end_user_declared/take-suggestion"


def fact(case, name="end_user_declared"):
    return case["record"]["reading"][name]


def test_a_suggestion_is_taken_with_its_quote_and_can_be_undone(desk):
    number = desk.open(FILING + LIKELY)
    before = desk.get(f"cases/{number}")
    assert (before["claim"], before["record"]["if_suggestions_held"]["claim"]) == (None, "EX-05")
    assert before["facts_to_check"][0] == "end_user_declared"
    desk.change(number, TAKE, 409, version=before["version"] - 1)
    case = desk.change(number, TAKE)
    assert (case["claim"], fact(case)["value"], fact(case)["reviewed"]["action"]) == ("EX-05", True, "taken")
    assert fact(case)["evidence"] == fact(before)["evidence"]
    assert "suggested" not in fact(case) and "if_suggestions_held" not in case["record"]
    assert desk.get(f"cases/{number}/history")[-1]["summary"].startswith("Took the suggestion for")
    assert desk.change(number, "facts/end_user_declared/revert")["record"] == before["record"]
    assert desk.kinds(number) == ["opened", "screened", "fact_taken", "fact_reverted"]


def test_accepting_leaves_it_open(lone_desk):
    number = lone_desk.open(FILING + LIKELY)
    case = lone_desk.change(number, "facts/end_user_declared/accept")
    assert (case["claim"], fact(case)["status"]) == (None, "unclear")
    assert lone_desk.change(number, TAKE)["claim"] == "EX-05"


@pytest.mark.parametrize("name", ["end_user_declared", "destination_zone", "per_shipment_kg"])
def test_silence_a_value_and_a_conflict_have_no_suggestion_to_take(lone_desk, name):
    number = lone_desk.open(FILING + "Largest single shipment: 40 kg\n")
    assert "has no suggestion" in lone_desk.change(number, f"facts/{name}/take-suggestion", 422)["error"]
    assert lone_desk.kinds(number) == ["opened", "screened"]


def test_the_claim_that_would_follow_is_worked_out_after_each_change(lone_desk):
    number = lone_desk.open(FILING + LIKELY)
    case = lone_desk.change(number, "facts/per_shipment_kg/correct", value="40 kg", reason="Weighed")
    assert "if_suggestions_held" not in case["record"]
    assert "if_suggestions_held" in lone_desk.change(number, "facts/per_shipment_kg/revert")["record"]


def test_no_suggestion_hides_a_reply_that_may_say_otherwise(lone_desk):
    number = lone_desk.open(FILING + LIKELY)
    case = lone_desk.reply(number, LIKELY.replace("has been", "has not been"))
    assert [each["source"] for each in fact(case)["evidence"]] == ["filing.txt", "reply.txt"]
    assert "suggested" not in fact(case) and "if_suggestions_held" not in case["record"]


def test_a_reply_that_contradicts_a_taken_suggestion_reopens_it(lone_desk):
    number = lone_desk.open(FILING + LIKELY)
    lone_desk.change(number, TAKE)
    case = lone_desk.reply(number, "The end user has not been declared.")
    assert (case["claim"], fact(case)["status"], fact(case)["reopened"]) == (None, "conflicting", True)


def test_a_taken_suggestion_is_in_the_case_set(lone_desk):
    number = lone_desk.open(FILING + LIKELY)
    lone_desk.change(number, TAKE)
    lone_desk.change(number, "confirm", reason="The rest is beside the point")
    lone_desk.change(number, TAKE, 409)
    key = json.loads(zipfile.ZipFile(io.BytesIO(lone_desk.get("schedules/1/case-set").content)).read("gold.jsonl"))
    assert (key["claim"], key["facts"]["end_user_declared"]) == ("EX-05", True)
    assert key["evidence"]["end_user_declared"] == [LIKELY]


def test_prose_under_a_claim_is_ticked_before_confirming(desk):
    number = desk.open(FILING + "The receiving site holds a current site licence.")
    assert desk.get(f"cases/{number}")["facts_to_tick"] == []
    case = desk.declare(number)
    assert [fact(case, each)["prose"] for each in ("sample_only", "site_licence", "per_shipment_kg")] == [1, 1, 0]
    assert case["facts_to_tick"] == ["sample_only"]
    for body in ({}, {"reason": " "}, {"ticked": ["site_licence"]}):
        assert '"ticked": ["sample_only"]' in desk.change(number, "confirm", 422, **body)["error"]
    assert "sample_only" in desk.change(number, "confirm", 404, ticked=["sample_onyl"])["error"]
    assert desk.change(number, "confirm", ticked=["sample_only"])["facts_to_tick"] == []
    event = desk.get(f"cases/{number}/history")[-1]
    assert (event["detail"]["ticked"], event["detail"]["unticked"]) == (["sample_only"], [])
    assert "Ticked" in desk.http.get(f"/cases/{number}/history").text
    assert desk.change(number, "reopen", reason="A second look")["facts_to_tick"] == ["sample_only"]


def test_a_reason_stands_in_for_the_ticks(lone_desk):
    lone_desk.declare(number := lone_desk.open())
    lone_desk.change(number, "confirm", reason="Checked in our own system")
    assert lone_desk.get(f"cases/{number}/history")[-1]["detail"]["unticked"] == ["sample_only"]


def test_a_reviewed_fact_needs_no_tick_until_a_reply_narrows_it(lone_desk):
    lone_desk.declare(number := lone_desk.open())
    lone_desk.change(number, "facts/sample_only/accept")
    case = lone_desk.change(number, "facts/per_shipment_kg/correct", value="10 to 20 kg", reason="By phone")
    assert (case["claim"], case["facts_to_tick"]) == ("EX-05", [])
    assert lone_desk.reply(number, "The largest single shipment is 15 kg.")["facts_to_tick"] == ["per_shipment_kg"]


def test_a_record_that_does_not_say_what_is_prose_has_every_quoted_fact_ticked(root, tmp_path):
    kept = root / "tests/released/0.1.0"
    desk = Desk(f"sqlite:///{shutil.copy(kept / 'desk.sqlite', tmp_path)}")
    token = json.loads((kept / "desk.expected.json").read_text("utf-8"))["token"]
    desk.http = desk.client(headers={"Authorization": f"Bearer {token}"})
    quoted = ["sample_only", "per_shipment_kg", "destination_zone"]
    assert desk.change(1, "reopen", reason="A second look")["facts_to_tick"] == quoted
    desk.change(1, "confirm", 422)
    assert desk.change(1, "facts/packaging/accept")["facts_to_tick"] == quoted
    assert desk.confirm(1)["state"] == "confirmed"
    desk.database.close()


def test_a_quote_to_tick_stays_text(lone_desk):
    number = lone_desk.open(FILING.replace("sample, not", "sample <>, not"))
    lone_desk.declare(number)
    page = lone_desk.http.get(f"/cases/{number}").text
    assert "sample &lt;&gt;, not" in page.partition('class="ticks"')[2].partition("</fieldset>")[0]
