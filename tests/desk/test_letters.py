import io
import re
import time
import zipfile
from email import message_from_bytes, policy

import pytest
from archives import write
from click.testing import CliRunner
from desks import FILING, Desk
from filling import control, edited
from sqlalchemy import text

import liquet
from liquet.archive.files.anchors import anchor_of
from liquet.cli.desk import desk as desk_commands
from liquet.desk.cases.case import Case
from liquet.desk.jobs.worker import Worker
from liquet.desk.letters import decision, template
from liquet.desk.letters.letter import Letter
from liquet.desk.storage import integrity
from liquet.documents.load import load_bytes
from liquet.errors import LiquetError
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.options import Options

SAMPLES = """
format: 1
id: samples
authority: An invented rule.
filings: {filer: company}
facts:
  company: {type: text}
  quantity: {type: number, unit: kg}
  start: {type: date, label: Start date}
  sealed: {type: boolean, statement: The sample is sealed.}
  abroad: {type: boolean}
derived:
  yearly: {sum: quantity, over: filings}
scope:
  - {id: home, text: It stays at home, fact: abroad, is: false}
exemptions:
  - id: SMALL
    title: Small samples
    term: {from: start, until: start + 1 year - 1 day}
    obligations: [{text: Send the return, due: end_of_year(start) + 1 month}]
    conditions:
      - {id: total, text: At most 10 kg in all, source: s. 4, fact: yearly, at_most: 10 kg}
      - {id: sealed, text: It is sealed, fact: sealed, is: true}
"""


@pytest.fixture
def samples(lone_desk_for, tmp_path):
    (tmp_path / "samples.yaml").write_text(SAMPLES)
    return lone_desk_for(tmp_path / "samples.yaml")


def filing(desk, name, **fields):
    lines = "".join(f"{label}: {value}\n" for label, value in ({"Abroad": "no"} | fields).items())
    opened = desk.call("POST", "cases", data={"schedule": "samples"}, files={"files": (f"{name}.txt", lines)})
    desk.screen()
    return opened["cases"][0]["id"]


def decided(desk, case):
    desk.change(case, "confirm", reason="PRIVATE")
    return desk.get(f"cases/{case}/decision")


def words_in(name, data):
    return " ".join(load_bytes(name, data).documents[0].text.split())


def test_each_outcome_is_told_with_only_what_the_record_has(samples):
    claimed = filing(samples, "first", Company="Acme", Quantity="4 kg", **{"Start date": "2027-03-01"})
    samples.call("GET", f"cases/{claimed}/decision", 409)
    samples.change(claimed, "facts/sealed/correct", value="yes", reason="PRIVATE call")
    letter = decided(samples, claimed)["text"]
    for said in (
        "qualifies for this exemption: Small samples (SMALL).",
        "Its first day is 1 March 2027. Its last day is 29 February 2028.",
        "- Send the return.\n  The last day for this is 31 January 2028.",
        "- Met: At most 10 kg in all (s. 4).\n  Quantity: 4 kg. Your filing says “Quantity: 4 kg”.",
        "Sealed: yes. We entered this ourselves.",
    ):
        assert said in letter
    assert "PRIVATE" not in letter and "differ" not in letter

    silent = decided(samples, filing(samples, "silent", Company="Birch", Quantity="1 kg"))
    assert (silent["outcome"], "This is not a refusal." in silent["text"]) == ("open", True)
    assert "We did not find this in your filing: sealed." in silent["text"] and "1. Is this true?" in silent["text"]
    outside = decided(samples, filing(samples, "outside", Company="Cole", Quantity="1 kg", Abroad="yes"))
    assert "Our rules do not cover your case, so we have not decided it." in outside["text"]
    assert not any(each in silent["text"] + outside["text"] for each in ("Not met", "does not qualify", "Sealed: no"))

    # A filing with no filer may count in anybody's total, and may be anybody's.
    filing(samples, "rival", Quantity="777 kg")
    undecided = decided(samples, filing(samples, "fourth", Company="Dunn", Quantity="3 kg", Sealed="yes"))
    refused = decided(samples, over := filing(samples, "second", Company="Acme", Quantity="7 kg", Sealed="yes"))
    assert "rival" in str(samples.get(f"cases/{over}")["record"]["totals"])
    assert (undecided["outcome"], refused["outcome"]) == ("open", "no claim")
    assert "this filing (7 kg) and first (4 kg). Together they come to 11 kg." in refused["text"]
    assert "This would have to become true: At most 10 kg in all." in refused["text"]
    assert not any(each in undecided["text"] + refused["text"] for each in ("rival", "777", "780", "788", "may also"))

    samples.call("POST", f"cases/{claimed}/renew")
    samples.screen()
    renewal = samples.get(f"cases/{over + 1}/letter")
    assert "first" in renewal["subject"] and "on 29 February 2028" in renewal["text"]
    [form] = drafted(samples, over + 1, text=renewal["text"]).iter_attachments()
    assert "Start date" in words_in("a.pdf", form.get_content())
    assert samples.change(over + 1, "letter", text=renewal["text"], after_round=0)["state"] == "awaiting_filer"


def test_nothing_for_a_filer_names_a_filing_that_may_be_anothers(samples):
    def everything(case):
        asking = samples.get(f"cases/{case}/letter")["text"]
        form = samples.call("POST", f"cases/{case}/letter/form", json={"text": asking, "form": "docx"}).content
        return asking + words_in("a.docx", form) + decided(samples, case)["text"]

    filing(samples, "rival", Company="Acme Inc", Quantity="7.25 kg")
    similar = filing(samples, "first", Company="Acme Ltd", Quantity="4 kg")
    assert "rival" in samples.get(f"cases/{similar}")["record"]["totals"][0]["text"]
    assert not re.search(r"rival|Acme Inc|\.25", everything(similar))

    names = {"schedule": "samples", "name": "Acme Inc", "reason": "So it seemed"}
    samples.call("POST", "filers/merge", json=names | {"into": "Acme Ltd"})
    merged = filing(samples, "second", Company="Acme Ltd", Quantity="1 kg", Sealed="yes")
    assert "rival (7.25 kg)" in decided(samples, merged)["text"]
    samples.call("POST", "filers/separate", json=names)
    assert not re.search(r"rival|\.25", samples.get(f"cases/{merged}/decision")["text"])


@pytest.mark.parametrize("screened_with_it", [True, False])
def test_a_rules_words_are_quoted_only_while_they_are_public(new_url, tmp_path, screened_with_it):
    rule = "No sample shall leave its seal."
    write(root := tmp_path / "archive", "law", rule)
    (tmp_path / "s.yaml").write_text(SAMPLES.replace("s. 4", f'"law#{anchor_of(rule)}"'))
    desk = Desk(new_url("sqlite"), tmp_path / "s.yaml", archive=liquet.Archive(root))
    desk.call("POST", "cases", data={"schedule": "samples"}, files={"files": ("a.txt", "Quantity: 11 kg\nAbroad: no")})
    Worker(desk.database, Options(ReaderChoice("fields"), archive=root if screened_with_it else ())).drain()
    assert rule in decided(desk, 1)["text"]
    with desk.database.reading() as connection:
        assert rule not in decision.draft(Case(connection, 1), "Ann", None).text
    write(root, "law", rule, x_liquet_access="restricted")
    assert rule not in desk.get("cases/1/decision")["text"] + desk.http.get("/cases/1/decision").text
    desk.database.close()


def drafted(desk, case, **body):
    return message_from_bytes(desk.call("POST", f"cases/{case}/letter/email", json=body).content, policy=policy.default)


def test_what_was_sent_is_kept_byte_for_byte_and_outlasts_a_reopening(lone_desk, monkeypatch):
    desk = lone_desk
    desk.declare(case := desk.open())
    first = decided(desk, case)
    assert "End user declared: yes. That is our reading of “The buyer's name went in our ledger" in first["text"]
    wording, saved = first["text"] + "\nWith thanks <b>& regards", {}
    for kind in ("pdf", "docx", "eml"):
        saved[kind] = desk.call("POST", f"cases/{case}/decision/draft", json={"text": wording, "format": kind}).content
        assert "With thanks <b>& regards" in words_in(f"a.{kind}", saved[kind])
    later = time.time() + 3600
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        for kind in saved:
            desk.change(case, "decision", text=wording, format=kind)
    desk.change(case, "reopen", reason="PRIVATE")
    desk.change(case, "decision", 409, text=wording)
    second = decided(desk, case)
    assert "This letter replaces the decision that we sent on" in second["text"]
    desk.change(case, "decision", 409, text=wording, confirmation=first["confirmation"])
    version = desk.get(f"cases/{case}")["version"]
    desk.call("POST", f"cases/{case}/decision/file", data={"version": version}, files={"file": ("signed.tif", b"ink")})
    assert [each["confirmation"] for each in desk.get(f"cases/{case}/sent")] == [1, 1, 1, 2]
    kept = [desk.get(f"cases/{case}/sent/{number}").content for number in (1, 2, 3, 4)]
    assert kept == [*saved.values(), b"ink"] and desk.kinds(case).count("decision_sent") == 4
    pack = zipfile.ZipFile(io.BytesIO(desk.get(f"cases/{case}/export", format="zip").content))
    assert set(kept) <= {pack.read(name) for name in pack.namelist() if name.startswith("sent/")}
    assert "signed.tif" in desk.http.get(f"/cases/{case}/decision").text
    with desk.database.writing() as connection:
        assert list(integrity.faults(connection)) == []
        connection.execute(text("DROP TRIGGER blobs_unchanged"))
        connection.execute(text("UPDATE blobs SET data = x'00' WHERE length(data) = 3"))
        assert ["signed.tif was altered" in each for each in integrity.faults(connection)] == [True]


def test_a_short_form_has_the_letters_questions_and_comes_back_as_a_reply(lone_desk):
    case = lone_desk.open(f"From: Ola <ola@example.org>\nSubject: Trial\n\n{FILING}", "mail.eml")
    whole = lone_desk.get(f"cases/{case}/letter", form="docx")["text"]
    wording = whole[: whole.index("\n2. ")]
    assert "the attached form" in wording
    [attached] = drafted(lone_desk, case, text=wording, form="docx").iter_attachments()
    form = lone_desk.call("POST", f"cases/{case}/letter/form", json={"text": wording, "form": "docx"}).content
    assert form == attached.get_content() and "Annual quantity" not in words_in("a.docx", form)
    lone_desk.change(case, "letter", 422, text=wording, to="ola at example")
    lone_desk.change(case, "letter", text=wording, form="docx", to="Kari <kari@example.org>")
    assert lone_desk.get(f"cases/{case}/sent/1").content == form

    def say_yes(root):
        box = control(root, "end_user_declared")
        [each.getparent().remove(each) for each in list(box.iter("{*}showingPlcHdr"))]
        box.find(".//{*}t").text = "Yes"

    assert lone_desk.reply(case, edited(form, say_yes), "Questions.docx")["claim"] == "EX-05"
    letter = decided(lone_desk, case)
    assert letter["to"] == "kari@example.org" and "Your filing says “Yes” (on our form)." in letter["text"]


@pytest.mark.parametrize(
    ("wording", "told"),
    [
        ("{outcome}\n\n{reasns}", "Line 3: there is no gap named {reasns}. Did you mean"),
        ("{outcome} {filing.__class__}", "no gap named"),
        ("{outcome} {{ 9 ** 9 ** 9 }}", "stands alone"),
        ("{outcome} {if open} Wait.", "must open a paragraph"),
        ("{outcome}\n\n{if refused} Appeal.", "is not {if claim}, {if no claim} or {if open}"),
        ("{if claim} {outcome}\n\nRefused.", "Every letter must give its outcome"),
        ("{outcome}" + "{reasons}" * 11, "more than 10 times"),
        ("{outcome}" + "x" * 20_000, "limit of 20,000"),
    ],
    ids=range(8),
)
def test_a_mistake_in_a_template_is_named(wording, told):
    with pytest.raises(LiquetError) as refusal:
        template.checked(wording)
    assert told in str(refusal.value)


def test_a_template_and_the_letters_from_the_command_line(lone_desk, tmp_path, monkeypatch):
    def command(*arguments):
        done = CliRunner().invoke(desk_commands, list(arguments), env={"LIQUET_DATABASE_URL": lone_desk.url})
        return done.output + str(done.exception or "")

    monkeypatch.chdir(tmp_path)
    case, path = lone_desk.open(name="{reviewer}.txt"), "letter-templates/northgate"
    assert "Recorded" in command("letter", "1", "--out", "ask.eml", "--form", "html", "--sent", "--to", "a@b.example")
    wording = "{filing}: {outcome}\r\n\r\n# Term\r\n{term}\r\n\r\n{if open} Write again.\r\n\r\n{if no claim} Appeal."
    (tmp_path / "own.txt").write_bytes(wording.encode("utf-16"))
    assert "=== no claim ===" in command("letter-template", "northgate", "--set", "own.txt")
    lone_desk.call("PUT", path, 422, json={"text": "{nothing}"})
    letter = decided(lone_desk, case)["text"]
    assert letter.startswith("{reviewer}: We cannot yet say") and letter.endswith("(EX-07).\n\nWrite again.\n")
    assert "Recorded" in command("decision", "1", "--out", "told.pdf", "--sent", "--by", "Bo")
    assert "2. Decision to a@b.example, by Bo" in command("sent", "1")
    assert lone_desk.get("cases/1/sent/2").content == (tmp_path / "told.pdf").read_bytes()
    assert "already exists" in command("decision", "1", "--out", "told.pdf", "--text", "own.txt", "--sent")
    assert len(lone_desk.get("cases/1/sent")) == 2
    assert lone_desk.call("DELETE", path)["is_default"] and "Our reasons" in command("decision", "1")


def pdf_of(words):
    return decision.written(Letter("", "Subject", words, "LQ-1-BCDFGH"), "pdf")


def test_a_pdf_shows_a_filers_script_or_says_that_it_cannot(needs):
    needs("soffice")  # its package brings the fonts
    words = "Łódź, Ωμέγα, Жёлтый ≤ 5 µg, Việt"
    assert words in words_in("a.pdf", pdf_of(words.replace("ó", "o\u0301") + "\u200b"))
    for unset in ("שלום", "مرحبا", "नमस्ते", "𓀀", "\ue123\u0378"):
        with pytest.raises(LiquetError, match="Use Word or an e-mail"):
            pdf_of(unset)
    assert "שלום עולם 你好" in words_in("a.docx", decision.written(Letter("", "S", "שלום עולם 你好", "R"), "docx"))


def test_a_decision_that_comes_back_is_not_read_as_the_filers_words(lone_desk):
    desk = lone_desk
    desk.confirm(case := desk.open())
    text = "We have decided your filing as follows, for these reasons.\n\nEnd user declared: yes\n"
    desk.change(case, "decision", text=text, format="docx")
    desk.change(case, "reopen", reason="They wrote back")
    returned = desk.reply(case, desk.get(f"cases/{case}/sent/1").content, "yours.docx")["record"]
    assert (returned["reading"]["end_user_declared"]["status"], returned["unread"]) == ("not_stated", [])
    pasted = desk.reply(case, f"You wrote this.\n\n{text}", "pasted.txt")["record"]
    assert (pasted["reading"]["end_user_declared"]["status"], len(pasted["unread"])) == ("unread", 1)
