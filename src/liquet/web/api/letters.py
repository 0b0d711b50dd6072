"""Letters to a filer."""

from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, Field

from liquet.desk.cases.case import Case
from liquet.desk.cases.intake import Upload
from liquet.desk.letters import decision, questions, sent, template
from liquet.desk.letters.questions import FormKind
from liquet.desk.letters.reasons import Outcome, outcome_of
from liquet.web.api.shapes import Blank, Body, CaseDetail, Line, Offset, Words, changed
from liquet.web.context import Admin, Desk, Number, Reviewer, Viewer
from liquet.web.render import download

router = APIRouter(tags=["letters"])

To = Annotated[Line | None, Field(description="One e-mail address or several. By default, the draft's.")]
Carried = Annotated[FormKind | None, Field(description="By default none, or a PDF if the letter asks for a renewal.")]
Confirmation = Annotated[Offset | None, Field(description="The draft's. An earlier one than the case's gets 409.")]


class Letter(BaseModel):
    to: str
    subject: str
    text: str = Field(description="Empty where there is nothing to ask.")
    reference: str = Field(description="By which a reply is filed with the case.")


class Decision(Letter):
    text: str
    outcome: Outcome
    confirmation: int = Field(description="How many times the case has been confirmed.")


class Edited(Body):
    text: Words
    to: To = None
    form: Carried = None


class Sent(Edited):
    version: Offset
    due: Annotated[date | None, Blank] = None
    after_round: Offset | None = Field(None, description="The last of the files' rounds that came before the letter.")


class Asking(Body):
    text: Words = Field("", description="The letter, if some questions were taken out of it.")
    form: Literal["pdf", "docx", "html"] = "pdf"


class EditedDecision(Body):
    text: str
    to: To = None
    format: decision.Format = "pdf"


class SentDecision(EditedDecision):
    version: Offset
    confirmation: Confirmation = None


class SentLetter(BaseModel):
    number: int
    kind: Literal["questions", "decision"]
    at: str
    who: str
    to: str
    text: str = Field(description="Empty for a file that was finished elsewhere.")
    file: dict[str, str] | None = Field(description="The `name` and `sha256` of the decision, or of the form.")
    confirmation: int | None


class Wording(Body):
    text: str


class LetterTemplate(BaseModel):
    text: str
    is_default: bool
    previews: dict[Outcome, str]


@router.get("/cases/{case}/letter", response_model=Letter)
def draft_letter(desk: Desk, person: Viewer, case: Number, form: FormKind | None = None) -> Any:
    """The open questions. With a `form`, it says that one is attached."""
    with desk.database.reading() as connection:
        return asdict(questions.draft(Case(connection, case), person.name, form))


@router.post("/cases/{case}/letter/email", response_class=Response)
def letter_as_email(desk: Desk, person: Viewer, case: Number, body: Edited) -> Response:
    """An unsent draft for a mail program. Changes nothing."""
    with desk.database.reading() as connection:
        draft = questions.draft(held := Case(connection, case), person.name)
        draft = questions.edited(draft, body.text, body.to)
        return download(draft.subject, "eml", lambda out: out.write(questions.as_email(held, draft, body.form)))


@router.post("/cases/{case}/letter/form", response_class=Response)
def letter_form(desk: Desk, _: Viewer, case: Number, body: Asking) -> Response:
    """A form of just the letter's questions, or the whole form for a renewal. Changes nothing."""
    with desk.database.reading() as connection:
        name, data = questions.form_for(Case(connection, case), body.text, body.form)
    return download(name, None, lambda out: out.write(data))


@router.post("/cases/{case}/letter")
def record_letter(desk: Desk, person: Reviewer, case: Number, body: Sent) -> CaseDetail:
    """Notes what was sent, and marks the case as awaiting the filer. Liquet sends nothing."""
    about = person.name, body.text, body.due, body.after_round, body.to, body.form
    return changed(desk, case, body.version, lambda held: questions.record_sent(held, *about))


@router.get("/cases/{case}/decision", response_model=Decision)
def draft_decision(desk: Desk, person: Viewer, case: Number) -> Any:
    """The letter that tells the filer the outcome of a confirmed case."""
    with desk.database.reading() as connection:
        draft = decision.draft(held := Case(connection, case), person.name, desk.archive)
        return asdict(draft) | {"outcome": outcome_of(held.screened()), "confirmation": decision.confirmation_of(held)}


@router.post("/cases/{case}/decision/draft", response_class=Response)
def decision_as_file(desk: Desk, _: Viewer, case: Number, body: EditedDecision) -> Response:
    """As a PDF, a Word file or an unsent e-mail. Changes nothing."""
    with desk.database.reading() as connection:
        letter, name = decision.edited(held := Case(connection, case), body.text, body.to), decision.name_for(held)
    return download(name, body.format, lambda out: out.write(decision.written(letter, body.format)))


@router.post("/cases/{case}/decision")
def record_decision(desk: Desk, person: Reviewer, case: Number, body: SentDecision) -> CaseDetail:
    """Keeps the same file that `decision/draft` gives for this text. Liquet sends nothing."""

    def record(held: Case) -> None:
        letter = decision.edited(held, body.text, body.to)
        decision.record_sent(held, person.name, letter, body.format, body.confirmation)

    return changed(desk, case, body.version, record)


@router.post("/cases/{case}/decision/file")
def record_decision_file(
    desk: Desk,
    person: Reviewer,
    case: Number,
    file: UploadFile,
    version: Annotated[Offset, Form()],
    to: Annotated[Line | None, Form()] = None,
    confirmation: Annotated[Offset | None, Form()] = None,
) -> CaseDetail:
    """Keeps a decision that was finished elsewhere, such as a signed scan."""
    about = person.name, Upload.of(file.filename or "", file.file), to, confirmation
    return changed(desk, case, version, lambda held: decision.record_file(held, *about))


@router.get("/cases/{case}/sent", response_model=list[SentLetter])
def list_sent(desk: Desk, _: Viewer, case: Number) -> Any:
    """Every letter that went to the filer, the oldest first."""
    with desk.database.reading() as connection:
        return [asdict(each) for each in sent.sent_letters(Case(connection, case))]


@router.get("/cases/{case}/sent/{number}", response_class=Response)
def get_sent(desk: Desk, _: Viewer, case: Number, number: Number) -> Response:
    """The file that was kept, byte for byte, or else the letter's text."""
    with desk.database.reading() as connection:
        name, data = sent.sent_file(Case(connection, case), number)
    return download(name, None, lambda out: out.write(data))


@router.get("/letter-templates/{schedule}")
def get_template(desk: Desk, person: Viewer, schedule: str) -> LetterTemplate:
    """The wording of a schedule's decisions, under all of its versions."""
    with desk.database.reading() as connection:
        return _shown(template.template_of(connection, schedule), person.name)


@router.put("/letter-templates/{schedule}")
def set_template(desk: Desk, person: Admin, schedule: str, body: Wording) -> LetterTemplate:
    """A template with a mistake is refused, with each mistake's line."""
    with desk.database.writing(alone=True) as connection:
        template.change(connection, person.name, schedule, body.text)
    return get_template(desk, person, schedule)


@router.delete("/letter-templates/{schedule}")
def reset_template(desk: Desk, person: Admin, schedule: str) -> LetterTemplate:
    """Puts the default back."""
    with desk.database.writing(alone=True) as connection:
        template.change(connection, person.name, schedule, None)
    return get_template(desk, person, schedule)


@router.post("/letter-template-preview")
def preview_template(person: Admin, body: Wording) -> LetterTemplate:
    """Changes nothing."""
    return _shown(template.checked(body.text), person.name)


def _shown(text: str, who: str) -> LetterTemplate:
    return LetterTemplate(text=text, is_default=text == template.DEFAULT, previews=template.previews(text, who))
