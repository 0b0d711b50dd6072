"""The work list, the schedules, and the pages about people."""

import re
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from liquet.authoring.diff import changes
from liquet.desk import accounts, amendments, schedules
from liquet.desk.cases import assignees, history, worklist
from liquet.desk.jobs import queue
from liquet.desk.rewordings import Meanings
from liquet.errors import NotFound
from liquet.evaluation.runs.report import POLICY, report
from liquet.evaluation.runs.saved import load_run, runs_folder, saved_runs
from liquet.evaluation.runs.score import score
from liquet.schedule.show import show
from liquet.web.api.shapes import Listing
from liquet.web.context import PASSED_COOKIE, Admin, Desk, Number, Viewer
from liquet.web.render import page, wants_a_page

router = APIRouter()
_MOST_RUNS = 100
_MOST_PASSED = 350  # cases, which is what a cookie has room for


@router.get("/")
def work_list(request: Request, desk: Desk, person: Viewer, wanted: Annotated[Listing, Query()]) -> Response:
    def query(**changed: Any) -> str:
        given = wanted.model_dump(exclude_defaults=True, mode="json") | {"offset": 0} | changed
        return "?" + urlencode({key: value for key, value in given.items() if value})

    with desk.database.reading() as connection:
        numbers = wanted.numbers(connection)
        others = replace(wanted.filter, state=None)
        counts, held = worklist.count_by_state(connection, others), schedules.newest(connection)
        titles = {each["name"]: each["title"] for each in held}
        shown = page(
            request,
            "work_list.html",
            cases=worklist.summaries(connection, numbers),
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


@router.get("/schedules")
def schedule_list(request: Request, desk: Desk, _: Viewer) -> Response:
    with desk.database.reading() as connection:
        return page(request, "schedules.html", schedules=schedules.newest(connection))


@router.get("/schedules/{schedule}")
def schedule_page(request: Request, desk: Desk, _: Viewer, schedule: Number) -> Response:
    with desk.database.reading() as connection:
        version = schedules.version_of(connection, schedule)
        rules, versions = schedules.rules_of(connection, version), schedules.versions(connection, version["name"])
        before = next((each for each in versions if each["version"] < version["version"]), None)
        rewordings = Meanings(connection, version).rewordings()
        return page(
            request,
            "schedule.html",
            lists=schedules.list_names(connection, version),
            rewordings=[e for e in rewordings if e.same_meaning is None or e.version == version["version"]],
            version=version,
            versions=versions,
            outline=show(rules).partition("\n\n")[2],
            changes=list(changes(schedules.rules_of(connection, before), rules)) if before else [],
            effects=worklist.changed_by(connection, schedule),
            waiting=queue.to_compare(connection, schedule),
            behind=len(amendments.open_on_older_versions(connection, version["name"])),
            counts=worklist.count_by_state(connection, worklist.Filter(schedule=version["name"])),
        )


@router.get("/sign-in")
def sign_in_page(request: Request, after: Annotated[str, Query(alias="next")] = "/") -> Response:
    after = after if re.fullmatch(r"/(?![/\\])[!-~]*", after) else "/"  # never to another site
    return RedirectResponse(after, 303) if request.state.person else page(request, "sign_in.html", after=after)


@router.get("/account")
def account_page(request: Request, desk: Desk, person: Viewer) -> Response:
    with desk.database.reading() as connection:
        return page(request, "account.html", tokens=accounts.tokens_of(connection, person))


@router.get("/admin")
def admin_page(request: Request, desk: Desk, _: Admin) -> Response:
    with desk.database.reading() as connection:
        events, people = history.events_of(connection, None, last=200), accounts.listed(connection)
        return page(
            request, "admin.html", events=events, people=people, roles=accounts.ROLES, database=str(desk.database)
        )


@router.get("/runs")
def run_list(request: Request, _: Viewer) -> Response:
    return page(request, "runs.html", scores=[score(each) for each in islice(saved_runs(runs_folder()), _MOST_RUNS)])


@router.get("/runs/{name}")
def run_report(_: Viewer, name: str) -> Response:
    if not (path := next((each for each in runs_folder().glob("*.json") if each.stem == name), None)):
        raise NotFound(f"There is no saved run {name}.")
    shown = report([load_run(path)], islice(saved_runs(runs_folder()), _MOST_RUNS))
    return HTMLResponse(shown, headers={"Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'"})
