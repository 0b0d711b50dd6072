"""Which parts of a test gave it its outcome, and which facts could still change it."""

from collections.abc import Iterator

from liquet.logic.evaluate import NOT_MET, OPEN, amounts, branches, is_out_of_scope, live_rows, truth
from liquet.logic.facts import Fact
from liquet.logic.filings import days_of, sure_word
from liquet.logic.possible import Facts, Range, Rows
from liquet.logic.syntax import (
    Across,
    Among,
    Arithmetic,
    Compare,
    Condition,
    Each,
    Formula,
    IfThen,
    Includes,
    Leaf,
    Needs,
    Not,
    Scoped,
    Table,
    Term,
    Test,
    Total,
    Worded,
    facts_in,
    totals_in,
)


def causes(test: Test, facts: Facts) -> list[Test]:
    """The children that have the same outcome as their parent."""
    outcome = truth(test, facts)
    match test:
        case Needs(_, tests):
            return [each for each in tests if truth(each, facts) is outcome]
        case Not(inner) | Worded(_, inner) | Condition(_, _, inner):
            return [inner]
        case IfThen(given):
            taken = [branch for branch in branches(test, facts) if branch and truth(branch, facts) is outcome]
            undecided = outcome is OPEN and truth(given, facts) is OPEN
            return [given, *taken] if undecided or not taken else taken
        case Scoped(scope, _) if truth(scope, facts) is NOT_MET:
            return [scope]
        case Scoped(scope, inner):
            return [each for each in (scope, inner) if truth(each, facts) is outcome]
        case _:
            return []


def conditions_reached(test: Test, facts: Facts) -> Iterator[Condition]:
    if isinstance(test, Condition):
        yield test
    else:
        for cause in causes(test, facts):
            yield from conditions_reached(cause, facts)


def leaves_reached(test: Test, facts: Facts) -> Iterator[Leaf]:
    if isinstance(test, Leaf):
        yield test
    for cause in causes(test, facts):
        yield from leaves_reached(cause, facts)


def open_facts(test: Test, facts: Facts) -> list[Fact]:
    """What to ask for, to settle an open test."""
    found = []
    for leaf in () if is_out_of_scope(test, facts) else leaves_reached(test, facts):
        match leaf:
            case Among(fact) | Includes(fact):
                found.append(fact)
            case Compare(subject, _, limit):
                found += (own := [*unsettled(subject, facts), *unsettled(limit, facts)])
                # With nothing unsettled here or in another filing, a formula divides by zero: a fact of it is wrong.
                if not (own or any(_is_rest_open(each, facts) for each in totals_in(leaf))):
                    found += facts_in(leaf)
            case Each(_, records):
                found += _unsettled_around(leaf, records, facts)
    return list(dict.fromkeys(found))


def unsettled(formula: Formula, facts: Facts) -> Iterator[Fact]:
    first, *others = amounts(formula, facts)
    if first.is_point and not others:
        return
    match formula:
        case Fact():
            yield formula
        case Across() if _is_rest_open(formula, facts):
            yield from unsettled(formula.formula, facts)
            yield from _unplaced(formula, facts)
        case Term(_, inner):
            yield from unsettled(inner, facts)
        case Arithmetic(_, left, right):
            yield from (*unsettled(left, facts), *unsettled(right, facts))
        case Table():
            for when, value in live_rows(formula, facts):
                if when and truth(when, facts) is OPEN:
                    yield from open_facts(when, facts)
                yield from unsettled(value, facts)
        case Total(_, records):
            yield from _unsettled_around(formula, records, facts)


def _unsettled_around(node: Each | Total, records: Fact, facts: Facts) -> list[Fact]:
    """The list, if it or a field that matters is unsettled, and any unsettled fact from outside it."""
    lists = facts.get(records.name, ())
    if len(lists) != 1 or not isinstance(rows := lists[0], Rows) or rows.partial:
        return [fact for fact in facts_in(node) if fact is records or not _has_one_value(fact, facts)]
    found: list[Fact] = []
    for row in rows.known:
        seen = {**facts, **row}
        test = node.test if isinstance(node, Each) else node.where
        outcome = truth(test, seen) if test else None
        if test and outcome is OPEN:
            found += open_facts(test, seen)
        if isinstance(node, Total) and outcome is not NOT_MET:
            found += unsettled(node.each, seen)
    return [records if fact in records.fields else fact for fact in found]


def _is_rest_open(total: Across, facts: Facts) -> bool:
    return any(isinstance(e, Range) and (e.low is None or e.low != e.high) for e in facts.get(total.rest, ()))


def _unplaced(total: Across, facts: Facts) -> Iterator[Fact]:
    """This filing's own facts that leave it open which others count with it."""
    yield from (each for each in total.alike if sure_word(each, facts) is None)
    if total.window and len(set(days_of(total.window, facts))) > 1:
        yield total.window.dated


def _has_one_value(fact: Fact, facts: Facts) -> bool:
    if fact.type in ("number", "date"):
        return not any(unsettled(fact, facts))
    values = facts.get(fact.name, ())
    return len(values) == 1 and not getattr(values[0], "partial", False)
