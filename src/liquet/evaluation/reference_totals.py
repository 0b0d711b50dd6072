"""Totals across filings a second time, to check keys with. Unlike the engine, it compares every pair of filings.

Which spellings may be one name is a matter of vocabulary, so that alone is taken from the engine.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from math import inf
from typing import Any, NamedTuple

from liquet.evaluation.reference import Key, Span, filled_in, holds, months_later, spans, worlds
from liquet.logic import syntax as s
from liquet.logic.facts import Fact
from liquet.logic.filer_names import core_of, without_punctuation
from liquet.logic.rules import Filings, Schedule


class _Share(NamedTuple):
    """One filing's part in one total."""

    words: list[str | None]  # for each fact that must agree, or None where it is open
    likenesses: list[set[str]]
    days: Span
    amount: Span
    counts: bool | None


class KeyedFilings:
    """Filings that are counted together, by name."""

    def __init__(self, schedule: Schedule, filings: Mapping[str, Key]) -> None:
        assert schedule.filings
        self._totals, self._facts = schedule.totals, {name: filled_in(schedule, e) for name, e in filings.items()}
        self._shares = {e.name: {name: _share(e, own) for name, own in self._facts.items()} for e in self._totals}
        self._filers = {name: _likenesses(schedule.filings.filer, e, is_filer=True) for name, e in self._facts.items()}
        replaces, self._doubtful = self._amendments(schedule.filings)
        self._successors = dict[str, set[str]]()  # for each filing that was replaced, those that stand in its place
        for name in {*replaces, *replaces.values()}:
            versions = _versions(name, replaces)
            last = versions - set(replaces.values())
            if len(last) != 1 or versions & self._doubtful:
                self._doubtful |= versions
            if last and name not in last:
                self._successors[name] = last
        self._doubtful |= self._repeats(schedule.filings)

    def may_share_a_filer(self, one: str, other: str) -> bool:
        return _may_agree(self._filers[one], self._filers[other])

    def added_to(self, name: str) -> dict[str, Span]:
        """What the others add to each of its totals, to be put among its facts."""
        added = {total.rest: list(self._added(total, name)) for total in self._totals}
        sums = {rest: (sum(e[0] for e in parts), sum(e[1] for e in parts)) for rest, parts in added.items()}
        return {rest: each for rest, each in sums.items() if each != (0, 0)}

    def _added(self, total: s.Across, name: str) -> Iterator[Span]:
        shares = self._shares[total.name]
        first, last = (own := shares[name]).days
        earliest, latest = (_window_opens(total.window, day) for day in own.days)
        for other, share in shares.items():
            if other == name or other in self._successors or self._successors.get(name) == {other}:
                continue
            (start, end), (low, high) = share.days, share.amount
            is_alike = all(map(_may_agree, own.likenesses, share.likenesses))
            if is_alike and share.counts is not False and earliest <= end and start <= last:
                is_same = own.words == share.words and None not in own.words and latest <= start and end <= first
                is_sure = is_same and share.counts and other not in self._doubtful
                yield (low, high) if is_sure else (min(low, 0), max(high, 0))

    def _amendments(self, rules: Filings) -> tuple[dict[str, str], set[str]]:
        """Which filing each one replaces, and those that may or may not count since that cannot be told."""
        replaces, doubtful, every = dict[str, str](), set[str](), self._facts
        for name, facts in every.items():
            if not (named := _words(rules.amends, facts)):
                continue
            holders = [
                {e for e in every if e != name and word in {s.fold(e), *_words(rules.reference, every[e])}}
                for word in named
            ]
            own = [
                each
                for each in holders[0]
                if _word(rules.filer, facts) and _word(rules.filer, facts) == _word(rules.filer, every[each])
                if named <= {s.fold(each), _word(rules.reference, every[each])}
            ]
            if len(named) == len(own) == 1:
                replaces[name] = own[0]
                continue
            is_anyones = not self._filers[name] and not all(holders)
            troubled = (each for each in every if is_anyones or self._filers[name] & self._filers[each])
            doubtful.update([name], troubled, *holders)
        return replaces, doubtful

    def _repeats(self, rules: Filings) -> set[str]:
        numbers = {
            name: (_word(rules.filer, facts), _word(rules.reference, facts))
            for name, facts in self._facts.items()
            if name not in self._successors
        }
        times = Counter(numbers.values())
        return {name for name, number in numbers.items() if None not in number and times[number] > 1}


def _versions(name: str, replaces: Mapping[str, str]) -> set[str]:
    found = {name}
    while more := {each for pair in replaces.items() if found.intersection(pair) for each in pair} - found:
        found |= more
    return found


def _share(total: s.Across, facts: Key) -> _Share:
    def ends(formula: s.Formula) -> Span:
        found = [span for world in worlds(formula, facts) for span in spans(formula, world)]
        return min(low for low, _ in found), max(high for _, high in found)

    low, high = ends(total.each)
    days = ends(total.window.dated) if total.window else (0, 0)
    if total.window and not total.window.is_rolling:
        first, last = (day if abs(day) == inf else date.fromordinal(day).year for day in days)
        days = first, last
    counts = {holds(total.where, world) for world in worlds(total.where, facts)} if total.where else {True}
    return _Share(
        [_word(each, facts) for each in total.alike],
        [_likenesses(each, facts, is_filer=each is total.alike[0]) for each in total.alike],
        days,
        (0 if low == -inf and high > 0 and not s.may_be_negative(total.each) else low, high),
        counts.pop() if len(counts) == 1 else None,
    )


def _window_opens(window: s.Window | None, day: Any) -> Any:
    return months_later(day, -window.months) - window.days + 1 if window and window.is_rolling else day


def _words(fact: Fact | None, facts: Key) -> set[str]:
    value = facts.get(fact.name) if fact else None
    values = value.get("conflict") or value.get("values") or [] if isinstance(value, dict) else [value]
    words = {s.fold(each) for each in values if each is not None}
    return set() if fact and fact.type == "text" and "none" in words else words


def _word(fact: Fact | None, facts: Key) -> str | None:
    return words.pop() if len(words := _words(fact, facts)) == 1 else None


def _likenesses(fact: Fact, facts: Key, *, is_filer: bool) -> set[str]:
    likeness = core_of if is_filer and not fact.pattern else without_punctuation
    return set(map(likeness, _words(fact, facts))) if fact.type == "text" else _words(fact, facts)


def _may_agree(own: set[str], other: set[str]) -> bool:
    return len(own) != 1 or not other or own <= other
