"""Where to search a dossier that is too long to search whole."""

from collections.abc import Iterable
from heapq import nsmallest

from liquet.logic.facts import Fact
from liquet.reading.english.closed import takes_back
from liquet.reading.phrases import Match
from liquet.reading.survey import Passage

LEADS = 4  # passages for each fact


class Leads:
    """The best few passages for each fact, by their numbers."""

    def __init__(self, passages: Iterable[Passage] = ()) -> None:
        self._best: dict[str, list[tuple[float, int]]] = {}
        for passage in passages:
            for fact, lead in _leads_in(passage).items():
                self._best.setdefault(fact.name, []).append((-lead, passage.at))
        self._best = {name: nsmallest(LEADS, own) for name, own in self._best.items()}

    def add(self, other: "Leads") -> None:
        for name, own in other._best.items():
            self._best[name] = nsmallest(LEADS, [*self._best.get(name, ()), *own])

    def to(self, facts: Iterable[Fact]) -> set[int]:
        return {at for fact in facts for _, at in self._best.get(fact.name, ())}


def _leads_in(passage: Passage) -> dict[Fact, float]:
    """How good a place it is to search for each fact."""
    phrases, found = [passage.label, *passage.clauses], dict[Fact, float]()
    for topic in () if passage.is_order else dict.fromkeys(topic for each in phrases for topic in each.topics):
        match = Match(topic, *phrases)
        lead = match.mass + match.cover + (passage.named is topic.fact) + takes_back(passage.tokens) / 2
        found[topic.fact] = max(lead, found.get(topic.fact, 0))
    return found
