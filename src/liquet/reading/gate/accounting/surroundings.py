"""What stands around a clause, and may make a guess, a rule or another's affair of it."""

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise

from liquet.logic.facts import Fact
from liquet.reading.english import word_classes
from liquet.reading.english.instructions import is_instruction
from liquet.reading.english.sentences import has_verb
from liquet.reading.english.tokens import AUXILIARIES, Token
from liquet.reading.gate.accounting.account import Unaccounted
from liquet.reading.passages import Passage
from liquet.reading.phrases import Match, Phrase

_DUMMY = re.compile(r"(?i)it is (?:not )?(?:the case|true) that ")  # an "it" that stands for nothing
_SETS_THE_SCENE = ("in", "on", "at", "over", "for", "as", "across", "during", "with", "under", "however")
_FARTHEST = 12  # sentences


def check_surroundings(fact: Fact, passage: Passage, clause: Phrase | None) -> None:
    """With no clause, the value is all that its field holds, or the sentence is the fact's own statement."""
    if passage.text.rstrip("\"')").endswith("?"):
        raise Unaccounted("It asks, and does not say.")
    others = [each for each in passage.clauses if clause and each is not clause]
    heading = [] if is_instruction(passage.heading.text) else [passage.heading]  # an order has a reach of its own
    phrases = [
        *others,
        *heading,
        passage.column,
        *_lead_in(passage),
        *([] if passage.named is fact else [passage.label]),
    ]
    if doubtful := unsettling(fact, passage, phrases):
        raise Unaccounted(may_be_no_fact(doubtful[0].written))
    if comment := next(filter(_is_a_comment, others), None):
        raise Unaccounted(may_be_no_fact(comment.text.strip(" ,.")))
    if clause and not passage.label:
        _check_earlier_clauses(fact, passage, clause)
        _check_next_clause(fact, passage, clause)
    if not passage.label:
        _check_earlier_sentences(passage, clause or passage.clauses[0], whole=not clause)


def _is_a_comment(clause: Phrase) -> bool:
    """The writer and a verb with nothing to govern, as in "I gather", can only qualify the rest of the sentence."""
    words = list(dropwhile({"as", "so", "or", "far"}.__contains__, (each.word for each in clause.tokens)))
    is_bare = (
        words[:1] in (["i"], ["we"])
        and 1 < len(words) <= 3
        and not word_classes.AFFIRMING.match(f"{clause.text.strip(' ,.')} ")
    )
    return is_bare and AUXILIARIES.isdisjoint(words)


def may_be_no_fact(word: str) -> str:
    return f'"{word}" may make it a guess, a plan, a rule or another\'s affair.'


def unsettling(fact: Fact, passage: Passage, phrases: list[Phrase]) -> list[Token]:
    """Those that are not the fact's own words."""
    target = passage.prepared.vocabulary.of[fact]
    own = target.words | {
        word for each in (fact.period.phrases if fact.period else ()) for word in each.lower().split()
    }
    own |= {"other", "others"} if fact.type == "set" else set()  # they make a list partial
    return [
        token
        for phrase in phrases
        for token in word_classes.unsettling(phrase.tokens)
        if token.word not in own and token.stem not in target.terms
    ]


def is_the_subject(passage: Passage, clause: Phrase) -> bool:
    """Whether a pronoun can stand for nothing but the case's subject, since no other thing was named before it."""
    stems = passage.prepared.vocabulary.subject_stems
    words = [each for each in passage.tokens if each.start < clause.start]
    above = passage.beside(-1)
    words = [*(above.tokens if above and above.block is passage.block else ()), *words]
    things = [
        after for before, after in pairwise(words) if before.word in ("a", "an", "the", "my", "our", "his", "her")
    ]
    return (
        all(each.stem in stems for each in things)
        and (bool(things) or not words)
        and not word_classes.points_elsewhere(words)
    )


def _lead_in(passage: Passage) -> Iterator[Phrase]:
    """What ends in a colon above a list governs all of it."""
    for step in range(1, _FARTHEST):
        above = passage.beside(-step)
        if not above or above.block.group < passage.block.group - 1:
            return
        if above.text.endswith(":") and not above.is_instruction:
            yield from above.clauses
            return


def _check_earlier_clauses(fact: Fact, passage: Passage, clause: Phrase) -> None:
    """A clause may take its subject or a denial from the one before."""
    earlier = [each for each in passage.clauses if each.end <= clause.start]
    opening = next((each.word for each in clause.tokens if each.word != "and"), "")
    if (
        not earlier
        or clause.firm
        or (opening in ("we", "i", "our", "my", "the", "there", "no") and has_verb(clause.text))
    ):
        return
    if not has_verb(clause.text) and any(map(word_classes.is_negator, earlier[-1].tokens)):
        raise Unaccounted("A denial before it may reach it.")
    vocabulary, first = passage.prepared.vocabulary, earlier[0].tokens[:3]
    subject = next((each for each in first if each.weight == 1), None)
    is_a_name = all(e.written.istitle() for e in (*earlier[-1].tokens[-1:], *clause.tokens))  # "in Houston, Texas"
    if is_a_name or (fact.type == "boolean" and opening in ("a", "an") and not has_verb(clause.text)):
        raise Unaccounted("It may describe what is named just before it.")
    is_a_list = not has_verb(passage.text) and earlier[0].tokens[:1] and first[0].word not in ("the", "a", "our", "my")
    if not subject or first[0].word in ("we", "i", "it", "there") or is_a_list or first[0].word in _SETS_THE_SCENE:
        return
    if subject.stem not in vocabulary.subject_stems and not Match(vocabulary.of[fact], *earlier).has(subject):
        raise Unaccounted(f'Its subject may be "{subject.written}".')


def _check_next_clause(fact: Fact, passage: Passage, clause: Phrase) -> None:
    """A tail that speaks of no other fact may deny a yes, or make an exception to it."""
    tail = next((each for each in passage.clauses if each.start >= clause.end), None)
    if not tail or (tail.firm and has_verb(clause.text)) or fact.type != "boolean" or tail.text.startswith("and "):
        return
    if not has_verb(clause.text) and tail.tokens and word_classes.is_negator(tail.tokens[0]) and has_verb(tail.text):
        raise Unaccounted("It may only name the matter that what follows denies.")
    matches = (Match(each, tail) for each in tail.targets)
    if not any(each.cover >= 0.5 for each in matches) and (
        not has_verb(tail.text) or any(map(word_classes.is_negator, tail.tokens))
    ):
        raise Unaccounted("What follows it may make an exception to it.")


def _check_earlier_sentences(passage: Passage, clause: Phrase, *, whole: bool) -> None:
    """A paragraph may have turned to another party or time."""
    opening = [each.word for each in passage.tokens[:1]]
    if {*opening, *(each.word for each in clause.tokens[:2])} & {"we", "i", "our", "my"}:
        return
    known = passage.prepared.vocabulary.words
    leans = (
        not whole
        and bool(opening)
        and (opening[0] in word_classes.PRONOUNS or opening[0] in AUXILIARIES)
        and not _DUMMY.match(passage.text)
    )
    for step in (1, 2):
        above = passage.beside(-step)
        if not above or above.block is not passage.block:
            return
        if turned := [
            each for each in above.tokens if each.word not in known and word_classes.points_elsewhere([each])
        ]:
            raise Unaccounted(f'It follows "{turned[0].written}", and may be about another party or time.')
        if leans and max(above.fits.values(), default=0) < 0.4 and not is_the_subject(passage, passage.clauses[0]):
            raise Unaccounted("It may be about whatever the sentence before it speaks of.")
        leans = leans and bool(above.tokens) and above.tokens[0].word in word_classes.PRONOUNS
