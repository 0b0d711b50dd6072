"""Searching, reading and verifying, and the curator's view, which alone shows OCR text."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Form, Query, Request, Response

from liquet.archive.agents.rendering import as_html
from liquet.archive.agents.site import WEB
from liquet.archive.api import search_of, snapshot_of
from liquet.archive.files.frontmatter import texts_of
from liquet.archive.files.page import articles_of
from liquet.archive.quoting.verify import BROKEN
from liquet.archive.searching.filters import Filter
from liquet.archive.searching.highlight import pieces
from liquet.archive.searching.search import Options, markings
from liquet.archive.writing.retyping import for_typing
from liquet.errors import LiquetError
from liquet.web.api.archive import Held, Name, count_pages, original_of, profile_in
from liquet.web.api.shapes import Blank, Line
from liquet.web.context import Reviewer
from liquet.web.render import page

router = APIRouter(prefix="/archive")
_LISTED = 50


@router.get("")
def archive_page(
    request: Request,
    archive: Held,
    q: str = "",
    tier: Line = "",
    author: Line = "",
    year: Line = "",
    as_of: Annotated[date | None, Blank] = None,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    wanted = Filter(tier, author=author, year=year)
    snapshot = snapshot_of(archive)
    shown: dict[str, Any] = {"q": q, "wanted": wanted, "as_of": as_of, "payload": None, "profiles": snapshot.profiles}
    shown |= {"restricted": snapshot.restricted, "archive_of": snapshot.archive_of}
    if q.strip():
        search = search_of(archive, Options(filter=wanted, as_of=as_of))
        shown["payload"] = search.payload(q, ranked := search.ranked(q))
        return page(request, "archive.html", **shown, pieces=lambda text, code: pieces(text, ranked.question, code))
    profiles = [each for each in filter(wanted.test(snapshot), snapshot.profiles.values()) if not each.withdrawn]
    more = urlencode({"tier": tier, "author": author, "year": year, "offset": offset + _LISTED})
    listed = {"listed": profiles[offset : offset + _LISTED], "total": len(profiles)}
    return page(request, "archive.html", **shown, **listed, more=more if offset + _LISTED < len(profiles) else None)


@router.get("/verify")
def verify_page(request: Request, _: Held) -> Response:
    return page(request, "archive_verify.html", text="", checked=None)


@router.post("/verify")
def verified_page(request: Request, archive: Held, text: Annotated[str, Form()] = "") -> Response:
    return page(request, "archive_verify.html", text=text, checked=archive.verify(text), broken=BROKEN)


@router.get("/read/{name:path}")
def document_page(request: Request, archive: Held, name: str) -> Response:
    if among := snapshot_of(archive).resolve(name).among:
        return page(request, "archive_choice.html", name=name, profiles=among)
    snapshot, profile = profile_in(archive, name)
    read = snapshot.page(profile.id)

    def relink(link: str) -> str | None:
        if WEB.match(link) or link.startswith("#"):
            return link
        other = snapshot.linked(link, profile.id)
        return f"/archive/read/{quote(other.id)}#{link.partition('#')[2]}" if other else None

    original = original_of(snapshot, profile) and f"/api/v1/archive/original?{urlencode({'id': profile.id})}"
    return page(
        request,
        "archive_document.html",
        profile=profile,
        marked=markings(snapshot, profile),
        body=as_html(read, relink),
        original=snapshot.original(profile) if WEB.match(profile.resource) else original,
        is_original_public=profile.id in snapshot.public.profiles and bool(snapshot.public.original(profile)),
        points=texts_of(read.meta.get("key_points")),
        articles=articles_of(read.meta),
    )


@router.get("/check")
def curator_page(request: Request, _: Reviewer, archive: Held, name: Name, markdown: bool = False) -> Response:
    snapshot, profile = profile_in(archive, name)
    read, pages = snapshot.page(profile.id), 0
    with suppress(LiquetError):  # the text can still be checked against paper
        pages = count_pages(path) if (path := original_of(snapshot, profile)) else 0
    body = read.body.strip("\n")
    text = read.ocr if profile.tier == "B" else body if markdown else for_typing(body)
    shown = {"text": text, "markdown": markdown, "pages": pages, "sha256": snapshot.files[f"{profile.id}.md"]}
    return page(
        request, "archive_check.html", profile=profile, is_restricted=profile.id in snapshot.restricted, **shown
    )
