"""Which documents answer best. tantivy finds the likely ones, and each is then scored exactly.

A document's score is BM25 for its best window, plus BM25 for the whole. Two words that stand side by side, as they do
in the question, count as one more term. Only the best window counts, so length gains a document nothing.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tantivy import Query

from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card
from liquet.archive.entry import Entry
from liquet.archive.question import Question
from liquet.archive.shelf import Shelf

_WINDOW = 0.9, 0.4  # BM25's k1 and b
_WHOLE = 4, 0.6
_WHOLE_WEIGHT, _PAIR_WEIGHT, _TITLE_WEIGHT = 0.7, 0.4, 0.7
_MOST_WINDOWS, _WORTH_SHOWING = 4, 0.5  # of the best window's score
_SHORT_DOCUMENT = 2  # windows


@dataclass(frozen=True, slots=True)
class Match:
    card: Card
    entry: Entry
    score: float
    windows: dict[int, float]  # the score of each that matches
    places: list[dict[int, float]]  # for each ask, and then each pair: where it stands, and what it is worth there

    @property
    def best_window(self) -> tuple[int, int]:
        at = max(self.windows, key=self.windows.__getitem__, default=0)
        return self.entry.windows[at], self.entry.windows[at + 1]

    def paragraphs_between(self, start: int, end: int) -> list[Paragraph]:
        first = bisect_right(self.entry.spans, start, key=lambda span: span[1])
        return self.entry.paragraphs_at(range(first, bisect_left(self.entry.spans, (end,))))


def rank(shelf: Shelf, question: Question, among: Query | None, wanted: int = 8) -> list[Match]:
    if not (terms := question.terms):
        return []
    likely = shelf.index.best("documents", terms, among, wanted + 20) | shelf.index.best("windows", terms, among, 40)
    return sorted((match(shelf, question, name) for name in likely), key=lambda each: (-each.score, each.card.id))


def match(shelf: Shelf, question: Question, name: str) -> Match:
    entry, asks = shelf.index.entry(name), question.asks
    starts = entry.windows
    places = [{at: worth for term, worth in reversed(e.forms.items()) for at in entry.places_of(term)} for e in asks]
    places += [{at: 1.0 for at in places[a] if at + 1 in places[b]} for a, b in question.pairs]
    usual_window, usual_whole = (shelf.length / shelf.index.size(level) for level in ("windows", "documents"))
    windows, whole = defaultdict[int, float](float), 0.0
    for found, (rarity, rarity_in_documents) in zip(places, weights_of(question), strict=True):
        if found:
            counts = defaultdict[int, float](float)
            for at, worth in found.items():
                counts[bisect_right(starts, at) - 1] += worth
            for at, count in counts.items():
                windows[at] += rarity * _saturated(count, (starts[at + 1] - starts[at]) / usual_window, *_WINDOW)
            whole += rarity_in_documents * _saturated(sum(counts.values()), starts[-1] / usual_whole, *_WHOLE)
    whole += _TITLE_WEIGHT * sum(e.rarity_in_documents for e in asks if not e.forms.keys().isdisjoint(entry.title))
    score = max(windows.values(), default=0) + _WHOLE_WEIGHT * whole
    return Match(shelf.cards[name], entry, score, dict(sorted(windows.items())), places)


def best_paragraphs(found: Match, question: Question) -> list[Paragraph]:
    """Those of the best windows, or all of a short document. The best comes first."""
    starts, spans = found.entry.windows, found.entry.spans
    window_of = [bisect_right(starts, start) - 1 for start, _ in spans]
    scores = {at: found.windows.get(at, 0) for at in dict.fromkeys(window_of)}
    chosen = sorted(scores, key=lambda at: -scores[at])[:_MOST_WINDOWS]
    if len(scores) > _SHORT_DOCUMENT:
        chosen = chosen[:1] + [at for at in chosen[1:] if scores[at] >= _WORTH_SHOWING * scores[chosen[0]] > 0]
    weighed = [(sorted(each), rarity) for each, (rarity, _) in zip(found.places, weights_of(question), strict=True)]

    def worth(at: int) -> float:
        start, end = spans[at]
        own = sum(rarity for places, rarity in weighed if bisect_left(places, start) < bisect_left(places, end))
        return own + scores[window_of[at]] / 2

    order = sorted((at for at, window in enumerate(window_of) if window in chosen), key=lambda at: -worth(at))
    return found.entry.paragraphs_at(order)


def weights_of(question: Question) -> Iterable[tuple[float, float]]:
    asks = question.asks
    yield from ((each.weight * each.rarity, each.weight * each.rarity_in_documents) for each in asks)
    for one, other in ((asks[a], asks[b]) for a, b in question.pairs):
        yield (
            _PAIR_WEIGHT * (one.rarity + other.rarity) / 2,
            _PAIR_WEIGHT * (one.rarity_in_documents + other.rarity_in_documents) / 2,
        )


def _saturated(count: float, length: float, k1: float, b: float) -> float:
    return count * (k1 + 1) / (count + k1 * (1 - b + b * length))
