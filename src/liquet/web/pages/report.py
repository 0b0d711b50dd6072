"""The report for a period."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from liquet.desk import schedules
from liquet.desk.report.page import body, style
from liquet.desk.report.period import Period, usual_periods, zone_names
from liquet.web.api.report import Asked
from liquet.web.context import Desk, Viewer
from liquet.web.render import page

router = APIRouter()


@router.get("/report")
def report_page(request: Request, desk: Desk, _: Viewer, asked: Annotated[Asked, Query()]) -> Response:
    def query(period: Period, **more: str) -> str:
        given = {"from": period.first_day, "to": period.last_day, "zone": period.time_zone, "schedule": asked.schedule}
        return "?" + urlencode({key: value for key, value in (given | more).items() if value})

    report = asked.report(desk)
    with desk.database.reading() as connection:
        names = sorted(each["name"] for each in schedules.newest(connection))
    choices = {"schedules": names, "zones": zone_names(), "periods": usual_periods(report.period.time_zone)}
    return page(request, "report.html", report=report, body=body(report), query=query, **choices)


@router.get("/report/style.css")
def report_style(_: Viewer) -> Response:
    """The same that the page in one file holds."""
    return Response(style(), media_type="text/css")
