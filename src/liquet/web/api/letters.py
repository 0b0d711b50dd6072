"""Letters to a filer."""

from dataclasses import asdict, replace
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from liquet.desk import letter
from liquet.desk.case import Case
from liquet.web.api.shapes import Blank, Body, CaseDetail, Offset, Words, changed
from liquet.web.context import Desk, Number, Reviewer, Viewer
from liquet.web.render import download

router = APIRouter(tags=["letters"])


class Letter(BaseModel):
    to: str
    subject: str
    text: str = Field(description="Empty where there is nothing to ask.")


class Edited(Body):
    text: Words


class Sent(Body):
    version: Offset
    text: Words
    due: Annotated[date | None, Blank] = None
    after_round: Offset | None = Field(None, description="The last of the files' rounds that came before the letter.")


@router.get("/cases/{case}/letter", response_model=Letter)
def draft_letter(desk: Desk, person: Viewer, case: Number) -> Any:
    with desk.database.reading() as connection:
        return asdict(letter.draft(Case(connection, case), person.name))


@router.post("/cases/{case}/letter/email", response_class=Response)
def letter_as_email(desk: Desk, person: Viewer, case: Number, body: Edited) -> Response:
    """An unsent draft for a mail program. Changes nothing."""
    with desk.database.reading() as connection:
        draft = replace(letter.draft(Case(connection, case), person.name), text=body.text)
    return download(draft.subject, "eml", lambda out: out.write(letter.as_email(draft)))


@router.post("/cases/{case}/letter")
def record_letter(desk: Desk, person: Reviewer, case: Number, body: Sent) -> CaseDetail:
    """Notes what was sent, and marks the case as awaiting the filer. Liquet sends nothing."""
    sent = person.name, body.text, body.due, body.after_round
    return changed(desk, case, body.version, lambda held: letter.record_sent(held, *sent))
