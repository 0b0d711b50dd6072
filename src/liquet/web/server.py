"""Running the desk: one process for pages, and others for screening."""

import gc
import socket
import sys
from asyncio import Transport
from functools import cache, partial

import uvicorn
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from liquet.desk.schedules import shipped_titles
from liquet.web.app import make_app
from liquet.web.context import DeskContext
from liquet.web.guard import IS_OWN
from liquet.web.peers import is_own
from liquet.web.render import templates


class _Connection(AutoHTTPProtocol):  # type: ignore[misc,valid-type]
    """Lets each request ask whose it is. A request's own `client` will not do, since a header can change that."""

    def connection_made(self, transport: Transport) -> None:
        super().connection_made(transport)
        self.app_state = {IS_OWN: cache(partial(is_own, self.client, self.server))}


def serve(site: DeskContext, listener: socket.socket) -> None:
    templates.compile_all()  # or the first reviewers would each do both at once
    shipped_titles()
    sys.setswitchinterval(0.0005)  # or a short request waits 5 ms behind a long one, after each of its queries
    gc.freeze()  # what is loaded by now stays, and need not be looked through again
    settings = uvicorn.Config(
        make_app(site),
        http=_Connection,
        log_level="warning",
        lifespan="off",
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(settings).run([listener])
