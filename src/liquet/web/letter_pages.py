"""Letters to a filer, and the mail that answers them."""

from fastapi import APIRouter, Request, Response

from liquet.desk import letter
from liquet.desk.case import Case
from liquet.web.case_pages import panel_values
from liquet.web.context import Desk, Number, Viewer
from liquet.web.render import page

router = APIRouter()


@router.get("/cases/{case}/letter")
def letter_page(request: Request, desk: Desk, person: Viewer, case: Number) -> Response:
    with desk.database.reading() as connection:
        held = Case(connection, case)
        draft = letter.draft(held, person.name)
        shown = panel_values(desk, held, held.record, person)
        judged = {each.label for each in held.schedule.facts.values() if each.judged}  # no letter asks for these
        shown["unchecked"] = [each for each in shown.get("unchecked", []) if each not in judged]
        return page(request, "letter.html", letter=draft, **shown)
