"""The two tantivy indexes: one of whole documents, which no long one can fill, and one of their windows."""

import marshal
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import cache, lru_cache
from hashlib import blake2b
from math import log
from pathlib import Path
from typing import Literal

import tantivy
from tantivy import Occur, Query

from liquet.archive.entry import Entry

Level = Literal["documents", "windows"]
LEVELS: tuple[Level, ...] = ("documents", "windows")

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_integer_field("key", indexed=True, fast=True)
    .add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    .add_bytes_field("entry", stored=True)
    .build()
)
_ALMOST = 0.98  # tantivy's scores drift this little when documents are replaced
_MOST_TIED = 2000


def key_of(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)


def rarity(count: float, total: int) -> float:
    return log(1 + (total - count + 0.5) / (count + 0.5))


def open_indexes(folder: Path | None) -> dict[Level, tantivy.Index]:
    """With no folder, they are kept in memory."""
    indexes = {}
    for level in LEVELS:
        if folder:
            (folder / level).mkdir(mode=0o700, exist_ok=True)
        indexes[level] = tantivy.Index(_SCHEMA, str(folder / level) if folder else None)
        indexes[level].config_reader("manual")
    return indexes


class Writer:
    def __init__(self, writers: Mapping[Level, tantivy.IndexWriter]) -> None:
        self._writers = writers

    def remove(self, name: str) -> None:
        for each in self._writers.values():
            each.delete_documents_by_query(_keyed([key_of(name)]))

    def add(self, name: str, entry: Entry, windows: Sequence[Sequence[str]]) -> None:
        key, texts = key_of(name), [" ".join(each) for each in windows]
        self._add("documents", key=key, terms=" ".join(texts), entry=marshal.dumps(tuple(entry)))
        for text in texts:
            self._add("windows", key=key, terms=text)

    def _add(self, level: Level, **fields: object) -> None:
        self._writers[level].add_document(tantivy.Document.from_dict(fields, _SCHEMA))


@contextmanager
def writing(indexes: Mapping[Level, tantivy.Index]) -> Iterator[Writer]:
    with ExitStack() as stack:
        yield Writer({level: stack.enter_context(each.writer(200_000_000, 1)) for level, each in indexes.items()})
    for each in indexes.values():
        each.reload()


class Index:
    """One moment of both. `has_ghosts` says that tantivy's own counts may include replaced documents."""

    def __init__(self, indexes: Mapping[Level, tantivy.Index], names: Iterable[str], *, has_ghosts: bool) -> None:
        self._searchers = {level: each.searcher() for level, each in indexes.items()}
        self._names, self._has_ghosts = {key_of(name): name for name in names}, has_ghosts
        self._shown: Query | None = None
        self._start_caches()

    def _start_caches(self) -> None:
        self._sizes: dict[Level, int] = {}
        self.entry, self.count_of = lru_cache(1000)(self._entry), lru_cache(100_000)(self._count_of)
        self.size = cache(self._size)

    def without(self, names: Collection[str]) -> "Index":
        """As if they had never been indexed, so that not even a score tells what words they have."""
        if not names:
            return self
        view = copy(self)
        view._names = {key: name for key, name in self._names.items() if name not in names}
        view._shown, view._has_ghosts = self.only(set(view._names.values())), True
        view._start_caches()
        return view

    def _size(self, level: Level) -> int:
        return self.count(Query.all_query(), level=level) if self._shown else self._searchers[level].num_docs

    def best(self, level: Level, weights: Mapping[str, float], among: Query | None, most: int) -> set[str]:
        """By BM25, with whatever is nearly level with the last, so that the index's history decides nothing."""
        searcher = self._searchers[level]
        terms = [Query.boost_query(_term(each), weight * self._drift(level, each)) for each, weight in weights.items()]
        query, limit = self._within(Query.boolean_query([(Occur.Should, each) for each in terms]), among), 2 * most
        while True:
            hits = searcher.search(query, limit, count=False).hits
            least = _ALMOST * hits[most - 1][0] if len(hits) > most else 0
            if len(hits) < limit or hits[-1][0] < least or limit > _MOST_TIED:
                return self._named(level, [address for score, address in hits if score >= least])
            limit *= 8

    def count(self, query: Query, among: Query | None = None, level: Level = "documents") -> int:
        return int(self._searchers[level].search(self._within(query, among), 1).count)  # type: ignore[attr-defined]

    def every(self, query: Query, among: Query | None = None) -> set[str]:
        hits = self._searchers["documents"].search(self._within(query, among), self.size("documents") + 1).hits
        return self._named("documents", [address for _, address in hits])

    def only(self, names: Collection[str]) -> Query | None:
        """For `among`. It lists whichever are fewer: those that are wanted, or the rest."""
        if 2 * len(names) < len(self._names):
            return _keyed(map(key_of, names))
        rest = [key for key, name in self._names.items() if name not in names]
        return Query.all_query().and_must_not_match(_keyed(rest)) if rest else None

    def _within(self, query: Query, among: Query | None) -> Query:
        for each in filter(None, (among, self._shown)):
            query = query.and_must_match(Query.const_score_query(each, 0))
        return query

    def _named(self, level: Level, addresses: list[tantivy.DocAddress]) -> set[str]:
        return {self._names[int(key or 0)] for key in self._searchers[level].fast_field_values("key", addresses)}

    def _entry(self, name: str) -> Entry:
        searcher, own = (
            self._searchers["documents"],
            Query.term_query(_SCHEMA, "key", key_of(self._names[key_of(name)])),
        )
        [(_, address)] = searcher.search(own, 1, count=False).hits
        return Entry(*marshal.loads(searcher.doc(address)["entry"][0]))

    def _count_of(self, level: Level, term: str) -> int:
        count = self._searchers[level].doc_freq("terms", term)
        return self.count(_term(term), level=level) if count and self._has_ghosts else count

    def _drift(self, level: Level, term: str) -> float:
        if not self._has_ghosts:
            return 1
        counted = self._searchers[level].doc_freq("terms", term)
        return rarity(self.count_of(level, term), self.size(level)) / rarity(counted, self._with_ghosts(level, term))

    def _with_ghosts(self, level: Level, term: str) -> int:
        """The size that tantivy scores by, which it tells only in an explanation."""
        if level not in self._sizes:
            [(_, address)] = (searcher := self._searchers[level]).search(_term(term), 1, count=False).hits
            explained = _term(term).explain(searcher, address).to_json()
            self._sizes[level] = int(float(re.findall(r'"value": ([\d.e+]+),\s*"description": "N,', explained)[0]))
        return self._sizes[level]


def with_some_of(groups: Iterable[Iterable[str]], least: int = 1) -> Query:
    """Documents with a term from at least so many of the groups."""
    each = (Query.boolean_query([(Occur.Should, _term(term)) for term in group]) for group in groups)
    return Query.const_score_query(Query.boolean_query([(Occur.Should, query) for query in each], least), 1)


def _term(term: str) -> Query:
    return Query.term_query(_SCHEMA, "terms", term, "freq")


def _keyed(keys: Iterable[int]) -> Query:
    return Query.term_set_query(_SCHEMA, "key", list(keys))
