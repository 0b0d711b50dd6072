import codecs
import io
import json
import re
import zipfile

import openpyxl
from desks import FILING, Desk
from sqlalchemy import update

from liquet.desk.storage import tables


def test_what_needs_a_person_comes_first(desk):
    desk.change(desk.open(name="confirmed.txt"), "confirm")
    desk.change(desk.open(name="awaiting.txt"), "", awaiting_filer=True)
    desk.open(name="plain.txt")
    desk.change(desk.open(name="due.txt"), "", due="2020-01-01")
    desk.open(FILING + "Largest single shipment: 40 kg\n", "conflict.txt")
    desk.open(b"%PDF-1.7 broken", "failed.pdf")
    desk.open(name="queued.txt", screened=False)
    assert desk.names() == ["failed", "conflict", "due", "plain", "queued", "awaiting", "confirmed"]
    assert desk.names(overdue=True) == ["due"]
    assert desk.names(sort="name", descending=True, limit=2, offset=1) == ["plain", "failed"]
    assert desk.get("progress") == {"not_screened": 1, "to_review": 3, "queued": 1, "awaiting_filer": 1, "confirmed": 1}


def test_filters_and_search(desk):
    first, second = desk.open(name="Müller 50%.txt"), desk.open("Zinc oxide for 東京 O'Brien.", "other.txt")
    desk.declare(first)
    desk.change(second, "", assignee="Bo")
    for wanted in ({"q": "muller"}, {"q": "HARB coat"}, {"claim": "EX-05"}, {"assignee": "-"}):
        assert desk.names(**wanted) == ["Müller 50%"]
    for wanted in ({"q": "東京"}, {"q": "o'brien"}, {"q": '"zinc" * ('}, {"claim": "-"}, {"assignee": "Bo"}):
        assert desk.names(**wanted) == ["other"]
    desk.change(desk.open(name="third.txt"), "", assignee="Al")
    assert re.search(r"(?s)>Al</option>.*>Bo</option>", desk.http.get("/").text)
    assert desk.names(q="zinc harbour") == desk.names(q="%") == desk.names(schedule="uk-audit") == []


def test_an_assignee_is_one_person_however_the_name_is_spelt(desk):
    first, second, third = (desk.open(name=f"{each}.txt") for each in "abc")
    desk.change(first, "", assignee="Åse")
    assert desk.change(second, "", assignee=" åse")["assignee"] == "Åse"
    with desk.database.writing() as connection:  # as an earlier release allowed
        connection.execute(update(tables.cases).where(tables.cases.c.id == third).values(assignee="ÅSE"))
    assert desk.names(assignee="åSe") == ["a", "b", "c"]
    assert len(re.findall("(?i)>åse</option>", desk.http.get("/").text)) == 1


def test_exports_say_where_each_case_stands_and_what_no_longer_counts(lone_desk):
    lone_desk.open(name="same.txt")
    lone_desk.open(b"%PDF-1.7 broken", "same.pdf")
    lone_desk.reply(1, "Largest single shipment: 40 kg")
    lone_desk.change(1, "facts/per_shipment_kg/supersede")
    lone_desk.reply(1, "Packaging: ampoule", "stray.txt")
    lone_desk.change(1, "files/4/set-aside", reason="Another filer's")
    lone_desk.screen()
    lone_desk.change(1, "", assignee="Bo")
    csv, xlsx, html, records = (
        lone_desk.get("export", format=e, sort="opened") for e in ("csv", "xlsx", "html", "json")
    )
    assert [each["case"]["state"] for each in records] == ["to_review", "not_screened"]
    assert csv.text.splitlines()[1].endswith(",1,to_review,northgate,1,Bo,")
    book = openpyxl.load_workbook(io.BytesIO(xlsx.content))
    assert [row[-6:-1] for row in book["Verdicts"].values][2] == (2, "not_screened", "northgate", 1, None)
    superseded = [(row[4], row[-1]) for row in book["Evidence"].values if row[2] == "superseded"]
    assert superseded == [("Largest single shipment: 12 kg", 1)]
    assert list(book["Set aside"].values)[1][1] == "stray.txt"
    for words in ("<del>Largest single shipment: 12 kg", "stray.txt was set aside", "Case 1, to review. Version 1"):
        assert words in html.text


def test_a_folder_is_one_case_and_the_same_upload_twice_is_one_too(desk):
    names = ["A/one.txt", "A/inner/two.txt", "A/.DS_Store", "../../B.txt"]
    sent = {"data": {"schedule": "northgate"}, "files": [("files", (each, f"Of {each}")) for each in names]}
    first, again = (desk.call("POST", "cases", **sent)["cases"] for _ in range(2))
    assert [(each["name"], each["new"]) for each in first + again] == [
        ("B", True),
        ("A", True),
        ("B", False),
        ("A", False),
    ]
    assert [each["name"] for each in desk.get(f"cases/{first[1]['id']}")["files"]] == ["one.txt", "inner/two.txt"]


def test_an_empty_desk_offers_the_examples(new_url):
    desk = Desk(new_url("sqlite"))
    assert "Load the examples" in desk.http.get("/").text
    count = len(desk.call("POST", "examples")["cases"])
    desk.screen()
    assert desk.get("progress")["to_review"] == count > 0
    assert len(desk.get("export")) == count
    for form in ("xlsx", "html", "csv"):
        assert desk.get("export", format=form).content.startswith(codecs.BOM_UTF8) == (form == "csv")


def test_a_mailbox_opens_a_case_for_each_thread(lone_desk):
    mbox = "".join(
        f"From ann Tue Mar  2 10:00:00 2027\nFrom: {e}@example.org\nSubject: {e}\n\n{FILING}\n" for e in "ab"
    )
    lone_desk.open(mbox, "post.mbox")
    assert sorted(lone_desk.names()) == ["post-1", "post-2"]


def test_exports_keep_a_name_as_text(desk):
    name = "=1+1<img src=x>"
    number = desk.open(name=f"{name}.txt")
    desk.declare(number)
    desk.confirm(number)
    book = openpyxl.load_workbook(io.BytesIO(desk.get("export", format="xlsx").content))
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value == name]
    assert cells and {each.data_type for each in cells} == {"s"}
    pages = ["/", f"/cases/{number}", f"/cases/{number}/history", f"/api/v1/cases/{number}/export?format=html"]
    for text in (desk.http.get(each).text for each in pages):
        assert "&lt;img src=x&gt;" in text and "<img src=x>" not in text


def test_the_audit_pack_can_be_checked_without_the_desk(desk):
    number = desk.open()
    desk.declare(number)
    desk.confirm(number)
    pack = zipfile.ZipFile(io.BytesIO(desk.get(f"cases/{number}/export", format="zip").content))
    text = pack.read("text/filing.txt.txt").decode()
    quotes = [
        q for each in json.loads(pack.read("confirmed/1.json"))["reading"].values() for q in each.get("evidence", [])
    ]
    assert len(quotes) >= 4 and all(text[each["start"] : each["end"]] == each["quote"] for each in quotes)
    assert {"history.json", "originals/filing.txt", "schedule/1/schedule.yaml", "report.html"} <= set(pack.namelist())


def test_confirmed_cases_teach_liquet_learn(lone_desk, run, tmp_path):
    for at in range(12):
        number = lone_desk.open(FILING.replace("12 kg", f"{at + 1} kg"), f"case {at}.txt")
        lone_desk.declare(number)
        lone_desk.change(number, "facts/site_licence/correct", value=True, reason="I know the site")
        lone_desk.confirm(number)
    lone_desk.open(name="unconfirmed.txt")
    zipfile.ZipFile(io.BytesIO(lone_desk.get("schedules/1/case-set").content)).extractall(tmp_path / "set")
    key = [json.loads(line) for line in (tmp_path / "set/gold.jsonl").read_text().splitlines()]
    assert len(key) == 12 and key[0]["facts"]["end_user_declared"] is True
    assert "site_licence" not in key[0]["facts"]
    done = run("learn", "set", "--out", "learned.json")
    assert done.returncode == 0, done.stderr
