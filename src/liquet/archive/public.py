"""The archive as the public may have it. The site, the agents' tools, pools and a desk's viewers get nothing else."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card
from liquet.archive.folder import JOURNAL, digest_of, folders_above, inside, owner_of
from liquet.archive.frontmatter import Meta
from liquet.archive.page import Page
from liquet.archive.restrictions import hides_words
from liquet.archive.scope import is_person, name_words
from liquet.archive.shelf import Shelf


class PublicShelf(Shelf):
    """A restricted document is only counted. Of a withdrawn one it has the id, and the reason."""

    is_public = True

    def __init__(self, whole: Shelf) -> None:
        self._whole, self.root, self.ref, self._predates_v3 = whole, whole.root, whole.ref, whole._predates_v3
        self._hidden = {e.id: e for e in whole.cards.values() if e.id in whole.restricted or not e.readable}
        self._closed = [each for each in whole.cards.values() if each.id in self._hidden or each.withdrawn]
        self.cards = {name: self._cleared(each) for name, each in whole.cards.items() if name not in self._hidden}
        self.index = whole.index.without({each.id for each in self._closed})
        self.files = {path: digest for path, digest in whole.files.items() if owner_of(path) in self.cards}
        self.unnamed = Counter("excluded" if each.readable else "unreadable" for each in self._hidden.values())
        self.left_out, self.indexed, self.restricted = [], [], {}
        self._verdicts: dict[str, bool] = {}

    @cached_property
    def public(self) -> "PublicShelf":
        return self

    def current(self) -> "PublicShelf":
        return self._whole.current().public

    def page(self, name: str) -> Page:
        card, page = self.cards[name], self._whole.page(name)
        if page.card.restricted or page.card.withdrawn:  # perhaps since this view was made
            return Page(card, {}, "", [], [])
        meta: Meta = {key: page.meta[key] for key in ("key_points", "articles") if key in page.meta}
        return replace(page, card=card, meta=meta, ocr="")

    def paragraphs(self, name: str) -> list[Paragraph]:
        return [] if self.cards[name].withdrawn else super().paragraphs(name)

    def sources(self, card: Card) -> list[Meta]:
        named = () if card.withdrawn else self._whole.sources(self.cards[card.id])
        return [each for each in named if not self._names_a_hidden(str(each["resource"]), card)]

    def original(self, card: Card) -> str:
        """Empty unless everything that was made from it is public, and it hides no words."""
        path = self._whole.original(card)
        if not path or card.original_holds or path in self._closed_originals:
            return ""
        if not (file := inside(self.root, path)):
            return path
        if path not in self._verdicts:
            self._verdicts[path] = self._is_all_public(path, self.files.get(path) or digest_of(file), card)
        is_unexamined = not (card.source and card.source.documents) and path.lower().endswith(".pdf")
        return path if self._verdicts[path] and not (is_unexamined and hides_words(file)) else ""

    def _is_all_public(self, path: str, digest: str, card: Card) -> bool:
        is_changing = (self.root / JOURNAL).exists()
        is_short = card.source and card.source.sha256 == digest and self._made[digest] < card.source.documents
        return not (is_changing or is_short or digest in self._closed_digests or owner_of(path) in self._closed_places)

    def _cleared(self, card: Card) -> Card:
        """Without the names of what is closed."""
        if not self._closed:
            return card
        formerly = tuple(each for each in card.formerly if each not in self._hidden)
        redirects = tuple(each for each in card.redirects if each[0].rpartition("#")[0] not in self._hidden)
        if card.withdrawn:
            record = Card(card.id, card.id, card.tier, status=card.status, withdrawn=card.withdrawn)
            return record._replace(formerly=formerly, redirects=redirects)
        names, ids = self._closed_people
        authors = tuple(
            (name, role, "" if key in ids or name_words(name) in names else key)
            for name, role, key in card.authors
            if not (name == key and key in ids)
        )
        links = tuple(each for each in card.links if each not in self._hidden)
        successor = card.superseded_by and not self._names_a_hidden(card.superseded_by, card)
        cleared = card._replace(authors=authors, links=links, formerly=formerly, redirects=redirects)
        return cleared if successor else cleared._replace(superseded_by="")

    def _names_a_hidden(self, link: str, card: Card) -> bool:
        found = self._whole.linked(link, card.id)
        return bool(found and found.id in self._hidden)

    @cached_property
    def _closed_people(self) -> tuple[set[frozenset[str]], set[str]]:
        """An author's id would tie a pen name to a real one, and to the works under it."""
        names = {name_words(name) for e in self._closed if is_person(e) for name in (e.title, *e.aliases)}
        ids = {name for each in self._closed for name in (each.id, *each.formerly)}
        return names, ids | {each.rpartition("/")[2] for each in ids}

    @cached_property
    def _closed_originals(self) -> set[str]:
        return {self._whole.original(each) for each in self._closed if each.resource}

    @cached_property
    def _closed_digests(self) -> set[str]:
        kept = filter(None, (inside(self.root, each) for each in self._closed_originals))
        return {*map(digest_of, kept), *(each.source.sha256 for each in self._closed if each.source)}

    @cached_property
    def _closed_places(self) -> set[str]:
        """The parts and attachments of a file are put in a folder of its name."""
        ids = {name for each in self._closed for name in (each.id, *each.formerly)}
        return ids | {folder for each in ids for folder in folders_above(each)}

    @cached_property
    def _made(self) -> Counter[str]:
        return Counter(each.source.sha256 for each in self.cards.values() if each.source)
