"""Accounts, sign-ins that end, and the archive, in Chromium."""

import shutil

import pytest
from desks import PASSWORD
from pages import edit
from playwright.sync_api import expect

from liquet.archive.writing.changes import changing
from liquet.desk import accounts

NOTICE = """---
type: Document
title: Notice
x-liquet-unread: ["page 2: the page is damaged"]
---
## Fees

The **anual** fee is 5 \\* 3 pounds.
"""


@pytest.fixture
def archive_folder(root, tmp_path):
    folder = shutil.copytree(root / "examples/saltmere/archive", tmp_path / "archive")
    (folder / "notice.md").write_text(NOTICE)
    return folder


def sign_in(page):
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")


def test_a_password_set_on_an_old_page_changes_only_the_password(office):
    office.call("POST", "accounts", json={"name": "Cy", "role": "admin", "password": PASSWORD})
    ann, bob = office.page("Ann", "/admin"), office.page("Bob", "/admin")
    ann.get_by_label("Role of Cy").select_option("viewer")
    ann.locator("form", has_text="Cy").get_by_label("Disabled").check()
    ann.locator("form", has_text="Cy").get_by_role("button").click()
    expect(ann.locator(".events")).to_contain_text("Changed Cy: now viewer, disabled")
    bob.get_by_label("New password for Cy").fill("another long password")
    bob.keyboard.press("Enter")
    expect(bob.locator(".events")).to_contain_text("Changed Cy: new password")
    with office.database.reading() as connection:
        assert accounts.listed(connection)[-1] == {
            "name": "Cy",
            "role": "viewer",
            "disabled": True,
            "has_password": True,
        }


def test_correcting_a_typo_keeps_the_warning_and_every_sign_as_typed(office):
    page = office.page("Ann", "/archive/check?id=notice")
    text = page.input_value("textarea")
    assert "5 * 3" in text
    page.fill("textarea", text.replace("anual", "annual").replace("pounds", "pounds *each* <b>"))
    page.get_by_label("have checked all of it").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("article")).to_contain_text("The annual fee is 5 * 3 pounds *each* <b>.")
    expect(page.locator("article strong")).to_have_text("annual")
    expect(page.locator("main")).to_contain_text("Not read: page 2")


def test_a_text_to_verify_and_a_search_outlive_a_sign_in(office):
    page, text = office.page("Ann", "/archive/verify"), '"Harbour dues are payable within sixty days of arrival"'
    page.fill("textarea", text)
    office.end_sign_ins()
    page.get_by_role("button", name="Verify").click()
    sign_in(page)
    expect(page.locator("tbody td")).to_have_text(["sixty", "thirty"])
    expect(page.locator("textarea")).to_have_value(text)
    office.end_sign_ins()
    page.goto("/archive?q=dues+%26+fees&tier=A")
    sign_in(page)
    expect(page.locator("[name=q]")).to_have_value("dues & fees")


def test_a_correction_outlives_a_sign_in(lone_office):
    lone_office.open()
    page = lone_office.page("Ann", "/cases/1")
    edit(page, "per_shipment_kg", "7 kg")
    lone_office.end_sign_ins()
    page.keyboard.press("Enter")
    sign_in(page)
    expect(page.locator("#fact-per_shipment_kg .value")).to_contain_text("7 kg")


def test_promoting_while_the_archive_is_being_changed_is_refused_and_can_be_repeated(office, archive_folder):
    page = office.page("Ann", "/archive/check?id=newsletters/1959-03")
    page.get_by_label("are as printed").check()
    page.get_by_label("have checked all of it").check()
    with changing(archive_folder):  # as `archive add` does for as long as it runs
        page.get_by_role("button", name="Promote").click()
        expect(page.locator("main .error")).to_contain_text("is changing the archive")
    page.get_by_role("button", name="Promote").click()
    expect(page.locator("main")).to_contain_text("human-reviewed")
