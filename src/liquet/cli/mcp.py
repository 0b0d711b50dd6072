"""`liquet mcp`: the archive, screening and a schedule's checks, for agents."""

import contextlib
from pathlib import Path

import click

from liquet.archive.roots import Root
from liquet.cli import outputs
from liquet.cli.destination import check_free
from liquet.cli.messages import say, warn
from liquet.cli.options import (
    Between,
    archive_arguments,
    locale_option,
)
from liquet.errors import LiquetError


@click.command()
@archive_arguments
@click.option("--schedule", "schedules", metavar="SCHEDULE", multiple=True, help="Offer it to `screen`. Repeatable.")
@click.option("--http", is_flag=True, help="Serve streamable HTTP at /mcp, and not standard input and output.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on, with --http.  [default: 127.0.0.1]")
@click.option("--port", type=Between(0, 65535), metavar="N", help="Its port. 0 takes any free one.  [default: 8451]")
@click.option("--allow-host", "names", metavar="NAME", multiple=True, help="A name that clients reach it by.")
@click.option("--log", metavar="FILE", type=Path, help="Append every call, for `liquet archive grade --log`.")
@click.option("--question", metavar="ID", help="The pool's question that the logged calls are for.")
@locale_option
def mcp(
    root: Root,
    more: tuple[Root, ...],
    schedules: tuple[str, ...],
    http: bool,
    host: str | None,
    port: int | None,
    names: tuple[str, ...],
    log: Path | None,
    question: str | None,
    locale: str | None,
) -> None:
    """Serve one or more archives to agents over the Model Context Protocol. It only reads.

    Over HTTP it answers only you, or else only those who have the token in LIQUET_MCP_TOKEN. A --host other than
    loopback needs that token.
    """
    from liquet.archive.agents.calls import Toolbox
    from liquet.archive.agents.tools import Tools
    from liquet.archive.api import Archive
    from liquet.mcp.access import Access, token_from_environment
    from liquet.mcp.authoring import Authoring
    from liquet.mcp.screening import screen_tool
    from liquet.mcp.server import Log, Server
    from liquet.schedule.load import load_schedule
    from liquet.screening.options import Options
    from liquet.sockets import address_of, is_loopback, listen
    from liquet.web.peers import is_own

    if not http and (host or names or port is not None):
        raise LiquetError("--host, --port and --allow-host need --http.")
    if question and not log:
        raise LiquetError("--question needs --log.")
    is_exposed = bool(host and not is_loopback(host))
    access = Access(token_from_environment(is_needed=is_exposed) if http else "", is_own)
    check_free(log, outputs.CALL_LOG, map(Path, roots := (root, *more)))
    screen = screen_tool([load_schedule(each) for each in schedules], Options(locale=locale, archive=roots))
    archive = Archive(roots)
    authoring = Authoring(archive, locale)
    toolbox = Toolbox([*Tools(archive).all, screen, *authoring.tools])
    server = Server(toolbox, Log(log, question) if log else None, [authoring.draft_schedule])
    with contextlib.suppress(KeyboardInterrupt):
        if not http:
            return server.run("stdio")
        if is_exposed:
            warn("This is plain HTTP. Put a proxy with TLS in front of it, so that the token and texts are encrypted.")
        with listen(host or "127.0.0.1", 8451 if port is None else port) as listener:
            say(f"The server is at {address_of(listener)}/mcp")
            server.serve(listener, [*filter(None, [host]), *names], access)
