"""An archive at one moment: its profiles, its paragraphs, and what a citation leads to."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.folder import inside, owner_of, target_of
from liquet.archive.files.profile import Profile, Trust, languages_of
from liquet.archive.indexing import cache
from liquet.archive.indexing.index import Cards
from liquet.errors import NotFound

if TYPE_CHECKING:
    from liquet.archive.files.frontmatter import Meta
    from liquet.archive.files.page import Page
    from liquet.archive.searching.payload import Rule


class Resolved(NamedTuple):
    """`redirected` has the same words under a new id. `corrected` has other words in their place."""

    status: Literal["resolved", "redirected", "corrected", "removed", "withdrawn", "no_such_anchor", "no_such_document"]
    profile: Profile | None = None
    paragraph: Paragraph | None = None
    among: tuple[Profile, ...] = ()  # where several archives have the id, so that it leads to none

    @property
    def is_known(self) -> bool:
        return bool(self.profile or self.among)

    @property
    def ambiguity(self) -> str:
        ids = " or ".join(each.id for each in self.among)
        return ids and f"More than one archive has that id. Write {ids}."

    @property
    def citation(self) -> str:
        return (self.profile.id if self.profile else "") + (f"#{self.paragraph.anchor}" if self.paragraph else "")


NOWHERE = Resolved("no_such_document")


class Snapshot:
    """All of it, as its curator has it."""

    is_public = False
    unnamed: Mapping["Rule", int] = {}  # how many documents it holds back, by the rule that a search gives them

    def __init__(self, root: Path, progress: cache.Progress | None = None, *, keep_index: bool = True) -> None:
        self.root = root
        self._contents, self.index, self.indexed = cache.load(root, progress, keep=keep_index)
        self.profiles: Mapping[str, Profile] = Cards(self.index)
        self.ref, self.left_out = self._contents.ref, list(self._contents.left_out)
        self.languages, self.unusual = self._contents.languages, [self.profiles[e] for e in self._contents.unusual]
        self._predates_v3 = bool(re.match(r"v?0\.[12](?!\d)", self._contents.okf_version))

    def _take_cards(self, profiles: dict[str, Profile]) -> None:
        """For one that is made from other shelves."""
        self.profiles, self.languages = profiles, languages_of(profiles.values())
        self.unusual = [each for each in profiles.values() if each.is_unusual]

    @cached_property
    def files(self) -> dict[str, str]:
        """The digest of each, by path."""
        return self._contents.files()[1]

    @property
    def members(self) -> Mapping[str, "Snapshot"]:
        """The archives that it is made of, by name."""
        return {"": self}

    def home(self, profile: Profile) -> tuple["Snapshot", Profile]:
        """The one archive that holds a document, and its profile there. Only that has a `root`."""
        return self, profile

    def archive_of(self, name: str) -> str:
        """The name of the archive that an id belongs to."""
        return ""

    def current(self) -> "Snapshot":
        """Itself, unless a file has changed."""
        return self if self._contents.is_current(self.root) else Snapshot(self.root)

    @cached_property
    def public(self) -> "PublicSnapshot":
        return PublicSnapshot(self, self.restricted)

    @cached_property
    def restricted(self) -> dict[str, str]:
        """Why, by id."""
        if not any(each.restricted or each.added_from for each in self.unusual):
            return {}
        from liquet.archive.restricting.inherited import restrictions

        return restrictions(self)

    @cached_property
    def by_words(self) -> dict[str, list[Profile]]:
        """By the digest of the words that they were added with."""
        found: dict[str, list[Profile]] = {}
        for profile in self.profiles.values():
            if profile.source and profile.source.words:
                found.setdefault(profile.source.words, []).append(profile)
        return found

    @cached_property
    def by_landmark(self) -> dict[str, list[Profile]]:
        found: dict[str, list[Profile]] = {}
        for profile in self.profiles.values():
            for each in profile.landmarks:
                found.setdefault(each, []).append(profile)
        return found

    def profile(self, name: str) -> Profile:
        found = self.resolve(name.removesuffix(".md"))
        if profile := found.profile or self.resolve(name).profile:
            return profile
        near_matches = say_near(name, {key: each for key, each in self.profiles.items() if not each.withdrawn})
        raise NotFound(found.ambiguity or f'The archive has no document "{name[:200]}". {near_matches}'.strip())

    def page(self, name: str) -> "Page":
        from liquet.archive.files.page import read_page

        return read_page(self.root, self.profiles[name].id)

    def sources(self, profile: Profile) -> list["Meta"]:
        from liquet.archive.files.page import sources_of

        page = self.page(profile.id)
        return sources_of(page.meta, page.body)

    def in_indexes(self) -> list[str]:
        from liquet.archive.files.index_files import in_indexes

        return sorted(in_indexes(self.root, self.profiles))

    def paragraphs(self, name: str) -> list[Paragraph]:
        return self.index.entry(name).paragraphs

    def trust(self, profile: Profile) -> Trust:
        return profile.trust_before_v3 if self.home(profile)[0]._predates_v3 else profile.trust

    def linked(self, link: str, source: str) -> Profile | None:
        """Bundles from before OKF 0.3 may write a path from the root with no slash."""
        paths = (target_of(link, base) or "" for base in (f"{source}.md", ""))
        return next(filter(None, (self.resolve(each.removesuffix(".md")).profile for each in paths)), None)

    def original(self, profile: Profile) -> str:
        """Its `resource`: a URL as it is, and a file as its path from the root."""
        paths = [target_of(profile.resource, base) for base in (f"{profile.id}.md", "")]
        return next((each for each in paths if each and inside(self.root, each)), profile.resource)

    def cited(self, citation: str) -> Resolved:
        """`id#anchor`, or a URL or path that ends so."""
        path, _, anchor = citation.rpartition("#") if "#" in citation else (citation, "", "")
        names = [path, re.sub(r"(?:/index)?\.html?$|\.md$|/$", "", unquote(path).split("?")[0])]
        if re.match(r"\w+://|\.{0,2}/|www\.", path):
            parts = names[1].split("/")[-40:]
            names += ["/".join(parts[at:]) for at in range(1, len(parts))]
        tried = [found for each in names if (found := self.resolve(each, anchor)).is_known]
        return next((each for each in tried if each.status != "no_such_anchor"), (*tried, NOWHERE)[0])

    def closed(self, citation: str) -> Profile | None:
        """The restricted, unreadable or withdrawn document that it may be of, whatever name its archive then had."""
        found = self.cited(citation)
        found = found if found.is_known else self.cited(citation.partition("/")[2])
        profiles = [found.profile] if found.profile else found.among
        return next((e for e in profiles if e.id in self.restricted or e.withdrawn or not e.readable), None)

    def resolve(self, name: str, anchor: str = "") -> Resolved:
        tried = list(self._resolutions(name, anchor))
        found = next((each for each in tried if each.status != "no_such_anchor"), None)
        return found or next(iter(tried), NOWHERE)

    def _resolutions(self, name: str, anchor: str) -> Iterator[Resolved]:
        """The document of that name, those that once had it, and those that took over the paragraph."""
        own = [self.profiles[name]] if name in self.profiles else []
        for profile in (*own, *self._heirs.get(name, ()), *self._heirs.get(f"{name}#{anchor}", ())):
            if profile.withdrawn or not anchor:
                yield Resolved(
                    "withdrawn" if profile.withdrawn else "resolved" if profile in own else "redirected", profile
                )
                continue
            paragraphs, redirects = self.paragraphs(profile.id), dict(profile.redirects)
            by_anchor = {alias: e for e in paragraphs for alias in e.aliases} | {e.anchor: e for e in paragraphs}
            keys = (f"{each}#{anchor}" for each in (name, profile.id, *profile.formerly))
            successor = next((redirects[key] for key in keys if key in redirects), None)
            if anchor in by_anchor:
                yield Resolved("resolved" if profile in own else "redirected", profile, by_anchor[anchor])
            elif successor in by_anchor:
                is_same = successor[:8] == anchor[:8]
                yield Resolved("redirected" if is_same else "corrected", profile, by_anchor[successor])
            else:
                yield Resolved("no_such_anchor" if successor is None else "removed", profile)

    @cached_property
    def _heirs(self) -> dict[str, list[Profile]]:
        heirs: dict[str, list[Profile]] = {}
        for profile in self.unusual:
            for old in (*profile.formerly, *(citation for citation, _ in profile.redirects)):
                heirs.setdefault(old, []).append(profile)
        return heirs


class PublicSnapshot(Snapshot):
    """The archive as the public may have it. The site, the agents' tools, pools and a desk's viewers get nothing else.

    A restricted document is only counted. Of a withdrawn one it has the id, and the reason.
    """

    is_public = True

    def __init__(self, whole: Snapshot, restricted: Collection[str]) -> None:
        from liquet.archive.restricting.closed import Closed

        self._whole, self.root, self.ref, self._predates_v3 = whole, whole.root, whole.ref, whole._predates_v3
        self._closed = closed = Closed(whole, restricted)
        self._take_cards(closed.public_cards)
        self.index = whole.index.without({each.id for each in closed.profiles})
        self.unnamed = Counter("excluded" if each.readable else "unreadable" for each in closed.hidden.values())
        self.left_out, self.indexed, self.restricted = [], [], {}

    @cached_property
    def files(self) -> dict[str, str]:
        return {path: digest for path, digest in self._whole.files.items() if owner_of(path) in self.profiles}

    @cached_property
    def public(self) -> "PublicSnapshot":
        return self

    def current(self) -> "PublicSnapshot":
        return self._whole.current().public

    def page(self, name: str) -> "Page":
        from liquet.archive.files.page import Page

        profile, page = self.profiles[name], self._whole.page(name)
        if page.profile.restricted or page.profile.withdrawn:  # perhaps since this view was made
            return Page(profile, {}, "", [], [])
        meta: Meta = {key: page.meta[key] for key in ("key_points", "articles") if key in page.meta}
        return replace(page, profile=profile, meta=meta, ocr="")

    def paragraphs(self, name: str) -> list[Paragraph]:
        return [] if self.profiles[name].withdrawn else super().paragraphs(name)

    def sources(self, profile: Profile) -> list["Meta"]:
        named = () if profile.withdrawn else self._whole.sources(self.profiles[profile.id])
        return [each for each in named if not self._closed.names_a_hidden(str(each["resource"]), profile)]

    def original(self, profile: Profile) -> str:
        return self._closed.public_original(profile)


def near(name: str, profiles: Mapping[str, Profile], most: int = 5) -> list[str]:
    """The ids that someone who wrote this may have meant."""
    from difflib import get_close_matches
    from heapq import nlargest

    wanted = name[:200].casefold()
    triples = {wanted[at : at + 3] for at in range(len(wanted) - 2)}
    names = {each.id: f"{each.id} {each.title}".casefold() for each in profiles.values()}
    likely = nlargest(50, names, key=lambda each: (sum(triple in names[each] for triple in triples), -len(each)))
    forms = {
        form.casefold(): each for each in reversed(likely) for form in (each, each.split("/")[-1], profiles[each].title)
    }
    close = [forms[each] for each in get_close_matches(wanted, forms, most, 0.55)]
    return list(dict.fromkeys([*close, *(each for each in likely if wanted and wanted in names[each])]))[:most]


def say_near(name: str, profiles: Mapping[str, Profile]) -> str:
    return f"Near matches: {', '.join(found)}." if (found := near(name, profiles)) else ""
