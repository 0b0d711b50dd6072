"""With no model, any words that are not accounted for may correct a fact that they could be about."""

import re

from liquet.reading.candidates import Candidate
from liquet.reading.english import closed
from liquet.reading.english.tokens import Token
from liquet.reading.figures import could_give
from liquet.reading.layout.blocks import Form
from liquet.reading.phrases import Match
from liquet.reading.survey import Passage
from liquet.values.quantities import Amount

_SIGNS_OFF = re.compile(r"(?i)(?:yours|(?:with )?(?:best|kind|many)|regards|thank|sincerely|signed|cheers|please)\b")
_EXCEPTS = re.compile(r"(?i)(?:except|save|but|or|unless|apart)\b")
_POINTS_TO_A_BOX = re.compile(r"(?i)\b(?:answer|box|question|line) (?:to |at |no\. )?\d")
_REFERS = ("it", "that", "this", "those", "them", "one")


def may_undo(other: Passage, stated: Candidate, *, seems_to_agree: bool) -> bool:
    fact, passage, words = stated.fact, stated.passage, _words(other, stated)
    is_anothers, takes_back = other.is_about_another(fact), closed.takes_back(words)
    turns = takes_back or closed.may_change(words)
    if other is passage or other.source.is_long or (stated.learned and not turns):
        return takes_back or (turns and other is passage and not (is_anothers or stated.learned))
    if not other.text or other.block.form is Form.HEADING or (other.named and not turns):
        return False
    follows, names_it = other.at == passage.at + 1, fact in other.fits
    figures = [each for each in other.figures if could_give(each, fact)]
    if follows and _EXCEPTS.match(other.text) and not (is_anothers and other.text.startswith("But")):
        return True
    if takes_back or _POINTS_TO_A_BOX.search(other.text):
        return names_it or bool(figures) or follows or not is_anothers
    if not seems_to_agree and _denies_it(other, stated):
        return True
    if is_anothers:
        return follows and bool(figures) and not any(could_give(figures[0], each) for each in other.fits)
    if seems_to_agree and not turns:
        return False
    if other.label and len(other.tokens) <= 4 and (passage.named is fact or other.at > passage.at):
        return False  # another field of the form
    measures = any(not isinstance(each, Amount) or each.figure.unit for each in figures)
    if other.at < passage.at and not turns:
        return names_it and measures
    denies = any(map(closed.is_negator, words))
    if (names_it and (denies or turns or figures)) or (measures and fact.type == "number") or (turns and figures):
        return True
    hedges = any(each.word != "will" for each in closed.unsettling(words))  # what is to come undoes nothing
    leans = denies or turns or hedges or bool(figures) or any(each.word in _REFERS for each in words)
    return follows and leans and not _SIGNS_OFF.match(other.text)


def _words(other: Passage, stated: Candidate) -> list[Token]:
    """Those that are not the fact's own. Of its own sentence, only those after its clause."""
    terms = other.survey.vocabulary.of[stated.fact].terms
    if other is stated.passage:
        return [each for each in other.tokens if each.start >= stated.clause.end and each.stem not in terms]
    return [each for each in (*other.label.tokens, *other.tokens) if each.stem not in terms]


def _denies_it(other: Passage, stated: Candidate) -> bool:
    """As "we have no contract" does, in a note that covers a form."""
    matches = (Match(other.survey.vocabulary.of[stated.fact], each) for each in other.clauses)
    is_denied = any(each.cover >= 0.45 and each.telling and each.negators for each in matches)
    rivals = (cover for fact, cover in other.fits.items() if fact is not stated.fact)
    return is_denied and stated.value == (True,) and max(rivals, default=0) < 0.8
