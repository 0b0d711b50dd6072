"""Letters to a filer, and the mail that answers them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from liquet.desk import schedules
from liquet.desk.cases.case import Case, State
from liquet.desk.letters import decision, questions, template
from liquet.desk.letters.reasons import outcome_of
from liquet.desk.letters.sent import sent_letters
from liquet.desk.mail import waiting
from liquet.web.api.shapes import Offset
from liquet.web.context import Desk, Number, Viewer
from liquet.web.pages.cases import panel_values
from liquet.web.render import page

router = APIRouter()
_MESSAGES_A_PAGE = 50


@router.get("/cases/{case}/letter")
def letter_page(request: Request, desk: Desk, person: Viewer, case: Number) -> Response:
    with desk.database.reading() as connection:
        held = Case(connection, case)
        draft = questions.draft(held, person.name)
        shown = panel_values(desk, held, held.record, person)
        judged = {each.label for each in held.schedule.facts.values() if each.judged}  # no letter asks for these
        shown["unchecked"] = [each for each in shown.get("unchecked", []) if each not in judged]
        shown |= {"form": questions.usual_form(held), "or_the_form": questions.OR_THE_FORM, "sent": sent_letters(held)}
        return page(request, "letter.html", letter=draft, **shown)


@router.get("/cases/{case}/decision")
def decision_page(request: Request, desk: Desk, person: Viewer, case: Number) -> Response:
    """A case that was reopened has no draft, and still shows what was sent."""
    with desk.database.reading() as connection:
        held = Case(connection, case)
        shown = {"case": held, "sent": sent_letters(held), "letter": None, "confirmation": None}
        if held.state is State.CONFIRMED:
            shown["letter"] = decision.draft(held, person.name, desk.archive)
            shown |= {"confirmation": decision.confirmation_of(held), "outcome": outcome_of(held.screened())}
        return page(request, "decision.html", **shown)


@router.get("/letter-templates/{schedule}")
def template_page(request: Request, desk: Desk, _: Viewer, schedule: str) -> Response:
    with desk.database.reading() as connection:
        text, version = template.template_of(connection, schedule), schedules.named(connection, schedule)
    shown = {"text": text, "is_default": text == template.DEFAULT, "gaps": template.NAMES | template.PARTS}
    previews = template.previews(text, request.state.person.name)
    return page(request, "letter_template.html", version=version, previews=previews, **shown)


@router.get("/mail")
def mail_page(request: Request, desk: Desk, _: Viewer, offset: Annotated[Offset, Query()] = 0) -> Response:
    with desk.database.reading() as connection:
        total = waiting.count(connection)
        offset = offset if offset < total else 0
        messages = waiting.listed(connection, _MESSAGES_A_PAGE, offset)
    return page(request, "mail.html", total=total, messages=messages, offset=offset, step=_MESSAGES_A_PAGE)
