"""What an archive keeps from the public, and what would give it away."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from liquet.archive.card import Card
from liquet.archive.folder import JOURNAL, digest_of, folders_above, inside, owner_of
from liquet.archive.restrictions import hides_words
from liquet.archive.scope import is_person, name_words

if TYPE_CHECKING:
    from liquet.archive.shelf import Shelf


class Closed:
    """The documents that are hidden, since they are restricted or cannot be read, and those that were withdrawn."""

    def __init__(self, whole: "Shelf") -> None:
        self._whole = whole
        self.hidden = {e.id: e for e in whole.cards.values() if e.id in whole.restricted or not e.readable}
        self.cards = [each for each in whole.cards.values() if each.id in self.hidden or each.withdrawn]
        self.public_cards = {name: self._cleared(e) for name, e in whole.cards.items() if name not in self.hidden}
        self._verdicts: dict[str, bool] = {}

    def public_original(self, card: Card) -> str:
        """Empty unless everything that was made from it is public, and it hides no words."""
        path = self._whole.original(card)
        if not path or card.original_holds or path in self._originals:
            return ""
        if not (file := inside(self._whole.root, path)):
            return path
        if path not in self._verdicts:
            self._verdicts[path] = self._is_all_public(path, self._whole.files.get(path) or digest_of(file), card)
        is_unexamined = not (card.source and card.source.documents) and path.lower().endswith(".pdf")
        return path if self._verdicts[path] and not (is_unexamined and hides_words(file)) else ""

    def _is_all_public(self, path: str, digest: str, card: Card) -> bool:
        is_changing = (self._whole.root / JOURNAL).exists()
        is_short = card.source and card.source.sha256 == digest and self._made[digest] < card.source.documents
        return not (is_changing or is_short or digest in self._digests or owner_of(path) in self._places)

    def _cleared(self, card: Card) -> Card:
        """Without the names of what is closed."""
        if not self.cards:
            return card
        formerly = tuple(each for each in card.formerly if each not in self.hidden)
        redirects = tuple(each for each in card.redirects if each[0].rpartition("#")[0] not in self.hidden)
        if card.withdrawn:
            record = Card(card.id, card.id, card.tier, status=card.status, withdrawn=card.withdrawn)
            return record._replace(formerly=formerly, redirects=redirects)
        names, ids = self._people
        authors = tuple(
            (name, role, "" if key in ids or name_words(name) in names else key)
            for name, role, key in card.authors
            if not (name == key and key in ids)
        )
        links = tuple(each for each in card.links if each not in self.hidden)
        successor = card.superseded_by and not self.names_a_hidden(card.superseded_by, card)
        cleared = card._replace(authors=authors, links=links, formerly=formerly, redirects=redirects)
        return cleared if successor else cleared._replace(superseded_by="")

    def names_a_hidden(self, link: str, card: Card) -> bool:
        found = self._whole.linked(link, card.id)
        return bool(found and found.id in self.hidden)

    @cached_property
    def _people(self) -> tuple[set[frozenset[str]], set[str]]:
        """An author's id would tie a pen name to a real one, and to the works under it."""
        names = {name_words(name) for e in self.cards if is_person(e) for name in (e.title, *e.aliases)}
        ids = {name for each in self.cards for name in (each.id, *each.formerly)}
        return names, ids | {each.rpartition("/")[2] for each in ids}

    @cached_property
    def _originals(self) -> set[str]:
        return {self._whole.original(each) for each in self.cards if each.resource}

    @cached_property
    def _digests(self) -> set[str]:
        kept = filter(None, (inside(self._whole.root, each) for each in self._originals))
        return {*map(digest_of, kept), *(each.source.sha256 for each in self.cards if each.source)}

    @cached_property
    def _places(self) -> set[str]:
        """The parts and attachments of a file are put in a folder of its name."""
        ids = {name for each in self.cards for name in (each.id, *each.formerly)}
        return ids | {folder for each in ids for folder in folders_above(each)}

    @cached_property
    def _made(self) -> Counter[str]:
        return Counter(each.source.sha256 for each in self.public_cards.values() if each.source)
