"""Which period of a fact a passage speaks of."""

import re
from collections.abc import Iterable

from liquet.reading.candidates import Candidate
from liquet.reading.parsing.cells import plain_words

YEAR = re.compile(r"(?<![\d$£€,.])(?:FY ?)?((?:19|20)\d\d)(?![\d,]\d| ?[a-z%]{1,2}\b(?<!in|we|it|to|of|at|on|is))")
_EARLIER = re.compile(r"(?i)\b(?:previous\w*|prior|preceding|before|earlier|ago|last year|next|forecast|budget\w*)\b")
_ENDED = re.compile(r"(?i)\b(?:end(?:ed|ing)?(?: on)?|at):? +$")


class Periods:
    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._latest: dict[str, int] = {}  # by fact: the last year that a figure is given for
        for each in candidates:
            if each.fact.period and each.span and each.strength >= 0.5 and (year := year_of(each)):
                self._latest[each.fact.family] = max(year, self._latest.get(each.fact.family, year))

    def back(self, candidate: Candidate) -> int | None:
        """How many periods before the latest. None where the words do not settle it."""
        fact, passage, clause = candidate.fact, candidate.passage, candidate.clause
        if fact.period and passage.named is fact:
            return fact.period.back
        if passage.block.in_period_table and passage.block.back is None and not fact.period:
            return None
        if not fact.period and self._ends_an_earlier_period(candidate):
            return 1
        if passage.block.back is not None or not fact.period:
            return passage.block.back or 0
        family = [
            each.period for each in passage.prepared.vocabulary.facts if each.period and each.family == fact.family
        ]
        opening = [each for each in passage.clauses if each.end <= clause.start and len(each.tokens) < 6][-1:]
        for words in (clause, passage.label, passage.column, *opening, passage.heading):
            plain = f" {plain_words(words.text)} "
            named = {
                (len(name), each.back) for each in family for name in each.phrases if f" {plain_words(name)} " in plain
            }
            if named:
                return max(named)[1] if len({back for _, back in named}) == 1 or words is not clause else None
        if passage.block.in_period_table:
            return None
        if year := year_of(candidate):
            return max(self._latest.get(fact.family, year), year) - year
        if fact.period_required:
            return None
        whole = f"{passage.label.text} {passage.text}"
        is_one_value = len(passage.figures) < 2 and bool(passage.text) and bool(candidate.span or candidate.value)
        if fact.period.back and not is_one_value:
            return None  # a row's other figures may be the earlier periods'
        return None if _EARLIER.search(whole) or YEAR.search(whole) or passage.block.row else 0

    def _ends_an_earlier_period(self, candidate: Candidate) -> bool:
        """As "the year ended 31 July 2016" does, beside columns for 2017 and 2016."""
        passage, years = candidate.passage, candidate.passage.source.layout.years
        if not (candidate.span and candidate.fact.type == "date" and years):
            return False
        is_an_end = _ENDED.search(f"{passage.label.text} {passage.text[: candidate.span[0]]}")
        return bool(is_an_end) and any(int(e) < years[0] for e in YEAR.findall(passage.text[slice(*candidate.span)]))


def year_of(candidate: Candidate) -> int | None:
    passage = candidate.passage
    found = {each for words in (candidate.clause, passage.label, passage.column) for each in YEAR.findall(words.text)}
    return int(found.pop()) if len(found) == 1 else None
