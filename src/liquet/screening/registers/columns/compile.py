"""Tests as expressions. It follows `logic.evaluate`, with null for a test that is open."""

import operator
from collections.abc import Mapping
from datetime import date
from functools import partial

import polars as pl

from liquet.documents.distinct import per_distinct
from liquet.logic.decide import with_effective_date
from liquet.logic.evaluate import amounts, truth
from liquet.logic.facts import Fact
from liquet.logic.intervals import ANYTHING, Interval
from liquet.logic.rules import Schedule
from liquet.logic.syntax import (
    EFFECTIVE_DATE,
    Across,
    Among,
    Arithmetic,
    Compare,
    Condition,
    Constant,
    Each,
    Formula,
    IfThen,
    Includes,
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
from liquet.logic.totals import with_amounts
from liquet.logic.workings import work_out
from liquet.screening.registers.columns import spans
from liquet.screening.registers.columns.cells import KLEENE, FactCells, Key, read_from, sources_of
from liquet.screening.registers.columns.plan import Plan
from liquet.screening.registers.columns.spans import UNSURE, Bounds, Span
from liquet.screening.registers.columns.totals import exact_rest, with_rest
from liquet.screening.registers.columns.workings import Family, families

_SHIFTS = range(-5000, 5000)  # whole days or months, which keep a date inside the calendar


class Compiler:
    def __init__(
        self, schedule: Schedule, cells: Mapping[Fact, FactCells], as_of: date | None, plan: Plan, together: bool
    ) -> None:
        self.plan, self._together = plan, together
        self._schedule, self._as_of, self._cells = schedule, as_of, cells
        self._dating = None if as_of else schedule.effective_date
        self._truths: dict[Test, pl.Expr] = {}
        self._bounded: dict[Formula, Bounds] = {}
        self._spans = {fact: each.span for fact, each in cells.items() if fact.type in ("number", "date")}
        self._has_alternatives = {fact: each.has_alternatives for fact, each in cells.items()}
        self._families = [Family(each, cells) for each in families(schedule.worked_out)]
        flags: dict[Fact, str] = {}
        for family in self._families:
            family.add_to(plan, self._spans, self._span)
            self._has_alternatives |= family.has_alternatives
            flags |= family.flags
        self.flags = [flags[fact] for fact in schedule.worked_out]  # the columns of contradictions

    def truth(self, test: Test) -> pl.Expr:
        if test not in self._truths:
            self._truths[test] = self._truth(test)
        return self._truths[test]

    def _truth(self, test: Test) -> pl.Expr:
        match test:
            case Among(fact) | Includes(fact):
                return self._cells[fact].passes(test)
            case Each(_, records):  # no cell holds a list of records, but an attestation may
                unknown = self.plan.let(pl.lit(None, pl.Boolean))
                if not self._cells[records].is_attested:
                    return unknown
                return self.plan.let_unless([unknown], pl.lit(True), partial(self._ask_logic, test))[0]
            case Compare(subject, comparison, limit):
                guess, unsure = spans.compare(self._bounds(subject), comparison, self._bounds(limit), self.plan)
                return self.plan.let_unless([guess], unsure, partial(self._ask_logic, test))[0]
            case Needs(count, tests):
                return self.plan.let(_needs(count, [self.truth(each) for each in tests]))
            case Not(inner):
                return ~self.truth(inner)
            case Scoped(scope, inner):
                return self.plan.let(pl.when(self.truth(scope)).then(self.truth(inner)))
            case IfThen():
                given, then = self.truth(test.given), self.truth(test.then)
                otherwise = self.truth(test.otherwise) if test.otherwise else pl.lit(True)
                return self.plan.let(pl.when(given).then(then).when(~given | (then == otherwise)).then(otherwise))
            case Worded(_, inner) | Condition(_, _, Among() | Includes() as inner):
                return self.truth(inner)
            case Condition(_, _, inner):  # a fact that has alternatives is tried case by case
                split = pl.any_horizontal(False, *(self._has_alternatives[each] for each in self._facts_in(test)))
                guess = self.truth(inner)
                return self.plan.let_unless([guess], guess.is_null() & split, partial(self._ask_logic, test))[0]

    def _bounds(self, term: Term) -> Bounds:
        if term.formula not in self._bounded:
            self._bounded[term.formula] = Bounds.of(self._span(term), self.plan)
        return self._bounded[term.formula]

    def _span(self, formula: Formula) -> Span:
        match formula:
            case Constant(value):
                return Span.of(Interval.of(value))
            case Fact() if formula in self._spans:
                return self._spans[formula]
            case Fact() if self._dating:
                return self._spans[self._dating]
            case Fact() if self._as_of:
                return Span.of(Interval.of(self._as_of))
            case Total(_, records) if self._cells[records].is_attested:
                return UNSURE
            case Fact() | Total():
                return Span.of(ANYTHING)
            case Across() if self._together:
                return with_rest(formula, self._span(formula.formula)).kept(self.plan)
            case Term(_, inner):
                return self._span(inner)
            case Table():
                return self._table(formula).kept(self.plan)
            case Arithmetic():
                return self._arithmetic(formula).kept(self.plan)

    def _arithmetic(self, formula: Arithmetic) -> Span:
        left = self._span(formula.left)
        if formula.operator in ("+days", "+months"):
            count, *others = amounts(formula.right, {})  # a point only if no fact matters
            if others or not count.is_point or count.low not in _SHIFTS:
                return UNSURE
            return left.later(int(count.low), "d" if formula.operator == "+days" else "mo")
        if formula.operator == "months":
            return UNSURE
        right = self._span(formula.right)
        match formula.operator:
            case "/":
                return left.over(right, self.plan)
            case "min":
                return left.lower(right)
            case "max":
                return -(-left).lower(-right)
            case sign:
                result: Span = {"+": operator.add, "-": operator.sub, "*": operator.mul}[sign](left, right)
                return result

    def _table(self, table: Table) -> Span:
        tests = [*(self.truth(when) for when, _ in table.rows), pl.lit(True)]
        first_met = self.plan.let(pl.min_horizontal(pl.when(test).then(at) for at, test in enumerate(tests)))
        lives = [self.plan.let((first_met >= at) & test.fill_null(True)) for at, test in enumerate(tests)]
        values = [*(value for _, value in table.rows), table.otherwise]
        return spans.hull(list(zip(lives, map(self._span, values), strict=True)))

    def _facts_in(self, test: Test) -> list[Fact]:
        real = (self._dating if each is EFFECTIVE_DATE else each for each in facts_in(test))
        return list(dict.fromkeys(each for each in real if each))

    def _ask_logic(self, test: Test, frame: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
        tested = self._facts_in(test)
        working = [each for each in self._families if not each.methods.keys().isdisjoint(tested)]
        methods = {fact: own for each in working for fact, own in each.methods.items()}
        used = list(dict.fromkeys([*(self._cells[e] for e in tested), *(e for one in working for e in one.cells)]))
        totals = totals_in(test) if self._together else ()
        names = [*sources_of(used), *(each.rest for each in totals)]

        def exactly(key: Key) -> list[bool | None]:
            row = dict(zip(names, key, strict=True))
            facts = work_out(methods, read_from(used, row)).facts
            facts = with_amounts(facts, ((each, exact_rest(str(row[each.rest]))) for each in totals))
            return [KLEENE[truth(test, with_effective_date(self._schedule, facts, self._as_of))]]

        return per_distinct(pl.DataFrame([frame[name][rows] for name in names]), exactly, {"truth": pl.Boolean})


def _needs(count: int, truths: list[pl.Expr]) -> pl.Expr:
    if count in (1, len(truths)):
        return pl.any_horizontal(truths) if count == 1 else pl.all_horizontal(truths)
    met, failed = pl.sum_horizontal(truths), pl.sum_horizontal(~each for each in truths)
    return pl.when(met >= count).then(True).when(failed > len(truths) - count).then(False)
