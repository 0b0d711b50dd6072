"""The work list in Chromium: drops, ticks and the next case."""

from desks import FILING, LIKELY
from pages import drop, held_back
from playwright.sync_api import expect

PICKER = "#upload [name=schedule]"


def schedules_by_case(office):
    return {each["name"]: each["schedule"] for each in office.get("cases")["cases"]}


def test_a_drop_keeps_its_schedule_when_the_picker_changes(office):
    page = office.page("Ann", "/")
    with held_back(page, "**/api/v1/cases") as arrival:
        drop(page, {"a.txt": "One", "b.txt": "Two"})
        arrival()
        page.select_option(PICKER, "uk-audit")
        drop(page, {"c.txt": "Three"})
    expect(page.locator("#drops summary")).to_contain_text(["2 new cases", "1 new case"])
    assert schedules_by_case(office) == {"a": "northgate", "b": "northgate", "c": "uk-audit"}


def test_every_drop_becomes_a_case_or_a_named_refusal(office):
    page = office.page("Ann", "/")
    page.select_option(PICKER, "")
    drop(page, {"a.txt": "One", ".hidden": "x"})
    drop(page, {"b.txt": "Two"})
    expect(page.locator("#waiting")).to_contain_text("a.txt, .hidden, b.txt")
    with held_back(page, "**/api/v1/cases") as arrival:
        page.select_option(PICKER, "northgate")
        arrival()
        drop(page, {"a.txt": "One", "~$c.docx": "x"})
    outcomes = ["1 new case, 1 refused", "1 new case.", "0 new cases, 1 already on the desk, 1 refused"]
    expect(page.locator("#drops summary")).to_contain_text(outcomes)
    expect(page.locator("#drops .error:visible")).to_contain_text([".hidden: ", "~$c.docx: "])
    assert sorted(office.names()) == ["a", "b"]


def test_an_arrow_key_in_the_picker_only_moves(office):
    page = office.page("Ann", "/")
    page.select_option(PICKER, "")
    drop(page, {"a.txt": "One"})
    expect(page.locator(PICKER)).to_be_focused()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#waiting")).to_be_visible()
    picked = page.input_value(PICKER)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("#drops")).to_contain_text("1 new case")
    assert schedules_by_case(office) == {"a": picked} != {"a": "northgate"}


def test_all_one_case_holds_for_one_drop(office):
    page = office.page("Ann", "/")
    page.check("[name=together]")
    drop(page, {"a.txt": "One", "b.txt": "Two"})
    expect(page.locator("[name=together]")).not_to_be_checked()
    drop(page, {"c.txt": "Three", "d.txt": "Four"})
    expect(page.locator("#drops summary")).to_contain_text(["1 new case", "2 new cases"])
    assert (sorted(office.names()), len(office.get("cases/1")["files"])) == (["a", "c", "d"], 2)


def test_the_list_is_refreshed_under_the_focus_and_what_is_typed(lone_office):
    lone_office.open(name="first.txt")
    lone_office.open(FILING + LIKELY, "second.txt", screened=False)
    page = lone_office.page("Ann", "/")
    page.keyboard.type("jx/har")
    page.locator("#list").get_by_role("link", name="Due").focus()
    lone_office.screen()
    expect(page.locator("tbody th")).to_have_text(["second", "first"])
    expect(page.locator("#list").get_by_role("link", name="Due")).to_be_focused()
    expect(page.locator("[name=q]")).to_have_value("har")
    expect(page.get_by_label("Tick first")).to_be_checked()


def test_several_cases_are_assigned_at_once_but_for_one_that_changed(lone_office):
    for name in "abc":
        lone_office.open(name=f"{name}.txt")
    page = lone_office.page("Bob", "/")
    lone_office.change(2, "", assignee="ann")
    page.check("#pick-all")
    page.fill("#assign [name=assignee]", "BOB")
    page.fill("#assign [name=due]", "2031-01-15")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#assign .error")).to_contain_text("Ann: Assigned to Ann")
    expect(page.locator("#assign b")).to_have_text("1 case")
    planned = [(each["assignee"], each["due"]) for each in lone_office.get("cases", sort="name")["cases"]]
    assert planned == [("Bob", "2031-01-15"), ("Ann", None), ("Bob", "2031-01-15")]


def test_the_next_case_is_never_one_that_was_passed(lone_office):
    for name in "abc":
        lone_office.open(name=f"{name}.txt")
    page = lone_office.page("Ann", "/cases/2")
    for address in ("/cases/1", "/cases/3", "/?through"):
        page.keyboard.press("]")
        page.wait_for_url(address)
    expect(page.locator("main")).to_contain_text("You have been through every case")
