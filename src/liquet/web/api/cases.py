"""Cases: opening, listing, reading, exporting and deleting them."""

from dataclasses import asdict
from datetime import date
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Query, Response, UploadFile
from pydantic import BaseModel, Field

from liquet.desk.cases import export, history, intake, workflow, worklist
from liquet.desk.cases.case import Case
from liquet.desk.storage import texts
from liquet.errors import LiquetError, NotFound
from liquet.web.api.shapes import (
    Assignment,
    Blank,
    Body,
    CaseDetail,
    CaseSummary,
    Format,
    Line,
    Listing,
    Offset,
    Wanted,
    Words,
)
from liquet.web.context import Admin, Desk, Number, Reviewer, Viewer
from liquet.web.render import download

router = APIRouter(tags=["cases"])


class CaseList(BaseModel):
    total: int
    cases: list[CaseSummary]


class Opened(BaseModel):
    id: int
    name: str
    new: bool = Field(description="False where the desk already had these files under this name and schedule.")


class OpenedCases(BaseModel):
    cases: list[Opened]


class Event(BaseModel):
    at: str
    who: str
    kind: str
    summary: str
    reason: str
    detail: dict[str, Any]
    digest: str


class Seen(Body):
    id: Offset
    version: Offset


class Assignments(Assignment):
    cases: list[Seen] = Field(min_length=1, max_length=500)


class Refused(BaseModel):
    id: int
    error: str


class Assigned(BaseModel):
    changed: list[int]
    refused: list[Refused]


class Export(Wanted):
    format: Format = "json"


@router.get("/cases", response_model=CaseList)
def list_cases(desk: Desk, _: Viewer, wanted: Annotated[Listing, Query()]) -> Any:
    """By default, what needs a person comes first."""
    with desk.database.reading() as connection:
        numbers = wanted.numbers(connection)
        total = sum(worklist.count_by_state(connection, wanted.filter).values())
        return {"total": total, "cases": worklist.summaries(connection, numbers)}


@router.post("/cases", status_code=202, response_model=OpenedCases)
def open_cases(
    desk: Desk,
    person: Reviewer,
    files: list[UploadFile],
    schedule: Annotated[Line, Form(description="The id of a schedule on the desk, or of one that ships.")],
    name: Annotated[Line, Form(description="Makes all the files one case of this name.")] = "",
    as_of: Annotated[date | None, Blank, Form(description="The day whose rules apply. By default, today.")] = None,
) -> Any:
    """Each file is a case, and so are files named FOLDER/FILE. They are stored and queued when this answers."""
    uploads = [intake.Upload.of(each.filename or "", each.file) for each in files]
    opened = intake.open_cases(desk.database, person.name, schedule, uploads, name=name, as_of=as_of)
    return {"cases": [asdict(each) for each in opened]}


@router.patch("/cases")
def plan_cases(desk: Desk, person: Reviewer, body: Assignments) -> Assigned:
    """Gives several cases an assignee or a due date. Each is changed or refused by itself."""
    versions, changes = {each.id: each.version for each in body.cases}, body.model_dump(exclude_unset=True)
    if not changes.keys() & {"assignee", "due"}:
        raise LiquetError("Give an assignee or a due date.")
    refused = workflow.plan_all(desk.database, person.name, versions, changes, body.reason)
    return Assigned(
        changed=[each for each in versions if each not in refused],
        refused=[Refused(id=number, error=why) for number, why in refused.items()],
    )


@router.post("/examples", status_code=202, response_model=OpenedCases)
def load_examples(desk: Desk, person: Reviewer) -> Any:
    """The schedules that ship with Liquet, and their sample dossiers."""
    return {"cases": [asdict(each) for each in intake.load_examples(desk.database, person.name)]}


@router.get("/progress")
def get_progress(desk: Desk, _: Viewer) -> dict[str, int]:
    """How many cases are in each state."""
    with desk.database.reading() as connection:
        return worklist.count_by_state(connection, worklist.Filter())


@router.get("/export", response_class=Response)
def export_cases(desk: Desk, _: Viewer, wanted: Annotated[Export, Query()]) -> Response:
    with desk.database.reading() as connection:
        numbers = worklist.numbers(connection, wanted.filter, wanted.sort, descending=wanted.descending)
        return download(
            "cases", wanted.format, partial(export.write_cases, connection, numbers, wanted.format, desk.shown)
        )


@router.get("/cases/{case}")
def get_case(desk: Desk, _: Viewer, case: Number) -> CaseDetail:
    with desk.database.reading() as connection:
        return CaseDetail.of(Case(connection, case), desk)


@router.delete("/cases/{case}", status_code=204)
def delete_case(desk: Desk, person: Admin, case: Number, reason: Words) -> None:
    """For good. The desk's log keeps its name, its hashes and the reason."""
    workflow.delete_case(desk.database, person.name, case, reason)


@router.get("/cases/{case}/history", response_model=list[Event])
def get_history(desk: Desk, _: Viewer, case: Number) -> Any:
    with desk.database.reading() as connection:
        return history.events_of(connection, Case(connection, case).id)


@router.get("/cases/{case}/confirmations")
def get_confirmations(desk: Desk, _: Viewer, case: Number) -> list[dict[str, Any]]:
    """The frozen record of each time that the case was confirmed, the oldest first."""
    with desk.database.reading() as connection:
        return [dict(desk.shown(each)) for each in workflow.confirmed_records(connection, Case(connection, case).id)]


@router.get("/cases/{case}/export", response_class=Response)
def export_case(desk: Desk, _: Viewer, case: Number, format: Literal[Format, "zip"] = "json") -> Response:
    """The zip has the record, the history, the originals, their text and the schedule."""
    with desk.database.reading() as connection:
        held = Case(connection, case)
        if format == "zip":
            return download(held.name, format, partial(export.write_audit_pack, held, desk.shown))
        return download(
            held.name, format, partial(export.write_cases, connection, [case], format, desk.shown, single=True)
        )


@router.get("/cases/{case}/files/{file}", response_class=Response)
def get_original(desk: Desk, _: Viewer, case: Number, file: Number) -> Response:
    with desk.database.reading() as connection:
        held = Case(connection, case).file(file)
        data = texts.original(connection, case, held.sha256)
    return download(held.name.rpartition("/")[2], None, lambda out: out.write(data))


@router.get("/cases/{case}/sources/{source}")
def get_text(desk: Desk, _: Viewer, case: Number, source: Number) -> dict[str, Any]:
    """The extracted text that quotes point into."""
    with desk.database.reading() as connection:
        held = texts.outline(connection, case, source)
        about = {key: getattr(held, key) for key in ("name", "sha256", "text_sha256", "page_starts")}
        return about | {"text": texts.passage(connection, source, 0, held.length)}


@router.get("/cases/{case}/sources/{source}/pages/{page}", response_class=Response)
def get_page_picture(desk: Desk, _: Viewer, case: Number, source: Number, page: Number) -> Response:
    """A page of a PDF or a scan, as JPEG."""
    with desk.database.reading() as connection:
        held = texts.outline(connection, case, source)
        if not (face := texts.face_of(connection, source, page)):
            raise NotFound(f"{held.name} has no picture of page {page}.")
        data = texts.original(connection, case, held.sha256)
    return Response(texts.picture(data, page, face), media_type="image/jpeg")
