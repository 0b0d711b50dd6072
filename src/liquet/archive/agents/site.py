"""A static site of the archive: no scripts, no restricted documents and no OCR text."""

import posixpath
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from liquet.archive.agents.instructions import RULES, SKILL, SKILL_NAME
from liquet.archive.agents.rendering import as_html, as_markdown
from liquet.archive.card import Card
from liquet.archive.folder import INDEX, JOURNAL, folders_above, inside, target_of
from liquet.archive.frontmatter import edited, text_of, texts_of
from liquet.archive.page import Page, articles_of, page_of, read_page
from liquet.archive.search import markings
from liquet.archive.shelf import PublicShelf
from liquet.archive.writing.convert import escaped
from liquet.atomic import filling, visible_files
from liquet.errors import LiquetError
from liquet.inert import printable
from liquet.templates import Templates

_MARK = ".liquet-site"
_AGENTS = f"_agents/{SKILL_NAME}"
SCANS = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".webp")
WEB = re.compile(r"(?i)(?:https?|mailto):")
_HOSTING = {"CNAME", "README.md"}  # with hidden files, what a new repository for a site may have
_ORIGINAL = re.compile(r'<a href="([^"]+)" rel="noreferrer">The original</a>')
_templates = Templates(__package__)


def build_site(shelf: PublicShelf, out: Path, base_url: str = "") -> int:
    """Whatever an earlier site had goes, so that nothing withdrawn lingers. Returns the number of documents."""
    if out.resolve().is_relative_to(shelf.root.resolve()) or shelf.root.resolve().is_relative_to(out.resolve()):
        raise LiquetError("The site must be apart from the archive, or its Markdown twins would become documents.")
    if out.is_file() or (set(visible_files(out)) - _HOSTING and not (out / _MARK).exists()):
        raise LiquetError(f"{out} is in use, and is not a site that Liquet made. Choose a new or an empty folder.")
    if base_url and not re.match("https?://", base_url):
        raise LiquetError("--base-url must start with https:// or http://.")
    if (shelf.root / JOURNAL).exists():
        raise LiquetError("A change to the archive is under way, or was cut short. Wait, or run that command again.")
    # A page is the record of its twin and its original, so it comes before them, and goes after.
    with filling(out, _earlier_site(out), order=lambda name: (name != _MARK, not name.endswith(".html"))) as new:
        return _Site(shelf, new, base_url).write()


def _earlier_site(out: Path) -> Iterator[str]:
    """The files that Liquet wrote there. Its pages are known by their stylesheet and their footer."""
    if not (out / _MARK).exists():
        return
    yield from (_MARK, "llms.txt", f"{_AGENTS}/SKILL.md", "_agents/site.css")
    for name in (each for each in visible_files(out) if each.endswith(".html")):
        page = (out / name).read_text("utf-8", "replace")
        if f'href="{"../" * name.count("/")}_agents/site.css"' in page and '<span title="sha256-tree:' in page:
            linked = (target_of(unescape(each), name) or "" for each in _ORIGINAL.findall(page))
            yield from (name, f"{name.removesuffix('.html')}.md", *(e for e in linked if e.lower().endswith(SCANS)))


class _Site:
    def __init__(self, shelf: PublicShelf, out: Path, base_url: str) -> None:
        self._shelf, self._out, self._base = shelf, out, base_url.rstrip("/") + "/" * bool(base_url)
        self._cards = shelf.cards
        self._listed = [each for each in self._cards.values() if not each.withdrawn]
        self._root = read_page(shelf.root, "index").meta if inside(shelf.root, INDEX) else {}
        self._title = text_of(self._root.get("title")) or shelf.root.resolve().name
        self._gone: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by old id: an anchor, and where it went
        for card in self._cards.values():
            for citation, anchor in card.redirects:
                name, _, old = citation.rpartition("#")
                if not (anchor and name in (card.id, *card.formerly)):
                    self._gone[name].append((old, anchor and f"{quote(card.id)}.html#{anchor}"))

    def write(self) -> int:
        for card in self._cards.values():
            page = self._shelf.page(card.id)
            for name in (card.id, *(each for each in card.formerly if self._is_free(each))):
                self._document(page, name)
        self._indexes()
        self._write("llms.txt", self._llms_txt())
        self._write(f"{_AGENTS}/SKILL.md", SKILL)
        rules = as_html(page_of("", f"---\nx-liquet-tier: B\n---\n{RULES}"), lambda _: None)
        self._page(f"{_AGENTS}/index.html", "rules.html", title="For agents", body=rules)
        self._write("_agents/site.css", _templates.render("site.css"))
        self._write(_MARK, self._shelf.ref)
        return len(self._listed)

    def _is_free(self, name: str) -> bool:
        return name not in self._shelf.cards and target_of(quote(name), "") == name and not name.endswith("index")

    def _document(self, page: Page, name: str) -> None:
        """Under an old id it is the whole page again, since a redirect would need a script to keep the anchor."""
        card, up = page.card, "../" * name.count("/")

        def relink(link: str) -> str | None:
            if WEB.match(link) or link.startswith("#"):
                return link
            other = self._shelf.linked(link, card.id)
            fragment = f"#{link.partition('#')[2]}".rstrip("#")
            return f"{up}{quote(other.id)}.html{fragment}" if other and other.id in self._cards else None

        marked, original = markings(self._shelf, card), self._original(card)
        points, articles = texts_of(page.meta.get("key_points")), articles_of(page.meta)
        self._page(
            f"{name}.html",
            "document.html",
            title=card.title,
            card=card,
            marked=marked,
            body=as_html(page, relink),
            original=original and (original if WEB.match(original) else up + original),
            successor=card.superseded_by and relink(card.superseded_by),
            points=points,
            articles=articles,
            gone=self._gone.get(name, []),
            old_name=name if name != card.id else "",
        )
        keys = {
            "type": card.type or "Document",
            "title": card.title,
            "x-liquet-tier": card.tier,
            "x-liquet-id": card.id,
        }
        keys |= {"resource": original and (original if WEB.match(original) else (self._base or up) + original)}
        about: dict[str, Any] = {
            "authors": [each[0] for each in card.authors],
            "date": card.date,
            "tags": list(card.tags),
        }
        about |= {key: marked.get(key) for key in ("trust", "adjudication", "status", "unread")}
        note = f"> Tier {card.tier}. {escaped(marked['note'])}\n\n" if "note" in marked else ""
        body = f"# {escaped(card.title)}\n\n{note}{as_markdown(page)}"
        self._write(f"{name}.md", edited("", keys | about | {"key_points": points, "articles": articles}, body))

    def _original(self, card: Card) -> str:
        """Only a PDF or a picture is copied. Another kind may be OCR text, or hold what a reader does not see."""
        original = self._shelf.original(card)
        if WEB.match(original):
            return original
        if not (original.lower().endswith(SCANS) and (path := inside(self._shelf.root, original))):
            return ""
        (self._out / original).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, self._out / original)
        return quote(original)

    def _indexes(self) -> None:
        own, inner = defaultdict[str, list[Card]](list), defaultdict[str, set[str]](set)
        for card in self._listed:
            own[posixpath.dirname(card.id)].append(card)
            for folder in filter(None, folders_above(card.id)):
                inner[posixpath.dirname(folder)].add(posixpath.basename(folder))
        for folder in {"", *own, *inner}:
            title, cards, folders = posixpath.basename(folder) or self._title, own[folder], sorted(inner[folder])
            description = "" if folder else text_of(self._root.get("description"))
            self._page(
                posixpath.join(folder, "index.html"),
                "folder.html",
                title=title,
                cards=cards,
                folders=folders,
                description=description,
            )
            lines = [f"* [{escaped(each)}]({quote(each)}/index.md)" for each in folders]
            lines += [_entry(each, quote(posixpath.basename(each.id))) for each in cards]
            self._write(posixpath.join(folder, INDEX), "\n".join([f"# {escaped(title)}", "", *lines, ""]))

    def _llms_txt(self) -> str:
        about = text_of(self._root.get("description")) or f"An archive of {len(self._listed):,} documents."
        lines = [
            f"# {escaped(self._title)}",
            "",
            f"> {escaped(about)}",
            "",
            RULES.split("\n## ")[0].partition("\n\n")[2],
        ]
        lines += ["## Instructions", "", f"- [For agents]({self._base}{_AGENTS}/SKILL.md): the rules, as a skill"]
        for tier, heading in (("A", "Tier A: quote and cite"), ("B", "Tier B: summaries, never to be quoted")):
            entries = [f"-{_entry(e, self._base + quote(e.id))[1:]}" for e in self._listed if e.tier == tier]
            lines += ["", f"## {heading}", "", *entries] * bool(entries)
        return "\n".join([*lines, ""])

    def _page(self, path: str, template: str, **values: Any) -> None:
        shared = {"site": self._title, "up": "../" * path.count("/"), "ref": self._shelf.ref, "agents": _AGENTS}
        self._write(path, _templates.render(template, path=path, **shared, **values))

    def _write(self, path: str, text: str) -> None:
        (self._out / path).parent.mkdir(parents=True, exist_ok=True)
        (self._out / path).write_text(printable(text), "utf-8")


def _entry(card: Card, target: str) -> str:
    about = "; ".join(filter(None, [f"Tier {card.tier}", card.status.replace("stable", ""), card.description]))
    return f"* [{escaped(card.title)}]({target}.md): {escaped(about)}"
