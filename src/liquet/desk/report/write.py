"""The report in each of its forms."""

from collections.abc import Iterator
from textwrap import fill, wrap
from typing import IO

from pydantic import TypeAdapter

from liquet.desk.report import exhibits
from liquet.desk.report.exhibits import Exhibit, say_cell
from liquet.desk.report.figures import Report
from liquet.desk.report.page import whole_page
from liquet.desk.report.workbook import write_workbook
from liquet.safe_text import json_text, one_line, printable

_WIDTH, _WIDEST_LABEL = 100, 60


def write_report(report: Report, form: str, stream: IO[bytes]) -> None:
    """`form` is xlsx, html, json or text."""
    if form == "xlsx":
        return write_workbook(report, stream)
    if form == "json":
        text = json_text(TypeAdapter(Report).dump_python(report, mode="json"), indent=1)
    else:
        text = whole_page(report) if form == "html" else printable("\n".join(_lines(report)))
    stream.write(f"{text}\n".encode())


def _lines(report: Report) -> Iterator[str]:
    yield from ("Desk report", fill(exhibits.say_scope(report), _WIDTH), "")
    yield from (f"{each.title}: {say_cell(each.figure)}. {each.basis}." for each in exhibits.headlines(report))
    for exhibit in exhibits.of_desk(report):
        yield from _exhibit(report, exhibit, exhibit.title)
    for own in report.schedules:
        for exhibit in exhibits.of_schedule(own):
            yield from _exhibit(report, exhibit, f"{exhibit.title}: {own.name}")


def _exhibit(report: Report, exhibit: Exhibit, title: str) -> Iterator[str]:
    yield from ("", f"## {title}", fill(f"{exhibit.basis} {report.definitions[exhibit.key]}", _WIDTH), "")
    if not exhibit.rows:
        yield f"  {exhibits.NOTHING}"
        return
    rows = [[one_line(say_cell(cell)) for cell in row] for row in (exhibit.heads, *exhibit.rows)]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    first = min(first, _WIDEST_LABEL)
    for label, *cells in rows:
        *above, last = wrap(label, first) or [""]
        yield from (f"  {each}" for each in above)
        yield "  ".join(["", last.ljust(first), *map(str.rjust, cells, widths)])
