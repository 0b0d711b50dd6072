"""The candidates of a very long document that say the same, so that the checker need pass only one of them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.gate.sets import is_partial_nearby
from liquet.reading.layout.blocks import BlockKind
from liquet.reading.passages import Passage
from liquet.reading.rulings import Outcome, Ruling


def alike(asked: Sequence[ParsedCandidate], corrects: Callable[[Passage], bool]) -> list[list[ParsedCandidate]]:
    """A correction stands alone, and so does a passage or a figure that can be read in two ways."""
    readings: dict[object, set[object]] = defaultdict(set)
    for each in asked:
        fact, passage = each.candidate.fact, each.candidate.passage
        readings[passage, fact].add(each.read.possible)
        readings[passage, each.read.span or each].add(fact)
    groups: dict[object, list[ParsedCandidate]] = defaultdict(list)
    for each in asked:
        fact, passage = each.candidate.fact, each.candidate.passage
        is_prose = not passage.source.layout.is_whole and passage.block.form is BlockKind.PARAGRAPH
        is_plain = len(readings[passage, fact]) == len(readings[passage, each.read.span or each]) == 1
        if is_prose and is_plain and each.candidate.by != "llm" and not (passage.takes_back or corrects(passage)):
            is_partial = fact.type == "set" and is_partial_nearby(fact, [passage], is_a_list=True)
            groups[fact, passage.source, each.read.possible, is_partial].append(each)
        else:
            groups[each].append(each)
    return [sorted(own, key=lambda each: bool(each.fault)) for own in groups.values()]


def as_a_repeat(parsed: ParsedCandidate) -> Ruling:
    if parsed.fault:
        return parsed.ruling(Outcome.OPEN, "It adds nothing to a passage that the checker has passed.")
    return parsed.passed("Every word is accounted for, and the checker has passed the same value elsewhere.")
