"""What other filings add to each filing's totals, without comparing every pair.

A filing that may count widens a total: by its amount above zero at the top, and below zero at the bottom. One that
surely counts moves the other end as well. Each of the two is a running sum, over filings that are alike.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain, islice, product
from typing import NamedTuple, TypeAlias

from liquet.logic.evaluate import MET, NOT_MET, summands, truth
from liquet.logic.filings import Amendments, Days, Filing, days_of, likely_filers, likely_words, sure_word
from liquet.logic.intervals import Interval, add_months, hull
from liquet.logic.possible import Facts
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Across, Window
from liquet.logic.totals import Counted, Others

MOST_LISTED = 100  # in one record. A filer with n filings would otherwise have n² lines.

Words: TypeAlias = tuple[str | None, ...]


class _Sum(NamedTuple):
    filings: int = 0
    low: Fraction | int = 0
    high: Fraction | int = 0
    bottomless: int = 0
    topless: int = 0

    def plus(self, other: "_Sum") -> "_Sum":
        (a, b, c, d, e), (f, g, h, i, j) = self, other
        return _Sum(a + f, b + g if g else b, c + h if h else c, d + i, e + j)

    def less(self, other: "_Sum") -> "_Sum":
        (a, b, c, d, e), (f, g, h, i, j) = self, other
        return _Sum(a - f, b - g if g else b, c - h if h else c, d - i, e - j)


_NOTHING = _Sum()


class _Entry(NamedTuple):
    sure: Words  # None for each fact that is open
    likely: tuple[tuple[str, ...], ...]
    days: Days
    amount: Interval | None  # None if it adds to no other filing's total
    is_firm: bool  # nothing of its own keeps it from surely counting


class FilingSums:
    """Filings are known by their places in the sequence."""

    def __init__(self, schedule: Schedule, filings: Sequence[Filing]) -> None:
        assert schedule.filings
        self._names, self._amendments = [each.name for each in filings], Amendments(schedule.filings, filings)
        self._books = {each.name: _Book(each, filings, self._amendments) for each in schedule.totals}

    def amount(self, total: Across, at: int) -> Interval:
        return _interval(self._books[total.name].beside(at))

    def others(self, at: int) -> dict[str, Others]:
        """For `decide`."""
        replaces, latest = self._name(self._amendments.replaces.get(at)), self._name(self._amendments.latest.get(at))
        found = {}
        for name, book in self._books.items():
            whole = book.beside(at)
            listed = tuple(
                Counted(self._names[other], amount, is_sure, self._name(self._amendments.replaces.get(other)))
                for other, amount, is_sure in islice(book.counted(at), min(whole.filings, MOST_LISTED))
            )
            unlisted = whole.filings - len(listed)
            found[name] = Others(_interval(whole), len(self._names), listed, unlisted, replaces, latest)
        return found

    def _name(self, at: int | None) -> str | None:
        return None if at is None else self._names[at]


class _Run:
    """Filings that are alike, by date."""

    def __init__(self, members: Iterable[tuple[int, Days, _Sum]]) -> None:
        self._places, sums = defaultdict[Days, list[int]](list), dict[Days, _Sum]()
        for at, days, own in members:
            self._places[days].append(at)
            sums[days] = sums[days].plus(own) if days in sums else own
        self._days = sorted(first for first, last in sums if first == last)
        self._running = list(accumulate((sums[day, day] for day in self._days), _Sum.plus, initial=_NOTHING))
        self._vague = {days: own for days, own in sums.items() if days[0] != days[1]}

    def total(self, window: Days, *, wholly: bool) -> _Sum:
        start, end = self._slice(window)
        found = self._running[end].less(self._running[start]) if start < end else _NOTHING
        for days, own in self._vague.items():
            if _is_in(days, window, wholly=wholly):
                found = found.plus(own)
        return found

    def places(self, window: Days, *, wholly: bool) -> Iterator[int]:
        exact = ((self._days[at],) * 2 for at in range(*self._slice(window)))
        vague = (days for days in self._vague if _is_in(days, window, wholly=wholly))
        return (at for days in chain(exact, vague) for at in self._places[days])

    def _slice(self, window: Days) -> tuple[int, int]:
        return bisect_left(self._days, window[0]), bisect_right(self._days, window[1])


class _Book:
    """One total."""

    def __init__(self, total: Across, filings: Sequence[Filing], amendments: Amendments) -> None:
        self._window, self._latest = total.window, amendments.latest
        self._entries = [
            _entry(total, each.facts, is_gone=at in amendments.gone, is_doubtful=at in amendments.doubtful)
            for at, each in enumerate(filings)
        ]
        self._adding = {at: (e, *_parts(e.amount)) for at, e in enumerate(self._entries) if e.amount}
        firm = ((e.sure, (at, e.days, sure)) for at, (e, _, sure) in self._adding.items() if e.is_firm)
        self._sure, self._likely = _runs(firm), dict[tuple[int, ...], dict[Words, _Run]]()

    def beside(self, at: int) -> _Sum:
        entry = self._entries[at]
        wide, narrow = _windows(self._window, entry.days)
        found = run.total(narrow, wholly=True) if (run := self._sure.get(entry.sure)) else _NOTHING
        for each in self._likely_runs(entry):
            found = found.plus(each.total(wide, wholly=False))
        for version in self._versions(at) & self._adding.keys():
            other, likely, sure = self._adding[version]
            if _may_be_alike(entry, other) and _is_in(other.days, wide, wholly=False):
                found = found.less(likely.plus(sure) if _surely_counts(entry, other, narrow) else likely)
        return found

    def counted(self, at: int) -> Iterator[tuple[int, Interval, bool]]:
        """Those that surely count come first."""
        entry, seen = self._entries[at], self._versions(at)
        wide, narrow = _windows(self._window, entry.days)
        sure = run.places(narrow, wholly=True) if (run := self._sure.get(entry.sure)) else ()
        likely = (other for each in self._likely_runs(entry) for other in each.places(wide, wholly=False))
        for is_sure, places in ((True, sure), (False, likely)):
            for other in places:
                if other not in seen and (amount := self._entries[other].amount):
                    seen.add(other)
                    yield other, amount, is_sure

    def _versions(self, at: int) -> set[int]:
        """A filing that was replaced is counted in its own total, in place of the one that replaced it."""
        return {at, self._latest.get(at, at)}

    def _likely_runs(self, entry: _Entry) -> list[_Run]:
        """No filing is in two of them."""
        known = tuple(at for at, words in enumerate(entry.likely) if len(words) == 1)
        if known not in self._likely:
            self._likely[known] = _runs(
                (words, (at, other.days, likely))
                for at, (other, likely, _) in self._adding.items()
                for words in product(*(other.likely[each] or (None,) for each in known))
            )
        runs = self._likely[known]
        return [runs[words] for words in product(*((entry.likely[at][0], None) for at in known)) if words in runs]


def _entry(total: Across, facts: Facts, *, is_gone: bool, is_doubtful: bool) -> _Entry:
    sure = tuple(sure_word(each, facts) for each in total.alike)
    counts = NOT_MET if is_gone else truth(total.where, facts) if total.where else MET
    amount = None if counts is NOT_MET else hull(*summands(total.each, facts))
    filer, *per = total.alike
    likely = (likely_filers(filer, facts), *(likely_words(each, facts) for each in per))
    is_firm = counts is MET and not is_doubtful and None not in sure
    return _Entry(sure, likely, days_of(total.window, facts), amount, is_firm)


def _parts(amount: Interval) -> tuple[_Sum, _Sum]:
    """What it adds if it may count, and what more if it surely does."""
    low, high = (
        0 if isinstance(e, float) else e.numerator if e.denominator == 1 else e for e in (amount.low, amount.high)
    )
    bottomless, topless = isinstance(amount.low, float), isinstance(amount.high, float)
    return _Sum(1, min(low, 0), max(high, 0), bottomless, topless), _Sum(0, max(low, 0), min(high, 0))


def _interval(found: _Sum) -> Interval:
    low, high = (
        -math.inf if found.bottomless else Fraction(found.low),
        math.inf if found.topless else Fraction(found.high),
    )
    return Interval(low, high, bool(found.bottomless), bool(found.topless))


def _runs(members: Iterable[tuple[Words, tuple[int, Days, _Sum]]]) -> dict[Words, _Run]:
    alike = defaultdict[Words, list[tuple[int, Days, _Sum]]](list)
    for words, member in members:
        alike[words].append(member)
    return {words: _Run(each) for words, each in alike.items()}


def _windows(window: Window | None, days: Days) -> tuple[Days, Days]:
    """The days that may be in a filing's window, and those that surely are."""
    first, last = days
    return (_opens(window, first), last), (_opens(window, last), first)


@lru_cache(10_000)
def _opens(window: Window | None, day: float) -> float:
    if not window or not window.is_rolling or math.isinf(day):
        return day
    before = add_months(Interval.of(Fraction(day)), Interval.of(Fraction(-window.months)))
    return int(before.low) - window.days + 1


def _is_in(days: Days, window: Days, *, wholly: bool) -> bool:
    first, last = days if wholly else days[::-1]
    return window[0] <= first and last <= window[1]


def _may_be_alike(entry: _Entry, other: _Entry) -> bool:
    pairs = zip(entry.likely, other.likely, strict=True)
    return all(len(mine) != 1 or not theirs or mine[0] in theirs for mine, theirs in pairs)


def _surely_counts(entry: _Entry, other: _Entry, narrow: Days) -> bool:
    return other.is_firm and other.sure == entry.sure and _is_in(other.days, narrow, wholly=True)
