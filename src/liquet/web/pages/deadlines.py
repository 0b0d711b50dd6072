"""What is due or expiring."""

from datetime import date, timedelta
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from liquet.desk import schedules
from liquet.desk.cases import worklist
from liquet.desk.deadlines import listing
from liquet.web.api.deadlines import WantedDeadlines
from liquet.web.context import Desk, Viewer
from liquet.web.render import page

router = APIRouter()
_SOON = timedelta(days=60)


@router.get("/due")
def due_page(request: Request, desk: Desk, _: Viewer, wanted: Annotated[WantedDeadlines, Query()]) -> Response:
    today, soon = date.today().isoformat(), (date.today() + _SOON).isoformat()
    near = f"In the next {_SOON.days} days"
    groups: dict[str, list[listing.Deadline]] = {
        "Overdue or expired": [],
        "The date is open": [],
        near: [],
        "Later": [],
    }
    with desk.database.reading() as connection:
        for each in listing.listed(connection, wanted.filter, wanted.until):
            day = each["day"] or ""
            is_open = not each["is_exact"]
            groups[
                "The date is open"
                if is_open
                else "Overdue or expired"
                if day < today
                else near
                if day <= soon
                else "Later"
            ].append(each)
        return page(
            request,
            "due.html",
            groups={title: each for title, each in groups.items() if each},
            flagged=worklist.flagged(connection, wanted.filter),
            schedules=[each["name"] for each in schedules.newest(connection)],
            wanted=wanted,
            query=urlencode(wanted.model_dump(exclude_defaults=True, mode="json")),
        )
