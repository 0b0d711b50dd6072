"""The gate's last question: does anything else in the dossier correct or doubt what has passed?"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from liquet.logic.facts import Fact
from liquet.reading.combine import narrow
from liquet.reading.english import closed
from liquet.reading.figures import could_give
from liquet.reading.findings import Evidence
from liquet.reading.layout.blocks import Form, Voice
from liquet.reading.phrases import Match
from liquet.reading.rulings import Outcome, Ruling
from liquet.reading.survey import Passage
from liquet.values.quantities import Amount

if TYPE_CHECKING:
    from liquet.reading.search import Search

_COUNTS_AGAINST = 0.25, 0.65  # the weight from which another value casts doubt: with the checker, and without
_SIGNS_OFF = re.compile(r"(?i)(?:yours|(?:with )?(?:best|kind|many)|regards|thank|sincerely|signed|cheers|please)\b")
_EXCEPTS = re.compile(r"(?i)(?:except|save|but|or|unless|apart)\b")
_REFERS = ("it", "that", "this", "those", "them", "one")
_CORRECTED = "Another passage may correct it or take it back."


def with_doubts(rulings: Mapping[Fact, list[Ruling]], search: "Search | None") -> dict[Fact, list[Ruling]]:
    claimed: dict[object, list[Ruling]] = defaultdict(list)
    for ruling in (each for own in rulings.values() for each in own if each.candidate.span):
        claimed[ruling.candidate.passage, ruling.candidate.span].append(ruling)
    return {fact: [_doubted(_contested(each, claimed), own, search) for each in own] for fact, own in rulings.items()}


def _contested(ruling: Ruling, claimed: Mapping[object, list[Ruling]]) -> Ruling:
    """One figure seldom gives two facts."""
    own, candidate = ruling.confidence or 1, ruling.candidate
    for rival in claimed.get((candidate.passage, candidate.span), ()):
        if rival.candidate.fact.family != candidate.fact.family and rival.weight > 0.5 and (rival.confidence or 1) > own:
            reason = f'Its figure seems to give "{rival.candidate.fact.label}".'
            return replace(ruling, outcome=Outcome.OPEN if own > 0.5 else Outcome.ASIDE, reason=reason, weight=0)
    return ruling


def _doubted(ruling: Ruling, rivals: Sequence[Ruling], search: "Search | None") -> Ruling:
    if ruling.outcome is not Outcome.PASSED:
        return ruling
    for reason, evidence, is_outdone in _doubts(ruling, rivals, search):
        outcome = Outcome.OPEN if is_outdone else Outcome.LIKELY
        return replace(ruling, outcome=outcome, reason=reason, evidence=(*ruling.evidence, evidence))
    return ruling


def _doubts(ruling: Ruling, rivals: Sequence[Ruling], search: "Search | None") -> Iterator[tuple[str, Evidence, bool]]:
    """Each with its passage, and whether that gives a likelier value."""
    fact, passage = ruling.candidate.fact, ruling.candidate.passage
    agreeing = {
        each.candidate.passage
        for each in rivals
        if each.outcome is Outcome.PASSED and narrow(each.possible, ruling.possible)
    }
    for rival in rivals if fact.type not in ("set", "records") else ():
        other = rival.candidate.passage
        is_slight = rival.weight < _COUNTS_AGAINST[not search and not rival.candidate.span]
        if narrow(rival.possible, ruling.possible) or (
            is_slight and not (rival.candidate.by == "llm" and rival.possible)
        ):
            continue
        if rival.candidate.objects:
            yield rival.reason, rival.evidence[0], False
        elif rival.candidate.by == "llm" and rival.outcome is not Outcome.PASSED:
            yield "The language model reads the dossier otherwise.", rival.evidence[0], False
        elif rival.outcome is not Outcome.PASSED:
            if other not in agreeing and (rival.possible or other.named is fact):
                yield (
                    "Another passage may say otherwise.",
                    rival.evidence[0],
                    bool(rival.possible) and _corrects(other, search),
                )
        elif other is passage:
            yield "It can be read in two ways.", rival.evidence[0], False
        elif _corrects(other, search) or _corrects(passage, search):
            yield _CORRECTED, rival.evidence[0], _corrects(other, search)
    if search:
        for other, sighting in search.sightings[fact].items():
            if (
                other not in agreeing
                and sighting.bears > 0
                and _corrects(other, search)
                and not _corrects(passage, search)
            ):
                yield _CORRECTED, other.evidence(), False
    else:
        seeming = {each.candidate.passage for each in rivals if narrow(each.possible, ruling.possible)}
        for other in (
            passage.survey.passages if not passage.source.is_long else filter(None, map(passage.beside, (0, 1)))
        ):
            if (
                other.block.voice is Voice.FILER
                and (other is passage or other not in agreeing)
                and _may_undo(other, ruling, other in seeming)
            ):
                yield _CORRECTED, other.evidence(), False


def _corrects(passage: Passage, search: "Search | None") -> bool:
    if search:
        return search.corrects.get(passage, -1) > 0
    return closed.takes_back([*passage.label.tokens, *passage.tokens])


def _may_undo(other: Passage, ruling: Ruling, seems_to_agree: bool) -> bool:
    """With no model, any words that are not accounted for may correct a fact that they could be about."""
    fact, passage = ruling.candidate.fact, ruling.candidate.passage
    clause = passage.clause_at((ruling.candidate.span or ruling.candidate.focus or (0, 0))[0])
    topic = passage.survey.vocabulary.of[fact]
    words = (
        [each for each in other.tokens if each.start >= clause.end]
        if other is passage
        else [*other.label.tokens, *other.tokens]
    )
    words = [each for each in words if each.stem not in topic.terms]
    is_anothers, turns = other.is_about_another(fact), closed.takes_back(words) or closed.may_change(words)
    if other is passage or other.source.is_long:
        return closed.takes_back(words) or (turns and not is_anothers)
    if not other.text or other.block.form is Form.HEADING or (other.named and not turns):
        return False
    follows = other.at == passage.at + 1
    figures = [each for each in other.figures if could_give(each, fact)]
    if closed.takes_back(words):
        return fact in other.fits or bool(figures) or follows or not is_anothers
    if other.at < passage.at and not turns:
        return False
    measures = any(not isinstance(each, Amount) or each.figure.unit for each in figures)
    denies = any(map(closed.is_negator, words))
    if is_anothers and not (
        denies
        and any(Match(topic, each).cover >= 0.45 and Match(topic, each).negators for each in other.clauses)
        and max(other.fits.values()) < 0.8
    ):
        return follows and bool(_EXCEPTS.match(other.text))
    if seems_to_agree and not turns:
        return False
    is_prose = not other.label or len(other.tokens) > 4
    if is_prose and (
        (fact in other.fits and (denies or turns or figures)) or (measures and (turns or fact.type == "number"))
    ):
        return True
    if is_prose and turns and figures:
        return True
    if follows and is_prose and not _SIGNS_OFF.match(other.text):
        refers = any(each.word in _REFERS for each in other.tokens)
        return refers or denies or turns or bool(figures) or bool(closed.unsettling(words))
    return False
