"""The archive's restricted text is marked for a reviewer, and kept from a viewer."""

import io
import zipfile

import pytest
from archives import write
from desks import PASSWORD, Desk

import liquet
from liquet.archive.files.anchors import anchor_of
from liquet.desk import accounts
from liquet.desk.jobs.worker import Worker
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.options import Options

SECRET = "The harbour office paid the informer known as Quillfeather for reports about the night ferry."
OPEN = "Mooring dues are collected on the first day of every quarter at the harbour office."
SCHEDULE = f"""format: 1
id: northgate
title: Small quantities
facts:
  quantity: {{type: number, unit: kg, label: Annual quantity}}
exemptions:
  - id: EX-01
    title: Small
    source: report#{anchor_of(SECRET)}
    conditions: [{{id: C1, text: It is small., fact: quantity, at_most: 100}}]
"""
SHOWING = ["/archive?q=informer", "/archive/read/report", "/archive/check?id=report"]
SHOWING += ["/api/v1/archive/search?q=informer", "/api/v1/archive/document?id=report"]
OF_THE_CASE = ["/cases/1", "/api/v1/export", *(f"/api/v1/cases/1{each}" for each in ("", "/confirmations", "/history"))]
OF_THE_CASE += [f"/api/v1/cases/1/export?format={each}" for each in ("json", "html", "zip")]


@pytest.fixture
def clients(tmp_path, new_url):
    """The case was confirmed while the rule that it cites was public."""
    write(root := tmp_path / "archive", "report", SECRET)
    write(root, "dues", OPEN)
    (tmp_path / "schedule.yaml").write_text(SCHEDULE)
    desk = Desk(new_url("sqlite"), tmp_path / "schedule.yaml", archive=liquet.Archive(root))
    case = desk.open("Annual quantity: 5 kg", screened=False)
    Worker(desk.database, Options(ReaderChoice("text"), archive=root)).drain()
    assert "Quillfeather" in str(desk.confirm(case))
    write(root, "report", SECRET, x_liquet_access="restricted")
    with desk.database.writing() as connection:
        for role in ("admin", "viewer"):
            accounts.add(connection, "set-up", role, role, PASSWORD)
        tokens = {role: accounts.make_token(connection, role, role, "test") for role in ("admin", "viewer")}
    yield {role: desk.client(headers={"Authorization": f"Bearer {token}"}) for role, token in tokens.items()}
    desk.database.close()


def text_of(response):
    if response.content.startswith(b"PK"):
        pack = zipfile.ZipFile(io.BytesIO(response.content))
        return repr([pack.read(each) for each in pack.namelist()])
    return response.text


def verified(client, text):
    return client.post("/archive/verify", data={"text": text}).text


def test_a_viewer_gets_none_of_it(clients):
    viewer = clients["viewer"]
    assert "Mooring dues" in viewer.get("/archive/read/dues").text
    assert [each for each in ("/archive", *SHOWING, *OF_THE_CASE) if "Quillfeather" in text_of(viewer.get(each))] == []
    assert all(viewer.get(each).is_success for each in OF_THE_CASE)
    assert "Quillfeather" not in verified(viewer, f'"{SECRET.replace("Quillfeather", "nobody")}"')
    assert "Quillfeather" not in viewer.post("/api/v1/cases/1/what-if", json={"facts": {"quantity": "7 kg"}}).text


def test_a_reviewer_sees_it_marked(clients):
    pages = [clients["admin"].get(each).text for each in SHOWING]
    pages.append(verified(clients["admin"], f'"{SECRET.replace("Quillfeather", "nobody")}"'))
    assert all("Quillfeather" in each and (">Restricted<" in each or '"restricted":true' in each) for each in pages)


def test_all_is_in_order_only_when_all_was_checked(clients, tmp_path):
    write(tmp_path / "archive", "gone", "", x_liquet_withdrawn={"reason": "Repealed"})
    fair = f'"{OPEN}" [dues#{anchor_of(OPEN)}]'
    texts = [fair, f'{fair} It says "never pay".', f"{fair} See gone#p-123456."]
    assert ["All is in order" in verified(clients["admin"], each) for each in texts] == [True, False, False]
