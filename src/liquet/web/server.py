"""Running the desk: one process for pages, and others for screening."""

import socket
from ipaddress import ip_address

import uvicorn

from liquet.desk.schedules import shipped_titles
from liquet.errors import LiquetError
from liquet.web.app import make_app
from liquet.web.context import Site
from liquet.web.render import compile_templates


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, *_, address = found[0]
        listener = socket.create_server(address, family=family, backlog=512)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).split(" (while")[0].lower()
        raise LiquetError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(site: Site, listener: socket.socket) -> None:
    compile_templates()  # or the first reviewers would each do both at once
    shipped_titles()
    settings = uvicorn.Config(
        make_app(site), log_level="warning", lifespan="off", ws="none", server_header=False, timeout_graceful_shutdown=5
    )
    uvicorn.Server(settings).run([listener])
