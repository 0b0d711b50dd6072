"""The server, and its log of calls."""

import json
import socket
import threading
from collections.abc import Callable, Iterable
from functools import wraps
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import anyio
import uvicorn
from mcp import MCPError, Tool
from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import INVALID_PARAMS, CallToolResult, TextContent, ToolAnnotations

from liquet._version import __version__
from liquet.archive.agents.calls import Toolbox, fetched_by
from liquet.archive.agents.instructions import WITH_TOOLS
from liquet.errors import LiquetError, writing
from liquet.machine import now
from liquet.mcp.access import Access
from liquet.safe_text import json_text

_READ_ONLY = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)


class Log:
    """One line for each call, with what was really handed over."""

    def __init__(self, path: Path, question: str | None) -> None:
        with writing(path):
            self._file = path.open("ab", buffering=0)
        self._about, self._lock = {"question": question} if question else {}, threading.Lock()

    def note(self, **call: Any) -> None:
        line = {"at": now()} | self._about | call
        with self._lock:
            self._file.write(json.dumps(line).encode() + b"\n")


class Server(MCPServer):
    """The toolbox describes and checks its own tools, so that `liquet archive ask` offers the very same ones."""

    def __init__(self, toolbox: Toolbox, log: Log | None, prompts: Iterable[Callable[..., str]] = ()) -> None:
        super().__init__("liquet", instructions=WITH_TOOLS, version=__version__, log_level="WARNING")
        self._toolbox, self._log = toolbox, log
        for each in prompts:
            self.prompt()(_refusing(each))

    async def list_tools(self) -> list[Tool]:
        return [
            Tool(name=e["name"], description=e["description"], input_schema=e["parameters"], annotations=_READ_ONLY)
            for e in self._toolbox.described
        ]

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> CallToolResult:
        try:
            result = await anyio.to_thread.run_sync(self._toolbox.call, name, arguments)
        except LiquetError as error:
            if self._log:
                self._log.note(name=name, args=arguments, fetched={}, error=str(error))
            return CallToolResult(content=[TextContent(text=str(error))], is_error=True)
        if self._log:
            self._log.note(name=name, args=arguments, fetched=fetched_by(name, result))
        return CallToolResult(
            content=[TextContent(text=(text := json_text(result)))], structured_content=json.loads(text)
        )

    def serve(self, listener: socket.socket, names: list[str], access: Access) -> None:
        """Over HTTP, to requests that name this host and come from no other site's page."""
        own = listener.getsockname()[0]
        hosts = [*names, "localhost", "127.0.0.1", "[::1]", f"[{own}]" if ip_address(own).version == 6 else own]
        hosts += [f"{each}:*" for each in hosts]
        origins = [f"{scheme}://{each}" for scheme in ("http", "https") for each in hosts]
        security = TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins)
        app = self.streamable_http_app(stateless_http=True, json_response=True, transport_security=security)
        settings = uvicorn.Config(
            access.guarding(app),
            log_level="warning",
            proxy_headers=False,  # or a header could change whose connection it seems to be
            ws="none",
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(settings).run([listener])


def _refusing(prompt: Callable[..., str]) -> Callable[..., str]:
    """The library hides the message of any error but its own."""

    @wraps(prompt)
    def rendered(**arguments: str) -> str:
        try:
            return prompt(**arguments)
        except LiquetError as error:
            raise MCPError(INVALID_PARAMS, str(error)) from error

    return rendered
