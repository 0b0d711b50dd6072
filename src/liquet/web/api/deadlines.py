"""What follows a decision: what is due, obligations that were met, and renewals."""

from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Query, Response, UploadFile
from pydantic import BaseModel, Field

from liquet.desk.cases import intake, worklist
from liquet.desk.cases.case import Case
from liquet.desk.deadlines import listing, obligations, renewal
from liquet.web.api.cases import Opened
from liquet.web.api.shapes import Blank, CaseDetail, Change, Line, Words, changed
from liquet.web.context import Desk, Number, Reviewer, Viewer
from liquet.web.render import download

router = APIRouter(tags=["deadlines"])


class WantedDeadlines(BaseModel):
    schedule: Line = ""
    assignee: Line = Field("", description='"-" for nobody.')
    until: Annotated[date | None, Blank] = Field(None, description="Those whose date is not known are always listed.")

    @property
    def filter(self) -> worklist.Filter:
        return worklist.Filter(schedule=self.schedule, assignee=self.assignee)


class Deadline(BaseModel):
    case: int
    case_name: str
    filer: str | None
    assignee: str | None
    kind: Literal["obligation", "term"]
    position: int = Field(description="Among the case's obligations, from 1. The term has 0.")
    text: str
    day: str | None = Field(description="The last day. Unless `is_exact`, the earliest that it can be.")
    is_exact: bool
    timing: str
    is_reopened: bool
    renewal: int | None = Field(description="The case that renews this term, until that is confirmed.")


def _uploads(files: list[UploadFile] | None) -> list[intake.Upload]:
    """A browser sends one with no name where none was chosen."""
    return [intake.Upload.of(each.filename, each.file) for each in files or [] if each.filename]


@router.get("/deadlines", response_model=list[Deadline])
def list_deadlines(desk: Desk, _: Viewer, wanted: Annotated[WantedDeadlines, Query()]) -> Any:
    """The obligations that are not yet met, and the terms that are not yet renewed."""
    with desk.database.reading() as connection:
        return listing.listed(connection, wanted.filter, wanted.until)


@router.get("/deadlines.ics", response_class=Response)
def get_calendar(desk: Desk, person: Viewer, wanted: Annotated[WantedDeadlines, Query()]) -> Response:
    calendar = listing.as_calendar(list_deadlines(desk, person, wanted))
    return download("deadlines", "ics", lambda out: out.write(calendar))


@router.post("/cases/{case}/obligations/{position}/met")
def mark_obligation_met(
    desk: Desk,
    person: Reviewer,
    case: Number,
    position: Number,
    files: list[UploadFile] | None = None,
    reason: Annotated[Words, Form(description="What shows that it was met. Needed if there is no file.")] = "",
    on: Annotated[date | None, Blank, Form(description="The day when it was met. By default, today.")] = None,
) -> CaseDetail:
    given = person.name, position, reason, _uploads(files), on
    return changed(desk, case, None, lambda held: obligations.mark_met(held, *given))


@router.post("/cases/{case}/obligations/{position}/not-met")
def mark_obligation_not_met(desk: Desk, person: Reviewer, case: Number, position: Number, body: Change) -> CaseDetail:
    """Takes back a mark. The history keeps it, with its evidence."""
    given = person.name, position, body.reason
    return changed(desk, case, body.version, lambda held: obligations.mark_not_met(held, *given))


@router.get("/cases/{case}/evidence/{sha256}", response_class=Response)
def get_evidence(desk: Desk, _: Viewer, case: Number, sha256: str) -> Response:
    with desk.database.reading() as connection:
        name, data = obligations.evidence(Case(connection, case), sha256)
    return download(name, None, lambda out: out.write(data))


@router.post("/cases/{case}/renew", status_code=202, response_model=Opened)
def renew_case(
    desk: Desk,
    person: Reviewer,
    case: Number,
    files: list[UploadFile] | None = None,
    reason: Annotated[Words, Form()] = "",
) -> Any:
    """Opens a new case, with the filer's new files if they have come."""
    return asdict(renewal.renew(desk.database, person.name, case, _uploads(files), reason))
