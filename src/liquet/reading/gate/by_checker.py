"""The gate with the checker, which passes what that is sure of, and a plain field unless it objects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from liquet.logic.possible import NONE
from liquet.reading.candidates import Candidate
from liquet.reading.checker_search import CheckerSearch
from liquet.reading.gate.checker_opinions import CheckerOpinions, Opinion
from liquet.reading.gate.features import has_an_identifier
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.gate.repeats import alike, as_a_repeat
from liquet.reading.layout.blocks import BlockKind
from liquet.reading.rulings import Outcome, Ruling

_LIKELY, _POSSIBLE = 0.3, 0.05  # the chances from which a value is suggested, and from which it is no silence
_FUTURE = {"will", "planned", "proposed", "intended", "plans", "intends", "expected"}
_WHY_NOT = {
    "unrelated": "It does not seem to speak of this.",
    "other": "It seems to be about somebody or something else.",
    "past": "It seems to be about an earlier time.",
    "planned": "It seems to be a plan or a condition.",
    "rule": "It seems to recite a rule, or to ask.",
    "part": "It seems to give a part, and not the whole.",
    "near": "It seems to be about a neighbouring matter.",
    "hedge": "It seems to be a guess or hearsay.",
    "blank": "It seems to leave the matter open.",
    "void": "Another passage seems to correct it or take it back.",
}


class ByChecker:
    def __init__(self, search: CheckerSearch) -> None:
        self.search, self._checks = search, CheckerOpinions(search)
        self._calibration = search.checker.calibration

    def is_worth_a_look(self, candidate: Candidate) -> bool:
        """Where the checker has searched, words that merely look like the fact's are not."""
        if not self.search.has_read(candidate.passage, candidate.fact):
            return candidate.strength >= (0.9 if candidate.passage.source.is_long else 0.6)
        return self._checks.searched(candidate)["settles"] > -2

    def rule(self, parsed: Sequence[ParsedCandidate]) -> Iterator[Ruling]:
        asked = []
        for each in parsed:
            candidate, found = each.candidate, self._checks.searched(each.candidate, each.read)
            is_backed = bool(each.read.possible) and (min(found.values()) > -3 or self._is_well_worded(each))
            if each.is_in_its_place and candidate.passage.source.is_long:
                yield each.passed("It stands where the document keeps this fact, and the answer is plain.")
            elif (
                not each.fault and min(found["search"], found["settles"]) > 2.5 and not self._checks.related(candidate)
            ):
                yield each.passed("Every word is accounted for, and the checker's search agrees.")
            elif each.fault and _is_among_figures(each):
                may_speak = candidate.passage.named is candidate.fact or candidate.by == "llm" or is_backed
                yield each.ruling(Outcome.OPEN if may_speak else Outcome.ASIDE, each.fault)
            elif not each.fault or candidate.by != "words" or is_backed:
                asked.append(each)
            elif not self.search.has_read(candidate.passage, candidate.fact) and self.is_worth_a_look(candidate):
                yield each.ruling(Outcome.OPEN, each.fault)
            else:
                yield each.ruling(Outcome.ASIDE, "The checker's search did not find this in it.")
        checked = self._checked(asked)
        yield from (checked.get(each) or as_a_repeat(each) for each in asked)

    def _checked(self, asked: Sequence[ParsedCandidate]) -> dict[ParsedCandidate, Ruling]:
        """Of those that say the same, more are checked only until one has passed."""
        waiting = alike(asked, lambda each: self.search.corrects.get(each, -1) > 0)
        rulings, count = dict[ParsedCandidate, Ruling](), 1
        while now := [each for own in waiting for each in own[:count]]:
            for each, opinion in zip(now, self._checks.opinions(now), strict=True):
                ruling = self._passed(each, opinion) or self._held_back(each, opinion)
                rulings[each] = replace(ruling, scores=opinion.scores)
            waiting = [own[count:] for own in waiting if all(rulings[e].outcome != Outcome.PASSED for e in own[:count])]
            count *= 2
        return rulings

    def _is_well_worded(self, parsed: ParsedCandidate) -> bool:
        """So that it is checked though the search passed over it, as it may over one side of a conflict."""
        has_its_words = parsed.read.span and parsed.candidate.strength >= 0.6
        return not parsed.candidate.passage.source.is_long and bool(has_its_words or has_an_identifier(parsed))

    def _passed(self, parsed: ParsedCandidate, opinion: Opinion) -> Ruling | None:
        candidate, check = parsed.candidate, opinion.scores["check"]
        is_corrected = opinion.scores["corrected"] and opinion.reason == "void"
        objects = check < (1 if is_corrected else -1) and opinion.reason in ("void", "other", "past", "planned")
        objects &= not (candidate.passage.block.in_period_table and opinion.reason == "past")  # its column settles that
        if parsed.is_in_its_place and not objects:
            return parsed.passed("It stands under the fact's own label, and the answer is plain.")
        chance = opinion.chance(self._calibration.weights)
        is_plain = not parsed.fault or (len(parsed.read.possible) == 1 and not opinion.scores["another_answer"])
        if chance >= self._calibration.sure and is_plain:
            return parsed.passed("The checker finds that it says so.", chance)
        is_searched = self.search.has_read(candidate.passage, candidate.fact) and not opinion.scores["corrected"]
        if not parsed.fault and check > (-1 if is_searched else 1):
            return parsed.passed("Every word is accounted for, and the checker does not object.")
        return None

    def _held_back(self, parsed: ParsedCandidate, opinion: Opinion) -> Ruling:
        candidate, possible, settles = parsed.candidate, parsed.read.possible, opinion.scores["settles"]
        chance, why = opinion.chance(self._calibration.weights) if possible else 0, _WHY_NOT[opinion.reason]
        if chance >= _LIKELY:
            return parsed.ruling(Outcome.LIKELY, "It seems to say so, but the checker is not sure.", chance, chance)
        if opinion.reason == "planned" and parsed.read.span and possible and _asks_for_a_plan(candidate):
            return parsed.ruling(Outcome.LIKELY, "It gives this as a wish or a plan.", chance, chance)
        if opinion.unsettled < 0.5:
            why = "It seems to say otherwise." if possible and opinion.scores["check"] < 0 else parsed.fault or why
        elif (
            opinion.reason == "blank"
            and settles < 0
            and not parsed.read.span
            and (candidate.by, possible) != ("words", (NONE,))
        ):
            return parsed.ruling(Outcome.BLANK, why)
        is_own_field = candidate.passage.named is candidate.fact
        may_speak = chance >= _POSSIBLE or opinion.unsettled < 0.6 or settles > 0 or not parsed.fault or is_own_field
        may_speak = may_speak or has_an_identifier(parsed)
        is_open = may_speak or opinion.reason in ("hedge", "void") or candidate.by == "llm"
        may_hold = opinion.scores["check"] > -2 or (opinion.reason == "other" and _opens_with_the_subject(candidate))
        is_a_rival = parsed.read.span and opinion.scores["cover"] > 0.9 and may_hold
        weight = 0.5 if (is_a_rival or (is_own_field and not parsed.fault)) and opinion.reason != "void" else chance
        return parsed.ruling(Outcome.OPEN if is_open else Outcome.ASIDE, why, weight, chance if possible else None)


def _opens_with_the_subject(candidate: Candidate) -> bool:
    """So that, whatever the checker says, it may be the other passage that is about something else."""
    tokens, subjects = candidate.clause.tokens, candidate.passage.prepared.vocabulary.subject_stems
    return len(tokens) > 1 and tokens[0].word in ("the", "my", "our") and tokens[1].stem in subjects


def _asks_for_a_plan(candidate: Candidate) -> bool:
    """The checker refuses a plan, but an application is about what is yet to happen."""
    return not _FUTURE.isdisjoint(candidate.passage.prepared.vocabulary.of[candidate.fact].words)


def _is_among_figures(parsed: ParsedCandidate) -> bool:
    """The checker cannot tell the rows of a financial statement apart, so there only a row's own label counts."""
    passage = parsed.candidate.passage
    return passage.block.in_period_table or (passage.block.form is BlockKind.CELL and bool(passage.source.layout.years))
