"""The questions that every candidate must pass, cheapest first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from liquet.documents.appearance import BLOT
from liquet.logic.facts import Fact
from liquet.reading.candidates import BY_SIGNATURE, Candidate
from liquet.reading.english.answers import is_blank, is_inapplicable, yes_or_no
from liquet.reading.english.tick_boxes import has_a_stray_tick
from liquet.reading.gate.accounting import stands_in_its_place, unaccounted
from liquet.reading.gate.by_lessons import by_lessons
from liquet.reading.gate.by_tags import by_tags
from liquet.reading.gate.by_words import ByWords
from liquet.reading.gate.doubts import Doubts
from liquet.reading.gate.lists import gathered
from liquet.reading.gate.outranked import outranked
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.gate.periods import Periods
from liquet.reading.gate.safeguards import implausible, never_label_in
from liquet.reading.gate.values import read_value
from liquet.reading.layout.blocks import BlockKind, Voice
from liquet.reading.matching.choices import options_in
from liquet.reading.rulings import Outcome, Ruling
from liquet.values.convention import UnreadableValue

if TYPE_CHECKING:
    from liquet.reading.checker_search import CheckerSearch

_SIGNED = "It is signed with this name, but a person may sign for somebody else."


class Judge(Protocol):
    """Tells whether a passage asserts a value: the checker, or with no model, the accounting of its words."""

    @property
    def search(self) -> "CheckerSearch | None": ...

    def is_worth_a_look(self, candidate: Candidate) -> bool: ...

    def rule(self, parsed: Sequence[ParsedCandidate]) -> Iterable[Ruling]: ...


@dataclass(frozen=True, slots=True)
class Gate:
    judge: Judge = field(default_factory=ByWords)
    fields_only: bool = False

    def rule(self, candidates: Iterable[Candidate]) -> dict[Fact, list[Ruling]]:
        every = list(dict.fromkeys(candidates))
        found = outranked(self.each_alone([each for each in every if not each.tag]))
        parsed = [each for each in found if isinstance(each, ParsedCandidate)]
        learned = [each for each in parsed if each.candidate.learned and each.fault]
        rulings: dict[Fact, list[Ruling]] = defaultdict(list)
        for ruling in (
            *self.judge.rule([each for each in parsed if not (each.candidate.learned and each.fault)]),
            *map(by_lessons, learned),
            *(ruling for each in every if each.tag for ruling in by_tags(each)),
            *(each for each in found if isinstance(each, Ruling)),
        ):
            rulings[ruling.candidate.fact].append(ruling)
        rulings = {fact: gathered(fact, own) for fact, own in rulings.items()}
        doubts = Doubts(rulings, self.judge.search)
        return {fact: doubts.applied(own) for fact, own in rulings.items()}

    def each_alone(self, candidates: Sequence[Candidate]) -> list[ParsedCandidate | Ruling]:
        """The questions that need no judge, and no other candidate but for the years that they name."""
        periods = Periods(candidates)
        return [self._stopped(each, periods) or self._parsed(each) for each in candidates]

    def _stopped(self, candidate: Candidate, periods: Periods) -> Ruling | None:
        """Is it in the filer's voice, for the right period, and filled in?"""
        fact, passage = candidate.fact, candidate.passage
        if passage.is_instruction:
            return self._refusal(candidate, Outcome.OPEN, "It tells the reviewer what to find.")
        if passage.block.voice is not Voice.FILER:
            return self._refusal(candidate, Outcome.OPEN, "It is an earlier message, a comment or a hidden sheet.")
        if BLOT in passage.text or BLOT in passage.label.text:
            return self._refusal(candidate, Outcome.OPEN, "Part of it is under a redaction.")
        if has_a_stray_tick(passage.text):
            return self._refusal(candidate, Outcome.OPEN, "It is not plain which words its tick belongs to.")
        if candidate.objects:
            return self._refusal(candidate, Outcome.OPEN, "The language model doubts it.")
        if passage.block.in_period_table and not passage.label:
            return self._refusal(candidate, Outcome.ASIDE, "It is a figure with no label.")
        is_anothers = passage.named and passage.named.family != fact.family and candidate.by == "words"
        if is_anothers and yes_or_no(passage.text.removesuffix("."), whole=True) is not None:
            return self._refusal(candidate, Outcome.ASIDE, "It answers another fact.")
        if fact.never and (refusal := self._never(candidate)):
            return refusal
        if (back := periods.back(candidate)) is None:
            return self._refusal(candidate, Outcome.OPEN, "It is not plain which period it is for.")
        if back != (fact.period.back if fact.period else 0):
            return self._refusal(candidate, Outcome.ASIDE, "It is for another period.")
        if not passage.text or (passage.label and _says_nothing(candidate)):
            is_own = candidate.strength >= 0.6 and not passage.is_about_another(fact)
            return self._refusal(candidate, Outcome.BLANK if is_own else Outcome.ASIDE, "It is left blank.")
        return None

    def _never(self, candidate: Candidate) -> Ruling | None:
        fact, passage = candidate.fact, candidate.passage
        in_label = never_label_in(fact, passage.label.text)
        if passage.named is not fact and (label := in_label or never_label_in(fact, passage.column.text)):
            return self._refusal(candidate, Outcome.ASIDE, f'The schedule says that "{label}" is never this fact.')
        lead = "" if in_label else passage.label.text  # a layout may part the words
        if passage.text and (label := never_label_in(fact, f"{lead} {candidate.clause.text}")):
            return self._refusal(candidate, Outcome.OPEN, f'It speaks of "{label}", which is never this fact.')
        return None

    def _parsed(self, candidate: Candidate) -> ParsedCandidate | Ruling:
        """Does its value parse, and is every word accounted for?"""
        fact, passage = candidate.fact, candidate.passage
        try:
            read = read_value(candidate)
        except UnreadableValue as error:
            reason = f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}."
            return replace(self._refusal(candidate, Outcome.OPEN, reason), weight=float(passage.named is fact))
        if why := implausible(fact, read.possible):
            return self._refusal(candidate, Outcome.OPEN, why)
        if passage.block.form is BlockKind.HEADING and not (
            fact.type == "date" and read.span
        ):  # a title dates its page
            read = replace(read, doubt="It is only a heading.")
        if self.fields_only and passage.named is not fact and not (fact.type == "set" and read.fills):
            read = replace(read, doubt="The fields reader states only what stands under a fact's own label.")
        if candidate.by == BY_SIGNATURE:
            return ParsedCandidate(candidate, read, _SIGNED, False).ruling(Outcome.LIKELY, _SIGNED)
        if not read.possible:
            return ParsedCandidate(candidate, read, "It may state it, but no value was read from it.", False)
        if stands_in_its_place(candidate, read):
            return ParsedCandidate(candidate, read, None, True)
        fault = unaccounted(candidate, read)
        return ParsedCandidate(
            candidate, read, fault, not fault and (passage.named is fact or passage.block.in_period_table)
        )

    def _refusal(self, candidate: Candidate, outcome: Outcome, reason: str) -> Ruling:
        matters = candidate.by != "words" or self.judge.is_worth_a_look(candidate)
        return Ruling(
            candidate, outcome if matters else Outcome.ASIDE, reason, evidence=(candidate.passage.evidence(),)
        )


def _says_nothing(candidate: Candidate) -> bool:
    """Such as "TBC", unless that is one of the fact's choices."""
    fact, passage = candidate.fact, candidate.passage
    is_empty = is_blank(passage.text) or (fact.type != "text" and is_inapplicable(passage.text.removesuffix(".")))
    return is_empty and not options_in(fact, passage, candidate.clause).keys
