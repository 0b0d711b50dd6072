"""Whether every word of a field or a clause is accounted for by the fact, its value and harmless words."""

import re
from collections.abc import Iterable
from itertools import pairwise

from liquet.logic.facts import Fact
from liquet.reading.candidates import Candidate
from liquet.reading.cells import split_unit
from liquet.reading.english import closed
from liquet.reading.english.answers import is_inapplicable, says_none, yes_or_no
from liquet.reading.english.sentences import has_verb
from liquet.reading.english.tokens import AUXILIARIES, Token, tokenize
from liquet.reading.figures import could_give
from liquet.reading.gate.periods import YEAR
from liquet.reading.gate.surroundings import Unaccounted, check_surroundings, is_the_subject
from liquet.reading.gate.values import Read
from liquet.reading.identifiers import find_identifiers, is_distinctive
from liquet.reading.options import options_in
from liquet.reading.phrases import Match, Phrase
from liquet.reading.vocabulary import SAME
from liquet.values.dates import WrittenDate
from liquet.values.scales import SCALED_MONEY
from liquet.values.units import known_units

_ENOUGH = {"boolean": 0.8, "number": 0.55, "date": 0.7, "text": 0.5, "set": 0.3, "choice": 0}  # of a wording
_PREPOSITIONS = ("with", "through", "by", "as", "on", "for", "of", "in", "at", "to", "from")
_AGREES = re.compile(
    r"(?i)(?:yes|no)?,? ?(?:(?:it|that|they|we|i|there) (?:is|are|am|do|does|ha(?:s|ve))(?: not|n't)?(?: true| correct)?)?\.?"
)


def unaccounted(candidate: Candidate, read: Read) -> str | None:
    """The reason, or None where the words alone state it."""
    try:
        _Account(candidate, read).check()
    except Unaccounted as reason:
        return str(reason)
    return None


class _Account:
    def __init__(self, candidate: Candidate, read: Read) -> None:
        self.fact, self.passage, self.read = candidate.fact, candidate.passage, read
        self.vocabulary = self.passage.survey.vocabulary
        self.topic, self.span = self.vocabulary.of[self.fact], read.span or (0, 0)
        self.clause = self.passage.clause_at((read.span or candidate.focus or (0, 0))[0])
        self.is_named = self.passage.named is self.fact
        self.label_fault = self._label_fault()
        self.answers = bool(self.passage.label) and not self.label_fault
        self.label = self.passage.label if self.answers else self.passage.survey.phrase("")
        self.match = Match(self.topic, self.label, self.clause, outside=self.span)

    def check(self) -> None:
        passage = self.passage
        if self.fact.type == "text" and not self.fact.pattern and self.read.span:
            value = passage.text[slice(*self.read.span)]
            if (
                (re.search(r"[,;(]|\. [A-Z]\w+ [a-z]| or ", value) and not self.is_named)
                or value.startswith("(")
                or closed.unsettling(e for e in tokenize(value) if e.written.islower())
            ):
                raise Unaccounted("It is not plain where the value ends.")
        if self.label_fault and (not has_verb(self.clause.text) or passage.label.text.endswith("?")):
            raise Unaccounted(self.label_fault)
        if self.answers and self.read.fills and self.fact.type != "boolean":
            self._check_cover()
        elif self.answers and self.fact.type == "boolean" and (answer := self._short_answer()) is not None:
            self._check_answer(answer)
        else:
            self._check_clause()
        check_surroundings(self.fact, passage, None if self.read.fills else self.clause, is_named=self.is_named)

    def _label_fault(self) -> str | None:
        label, column = self.passage.label, self.passage.column
        match = Match(self.topic, label, column, self.clause)
        name = len(split_unit(label.text)[0])
        words = [] if self.is_named else [each for each in label.tokens if each.start < name]
        if self.fact.values and yes_or_no(self.clause.text, whole=True) is not None:
            words = [
                each
                for each in words
                if not any(e.has(each) for e in options_in(self.fact, self.passage, self.clause).matches)
            ]
        if self.passage.block.row and self.passage.block.back is None and not _is_a_unit(column):
            words += [each for each in column.tokens if each.start < len(split_unit(column.text)[0])]
        if self.fact.type == "set" and (self.passage.block.column or find_identifiers(self.fact, label.text)):
            words = []  # a row's label is the member's name
        offered = [Match(each, label) for each in self.vocabulary.options[self.fact]]
        words = (
            [each for each in words if not any(option.has(each) for option in offered)]
            if label.text.count(" or ")
            else words
        )
        harmless = closed.HARMLESS | closed.ASKING | closed.LINKING
        stray = [
            each
            for each in self._stray(words, match, harmless)
            if not closed.is_negator(each) or self.fact.type != "boolean"
        ]
        return f'Its label has words that are not the fact\'s: "{_listed(stray)}".' if stray else None

    def _stray(self, tokens: Iterable[Token], match: Match, harmless: frozenset[str]) -> list[Token]:
        rivals = {stem for each in self._rivals() for stem in self.vocabulary.of[each].terms} - self.topic.terms.keys()
        period = {e.word for each in self.fact.period.phrases for e in tokenize(each)} if self.fact.period else set()
        return [
            each
            for each in tokens
            if each.clitic in ("ll", "d")
            or not (
                match.has(each)
                or each.word in self.topic.words - {"not", "no"}
                or each.stem in self.vocabulary.subject_stems
                or (each.word in harmless and each.stem not in rivals)
                or (period and (each.word in period or YEAR.fullmatch(each.word) or each.word in ("fy", "year")))
            )
        ]

    def _rivals(self) -> list[Fact]:
        """The other facts that a figure of this kind could give."""
        fact = self.fact
        alike = (each for each in self.vocabulary.facts if each.type == fact.type and each.family != fact.family)
        return [e for e in alike if e.type in ("number", "date") and e.unit.dimensions == fact.unit.dimensions]

    def _check_cover(self) -> None:
        if self.is_named:
            return
        passage = self.passage
        in_a_list = self.fact.type == "set" and Match(self.topic, passage.heading, passage.column).cover >= 0.5
        enough = 0.8 if self.fact.type == "number" and not self.read.span else _ENOUGH[self.fact.type]
        enough = 0.1 if self.read.span and is_distinctive(self.fact.pattern) else enough
        if not in_a_list and self.match.cover < enough:
            raise Unaccounted("It has too few of the fact's own words.")
        for rival in self._rivals():
            if Match(self.vocabulary.of[rival], self.label, self.clause).cover >= self.match.cover:
                raise Unaccounted(f'It fits "{rival.label}" as well.')
        if self.fact.type != "boolean" and Match(self.topic, self.label).opposites:
            raise Unaccounted("Its label may mean the opposite.")

    def _short_answer(self) -> bool | None:
        text = self.passage.text.removesuffix(".")
        if self.passage.block.answers and not (_AGREES.fullmatch(text) or yes_or_no(text, whole=True) is not None):
            raise Unaccounted("The answer to our question says more than yes or no.")
        if self.clause is self.passage.clauses[0] and (answer := yes_or_no(text)) is not None:
            return answer
        return not self.match.negators if _AGREES.fullmatch(text) and not self.label.text.count(" not ") else None

    def _check_answer(self, answer: bool) -> None:
        label = Match(self.topic, self.label)
        self.match = label
        self._check_cover()
        if label.negators and not answer and not re.search("(?i)true|false", self.passage.text):
            if self.passage.block.answers or not self.is_named:
                raise Unaccounted("A no to a negative could mean either.")
        if self.read.possible != (answer == (self.is_named or label.affirms),):
            raise Unaccounted("Its words give the opposite.")
        if not self.is_named:
            self._check_sense_of_label(label)

    def _check_sense_of_label(self, match: Match) -> None:
        """A fact called "Convictions" may be worded as "has no convictions"."""
        stated = [each for each in self.topic.wordings if not each.is_name][:1]
        if match.wording.is_name and any(each.denied and not match.wording.denied for each in stated):
            raise Unaccounted("The fact's label and its statement point opposite ways.")

    def _check_clause(self) -> None:
        fact, clause, match = self.fact, self.clause, self.match
        if (
            self.answers
            and clause is not self.passage.clauses[0]
            and not (Match(self.topic, clause).hits or fact.pattern or fact.values)
        ):
            raise Unaccounted("It is not the field's answer.")
        self._check_cover()
        named = options_in(fact, self.passage, clause)
        others = [
            each
            for other in self.vocabulary.facts
            if other.values and other is not fact
            for each in options_in(other, self.passage, clause).matches
        ]
        words = [each for each in clause.tokens if not self.span[0] <= each.start < self.span[1]]
        words = [
            each
            for each in words
            if not any(option.has(each) for option in named.matches + others) and each not in match.negators
        ]
        if fact.type == "set":
            words = [
                each for each in words if each.start < self.span[0] and (each.start == 0 or each.written.islower())
            ]
        harmless = closed.HARMLESS | closed.PRONOUNS | (closed.LINKING if fact.type != "boolean" else frozenset())
        harmless |= {"or"} if fact.values else {"any", "yet", "nor", "so", "far"} if match.negators else set()
        harmless |= closed.PAST if self._may_be_past() else set()
        if not self.read.span and self.answers and (says_none(clause.text) or is_inapplicable(clause.text)):
            words = []
        if stray := [each for each in self._stray(words, match, harmless) if not self._only_describes(each)]:
            raise Unaccounted(f'It has words that the fact does not account for: "{_listed(stray)}".')
        self._check_small_words()
        self._check_subject(len(named.matches))
        if fact.values:
            if named.keys != self.read.possible or len(match.negators) > 1:
                raise Unaccounted("It does not name that choice alone.")
            used = {stem for each in self.vocabulary.of.values() if each.fact is not fact for stem in each.terms}
            hits = [hit for each in named.matches for hit in each.hits.values()]
            is_shared = all(each.stem in used for hit in hits for each in hit.tokens) or any(
                Match(each, clause).cover >= 0.6 and Match(each, clause).has(hits[0].tokens[0])
                for each in self.vocabulary.of.values()
                if each.fact is not fact
            )
            if (
                (is_shared or named.excludes)
                and not (match.telling or self.answers)
                and not (named.excludes and len(clause.tokens) < 4)
            ):
                raise Unaccounted("Its words may belong to another fact.")
            if not (self.answers or self.passage.clauses[1:]) and len(clause.tokens) < 2:
                raise Unaccounted("It is a lone word.")
        else:
            self._check_sense()
        if self.read.span and fact.type in ("number", "date"):
            self._check_alone()

    def _only_describes(self, token: Token) -> bool:
        """Whether a strange word stands where it adds detail, and cannot change what is said or of what."""
        fact, tokens = self.fact, self.clause.tokens
        if (
            closed.unsettling([token])
            or closed.may_change([token])
            or closed.is_negator(token)
            or token.word in closed.PAST
        ):
            return False
        if fact.values:
            return self.answers and self.match.cover >= 0.3 and not has_verb(self.clause.text)  # "Glass ampoules"
        if self.read.span and is_distinctive(fact.pattern):
            return True
        lead = next(
            (each for each in reversed(tokens) if each.start < token.start and each.word in _PREPOSITIONS), None
        )
        if not lead or any(self.match.has(each) for each in tokens if each.start > token.start):
            return False
        in_a_date = any(isinstance(e, WrittenDate) and e.start <= token.start < e.end for e in self.passage.figures)
        names_a_party = token.written[0].isupper() and lead.word in ("with", "through", "by", "as")
        return fact.type == "boolean" and (names_a_party or (in_a_date and lead.word == "on" and self._may_be_past()))

    def _may_be_past(self) -> bool:
        """What was done stays done. What was so may be so no longer."""
        said = self.topic.words
        return bool(
            said & closed.PAST
            or "been" in said
            or (any(each.endswith("ed") for each in said - {"need"}) and not said & AUXILIARIES)
        ) or (self.fact.type == "date" or self.fact.period is not None)

    def _check_sense(self) -> None:
        match, turns = self.match, len(self.match.negators) + self.match.opposites
        if turns > 1 + match.wording.denied * bool(self.read.span) or (match.negators and "only" in self.clause.text):
            raise Unaccounted("It has denials that may cancel.")
        if self.fact.type == "boolean":
            self._check_sense_of_label(match)
            if " or " in self.label.text and not self.is_named:
                raise Unaccounted("Its label offers a choice.")
            is_bare = (
                not (self.answers and Match(self.topic, self.clause).hits) and len(self.clause.tokens) <= match.telling
            )
            if (is_bare and not turns and not self.clause.text.endswith(("ed", "ed."))) or not Match(
                self.topic, self.clause
            ).hits:
                raise Unaccounted("It names the matter, and says nothing of it.")
            agrees = self.read.possible == (match.affirms,)
        elif self.read.span:
            agrees = bool(turns) == match.wording.denied
        else:
            agrees = turns == 1 or says_none(self.clause.text) or is_inapplicable(self.clause.text)
        if not agrees:
            raise Unaccounted("Its words give the opposite.")

    def _check_small_words(self) -> None:
        """Harmless words that are not so where they stand."""
        words, own = [each.word for each in self.clause.tokens], self.topic.words
        before = (
            [each.word for each in self.clause.tokens if each.end <= self.span[0]][-1:]
            if self.fact.type == "number"
            else []
        )
        pairs = set(pairwise(words))
        if (
            (before == ["by"] and "by" not in own)
            or "there" in words[2:]
            or (("to", "be") in pairs and "be" not in own)
            or {"their", "his", "her"} & set(words[1:]) - own
        ):
            raise Unaccounted("It may give a change, a plan or another's affair.")
        if (
            not (self.answers or self.fact.values or self.fact.pattern)
            and self.match.telling < 2
            and all(e.strength < SAME for e in self.match.hits.values())
        ):
            raise Unaccounted("It has too few of the fact's own words.")

    def _check_subject(self, options: int) -> None:
        """A pronoun may stand for anything, unless the rest of the clause could only be said of the fact's subject."""
        tokens = self.clause.tokens
        opening = next((each.word for each in tokens if each.word not in ("and", "also", "but", "so")), "")
        is_a_person = opening in ("i", "we") and any(e.word in ("am", "are") or e.clitic in ("m", "re") for e in tokens)
        if self.answers or not (is_a_person or opening in closed.PRONOUNS - {"this", "that", "these"}):
            return
        is_plain = self.match.telling + 2 * options >= 2 and opening in ("it", "its", "i", "we")
        if not (is_plain or (not is_a_person and is_the_subject(self.passage, self.clause))):
            raise Unaccounted("It is not plain what its pronoun stands for.")

    def _check_alone(self) -> None:
        passage = self.passage
        for figure in passage.figures:
            if could_give(figure, self.fact) and not self.span[0] <= figure.start < self.span[1]:
                clause = passage.clause_at(figure.start)
                is_own = Match(self.topic, clause).cover
                taken = (
                    Match(self.vocabulary.of[each], clause).cover
                    for each in self.vocabulary.facts
                    if each.family != self.fact.family and could_give(figure, each)
                )
                if (
                    not (self.fact.period and YEAR.fullmatch(passage.text[figure.start : figure.end]))
                    and max(taken, default=0) <= is_own
                ):
                    raise Unaccounted("Its sentence has another figure that could be the fact's.")


def _is_a_unit(column: Phrase) -> bool:
    return bool(known_units(column.text) or SCALED_MONEY.fullmatch(column.text))


def _listed(tokens: Iterable[Token]) -> str:
    return ", ".join(list(dict.fromkeys(each.written for each in tokens))[:5])
