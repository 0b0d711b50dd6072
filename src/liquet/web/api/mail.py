"""Mail that is dropped on the desk."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response, UploadFile
from pydantic import BaseModel, Field

from liquet.desk.cases.case import Case
from liquet.desk.mail import drop, waiting
from liquet.web.api.shapes import CaseDetail, Offset, Reasoned
from liquet.web.context import Desk, Number, Reviewer, Viewer
from liquet.web.render import download

router = APIRouter(tags=["mail"])


class Dropped(BaseModel):
    summary: str
    counts: dict[drop.Outcome, int]
    messages: list[drop.Entry] = Field(description="One for each message, and for each file that is not mail.")


class LikelyCase(BaseModel):
    id: int
    name: str
    state: str
    why: str


class WaitingMessage(BaseModel):
    id: int
    sender: str
    subject: str
    date: str
    text: str = Field(description="The start of its own words.")
    attachments: list[str]
    why: str = Field(description="Why it waits.")
    likely: list[LikelyCase]
    dropped_at: str
    dropped_by: str


class WaitingMail(BaseModel):
    total: int
    messages: list[WaitingMessage]


class Filing(Reasoned):
    case: Offset


class Dismissal(Reasoned):
    messages: list[Offset] = Field(min_length=1, max_length=500)


@router.post("/mail")
def drop_mail(desk: Desk, person: Reviewer, files: list[UploadFile]) -> Dropped:
    """Mailboxes, and .eml or .msg files. A sure reply is filed with its case, and a doubtful one waits."""
    entries = drop.take_in(desk.database, person.name, ((each.filename or "file", each.file.read()) for each in files))
    return Dropped(summary=drop.say_counts(entries), counts=drop.counts_of(entries), messages=entries)


@router.get("/mail", response_model=WaitingMail)
def list_mail(
    desk: Desk, _: Viewer, limit: Annotated[int, Query(ge=1, le=500)] = 50, offset: Annotated[Offset, Query()] = 0
) -> Any:
    """The messages that wait for a person."""
    with desk.database.reading() as connection:
        return {"total": waiting.count(connection), "messages": waiting.listed(connection, limit, offset)}


@router.post("/mail/dismiss", status_code=204)
def dismiss_mail(desk: Desk, person: Reviewer, body: Dismissal) -> None:
    """Their words are deleted, and they are passed over if they are dropped again."""
    waiting.dismiss(desk.database, person.name, body.messages, body.reason)


@router.get("/mail/{message}", response_class=Response)
def get_message(desk: Desk, _: Viewer, message: Number) -> Response:
    """A waiting message, as it was dropped."""
    with desk.database.reading() as connection:
        name, data = waiting.original(connection, message)
    return download(name, None, lambda out: out.write(data))


@router.post("/mail/{message}/file", status_code=202)
def file_message(desk: Desk, person: Reviewer, message: Number, body: Filing) -> CaseDetail:
    """Adds a waiting message to a case as a reply."""
    waiting.file(desk.database, person.name, message, body.case, body.reason)
    with desk.database.reading() as connection:
        return CaseDetail.of(Case(connection, body.case), desk)
