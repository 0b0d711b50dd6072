"""Facts that are worked out from others, as columns. It follows `logic.workings`."""

import math
from collections.abc import Callable, Mapping, Sequence

import polars as pl

from liquet.documents.distinct import per_distinct
from liquet.logic.facts import Fact
from liquet.logic.rules import Method, Methods
from liquet.logic.syntax import Formula, Table, Total, facts_in, walk
from liquet.logic.workings import NEGLIGIBLE, Worked, contradictions, work_out
from liquet.screening.registers.columns.cells import FactCells, Key, in_columns, read_from, sources_of
from liquet.screening.registers.columns.plan import Plan
from liquet.screening.registers.columns.spans import Bounds, Span


def families(methods: Methods) -> list[Methods]:
    """Those that have no fact in common are apart, so that few distinct dates are not split by many amounts."""
    groups: list[set[Fact]] = []
    for fact, own in methods.items():
        joined = {fact, *(part for each in own for part in facts_in(each.term))}
        joined = joined.union(*(each for each in groups if each & joined))
        groups = [*(each for each in groups if not each & joined), joined]
    return [{fact: own for fact, own in methods.items() if fact in group} for group in groups]


class Family:
    """A row of plain figures is worked out by expression. Any other goes to `logic`, once for each distinct one."""

    def __init__(self, methods: Methods, cells: Mapping[Fact, FactCells]) -> None:
        self.methods = methods
        parts = (part for own in methods.values() for each in own for part in facts_in(each.term))
        self.cells = [cells[each] for each in dict.fromkeys([*methods, *parts])]
        self.has_alternatives: dict[Fact, pl.Expr] = {}
        self.flags: dict[Fact, str] = {}  # the names of their columns

    def add_to(self, plan: Plan, known: dict[Fact, Span], span_of: Callable[[Formula], Span]) -> None:
        """`known` has each fact's span, which `span_of` reads. Those of the facts that are worked out are replaced."""
        if any(isinstance(e, Table | Total) for own in self.methods.values() for one in own for e in walk(one.term)):
            unsure = pl.lit(True)
        else:
            unsure = self._by_expression(plan, known, span_of)
        quiet = (pl.lit(False), pl.lit(None, pl.String))
        guesses = [e for fact in self.methods for e in (known[fact].low, known[fact].high, known[fact].size, *quiet)]
        made = iter(plan.let_unless(guesses, unsure, self._ask_logic))
        for fact in self.methods:
            known[fact] = Span(next(made), next(made), next(made))
            self.has_alternatives[fact], self.flags[fact] = next(made), next(made).meta.output_name()

    def _by_expression(self, plan: Plan, known: dict[Fact, Span], span_of: Callable[[Formula], Span]) -> pl.Expr:
        """One pass over the facts. Returns where that may not be what `logic` makes of the row."""
        doubts = [~(_is_silent(each.span) | _is_figure(each.span)) for each in self.cells]
        was_silent = {fact: plan.let(_is_silent(known[fact])) for fact in self.methods}

        def applies(method: Method) -> pl.Expr:
            return plan.let(pl.all_horizontal(~_is_silent(known[each]) for each in facts_in(method.term)))

        for fact, own in self.methods.items():
            for method in own:
                takes, found = plan.let(_is_silent(known[fact]) & applies(method)), span_of(method.term).kept(plan)
                doubts.append(plan.let(takes & ~(_is_figure(found) & found.is_surely_within(fact.plausible))))
                known[fact] = found.where(takes, known[fact]).kept(plan)
        for fact, own in self.methods.items():
            for method in own:
                is_contradicted = ~was_silent[fact] & ~_surely_agree(known[fact], span_of(method.term), plan)
                doubts.append(plan.let(applies(method) & (_is_silent(known[fact]) | is_contradicted)))
        return pl.any_horizontal(doubts)

    def _ask_logic(self, frame: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
        names = sources_of(self.cells)

        def exactly(key: Key) -> Sequence[object]:
            worked = work_out(self.methods, read_from(self.cells, dict(zip(names, key, strict=True))))
            flags = contradictions(self.methods, worked)
            return [each for fact in self.methods for each in _columns(fact, worked, flags.get(fact.name))]

        kinds = (pl.Float64, pl.Float64, pl.Float64, pl.Boolean, pl.String) * len(self.methods)
        schema = {str(at): kind for at, kind in enumerate(kinds)}
        return per_distinct(pl.DataFrame([frame[name][rows] for name in names]), exactly, schema)


def _columns(fact: Fact, worked: Worked, flag: str | None) -> tuple[object, ...]:
    return *in_columns(fact, worked.facts), len(worked.facts.get(fact.name, ())) > 1, flag


def _is_silent(span: Span) -> pl.Expr:
    return (span.low == -math.inf) & (span.high == math.inf)


def _is_figure(span: Span) -> pl.Expr:
    return ((span.low == span.high) & ((span.size == 0) | span.size.is_between(1e-60, 1e60))).fill_null(False)


def _surely_agree(given: Span, worked: Span, plan: Plan) -> pl.Expr:
    gap, margin = Bounds.of(given - worked, plan), given.low.abs() * (float(NEGLIGIBLE) / 2)
    return ((gap.low[0] >= -margin) & (gap.high[1] <= margin)).fill_null(False)
