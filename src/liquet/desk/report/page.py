"""The report as HTML: the body of the desk's page, and a page in one file. Its charts are SVG, with no script."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from markupsafe import Markup

from liquet.desk.report import exhibits
from liquet.desk.report.exhibits import MOST_CHARTED, Exhibit
from liquet.desk.report.figures import Report
from liquet.templates import Templates

_MOST_TICKS = 16
_FILLED = 0.76  # of the room that a group of columns has


@dataclass(frozen=True, slots=True)
class Mark:
    """A bar or a column. Its measures are percentages of the chart, so that no text is scaled with it."""

    series: int
    value: int
    x: float
    width: float
    height: float = 100


def _bars(exhibit: Exhibit) -> Iterator[list[Mark]]:
    """For each row."""
    longest = max(map(sum, exhibit.plotted), default=0) or 1
    for values in exhibit.plotted:
        starts = (sum(values[:at]) for at in range(len(values)))
        yield [
            Mark(at, value, 100 * start / longest, 100 * value / longest)
            for at, (value, start) in enumerate(zip(values, starts, strict=True))
            if value
        ]


def _columns(exhibit: Exhibit) -> Iterator[Mark]:
    tallest, room = max(map(max, exhibit.plotted)), 100 / len(exhibit.rows)
    width = room * _FILLED / len(exhibit.series)
    for group, values in enumerate(exhibit.plotted):
        left = room * (group + (1 - _FILLED) / 2)
        yield from (Mark(at, e, left + at * width, width, 100 * e / tallest) for at, e in enumerate(values) if e)


def _ticks(exhibit: Exhibit) -> list[tuple[float, str]]:
    count = len(exhibit.rows)
    return [(100 * (at + 0.5) / count, str(row[0])) for at, row in enumerate(exhibit.rows)][
        :: ceil(count / _MOST_TICKS)
    ]


_templates = Templates(
    __package__,
    {"exhibits": exhibits, "bars": _bars, "columns": _columns, "ticks": _ticks, "most_charted": MOST_CHARTED},
    {"said": exhibits.say_cell, "percent": "{:.2f}%".format},
)


def style() -> str:
    return _templates.render("report.css")


def body(report: Report) -> Markup:
    return Markup(_templates.render("body.html", report=report))


def whole_page(report: Report) -> str:
    return _templates.render("page.html", report=report)
