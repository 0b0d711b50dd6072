"""The questions that every candidate must pass, cheapest first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from liquet.logic.facts import Fact
from liquet.reading.candidates import Candidate
from liquet.reading.english import closed
from liquet.reading.english.answers import is_blank, is_inapplicable
from liquet.reading.findings import Evidence
from liquet.reading.gate.accounting import unaccounted
from liquet.reading.gate.doubts import with_doubts
from liquet.reading.gate.lists import as_one_list, rule_on_records
from liquet.reading.gate.periods import Periods
from liquet.reading.gate.surroundings import unsettling
from liquet.reading.gate.values import Read, read_value
from liquet.reading.layout.blocks import Form, Voice
from liquet.reading.rulings import Outcome, Ruling
from liquet.values.convention import UnreadableValue

if TYPE_CHECKING:
    from liquet.reading.gate.checking import Checks, Opinion

_WHOLE_SENTENCE = 140  # characters; of a longer one, only the clauses that say it are quoted
_LIKELY, _POSSIBLE = 0.3, 0.02  # the chances from which a value is suggested, and from which it is no silence
_FITS = 0.6  # the strength from which a value is suggested, where no model has read it


@dataclass(frozen=True, slots=True)
class _Parsed:
    candidate: Candidate
    read: Read
    fault: str | None  # why its words alone do not state it

    def ruling(self, outcome: Outcome, reason: str, weight: float = 0, confidence: float | None = None) -> Ruling:
        read = self.read
        if read.doubt and outcome is Outcome.PASSED:
            outcome, reason = Outcome.LIKELY, read.doubt
        evidence = (_quote(self.candidate, read), *read.more)
        confidence = None if confidence is None else round(confidence, 3)
        return Ruling(self.candidate, outcome, reason, read.possible, evidence, confidence, weight, read.cautions)


@dataclass(frozen=True, slots=True)
class Gate:
    checks: "Checks | None" = None
    fields_only: bool = False
    # A model that is not calibrated gives each candidate a chance, which can only make a suggestion of it.
    adviser: Callable[[Sequence[tuple[Candidate, Read]]], list[float]] | None = None

    def rule(self, candidates: Iterable[Candidate]) -> dict[Fact, list[Ruling]]:
        candidates = list(dict.fromkeys(candidates))
        periods = Periods(candidates)
        rulings: dict[Fact, list[Ruling]] = defaultdict(list)
        parsed = []
        for candidate in candidates:
            if isinstance(found := self._parsed(candidate, periods), Ruling):
                rulings[candidate.fact].append(found)
            else:
                parsed.append(found)
        for ruling in self._checked(self.checks, parsed) if self.checks else self._unchecked(parsed):
            rulings[ruling.candidate.fact].append(ruling)
        for fact, own in rulings.items():
            rulings[fact] = (
                rule_on_records(own) if fact.type == "records" else as_one_list(own) if fact.type == "set" else own
            )
        return with_doubts(rulings, self.checks.search if self.checks else None)

    def _parsed(self, candidate: Candidate, periods: Periods) -> Ruling | _Parsed:
        """Is it in the filer's voice, of the right period, and does its value parse?"""
        fact, passage = candidate.fact, candidate.passage

        def stopped(outcome: Outcome, reason: str, weight: float = 0) -> Ruling:
            outcome = outcome if self._is_worth_a_look(candidate) else Outcome.ASIDE
            return Ruling(candidate, outcome, reason, evidence=(passage.evidence(),), weight=weight)

        if passage.is_order:
            return stopped(Outcome.OPEN, "It tells the reviewer what to find.")
        if passage.block.voice is not Voice.FILER:
            return stopped(
                Outcome.OPEN, "It is an earlier message, a comment or a hidden sheet, and not the filer's word now."
            )
        if candidate.objects:
            return Ruling(
                candidate, Outcome.OPEN, "The language model doubts it.", evidence=(passage.evidence(),), weight=1
            )
        if (back := periods.back(candidate)) is None:
            return stopped(Outcome.OPEN, "It is not plain which period it is for.")
        if back != (fact.period.back if fact.period else 0):
            return stopped(Outcome.ASIDE, "It is for another period.")
        if _is_left_blank(candidate):
            return stopped(Outcome.BLANK if candidate.strength >= _FITS else Outcome.ASIDE, "It is left blank.")
        try:
            read = read_value(candidate)
        except UnreadableValue as error:
            return stopped(
                Outcome.OPEN, f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}.", float(passage.named is fact)
            )
        if passage.block.form is Form.HEADING:
            read = replace(read, doubt="It is only a heading.")
        if self.fields_only and passage.named is not fact and fact.type != "set":
            read = replace(read, doubt="The fields reader states only what stands under a fact's own label.")
        fault = (
            unaccounted(candidate, read) if read.possible else "It may state it, but no value could be read from it."
        )
        return _Parsed(candidate, read, fault)

    def _is_worth_a_look(self, candidate: Candidate) -> bool:
        """Where the checker has searched, words that merely look like the fact's are not."""
        passage = candidate.passage
        if not self.checks or candidate.learned or passage.named is candidate.fact or candidate.by == "llm":
            return True
        search = self.checks.search
        sighting = search.sightings[candidate.fact].get(passage)
        if passage not in search.corrects:
            return candidate.strength >= 0.9  # it was not searched
        return sighting is not None and (sighting.settles > -3.5 or sighting.bears > 0)

    def _unchecked(self, parsed: list[_Parsed]) -> Iterable[Ruling]:
        """With no checker: is every word accounted for?"""
        asked = [each for each in parsed if each.fault and each.read.possible and self.adviser]
        chances = self.adviser([(each.candidate, each.read) for each in asked]) if self.adviser else []
        advice = dict(zip(map(id, asked), chances, strict=True))
        taken = {_place(each): each.candidate.fact for each in parsed if not each.fault}
        for each in parsed:
            candidate, passage = each.candidate, each.candidate.passage
            if not each.fault:
                yield each.ruling(Outcome.PASSED, "Every word is accounted for.", 1)
            elif (
                candidate.by == "words"
                and candidate.strength < 0.8
                and taken.get(_place(each), candidate.fact) is not candidate.fact
            ):
                yield each.ruling(Outcome.ASIDE, "It states another fact.")
            elif candidate.learned:
                yield _as_learned(each)
            else:
                is_plain = not unsettling(candidate.fact, passage, [passage.label, *passage.clauses])
                fits = advice.get(id(each), candidate.strength * is_plain) >= _FITS and each.read.possible
                weight = (
                    candidate.strength * (not closed.points_elsewhere(passage.tokens)) * (0.2 if _is_loose(each) else 1)
                )
                yield each.ruling(Outcome.LIKELY if fits else Outcome.OPEN, each.fault, weight)

    def _checked(self, checks: "Checks", parsed: list[_Parsed]) -> Iterable[Ruling]:
        """Does the checker find that the passage asserts it?"""
        asked = []
        for each in parsed:
            candidate = each.candidate
            sighting = checks.search.sightings[candidate.fact].get(candidate.passage)
            if candidate.learned and each.fault:
                yield _as_learned(each)
            elif not each.fault and sighting and sighting.settles > 3 and not checks.related(candidate):
                yield each.ruling(Outcome.PASSED, "Every word is accounted for, and the checker's search agrees.", 1)
            elif not each.fault or (
                self._is_worth_a_look(candidate) and (candidate.by != "words" or checks.backs(candidate, each.read))
            ):
                asked.append(each)
            else:
                yield each.ruling(Outcome.ASIDE, "The checker's search found nothing on this in it.")
        opinions = checks.opinions([(each.candidate, each.read, not each.fault) for each in asked])
        for each, opinion in zip(asked, opinions, strict=True):
            yield replace(_as_checked(each, opinion, checks), scores=opinion.scores)


def _as_checked(parsed: _Parsed, opinion: "Opinion", checks: "Checks") -> Ruling:
    from liquet.reading.gate.checking import WHY_NOT

    candidate, read, calibration = parsed.candidate, parsed.read, checks.search.checker.calibration
    scores, why = opinion.scores, WHY_NOT[opinion.reason]
    chance = opinion.chance(calibration.weights) if read.possible else 0
    is_own_field = candidate.passage.named is candidate.fact
    objects = scores["check"] < -1 and opinion.reason in ("void", "other", "past", "planned")
    if is_own_field and not parsed.fault and not objects:
        return parsed.ruling(Outcome.PASSED, "It stands under the fact's own label, and the answer is plain.", 1)
    if not parsed.fault and candidate.passage not in checks.search.sightings[candidate.fact] and scores["check"] > 1:
        if candidate.passage not in checks.search.corrects or candidate.fact not in checks.search.facts:
            return parsed.ruling(Outcome.PASSED, "Every word is accounted for, and the checker agrees.", 1)
    if chance >= calibration.sure and (len(read.possible) == 1 or not parsed.fault):
        return parsed.ruling(Outcome.PASSED, "The checker finds that it says so.", 1, chance)
    if chance >= _LIKELY:
        return parsed.ruling(Outcome.LIKELY, "It seems to say so, but the checker is not sure.", chance, chance)
    if opinion.unsettled < 0.5:
        why = "It seems to say otherwise." if read.possible and scores["check"] < 0 else parsed.fault or why
    elif opinion.reason == "blank" and scores["settles"] < 0:
        return parsed.ruling(Outcome.BLANK, why)
    speaks = (
        chance >= _POSSIBLE or opinion.unsettled < 0.8 or scores["settles"] > -1 or is_own_field or not parsed.fault
    )
    is_open = speaks or (opinion.reason in ("hedge", "void", "part") and candidate.by != "words")
    is_open = is_open or candidate.by == "llm"
    weight = max(chance, 0.5 * (not parsed.fault and opinion.reason != "void" and is_own_field))
    return parsed.ruling(Outcome.OPEN if is_open else Outcome.ASIDE, why, weight, chance if read.possible else None)


def _as_learned(parsed: _Parsed) -> Ruling:
    """Confirmed cases account for a desk's own turns of phrase, but not for a hedge that they never had."""
    candidate, passage, learned = parsed.candidate, parsed.candidate.passage, parsed.candidate.learned
    assert learned
    start, end = candidate.focus or (0, len(passage.text))
    clauses = [each for each in passage.clauses if each.start < end and start < each.end]
    strange = [
        each
        for each in unsettling(candidate.fact, passage, [passage.label, *clauses])
        if each.word not in learned.usual
    ]
    if strange or passage.text.endswith("?"):
        word = strange[0].written if strange else "?"
        reason = (
            f'It is like the confirmed cases, but "{word}" may make it a guess, a plan, a rule or another\'s affair.'
        )
        return parsed.ruling(Outcome.OPEN, reason, confidence=learned.chance)
    if learned.chance >= learned.bar and parsed.read.possible:
        return parsed.ruling(
            Outcome.PASSED, "It is like the passages that stated it in confirmed cases.", 1, learned.chance
        )
    reason = "It is like passages that have stated it, but not enough to be sure."
    return parsed.ruling(
        Outcome.LIKELY if parsed.read.possible else Outcome.OPEN, reason, learned.chance, learned.chance
    )


def _place(parsed: _Parsed) -> object:
    return parsed.candidate.passage.clause_at((parsed.read.span or parsed.candidate.focus or (0, 0))[0])


def _is_loose(parsed: _Parsed) -> bool:
    """A count or a nought, offered for a fact that has a unit."""
    passage, span = parsed.candidate.passage, parsed.read.span
    bare = not span or bool(parsed.read.doubt) or not passage.text[slice(*span)].strip("0123456789")
    return (
        parsed.candidate.fact.type == "number"
        and bool(parsed.candidate.fact.unit.name)
        and bare
        and not parsed.read.fills
    )


def _is_left_blank(candidate: Candidate) -> bool:
    passage, text = candidate.passage, candidate.passage.text
    is_none = is_inapplicable(text.removesuffix(".")) and candidate.fact.type != "text"
    return (bool(passage.label) and not candidate.value and (is_blank(text) or is_none)) or not text


def _quote(candidate: Candidate, read: Read) -> Evidence:
    passage = candidate.passage
    spans = [each for each in (candidate.focus, read.span) if each]
    if len(passage.text) <= _WHOLE_SENTENCE or not spans:
        return passage.evidence()
    first, last = (
        passage.clause_at(min(each[0] for each in spans)),
        passage.clause_at(max(each[1] for each in spans) - 1),
    )
    return passage.evidence(first.start if first.start > 40 else 0, last.end)
