"""Where to search a dossier that is too long to search whole."""

from collections.abc import Iterable
from heapq import nsmallest

from liquet.logic.facts import Fact
from liquet.reading.english.word_classes import takes_back
from liquet.reading.passages import Passage
from liquet.reading.phrases import Match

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
    for target in (
        () if passage.is_instruction else dict.fromkeys(target for each in phrases for target in each.targets)
    ):
        match = Match(target, *phrases)
        lead = match.mass + match.cover + (passage.named is target.fact) + takes_back(passage.tokens) / 2
        found[target.fact] = max(lead, found.get(target.fact, 0))
    return found
