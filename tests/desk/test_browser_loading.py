"""A page whose scripts come late, or never."""

import re
from importlib.resources import files

import pytest
from desks import FILING, LIKELY
from pages import held_back
from playwright.sync_api import TimeoutError, expect


def tags(name):
    templates = (files("liquet.web") / "templates").iterdir()
    return [tag for each in templates for tag in re.findall(rf"<{name}\b[^>]*>", each.read_text("utf-8"))]


def test_nothing_can_be_clicked_before_it_works(lone_office):
    page = lone_office.page("Ann", "/")
    shortcuts = page.get_by_role("button", name="Shortcuts")
    with held_back(page, "**/keys.js") as arrival:
        page.goto("/due", wait_until="commit")
        arrival()
        with pytest.raises(TimeoutError):
            shortcuts.click(timeout=1000)
    shortcuts.click()
    expect(page.locator("#keys")).to_be_visible()


def test_a_letter_sent_without_scripts_stays_on_the_page_and_out_of_the_address(lone_office):
    lone_office.open(FILING + LIKELY)
    page = lone_office.page("Ann", "/")
    page.route("**/*.js", lambda route: route.abort())
    page.goto("/cases/1/letter")
    page.fill("textarea", "Dear Ms Quill")
    page.get_by_role("button", name="I have sent it").click()
    expect(page.locator("textarea")).to_have_value("Dear Ms Quill")
    assert page.url.endswith("/cases/1/letter")


def test_every_script_holds_its_page_back():
    assert {'blocking="render"' in tag for tag in tags("script")} == {True}


def test_every_form_names_its_method():
    """With none, a browser puts the fields in the address. A form that a script sends has the method `dialog`."""
    assert {" method=" in tag for tag in tags("form")} == {True}
