"""Responses: pages, refusals and downloads."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse

from liquet import limits
from liquet.archive.files.anchors import ANCHOR
from liquet.logic.wording import counted, say_day
from liquet.safe_text import json_text
from liquet.screening.output.words import FOR_TEMPLATES
from liquet.templates import Templates

_TYPES = {
    "json": "application/json",
    "yaml": "application/yaml",
    "csv": "text/csv",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ics": "text/calendar",
    "zip": "application/zip",
    "eml": "message/rfc822",
}
_CITATION = re.compile(rf"\[(\w[\w /.-]*#{ANCHOR})\]")
_markdown = MarkdownIt("zero").enable(["heading", "list", "backticks"])


def _outline(text: str, has_archive: bool) -> Markup:
    html = _markdown.render(text)
    return Markup(_CITATION.sub(r'[<a href="/archive/read/\1">\1</a>]', html) if has_archive else html)


_FILTERS = {
    "day": lambda written: say_day(date.fromisoformat(written[:10])),
    "moment": lambda written: f"{say_day(date.fromisoformat(written[:10]))}, {written[11:16]} UTC",
    "thousands": "{:,}".format,
    "outline": _outline,
}
templates = Templates(__package__, FOR_TEMPLATES | {"counted": counted}, _FILTERS)


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    shared = {"person": request.state.person, "path": request.scope["path"], "today": date.today().isoformat()}
    shared["has_archive"] = bool(request.scope["app"].state.site.archive)
    return HTMLResponse(templates.render(template, **(shared | values)), status)


def wants_a_page(request: Request) -> bool:
    """Whether a person will look at the answer, as when they follow a link to a download."""
    if request.headers.get("accept") == "application/json":
        return False
    is_browsing = request.headers.get("accept", "").startswith("text/html,application/xhtml")
    return is_browsing or (request.method == "GET" and not request.scope["path"].startswith("/api/"))


def refusal(request: Request, status: int, message: str) -> Response:
    if wants_a_page(request):
        return page(request, "error.html", status, message=message)
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(json_text({"error": message}).encode(errors="replace"), status, challenge, "application/json")


def download(name: str, form: str | None, write: Callable[[IO[bytes]], object]) -> Response:
    """Written whole first, so that a failure is an error and never half a file. A filer's file has no `form`."""
    stream = SpooledTemporaryFile(8 * limits.MB)  # noqa: SIM115 (closed when it has been sent)
    write(stream)
    name = f"{name}.{form}" if form else name
    plain = re.sub(r"[^\w. ()-]", "_", name, flags=re.ASCII)
    headers = {
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Length": str(stream.seek(0, 2)),
    }

    def chunks() -> Iterator[bytes]:
        with stream:
            stream.seek(0)
            yield from iter(lambda: stream.read(limits.MB), b"")

    return StreamingResponse(chunks(), 200, headers, _TYPES.get(form or "", "application/octet-stream"))
