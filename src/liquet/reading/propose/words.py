"""Proposes the clauses that have a fact's words, or words that can stand for them."""

from collections.abc import Iterator

from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Possible
from liquet.reading.candidates import Candidate
from liquet.reading.english.answers import is_inapplicable, says_none, yes_or_no
from liquet.reading.layout.excerpt import Span
from liquet.reading.matching.choices import options_in
from liquet.reading.matching.restatement import restatements
from liquet.reading.parsing.figures import NOUGHT, could_give
from liquet.reading.parsing.identifiers import find_identifiers, is_distinctive, is_findable
from liquet.reading.passages import Passage, PreparedDossier
from liquet.reading.phrases import Match, Phrase
from liquet.values.quantities import Amount

BY = "words"
_FAINT = 0.15  # the strength of a lead that has none of the fact's words
_IN_A_LONG_ONE = 0.5  # the least strength of a value in a long document


def propose(prepared: PreparedDossier) -> Iterator[Candidate]:
    facts = prepared.vocabulary.facts
    valued = [e for e in facts if e.type in ("number", "date") or (e.type in ("text", "set") and is_findable(e))]
    for passage in prepared.passages:
        if (whole := restatements(passage)) and passage.fits:
            yield from (Candidate(fact, passage, BY, each.value, each.span) for fact, each in whole.items())
            continue
        unworded = [fact for fact in valued if _may_have_a_value(fact, passage)]
        for clause in passage.clauses:
            touched = [each.fact for each in passage.label.targets | clause.targets]
            for fact in dict.fromkeys(touched + unworded):
                if _may_say_it(fact, passage, clause, match := passage.match(fact, clause)):
                    yield from _in_clause(fact, passage, clause, match)


def _may_have_a_value(fact: Fact, passage: Passage) -> bool:
    if fact.type in ("text", "set"):
        return bool(passage.identifiers(fact) or _is_labelled_by_a_member(fact, passage))
    is_a_letterhead = fact.type == "date" and len(passage.tokens) < 6
    return not (passage.source.is_long or is_a_letterhead) and any(could_give(e, fact) for e in passage.figures)


def _is_labelled_by_a_member(fact: Fact, passage: Passage) -> bool:
    return fact.type == "set" and bool(passage.text and passage.label and find_identifiers(fact, passage.label.text))


def _may_say_it(fact: Fact, passage: Passage, clause: Phrase, match: Match) -> bool:
    if fact.type == "boolean" and clause is not passage.clauses[0] and match.target not in clause.targets:
        return False
    return not (passage.source.is_long and match.cover < _IN_A_LONG_ONE and fact.type in ("boolean", "number", "date"))


def _in_clause(fact: Fact, passage: Passage, clause: Phrase, match: Match) -> Iterator[Candidate]:
    is_bare = not match.telling and match.cover < 0.5
    strength = match.cover if match.telling or match.cover > 0.9 else min(match.cover, _FAINT)
    strength *= 0.7 if match.is_faint else 1
    found = list(_values(fact, passage, clause, match))
    for value, span in found:
        fit = max(
            strength, _FAINT if fact.type in ("number", "date") or (value and not fact.values) else 0.6 - 0.15 * is_bare
        )
        fit = 0.6 if span and is_distinctive(fact.pattern) and fit < 0.6 else fit
        if fit >= _IN_A_LONG_ONE or not passage.source.is_long:
            yield Candidate(fact, passage, BY, value, span, (clause.start, clause.end), fit)
    if not found and fact.type != "records" and strength >= (0.6 if passage.source.is_long else _FAINT):
        yield Candidate(fact, passage, BY, focus=(clause.start, clause.end), strength=strength)


def _values(fact: Fact, passage: Passage, clause: Phrase, match: Match) -> Iterator[tuple[Possible, Span | None]]:
    if fact.type == "choice":
        if (named := options_in(fact, passage, clause)).keys and (not named.excludes or len(clause.tokens) < 10):
            yield named.keys, None
    elif fact.type == "boolean":
        if match.cover >= 0.4 and passage.text:
            is_an_answer = passage.label and clause is passage.clauses[0]
            answer = yes_or_no(passage.text.removesuffix(".")) if is_an_answer else None
            yield (match.affirms if answer is None else answer == Match(match.target, passage.label).affirms,), None
    elif spans := [span for span in _spans(fact, passage, match) if clause.start <= span[0] < clause.end]:
        yield from (((), span) for span in spans)
    elif fact.type in ("number", "text") and match.cover >= 0.4:
        denied = len(match.negators) == 1 and (not match.wording.denied or fact.type == "text") and match.cover >= 0.7
        if denied or says_none(clause.text) or (fact.type == "text" and is_inapplicable(clause.text)):
            yield NOUGHT if fact.type == "number" else (NONE,), None


def _spans(fact: Fact, passage: Passage, match: Match) -> Iterator[Span]:
    if fact.type in ("number", "date"):
        for figure in passage.figures:
            is_bare = isinstance(figure, Amount) and not figure.figure.unit
            if could_give(figure, fact) and (match.hits or not is_bare):
                yield figure.start, figure.end
    elif is_findable(fact) and not (fact.choices and Match(match.target, passage.label).cover >= 0.75):
        found = passage.identifiers(fact)
        headed = match.target in passage.heading.targets or match.target in passage.column.targets
        if _is_labelled_by_a_member(fact, passage):
            yield 0, len(passage.text)
        elif match.hits or headed or is_distinctive(fact.pattern) or (fact.names and any(e.by_name for e in found)):
            spans = [(each.start, each.end) for each in found]
            yield from [(spans[0][0], spans[-1][1])] if spans and fact.type == "set" else spans
    elif fact.type in ("text", "set") and Match(match.target, passage.label).cover >= 0.75:
        yield from [(0, len(passage.text.removesuffix(".")))] if passage.text and not says_none(passage.text) else []
