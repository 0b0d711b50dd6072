"""`logic.intervals` in floating point, knowing when that is not good enough."""

import math
from dataclasses import dataclass
from datetime import date

import polars as pl

from liquet.logic.intervals import End, Interval
from liquet.logic.possible import Range
from liquet.logic.syntax import Comparison
from liquet.screening.registers.columns.plan import Plan

_SLACK = 1e-11  # a hundred thousand roundings
_EPOCH = date(1970, 1, 1).toordinal()


@dataclass(frozen=True, slots=True, eq=False)
class Span:
    """Each finite end is within `size * _SLACK` of the exact one. Where `size` is null, nothing is known of it."""

    low: pl.Expr
    high: pl.Expr
    size: pl.Expr
    gapped: bool = False  # whether it may stand for alternatives that have gaps between them

    @classmethod
    def of(cls, interval: Interval) -> "Span":
        low, high, size = (pl.lit(each, pl.Float64) for each in in_floats(interval))
        return cls(low, high, size)

    def kept(self, plan: Plan) -> "Span":
        return Span(plan.let(self.low), plan.let(self.high), plan.let(self.size), self.gapped)

    def where(self, test: pl.Expr, otherwise: "Span") -> "Span":
        pairs = ((self.low, otherwise.low), (self.high, otherwise.high), (self.size, otherwise.size))
        low, high, size = (pl.when(test).then(mine).otherwise(theirs) for mine, theirs in pairs)
        return Span(low, high, size, self.gapped or otherwise.gapped)

    def __neg__(self) -> "Span":
        return Span(-self.high, -self.low, self.size, self.gapped)

    def __add__(self, other: "Span") -> "Span":
        return self._beside(other, self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Span") -> "Span":
        return self + -other

    def __mul__(self, other: "Span") -> "Span":
        corners = [
            pl.when((mine == 0) | (theirs == 0)).then(0.0).otherwise(mine * theirs)
            for mine in (self.low, self.high)
            for theirs in (other.low, other.high)
        ]
        # Against an infinity, it matters which side of zero an end is on.
        unsure = (self._grazes_zero & other._is_endless) | (other._grazes_zero & self._is_endless)
        size = pl.when(~unsure).then(self.size * other.size)
        return Span(pl.min_horizontal(corners), pl.max_horizontal(corners), size, self.gapped or other.gapped)

    def over(self, other: "Span", plan: Plan) -> "Span":
        margin = other.size * math.sqrt(_SLACK)
        nearest = pl.when((other.low > margin) | (other.high < -margin)).then(
            pl.min_horizontal(other.low.abs(), other.high.abs())
        )
        quotient = self * Span(1 / other.high, 1 / other.low, other.size / nearest**2, other.gapped).kept(plan)
        anything = (other.low < -margin) & (other.high > margin) & (not other.gapped)
        return Span(
            pl.when(anything).then(-math.inf).otherwise(quotient.low),
            pl.when(anything).then(math.inf).otherwise(quotient.high),
            pl.when(anything).then(0.0).otherwise(quotient.size),
            quotient.gapped,
        )

    def lower(self, other: "Span") -> "Span":
        return self._beside(other, pl.min_horizontal(self.low, other.low), pl.min_horizontal(self.high, other.high))

    def later(self, count: int, unit: str) -> "Span":
        """For a date, whose ends are exact. The unit is "d" or "mo"."""

        def moved(end: pl.Expr) -> pl.Expr:
            day = (end - _EPOCH).cast(pl.Int32, strict=False).cast(pl.Date).dt.offset_by(f"{count}{unit}")
            return (day.cast(pl.Float64) + _EPOCH).fill_null(end)

        return Span(moved(self.low), moved(self.high), self.size, self.gapped)

    def is_surely_within(self, limits: Range | None) -> pl.Expr:
        if not limits:
            return pl.lit(True)
        outer = Span.of(Interval.of(limits))
        slack = pl.when(outer.size.is_not_null()).then(self.size * _SLACK)
        return ((self.low - slack > outer.low) & (self.high + slack < outer.high)).fill_null(False)

    @property
    def _is_endless(self) -> pl.Expr:
        return self.low.is_infinite() | self.high.is_infinite()

    @property
    def _grazes_zero(self) -> pl.Expr:
        return pl.min_horizontal(self.low.abs(), self.high.abs()) < self.size * _SLACK

    def _beside(self, other: "Span", low: pl.Expr, high: pl.Expr) -> "Span":
        return Span(low, high, self.size + other.size, self.gapped or other.gapped)


UNSURE = Span(pl.lit(0.0), pl.lit(0.0), pl.lit(None, pl.Float64))


def in_floats(interval: Interval) -> tuple[float, float, float | None]:
    """Its ends, and its size."""
    finite: list[End] = [abs(end) for end in (interval.low, interval.high) if not isinstance(end, float)]
    if any(end and not 1e-60 < end < 1e60 for end in finite):  # products of such could overflow
        return 0.0, 0.0, None
    return float(interval.low), float(interval.high), float(max(finite, default=0))


def hull(choices: list[tuple[pl.Expr, Span]]) -> Span:
    """Of the spans whose tests hold."""
    low = pl.min_horizontal(pl.when(live).then(span.low) for live, span in choices)
    high = pl.max_horizontal(pl.when(live).then(span.high) for live, span in choices)
    sizes = (pl.when(live).then(span.size).otherwise(0.0) for live, span in choices)
    return Span(low, high, pl.sum_horizontal(sizes, ignore_nulls=False), gapped=True)


@dataclass(frozen=True, slots=True, eq=False)
class Bounds:
    """What each exact end of a span surely lies between."""

    low: tuple[pl.Expr, pl.Expr]
    high: tuple[pl.Expr, pl.Expr]
    gapped: bool

    @classmethod
    def of(cls, span: Span, plan: Plan) -> "Bounds":
        slack = plan.let(span.size * _SLACK)
        low, high = ((plan.let(end - slack), plan.let(end + slack)) for end in (span.low, span.high))
        return cls(low, high, span.gapped)


def compare(one: Bounds, comparison: Comparison, other: Bounds, plan: Plan) -> tuple[pl.Expr, pl.Expr]:
    """The test's truth, and where that is unsure: as it is wherever two ends meet."""
    below, above = plan.let(one.high[1] < other.low[0]), plan.let(one.low[0] > other.high[1])
    overlap = (one.high[0] > other.low[1]) & (one.low[1] < other.high[0])
    if comparison == "is":
        truth, overlap = pl.when(below | above).then(False), overlap & (not (one.gapped or other.gapped))
    else:
        truth = pl.when(below | above).then(below if comparison in ("at_most", "less_than") else above)
    return truth, ~(below | above | overlap).fill_null(False)
