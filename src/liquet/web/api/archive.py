"""The archive that the desk was started with, or several as one."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from liquet.archive.agents.site import SCANS
from liquet.archive.api import Archive, snapshot_of
from liquet.archive.files.folder import inside
from liquet.archive.files.profile import Profile
from liquet.archive.searching.search import markings, passage_of
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing import curate
from liquet.archive.writing.convert import as_markdown
from liquet.archive.writing.retyping import retyped
from liquet.desk.cases import history
from liquet.documents.document import Document
from liquet.documents.files import read_bytes
from liquet.documents.isolation import isolated
from liquet.errors import NotFound
from liquet.web.api.shapes import Blank, Body, Line
from liquet.web.context import Desk, Reviewer, Viewer
from liquet.web.render import download

router = APIRouter(prefix="/archive", tags=["archive"])
Name = Annotated[str, Query(alias="id", max_length=1000)]


class Draft(Body):
    text: str


class Checked(Draft):
    sha256: str = Field(description="Of the document, as the checker saw it.")
    markdown: bool = Field(False, description="Otherwise the text is plain, and every sign in it is kept.")
    retyped: bool = Field(False, description="The text is the document's own, edited. Only its old markup is markup.")
    complete: bool | None = Field(None, description="It has what was not read. By default, true only for Tier B.")
    as_printed: bool = Field(False, description="What looks like raw OCR in the text is in the original too.")


def _archive_for(desk: Desk, person: Viewer) -> Archive:
    if not (archive := desk.archive if person.may("reviewer") else desk.public_archive):
        raise NotFound("This desk has no archive. Start it with --archive DIR.")
    archive.refresh()
    return archive


Held = Annotated[Archive, Depends(_archive_for)]  # as much of it as this person may have


def profile_in(archive: Archive, name: str) -> tuple[Snapshot, Profile]:
    snapshot = snapshot_of(archive)
    return snapshot, snapshot.profile(name)


def original_of(snapshot: Snapshot, profile: Profile) -> Path | None:
    """A Tier B document's is given only if it is a scan, since a text file would be its OCR."""
    home, own = snapshot.home(profile)
    path = None if profile.withdrawn else inside(home.root, home.original(own))
    return path if path and (profile.tier == "A" or path.suffix.lower() in SCANS) else None


@router.get("/search")
def search_archive(
    archive: Held,
    q: str,
    k: int = 8,
    tier: Line = "",
    author: Line = "",
    year: Line = "",
    as_of: Annotated[date | None, Blank] = None,
) -> dict[str, Any]:
    """The payload of `liquet archive search`."""
    return dict(archive.search(q, k=k, tier=tier, author=author, year=year, as_of=as_of))


@router.post("/verify")
def verify_text(archive: Held, body: Draft) -> dict[str, Any]:
    """As `liquet archive verify`. Changes nothing."""
    return dict(archive.verify(body.text))


@router.get("/document")
def get_document(archive: Held, name: Name) -> dict[str, Any]:
    snapshot, profile = profile_in(archive, name)
    passages = [passage_of(each) for each in snapshot.paragraphs(profile.id)]
    return markings(snapshot, profile) | {"sha256": snapshot.files[f"{profile.id}.md"], "passages": passages}


@router.get("/original", response_class=Response)
def get_archived_original(archive: Held, name: Name) -> Response:
    if not (path := original_of(*profile_in(archive, name))):
        raise NotFound(f"The archive does not hold the original of {name}.")
    return download(path.name, None, lambda out: out.write(read_bytes(path)))


@router.get("/page", response_class=Response)
def get_scanned_page(archive: Held, name: Name, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    """Of a scan, as JPEG."""
    path = original_of(*profile_in(archive, name))
    if not path or page > count_pages(path):
        raise NotFound(f"The archive has no picture of page {page} of {name}.")
    picture = isolated("liquet.documents.formats.pdf_and_scans.picture:render", read_bytes(path), page)
    return Response(picture, media_type="image/jpeg")


@router.post("/promote")
def promote_document(desk: Desk, person: Reviewer, archive: Held, name: Name, body: Checked) -> dict[str, Any]:
    """Makes it Tier A with this text, which the caller has checked against the original."""
    snapshot, profile = profile_in(archive, name)
    text = body.text.replace("\r\n", "\n")
    if body.retyped:
        text = retyped(snapshot.page(profile.id).body.strip("\n") + "\n", text.strip("\n") + "\n")
    elif not body.markdown:
        text = as_markdown(Document(profile.id, "", text))
    home, own = snapshot.home(profile)
    curate.promote(
        home.root,
        own.id,
        text,
        person.name,
        seen=body.sha256,
        complete=body.complete,
        as_printed=body.as_printed,
        restricted=profile.id in snapshot.restricted,
    )
    with desk.database.writing() as connection:
        history.log(
            connection, None, person.name, "archive_checked", f"Checked the text of {profile.id} in the archive"
        )
    return get_document(archive, profile.id)


def count_pages(path: Path) -> int:
    if path.suffix.lower() not in SCANS:
        return 0
    return int(isolated("liquet.documents.formats.pdf_and_scans.picture:count_pages", read_bytes(path)))
