"""Confirmed cases account for a desk's own turns of phrase, but not for a hedge that they never had."""

from liquet.reading.gate.accounting.surroundings import may_be_no_fact, unsettling
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.rulings import Outcome, Ruling


def by_lessons(parsed: ParsedCandidate) -> Ruling:
    candidate, passage, learned = parsed.candidate, parsed.candidate.passage, parsed.candidate.learned
    assert learned
    start, end = candidate.focus or (0, len(passage.text))
    phrases = [passage.label, *(each for each in passage.clauses if each.start < end and start < each.end)]
    strange = [each.written for each in unsettling(candidate.fact, passage, phrases) if each.word not in learned.usual]
    if strange or passage.text.endswith("?"):
        return parsed.ruling(Outcome.OPEN, may_be_no_fact(strange[0] if strange else "?"), confidence=learned.chance)
    if learned.chance >= learned.bar and parsed.read.possible:
        return parsed.passed("It is like the passages that stated it in confirmed cases.", learned.chance)
    reason = "It is like passages that have stated it, but not enough to be sure."
    return parsed.ruling(
        Outcome.LIKELY if parsed.read.possible else Outcome.OPEN, reason, learned.chance, learned.chance
    )
