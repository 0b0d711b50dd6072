"""One case in Chromium, from a blank form to its renewal."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

import pypdfium2
import pytest
from icalendar import Calendar
from pages import drop, file
from playwright.sync_api import expect
from samples import SAMPLES, file_case

import liquet
from liquet.forms.write import make_form


@pytest.fixture
def northgate_file():
    return SAMPLES


def follow(page, link):
    """A page's buttons work only once its scripts have loaded."""
    with page.expect_navigation():
        link.click()


def downloaded(page, words):
    with page.expect_download() as saving:
        page.get_by_text(words, exact=True).click()
    return Path(saving.value.path()).read_bytes()


def filled(chromium, folder, form, **answers):
    """By the filer, offline."""
    (path := folder / "form.html").write_bytes(form)
    with chromium.new_context(offline=True) as context:
        (page := context.new_page()).goto(path.as_uri())
        for name, value in answers.items():
            if name == "registered":
                page.check(f"[name=registered][value={value}]")
            else:
                page.fill(f"[name={name}]", value)
        return downloaded(page, "Save my answers")


def mail(subject, answers):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "post@acme.example", "desk@registry.example", subject
    message.set_content("Here are our answers.")
    message.add_attachment(answers, "application", "json", filename="answers.json")
    return message.as_string()


def letter_with_form(page):
    follow(page, page.get_by_role("link", name="Letter", exact=True))
    page.select_option("#sending [name=form]", "html")
    draft = message_from_bytes(downloaded(page, "Save as an e-mail"), policy=policy.default)
    follow(page, page.get_by_role("button", name="I have sent it"))
    expect(page.locator("#head")).to_contain_text("Awaiting filer")
    return draft, next(draft.iter_attachments()).get_payload(decode=True)


def answer(office, page, draft, answers):
    page.goto("/mail")
    drop(page, {"reply.eml": mail(f"Re: {draft['Subject']}", answers)})
    expect(page.locator("#dropped")).to_contain_text("iled")
    office.screen()


def confirm(page):
    page.keyboard.press("c")
    page.click("#confirm .primary")
    expect(page.locator("#panel")).to_contain_text("Confirmed by Ann")


def test_from_a_blank_form_to_a_renewal(lone_office, chromium, tmp_path):
    office, page = lone_office, lone_office.page("Ann", "/")
    blank = make_form(liquet.load_schedule(SAMPLES), "html")
    first = filled(chromium, tmp_path, blank, company="Acme Ltd", quantity="7", ship_date="2024-03-05")
    drop(page, {"shipment.eml": mail("Our shipment", first)})
    expect(page.locator("#case-1")).to_be_visible()
    office.screen()
    follow(page, page.locator("#case-1"))
    expect(page.locator(".claim")).to_contain_text("SMALL still could")

    draft, form = letter_with_form(page)
    assert (draft["To"], b'name="quantity"' in form) == ("post@acme.example", False)
    answer(office, page, draft, filled(chromium, tmp_path, form, registered="yes"))
    page.goto("/cases/1")
    expect(page.locator(".claim")).to_contain_text("Claim SMALL")
    confirm(page)

    follow(page, page.get_by_text("The decision letter is drafted"))
    decision = downloaded(page, "Download")
    page.get_by_role("button", name="I have sent it").click()
    expect(page.get_by_role("status").first).to_contain_text("Ann sent this decision")
    said = " ".join(" ".join(each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(decision)).split())
    assert all(each in said for each in ("Small shipments", "4 March 2025", "31 January 2025"))
    assert office.get("cases/1/sent/2").content == decision

    file_case(office, "second", company="Apex")
    page.goto("/filers")
    follow(page, page.get_by_role("link", name="Acme Ltd"))
    page.get_by_role("button", name="Merge another filer").click()
    page.fill("#merge [name=name]", "Apex")
    page.fill("#merge [name=reason]", "The same company number")
    page.click("#merge .primary")
    expect(page.get_by_text("Also files as")).to_be_visible()
    office.screen()

    follow(page, page.get_by_role("link", name="Due", exact=True))
    assert len(Calendar.from_ical(downloaded(page, "Save as a calendar file")).events) == 2
    follow(page, page.locator("#flagged a"))
    expect(page.locator("#broken-total")).to_contain_text("Yearly quantity is 11 kg")
    page.locator("#broken-total").get_by_text("Let it stand").click()
    page.fill("#let-stand [name=reason]", "The second will be refused")
    page.click("#let-stand .primary")
    expect(page.locator("#broken-total")).to_contain_text("Ann let it stand")

    page.click("#obligation-2 > button")
    page.set_input_files("#met-2 [name=files]", file("return.txt", b"The return"))
    page.click("#met-2 .primary")
    expect(page.locator("#obligation-2")).to_contain_text("return.txt")

    page.click("#term button")
    page.click("#renew .primary")
    page.wait_for_url("**/cases/3")
    office.screen()
    for fact in ("company", "registered"):
        page.click(f"#offered #fact-{fact} .line")
        page.keyboard.press("g")
        expect(page.locator(f"#fact-{fact}")).to_contain_text("Carried over from case 1")
    draft, form = letter_with_form(page)
    answer(office, page, draft, filled(chromium, tmp_path, form, quantity="3", ship_date="2025-03-05"))
    page.goto("/cases/3")
    confirm(page)
    expect(page.locator("#term")).to_contain_text("4 March 2026")
    assert [each["case"] for each in office.get("deadlines")] == [3, 3]
