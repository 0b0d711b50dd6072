"""A long document has many words that fit a fact by accident. Where it has a place for the fact, they give way."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from liquet.logic.facts import Fact
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.matching.places import denial_in_its_section, has_a_section, is_in_its_section
from liquet.reading.matching.restatement import restated
from liquet.reading.parsing.cells import plain_words
from liquet.reading.passages import Passage, Source
from liquet.reading.rulings import Outcome, Ruling

_SAYS_IT = 0.8  # how much of a fact's words a sentence must have to stand against its field
_REASON = "The document keeps this fact in another place."


def outranked(found: Sequence[ParsedCandidate | Ruling]) -> list[ParsedCandidate | Ruling]:
    if not any(each.candidate.passage.source.is_long for each in found):
        return list(found)
    answered: dict[tuple[Fact, Source], set[str]] = defaultdict(set)  # with the sections that answer it
    for each in (each for each in found if isinstance(each, ParsedCandidate) and each.candidate.passage.source.is_long):
        fact, passage = each.candidate.fact, each.candidate.passage
        if each.is_in_its_place or (passage.named is fact and each.read.possible):
            answered[fact, passage.source].add(passage.section.text)

    def gives_way(each: ParsedCandidate | Ruling) -> bool:
        fact, passage = each.candidate.fact, each.candidate.passage
        if each.candidate.by == "llm" or each.candidate.learned or passage.takes_back:
            return False
        if fact.type == "set" and has_a_section(fact, passage.source):
            return not is_in_its_section(fact, passage)
        if (fact, passage.source) not in answered:
            return False
        if isinstance(each, Ruling):
            return passage.named is not fact or not passage.figures
        is_near = passage.section.text in answered[fact, passage.source] and says_it(fact, passage)
        is_its_own = names_it(fact, passage) or (is_near and not passage.label)
        return not (each.is_in_its_place or (is_its_own and each.read.possible))

    return _with_denials_doubted([_aside(each) if gives_way(each) else each for each in found])


def says_it(fact: Fact, passage: Passage) -> bool:
    return passage.fits.get(fact, 0) >= _SAYS_IT


def names_it(fact: Fact, passage: Passage) -> bool:
    """By the fact's label, or in the words of its statement."""
    label = plain_words(fact.period.label if fact.period else fact.label)
    words = (e for phrase in (passage.label, passage.column, *passage.clauses) for e in phrase.tokens)
    may_name = any(label.endswith(each.stem) for each in words)
    is_named = passage.named is fact or (may_name and f" {label} " in f" {plain_words(passage.sentence.shown.text)} ")
    return is_named or bool(restated(fact, passage))


def _with_denials_doubted(found: list[ParsedCandidate | Ruling]) -> list[ParsedCandidate | Ruling]:
    """Beside a value, a denial that rests on its section may be of some other matter in it."""
    placed = [each for each in found if isinstance(each, ParsedCandidate) and each.is_in_its_place]
    valued = {each.candidate.fact for each in placed if each.read.span}
    denials = {
        e for e in placed if e.candidate.fact in valued and denial_in_its_section(e.candidate.fact, e.candidate.passage)
    }
    reason = "It denies what another passage gives a value for."
    return [
        e.ruling(Outcome.OPEN, reason, weight=1) if isinstance(e, ParsedCandidate) and e in denials else e
        for e in found
    ]


def _aside(each: ParsedCandidate | Ruling) -> Ruling:
    ruling = each.ruling(Outcome.ASIDE, _REASON) if isinstance(each, ParsedCandidate) else each
    return replace(ruling, outcome=Outcome.ASIDE, reason=_REASON, weight=0)
