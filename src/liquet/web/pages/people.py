"""Signing in, a person's account, and the admin's page."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from liquet.desk import accounts
from liquet.desk.cases import history
from liquet.web.context import Admin, Desk, Viewer
from liquet.web.render import page

router = APIRouter()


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
