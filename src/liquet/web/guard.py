"""What every request passes before its body is read: its host, its origin, its sender and its size."""

import contextlib
from ipaddress import ip_address
from urllib.parse import quote, unquote, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from liquet import limits
from liquet.desk import accounts
from liquet.desk.accounts import Person
from liquet.errors import Forbidden, LiquetError, NotSignedIn
from liquet.machine import login_name
from liquet.web.context import NAME_COOKIE, SESSION_COOKIE, DeskContext
from liquet.web.render import refusal, wants_a_page

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_OPEN_TO_ALL = ("/sign-in", "/api/v1/session")
_JSON_BYTES = limits.MB
IS_OWN = "is_own_connection"  # in a request's state, unless it comes from within this process
_ANOTHER_USER = (
    "This desk has no accounts, so it answers only the user who started it, and this connection is not known to be "
    "theirs. That user can add an account with `liquet desk add-user NAME --role admin`."
)


class Guard:
    def __init__(self, app: ASGIApp, site: DeskContext) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        request.state.person = None
        if refused := self._foreign(request) or await self._stranger(request) or _declared_too_large(request):
            return await refused(scope, receive, send_with_headers)
        return await self._app(scope, _counting(receive, _most_bytes(request)), send_with_headers)

    def _foreign(self, request: Request) -> Response | None:
        host, headers = request.headers.get("host", ""), request.headers
        if not self._answers_to(host):
            return refusal(request, 400, "The desk does not answer to that host name. See --allow-host.")
        if request.method in ("GET", "HEAD"):
            return None
        # A browser says where a request comes from, and no page can forge that. Other programs say nothing.
        if "sec-fetch-site" in headers:
            is_own = headers["sec-fetch-site"] in ("same-origin", "none")
        elif "origin" in headers:
            is_own = headers["origin"].partition("://")[2] == host
        else:
            is_own = SESSION_COOKIE not in request.cookies
        return None if is_own else refusal(request, 403, "A page from another site cannot change the desk.")

    def _answers_to(self, host: str) -> bool:
        """A name that somebody else controls could be pointed at this computer. An address cannot."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", *self._site.hosts) or ip_address(name).is_loopback or self._site.is_public
        except ValueError:
            return False

    async def _stranger(self, request: Request) -> Response | None:
        path = request.scope["path"]
        try:
            if not path.startswith("/static/"):
                request.state.person = await run_in_threadpool(self._person, request)
        except Forbidden as error:
            return refusal(request, 403, str(error))
        except NotSignedIn as error:
            if path in _OPEN_TO_ALL:
                return None
            if request.method != "GET" or not wants_a_page(request):
                return refusal(request, 401, str(error))
            query = request.scope["query_string"].decode("latin-1")
            return RedirectResponse(f"/sign-in?next={quote(quote(path) + f'?{query}' * bool(query))}", 303)
        return None

    def _person(self, request: Request) -> Person:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        with self._site.database.reading() as connection:
            if self._site.is_public or accounts.exist(connection):
                token = bearer.strip() if scheme.lower() == "bearer" else request.cookies.get(SESSION_COOKIE, "")
                return accounts.holder_of(connection, token)
        if (is_own := getattr(request.state, IS_OWN, None)) and not is_own():
            raise Forbidden(_ANOTHER_USER)
        with contextlib.suppress(LiquetError):
            return Person(accounts.checked_name(unquote(request.cookies.get(NAME_COOKIE, ""))), "admin")
        return Person(login_name(), "admin")


def _most_bytes(request: Request) -> int:
    person, is_upload = request.state.person, request.headers.get("content-type", "").startswith("multipart/")
    return limits.UPLOAD_BYTES if is_upload and person and person.may("reviewer") else _JSON_BYTES


def _too_large(most: int) -> str:
    return f"This request is larger than the limit of {most // limits.MB:,} MB."


def _declared_too_large(request: Request) -> Response | None:
    most = _most_bytes(request)
    return refusal(request, 413, _too_large(most)) if int(request.headers.get("content-length", 0)) > most else None


def _counting(receive: Receive, most: int) -> Receive:
    """For a body that does not declare its length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        if (size := size + len(message.get("body", b""))) > most:
            raise HTTPException(413, _too_large(most))
        return message

    return counted
