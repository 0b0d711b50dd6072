"""An archive at one moment: its cards, its paragraphs, and what a citation leads to."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from liquet.archive import cache
from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card, Trust, languages_of
from liquet.archive.folder import inside, owner_of, target_of
from liquet.archive.index import Cards
from liquet.errors import NotFound

if TYPE_CHECKING:
    from liquet.archive.frontmatter import Meta
    from liquet.archive.page import Page
    from liquet.archive.payload import Rule


class Resolved(NamedTuple):
    """`redirected` has the same words under a new id. `corrected` has other words in their place."""

    status: Literal["resolved", "redirected", "corrected", "removed", "withdrawn", "no_such_anchor", "no_such_document"]
    card: Card | None = None
    paragraph: Paragraph | None = None
    among: tuple[Card, ...] = ()  # where several archives have the id, so that it leads to none

    @property
    def is_known(self) -> bool:
        return bool(self.card or self.among)

    @property
    def ambiguity(self) -> str:
        ids = " or ".join(each.id for each in self.among)
        return ids and f"More than one archive has that id. Write {ids}."

    @property
    def citation(self) -> str:
        return (self.card.id if self.card else "") + (f"#{self.paragraph.anchor}" if self.paragraph else "")


NOWHERE = Resolved("no_such_document")


class Shelf:
    """All of it, as its curator has it."""

    is_public = False
    unnamed: Mapping["Rule", int] = {}  # how many documents it holds back, by the rule that a search gives them

    def __init__(self, root: Path, progress: cache.Progress | None = None, *, keep_index: bool = True) -> None:
        self.root = root
        self._contents, self.index, self.indexed = cache.load(root, progress, keep=keep_index)
        self.cards: Mapping[str, Card] = Cards(self.index)
        self.ref, self.left_out = self._contents.ref, list(self._contents.left_out)
        self.languages, self.unusual = self._contents.languages, [self.cards[e] for e in self._contents.unusual]
        self._predates_v3 = bool(re.match(r"v?0\.[12](?!\d)", self._contents.okf_version))

    def _take_cards(self, cards: dict[str, Card]) -> None:
        """For one that is made from other shelves."""
        self.cards, self.languages = cards, languages_of(cards.values())
        self.unusual = [each for each in cards.values() if each.is_unusual]

    @cached_property
    def files(self) -> dict[str, str]:
        """The digest of each, by path."""
        return self._contents.files()[1]

    @property
    def members(self) -> Mapping[str, "Shelf"]:
        """The archives that it is made of, by name."""
        return {"": self}

    def home(self, card: Card) -> tuple["Shelf", Card]:
        """The one archive that holds a document, and its card there. Only that has a `root`."""
        return self, card

    def archive_of(self, name: str) -> str:
        """The name of the archive that an id belongs to."""
        return ""

    def current(self) -> "Shelf":
        """Itself, unless a file has changed."""
        return self if self._contents.is_current(self.root) else Shelf(self.root)

    @cached_property
    def public(self) -> "PublicShelf":
        return PublicShelf(self)

    @cached_property
    def restricted(self) -> dict[str, str]:
        """Why, by id."""
        if not any(each.restricted or each.added_from for each in self.unusual):
            return {}
        from liquet.archive.restrictions import restrictions

        return restrictions(self)

    @cached_property
    def by_words(self) -> dict[str, list[Card]]:
        """By the digest of the words that they were added with."""
        found: dict[str, list[Card]] = {}
        for card in self.cards.values():
            if card.source and card.source.words:
                found.setdefault(card.source.words, []).append(card)
        return found

    def card(self, name: str) -> Card:
        found = self.resolve(name.removesuffix(".md"))
        if card := found.card or self.resolve(name).card:
            return card
        near_matches = say_near(name, {key: each for key, each in self.cards.items() if not each.withdrawn})
        raise NotFound(found.ambiguity or f'The archive has no document "{name[:200]}". {near_matches}'.strip())

    def page(self, name: str) -> "Page":
        from liquet.archive.page import read_page

        return read_page(self.root, self.cards[name].id)

    def sources(self, card: Card) -> list["Meta"]:
        from liquet.archive.page import sources_of

        page = self.page(card.id)
        return sources_of(page.meta, page.body)

    def in_indexes(self) -> list[str]:
        from liquet.archive.index_files import in_indexes

        return sorted(in_indexes(self.root, self.cards))

    def paragraphs(self, name: str) -> list[Paragraph]:
        return self.index.entry(name).paragraphs

    def trust(self, card: Card) -> Trust:
        return card.trust_before_v3 if self.home(card)[0]._predates_v3 else card.trust

    def linked(self, link: str, source: str) -> Card | None:
        """Bundles from before OKF 0.3 may write a path from the root with no slash."""
        paths = (target_of(link, base) or "" for base in (f"{source}.md", ""))
        return next(filter(None, (self.resolve(each.removesuffix(".md")).card for each in paths)), None)

    def original(self, card: Card) -> str:
        """Its `resource`: a URL as it is, and a file as its path from the root."""
        paths = [target_of(card.resource, base) for base in (f"{card.id}.md", "")]
        return next((each for each in paths if each and inside(self.root, each)), card.resource)

    def cited(self, citation: str) -> Resolved:
        """`id#anchor`, or a URL or path that ends so."""
        path, _, anchor = citation.rpartition("#") if "#" in citation else (citation, "", "")
        names = [path, re.sub(r"(?:/index)?\.html?$|\.md$|/$", "", unquote(path).split("?")[0])]
        if re.match(r"\w+://|\.{0,2}/|www\.", path):
            parts = names[1].split("/")[-40:]
            names += ["/".join(parts[at:]) for at in range(1, len(parts))]
        tried = [found for each in names if (found := self.resolve(each, anchor)).is_known]
        return next((each for each in tried if each.status != "no_such_anchor"), (*tried, NOWHERE)[0])

    def closed(self, citation: str) -> Card | None:
        """The restricted, unreadable or withdrawn document that it may be of, whatever name its archive then had."""
        found = self.cited(citation)
        found = found if found.is_known else self.cited(citation.partition("/")[2])
        cards = [found.card] if found.card else found.among
        return next((e for e in cards if e.id in self.restricted or e.withdrawn or not e.readable), None)

    def resolve(self, name: str, anchor: str = "") -> Resolved:
        tried = list(self._resolutions(name, anchor))
        found = next((each for each in tried if each.status != "no_such_anchor"), None)
        return found or next(iter(tried), NOWHERE)

    def _resolutions(self, name: str, anchor: str) -> Iterator[Resolved]:
        """The document of that name, those that once had it, and those that took over the paragraph."""
        own = [self.cards[name]] if name in self.cards else []
        for card in (*own, *self._heirs.get(name, ()), *self._heirs.get(f"{name}#{anchor}", ())):
            if card.withdrawn or not anchor:
                yield Resolved("withdrawn" if card.withdrawn else "resolved" if card in own else "redirected", card)
                continue
            paragraphs, redirects = self.paragraphs(card.id), dict(card.redirects)
            by_anchor = {alias: e for e in paragraphs for alias in e.aliases} | {e.anchor: e for e in paragraphs}
            keys = (f"{each}#{anchor}" for each in (name, card.id, *card.formerly))
            successor = next((redirects[key] for key in keys if key in redirects), None)
            if anchor in by_anchor:
                yield Resolved("resolved" if card in own else "redirected", card, by_anchor[anchor])
            elif successor in by_anchor:
                is_same = successor[:8] == anchor[:8]
                yield Resolved("redirected" if is_same else "corrected", card, by_anchor[successor])
            else:
                yield Resolved("no_such_anchor" if successor is None else "removed", card)

    @cached_property
    def _heirs(self) -> dict[str, list[Card]]:
        heirs: dict[str, list[Card]] = {}
        for card in self.unusual:
            for old in (*card.formerly, *(citation for citation, _ in card.redirects)):
                heirs.setdefault(old, []).append(card)
        return heirs


class PublicShelf(Shelf):
    """The archive as the public may have it. The site, the agents' tools, pools and a desk's viewers get nothing else.

    A restricted document is only counted. Of a withdrawn one it has the id, and the reason.
    """

    is_public = True

    def __init__(self, whole: Shelf) -> None:
        from liquet.archive.closed import Closed

        self._whole, self.root, self.ref, self._predates_v3 = whole, whole.root, whole.ref, whole._predates_v3
        self._closed = closed = Closed(whole)
        self._take_cards(closed.public_cards)
        self.index = whole.index.without({each.id for each in closed.cards})
        self.unnamed = Counter("excluded" if each.readable else "unreadable" for each in closed.hidden.values())
        self.left_out, self.indexed, self.restricted = [], [], {}

    @cached_property
    def files(self) -> dict[str, str]:
        return {path: digest for path, digest in self._whole.files.items() if owner_of(path) in self.cards}

    @cached_property
    def public(self) -> "PublicShelf":
        return self

    def current(self) -> "PublicShelf":
        return self._whole.current().public

    def page(self, name: str) -> "Page":
        from liquet.archive.page import Page

        card, page = self.cards[name], self._whole.page(name)
        if page.card.restricted or page.card.withdrawn:  # perhaps since this view was made
            return Page(card, {}, "", [], [])
        meta: Meta = {key: page.meta[key] for key in ("key_points", "articles") if key in page.meta}
        return replace(page, card=card, meta=meta, ocr="")

    def paragraphs(self, name: str) -> list[Paragraph]:
        return [] if self.cards[name].withdrawn else super().paragraphs(name)

    def sources(self, card: Card) -> list["Meta"]:
        named = () if card.withdrawn else self._whole.sources(self.cards[card.id])
        return [each for each in named if not self._closed.names_a_hidden(str(each["resource"]), card)]

    def original(self, card: Card) -> str:
        return self._closed.public_original(card)


def near(name: str, cards: Mapping[str, Card], most: int = 5) -> list[str]:
    """The ids that someone who wrote this may have meant."""
    from difflib import get_close_matches
    from heapq import nlargest

    wanted = name[:200].casefold()
    triples = {wanted[at : at + 3] for at in range(len(wanted) - 2)}
    names = {each.id: f"{each.id} {each.title}".casefold() for each in cards.values()}
    likely = nlargest(50, names, key=lambda each: (sum(triple in names[each] for triple in triples), -len(each)))
    forms = {
        form.casefold(): each for each in reversed(likely) for form in (each, each.split("/")[-1], cards[each].title)
    }
    close = [forms[each] for each in get_close_matches(wanted, forms, most, 0.55)]
    return list(dict.fromkeys([*close, *(each for each in likely if wanted and wanted in names[each])]))[:most]


def say_near(name: str, cards: Mapping[str, Card]) -> str:
    return f"Near matches: {', '.join(found)}." if (found := near(name, cards)) else ""
