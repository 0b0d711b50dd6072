"""The list of filers, and each one's page."""

from fastapi import APIRouter, Request, Response

from liquet.desk import schedules
from liquet.desk.cases import worklist
from liquet.desk.deadlines import listing as deadlines
from liquet.desk.filers import listing, standing
from liquet.web.api.shapes import Line, Words
from liquet.web.context import Desk, Viewer
from liquet.web.render import page

router = APIRouter()
_MOST_LISTED = 200


@router.get("/filers")
def filer_list(request: Request, desk: Desk, _: Viewer, schedule: Line = "", q: Line = "") -> Response:
    with desk.database.reading() as connection:
        names = [each["name"] for each in schedules.newest(connection)]
        return page(
            request,
            "filers.html",
            filers=listing.listed(connection, schedule, q, _MOST_LISTED),
            no_filer=listing.with_no_filer(connection, schedule, _MOST_LISTED),
            schedules=[each for each in names if schedules.with_filers(connection, each)],
            most=_MOST_LISTED,
            schedule=schedule,
            q=q,
        )


@router.get("/filer")
def filer_page(request: Request, desk: Desk, _: Viewer, schedule: Line, name: Words) -> Response:
    with desk.database.reading() as connection:
        filer = listing.described(connection, schedule, name)
        return page(
            request,
            "filer.html",
            filer=filer,
            standing=standing.of_filer(connection, schedule, filer["name"]),
            deadlines=deadlines.listed(connection, worklist.Filter(schedule=schedule, filer=filer["name"])),
            others=[each["name"] for each in listing.listed(connection, schedule, limit=_MOST_LISTED)],
        )
