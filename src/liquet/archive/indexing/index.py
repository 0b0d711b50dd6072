"""Which documents have a term, and where. An index is some segments, of each of which it may show only a part.

Its counts are of what it shows, so neither its history nor what it hides has any bearing on a score.
"""

import marshal
import sys
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, chain, compress, count
from math import log
from typing import Literal, TypeAlias, get_args

import numpy as np

from liquet.archive.files.profile import Profile
from liquet.archive.indexing.entry import Entry
from liquet.archive.indexing.segment import CARD, ENTRY, OUTLINE, Array, Segment, bounds_of, key_of

Level = Literal["documents", "windows"]
Among: TypeAlias = Sequence[Array] | None  # for each part, whether each of its documents is wanted
Groups: TypeAlias = Sequence[Collection[str]]  # of terms, any one of which will do

_USUAL = 1.2, 0.75  # BM25's k1 and b
_ALMOST = 0.98


def rarity(count: float, total: int) -> float:
    return log(1 + (total - count + 0.5) / (count + 0.5))


def saturated(counts: Array, lengths: Array, usual: float, k1: float, b: float) -> Array:
    """What BM25 gives for so many uses of a term, in texts of these lengths."""
    worth: Array = counts * (k1 + 1) / (counts + (lengths * (k1 * b / usual) + k1 * (1 - b)))
    return worth


class Part:
    """A segment, without the documents that have been replaced or are hidden."""

    def __init__(self, segment: Segment, shown: Array | None = None, prefix: str = "") -> None:
        self.segment, self.layout, self.prefix = segment, segment.layout, prefix
        self.shown = np.ones(len(segment.names), bool) if shown is None else shown
        self.names = [prefix + each for each in segment.names] if prefix else segment.names
        self._keys, self._nowhere = segment.terms.keys.data, segment.terms.places[:0]
        self._uses = lru_cache(100_000)(self._uses_of)

    def without(self, names: Collection[str]) -> "Part":
        return Part(self.segment, self.shown & ~self.named(names), self.prefix)

    def named(self, names: Collection[str]) -> Array:
        return np.fromiter(map(names.__contains__, self.names), bool, len(self.names))

    def places_of(self, term: str) -> Array:
        """In order, and in hidden documents too."""
        return self._uses(term)[0]

    def documents_at(self, places: Array) -> Array:
        return self.layout.document_of.take(self.layout.window_at.take(places))

    def count_of(self, level: Level, term: str) -> int:
        places, in_windows, in_documents = self._uses(term)
        count = in_windows if level == "windows" else in_documents
        if not (count and self._hidden):
            return count
        before, after = places.searchsorted(self._hidden[level])
        return count - int(np.count_nonzero(before < after))

    def held(self, groups: Groups) -> Array:
        """How many of the groups each document has."""
        places = [self.places_of(term) for group in groups for term in group]
        rows = np.array([at for at, group in enumerate(groups) for _ in group], int).repeat([*map(len, places)])
        has = np.zeros((len(groups), len(self.names)), bool)
        has[rows, self.documents_at(np.concatenate([self._nowhere, *places]))] = True
        counts: Array = has.sum(0, np.int16)
        return counts

    def units(self, level: Level) -> tuple[Array, Array]:
        """The size of each window or document, and the document that it is of."""
        if level == "windows":
            return self.layout.window_sizes, self.layout.document_of
        return self.layout.document_sizes, np.arange(len(self.names))

    @cached_property
    def _hidden(self) -> dict[Level, Array]:
        """The places where they start, and those where they end. Nothing, if none is hidden."""
        found: dict[Level, Array] = {}
        for level in () if self.shown.all() else get_args(Level):
            sizes, owners = self.units(level)
            at = np.flatnonzero(~self.shown[owners])
            found[level] = bounds_of(sizes)[[at, at + 1]].astype(np.int32)
        return found

    def _uses_of(self, term: str) -> tuple[Array, int, int]:
        """Its places, and how many windows and documents have it."""
        key, (_, bounds, places, windows, documents) = int.from_bytes(key_of(term), sys.byteorder), self.segment.terms
        row = bisect_left(self._keys, key)
        if row == len(self._keys) or self._keys[row] != key:
            return self._nowhere, 0, 0
        return places[bounds.item(row) : bounds.item(row + 1)], windows.item(row), documents.item(row)


class Index:
    def __init__(self, parts: Iterable[Part]) -> None:
        self.parts = list(parts)
        self._length = sum(int(each.layout.document_sizes[each.shown].sum()) for each in self.parts)
        self._sizes = {
            "documents": sum(int(each.shown.sum()) for each in self.parts),
            "windows": sum(int(each.shown[each.layout.document_of].sum()) for each in self.parts),
        }
        self._numbers = [dict(compress(zip(e.names, count()), e.shown.tolist())) for e in self.parts]
        self.entry, self.count_of = lru_cache(1000)(self._entry), lru_cache(100_000)(self._count_of)

    @staticmethod
    def of_several(members: Mapping[str, "Index"]) -> "Index":
        """Each id starts with its archive's name."""
        return Index(Part(e.segment, e.shown, f"{at}/{e.prefix}") for at, own in members.items() for e in own.parts)

    def without(self, names: Collection[str]) -> "Index":
        """As if they had never been indexed, so that not even a score tells what words they have."""
        return Index(each.without(names) for each in self.parts) if names else self

    def only(self, names: Collection[str]) -> Among:
        return [each.shown & each.named(names) for each in self.parts]

    def each_part(self, among: Among) -> Iterator[tuple[Part, Array]]:
        """With whether each of its documents is wanted."""
        return zip(self.parts, among or [each.shown for each in self.parts], strict=True)

    def size(self, level: Level) -> int:
        return self._sizes[level]

    def usual(self, level: Level) -> float:
        """The mean size, in places."""
        return self._length / self._sizes[level] if self._length else 1

    def names(self) -> Iterator[str]:
        return chain.from_iterable(self._numbers)

    def find(self, name: str) -> tuple[Part, int]:
        for part, numbers in zip(self.parts, self._numbers, strict=True):
            if name in numbers:
                return part, numbers[name]
        raise KeyError(name)

    def profile(self, name: str) -> Profile:
        return Profile._make(marshal.loads(self._record(name, CARD)))

    def outline(self, name: str) -> bytes:
        return self._record(name, OUTLINE)

    def best(self, level: Level, weights: Mapping[str, float], most: int) -> set[str]:
        """The documents of so many, by plain BM25, with whatever is nearly level with the last."""
        scored = [(each, self._scores(each, level, weights)) for each in self.parts]
        top = np.sort(np.concatenate([[0], *(scores for _, scores in scored)]))[-most:]
        owners = ((part, part.units(level)[1][(own > 0) & (own >= _ALMOST * top[0])]) for part, own in scored)
        return {part.names[at] for part, own in owners for at in own}

    def with_at_least(self, groups: Groups, among: Among = None) -> list[int]:
        """How many documents have at least none of the groups, one of them, and so on to one more than all."""
        counts = np.zeros(len(groups) + 2, np.int64)
        for part, wanted in self.each_part(among):
            counts += np.bincount(part.held(groups)[wanted], minlength=len(counts))
        return list(accumulate(counts.tolist()[::-1]))[::-1]

    def every(self, groups: Groups, least: int, among: Among = None) -> set[str]:
        """The documents that have at least so many of the groups."""
        found = ((part, wanted & (part.held(groups) >= least)) for part, wanted in self.each_part(among))
        return {part.names[at] for part, own in found for at in np.flatnonzero(own)}

    def _scores(self, part: Part, level: Level, weights: Mapping[str, float]) -> Array:
        sizes, owners = part.units(level)
        scores, total = np.zeros(len(sizes)), self.size(level)
        for term, weight in weights.items():
            if held := self.count_of(level, term):
                places = part.places_of(term)
                units = part.layout.window_at[places] if level == "windows" else part.documents_at(places)
                units, counts = np.unique_counts(units)
                scores[units] += (
                    weight * rarity(held, total) * saturated(counts, sizes[units], self.usual(level), *_USUAL)
                )
        return np.where(part.shown[owners], scores, 0)

    def _record(self, name: str, which: int) -> bytes:
        part, at = self.find(name)
        return part.segment.record(at, which)

    def _entry(self, name: str) -> Entry:
        return Entry._make(marshal.loads(self._record(name, ENTRY)))

    def _count_of(self, level: Level, term: str) -> int:
        return sum([each.count_of(level, term) for each in self.parts])


class Cards(Mapping[str, Profile]):
    """By id, in order. Each is unpacked when it is first wanted, since a search looks at few."""

    def __init__(self, index: Index) -> None:
        self._index, self._profile = index, cache(index.profile)

    def __getitem__(self, name: str) -> Profile:
        return self._profile(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return self._index.size("documents")

    @cached_property
    def _names(self) -> list[str]:
        return sorted(self._index.names())
