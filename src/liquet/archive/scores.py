"""How well each document answers a question. All that have one of its words are scored together.

A document's score is BM25 for its best window, plus BM25 for the whole. Two words that stand side by side, as they do
in the question, count as one more term. Only the best window counts, so length gains a document nothing.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from liquet.archive.index import Index, Part, saturated
from liquet.archive.question import Ask, Question
from liquet.archive.segment import Array, changes
from liquet.archive.terms import IN_TITLE, PART

_WINDOW = 0.9, 0.4  # BM25's k1 and b
_WHOLE = 4, 0.6
_WHOLE_WEIGHT, _PAIR_WEIGHT, _TITLE_WEIGHT = 0.7, 0.4, 0.7


class Scores:
    """Of a part's documents, or of only one. Its arrays have the uses of each ask, and then those of each pair."""

    def __init__(self, index: Index, question: Question, part: Part, only: int | None = None) -> None:
        self._part, layout = part, part.layout
        self._within = None if only is None else layout.first_places[only : only + 2].astype(np.int32)
        uses = [self._uses(each) for each in question.asks]
        uses += [_side_by_side(uses[a][0], uses[b][0]) for a, b in question.pairs]
        self._count, (self._places, self._worth) = len(uses), map(np.concatenate, zip(*uses, strict=True))
        self._rows = np.arange(len(uses)).repeat([len(places) for places, _ in uses])
        windows = layout.window_at.take(self._places)
        self._documents = layout.document_of.take(windows)
        in_windows, in_documents = np.array(list(weights_of(question))).T
        opens = changes(self._rows)

        def bm25(units: Array, sizes: Array, usual: float, weights: Array, k1: float, b: float) -> Array:
            firsts = (opens | changes(units)).nonzero()[0]
            own, counts = units.take(firsts), np.add.reduceat(self._worth, firsts)
            each = weights.take(self._rows.take(firsts)) * saturated(counts, sizes.take(own), usual, k1, b)
            return np.bincount(own, each, len(sizes))

        self._windows = bm25(windows, layout.window_sizes, index.usual("windows"), in_windows, *_WINDOW)
        whole = bm25(self._documents, layout.document_sizes, index.usual("documents"), in_documents, *_WHOLE)
        self._totals = _WHOLE_WEIGHT * whole + np.maximum.reduceat(self._windows, layout.first_windows[:-1])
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

    def of(self, document: int) -> tuple[float, dict[int, float], list[dict[int, float]]]:
        """Its score, that of each window that matches, and the places of each ask and pair with their worth."""
        layout, own = self._part.layout, (self._documents == document).nonzero()[0]
        start, places = layout.first_places.item(document), [dict[int, float]() for _ in range(self._count)]
        for row, at, worth in zip(
            *(e.take(own).tolist() for e in (self._rows, self._places, self._worth)), strict=True
        ):
            places[row][at - start] = worth
        windows = self._windows[layout.first_windows.item(document) : layout.first_windows.item(document + 1)]
        return self._totals.item(document), {at: e for at, e in enumerate(windows.tolist()) if e}, places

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
