"""What one source file would become: its documents, and the files beside them."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from liquet.archive.files import frontmatter
from liquet.archive.files.folder import OCR
from liquet.archive.files.frontmatter import Meta
from liquet.archive.files.markdown import read_body
from liquet.archive.files.page import Page, page_of
from liquet.archive.files.profile import DOUBTFUL_ORIGINS, ORIGIN, ORIGINAL_HOLDS, SUSPECTED, TIER, UNDER, UNREAD
from liquet.archive.provisions.parts import labels_above
from liquet.archive.restricting.fingerprints import texts_in, unwrapped
from liquet.archive.writing.convert import as_markdown, say_signs, signs_of_ocr
from liquet.archive.writing.divide import Part, divide
from liquet.archive.writing.names import slug
from liquet.documents.document import Document, Dossier, Kind
from liquet.documents.load import load_dossier
from liquet.errors import LiquetError

_MARKDOWN = (".md", ".markdown")
_LITTLE_OCR = 0.1  # of the text. Less is a logo or a figure, which is left out and named.


@dataclass
class NewDocument:
    id: str
    text: str  # Markdown, with any frontmatter of its own
    keys: Meta
    heading: str = ""  # where it is a part of a longer text
    unchecked: str | None = None  # the text of a Tier B document

    @property
    def texts(self) -> list[str]:
        return texts_in(page_of(self.id, self.text)) if self.unchecked is None else unwrapped(self.unchecked)


@dataclass
class NewDocuments:
    documents: list[NewDocument] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def drafts_of(
    dossier: Dossier, file: str, data: bytes, base: str, origin: str, reserve: Callable[[str], str]
) -> NewDocuments:
    """`claim` turns a wanted id into a free one. An attachment, or a file in a zip, goes under `base`."""
    drafts, names = NewDocuments(), [each.name for each in dossier.documents]
    hiding = [each.name for each in dossier.documents if each.covered]
    drafts.warnings += [
        f"{each} still holds words under a redaction, so its original is not public." for each in hiding
    ]
    for document in dossier.documents:
        inner = PurePosixPath(document.name).relative_to(file).with_suffix("") if document.name != file else None
        name = reserve("/".join([base, *map(slug, inner.parts)])) if inner else base
        unread = [
            (f"page {each.page}" if each.page else each.source.removeprefix(f"{document.name}/")) + f": {each.reason}"
            for each in dossier.unread
            if each.source == document.name or (each.source not in names and document.name == names[0])
        ]
        drafts.warnings += [f"Part of {document.name} could not be read: {each}." for each in unread]
        keys: Meta = {"type": "Document", "title": "", UNREAD: unread}
        owner, own, content = (
            (name, document.name, document.facsimile.data) if document.facsimile else (base, file, data)
        )
        if (suffix := _suffix(own, content)) not in (*_MARKDOWN, ".txt"):
            drafts.files[original := owner + suffix] = content
            keys["resource"] = original
            if any(f"{each}/".startswith(f"{own}/") for each in hiding):
                keys[ORIGINAL_HOLDS] = "words under a redaction"
        drafts.documents += _documents(document, name, keys, origin, reserve, drafts.warnings)
    for each in drafts.documents:
        if "resource" in each.keys:
            each.keys["resource"] = quote(posixpath.relpath(each.keys["resource"], posixpath.dirname(each.id) or "."))
        if each.unchecked and each.unchecked.strip():
            drafts.files[each.id + OCR] = each.unchecked.encode()
    return drafts


def typed_body(file: Path) -> str:
    dossier = load_dossier(file)
    [document, *others] = dossier.documents
    if others or dossier.unread or any(each.kind is Kind.OCR for each in document.regions):
        raise LiquetError(f"{file} must be one typed text that can be read in full, and not a scan.")
    return _body_of(document)


def _body_of(document: Document, *, without_ocr: bool = False) -> str:
    return document.text if _is_markdown(document) else as_markdown(document, without_ocr=without_ocr)


def _is_markdown(document: Document) -> bool:
    return document.name.lower().endswith(_MARKDOWN) and not document.page_starts


def _documents(
    document: Document, name: str, keys: Meta, origin: str, reserve: Callable[[str], str], warnings: list[str]
) -> Iterator[NewDocument]:
    scanned = sum(each.end - each.start for each in document.regions if each.kind is Kind.OCR)
    is_scan = scanned > _LITTLE_OCR * len(document.text) or not document.text.strip()
    file_title = re.sub(r"[_\s]+", " ", PurePosixPath(document.name).stem)
    if is_scan:
        yield NewDocument(name, "", keys | {"title": file_title, TIER: "B", ORIGIN: "ocr"}, unchecked=document.text)
        return
    page = page_of(name, text := _body_of(document, without_ocr=True))
    words = page.body if _is_markdown(document) else document.text
    is_declared = origin or page.meta.get(ORIGIN) == "checked" or page.profile.tier == "B"
    if not is_declared and (signs := signs_of_ocr(words)):
        origin, keys[SUSPECTED] = "ocr", "its text looks like raw OCR"
        warnings.append(
            f"{name} is Tier B, since it looks like raw OCR, with {say_signs(signs)}. Correct it and promote it. "
            "If the original really reads so, add it again with --as-printed."
        )
    if origin in DOUBTFUL_ORIGINS:
        keys |= {"type": page.profile.type or "Document", TIER: "B", ORIGIN: origin}
        keys["title"] = frontmatter.text_of(page.meta.get("title")) or file_title
        head = frontmatter.edited(text, {}, "") if page.meta or page.profile.restricted else ""  # it may restrict
        yield NewDocument(name, head, keys, unchecked=words)
        return
    if scanned:
        keys[UNREAD] += ["the words in its pictures, which only OCR could read"]
    parts = divide(page.body) if page.profile.tier == "A" else []
    keys |= {"type": page.profile.type or "Document", "title": _title(document, page, parts) or file_title}
    keys |= {TIER: "A", ORIGIN: page.meta.get(ORIGIN) or origin or "born-digital"} if page.profile.tier == "A" else {}
    if len(parts) < 2:
        yield NewDocument(name, text, keys)
        return
    for part, labels in zip(parts, labels_above(page, [each.body for each in parts]), strict=True):
        own = reserve(f"{name}/{slug(part.heading.lower() or 'opening')}")
        under: Meta = {UNDER: above} if (above := labels or list(part.under)) else {}
        yield NewDocument(own, frontmatter.edited(text, {}, part.body), keys | under, part.heading or "Opening")


def _title(document: Document, page: Page, parts: list[Part]) -> str:
    """Its own, or else an e-mail's subject, or a heading that opens it and is not merely the first of several."""
    subject = re.search(r"(?m)^Subject: (.+)", document.text[:3000])
    headings = [words for _, words in read_body(page.body.lstrip()[:500]).headings]
    opening = headings[0] if headings and page.body.lstrip().startswith("#") else ""
    if opening[:1].isdigit() or (parts[1:] and opening == parts[0].heading and not headings[1:]):
        opening = ""
    is_mail = document.name.endswith((".eml", ".msg"))
    return frontmatter.text_of(page.meta.get("title")) or (subject[1] if subject and is_mail else opening)


def _suffix(name: str, data: bytes) -> str:
    suffix = PurePosixPath(name).suffix.lower()
    return ".pdf" if data.startswith(b"%PDF") else suffix if re.fullmatch(r"\.[a-z0-9]{1,8}", suffix) else ".bin"
