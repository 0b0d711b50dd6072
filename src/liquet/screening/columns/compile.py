"""Tests as expressions. It follows `logic.evaluate`, with null for a test that is open."""

import operator
from collections.abc import Mapping
from datetime import date
from functools import partial

import polars as pl

from liquet.documents.frames.distinct import per_distinct
from liquet.logic.decide import with_effective_date
from liquet.logic.evaluate import amounts, truth
from liquet.logic.facts import Fact
from liquet.logic.intervals import ANYTHING, Interval
from liquet.logic.rules import Schedule
from liquet.logic.syntax import (
    EFFECTIVE_DATE,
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
    Table,
    Term,
    Test,
    Total,
    Worded,
    facts_in,
)
from liquet.screening.columns import spans
from liquet.screening.columns.cells import ATTESTED, KLEENE, FactCells, Key
from liquet.screening.columns.plan import Plan
from liquet.screening.columns.spans import UNSURE, Bounds, Span

_SHIFTS = range(-5000, 5000)  # whole days or months, which keep a date inside the calendar


class Compiler:
    def __init__(self, schedule: Schedule, cells: Mapping[Fact, FactCells], as_of: date | None, plan: Plan) -> None:
        self.plan = plan
        self._schedule, self._as_of, self._cells = schedule, as_of, dict(cells)
        if schedule.effective_date and not as_of:
            self._cells[EFFECTIVE_DATE] = cells[schedule.effective_date]
        self._truths: dict[Test, pl.Expr] = {}
        self._bounded: dict[Formula, Bounds] = {}

    def truth(self, test: Test) -> pl.Expr:
        if test not in self._truths:
            self._truths[test] = self._truth(test)
        return self._truths[test]

    def _truth(self, test: Test) -> pl.Expr:
        match test:
            case Among(fact) | Includes(fact):
                return self._cells[fact].passes(test)
            case Each():  # no cell holds a list of records
                return self.plan.let(pl.lit(None, pl.Boolean))
            case Compare(subject, comparison, limit):
                guess, unsure = spans.compare(self._bounds(subject), comparison, self._bounds(limit), self.plan)
                return self.plan.let_unless([guess], unsure, partial(self._ask_logic, test))[0]
            case Needs(count, tests):
                return self.plan.let(_needs(count, [self.truth(each) for each in tests]))
            case Not(inner):
                return ~self.truth(inner)
            case IfThen():
                given, then = self.truth(test.given), self.truth(test.then)
                otherwise = self.truth(test.otherwise) if test.otherwise else pl.lit(True)
                return self.plan.let(pl.when(given).then(then).when(~given | (then == otherwise)).then(otherwise))
            case Worded(_, inner) | Condition(_, _, Among() | Includes() as inner):
                return self.truth(inner)
            case Condition(_, _, inner):  # a fact that has alternatives is tried case by case
                split = pl.any_horizontal(False, *(each.has_alternatives for each in self._read_by(test)))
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
            case Fact() if formula in self._cells:
                return self._cells[formula].span
            case Fact() if self._as_of:
                return Span.of(Interval.of(self._as_of))
            case Fact() | Total():
                return Span.of(ANYTHING)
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

    def _read_by(self, test: Test) -> list[FactCells]:
        return list(dict.fromkeys(self._cells[fact] for fact in facts_in(test) if fact in self._cells))

    def _ask_logic(self, test: Test, frame: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
        used = self._read_by(test)
        names = list(dict.fromkeys(name for each in used for name in each.sources)) or [ATTESTED]

        def exactly(key: Key) -> list[bool | None]:
            cell = dict(zip(names, key, strict=True))
            read = {each.fact.name: each.read(tuple(cell[name] for name in each.sources))[0] for each in used}
            facts = {name: possible for name, possible in read.items() if possible}
            return [KLEENE[truth(test, with_effective_date(self._schedule, facts, self._as_of))]]

        return per_distinct(pl.DataFrame([frame[name][rows] for name in names]), exactly, {"truth": pl.Boolean})


def _needs(count: int, truths: list[pl.Expr]) -> pl.Expr:
    if count in (1, len(truths)):
        return pl.any_horizontal(truths) if count == 1 else pl.all_horizontal(truths)
    met, failed = pl.sum_horizontal(truths), pl.sum_horizontal(~each for each in truths)
    return pl.when(met >= count).then(True).when(failed > len(truths) - count).then(False)
