"""The work list, and the way from one case to the next."""

import re
from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from liquet.desk import accounts, schedules
from liquet.desk.cases import assignees, worklist
from liquet.desk.jobs import queue
from liquet.web.api.shapes import Listing
from liquet.web.context import PASSED_COOKIE, Desk, Number, Viewer
from liquet.web.render import page, wants_a_page

router = APIRouter()
_MOST_PASSED = 350  # cases, which is what a cookie has room for


@router.get("/")
def work_list(request: Request, desk: Desk, person: Viewer, wanted: Annotated[Listing, Query()]) -> Response:
    def query(**changed: Any) -> str:
        given = wanted.model_dump(exclude_defaults=True, mode="json") | {"offset": 0} | changed
        return "?" + urlencode({key: value for key, value in given.items() if value})

    with desk.database.reading() as connection:
        listed = worklist.summaries(connection, wanted.numbers(connection))
        others = replace(wanted.filter, state=None)
        counts, held = worklist.count_by_state(connection, others), schedules.newest(connection)
        titles = {each["name"]: each["title"] for each in held}
        shown = page(
            request,
            "work_list.html",
            cases=listed,
            waiting_on_others=worklist.waiting_on_others(connection, listed),
            counts=counts,
            total=counts[wanted.state] if wanted.state else sum(counts.values()),
            is_filtered=others != worklist.Filter(),
            waiting=queue.to_screen(connection),
            wanted=wanted,
            query=query,
            schedules=titles,
            shipped={name: title for name, title in schedules.shipped_titles().items() if name not in titles},
            assignees=assignees.listed(connection),
            people=assignees.offered(connection, person.name),
            folded=accounts.folded,
            is_through="through" in request.query_params,
        )
    if wants_a_page(request):  # and it is not a list that refreshes itself in another tab
        shown.delete_cookie(PASSED_COOKIE)
    return shown


@router.get("/next/{case}")
def next_case(request: Request, desk: Desk, person: Viewer, case: Number) -> Response:
    """No case comes twice, until the work list is opened again."""
    passed = [*map(int, re.findall(r"\d{1,9}", request.cookies.get(PASSED_COOKIE, ""))), case][-_MOST_PASSED:]
    with desk.database.reading() as connection:
        number = worklist.next_to_review(connection, person.name, passed)
    response = RedirectResponse(f"/cases/{number}" if number else "/?through", 303)
    response.set_cookie(PASSED_COOKIE, ".".join(map(str, passed)), httponly=True, samesite="lax")
    return response
