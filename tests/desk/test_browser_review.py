"""No work on a case is lost or misfiled in Chromium, whoever else is at it."""

import io
import json
import re
import zipfile

import pytest
from desks import FILING, LIKELY
from files import pdf, placed
from pages import correct, drag, edit, file, held_back, seen_by, select
from playwright.sync_api import expect
from waiting import until

WEIGHT = "per_shipment_kg"


def reading(office, name=WEIGHT):
    return office.get("cases/1")["record"]["reading"][name]


def both(office):
    office.open()
    return office.page("Ann", "/cases/1"), office.page("Bob", "/cases/1")


def add_version(page, text):
    page.goto("/schedules")
    page.set_input_files("[type=file]", file("new.yaml", text.encode()))
    page.get_by_role("button", name="Add", exact=True).click()
    page.wait_for_url("/schedules/*")


def move(office, page):
    page.goto("/cases/1")
    page.get_by_role("button", name="Move this case").click()
    screened(office, page)


def screened(office, page):
    expect(page.locator("#panel")).to_contain_text("being screened")
    office.screen()
    expect(page.locator(".claim")).to_be_visible()
    seen_by(page)


def test_a_reply_from_another_is_told_and_the_input_stays(office):
    ann, bob = both(office)
    edit(bob, WEIGHT, "7 kg")
    ann.keyboard.press("r")
    ann.set_input_files("#reply [type=file]", file("answer.txt", b"The zinc is in ampoules."))
    ann.get_by_role("button", name="Add and screen").click()
    expect(ann.locator("#panel")).to_contain_text("being screened")
    bob.click("#editor [name=save]")
    expect(bob.locator("#editor .error")).to_contain_text("Ann: Added answer.txt")
    screened(office, bob)
    expect(bob.locator("#dossier")).to_contain_text("The zinc is in ampoules.")
    expect(bob.locator("#editor [name=value]")).to_have_value("7 kg")
    bob.click("#editor [name=save]")
    expect(bob.locator("#editor")).to_be_hidden()
    assert reading(office)["attested"] == {"by": "Bob", "reason": "By phone"}


def test_a_what_if_does_not_stand_for_having_seen_anothers_change(office):
    ann, bob = both(office)
    correct(ann, WEIGHT, "5 kg")
    edit(bob, WEIGHT, "7 kg")
    bob.click("#editor [name=suppose]")
    expect(bob.locator("#supposing")).to_be_visible()
    edit(bob, WEIGHT, "7 kg")
    bob.click("#editor [name=save]")
    expect(bob.locator("#editor .error")).to_contain_text("Ann: Entered")
    assert reading(office)["value"] == 5


@pytest.mark.parametrize("waits_for_the_refusal", [False, True])
def test_undoing_twice_on_an_old_page_undoes_nothing(office, waits_for_the_refusal):
    office.open()
    bob = office.page("Bob", "/cases/1")
    correct(bob, WEIGHT, "7 kg")
    correct(office.page("Ann", "/cases/1"), WEIGHT, "5 kg")
    bob.clock.install()
    bob.clock.pause_at("2100-01-01")
    answers = []
    bob.on("response", lambda each: each.url.endswith("/revert") and answers.append(each.status))
    bob.keyboard.press("z")
    if waits_for_the_refusal:
        expect(bob.locator(f"#fact-{WEIGHT} .value")).to_contain_text("5 kg")
    bob.keyboard.press("z")
    bob.evaluate("import('/static/case/server.js').then(({ inTurn }) => inTurn(() => {}))")
    expect(bob.locator("#conflict")).to_contain_text("Ann: Entered")
    assert (answers, reading(office)["value"]) == ([409, 409], 5)


def test_corrections_outlive_a_rewording_and_the_admin_is_asked_once(office, northgate_file):
    for name in ("filing.txt", "second.txt"):
        office.declare(number := office.open(name=name))
        office.change(number, "facts/packaging/correct", value="ampoule", reason="Seen")
    text = northgate_file.read_text().replace("user has been declared.", "user has been named.")
    page = office.page("Ann", "/")
    add_version(page, text.replace("      ampoule:", "      crate: [crate]\n      ampoule:"))
    expect(page.locator("#rewordings .ruled")).to_have_count(1)
    move(office, page)
    expect(page.locator("#to-check #fact-end_user_declared")).to_contain_text("Reworded")
    assert (reading(office, "end_user_declared")["value"], reading(office, "packaging")["value"]) == (True, "ampoule")
    page.goto("/schedules/2")
    page.get_by_role("button", name="It means the same").click()
    expect(page.locator("#rewordings")).to_contain_text("The same meaning")
    office.change(2, "move")
    office.screen()
    assert [office.get(f"cases/{each}")["claim"] for each in (1, 2)] == ["EX-05"] * 2
    assert not any("end_user_declared" in office.get(f"cases/{each}")["facts_to_check"] for each in (1, 2))


def test_a_new_label_has_the_case_read_again(office, northgate_file, northgate):
    office.open(FILING.replace("Largest single shipment", "Tally"))
    page = office.page("Ann", "/cases/1")
    expect(page.locator(f"#fact-{WEIGHT} .value")).not_to_have_text("12 kg")
    add_version(page, northgate_file.read_text().replace(f"label: {northgate.facts[WEIGHT].label}", "label: Tally"))
    expect(page.locator("#rewordings")).to_have_count(0)
    move(office, page)
    expect(page.locator(f"#fact-{WEIGHT} .value")).to_have_text("12 kg")


def test_decisions_come_back_with_the_file_that_they_rest_on(office):
    office.declare(office.open())
    office.reply(1, "Packaging: ampoule")
    page = office.page("Ann", "/cases/1")
    for verb, claim in (("Set aside", "No claim"), ("Restore", "Claim EX-05")):
        page.locator(".file").first.get_by_role("button", name=verb).click()
        page.keyboard.type("Sent in error\n")
        screened(office, page)
        expect(page.locator(".claim")).to_contain_text(claim)
    assert reading(office, "end_user_declared")["reviewed"]["by"] == "Ann"


def test_a_reason_typed_while_a_save_is_on_its_way_is_only_a_reason(office):
    office.declare(office.open())
    page = office.page("Ann", "/cases/1")
    page.click(f"#fact-{WEIGHT} .line")
    with held_back(page, "**/accept") as arrival:
        page.keyboard.type("acno need")
        arrival()
    expect(page.locator(f"#fact-{WEIGHT}")).to_contain_text("Accepted")
    page.keyboard.type(" to ask again")
    expect(page.locator("#confirm [name=reason]")).to_have_value("no need to ask again")
    page.check("#confirm [type=checkbox]")
    page.locator("#confirm").get_by_role("button", name="Confirm").click()
    expect(page.locator("#panel")).to_contain_text("Confirmed by")
    assert office.kinds(1)[3:] == ["fact_accepted", "confirmed"]


def test_a_value_that_the_words_do_not_name_is_the_reviewers_reading(office):
    office.open(FILING + "It all goes by lorry, and is packed in an ampoule for the trip.")
    page = office.page("Ann", "/cases/1")
    for fact, words, value, badge in [
        ("end_user_declared", "went in our ledger", "yes", "Reviewer's reading"),
        ("transport_mode", "It all goes", "rail", "Reviewer's reading"),
        ("packaging", "an ampoule for the trip", "ampoule", "Corrected"),
    ]:
        page.click(f"#fact-{fact} .line")
        select(page, words)
        expect(page.locator("#editor [name=quote]")).to_have_value(words)
        page.select_option("#editor [name=value]", value)
        page.click("#editor [name=save]")
        expect(page.locator(f"#fact-{fact} .badge")).to_contain_text(badge)
        expect(page.locator("#editor")).to_be_hidden()
    office.change(1, "confirm", reason="Done")
    assert "Ann&#39;s reading of the quote" in office.get("cases/1/export", format="html").text
    key = json.loads(zipfile.ZipFile(io.BytesIO(office.get("schedules/1/case-set").content)).read("gold.jsonl"))
    assert (key["facts"]["transport_mode"], key["evidence"]["end_user_declared"]) == ("rail", ["went in our ledger"])


def test_the_editor_and_the_row_are_one_and_each_fact_keeps_its_draft(office):
    office.open()
    page = office.page("Ann", "/cases/1")
    edit(page, WEIGHT, "7 kg")
    page.click("#fact-packaging .line")
    expect(page.locator("#editor [name=fact]")).to_have_value("packaging")
    expect(page.locator("#editor [name=reason]")).to_have_value("")
    page.keyboard.press("j")
    assert page.get_attribute(".current", "data-facts") == page.input_value("#editor [name=fact]") != "packaging"
    page.select_option("#editor [name=fact]", WEIGHT)
    expect(page.locator(".current")).to_have_id(f"fact-{WEIGHT}")
    page.click("#editor [name=save]")
    expect(page.locator("#editor")).to_be_hidden()
    assert (reading(office)["value"], office.kinds(1)[2:]) == (7, ["fact_entered"])


def test_a_negative_mass_is_refused(office):
    office.open()
    page = office.page("Ann", "/cases/1")
    edit(page, WEIGHT, "-7 kg")
    page.keyboard.press("Enter")
    expect(page.locator("#editor .error")).to_contain_text("cannot be negative")
    assert reading(office)["value"] == 12


def test_moving_open_cases_moves_those_not_screened(office, northgate_file):
    office.open(b"%PDF-1.7 broken", "broken.pdf")
    office.open(name="queued.txt", screened=False)
    page = office.page("Ann", "/")
    add_version(page, northgate_file.read_text() + "# amended\n")
    page.get_by_role("button", name="Move them").click()
    expect(page.get_by_role("button", name="Move them")).to_have_count(0)
    office.screen()
    assert [each["schedule_version"] for each in office.get("cases")["cases"]] == [2, 2]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the YAML").click()
    assert download.value.path().read_text() == northgate_file.read_text() + "# amended\n"


def test_keys_pressed_faster_than_they_are_saved_all_count(lone_office):
    lone_office.open()
    page = lone_office.page("Ann", "/cases/1")
    with held_back(page, "**/accept") as arrival:
        for fact in (WEIGHT, "destination_zone", "sample_only"):
            page.click(f"#fact-{fact} .line")
            page.keyboard.press("a")
        page.keyboard.press("h")
        arrival()
    page.wait_for_url("/cases/1/history")
    assert lone_office.kinds(1)[2:] == ["fact_accepted"] * 3


def test_a_dialog_keeps_its_input_and_changes_only_what_was_typed(lone_office):
    lone_office.open()
    page = lone_office.page("Bob", "/cases/1")
    page.get_by_role("button", name="Unassigned").click()
    page.fill("#plan [name=assignee]", "bob")
    lone_office.change(1, "", due="2031-01-15")
    page.keyboard.press("Enter")
    expect(page.locator("#plan .error")).to_contain_text("Ann: Due on")
    seen_by(page)
    page.keyboard.press("Enter")
    expect(page.locator("#head")).to_contain_text("Bob, due 15 January 2031")


def test_a_letter_can_be_sent_or_drafted_again_after_the_case_changes(lone_office):
    lone_office.open(FILING + LIKELY)
    page = lone_office.page("Bob", "/cases/1/letter")
    first = page.input_value("textarea")
    lone_office.change(1, "facts/end_user_declared/take-suggestion")
    page.get_by_role("button", name="I have sent it").click()
    expect(page.locator("#refusal")).to_contain_text("Ann: Took the suggestion")
    expect(page.locator("#sending")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator("textarea")).to_have_value(first)
    page.get_by_role("button", name="Draft it again").click()
    expect(page.locator("textarea")).not_to_have_value(first)
    page.keyboard.press("Control+z")
    page.get_by_role("button", name="I have sent it").click()
    page.wait_for_url("/cases/1")
    assert lone_office.get("cases/1/history")[-1]["detail"]["letter"] == first.strip()


def test_a_page_that_is_turned_and_zoomed_can_still_be_selected_on(lone_office):
    lone_office.open(pdf(placed((72, 2, "Largest single shipment: 12 kg"))), "form.pdf")
    page = lone_office.page("Ann", "/cases/1")
    page.click(f"#fact-{WEIGHT} .line")
    upright = page.locator(".face").bounding_box()
    page.keyboard.type("o-")
    turned = page.locator(".face").bounding_box()
    assert turned["width"] == pytest.approx(0.75 * upright["width"], abs=3)
    assert turned["width"] / turned["height"] == pytest.approx(842 / 595, abs=0.02)
    page.get_by_role("button", name="Turn page 1").click()
    page.locator("rect.shown").scroll_into_view_if_needed()
    box = page.locator("rect.shown").bounding_box()
    drag(page, box["x"] + 3, box["x"] + box["width"] - 3, box["y"] + box["height"] / 2)
    expect(page.locator("#editor [name=value]")).to_have_value("12 kg")


def test_selected_words_go_with_the_choice_of_fact_and_are_not_confirmed_over(lone_office):
    lone_office.open()
    page = lone_office.page("Ann", "/cases/1")
    page.click("#fact-end_user_declared .line")
    select(page, "12 kg")
    page.select_option("#editor [name=fact]", "annual_quantity_kg")
    expect(page.locator("#editor [name=value]")).to_have_value("12 kg")
    expect(page.locator(".drafted")).to_have_id("fact-annual_quantity_kg")
    page.click("#fact-end_user_declared .line")
    expect(page.locator("#editor [name=quote]")).to_have_value("")
    page.keyboard.type("c\n")
    expect(page.locator("#confirm .error")).to_contain_text("First save or cancel what you typed for: Annual quantity")


def test_a_save_that_fails_keeps_the_page_from_being_left(lone_office):
    lone_office.open()
    page, held = lone_office.page("Ann", "/cases/1"), []
    page.route("**/clear", lambda route: held.append(route))
    page.click(f"#fact-{WEIGHT} .line")
    page.keyboard.type("nh")
    until(lambda: page.evaluate("1") and held)[0].abort()
    expect(page.locator("#toast")).to_contain_text("did not answer")
    assert page.url.endswith("/cases/1")


def test_a_value_beside_a_condition_says_whose_it_is(lone_office):
    filing = "Financial year start: 1 October 2025\nBalance sheet date: 30 September 2026"
    page = lone_office.page("Ann", "/")
    lone_office.call("POST", "cases", data={"schedule": "uk-audit"}, files={"files": ("note.txt", filing)})
    lone_office.screen()
    page.goto("/cases/1")
    expect(page.locator('[id="condition-SMALL.covered"] .value')).to_have_text("Balance sheet date: 30 September 2026")
    expect(page.locator('[id="condition-SMALL.size"] .value span').last).to_have_text(re.compile(r"and \d+ more"))
