"""One candidate's words, held against its fact's."""

from collections.abc import Iterable, Set
from functools import lru_cache

from liquet.reading.candidates import Candidate
from liquet.reading.english.tokens import Token, tokenize
from liquet.reading.gate.periods import YEAR
from liquet.reading.gate.values import ReadValue
from liquet.reading.parsing.identifiers import is_distinctive
from liquet.reading.phrases import Match
from liquet.reading.vocabulary import MatchTarget

# How much of one wording of the fact must be there. A choice's value has words of its own.
_ENOUGH = {"boolean": 0.8, "number": 0.55, "date": 0.7, "text": 0.5, "set": 0.3, "choice": 0}


class Unaccounted(Exception):
    """Why the words alone do not state it."""


class Account:
    def __init__(self, candidate: Candidate, read: ReadValue, *, answers: bool) -> None:
        """`answers` is whether the clause is read as the answer to its label."""
        fact, passage = candidate.fact, candidate.passage
        self.fact, self.passage, self.read, self.answers = fact, passage, read, answers
        self.vocabulary, self.span = passage.prepared.vocabulary, read.span or (0, 0)
        self.target, self.is_named = self.vocabulary.of[fact], passage.named is fact
        self.clause = passage.clause_at(read.span[0]) if read.span else candidate.clause
        self.label = passage.label if answers else passage.prepared.phrase("")
        self.match = Match(self.target, self.label, self.clause, outside=self.span)
        self.rivals = self.vocabulary.rivals[fact]  # the other facts that a figure of this kind could give

    @property
    def others(self) -> list[MatchTarget]:
        return [target for each, target in self.vocabulary.of.items() if each.family != self.fact.family]

    def stray(self, tokens: Iterable[Token], match: Match, harmless: Set[str]) -> list[Token]:
        """A harmless word is not so where it is a rival's, as "total" may be."""
        own, subject, is_by_period = _own_words(self.target), self.vocabulary.subject_stems, self.fact.period

        def is_known(token: Token) -> bool:
            if token.word in own or token.stem in subject or match.has(token):
                return True
            if token.word in harmless and not any(token.stem in each.terms for each in self.rivals):
                return True
            return bool(is_by_period and YEAR.fullmatch(token.word))

        return [each for each in tokens if each.clitic in ("ll", "d") or not is_known(each)]

    def check_cover(self, match: Match) -> None:
        fact, passage = self.fact, self.passage
        if self.is_named:
            return
        enough = _ENOUGH["boolean" if fact.type == "number" and not self.read.span else fact.type]
        if self.read.span and is_distinctive(fact.pattern):
            enough = 0.1
        if fact.type == "set" and Match(self.target, passage.heading, passage.column).cover >= 0.5:
            enough = 0
        if match.cover < enough:
            raise Unaccounted("It has too few of the fact's own words.")
        for rival in self.rivals:
            if Match(rival, self.label, self.clause).cover >= match.cover:
                raise Unaccounted(f'It fits "{rival.fact.label}" as well.')
        if fact.type != "boolean" and Match(self.target, self.label).opposites:
            raise Unaccounted("Its label may mean the opposite.")

    def check_sense_of_name(self, match: Match) -> None:
        """A fact called "Convictions" may be worded as "has no convictions"."""
        statement = next((each for each in self.target.wordings if not each.is_name), match.wording)
        if match.wording.is_name and statement.denied and not match.wording.denied:
            raise Unaccounted("The fact's label and its statement point opposite ways.")


@lru_cache(maxsize=1024)
def _own_words(target: MatchTarget) -> frozenset[str]:
    period, own = target.fact.period, target.words - {"not", "no"}
    return own | {"fy", "year", *(each.word for each in tokenize(" ".join(period.phrases)))} if period else own


def listed(tokens: Iterable[Token]) -> str:
    return ", ".join(list(dict.fromkeys(each.written for each in tokens))[:5])
