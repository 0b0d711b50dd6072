"""The report for a period."""

from datetime import date
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from liquet.desk.report.count import count
from liquet.desk.report.figures import Report
from liquet.desk.report.period import period_of
from liquet.desk.report.write import write_report
from liquet.web.api.shapes import Blank, Line
from liquet.web.context import Desk, DeskContext, Viewer
from liquet.web.render import download

router = APIRouter(tags=["report"])


class Asked(BaseModel):
    first: Annotated[date | None, Blank] = Field(
        None, alias="from", description="The first day. By default, the period has twelve calendar months."
    )
    last: Annotated[date | None, Blank] = Field(None, alias="to", description="The last day. By default, today.")
    zone: Line = Field("UTC", description="The time zone of those days, such as Europe/London.")
    schedule: Line = Field("", description="Only this schedule's cases.")

    def report(self, desk: DeskContext) -> Report:
        period = period_of(self.first, self.last, self.zone)
        with desk.database.reading() as connection:
            return count(connection, period, self.schedule)


class AskedAs(Asked):
    format: Literal["json", "xlsx", "html"] = "json"


@router.get("/report", response_model=Report)
def period_report(desk: Desk, _: Viewer, asked: Annotated[AskedAs, Query()]) -> Report | Response:
    """Volumes, outcomes, time to decide, failed conditions, facts left out and corrections. See its `definitions`."""
    report = asked.report(desk)
    if asked.format == "json":
        return report
    name = "-".join(filter(None, ["report", report.schedule, f"{report.period.first_day}-to-{report.period.last_day}"]))
    return download(name, asked.format, partial(write_report, report, asked.format))
