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
from liquet.archive.files.folder import INDEX, JOURNAL, folders_above, inside, target_of
from liquet.archive.files.frontmatter import edited, text_of, texts_of
from liquet.archive.files.page import Page, articles_of, page_of, read_page
from liquet.archive.files.profile import Profile
from liquet.archive.searching.search import markings
from liquet.archive.snapshot import PublicSnapshot
from liquet.archive.writing.convert import escaped
from liquet.atomic import filling, visible_files
from liquet.errors import LiquetError
from liquet.safe_text import printable
from liquet.templates import Templates

_MARK = ".liquet-site"
_AGENTS = f"_agents/{SKILL_NAME}"
SCANS = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".gif", ".webp")
WEB = re.compile(r"(?i)(?:https?|mailto):")
_HOSTING = {"CNAME", "README.md"}  # with hidden files, what a new repository for a site may have
_ORIGINAL = re.compile(r'<a href="([^"]+)" rel="noreferrer">The original</a>')
_templates = Templates(__package__)


def build_site(snapshot: PublicSnapshot, out: Path, base_url: str = "") -> int:
    """Whatever an earlier site had goes, so that nothing withdrawn lingers. Returns the number of documents."""
    if out.resolve().is_relative_to(snapshot.root.resolve()) or snapshot.root.resolve().is_relative_to(out.resolve()):
        raise LiquetError("The site must be apart from the archive, or its Markdown twins would become documents.")
    if out.is_file() or (set(visible_files(out)) - _HOSTING and not (out / _MARK).exists()):
        raise LiquetError(f"{out} is in use, and is not a site that Liquet made. Choose a new or an empty folder.")
    if base_url and not re.match("https?://", base_url):
        raise LiquetError("--base-url must start with https:// or http://.")
    if (snapshot.root / JOURNAL).exists():
        raise LiquetError("A change to the archive is under way, or was cut short. Wait, or run that command again.")
    # A page is the record of its twin and its original, so it comes before them, and goes after.
    with filling(out, _earlier_site(out), order=lambda name: (name != _MARK, not name.endswith(".html"))) as new:
        return _Site(snapshot, new, base_url).write()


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
    def __init__(self, snapshot: PublicSnapshot, out: Path, base_url: str) -> None:
        self._snapshot, self._out, self._base = snapshot, out, base_url.rstrip("/") + "/" * bool(base_url)
        self._profiles = snapshot.profiles
        self._listed = [each for each in self._profiles.values() if not each.withdrawn]
        self._root = read_page(snapshot.root, "index").meta if inside(snapshot.root, INDEX) else {}
        self._title = text_of(self._root.get("title")) or snapshot.root.resolve().name
        self._gone: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by old id: an anchor, and where it went
        for profile in self._profiles.values():
            for citation, anchor in profile.redirects:
                name, _, old = citation.rpartition("#")
                if not (anchor and name in (profile.id, *profile.formerly)):
                    self._gone[name].append((old, anchor and f"{quote(profile.id)}.html#{anchor}"))

    def write(self) -> int:
        for profile in self._profiles.values():
            page = self._snapshot.page(profile.id)
            for name in (profile.id, *(each for each in profile.formerly if self._is_free(each))):
                self._document(page, name)
        self._indexes()
        self._write("llms.txt", self._llms_txt())
        self._write(f"{_AGENTS}/SKILL.md", SKILL)
        rules = as_html(page_of("", f"---\nx-liquet-tier: B\n---\n{RULES}"), lambda _: None)
        self._page(f"{_AGENTS}/index.html", "rules.html", title="For agents", body=rules)
        self._write("_agents/site.css", _templates.render("site.css"))
        self._write(_MARK, self._snapshot.ref)
        return len(self._listed)

    def _is_free(self, name: str) -> bool:
        return name not in self._snapshot.profiles and target_of(quote(name), "") == name and not name.endswith("index")

    def _document(self, page: Page, name: str) -> None:
        """Under an old id it is the whole page again, since a redirect would need a script to keep the anchor."""
        profile, up = page.profile, "../" * name.count("/")

        def relink(link: str) -> str | None:
            if WEB.match(link) or link.startswith("#"):
                return link
            other = self._snapshot.linked(link, profile.id)
            fragment = f"#{link.partition('#')[2]}".rstrip("#")
            return f"{up}{quote(other.id)}.html{fragment}" if other and other.id in self._profiles else None

        marked, original = markings(self._snapshot, profile), self._original(profile)
        points, articles = texts_of(page.meta.get("key_points")), articles_of(page.meta)
        self._page(
            f"{name}.html",
            "document.html",
            title=profile.title,
            profile=profile,
            marked=marked,
            body=as_html(page, relink),
            original=original and (original if WEB.match(original) else up + original),
            successor=profile.superseded_by and relink(profile.superseded_by),
            points=points,
            articles=articles,
            gone=self._gone.get(name, []),
            old_name=name if name != profile.id else "",
        )
        keys = {
            "type": profile.type or "Document",
            "title": profile.title,
            "x-liquet-tier": profile.tier,
            "x-liquet-id": profile.id,
        }
        keys |= {"resource": original and (original if WEB.match(original) else (self._base or up) + original)}
        about: dict[str, Any] = {
            "authors": [each[0] for each in profile.authors],
            "date": profile.date,
            "tags": list(profile.tags),
        }
        about |= {key: marked.get(key) for key in ("trust", "adjudication", "status", "unread")}
        note = f"> Tier {profile.tier}. {escaped(marked['note'])}\n\n" if "note" in marked else ""
        body = f"# {escaped(profile.title)}\n\n{note}{as_markdown(page)}"
        self._write(f"{name}.md", edited("", keys | about | {"key_points": points, "articles": articles}, body))

    def _original(self, profile: Profile) -> str:
        """Only a PDF or a picture is copied. Another kind may be OCR text, or hold what a reader does not see."""
        original = self._snapshot.original(profile)
        if WEB.match(original):
            return original
        if not (original.lower().endswith(SCANS) and (path := inside(self._snapshot.root, original))):
            return ""
        (self._out / original).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, self._out / original)
        return quote(original)

    def _indexes(self) -> None:
        own, inner = defaultdict[str, list[Profile]](list), defaultdict[str, set[str]](set)
        for profile in self._listed:
            own[posixpath.dirname(profile.id)].append(profile)
            for folder in filter(None, folders_above(profile.id)):
                inner[posixpath.dirname(folder)].add(posixpath.basename(folder))
        for folder in {"", *own, *inner}:
            title, profiles, folders = posixpath.basename(folder) or self._title, own[folder], sorted(inner[folder])
            description = "" if folder else text_of(self._root.get("description"))
            self._page(
                posixpath.join(folder, "index.html"),
                "folder.html",
                title=title,
                profiles=profiles,
                folders=folders,
                description=description,
            )
            lines = [f"* [{escaped(each)}]({quote(each)}/index.md)" for each in folders]
            lines += [_entry(each, quote(posixpath.basename(each.id))) for each in profiles]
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
        shared = {"site": self._title, "up": "../" * path.count("/"), "ref": self._snapshot.ref, "agents": _AGENTS}
        self._write(path, _templates.render(template, path=path, **shared, **values))

    def _write(self, path: str, text: str) -> None:
        (self._out / path).parent.mkdir(parents=True, exist_ok=True)
        (self._out / path).write_text(printable(text), "utf-8")


def _entry(profile: Profile, target: str) -> str:
    about = "; ".join(filter(None, [f"Tier {profile.tier}", profile.status.replace("stable", ""), profile.description]))
    return f"* [{escaped(profile.title)}]({target}.md): {escaped(about)}"
