"""The application: its routes, and how a refusal is told."""

import mimetypes

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from liquet._version import __version__
from liquet.errors import Conflict, Forbidden, LiquetError, NotFound, NotSignedIn, Throttled
from liquet.web.api import archive, cases, deadlines, filers, letters, mail, people, report, review, schedules
from liquet.web.api.shapes import Refusal
from liquet.web.context import DeskContext
from liquet.web.guard import Guard
from liquet.web.pages import archive as archive_pages
from liquet.web.pages import cases as case_pages
from liquet.web.pages import deadlines as deadline_pages
from liquet.web.pages import filers as filer_pages
from liquet.web.pages import letters as letter_pages
from liquet.web.pages import people as people_pages
from liquet.web.pages import report as report_pages
from liquet.web.pages import runs, work_list
from liquet.web.pages import schedules as schedule_pages
from liquet.web.render import refusal

_STATUSES = {NotSignedIn: 401, Forbidden: 403, NotFound: 404, Conflict: 409, Throttled: 429}
_ABOUT = """The review desk of Liquet.

On a desk with accounts, send `Authorization: Bearer TOKEN`. A change to a case names the `version` that the caller
saw, and gets 409 if the case has changed since. Every refusal is `{"error": "why"}`."""


def make_app(site: DeskContext) -> FastAPI:
    app = FastAPI(
        title="Liquet",
        version=__version__,
        description=_ABOUT,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # both load from a CDN
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},  # nothing leaves
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = site
    for api in (cases, review, letters, mail, filers, deadlines, report, schedules, people, archive):
        app.include_router(
            api.router, prefix="/api/v1", responses={"4XX": {"model": Refusal, "description": "Refused"}}
        )
    for pages in (
        work_list,
        schedule_pages,
        people_pages,
        runs,
        case_pages,
        letter_pages,
        filer_pages,
        deadline_pages,
        report_pages,
        archive_pages,
    ):
        app.include_router(pages.router, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and a browser then refuses it
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("liquet.web", "static")]))
    for kind in (LiquetError, HTTPException, RequestValidationError, OperationalError):
        app.add_exception_handler(kind, _refused)
    app.add_middleware(Guard, site)
    return app


def _refused(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            response = refusal(request, error.status_code, f"{error.detail.rstrip('.')}.")
            response.headers.update(error.headers or {})
            return response
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, each['loc'][1:])) or 'body'}: {each['msg']}." for each in error.errors())
            return refusal(request, 422, " ".join(faults))
        case OperationalError():
            return refusal(
                request, 503, f"The database failed, and nothing was changed: {str(error.orig).splitlines()[0]}"
            )
        case _:
            return refusal(
                request, next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422), str(error)
            )
