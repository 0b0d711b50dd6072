"""All the rulings on one fact, as one finding."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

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
        passed = sorted((e for e in ranked if e.outcome is Outcome.PASSED), key=lambda e: e.candidate.passage.at)
        first = [next(same) for _, same in groupby(passed, lambda each: (each.candidate.passage, each.possible))]
        return combine(map(_stated, first))
    blank = next((each for each in ranked if each.outcome is Outcome.BLANK), None)
    if blank and (best is blank or _is_slight(best)):
        return Finding(Status.NOT_STATED, evidence=blank.evidence)
    unclear = Finding(Status.UNCLEAR, (), best.evidence, best.reason, confidence=best.confidence)
    return replace(unclear, suggested=best.possible) if best.outcome is Outcome.LIKELY else unclear


def _is_slight(ruling: Ruling) -> bool:
    """So that a blank under the fact's own label says more."""
    if ruling.confidence is not None:
        return ruling.confidence < 0.1
    return ruling.candidate.strength < (0.8 if ruling.candidate.passage.label else 0.6)


def _stated(ruling: Ruling) -> Finding:
    is_prose = not ruling.is_plain_field
    return Finding(Status.STATED, ruling.possible, ruling.evidence, confidence=ruling.confidence, prose=is_prose)


def rank(ruling: Ruling) -> tuple[int, float, float]:
    return _ORDER.index(ruling.outcome), -max(ruling.weight, ruling.confidence or 0), -ruling.candidate.strength
