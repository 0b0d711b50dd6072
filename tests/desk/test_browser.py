"""In real Chromium, against a real `liquet serve`."""

import json
import shutil

import pytest
from desks import FILING, LIKELY, PASSWORD, serving
from files import pdf, placed
from pages import drag, file, select, watched
from playwright.sync_api import expect
from waiting import until

from liquet.desk import accounts


@pytest.fixture
def tab(chromium, lone_desk, root, tmp_path):
    """Opens a tab."""
    archive = shutil.copytree(root / "examples/saltmere/archive", tmp_path / "archive")
    with (
        serving(lone_desk.url, "--jobs", 1, "--archive", archive) as (_, http),
        watched(chromium, http.base_url) as opened,
    ):
        yield opened


def test_from_upload_to_confirmed_export(tab):
    page = tab("/")
    page.select_option("#upload [name=schedule]", "northgate")
    page.set_input_files("#upload [type=file] >> nth=0", file("harbour.txt", f"🙂 {FILING}".encode()))
    page.get_by_role("link", name="harbour").click()
    expect(page.locator(".claim")).to_contain_text("No claim")

    page.click("#fact-end_user_declared .line")
    select(page, "name went in our")
    expect(page.locator("#editor [name=quote]")).to_have_value("name went in our")
    page.select_option("#editor [name=value]", "yes")
    page.click("#editor [name=save]")
    expect(page.locator(".claim")).to_contain_text("Claim EX-05")
    page.click('[id="condition-EX-05.c2"] .line')
    expect(page.locator("#dossier .shown")).to_contain_text("12 kg")

    page.keyboard.press("c")
    page.locator("#confirm").get_by_role("checkbox").check()
    page.locator("#confirm").get_by_role("button", name="Confirm").click()
    expect(page.locator("#panel")).to_contain_text("Confirmed by")
    page.get_by_text("More", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the record").click()
    record = json.loads(download.value.path().read_bytes())
    assert (record["claim"], record["confirmed"]["files"][0]["name"]) == ("EX-05", "harbour.txt")
    assert record["reading"]["end_user_declared"]["evidence"][0]["quote"] == "name went in our"


def test_by_keyboard_alone_with_a_what_if(tab, lone_desk):
    page = tab(f"/cases/{lone_desk.open(FILING + LIKELY)}")
    expect(page.locator("#fact-end_user_declared .line")).to_be_focused()
    page.keyboard.press("e")
    expect(page.locator("#editor [name=quote]")).to_have_value(LIKELY)
    page.keyboard.press("y")
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#panel")).to_contain_text("Nothing here is saved")
    expect(page.locator(".claim")).to_contain_text("Claim EX-05")
    page.keyboard.press("Escape")
    expect(page.locator(".claim")).to_contain_text("No claim")
    assert lone_desk.kinds(1) == ["opened", "screened"]
    page.keyboard.press("n")
    expect(page.locator("#fact-end_user_declared")).to_contain_text("Cleared")


def test_taking_a_suggestion_and_ticking_the_prose_by_keyboard(tab, lone_desk):
    filing = FILING.replace("Largest single shipment: 12 kg", "\nThe largest single shipment is 12 kg.\n")
    page = tab(f"/cases/{lone_desk.open(filing + LIKELY)}")
    expect(page.locator("#if-held")).to_contain_text("Not a verdict: the claim would be EX-05")
    expect(page.locator("#fact-end_user_declared .value")).to_contain_text("Suggested: yes")
    page.click("#fact-destination_zone .line")
    page.keyboard.press("g")
    expect(page.locator("#toast")).to_contain_text("no suggestion")
    page.click("#fact-end_user_declared .line")
    page.keyboard.press("g")
    expect(page.locator(".claim")).to_contain_text("Claim EX-05")
    expect(page.locator("#if-held")).to_have_count(0)
    page.click("#fact-end_user_declared .line")
    page.keyboard.press("z")
    expect(page.locator(".claim")).to_contain_text("No claim")
    page.click("#fact-end_user_declared .line")
    page.get_by_role("button", name="Take the suggestion").click()
    expect(page.locator(".claim")).to_contain_text("Claim EX-05")

    page.keyboard.press("c")
    expect(page.locator("#dossier .shown")).to_contain_text("is a sample")
    page.keyboard.press("Space")
    page.fill("#confirm [name=reason]", "In a hurry")  # no stand-in for a tick here
    page.keyboard.press("Enter")
    expect(page.locator("#confirm [value=per_shipment_kg]")).to_be_focused()
    expect(page.locator("#dossier .shown")).to_contain_text("12 kg")
    page.keyboard.press("Space")
    page.locator("#confirm").get_by_role("button", name="Confirm").click()
    expect(page.locator("#panel")).to_contain_text("Confirmed by")
    assert lone_desk.get("cases/1/history")[-1]["detail"]["ticked"] == ["sample_only", "per_shipment_kg"]


def test_a_quote_is_boxed_on_the_page_of_a_pdf_and_can_be_selected_there(tab, lone_desk):
    data = pdf(
        placed((72, 2, "A trial order.")),
        placed((72, 40, "Largest single shipment: 12 kg"), (72, 50, "Next time 40 kg")),
    )
    page = tab(f"/cases/{lone_desk.open(data, 'form.pdf')}")
    page.click("#fact-per_shipment_kg .line")
    expect(page.locator("#dossier rect.shown").first).to_be_in_viewport()
    box, sheet = (page.locator(each).first.bounding_box() for each in ("#dossier rect.shown", "#dossier img >> nth=1"))
    assert (box["x"] - sheet["x"]) / sheet["width"] == pytest.approx(72 / 595, abs=0.02)
    assert (box["y"] - sheet["y"]) / sheet["height"] == pytest.approx(1 - 288 / 842, abs=0.02)
    drag(page, box["x"] + 3, box["x"] + box["width"] - 3, box["y"] + box["height"] / 2)
    expect(page.locator("#editor [name=value]")).to_have_value("12 kg")


def test_the_letter_and_a_reply_that_supersedes(tab, lone_desk):
    page = tab(f"/cases/{lone_desk.open()}/letter")
    assert "The end user has been declared." in page.input_value("textarea")
    page.click("form .primary")
    page.wait_for_url("/cases/1")
    expect(page.locator("#head")).to_contain_text("Awaiting")
    page.keyboard.press("r")
    page.set_input_files("#reply [type=file]", file("reply.txt", b"Largest single shipment: 40 kg"))
    page.get_by_role("button", name="Add and screen").click()
    expect(page.locator("#to-check #fact-per_shipment_kg")).to_contain_text("Conflicting")
    page.click("#fact-per_shipment_kg .line")
    page.keyboard.press("s")
    expect(page.locator("#fact-per_shipment_kg .value")).to_have_text("40 kg")


def test_signing_in_returns_to_the_page(tab, lone_desk):
    lone_desk.open()
    with lone_desk.database.writing() as connection:
        accounts.add(connection, "set-up", "ann", "admin", PASSWORD)
    page = tab("/cases/1")
    page.get_by_label("Name").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("filing")


def test_searching_citing_verifying_and_promoting_in_the_archive(tab):
    page = tab("/archive")
    page.fill("[name=q]", "When are dues payable?")
    page.keyboard.press("Enter")
    expect(page.locator("mark").first).to_have_text("dues")
    page.get_by_role("link", name="harbour-byelaws#p-94cad8").click()
    page.context.grant_permissions(["clipboard-read"])
    page.click("#p-94cad8")
    expect(page.locator("#toast")).to_contain_text("Copied")
    citation = until(lambda: page.evaluate("navigator.clipboard.readText()"))
    assert citation == "rules/harbour-byelaws#p-94cad8"

    page.goto("/archive/verify")
    page.fill("textarea", f'"Harbour dues are payable within sixty days of arrival" [{citation}]')
    page.get_by_role("button", name="Verify").click()
    expect(page.locator("tbody td")).to_have_text(["sixty", "thirty"])

    page.goto("/archive/read/newsletters/1959-03")
    assert "Kittiwake" not in page.content()
    page.get_by_role("link", name="Check its text").click()
    expect(page.locator(".scan img")).to_have_js_property("naturalWidth", 900)
    page.fill("textarea", page.input_value("textarea").replace("tbe sea carne", "the sea came"))
    page.get_by_label("have checked all of it").check()
    page.get_by_role("button", name="Promote").click()
    expect(page.locator("main")).to_contain_text("human-reviewed")
    expect(page.locator("article")).to_contain_text("the sea came over")
