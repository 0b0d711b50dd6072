"""How well each document answers a question. All that have one of its words are scored together.

A document's score is BM25 for its best window, plus BM25 for the whole. Two words that stand side by side, as they do
in the question, count as one more term. Only the best window counts, so length gains a document nothing.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from liquet.archive.indexing.entry import Entry
from liquet.archive.indexing.index import Index, Part, saturated
from liquet.archive.indexing.segment import Array, changes
from liquet.archive.indexing.terms import IN_TITLE, PART
from liquet.archive.searching.question import Ask, Question

_WINDOW = 0.9, 0.4  # BM25's k1 and b
_WHOLE = 4, 0.6
_WHOLE_WEIGHT, _PAIR_WEIGHT, _TITLE_WEIGHT = 0.7, 0.4, 0.7


class Scores:
    """Of a part's documents, or of only one. Its arrays have the uses of each ask, and then those of each pair."""

    def __init__(self, index: Index, question: Question, part: Part, only: int | None = None) -> None:
        self._index, self._part, layout = index, part, part.layout
        self._within = None if only is None else layout.first_places[only : only + 2].astype(np.int32)
        uses = [self._uses(each) for each in question.asks]
        uses += [_side_by_side(uses[a][0], uses[b][0]) for a, b in question.pairs]
        self._count = len(uses)
        self._places, self._worth = map(np.concatenate, zip(*uses, (layout.window_at[:0], np.ones(0)), strict=True))
        self._rows = np.arange(len(uses)).repeat([len(places) for places, _ in uses])
        windows = layout.window_at.take(self._places)
        self._documents = layout.document_of.take(windows)
        in_windows, in_documents = np.array(list(weights_of(question))).reshape(-1, 2).T
        opens = changes(self._rows)

        def bm25(units: Array, sizes: Array, usual: float, weights: Array, k1: float, b: float) -> Array:
            firsts = (is_first := opens | changes(units)).nonzero()[0]
            own, counts = units.take(firsts), np.bincount(is_first.cumsum(), self._worth)[1:]
            each = weights.take(self._rows.take(firsts)) * saturated(counts, sizes.take(own), usual, k1, b)
            return np.bincount(own, each, len(sizes))

        self._windows = bm25(windows, layout.window_sizes, index.usual("windows"), in_windows, *_WINDOW)
        whole = bm25(self._documents, layout.document_sizes, index.usual("documents"), in_documents, *_WHOLE)
        self._totals = np.zeros(len(whole))
        np.maximum.at(self._totals, self._documents, self._windows.take(windows))
        self._totals += _WHOLE_WEIGHT * whole
        for ask in question.asks:
            if titled := [own for e in ask.forms if e[0] != PART and len(own := self._places_of(IN_TITLE + e))]:
                self._totals[part.documents_at(np.concatenate(titled))] += (
                    _WHOLE_WEIGHT * _TITLE_WEIGHT * ask.rarity_in_documents
                )

    def best(self, eligible: Array, wanted: int) -> Iterator[tuple[float, int]]:
        """Documents after their scores, with any that are level with the last."""
        found = (eligible & (self._totals > 0)).nonzero()[0]
        scores = self._totals.take(found)
        if len(found) > wanted:
            found = found[scores >= np.partition(scores, -wanted)[-wanted]]
        return zip(self._totals.take(found).tolist(), found.tolist(), strict=True)

    def of(self, document: int) -> tuple[float, dict[int, float]]:
        """Its score, and that of each window that matches."""
        firsts = self._part.layout.first_windows
        windows = self._windows[firsts.item(document) : firsts.item(document + 1)].tolist()
        return self._totals.item(document), {at: score for at, score in enumerate(windows) if score}

    def entry(self, document: int) -> Entry:
        return self._index.entry(self._part.names[document])

    def places(self, document: int) -> list[dict[int, float]]:
        """Of each ask and pair, in order, with its worth there."""
        start, own = self._part.layout.first_places.item(document), (self._documents == document).nonzero()[0]
        rows, places, worth = self._rows[own].tolist(), self._places[own].tolist(), self._worth[own].tolist()
        found: list[dict[int, float]] = [{} for _ in range(self._count)]
        for row, at, each in zip(rows, places, worth, strict=True):
            found[row][at - start] = each
        return found

    def _uses(self, ask: Ask) -> tuple[Array, Array]:
        """Its places in order, and what it is worth at each. Where two forms share one, the first counts."""
        own = [self._places_of(each) for each in ask.forms] or [self._part.layout.window_at[:0]]
        worth = np.array([*ask.forms.values()] or [0.0], float).repeat([*map(len, own)])
        if len(own) == 1:
            return own[0], worth
        order = (places := np.concatenate(own)).argsort(kind="stable")
        order = order[changes(places.take(order))]
        return places.take(order), worth.take(order)

    def _places_of(self, term: str) -> Array:
        places = self._part.places_of(term)
        return places if self._within is None else places[slice(*places.searchsorted(self._within))]


def _side_by_side(firsts: Array, seconds: Array) -> tuple[Array, Array]:
    """The places of the first word that the second follows. The rarer is looked for among the commoner."""
    few, many, step = (firsts, seconds, 1) if len(firsts) < len(seconds) else (seconds, firsts, -1)
    wanted = few + step
    places = (few if step > 0 else wanted)[many.take(many.searchsorted(wanted), mode="clip") == wanted]
    return places, np.ones(len(places))


def weights_of(question: Question) -> Iterable[tuple[float, float]]:
    asks = question.asks
    yield from ((each.weight * each.rarity, each.weight * each.rarity_in_documents) for each in asks)
    for one, other in ((asks[a], asks[b]) for a, b in question.pairs):
        yield (
            _PAIR_WEIGHT * (one.rarity + other.rarity) / 2,
            _PAIR_WEIGHT * (one.rarity_in_documents + other.rarity_in_documents) / 2,
        )
