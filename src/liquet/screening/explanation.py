"""Every candidate for one fact, and why it passed the gate or did not."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, TypedDict

from liquet.documents.document import Dossier
from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.wording import say_possible
from liquet.reading.resolve import rank
from liquet.reading.rulings import Ruling
from liquet.screening.record import FactReading, Quote, quote_to_json
from liquet.screening.screener import Screener


class Explained(TypedDict):
    proposed_by: list[str]
    value: str | None
    outcome: str
    reason: str
    confidence: float | None
    evidence: list[Quote]


class Explanation(TypedDict):
    dossier: str
    fact: str
    reading: FactReading
    candidates: list[Explained]


def facts_named(schedule: Schedule, name: str) -> list[Fact]:
    """Several, for a fact that is kept by period."""
    if found := [each for each in schedule.facts.values() if name in (each.name, each.family)]:
        return found
    near = get_close_matches(name, schedule.facts, 1)
    hint = f"Did you mean {near[0]}?" if near else f"It has: {', '.join(schedule.facts)}."
    raise LiquetError(f'The schedule has no fact "{name}". {hint}')


def explain(screener: Screener, dossier: Dossier, facts: Sequence[Fact]) -> list[Explanation]:
    candidate_set = screener.reader.find_candidates(dossier)
    rulings = candidate_set.rulings()
    reading = screener.conclude(dossier, [candidate_set.reading(rulings)])["reading"]
    return [
        Explanation(
            dossier=dossier.name, fact=e.name, reading=reading[e.name], candidates=_candidates(rulings.get(e, []))
        )
        for e in facts
    ]


def _candidates(rulings: Sequence[Ruling]) -> list[Explained]:
    """One entry for what several proposers gave alike."""
    found: dict[Any, Explained] = {}
    for each in sorted(rulings, key=rank):
        entry = Explained(
            proposed_by=[],
            value=say_possible(each.candidate.fact, each.possible) if each.possible else None,
            outcome=each.outcome.value,
            reason=each.reason,
            confidence=each.confidence,
            evidence=list(map(quote_to_json, each.evidence)),
        )
        by = found.setdefault((each.candidate.passage, entry["value"], each.outcome), entry)["proposed_by"]
        by += [each.candidate.by] * (each.candidate.by not in by)
    return list(found.values())
