"""The gate with no checker, which passes only what has every word accounted for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from liquet.reading.candidates import Candidate
from liquet.reading.english import word_classes
from liquet.reading.english.sentences import has_verb
from liquet.reading.gate.accounting.surroundings import unsettling
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.rulings import Outcome, Ruling

_FITS = 0.6  # the strength from which a value is suggested


@dataclass(frozen=True, slots=True)
class ByWords:
    # A model that is not calibrated gives each candidate a chance, which can only make a suggestion of it.
    adviser: Callable[[Sequence[ParsedCandidate]], list[float]] | None = None
    search: None = None

    def is_worth_a_look(self, candidate: Candidate) -> bool:
        return candidate.strength >= _FITS or not candidate.passage.is_about_another(candidate.fact)

    def rule(self, parsed: Sequence[ParsedCandidate]) -> Iterator[Ruling]:
        asked = [each for each in parsed if each.fault and each.read.possible]
        advice = dict(zip(asked, self.adviser(asked), strict=True)) if self.adviser else {}
        taken = {each.candidate.clause: each.candidate.fact for each in parsed if not each.fault}
        for each in parsed:
            candidate, passage = each.candidate, each.candidate.passage
            if not each.fault:
                yield each.passed("Every word is accounted for.")
            elif candidate.by == "words" and taken.get(candidate.clause, candidate.fact) is not candidate.fact:
                yield each.ruling(Outcome.ASIDE, "It states another fact.")
            elif candidate.by == "words" and _is_stray(candidate):
                yield each.ruling(Outcome.ASIDE, "It shares only a word with the fact.")
            else:
                is_plain = not unsettling(candidate.fact, passage, [passage.label, *passage.clauses])
                is_plain &= len(passage.tokens) > 3 or candidate.fact in passage.fits  # a greeting says nothing
                is_plain &= (
                    not passage.block.in_period_table or candidate.by != "words"
                )  # another row is another figure
                fits = each.read.possible and advice.get(each, candidate.strength * is_plain) >= _FITS
                yield each.ruling(Outcome.LIKELY if fits else Outcome.OPEN, each.fault, _weight(each))


def _is_stray(candidate: Candidate) -> bool:
    """As in a greeting, an address or a clause that is plainly about another fact."""
    passage = candidate.passage
    if candidate.span or candidate.strength >= 0.5 or (candidate.value and candidate.fact.values):
        return False
    is_a_name = not (passage.label or passage.figures or has_verb(passage.text)) and len(passage.tokens) < 4
    matches = (passage.match(fact, candidate.clause) for fact in passage.fits if fact is not candidate.fact)
    return is_a_name or any(each.cover > 0.9 and each.telling > 1 for each in matches)


def _weight(parsed: ParsedCandidate) -> float:
    """How much it counts against another value. A figure of the right kind needs few of the fact's words."""
    candidate, read, fact = parsed.candidate, parsed.read, parsed.candidate.fact
    if word_classes.points_elsewhere(candidate.passage.tokens):
        return 0
    is_bare = not read.span or read.doubt or candidate.passage.text[slice(*read.span)].isdigit()
    if fact.unit.name and is_bare and not read.fills:
        return 0  # a count or a nought, offered for a fact that has a unit
    if read.span:
        return candidate.strength
    is_slight = fact.type == "boolean" and candidate.passage.match(fact, candidate.clause).telling < 2
    return candidate.strength * (candidate.strength >= (0.95 if is_slight else 0.55))
