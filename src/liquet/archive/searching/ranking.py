"""Which documents answer best, and which of their paragraphs."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.profile import Profile
from liquet.archive.indexing.entry import Entry
from liquet.archive.indexing.index import Among
from liquet.archive.searching.question import Question
from liquet.archive.searching.scores import Scores, weights_of
from liquet.archive.snapshot import Snapshot

_MOST_WINDOWS, _WORTH_SHOWING = 4, 0.5  # of the best window's score
_SHORT_DOCUMENT = 2  # windows


@dataclass(frozen=True)
class Match:
    """Most are never shown, so the rest is fetched only when it is wanted."""

    profile: Profile
    score: float
    windows: dict[int, float]  # the score of each that matches
    _scores: Scores
    _number: int  # among them

    @cached_property
    def entry(self) -> Entry:
        return self._scores.entry(self._number)

    @cached_property
    def places(self) -> list[dict[int, float]]:
        """For each ask, and then each pair: where it stands, and what it is worth there."""
        return self._scores.places(self._number)

    @property
    def best_window(self) -> tuple[int, int]:
        at = max(self.windows, key=self.windows.__getitem__, default=0)
        return self.entry.windows[at], self.entry.windows[at + 1]

    def paragraphs_between(self, start: int, end: int) -> list[Paragraph]:
        first = bisect_right(self.entry.spans, start, key=lambda span: span[1])
        return self.entry.paragraphs_at(range(first, bisect_left(self.entry.spans, (end,))))


def rank(snapshot: Snapshot, question: Question, among: Among, wanted: int = 8) -> list[Match]:
    """The best first. Of equals, the first by id."""
    found = []
    for part, eligible in snapshot.index.each_part(among) if question.terms else ():
        scores = Scores(snapshot.index, question, part)
        found += [(-score, part.names[at], at, scores) for score, at in scores.best(eligible, wanted)]
    return [_match(snapshot, name, scores, at) for _, name, at, scores in sorted(found)[:wanted]]


def match(snapshot: Snapshot, question: Question, name: str) -> Match:
    part, at = snapshot.index.find(name)
    return _match(snapshot, name, Scores(snapshot.index, question, part, at), at)


def _match(snapshot: Snapshot, name: str, scores: Scores, at: int) -> Match:
    return Match(snapshot.profiles[name], *scores.of(at), scores, at)


def best_paragraphs(found: Match, question: Question) -> list[Paragraph]:
    """Those of the best windows, or all of a short document. The best comes first."""
    starts, spans = found.entry.windows, found.entry.spans
    window_of = [bisect_right(starts, start) - 1 for start, _ in spans]
    scores = {at: found.windows.get(at, 0) for at in dict.fromkeys(window_of)}
    chosen = sorted(scores, key=lambda at: -scores[at])[:_MOST_WINDOWS]
    if len(scores) > _SHORT_DOCUMENT:
        chosen = chosen[:1] + [at for at in chosen[1:] if scores[at] >= _WORTH_SHOWING * scores[chosen[0]] > 0]
    worth = {at: scores[window] / 2 for at, window in enumerate(window_of) if window in chosen}
    if len(worth) > 1:
        weighed = [
            (list(each), weight) for each, (weight, _) in zip(found.places, weights_of(question), strict=True) if each
        ]
        for at in worth:
            start, end = spans[at]
            worth[at] += sum([weight for own, weight in weighed if bisect_left(own, start) < bisect_left(own, end)])
    order = sorted(worth, key=worth.__getitem__, reverse=True)
    return found.entry.paragraphs_at(order)
