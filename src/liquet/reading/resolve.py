"""All the rulings on one fact, as one finding."""

from collections.abc import Sequence
from dataclasses import replace

from liquet.reading.combine import combine
from liquet.reading.findings import SILENT, Finding, Status
from liquet.reading.rulings import Outcome, Ruling

_ORDER = list(Outcome)


def resolve(rulings: Sequence[Ruling]) -> Finding:
    ranked = sorted(rulings, key=rank)
    best = ranked[0] if ranked else None
    if not best or best.outcome is Outcome.ASIDE:
        return SILENT
    if best.outcome is Outcome.PASSED:
        passed = {
            (each.candidate.passage, each.possible): each for each in reversed(ranked) if each.outcome is Outcome.PASSED
        }
        in_order = sorted(passed.values(), key=lambda each: each.candidate.passage.at)
        return combine(Finding(Status.STATED, e.possible, e.evidence, confidence=e.confidence) for e in in_order)
    blank = next((each for each in ranked if each.outcome is Outcome.BLANK), None)
    # A blank under the fact's own label says more than a stray word elsewhere.
    if blank and (
        best is blank or (best.outcome is Outcome.OPEN and best.candidate.strength < 0.6 and not best.confidence)
    ):
        return Finding(Status.NOT_STATED, evidence=blank.evidence)
    unclear = Finding(Status.UNCLEAR, (), best.evidence, best.reason, confidence=best.confidence)
    return replace(unclear, suggested=best.possible) if best.outcome is Outcome.LIKELY else unclear


def rank(ruling: Ruling) -> tuple[int, float, float]:
    return _ORDER.index(ruling.outcome), -max(ruling.weight, ruling.confidence or 0), -ruling.candidate.strength
