"""What a file that is added has to do with the documents that are there: which it replaces, and what stays closed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from glob import escape
from itertools import pairwise

from liquet.archive.card import Card
from liquet.archive.folder import REPLACED
from liquet.archive.page import Page, read_page
from liquet.archive.question import understand
from liquet.archive.restrictions import UNREDACTED
from liquet.archive.sentences import digest_of_words, fingerprint, fingerprints, sentences_in, texts_in, versions_of
from liquet.archive.shelf import Shelf
from liquet.archive.terms import words_of

_ALIKE, _ALIKE_FROM_ELSEWHERE, _CONTAINED = 0.5, 0.7, 0.7  # shares of the pairs of words
_TELLING = 20  # letters; a shorter sentence may be in any text


def earlier_version(
    namesakes: Iterable[Card], texts: Iterable[str], folder: str, read: Callable[[Card], Page]
) -> list[Card]:
    """The documents of a file of the same name, if that had mostly the same words."""
    groups, new, best = defaultdict[str, list[Card]](list), _pairs(texts), (0.0, list[Card]())
    for card in namesakes:
        groups[card.source.sha256 if card.source else ""].append(card)
    for group in groups.values():
        old = _pairs(text for page in map(read, group) for text in [page.ocr or page.body])
        shared, (fewer, more) = len(old & new), sorted((len(old), len(new)))
        is_beside = any(each.source and each.source.folder == folder for each in group)
        is_extended = is_beside and shared >= _CONTAINED * fewer
        if shared and (is_extended or shared >= (_ALIKE if is_beside else _ALIKE_FROM_ELSEWHERE) * more):
            best = max(best, (shared / more, group), key=lambda each: each[0])
    return best[1]


def _pairs(texts: Iterable[str]) -> set[tuple[str, str]]:
    return set(pairwise(["", *words_of(" ".join(texts))]))


class Secrets:
    """The sentences of the documents that are restricted or withdrawn."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def has(self, card: Card) -> bool:
        return bool(card.withdrawn or card.restricted) or self._shelf.restricted.get(card.id, UNREDACTED) != UNREDACTED

    def withdrawn_as(self, texts: Sequence[str]) -> Card | None:
        own = fingerprints(texts)
        return next((card for card, prints in self._versions if card.withdrawn and prints == own), None)

    def revealed_by(self, name: str, texts: Sequence[str], kin: Sequence[Page]) -> Card | None:
        """The closed document that this text may be. `kin` came from the same file, or from one in its place."""
        own, closed = fingerprints(texts), [each.card for each in kin if self.has(each.card)]
        if same := next((each for each in closed if each.id == name), None):
            return same
        shown = {each.card.id: fingerprints(texts_in(each)) for each in kin if closed and not self.has(each.card)}
        unseen = own.difference(*shown.values())
        if closed and name not in shown and 2 * len(unseen) >= len(own):
            return closed[0]
        alike = filter(self.has, self._shelf.by_words.get(digest_of_words(texts), ()))
        if (same := next(alike, None)) and not any(each.card.released for each in kin):
            return same
        telling = {fingerprint(each) for each in sentences_in(texts) if len(each) >= _TELLING}
        for card, prints in (each for each in self._versions if not each[1].isdisjoint(unseen)):
            secret = prints.difference(*shown.values(), *self._public_like(texts))
            is_much = 2 * len(secret & own) >= min(len(secret), len(own)) and (secret & telling or secret == own)
            if secret & own and (is_much or any(each.id == card.id for each in closed)):
                return card
        return None

    @cached_property
    def _versions(self) -> list[tuple[Card, frozenset[str]]]:
        closed = (each for each in self._shelf.cards.values() if self.has(each))
        return [(e, prints) for e in closed for prints in versions_of(self._shelf.page(e.id)) or self._as_kept(e)]

    def _as_kept(self, card: Card) -> list[frozenset[str]]:
        """A record from release 0.1.0 has no fingerprints, but its text was put aside."""
        folders = (self._shelf.root / REPLACED).glob("*") if card.withdrawn else ()
        found = ((folder, name) for folder in folders for name in (card.id, *card.formerly))
        return [e for at, name in found if any(at.glob(f"{escape(name)}.md")) for e in versions_of(read_page(at, name))]

    def _public_like(self, texts: Sequence[str]) -> list[frozenset[str]]:
        """What is public already is no secret, such as a letterhead."""
        public = self._shelf.public
        terms = understand(" ".join(texts)[:5000], public.index, public.languages).terms
        names = public.index.best("documents", terms, 5) if terms else ()
        return [fingerprints(each.text for each in public.paragraphs(name)) for name in sorted(names)[:20]]
