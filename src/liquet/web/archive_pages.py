"""Searching, reading and verifying, and the curator's view, which alone shows OCR text."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Form, Query, Request, Response

from liquet.archive.agents.rendering import as_html
from liquet.archive.agents.site import WEB
from liquet.archive.api import search_of, shelf_of
from liquet.archive.frontmatter import texts_of
from liquet.archive.highlight import pieces
from liquet.archive.page import articles_of
from liquet.archive.quoting.verify import BROKEN
from liquet.archive.scope import Filter
from liquet.archive.search import Options, markings
from liquet.archive.writing.retyping import for_typing
from liquet.errors import LiquetError
from liquet.web.api.archive import Held, Name, card_in, count_pages, original_of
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
    shelf = shelf_of(archive)
    shown: dict[str, Any] = {"q": q, "wanted": wanted, "as_of": as_of, "payload": None, "cards": shelf.cards}
    shown |= {"restricted": shelf.restricted, "archive_of": shelf.archive_of}
    if q.strip():
        search = search_of(archive, Options(filter=wanted, as_of=as_of))
        shown["payload"] = search.payload(q, ranked := search.ranked(q))
        return page(request, "archive.html", **shown, pieces=lambda text, code: pieces(text, ranked.question, code))
    cards = [each for each in filter(wanted.test(shelf), shelf.cards.values()) if not each.withdrawn]
    more = urlencode({"tier": tier, "author": author, "year": year, "offset": offset + _LISTED})
    listed = {"listed": cards[offset : offset + _LISTED], "total": len(cards)}
    return page(request, "archive.html", **shown, **listed, more=more if offset + _LISTED < len(cards) else None)


@router.get("/verify")
def verify_page(request: Request, _: Held) -> Response:
    return page(request, "archive_verify.html", text="", checked=None)


@router.post("/verify")
def verified_page(request: Request, archive: Held, text: Annotated[str, Form()] = "") -> Response:
    return page(request, "archive_verify.html", text=text, checked=archive.verify(text), broken=BROKEN)


@router.get("/read/{name:path}")
def document_page(request: Request, archive: Held, name: str) -> Response:
    if among := shelf_of(archive).resolve(name).among:
        return page(request, "archive_choice.html", name=name, cards=among)
    shelf, card = card_in(archive, name)
    read = shelf.page(card.id)

    def relink(link: str) -> str | None:
        if WEB.match(link) or link.startswith("#"):
            return link
        other = shelf.linked(link, card.id)
        return f"/archive/read/{quote(other.id)}#{link.partition('#')[2]}" if other else None

    original = original_of(shelf, card) and f"/api/v1/archive/original?{urlencode({'id': card.id})}"
    return page(
        request,
        "archive_document.html",
        card=card,
        marked=markings(shelf, card),
        body=as_html(read, relink),
        original=shelf.original(card) if WEB.match(card.resource) else original,
        is_original_public=card.id in shelf.public.cards and bool(shelf.public.original(card)),
        points=texts_of(read.meta.get("key_points")),
        articles=articles_of(read.meta),
    )


@router.get("/check")
def curator_page(request: Request, _: Reviewer, archive: Held, name: Name, markdown: bool = False) -> Response:
    shelf, card = card_in(archive, name)
    read, pages = shelf.page(card.id), 0
    with suppress(LiquetError):  # the text can still be checked against paper
        pages = count_pages(path) if (path := original_of(shelf, card)) else 0
    body = read.body.strip("\n")
    text = read.ocr if card.tier == "B" else body if markdown else for_typing(body)
    shown = {"text": text, "markdown": markdown, "pages": pages, "sha256": shelf.files[f"{card.id}.md"]}
    return page(request, "archive_check.html", card=card, is_restricted=card.id in shelf.restricted, **shown)
