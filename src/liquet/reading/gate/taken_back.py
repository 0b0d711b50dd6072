"""With no model, any words that are not accounted for may correct a fact that they could be about."""

import re

from liquet.reading.candidates import Candidate
from liquet.reading.english import word_classes
from liquet.reading.english.sentences import has_verb
from liquet.reading.english.tokens import Token
from liquet.reading.layout.blocks import BlockKind
from liquet.reading.parsing.figures import Figure, could_give
from liquet.reading.passages import Passage
from liquet.reading.phrases import Match
from liquet.values.quantities import Amount

_SIGNS_OFF = re.compile(r"(?i)(?:yours|(?:with )?(?:best|kind|many)|regards|thank|sincerely|signed|cheers|please)\b")
_EXCEPTS = re.compile(r"(?i)(?:except|save|but|or|unless|apart)\b")
_EXCEPTS_FROM_AFAR = ("Apart from", "Except")
_POINTS_TO_A_BOX = re.compile(r"(?i)\b(?:answer|box|question) (?:to |at |no\. )?\d")
_LONGEST_CORRECTION = 20  # words
_REFERS = ("it", "that", "this", "those", "them", "one")


def may_undo_from_afar(other: Passage) -> bool:
    """Any other passage can undo only the one before it."""
    is_pointed = other.text.startswith(_EXCEPTS_FROM_AFAR) or _POINTS_TO_A_BOX.search(other.text)
    return bool(other.turning or is_pointed or other.figures or any(e.negators for e in (other.label, *other.clauses)))


def may_undo(other: Passage, stated: Candidate, *, seems_to_agree: bool) -> bool:
    fact, passage = stated.fact, stated.passage
    turning = _not_its_own(other.turning, other, stated)
    is_anothers, takes_back, turns = other.is_about_another(fact), word_classes.takes_back(turning), bool(turning)
    if stated.learned and len(other.tokens) > _LONGEST_CORRECTION:
        return False  # a clause of a contract, which has such words as a matter of course
    if other is passage or other.source.is_long or (stated.learned and not turns):
        return takes_back or (turns and other is passage and not (is_anothers or stated.learned))
    if not other.text or other.block.form is BlockKind.HEADING or (other.named and not turns):
        return False
    follows, names_it = other.at == passage.at + 1, fact in other.fits
    figures = [each for each in other.figures if could_give(each, fact)]
    if follows and _EXCEPTS.match(other.text) and not (is_anothers and other.text.startswith("But")):
        return True
    if other.at > passage.at and other.text.startswith(_EXCEPTS_FROM_AFAR) and not is_anothers:
        return True
    if takes_back or _POINTS_TO_A_BOX.search(other.text):
        beside = [each for each in (other.beside(-1), other, other.beside(1)) if each and each.block is other.block]
        named = {name for each in beside for name, cover in each.fits.items() if cover >= 0.3}
        has_its_value = _has_a_unit(figures) or (figures and not fact.unit.name)
        return fact in named or not named or (not is_anothers and bool(follows or has_its_value))
    if names_it and not seems_to_agree and stated.value == (True,) and _denies_it(other, stated):
        return True
    if is_anothers:
        return follows and bool(figures) and not any(could_give(figures[0], each) for each in other.fits)
    if seems_to_agree and not turns:
        return False
    if other.label and len(other.tokens) <= 4 and (passage.named is fact or other.at > passage.at):
        return False  # another field of the form
    measures = _has_a_unit(figures)
    if other.at < passage.at and not turns:
        return names_it and measures
    words = _not_its_own([*other.label.tokens, *other.tokens], other, stated)
    denies = any(map(word_classes.is_negator, words))
    if (names_it and (denies or turns or figures)) or (turns and figures):
        return True
    hedges = any(each.word != "will" for each in word_classes.unsettling(words))  # what is to come undoes nothing
    leans = denies or turns or hedges or bool(figures) or any(each.word in _REFERS for each in words)
    refers = any(each.word in _REFERS for each in words) or not has_verb(other.text)
    if measures and fact.type == "number" and (refers or denies):
        return True
    return follows and leans and not _SIGNS_OFF.match(other.text)


def _has_a_unit(figures: list[Figure]) -> bool:
    return any(not isinstance(each, Amount) or each.figure.unit for each in figures)


def _not_its_own(words: list[Token], other: Passage, stated: Candidate) -> list[Token]:
    """Those that are not the fact's. Of its own sentence, only those after its clause."""
    terms = other.prepared.vocabulary.of[stated.fact].terms
    if words and other is stated.passage:
        words = [each for each in words if each.start >= stated.clause.end and each in other.tokens]
    return [each for each in words if each.stem not in terms]


def _denies_it(other: Passage, stated: Candidate) -> bool:
    """As "we have no contract" does, in a note that covers a form."""
    matches = (Match(other.prepared.vocabulary.of[stated.fact], each) for each in other.clauses)
    is_denied = any(each.cover >= 0.45 and each.telling and each.negators for each in matches)
    rivals = (cover for fact, cover in other.fits.items() if fact is not stated.fact)
    return is_denied and max(rivals, default=0) < 0.8
