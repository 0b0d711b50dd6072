"""Signing in, accounts, tokens, and an admin's view of the desk."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from liquet.desk import accounts
from liquet.desk.accounts import Person, Role
from liquet.desk.cases import history
from liquet.desk.storage import backup
from liquet.errors import LiquetError
from liquet.machine import now
from liquet.web.api.cases import Event
from liquet.web.api.shapes import Blank, Body, Line
from liquet.web.context import NAME_COOKIE, SESSION_COOKIE, Admin, Desk, Number, Viewer
from liquet.web.render import download

router = APIRouter(tags=["people"])
Password = Annotated[str, Field(max_length=1000)]


class SignIn(Body):
    name: Line
    password: Password = ""


class Account(BaseModel):
    name: str
    role: Role
    disabled: bool = False
    has_password: bool = Field(default=True, description="A restore may erase it, until the account is given another.")


class NewAccount(Body):
    name: Line
    role: Role
    password: Password


class AccountChange(Body):
    role: Role | None = None
    disabled: bool | None = None
    password: Annotated[Password | None, Blank] = None


class NewPassword(Body):
    old: Password
    new: Password


class NewToken(Body):
    label: Line


class Token(BaseModel):
    id: int
    label: str
    made_at: str


@router.post("/session", status_code=204)
def sign_in(desk: Desk, request: Request, response: Response, body: SignIn) -> None:
    """Sets a cookie. A desk with no accounts takes only a name, which goes into the history."""
    person: Person | None = request.state.person
    if person and not person.account:
        name = quote(accounts.checked_name(body.name))
        response.set_cookie(NAME_COOKIE, name, 365 * 86400, httponly=True, samesite="lax")
        return
    token = accounts.sign_in(desk.database, body.name, body.password, _address(request))
    is_secure = request.scope["scheme"] == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        SESSION_COOKIE, token, accounts.SIGN_IN_SECONDS, secure=is_secure, httponly=True, samesite="lax"
    )


@router.delete("/session", status_code=204)
def sign_out(desk: Desk, request: Request, response: Response) -> None:
    with desk.database.writing() as connection:
        accounts.sign_out(connection, request.cookies.get(SESSION_COOKIE, ""))
    response.delete_cookie(SESSION_COOKIE)


@router.get("/me")
def get_me(person: Viewer) -> Account:
    return Account(name=person.name, role=person.role)


@router.post("/me/password", status_code=204)
def change_password(desk: Desk, request: Request, person: Viewer, body: NewPassword) -> None:
    """Ends every sign-in of yours, and revokes your tokens."""
    accounts.sign_in(desk.database, _with_account(person), body.old, _address(request))
    with desk.database.writing() as connection:
        accounts.change(connection, person.name, person.name, password=body.new)


@router.get("/me/tokens", response_model=list[Token])
def list_tokens(desk: Desk, person: Viewer) -> Any:
    with desk.database.reading() as connection:
        return accounts.tokens_of(connection, person)


@router.post("/me/tokens", status_code=201)
def make_token(desk: Desk, person: Viewer, body: NewToken) -> dict[str, str]:
    """It has your role, and is shown only now."""
    with desk.database.writing() as connection:
        return {"token": accounts.make_token(connection, person.name, _with_account(person), body.label)}


@router.delete("/me/tokens/{token}", status_code=204)
def revoke_token(desk: Desk, person: Viewer, token: Number) -> None:
    with desk.database.writing() as connection:
        accounts.revoke_token(connection, person, token)


@router.get("/accounts", response_model=list[Account])
def list_accounts(desk: Desk, _: Admin) -> Any:
    with desk.database.reading() as connection:
        return accounts.listed(connection)


@router.post("/accounts", status_code=201)
def add_account(desk: Desk, person: Admin, body: NewAccount) -> Account:
    """From the first one on, everybody must sign in."""
    with desk.database.writing() as connection:
        accounts.add(connection, person.name, body.name, body.role, body.password)
    return Account(name=body.name, role=body.role)


@router.patch("/accounts/{name}", status_code=204)
def change_account(desk: Desk, person: Admin, name: str, body: AccountChange) -> None:
    with desk.database.writing() as connection:
        accounts.change(connection, person.name, name, **body.model_dump())


@router.get("/log", response_model=list[Event])
def get_log(desk: Desk, _: Admin) -> Any:
    """What happened outside any case: schedules, accounts, deletions and restores."""
    with desk.database.reading() as connection:
        return history.events_of(connection, None)


@router.get("/backup", response_class=Response)
def get_backup(desk: Desk, _: Admin) -> Response:
    """For `liquet desk restore`."""
    return download(f"desk-{now()[:10]}", "zip", lambda out: backup.write_backup(desk.database, out))


def _with_account(person: Person) -> str:
    if not person.account:
        raise LiquetError("This desk has no accounts, so it needs no password or token.")
    return person.name


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
