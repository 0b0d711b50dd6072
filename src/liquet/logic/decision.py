"""What a schedule makes of one dossier's facts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

from liquet.logic.differences import Difference
from liquet.logic.evaluate import Truth
from liquet.logic.rules import Exemption
from liquet.logic.syntax import Condition
from liquet.logic.totals import TotalForFiling


class Verdict(StrEnum):
    QUALIFIES = "QUALIFIES"
    FAILS = "FAILS"
    INSUFFICIENT_INFORMATION = "INSUFFICIENT_INFORMATION"


@dataclass(frozen=True, slots=True)
class Outcome:
    """One exemption, decided."""

    exemption: Exemption
    verdict: Verdict
    deciding: Condition | None  # None when it qualifies
    why: str
    conditions: Mapping[str, Truth]  # by short id, in the schedule's order
    reached: tuple[str, ...]  # the conditions that caused the verdict
    facts: tuple[str, ...] = ()  # what the deciding condition rests on (every met one, when it qualifies): quote these
    would_have_to_differ: tuple[Difference, ...] = ()  # when it fails: the fewest changes, all of them needed
    out_of_scope: bool = False  # the schedule does not cover the case, so no answer would settle it

    @property
    def deciding_condition(self) -> str | None:
        return f"{self.exemption.id}.{self.deciding.id}" if self.deciding else None

    @property
    def near_miss(self) -> bool:
        return bool(self.would_have_to_differ) and all(each.near_miss for each in self.would_have_to_differ)


@dataclass(frozen=True, slots=True)
class Question:
    fact: str
    ask: str
    unlocks: tuple[str, ...]  # exemption ids, by burden
    judged: bool = False  # for a reviewer, not the filer


@dataclass(frozen=True, slots=True)
class Effective:
    """The date that chose among the schedule's dated rules."""

    date: date | None  # None when no single day is known
    fact: str | None  # the fact that gave it; None when `as_of` did
    text: str  # a sentence to show


@dataclass(frozen=True, slots=True)
class Decision:
    outcomes: tuple[Outcome, ...]  # in the schedule's order
    claim: Exemption | None
    claim_reason: str
    better_if_resolved: tuple[str, ...]
    questions: tuple[Question, ...]  # the most valuable first
    effective: Effective | None = None  # None unless the schedule has dated rules
    unchecked: tuple[str, ...] = ()  # sentences: what the schedule's author could not check against the law
    deadlines: Mapping[str, Any] = field(default_factory=dict)  # the claim's, as the record has them
    totals: tuple[TotalForFiling, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """A record's keys from `exemptions` on. A key that the contract does not fix is left out when empty."""
        claim, effective = self.claim, self.effective
        keys: dict[str, Any] = {"exemptions": [_outcome(outcome) for outcome in self.outcomes]}
        keys |= {"claim": claim and claim.id, "claim_reason": self.claim_reason}
        if claim:
            keys |= {"relief": claim.relief, "obligations": list(claim.obligations), **self.deadlines}
        keys["better_if_resolved"] = list(self.better_if_resolved)
        keys["questions"] = [
            {"fact": each.fact, "ask": each.ask, "unlocks": list(each.unlocks)} | _filled(judged=each.judged)
            for each in self.questions
        ]
        if effective:
            day = effective.date and effective.date.isoformat()
            keys["effective"] = {"date": day, "fact": effective.fact, "text": effective.text}
        return keys | _filled(totals=[each.to_json() for each in self.totals], unchecked=list(self.unchecked))


def _outcome(outcome: Outcome) -> dict[str, Any]:
    differences = [
        {"condition": each.condition, "text": each.text, "facts": list(each.facts), "near_miss": each.near_miss}
        for each in outcome.would_have_to_differ
    ]
    return {
        "exemption_id": outcome.exemption.id,
        "verdict": outcome.verdict.value,
        "deciding_condition": outcome.deciding_condition,
        "why": outcome.why,
        "conditions": {name: truth.value for name, truth in outcome.conditions.items()},
    } | _filled(
        facts=list(outcome.facts),
        source=outcome.deciding and outcome.deciding.source,
        would_have_to_differ=differences,
        near_miss=outcome.near_miss,
        out_of_scope=outcome.out_of_scope,
    )


def _filled(**keys: object) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}
