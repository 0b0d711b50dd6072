"""One document, read from its file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from liquet.archive.files import frontmatter
from liquet.archive.files import profile as keys
from liquet.archive.files.anchors import Paragraph, anchors_of, with_anchors
from liquet.archive.files.folder import LARGEST, OCR, target_of
from liquet.archive.files.frontmatter import Meta, listed, mappings_of, text_of, texts_of
from liquet.archive.files.markdown import Body, read_body, read_unanchored
from liquet.archive.files.profile import Profile
from liquet.archive.files.trust import trust_of
from liquet.archive.indexing import languages
from liquet.archive.indexing.terms import words_of
from liquet.archive.restricting.declared import is_released, why_restricted
from liquet.documents.encoding import decode
from liquet.documents.files import bytes_of, read_text
from liquet.errors import LiquetError

RECORDED = (  # the keys that a withdrawn document keeps
    *("type", "title", "authors", "date", "resource"),
    *(keys.ACCESS, keys.SOURCE, keys.SENTENCES, keys.FORMERLY, keys.REDIRECTS),
)
_FROM = ("in_force_from", "valid_from", "effective_from", "effective_date", "effective")  # as other tools write it
_UNTIL = ("in_force_until", "valid_until", "valid_to", "effective_until", "effective_to")
_CIRCA_YEARS = 5
_CIRCA = re.compile(r"(?i)(?:c|ca|circa|about)\b\.? ?|~")


@dataclass(frozen=True, slots=True)
class Page:
    profile: Profile
    meta: Meta
    body: str
    paragraphs: list[Paragraph]
    links: list[str]
    ocr: str = ""  # for the curator's eyes only


def read_pages(root: Path, names: Iterable[str]) -> list[Page]:
    """Sooner than one by one, since their anchors are worked out together."""
    pages = [read_page(root, name, read_unanchored) for name in names]
    anchors = iter(anchors_of([each.text for page in pages for each in page.paragraphs]))
    return [replace(page, paragraphs=with_anchors(page.paragraphs, anchors)) for page in pages]


def read_page(root: Path, name: str, read: Callable[[str], Body] = read_body) -> Page:
    """Never raises: a file that cannot be read is a page that says why."""
    try:
        text = decode(bytes_of(root / f"{name}.md", LARGEST))
    except LiquetError as error:
        return Page(Profile(name, PurePosixPath(name).name, problem=str(error), readable=False), {}, "", [], [])
    return page_of(name, text, _ocr_beside(root, name), read=read)


def page_of(name: str, text: str, ocr: str = "", *, read: Callable[[str], Body] = read_body) -> Page:
    meta, body, problem = frontmatter.parse(text)
    restricted = why_restricted(text, meta, problem)
    if _why_withdrawn(meta):  # perhaps by hand, with its words left in the file
        meta, body, ocr = {key: meta[key] for key in (*RECORDED, keys.WITHDRAWN, "status") if key in meta}, "", ""
    paragraphs, headings, links = read(body)
    targets = (target_of(each, f"{name}.md") or "" for each in links)
    opening = next((words for level, words in headings[:1] if level == 1 and not meta.get("type")), "")
    title = text_of(meta.get("title")) or opening or PurePosixPath(name).name
    sample = " ".join([title, *(each.text[:2000] for each in paragraphs[:60]), ocr[:2000]])[:2000]
    profile = _profile(name, title, meta)._replace(
        language=languages.declared(text_of(meta.get("language"))) or languages.detect(words_of(sample)),
        problem=problem or "",
        restricted=restricted,
        links=tuple(dict.fromkeys(each.removesuffix(".md") for each in targets if each.endswith(".md"))),
        has_prose=any(re.search(r"[^\W\d_]", each.text) for each in paragraphs),
    )
    return Page(profile, meta, body, paragraphs, links, ocr if profile.tier == "B" else "")


def articles_of(meta: Meta) -> list[dict[str, str]]:
    parts = ("heading", "byline", "summary")
    return [{part: text_of(each.get(part)) for part in parts} for each in mappings_of(meta.get("articles"))]


def sources_of(meta: Meta, body: str) -> list[Meta]:
    """OKF 0.1 kept them in a numbered list under "Citations"."""
    cited = re.search(r"(?ims)^#+ +Citations *$(.*?)(?=^#|\Z)", body)
    links = re.findall(r"\[\d+\] +\[(.*?)\]\((\S+?)\)", cited[1]) if cited else []
    declared = [each for each in mappings_of(meta.get("sources")) if text_of(each.get("resource"))]
    return declared or [{"title": title, "resource": target} for title, target in links]


def _profile(name: str, title: str, meta: Meta) -> Profile:
    def text(key: str) -> str:
        return text_of(meta.get(key))

    def is_absent_or(key: str, *words: str) -> bool:
        return not meta.get(key) or text(key).casefold() in words

    circa = text("circa").casefold() in ("true", "yes") or bool(_CIRCA.match(text("date")))
    withdrawn = _why_withdrawn(meta)
    articles, about = (
        articles_of(meta),
        (text("description"), *texts_of(meta.get("key_points")), text(keys.OLD_SUMMARY)),
    )
    other_titles = (text(key) for key in meta if key != "title" and key.endswith("title"))
    return Profile(
        name,
        title,
        tier="A" if is_absent_or(keys.TIER, "a") and is_absent_or(keys.ORIGIN, *keys.CLEAN_ORIGINS) else "B",
        type=text("type"),
        description=text("description"),
        resource=text("resource"),
        tags=tuple(texts_of(meta.get("tags"))),
        authors=_authors(meta),
        aliases=tuple(texts_of(meta.get("aliases"))),
        date=text("date"),
        circa=circa,
        years=_years(text("date"), _CIRCA_YEARS * circa),
        released=is_released(meta),
        original_holds=text(keys.ORIGINAL_HOLDS),
        status="deprecated" if withdrawn else text("status").casefold() or "stable",
        superseded_by=text("superseded_by"),
        stale_after=text("stale_after") or "unclear" * bool(meta.get("stale_after")),
        trust=trust_of(meta, since_last_change=True),
        trust_before_v3=trust_of(meta, since_last_change=False),
        adjudication=text("adjudication") if text("adjudication") in ("proposed", "adjudicated") else "unknown",
        added_from=next(map(_source, mappings_of(meta.get(keys.SOURCE))), None),
        about=tuple(filter(None, (*about, *(each["summary"] for each in articles)))),
        headlines=tuple(filter(None, (*other_titles, *(each["heading"] for each in articles)))),
        summary_by=text(keys.SUMMARY_BY),
        unread=tuple(texts_of(meta.get(keys.UNREAD))),
        formerly=tuple(texts_of(meta.get(keys.FORMERLY))),
        redirects=tuple((k, text_of(to)) for each in mappings_of(meta.get(keys.REDIRECTS)) for k, to in each.items()),
        withdrawn=withdrawn,
        in_force=(_first_of(meta, keys.FROM, *_FROM), _first_of(meta, keys.UNTIL, *_UNTIL)),
        version_of=text(keys.VERSION_OF),
        under=tuple(texts_of(meta.get(keys.UNDER))),
    )


def _first_of(meta: Meta, *names: str) -> str:
    return next(filter(None, (text_of(meta.get(each)) for each in names)), "")


def _why_withdrawn(meta: Meta) -> str:
    record = next(iter(listed(meta.get(keys.WITHDRAWN))), "")
    if isinstance(record, dict):
        return text_of(record.get("reason")) or "no reason given"
    is_said = text_of(meta.get("status")).casefold() == "withdrawn" or text_of(record).casefold() in ("true", "yes")
    return "no reason given" if is_said else "" if text_of(record).casefold() in ("false", "no") else text_of(record)


def _source(written: Meta) -> tuple[str, str, str, int, str]:
    file, digest, folder, count, words = (text_of(written.get(key)) for key in keys.Source._fields)
    return file, digest, folder, int(count[:9]) if count.isdecimal() else 0, words


def _authors(meta: Meta) -> tuple[tuple[str, str, str], ...]:
    given = (e if isinstance(e, dict) else {"name": e} for e in listed(meta.get("authors") or meta.get("author")))
    named = ((text_of(each.get("name")), text_of(each.get("role")), text_of(each.get("id"))) for each in given)
    bylines = dict.fromkeys((each["byline"], "byline", "") for each in articles_of(meta))
    return tuple((name or key, role, key) for name, role, key in (*named, *bylines) if name or key)


def _years(written: str, slack: int) -> tuple[int, int] | None:
    years = [int(each) for each in re.findall(r"(?<!\d)\d{4}(?!\d)|^\d{3}$", written)]
    return (min(years) - slack, max(years) + slack + 9 * written.endswith("0s")) if years else None


def _ocr_beside(root: Path, name: str) -> str:
    path = root / f"{name}{OCR}"
    try:
        return read_text(path, LARGEST) if path.is_file() and not path.is_symlink() else ""
    except LiquetError:
        return ""
