"""What a file that is added has to do with the documents that are there: which it replaces, and what stays closed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from glob import escape
from itertools import pairwise

from liquet.archive.files.folder import REPLACED
from liquet.archive.files.page import Page, read_page
from liquet.archive.files.profile import Profile
from liquet.archive.indexing.terms import words_of
from liquet.archive.restricting.fingerprints import (
    digest_of_words,
    fingerprint,
    fingerprints,
    sentences_in,
    texts_in,
    versions_of,
)
from liquet.archive.restricting.inherited import UNREDACTED
from liquet.archive.searching.question import understand
from liquet.archive.snapshot import Snapshot

_ALIKE, _ALIKE_FROM_ELSEWHERE, _CONTAINED = 0.5, 0.7, 0.7  # shares of the pairs of words
_TELLING = 20  # letters; a shorter sentence may be in any text


def earlier_version(
    namesakes: Iterable[Profile], texts: Iterable[str], folder: str, read: Callable[[Profile], Page]
) -> list[Profile]:
    """The documents of a file of the same name, if that had mostly the same words."""
    groups, new, best = defaultdict[str, list[Profile]](list), _pairs(texts), (0.0, list[Profile]())
    for profile in namesakes:
        groups[profile.source.sha256 if profile.source else ""].append(profile)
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


class ClosedTexts:
    """The sentences of the documents that are restricted or withdrawn."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def has(self, profile: Profile) -> bool:
        return (
            bool(profile.withdrawn or profile.restricted)
            or self._snapshot.restricted.get(profile.id, UNREDACTED) != UNREDACTED
        )

    def withdrawn_as(self, texts: Sequence[str]) -> Profile | None:
        own = fingerprints(texts)
        return next((profile for profile, prints in self._versions if profile.withdrawn and prints == own), None)

    def revealed_by(self, name: str, texts: Sequence[str], kin: Sequence[Page]) -> Profile | None:
        """The closed document that this text may be. `kin` came from the same file, or from one in its place."""
        own, closed = fingerprints(texts), [each.profile for each in kin if self.has(each.profile)]
        if same := next((each for each in closed if each.id == name), None):
            return same
        shown = {each.profile.id: fingerprints(texts_in(each)) for each in kin if closed and not self.has(each.profile)}
        unseen = own.difference(*shown.values())
        if closed and name not in shown and 2 * len(unseen) >= len(own):
            return closed[0]
        alike = filter(self.has, self._snapshot.by_words.get(digest_of_words(texts), ()))
        if (same := next(alike, None)) and not any(each.profile.released for each in kin):
            return same
        telling = {fingerprint(each) for each in sentences_in(texts) if len(each) >= _TELLING}
        for profile, prints in (each for each in self._versions if not each[1].isdisjoint(unseen)):
            secret = prints.difference(*shown.values(), *self._public_like(texts))
            is_much = 2 * len(secret & own) >= min(len(secret), len(own)) and (secret & telling or secret == own)
            if secret & own and (is_much or any(each.id == profile.id for each in closed)):
                return profile
        return None

    @cached_property
    def _versions(self) -> list[tuple[Profile, frozenset[str]]]:
        closed = (each for each in self._snapshot.profiles.values() if self.has(each))
        return [(e, prints) for e in closed for prints in versions_of(self._snapshot.page(e.id)) or self._as_kept(e)]

    def _as_kept(self, profile: Profile) -> list[frozenset[str]]:
        """A record from release 0.1.0 has no fingerprints, but its text was put aside."""
        folders = (self._snapshot.root / REPLACED).glob("*") if profile.withdrawn else ()
        found = ((folder, name) for folder in folders for name in (profile.id, *profile.formerly))
        return [e for at, name in found if any(at.glob(f"{escape(name)}.md")) for e in versions_of(read_page(at, name))]

    def _public_like(self, texts: Sequence[str]) -> list[frozenset[str]]:
        """What is public already is no secret, such as a letterhead."""
        public = self._snapshot.public
        terms = understand(" ".join(texts)[:5000], public.index, public.languages).terms
        names = public.index.best("documents", terms, 5) if terms else ()
        return [fingerprints(each.text for each in public.paragraphs(name)) for name in sorted(names)[:20]]
