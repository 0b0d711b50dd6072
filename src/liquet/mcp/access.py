"""Who may use the server over HTTP: whoever has its token, or if there is none, only the user who started it."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from hmac import compare_digest

import anyio
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from liquet.errors import LiquetError

TOKEN = "LIQUET_MCP_TOKEN"
Address = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Access:
    token: str
    is_own: Callable[[Address | None, Address], bool]  # of a connection, by its client's address and the server's

    def guarding(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            refusal = await self._refusal(scope) if scope["type"] == "http" else None
            await (refusal or app)(scope, receive, send)

        return guarded

    async def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        if self.token:
            scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not compare_digest(given.strip().encode(), self.token.encode()):
                why = "Send this server's token, as `Authorization: Bearer TOKEN`."
                return PlainTextResponse(why, 401, {"WWW-Authenticate": "Bearer"})
        elif not await anyio.to_thread.run_sync(self.is_own, scope["client"], scope["server"]):
            why = f"This server answers only the user who started it. To let others in, start it with {TOKEN} set."
            return PlainTextResponse(why, 403)
        return None


def token_from_environment(*, is_needed: bool) -> str:
    token = os.environ.get(TOKEN, "").strip()
    if (token or is_needed) and not re.fullmatch(r"[!-~]{16,}", token):
        fault = "That token will not do." if token else "A server that other computers can reach needs a token."
        raise LiquetError(f"{fault} Set {TOKEN} to a secret of at least 16 ASCII characters, with no spaces.")
    return token
