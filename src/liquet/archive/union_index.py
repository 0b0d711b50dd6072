"""Several archives' indexes as one. Every count is of them all, so a score means the same in each."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from tantivy import Query

from liquet.archive.entry import Entry
from liquet.archive.index import Index, Level, rarity


class UnionIndex(Index):
    """Its `among` is a query for each archive, since two may use the same key."""

    def __init__(self, members: Mapping[str, Index]) -> None:
        self._members = members
        self._start_caches()

    def best(self, level: Level, weights: Mapping[str, float], among: Any, most: int) -> set[str]:
        """So many from each, which include the best of all. A word weighs what it would in one index."""
        found: set[str] = set()
        for archive, index, own in self._each(among):
            held = {
                term: weight * rarity(self.count_of(level, term), self.size(level)) / rarity(count, index.size(level))
                for term, weight in weights.items()
                if (count := index.count_of(level, term))
            }
            found.update(f"{archive}/{name}" for name in (index.best(level, held, own, most) if held else ()))
        return found

    def count(self, query: Query, among: Any = None, level: Level = "documents") -> int:
        return sum(index.count(query, own, level) for _, index, own in self._each(among))

    def every(self, query: Query, among: Any = None) -> set[str]:
        return {f"{archive}/{name}" for archive, index, own in self._each(among) for name in index.every(query, own)}

    def only(self, names: Collection[str]) -> Any:
        return {archive: index.only(_within(archive, names)) for archive, index in self._members.items()}

    def without(self, names: Collection[str]) -> Index:
        return UnionIndex({archive: index.without(_within(archive, names)) for archive, index in self._members.items()})

    def _each(self, among: Mapping[str, Query | None] | None) -> Iterator[tuple[str, Index, Query | None]]:
        return ((archive, index, among[archive] if among else None) for archive, index in self._members.items())

    def _size(self, level: Level) -> int:
        return sum(each.size(level) for each in self._members.values())

    def _entry(self, name: str) -> Entry:
        archive, _, own = name.partition("/")
        return self._members[archive].entry(own)

    def _count_of(self, level: Level, term: str) -> int:
        return sum(each.count_of(level, term) for each in self._members.values())


def _within(archive: str, names: Collection[str]) -> set[str]:
    return {each.partition("/")[2] for each in names if each.startswith(f"{archive}/")}
