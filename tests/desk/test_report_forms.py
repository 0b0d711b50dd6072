"""The report as a page, a workbook and a command."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
from click.testing import CliRunner
from lxml import html

from liquet.cli.desk.report import report
from liquet.errors import LiquetError

LABEL, CONDITION = "=1+1 <b>Declared</b>", "<r>Light</r>"


@pytest.fixture
def busy(lone_desk, northgate_file):
    """With a schedule whose words would act, if they were not kept as text."""
    text = northgate_file.read_text().replace("label: End user declared", f'label: "{LABEL}"')
    text = text.replace("At most 2 kg a shipment", CONDITION)
    lone_desk.call("POST", "schedules", files={"files": ("schedule.yaml", text)})
    lone_desk.change(lone_desk.open(), "confirm")
    lone_desk.declare(lone_desk.open(name="second.txt"))
    return lone_desk


def rows_of(page):
    return [[cell.text_content().strip() for cell in row.xpath("*[not(@aria-hidden)]")] for row in page.iter("tr")]


def test_the_page_on_the_desk_and_in_one_file(busy):
    own, file = (
        html.fromstring(e.text)
        for e in (busy.http.get("/report?from=&to=&schedule="), busy.get("report", format="html"))
    )
    assert rows_of(own) == rows_of(file)
    for row in ([LABEL, "1", "2", "50%"], [LABEL, "0", "1", "1", "2", "50%"], ["Left open", "1", "100%"]):
        assert row in rows_of(own)
    assert [each.get("height") for each in own.xpath("//*[contains(@class, 'volumes')]//*[@role='img']//rect")] == [
        "100.00%",
        "50.00%",
    ]
    assert all(each in own.text_content() for each in busy.get("report")["definitions"].values())
    assert not own.xpath("//style | //*[@style]")  # the desk's policy would refuse them
    assert not file.xpath("//script | //*[@src or @href]")
    assert all(busy.http.get(each).is_success for each in own.xpath("//link/@href | //*[@class='menu']//@href"))


def test_the_workbook_has_charts_of_its_own_cells(busy):
    data = busy.get("report", format="xlsx").content
    book, pack = openpyxl.load_workbook(BytesIO(data)), ZipFile(BytesIO(data))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    assert (LABEL, 1, 2, 0.5, None, None) in book["Left out"].values
    charts = [pack.read(name).decode() for name in pack.namelist() if name.startswith("xl/charts/chart")]
    drawn = [
        [[cell.value for (cell,) in book[sheet][cells if ":" in cells else f"{cells}:{cells}"]] for sheet, cells in own]
        for own in (re.findall(r"<c:f>'?([^'!]+)'?!(.+?)</c:f>", each) for each in charts)
    ]
    assert len(drawn) == 8
    assert drawn[-1] == [["Wrong value"], [LABEL], [0], ["Missed value"], [LABEL], [1]]
    assert drawn[-3][1][0].strip() == f"EX-06.c2 {CONDITION}"


def test_an_empty_desk(desk):
    figures = desk.get("report")
    assert (figures["schedules"], figures["time_to_decide"]["whole"]["median_days"]) == ([], None)
    assert "Out of 0 cases decided" in desk.http.get("/report?schedule=northgate").text
    assert desk.get("report", format="xlsx", schedule="northgate").content.startswith(b"PK")


def test_the_command_replaces_only_a_report(busy, tmp_path):
    def command(*arguments):
        environment = {"LIQUET_DATABASE_URL": busy.url}
        return CliRunner().invoke(report, list(map(str, arguments)), env=environment, catch_exceptions=False).stdout

    assert re.search(r"\n  Left open +1 +100%\n", command("--schedule", "northgate"))
    assert json.loads(command("--format", "json"))["schedules"] == busy.get("report")["schedules"]
    for suffix in ("txt", "json", "html", "xlsx"):
        command("--out", out := tmp_path / f"report.{suffix}")
        command("--out", out, "--from", "2001-02-03", "--to", "2001-02-04")
    assert json.loads((tmp_path / "report.json").read_text())["period"]["ends_before"] == "2001-02-05T00:00:00Z"
    out.write_bytes(busy.get("export", format="xlsx").content)
    with pytest.raises(LiquetError, match="is not a desk's report"):
        command("--out", out)
    with pytest.raises(LiquetError, match="gives no format"):
        command("--out", tmp_path / "report.pdf")
