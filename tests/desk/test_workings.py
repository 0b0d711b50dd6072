"""A fact that is worked out, on the desk."""

import io
import json
import zipfile

import pytest

FILING = "Year start: 1 April 2020\nModes of transport: road\nLorries: 3\n\nThe carrier owns 4 vans.\n"


@pytest.fixture
def desk(lone_desk_for, root):
    return lone_desk_for(root / "tests/schedule/carriers.yaml")


def opened(desk, text=FILING):
    answer = desk.call("POST", "cases", data={"schedule": "carriers"}, files={"files": ("filing.txt", text)})
    desk.screen()
    return answer["cases"][0]["id"]


def fleet(case):
    return case["record"]["reading"]["fleet"]


def test_the_total_follows_a_corrected_part(desk):
    number = opened(desk)
    assert "Worked out as vans + lorries: 4 + 3 = 7." in desk.http.get(f"/cases/{number}").text
    case = desk.change(number, "facts/vans/correct", value="40", reason="Counted")
    assert (fleet(case)["value"], fleet(case)["attested"]["reason"], case["claim"]) == (43, "Vans: Counted", None)
    assert fleet(desk.change(number, "facts/vans/clear")) == {"status": "not_stated"}
    assert fleet(desk.change(number, "facts/vans/revert"))["value"] == 7


@pytest.mark.parametrize(
    ("action", "body", "value"),
    [("accept", {}, 7), ("correct", {"value": "9", "reason": "Seen"}, 9), ("clear", {}, None)],
)
def test_a_decision_on_the_total_stands(desk, action, body, value):
    number = opened(desk)
    desk.change(number, f"facts/fleet/{action}", **body)
    case = desk.change(number, "facts/vans/correct", value="40", reason="Counted")
    assert (fleet(case).get("value"), "working" in fleet(case)) == (value, action == "accept")
    assert [each["kind"] for each in case["record"]["flags"]] == ["working"] * bool(value)
    case = desk.change(number, "facts/fleet/revert")
    assert (fleet(case)["value"], case["record"]["flags"]) == (43, [])


def test_parts_may_come_in_different_rounds_and_a_reply_may_give_the_total(desk):
    number = opened(desk, "Vans: 4")
    assert fleet(desk.reply(number, "Lorries: 3"))["value"] == 7
    total = fleet(desk.reply(desk_case := opened(desk), "Vehicles: 8"))
    assert (total["status"], total["value"], "working" in total) == ("stated", 8, False)
    assert len(desk.get(f"cases/{desk_case}")["record"]["flags"]) == 1


def test_a_part_from_prose_is_ticked_and_a_doubtful_one_is_checked(desk):
    assert desk.get(f"cases/{opened(desk)}")["facts_to_tick"] == ["vans"]
    for text in ("Drivers: 9\nDrivers: 40", "The carrier employs 9 drivers on the coast."):
        number = opened(desk, f"Year start: 1 April 2020\nReserves: 3\n\n{text}")
        assert desk.get(f"cases/{number}")["facts_to_check"] == ["drivers"]


def test_what_if_a_part_differed(desk):
    number = opened(desk)
    for supposed, value in (({"vans": "40"}, 43), ({"vans": None}, None), ({"fleet": None}, None)):
        record = desk.call("POST", f"cases/{number}/what-if", json={"facts": supposed})
        assert record["reading"]["fleet"].get("value") == value


def test_a_reviewer_gives_several_choices(desk):
    number = opened(desk)
    case = desk.change(number, "facts/modes/correct", value="lorry and air", reason="By telephone")
    assert (case["record"]["reading"]["modes"]["value"], case["claim"]) == (["air", "road"], None)
    refusal = desk.change(number, "facts/modes/correct", 422, value="road or air", reason="Unsure")
    assert "road, rail, air, inland_water" in refusal["error"]


def test_an_exported_key_has_the_parts_and_is_sound(desk, run, tmp_path):
    desk.confirm(opened(desk))
    (tmp_path / "set.zip").write_bytes(data := desk.get("schedules/carriers/case-set").content)
    key = json.loads(zipfile.ZipFile(io.BytesIO(data)).read("gold.jsonl"))
    assert (key["facts"]["fleet"], key["facts"]["vans"], key["claim"]) == (None, 4, "SMALL")
    assert run("eval", "check", "set.zip").returncode == 0
