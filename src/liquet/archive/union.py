"""Several archives as one, in which an id starts with its archive's name.

Each archive follows its own links and redirects, and decides its own restrictions, so none reaches into another.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Self

from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card
from liquet.archive.folder import inside, ref_of
from liquet.archive.frontmatter import Meta
from liquet.archive.index import Index
from liquet.archive.page import Page
from liquet.archive.scope import is_person
from liquet.archive.shelf import NOWHERE, PublicShelf, Resolved, Shelf

_DOUBT = {"withdrawn": 1, "no_such_anchor": 2}  # that a citation was of this document; the others know its anchor


class UnionShelf(Shelf):
    def __init__(self, members: Mapping[str, Shelf]) -> None:
        self._members, each = members, members.items()
        self._take_cards(dict(sorted((card.id, card) for card in _placed(members))))
        self.index = Index.of_several({at: own.index for at, own in each})
        self.ref = ref_of({at: own.ref for at, own in each})
        self.files = {f"{at}/{path}": digest for at, own in each for path, digest in own.files.items()}
        self.left_out = [f"{at}/{note}" for at, own in each for note in own.left_out]
        self.indexed = [f"{at}/{name}" for at, own in each for name in own.indexed]
        self.unnamed = sum((Counter(own.unnamed) for own in members.values()), Counter())

    @property
    def members(self) -> Mapping[str, Shelf]:
        return self._members

    def home(self, card: Card) -> tuple[Shelf, Card]:
        archive, _, name = card.id.partition("/")
        return self._members[archive], self._members[archive].cards[name]

    def archive_of(self, name: str) -> str:
        return name.partition("/")[0]

    def current(self) -> Self:
        now = {archive: each.current() for archive, each in self._members.items()}
        return self if now == self._members else type(self)(now)

    @cached_property
    def public(self) -> PublicShelf:
        return _PublicUnion({archive: each.public for archive, each in self._members.items()})

    @cached_property
    def restricted(self) -> dict[str, str]:
        return {f"{at}/{name}": why for at, own in self._members.items() for name, why in own.restricted.items()}

    def page(self, name: str) -> Page:
        shelf, own = self.home(self.cards[name])
        return replace(shelf.page(own.id), card=self.cards[name])

    def sources(self, card: Card) -> list[Meta]:
        shelf, own = self.home(card)
        return shelf.sources(own)

    def in_indexes(self) -> list[str]:
        return sorted(f"{archive}/{name}" for archive, each in self._members.items() for name in each.in_indexes())

    def paragraphs(self, name: str) -> list[Paragraph]:
        shelf, own = self.home(self.cards[name])
        return shelf.paragraphs(own.id)

    def linked(self, link: str, source: str) -> Card | None:
        archive, _, name = source.partition("/")
        found = self._members[archive].linked(link, name)
        return found and self.cards[f"{archive}/{found.id}"]

    def original(self, card: Card) -> str:
        shelf, own = self.home(card)
        path = shelf.original(own)
        return f"{self.archive_of(card.id)}/{path}" if inside(shelf.root, path) else path

    def resolve(self, name: str, anchor: str = "") -> Resolved:
        """An id without its archive's name leads to the one archive that it can be from."""
        archive, _, rest = name.partition("/")
        whole = self._resolved_in(archive, rest, anchor) if archive in self._members else NOWHERE
        if whole.card and whole.status != "no_such_anchor":
            return whole
        found = [each for archive in self._members if (each := self._resolved_in(archive, name, anchor)).card]
        least = min((_DOUBT.get(each.status, 0) for each in found), default=0)
        if not found or (whole.card and least):
            return whole
        likely = [each for each in found if _DOUBT.get(each.status, 0) == least]
        return NOWHERE._replace(among=tuple(e.card for e in likely if e.card)) if likely[1:] else likely[0]

    def _resolved_in(self, archive: str, name: str, anchor: str) -> Resolved:
        found = self._members[archive].resolve(name, anchor)
        return found._replace(card=found.card and self.cards[f"{archive}/{found.card.id}"])


class _PublicUnion(UnionShelf, PublicShelf):
    """Of the archives' public views, which do all the hiding."""

    @cached_property
    def public(self) -> PublicShelf:
        return self


def _placed(members: Mapping[str, Shelf]) -> Iterator[Card]:
    """With its archive's name before each id. An author's id stays as it is, unless it is that of a person's page."""
    people = {archive: _people(archive, shelf) for archive, shelf in members.items()}
    cleared = {key: "" for own in people.values() for pair in own.items() for key in pair}
    for archive, shelf in members.items():
        pages = cleared | people[archive]  # so that none leads to a page of another archive
        for card in shelf.cards.values():
            yield card._replace(
                id=f"{archive}/{card.id}",
                authors=tuple((name, role, pages.get(key, key)) for name, role, key in card.authors),
                links=tuple(f"{archive}/{each}" for each in card.links),
                formerly=tuple(f"{archive}/{each}" for each in card.formerly),
                redirects=tuple((f"{archive}/{citation}", anchor) for citation, anchor in card.redirects),
            )


def _people(archive: str, shelf: Shelf) -> dict[str, str]:
    """Each person's page, by the ids that an author may have for it."""
    pages = (each.id for each in shelf.cards.values() if is_person(each))
    return {key: f"{archive}/{page}" for page in pages for key in (page, page.rpartition("/")[2])}
