"""A test is met if every value that the facts could have passes it, not met if none does, and open otherwise."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from enum import StrEnum
from fractions import Fraction

from liquet.logic.facts import Fact
from liquet.logic.intervals import (
    ANYTHING,
    ZERO,
    Interval,
    add_days,
    add_months,
    end_of,
    higher,
    hull,
    lower,
    months_between,
)
from liquet.logic.possible import Facts, Members, Possible, Range, Rows, Value
from liquet.logic.syntax import (
    Across,
    Among,
    Arithmetic,
    Compare,
    Comparison,
    Condition,
    Constant,
    Each,
    Formula,
    IfThen,
    Includes,
    Listing,
    Needs,
    Not,
    Operator,
    Scoped,
    Table,
    Term,
    Test,
    Total,
    Worded,
    facts_in,
    fold,
    may_be_negative,
)


class Truth(StrEnum):
    MET = "MET"
    NOT_MET = "NOT_MET"
    OPEN = "OPEN"

    def negated(self) -> "Truth":
        return NOT_MET if self is MET else MET if self is NOT_MET else OPEN


MET, NOT_MET, OPEN = Truth.MET, Truth.NOT_MET, Truth.OPEN

_OPERATORS: dict[Operator, Callable[[Interval, Interval], Interval]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "min": lower,
    "max": higher,
    "+days": add_days,
    "+months": add_months,
    "months": months_between,
    "end of": end_of,
}
_ZERO_OR_MORE = Interval(Fraction(0), math.inf, high_open=True)
_MOST_ALTERNATIVES = 64  # past this, an amount's alternatives are taken as one range


class CachedFacts(dict[str, Possible]):
    """Facts that will not change, so that each test of them is worked out once."""

    def __init__(self, facts: Facts) -> None:
        super().__init__(facts)
        self.truths: dict[int, tuple[Test, Truth]] = {}


def truth(test: Test, facts: Facts) -> Truth:
    if not isinstance(facts, CachedFacts):
        return _truth(test, facts)
    if id(test) not in facts.truths:
        facts.truths[id(test)] = test, _truth(test, facts)
    return facts.truths[id(test)][1]


def _truth(test: Test, facts: Facts) -> Truth:
    match test:
        case Among(fact) | Includes(fact) | Each(_, fact):
            return _agreed(_passes(test, value, facts) for value in facts.get(fact.name, ()))
        case Compare(subject, comparison, limit):
            limits = amounts(limit, facts)
            return _agreed(_compare(one, comparison, other) for one in amounts(subject, facts) for other in limits)
        case Needs(count, tests):
            return _needs(count, [truth(each, facts) for each in tests])
        case Not(inner):
            return truth(inner, facts).negated()
        case IfThen():
            return _agreed(truth(branch, facts) if branch else MET for branch in branches(test, facts))
        case Worded(_, inner):
            return truth(inner, facts)
        case Condition(_, _, inner):
            return _case_by_case(inner, facts)
        case Scoped(scope, inner):
            return truth(inner, facts) if truth(scope, facts) is MET else OPEN


def is_out_of_scope(test: Test, facts: Facts) -> bool:
    return isinstance(test, Scoped) and truth(test.scope, facts) is NOT_MET


def amounts(formula: Formula, facts: Facts) -> tuple[Interval, ...]:
    """Alternatives, of which one holds the true amount."""
    match formula:
        case Constant(value):
            return (Interval.of(value),)
        case Fact(name):
            stated = (each for each in facts.get(name, ()) if isinstance(each, Fraction | date | Range))
            return tuple(map(Interval.of, stated)) or (ANYTHING,)
        case Across() if formula.rest in facts:
            (rest,) = (Interval.of(each) for each in facts[formula.rest] if isinstance(each, Range))
            return _few(each + rest for each in summands(formula.formula, facts))
        case Term(_, inner):
            return amounts(inner, facts)
        case Arithmetic(sign, left, right):
            others = amounts(right, facts)
            return _few(_OPERATORS[sign](one, other) for one in amounts(left, facts) for other in others)
        case Table():
            return _few(each for _, value in live_rows(formula, facts) for each in amounts(value, facts))
        case Total(_, records):
            lists = facts.get(records.name, ())
            return _few(_total(formula, rows, facts) for rows in lists if isinstance(rows, Rows)) or (ANYTHING,)


def summands(formula: Formula, facts: Facts) -> Iterator[Interval]:
    """Its amounts in a sum, where one with no lower end starts at zero, unless such an amount can be negative."""
    for each in amounts(formula, facts):
        starts_at_zero = isinstance(each.low, float) and each.high > 0 and not may_be_negative(formula)
        yield Interval(Fraction(0), each.high, high_open=each.high_open) if starts_at_zero else each


def branches(test: IfThen, facts: Facts) -> tuple[Test | None, ...]:
    """The branches that could apply."""
    given = truth(test.given, facts)
    return (test.then,) if given is MET else (test.otherwise,) if given is NOT_MET else (test.then, test.otherwise)


def live_rows(table: Table, facts: Facts) -> Iterator[tuple[Test | None, Formula]]:
    """The rows that could apply."""
    for when, value in table.rows:
        applies = truth(when, facts)
        if applies is not NOT_MET:
            yield when, value
        if applies is MET:
            return
    yield None, table.otherwise


def _case_by_case(test: Test, facts: Facts) -> Truth:
    """A fact that appears twice has the same value in both places, so "road or rail" meets "by road, or by rail"."""
    result = truth(test, facts)
    if result is OPEN and not isinstance(test, Among | Includes):
        for fact in facts_in(test):
            if len(values := facts.get(fact.name, ())) > 1:
                return _agreed(_case_by_case(test, {**facts, fact.name: (value,)}) for value in values)
    return result


def _passes(test: Among | Includes | Each, value: Value, facts: Facts) -> Truth:
    match test, value:
        case Among(_, values, wanted), str() | bool():
            keys = values.keys if isinstance(values, Listing) else map(fold, values)
            return MET if (fold(value) in keys) == wanted else NOT_MET
        case Includes(_, listing, wanted, how), Members(known, partial):
            held = set(map(fold, known))
            if how == "only":
                return NOT_MET if held - listing.keys else OPEN if partial else MET
            is_shown = listing.keys <= held if how == "all" else not held.isdisjoint(listing.keys)
            found = MET if is_shown else OPEN if partial else NOT_MET
            return found if wanted else found.negated()
        case Each(quantifier, _, inner), Rows(known_rows, partial):
            results = [_case_by_case(inner, {**facts, **row}) for row in known_rows] + [OPEN] * partial
            found = _needs(len(results) if quantifier == "every" else 1, results)
            return found.negated() if quantifier == "none" else found
    raise TypeError(f"{value!r} is not a value for this test")


def _compare(one: Interval, comparison: Comparison, other: Interval) -> Truth:
    if comparison == "is":
        return NOT_MET if not one.meets(other) else MET if one.is_point and other.is_point else OPEN
    low, high = (one, other) if comparison in ("at_most", "less_than") else (other, one)
    or_equal = comparison in ("at_most", "at_least")
    return MET if low.below(high, or_equal=or_equal) else NOT_MET if high.below(low, or_equal=not or_equal) else OPEN


def _total(total: Total, rows: Rows, facts: Facts) -> Interval:
    result = ZERO if not rows.partial else ANYTHING if may_be_negative(total.each) else _ZERO_OR_MORE
    for row in rows.known:
        seen = {**facts, **row}
        counts = _case_by_case(total.where, seen) if total.where else MET
        if counts is not NOT_MET:
            amount = hull(*summands(total.each, seen))
            result += amount if counts is MET else hull(amount, ZERO)
    return result


def _needs(count: int, results: list[Truth]) -> Truth:
    if results.count(MET) >= count:
        return MET
    return NOT_MET if len(results) - results.count(NOT_MET) < count else OPEN


def _agreed(results: Iterable[Truth]) -> Truth:
    each = iter(results)
    first = next(each, OPEN)
    return first if first is not OPEN and all(other is first for other in each) else OPEN


def _few(intervals: Iterable[Interval]) -> tuple[Interval, ...]:
    distinct = tuple(dict.fromkeys(intervals))
    return distinct if len(distinct) <= _MOST_ALTERNATIVES else (hull(*distinct),)
