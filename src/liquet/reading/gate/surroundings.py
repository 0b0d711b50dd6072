"""What stands around a clause, and may make a guess, a rule or another's affair of it."""

from collections.abc import Iterator
from itertools import pairwise

from liquet.logic.facts import Fact
from liquet.reading.english import closed
from liquet.reading.english.sentences import has_verb
from liquet.reading.english.tokens import Token
from liquet.reading.phrases import Match, Phrase
from liquet.reading.survey import Passage

_FARTHEST = 12  # sentences


class Unaccounted(Exception):
    """Why the words alone do not state it."""


def check_surroundings(fact: Fact, passage: Passage, clause: Phrase | None, *, is_named: bool) -> None:
    """With no clause, the value is all that its field holds."""
    if passage.text.rstrip("\"')").endswith("?"):
        raise Unaccounted("It asks, and does not say.")
    others = [each for each in passage.clauses if clause and each is not clause]
    phrases = [*others, passage.heading, passage.column, *_lead_in(passage), *([] if is_named else [passage.label])]
    if doubtful := unsettling(fact, passage, phrases):
        raise Unaccounted(f'"{doubtful[0].written}" may make it a guess, a plan, a rule or another\'s affair.')
    if clause and not passage.label:
        _check_what_leads_to(fact, passage, clause)


def unsettling(fact: Fact, passage: Passage, phrases: list[Phrase]) -> list[Token]:
    """Those that are not the fact's own words."""
    topic = passage.survey.vocabulary.of[fact]
    own = topic.words | {word for each in (fact.period.phrases if fact.period else ()) for word in each.lower().split()}
    return [
        token
        for phrase in phrases
        for token in closed.unsettling(phrase.tokens)
        if token.word not in own and token.stem not in topic.terms
    ]


def is_the_subject(passage: Passage, clause: Phrase) -> bool:
    """Whether a pronoun can stand for nothing but the case's subject, since no other thing was named before it."""
    stems = passage.survey.vocabulary.subject_stems
    words = [each for each in passage.tokens if each.start < clause.start]
    above = passage.beside(-1)
    words = [*(above.tokens if above and above.block is passage.block else ()), *words]
    things = [
        after for before, after in pairwise(words) if before.word in ("a", "an", "the", "my", "our", "his", "her")
    ]
    return (
        all(each.stem in stems for each in things)
        and (bool(things) or not words)
        and not closed.points_elsewhere(words)
    )


def _lead_in(passage: Passage) -> Iterator[Phrase]:
    """What ends in a colon above a list governs all of it."""
    for step in range(1, _FARTHEST):
        above = passage.beside(-step)
        if not above or above.block.group < passage.block.group - 1:
            return
        if above.text.endswith(":"):
            yield from above.clauses
            return


def _check_what_leads_to(fact: Fact, passage: Passage, clause: Phrase) -> None:
    """A clause may take its subject, its time or a denial from the one before, and a sentence from its paragraph."""
    vocabulary = passage.survey.vocabulary
    earlier = [each for each in passage.clauses if each.end <= clause.start]
    words = [each for each in clause.tokens if each.word != "and"]
    has_subject = (
        bool(words) and words[0].word in ("we", "i", "our", "my", "the", "there", "no") and has_verb(clause.text)
    )
    if earlier and not (has_subject or clause.firm):
        before = [token for each in earlier for token in each.tokens]
        if not has_verb(clause.text) and any(closed.is_negator(each) for each in earlier[-1].tokens):
            raise Unaccounted("A denial before it may reach it.")
        subject = [each for each in before[:3] if each.weight == 1][:1]
        is_ours = Match(vocabulary.of[fact], *earlier).has
        if (
            before
            and before[0].word not in ("we", "i", "it", "there")
            and any(e.stem not in vocabulary.subject_stems and not is_ours(e) for e in subject)
            and has_verb(earlier[0].text)
        ):
            raise Unaccounted(f'Its subject may be "{subject[0].written}".')
    opening = passage.tokens[0].word if passage.tokens else ""
    if {opening, *(each.word for each in words[:1])} & {"we", "i", "our", "my"}:
        return
    leans = opening in closed.PRONOUNS or (not has_subject and opening != "the")
    for step in (1, 2):
        above = passage.beside(-step)
        if not above or above.block is not passage.block:
            return
        if turned := [each for each in unsettling(fact, passage, above.clauses) if closed.points_elsewhere([each])]:
            raise Unaccounted(f'It follows "{turned[0].written}", and may be about another party or time.')
        if leans and max(above.fits.values(), default=0) < 0.4 and not is_the_subject(passage, passage.clauses[0]):
            raise Unaccounted("It may be about whatever the sentence before it speaks of.")
        leans = leans and bool(above.tokens) and above.tokens[0].word in closed.PRONOUNS
