"""The report as a workbook, whose charts draw on its cells. Text is written as text, so none can be a formula."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from math import ceil
from textwrap import wrap
from typing import IO, Any

import xlsxwriter

from liquet.desk.report import exhibits
from liquet.desk.report.exhibits import MOST_CHARTED, Cell, Days, Exhibit, Share
from liquet.desk.report.figures import Report
from liquet.safe_text import printable

_SHEETS = {
    "volumes": "Volumes",
    "received_by_state": "Volumes",
    "outcomes": "Outcomes",
    "claims": "Outcomes",
    "time_to_decide": "Time to decide",
    "bands": "Time to decide",
    "failed_conditions": "Failed conditions",
    "left_out": "Left out",
    "corrected": "Corrections",
}
_LABEL_WIDTH, _FIGURE_WIDTH, _FIGURES = 52, 15, 5  # in characters, and how many columns of figures there are
_CHART_WIDTH, _ROW_HEIGHT = 910, 20  # pixels
_ROWS_ON_A_PAGE, _HEADING_ROWS = 56, 3
_LONGEST_CELL = 32_000
_INK, _QUIET, _LINE, _FILLS = "#1B2533", "#586272", "#DFE3E9", ("#1E4F91", "#D3E1F5")
_NUMBERS = {int: "#,##0", Share: "0.0%", Days: '#,##0.00 "days"', date: "d mmm yyyy"}


def write_workbook(report: Report, stream: IO[bytes]) -> None:
    shown = [(each, "") for each in exhibits.of_desk(report)]
    shown += [(each, f": {own.name}") for own in report.schedules for each in exhibits.of_schedule(own)]
    by_sheet = defaultdict(list)
    for exhibit, of_schedule in shown:
        by_sheet[_SHEETS[exhibit.key]].append((exhibit, exhibit.title + of_schedule))
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        book.set_properties({"title": "Desk report"})
        summary = _Sheet(book, "Summary", report)
        summary.add_summary()
        for name, own in by_sheet.items():
            sheet = _Sheet(book, name, report)
            for exhibit, title in own:
                sheet.add(exhibit, title)


class _Sheet:
    def __init__(self, book: Any, name: str, report: Report) -> None:
        self._book, self._report, self._sheet, self._row = book, report, book.add_worksheet(name), 0
        self._breaks = [0]  # the rows that start a printed page
        self._sheet.hide_gridlines(2)
        self._sheet.set_column(0, 0, _LABEL_WIDTH)
        self._sheet.set_column(1, _FIGURES, _FIGURE_WIDTH)
        self._sheet.fit_to_pages(1, 0)
        self._paragraph(f"Desk report: {name.lower()}", bold=True, font_size=16)
        self._paragraph(exhibits.say_scope(report), font_color=_QUIET)

    def add_summary(self) -> None:
        self._row += 1
        for each in exhibits.headlines(self._report):
            self._across(2, each.basis, font_color=_QUIET, indent=1, bottom=1, bottom_color=_LINE)
            self._cells([each.title, each.figure], bold=True)
        self._row += 1
        self._paragraph(self._report.definitions["volumes"], font_color=_QUIET)
        if schedules := self._report.schedules:
            self._row += 1
            self._table(
                ("Schedule", "Received", "Decided"),
                [(f"{e.name}: {e.title}", e.received, e.decided) for e in schedules],
            )

    def add(self, exhibit: Exhibit, title: str) -> None:
        start = self._row = self._row + 1
        self._paragraph(title, bold=True, font_size=13)
        self._paragraph(exhibit.basis)
        self._paragraph(self._report.definitions[exhibit.key], font_color=_QUIET)
        if exhibit.rows and exhibit.chart:
            self._chart(exhibit, title)
        if exhibit.rows:
            self._table(exhibit.heads, exhibit.rows)
        else:
            self._paragraph(exhibits.NOTHING, italic=True)
        if self._row - self._breaks[-1] > _ROWS_ON_A_PAGE and start > self._breaks[-1] + _HEADING_ROWS:
            self._breaks.append(start)  # so that no chart is cut in two
            self._sheet.set_h_pagebreaks(self._breaks[1:])

    def _table(self, heads: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        self._cells(heads, bold=True, font_color="white", bg_color=_INK)
        for row in rows:
            self._cells(row)

    def _cells(self, cells: Sequence[Cell], **look: Any) -> None:
        self._make_room(str(cells[0]), _LABEL_WIDTH)
        for at, cell in enumerate(cells):
            own = look | {"valign": "vcenter", "align": "right" if at else "left", "bottom": 1, "bottom_color": _LINE}
            style = self._book.add_format(own | {"num_format": _NUMBERS.get(type(cell), "@"), "text_wrap": not at})
            if isinstance(cell, date):
                self._sheet.write_datetime(self._row, at, cell, style)
            elif isinstance(cell, int | float):
                self._sheet.write_number(self._row, at, cell, style)
            else:
                self._sheet.write_string(self._row, at, _as_text(exhibits.say_cell(cell)), style)
        self._row += 1

    def _paragraph(self, text: str, **look: Any) -> None:
        self._make_room(text, _LABEL_WIDTH + _FIGURES * _FIGURE_WIDTH, look.get("font_size", 11))
        self._across(0, text, **look)
        self._row += 1

    def _across(self, column: int, text: str, **look: Any) -> None:
        style = self._book.add_format(look | {"valign": "vcenter", "align": "left", "text_wrap": True})
        self._sheet.merge_range(self._row, column, self._row, _FIGURES, "", style)
        self._sheet.write_string(self._row, column, _as_text(text), style)

    def _make_room(self, text: str, width: int, font_size: int = 11) -> None:
        """A spreadsheet does not do this for merged cells, and a chart's place depends on it."""
        lines = len(wrap(text[:_LONGEST_CELL], width * 11 // font_size)) or 1
        self._sheet.set_row(self._row, min(lines * (font_size + 4) + 3, 400))

    def _chart(self, exhibit: Exhibit, title: str) -> None:
        """It goes above its table, which must come next."""
        is_bars, name = exhibit.chart == "bars", self._sheet.name
        count = min(len(exhibit.rows), MOST_CHARTED) if exhibit.is_ranked else len(exhibit.rows)
        height = 100 + 26 * count if is_bars else 300
        head = self._row + ceil(height / _ROW_HEIGHT) + 1
        is_stacked = is_bars and len(exhibit.series) > 1
        chart = self._book.add_chart(
            {"type": "bar" if is_bars else "column", "subtype": "stacked" if is_stacked else None}
        )
        for at, column in enumerate(exhibit.series):
            ink = "white" if is_stacked and not at else _INK
            chart.add_series(
                {
                    "name": [name, head, column],
                    "categories": [name, head + 1, 0, head + count, 0],
                    "values": [name, head + 1, column, head + count, column],
                    "fill": {"color": _FILLS[at]},
                    "border": {"color": _FILLS[0]},
                    "gap": 50,
                    "data_labels": {"value": True, "num_format": "#,##0;;", "font": {"size": 9, "color": ink}},
                }
            )
        labels = {
            "reverse": is_bars,
            "line": {"color": _QUIET},
            "major_tick_mark": "none",
            "interval_unit": int(is_bars),
        }
        amounts = {"visible": False, "min": 0, "major_gridlines": {"visible": False}}
        chart.set_x_axis(amounts if is_bars else labels)
        chart.set_y_axis(labels if is_bars else amounts)
        # The library takes a title with an exclamation mark for a reference to a cell.
        shown = _as_text(title).replace("!", "") + f" (the first {count})" * (count < len(exhibit.rows))
        chart.set_title({"name": shown, "name_font": {"size": 11, "color": _INK}})
        chart.set_legend({"position": "bottom"} if exhibit.series[1:] else {"none": True})
        chart.set_chartarea({"border": {"color": _LINE}})
        chart.set_size({"width": _CHART_WIDTH, "height": height})
        about = {"description": _as_text(f"{title}. Its figures are in the table below."), "y_offset": 8}
        self._sheet.insert_chart(self._row, 0, chart, about)
        self._row = head


def _as_text(text: str) -> str:
    """The library takes text from <r> to </r> for its own markup."""
    return printable(text[:_LONGEST_CELL]) + " " * text.endswith("</r>")
