import io
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

from click.testing import CliRunner
from desks import FILING, Desk
from files import compound
from pages import drop as drop_on
from playwright.sync_api import expect
from sqlalchemy import select

from liquet.cli.desk import desk as desk_commands
from liquet.desk.storage import backup, tables

OLA, KARI, DESK = "Ola <ola@example.org>", "kari@example.net", "desk@registry.example"
ANSWER = "End user declared: yes"


def message(subject, body=ANSWER, sender=OLA, to=DESK, **headers):
    made = EmailMessage()
    made["From"], made["To"], made["Subject"] = sender, to, subject
    for name, value in headers.items():
        made[name.replace("_", "-")] = value
    made.set_content(body)
    return made


def mailbox(*messages):
    return b"".join(b"From - Fri Jan  1 00:00:00 2027\n" + each.as_bytes() + b"\n" for each in messages)


def asked(desk, name="order", sender=OLA):
    """A case that came by e-mail, and the letter that went."""
    case = desk.open(message("Trial", FILING, sender, Message_ID=f"<{name}@x>").as_bytes(), f"{name}.eml")
    letter = desk.get(f"cases/{case}/letter")
    desk.change(case, "letter", text=letter["text"])
    return letter


def dropped(desk, data, name="inbox.mbox"):
    return desk.call("POST", "mail", files={"files": (name, data)})["messages"]


def test_only_a_sure_reply_is_filed_and_none_twice(lone_desk):
    desk = lone_desk
    one, two, done = asked(desk), asked(desk, "other", KARI), asked(desk, "done")
    desk.change(3, "confirm", reason="No more")
    re, quoted = f"Re: {one['subject']}", "".join(f"> {line}\n" for line in one["text"].splitlines())
    draft = desk.call("POST", "cases/1/letter/email", json={"text": one["text"]}).content
    draft_id = message_from_bytes(draft, policy=policy.default)["Message-ID"]
    enclosing, bounce = message(re), message("Undeliverable", sender="MAILER-DAEMON@example.org")
    enclosing.add_attachment(ours := message(one["subject"], one["text"], DESK, OLA, Message_ID="<replaced@x>"))
    bounce.add_attachment(ours)
    expected = [
        (message("Answers", "As I said.", In_Reply_To="<replaced@x>"), "filed", "follows a letter"),
        (ours, "own", ""),
        (message(re, "Any news?", DESK, OLA), "own", ""),
        (message("Trial", FILING, Message_ID="<order@x>"), "known", "already has it"),
        (message(re, f"{ANSWER}\n\n{quoted}", "OLA@example.org"), "filed", "reference"),
        (message("Hello", f"About {one['reference'].lower()}."), "filed", "reference"),
        (message("Hello", "Thanks.", References=draft_id), "filed", "follows a letter"),
        (message("Re: Trial", In_Reply_To="<order@x>"), "waiting", "no reference"),
        (message("Re: Your filing other", sender="x@y.example"), "waiting", "no reference"),
        (message(re, f"And {two['reference']}."), "waiting", "more than one case"),
        (message(re, "And LQ-2-AAAAAA."), "waiting", "no case on this desk"),
        (message(re, sender='"ola@example.org" <eve@example.com>'), "waiting", "the filer is ola@example.org"),
        (message(re, sender=KARI), "waiting", "the filer is ola@example.org"),
        (message(f"Fwd: {re}", sender=DESK, to="team@registry.example"), "waiting", "desk's own letters"),
        (message(one["subject"], one["text"] + "Sent from my phone"), "waiting", "may be the desk's own"),
        (enclosing, "waiting", "carries the desk's own letter"),
        (message(re, "Away.", Auto_Submitted="auto-replied"), "waiting", "automatic"),
        (message(f"Automatic reply: {one['subject']}"), "waiting", "automatic"),
        (bounce, "waiting", "automatic"),
        (message(re, "Forged.", Authentication_Results="mx; dmarc=fail"), "waiting", "forged"),
        (message(f"Re: {done['subject']}"), "waiting", "confirmed"),
        (message("Lunch", sender="x@y.example"), "waiting", "Nothing ties it"),
    ]
    box = mailbox(*(each for each, _, _ in expected))
    found = dropped(desk, box)
    for entry, (_, outcome, why) in zip(found, expected, strict=True):
        assert (entry["outcome"], why in entry["why"]) == (outcome, True), entry
    assert {each["outcome"] for each in dropped(desk, box.replace(b"\n", b"\r\n"))} == {"known"}
    undated = box.replace(b"From - Fri Jan  1 00:00:00 2027", b"From ")
    assert [each["outcome"] for each in dropped(desk, undated)] == ["known"] * len(expected)
    padded = expected[4][0].as_bytes().replace(b"\n", b" \n").replace(b"\n \n", b"\n\n")
    assert b"= \n" in padded and dropped(desk, padded, "saved.eml")[0]["outcome"] == "known"
    assert dropped(desk, b"Dear all: hello", "note.txt")[0]["outcome"] == "refused"
    desk.screen()
    assert [len(desk.get(f"cases/{each}")["files"]) for each in (1, 2, 3)] == [5, 1, 1]
    assert desk.get("cases/1")["claim"] == "EX-05"
    likely = {each["id"]: [case["id"] for case in each["likely"]] for each in desk.get("mail")["messages"]}
    assert [likely[found[at]["waiting"]] for at in (7, 8, 21)] == [[1, 3], [2], []]
    assert sorted(likely[found[9]["waiting"]]) == [1, 2] and len(likely) == 15

    desk.call("POST", f"mail/{found[20]['waiting']}/file", 409, json={"case": 3})
    assert len(desk.call("POST", f"mail/{found[8]['waiting']}/file", json={"case": 2})["files"]) == 2
    desk.call("POST", f"mail/{found[8]['waiting']}/file", 409, json={"case": 1})
    desk.call("POST", "mail/dismiss", json={"messages": [found[21]["waiting"]]})
    assert ("dismissed it" in dropped(desk, box)[21]["why"], desk.get("mail")["total"]) == (True, 13)


def test_a_dismissed_messages_words_leave_the_disk(lone_desk):
    [waiting] = dropped(lone_desk, b"From: a@b.example\nSubject: Xylophonist\n\nHello.", "stray.eml")
    lone_desk.call("POST", "mail/dismiss", json={"messages": [waiting["waiting"]]})
    path = Path(str(lone_desk.database))
    assert not any(b"Xylophonist" in each.read_bytes() for each in path.parent.glob(f"{path.name}*"))


def test_the_sent_letter_gives_an_address_to_a_case_that_had_none(lone_desk):
    letter = lone_desk.get(f"cases/{lone_desk.open()}/letter")
    lone_desk.open(name="other.txt")
    lone_desk.change(1, "letter", text=letter["text"])
    re = f"Re: {letter['subject']}"
    assert "no address to check" in dropped(lone_desk, mailbox(message(re, "First.")))[0]["why"]
    box = mailbox(
        message(re, letter["text"].replace('declared."', 'declared."\nYes.')),
        message(re, letter["text"] + "Resent"),
        message("Re: Your filing other", In_Reply_To="<ours@x>"),
        message(letter["subject"], letter["text"] + "-- \nThe Registry", DESK, OLA, Message_ID="<ours@x>"),
    )
    assert [each["outcome"] for each in dropped(lone_desk, box)] == ["filed", "waiting", "waiting", "own"]
    lone_desk.open(another := message(re, FILING).as_bytes(), "another.eml")
    assert "already in case 3" in dropped(lone_desk, another, "another.eml")[0]["why"]
    lone_desk.change(1, "confirm", reason="Checked")
    [line] = [each for each in lone_desk.get("cases/1/decision")["text"].splitlines() if "End user declared:" in each]
    assert "“Yes" in line and "has been declared" not in line  # the question is ours


def test_an_outlook_reply_and_a_folder_from_the_command_line(lone_desk, tmp_path):
    def command(*arguments):
        return CliRunner().invoke(desk_commands, list(map(str, arguments)), env={"LIQUET_DATABASE_URL": lone_desk.url})

    def outlook(**texts):
        streams = {f"__substg1.0_{name[1:]}001F": each.encode("utf-16-le") for name, each in texts.items()}
        return compound(streams | {"__properties_version1.0": bytes(32)})

    lone_desk.open(outlook(_0037="Trial", _1000=FILING, _0C1A="Ola Nord", _5D01="ola@example.org"), "order.msg")
    letter = lone_desk.get("cases/1/letter")
    (folder := tmp_path / "Maildir" / "cur").mkdir(parents=True)
    reply = {"_0037": f"RE: {letter['subject']}", "_1000": ANSWER, "_5D01": "ola@example.org"}
    (folder / "a.msg").write_bytes(outlook(**reply))
    (folder / "b.msg").write_bytes(
        outlook(**reply | {"_1000": "Away", "_001A": "IPM.Note.Rules.OofTemplate.Microsoft"})
    )
    (folder / "c:2,S").write_bytes(message("More").as_bytes())
    (folder / "d.msg").write_bytes(outlook(**reply)[:600])
    done = command("mail", folder.parent)
    assert done.output.endswith("4 messages: 1 filed, 2 waiting for a person and 1 refused.\n") and done.exit_code == 1
    assert "Case 1, order: it is from this case's filer." in command("mail").output
    assert (command("file-mail", 3, 1).exit_code, command("dismiss-mail", 2).exit_code) == (0, 0)
    assert command("mail").output == "No message waits.\n"
    lone_desk.screen()
    assert lone_desk.get("cases/1")["claim"] == "EX-05"


def test_waiting_mail_is_restored_and_goes_with_its_case(new_url, northgate_file):
    desk, copy = Desk(new_url("sqlite"), northgate_file), Desk(new_url("postgres"))
    one, two = asked(desk), asked(desk, "other", KARI)
    both = message(f"Re: {one['subject']}", f"Xylophonist\0, and {two['reference']}")
    box = mailbox(both, message(f"Re: {one['subject']}", "Xylophonist"), message("A new filing"))
    first, *_ = dropped(desk, box)
    backup.restore(copy.database, io.BytesIO(desk.get("backup").content), "ann")
    assert copy.get("mail") == desk.get("mail")
    assert copy.get(f"mail/{first['waiting']}").content.rstrip() == both.as_bytes().rstrip()
    for each in (desk, copy):
        assert [one["outcome"] for one in dropped(each, box + mailbox(message("Later")))] == [*["known"] * 3, "waiting"]
        each.call("DELETE", "cases/1", params={"reason": "Asked to"})
        left = [(one["subject"], one["likely"]) for one in each.get("mail")["messages"]]
        with each.database.reading() as connection:
            assert len(connection.execute(select(tables.mail)).all()) == 2
        assert left == [("A new filing", []), ("Later", [])]
    path = Path(str(desk.database))
    assert not any(b"ylophonist" in each.read_bytes() for each in path.parent.glob(f"{path.name}*"))
    desk.database.close()
    copy.database.close()


def test_from_a_dropped_reply_to_a_kept_decision_in_a_browser(lone_office):
    letter = asked(lone_office)
    page = lone_office.page("Ann", "/mail")
    box = mailbox(message(f"Re: {letter['subject']}", sender=KARI), message("<b>Lunch</b>", sender=KARI))
    drop_on(page, {"inbox.mbox": box.decode()})
    expect(page.locator("#dropped")).to_contain_text("2 messages: 2 waiting for a person.")
    page.get_by_role("button", name="File it here").click()
    expect(page.locator(".message h3")).to_have_text(["<b>Lunch</b>"])
    page.click("[data-dismisses]")
    page.click("#dismissing .primary")
    expect(page.locator("#waiting")).to_contain_text("No message waits")
    lone_office.screen()
    lone_office.confirm(1)
    page.goto("/cases/1/decision")
    page.fill("#letter", page.input_value("#letter") + "שלום")
    page.get_by_role("button", name="Download").click()
    expect(page.locator("#refusal")).to_contain_text("Use Word")
    page.select_option("[name=format]", "docx")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download").click()
    page.get_by_role("button", name="I have sent it").click()
    expect(page.locator("#sent")).to_contain_text(saving.value.suggested_filename)
    assert lone_office.get("cases/1/sent/2").content == saving.value.path().read_bytes()
