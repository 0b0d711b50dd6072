"""The gate's last question: does anything else in the dossier correct or doubt what has passed?"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING

from liquet.logic.facts import Fact
from liquet.logic.filer_names import core_of, has_a_legal_form
from liquet.reading.candidates import BY_SIGNATURE, Candidate
from liquet.reading.combine import narrow
from liquet.reading.findings import Evidence
from liquet.reading.gate.taken_back import may_undo, may_undo_from_afar
from liquet.reading.layout.blocks import Voice
from liquet.reading.matching.restatement import restated
from liquet.reading.passages import Passage
from liquet.reading.rulings import Outcome, Ruling

if TYPE_CHECKING:
    from liquet.reading.checker_search import CheckerSearch

_COUNTS_AGAINST = 0.25  # the weight from which another value casts doubt
_NEARLY_ITS_LABEL = 0.8  # and from which a field does, where the fact has a field of its own
_MOST_CORRECTED = 16
_CORRECTED = "Another passage may correct it or take it back."


@dataclass(frozen=True, slots=True)
class _Doubt:
    reason: str
    evidence: Evidence
    is_likelier: bool = False  # so that the doubted value is not even suggested


class _Rivals:
    """One fact's rulings, sorted so that each need be compared with few others."""

    def __init__(self, rulings: Sequence[Ruling], corrects: Callable[[Passage], bool]) -> None:
        self.passed = [each for each in rulings if each.outcome is Outcome.PASSED]
        self.correcting = [each for each in self.passed if corrects(each.candidate.passage)]
        held = (each for each in rulings if each.outcome is not Outcome.PASSED)
        self.weighty = [each for each in held if each.weight >= _COUNTS_AGAINST or _is_the_models(each)]
        self.signatures = [each for each in rulings if each.candidate.by == BY_SIGNATURE and each.possible]
        self.by_passage: dict[Passage, list[Ruling]] = defaultdict(list)
        for each in rulings:
            self.by_passage[each.candidate.passage].append(each)

    def agreeing(self, ruling: Ruling, passage: Passage) -> set[Outcome]:
        return {each.outcome for each in self.by_passage.get(passage, ()) if narrow(each.possible, ruling.possible)}

    def has_weighed(self, ruling: Ruling, passage: Passage) -> bool:
        if _is_a_list(ruling):
            return Outcome.PASSED in self.agreeing(ruling, passage)
        return any(each.outcome is Outcome.PASSED for each in self.by_passage.get(passage, ()))


class Doubts:
    def __init__(self, rulings: Mapping[Fact, list[Ruling]], search: "CheckerSearch | None") -> None:
        self._search = search
        self._far_reaching: list[Passage] | None = None
        every = [each for own in rulings.values() for each in own]
        self._by_figure: dict[object, list[Ruling]] = defaultdict(list)
        for each in (each for each in every if each.candidate.span):
            self._by_figure[each.candidate.passage, each.candidate.span].append(each)
        # A field or a sentence that is wholly about one fact corrects no other.
        self._spent = {
            each.candidate.passage: each.candidate.fact
            for each in every
            if each.outcome is Outcome.PASSED
            and (
                each.is_plain_field
                or each.candidate.fact.period
                or restated(each.candidate.fact, each.candidate.passage)
            )
        }

    def applied(self, rulings: list[Ruling]) -> list[Ruling]:
        """Twice, so that where one side of a conflict falls, the other does not stand alone."""
        rulings = list(map(self._contested, rulings))
        passed = [each for each in rulings if each.outcome is Outcome.PASSED]
        if not passed:
            return rulings
        rulings = [_beside_other_rows(each, passed) for each in rulings]
        for _ in range(2):
            rivals = _Rivals(rulings, self._corrects)
            before, rulings = rulings, [self._doubted(e, rivals) if e.outcome is Outcome.PASSED else e for e in rulings]
            if rulings == before:
                break
        return rulings

    def _contested(self, ruling: Ruling) -> Ruling:
        """One figure seldom gives two facts."""
        own, candidate = ruling.confidence or 1, ruling.candidate
        for rival in self._by_figure.get((candidate.passage, candidate.span), ()):
            fact = rival.candidate.fact
            if fact.family != candidate.fact.family and rival.weight > 0.5 and (rival.confidence or 1) > own:
                outcome = Outcome.OPEN if own > 0.5 else Outcome.ASIDE
                return replace(ruling, outcome=outcome, reason=f'Its figure seems to give "{fact.label}".', weight=0)
        return ruling

    def _doubted(self, ruling: Ruling, rivals: _Rivals) -> Ruling:
        for doubt in chain(
            self._other_values(ruling, rivals), self._corrections(ruling, rivals), _signers(ruling, rivals)
        ):
            outcome = Outcome.OPEN if doubt.is_likelier else Outcome.LIKELY
            return replace(ruling, outcome=outcome, reason=doubt.reason, evidence=(*ruling.evidence, doubt.evidence))
        return ruling

    def _other_values(self, ruling: Ruling, rivals: _Rivals) -> Iterator[_Doubt]:
        fact, passage = ruling.candidate.fact, ruling.candidate.passage
        corrected = rivals.passed[:_MOST_CORRECTED] if self._corrects(passage) else ()
        near: Iterable[Ruling] = chain(
            rivals.correcting[-_MOST_CORRECTED:], rivals.by_passage[passage], corrected, rivals.weighty
        )
        near = (
            e
            for e in near
            if not e.candidate.tag and _may_doubt(e.candidate.passage, ruling, has_a_value=bool(e.possible))
        )
        for rival in (each for each in near if not (_is_a_list(ruling) or narrow(each.possible, ruling.possible))):
            other, quote = rival.candidate.passage, rival.evidence[0]
            if rival.outcome is Outcome.PASSED:
                if other is passage:
                    yield _Doubt("It can be read in two ways.", quote)
                elif self._corrects(other) or self._corrects(passage):
                    yield _Doubt(_CORRECTED, quote, self._corrects(other))
            elif _is_the_models(rival):
                yield _Doubt("The language model reads the dossier otherwise.", quote)
            elif self._spent.get(other, fact) is fact and _counts_against(rival, ruling):
                is_likelier = bool(rival.possible) and self._corrects(other)
                if Outcome.PASSED not in rivals.agreeing(ruling, other):
                    yield _Doubt("Another passage may say otherwise.", quote, is_likelier)

    def _corrections(self, ruling: Ruling, rivals: _Rivals) -> Iterator[_Doubt]:
        """From passages that give no value of their own, or none that has passed."""
        stated, passage = ruling.candidate, ruling.candidate.passage
        if self._search:
            fixes = (each for each in self._fixes(self._search, stated) if not self._corrects(passage))
            found = (each for each in fixes if not rivals.has_weighed(ruling, each))
        else:
            loose = (
                e
                for e in self._within_reach(passage)
                if e.block.voice is Voice.FILER
                and not e.is_instruction
                and e not in self._spent
                and (e is passage or not rivals.has_weighed(ruling, e))
            )
            found = (
                each for each in loose if may_undo(each, stated, seems_to_agree=bool(rivals.agreeing(ruling, each)))
            )
        yield from (_Doubt(_CORRECTED, each.evidence()) for each in found if _may_doubt(each, ruling))

    def _within_reach(self, passage: Passage) -> list[Passage]:
        if passage.source.is_long:
            return list(filter(None, map(passage.beside, (0, 1))))
        passages = passage.prepared.passages
        if self._far_reaching is None:
            self._far_reaching = [e for e in passages if (e.takes_back if e.source.is_long else may_undo_from_afar(e))]
        near = (each for each in passages if 0 <= each.at - passage.at <= 1)  # the next may open another document
        return sorted({*near, *self._far_reaching}, key=lambda each: each.at)

    def _fixes(self, search: "CheckerSearch", stated: Candidate) -> Iterator[Passage]:
        """The corrections that bear on its fact. One that bears on no fact is judged by its words."""
        for other in filter(self._corrects, search.corrects):
            beside = (each for each in map(other.beside, (-1, 1)) if each and each.block is other.block)
            is_loose = not any(map(search.facts_in, (other, *filter(self._corrects, beside))))
            if stated.fact in search.facts_in(other) or (
                is_loose and (stated.fact in other.fits or may_undo(other, stated, seems_to_agree=False))
            ):
                yield other

    def _corrects(self, passage: Passage) -> bool:
        if self._search:
            return self._search.corrects.get(passage, -1) > 0
        return passage.takes_back


def _signers(ruling: Ruling, rivals: _Rivals) -> Iterator[_Doubt]:
    """A wrong name takes a filing out of its filer's totals, and a model may take any name in prose for the filer's."""
    if rivals.signatures and ruling.confidence is not None:
        name, signed = str(ruling.possible[0]), {core_of(str(each.possible[0])) for each in rivals.signatures}
        if core_of(name) not in signed and not has_a_legal_form(name):
            yield _Doubt("It is signed with another name.", rivals.signatures[0].evidence[0])


def _may_doubt(other: Passage, ruling: Ruling, *, has_a_value: bool = False) -> bool:
    """A figure in a statement, or a long document's own field, stands against all but what names or corrects it."""
    stated, own = ruling.candidate, ruling.candidate.passage
    is_firm = ruling.is_in_its_place and (own.block.in_period_table or own.source.is_long)
    if other.source is not own.source or not (stated.tag or is_firm):
        return True
    if other.block.in_period_table or stated.tag:
        return other.named is stated.fact and not stated.tag
    is_about_it = other.fits.get(stated.fact, 0) >= _NEARLY_ITS_LABEL or not own.block.in_period_table
    return (is_about_it and has_a_value) or (other.takes_back and (stated.fact in other.fits or not own.source.is_long))


def _beside_other_rows(ruling: Ruling, passed: Sequence[Ruling]) -> Ruling:
    """One table does not give a figure twice, so a label that is only near the fact's gives way."""
    fact, own = ruling.candidate.fact, ruling.candidate.passage
    is_guessed = ruling.scores and ruling.scores["field"] and not ruling.is_plain_field
    is_near = ruling.candidate.span and (is_guessed or (own.block.in_period_table and own.named is not fact))
    if not is_near or _is_a_list(ruling) or ruling.outcome not in (Outcome.PASSED, Outcome.LIKELY):
        return ruling
    others = [each for each in passed if not narrow(each.possible, ruling.possible)]
    for rival in sorted(others, key=lambda each: each.candidate.passage.named is not fact):
        other, reason = rival.candidate.passage, "Another row seems to give the fact."
        is_exact = other.named is fact or rival.candidate.tag or (rival.is_plain_field and not ruling.is_plain_field)
        is_beside = _are_beside(own, other) or (is_exact and own.block.in_period_table and other.source is own.source)
        if is_beside and (other.label.text != own.label.text and other.label):
            if is_exact:
                return replace(ruling, outcome=Outcome.OPEN, reason=reason, weight=0)
            return replace(ruling, outcome=Outcome.LIKELY, reason=reason, weight=ruling.confidence or 0)
    return ruling


def _are_beside(one: Passage, other: Passage) -> bool:
    return one.source is other.source and one.block.group == other.block.group


def _is_a_list(ruling: Ruling) -> bool:
    return ruling.candidate.fact.type in ("set", "records")


def _is_the_models(ruling: Ruling) -> bool:
    return ruling.candidate.objects or (ruling.candidate.by == "llm" and bool(ruling.possible))


def _counts_against(rival: Ruling, ruling: Ruling) -> bool:
    fact, passage, other = ruling.candidate.fact, ruling.candidate.passage, rival.candidate.passage
    if other.named is fact or not rival.possible:
        return other.named is fact and rival.weight >= _COUNTS_AGAINST
    if ruling.is_plain_field and other.label and len(other.tokens) <= 4 and rival.confidence is None:
        # One form or table does not ask the same thing twice, under two labels.
        least = _NEARLY_ITS_LABEL if passage.named is fact else _COUNTS_AGAINST
        return not _are_beside(passage, other) and rival.weight >= least
    return rival.weight >= _COUNTS_AGAINST
