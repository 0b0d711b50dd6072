"""Working on one case. Each change answers with the case as it then is."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Form, UploadFile
from pydantic import BaseModel, Field

from liquet.desk import amendments
from liquet.desk.cases import intake, workflow
from liquet.desk.cases.case import Case
from liquet.desk.filers.recount import recount
from liquet.desk.reviewing import corrections
from liquet.web.api.shapes import CaseDetail, Change, Correction, Plan, Quoted, Supposed, Words, changed
from liquet.web.context import Desk, Number, Reviewer, Viewer

router = APIRouter(prefix="/cases/{case}", tags=["review"])


class Suggestion(BaseModel):
    source: str
    quote: str
    start: int
    end: int
    values: list[str] = Field(description="What the quote gives outright, as each would be typed.")


class Confirmation(Change):
    ticked: list[str] = Field([], description="Those of the case's `facts_to_tick` that a person has checked.")


@router.patch("")
def plan_case(desk: Desk, person: Reviewer, case: Number, body: Plan) -> CaseDetail:
    changes = body.model_dump(exclude_unset=True)
    return changed(desk, case, body.version, lambda held: workflow.plan(held, person.name, changes, body.reason))


@router.post("/facts/{fact}/accept")
def accept_fact(desk: Desk, person: Reviewer, case: Number, fact: str, body: Change) -> CaseDetail:
    """As it stands, even if that is open."""
    return changed(desk, case, body.version, lambda held: corrections.accept(held, person.name, fact, body.reason))


@router.post("/facts/{fact}/take-suggestion")
def take_suggestion(desk: Desk, person: Reviewer, case: Number, fact: str, body: Change) -> CaseDetail:
    """An unclear fact's `suggested` value becomes its value, with the same quote."""
    entry = person.name, fact, body.reason
    return changed(desk, case, body.version, lambda held: corrections.take_suggestion(held, *entry))


@router.post("/facts/{fact}/correct")
def correct_fact(desk: Desk, person: Reviewer, case: Number, fact: str, body: Correction) -> CaseDetail:
    entry = fact, body.value, body.evidence.selection if body.evidence else None, body.reason, desk.convention
    return changed(desk, case, body.version, lambda held: corrections.correct(held, person.name, *entry))


@router.post("/facts/{fact}/clear")
def clear_fact(desk: Desk, person: Reviewer, case: Number, fact: str, body: Change) -> CaseDetail:
    """The dossier does not state it."""
    return changed(desk, case, body.version, lambda held: corrections.clear(held, person.name, fact, body.reason))


@router.post("/facts/{fact}/supersede")
def supersede_evidence(desk: Desk, person: Reviewer, case: Number, fact: str, body: Change) -> CaseDetail:
    """The latest reply that gives the fact a value stands alone."""
    return changed(desk, case, body.version, lambda held: corrections.supersede(held, person.name, fact, body.reason))


@router.post("/facts/{fact}/revert")
def revert_fact(desk: Desk, person: Reviewer, case: Number, fact: str, body: Change) -> CaseDetail:
    """Back to what the reader found."""
    return changed(desk, case, body.version, lambda held: corrections.revert(held, person.name, fact, body.reason))


@router.post("/facts/{fact}/suggest", response_model=Suggestion)
def suggest_value(desk: Desk, _: Viewer, case: Number, fact: str, body: Quoted) -> Any:
    """Changes nothing."""
    with desk.database.reading() as connection:
        evidence, values = corrections.suggest(Case(connection, case), fact, body.selection, desk.convention)
    return asdict(evidence) | {"values": values}


@router.post("/what-if")
def what_if(desk: Desk, _: Viewer, case: Number, body: Supposed) -> dict[str, Any]:
    """The record that these values would give. Changes nothing."""
    with desk.database.reading() as connection:
        return dict(desk.shown(corrections.what_if(Case(connection, case), body.facts, desk.convention)))


@router.post("/files", status_code=202)
def add_reply(
    desk: Desk, person: Reviewer, case: Number, files: list[UploadFile], reason: Annotated[Words, Form()] = ""
) -> CaseDetail:
    """The case is screened again, and the reviewers' corrections are kept."""
    uploads = [intake.Upload.of(each.filename or "", each.file) for each in files]
    return changed(desk, case, None, lambda held: intake.add_reply(held, person.name, uploads, reason))


@router.post("/files/{file}/set-aside", status_code=202)
def set_file_aside(desk: Desk, person: Reviewer, case: Number, file: Number, body: Change) -> CaseDetail:
    """It stays in the case, and no longer counts."""
    return changed(desk, case, body.version, lambda held: corrections.set_aside(held, person.name, file, body.reason))


@router.post("/files/{file}/restore", status_code=202)
def restore_file(desk: Desk, person: Reviewer, case: Number, file: Number, body: Change) -> CaseDetail:
    return changed(desk, case, body.version, lambda held: corrections.restore(held, person.name, file, body.reason))


@router.post("/screen", status_code=202)
def screen_again(desk: Desk, person: Reviewer, case: Number, body: Change) -> CaseDetail:
    """With the reader that the desk has now."""
    return changed(desk, case, body.version, lambda held: workflow.screen_again(held, person.name, body.reason))


@router.post("/move", status_code=202)
def move_case(desk: Desk, person: Reviewer, case: Number, body: Change) -> CaseDetail:
    """To the newest version of its schedule."""
    return changed(desk, case, body.version, lambda held: amendments.move_to_newest(held, person.name, body.reason))


@router.post("/confirm")
def confirm_case(desk: Desk, person: Reviewer, case: Number, body: Confirmation) -> CaseDetail:
    """Freezes the record. It needs a reason if one of `facts_to_tick` is not ticked, if nobody has checked a
    doubtful fact that could change the claim, or if the case counts in a total and has no filer."""
    recount(desk.database, case)  # if that changes the case, its version is no longer the one that the caller saw
    return changed(desk, case, body.version, lambda held: workflow.confirm(held, person.name, body.reason, body.ticked))


@router.post("/reopen")
def reopen_case(desk: Desk, person: Reviewer, case: Number, body: Change) -> CaseDetail:
    """The confirmed record is kept."""
    return changed(desk, case, body.version, lambda held: workflow.reopen(held, person.name, body.reason))
