"""What the other rows of a register add to each row's totals, as columns. `logic.filing_sums` does the sums."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

import polars as pl

from liquet.documents.grid import tidy_cell
from liquet.logic.filing_sums import FilingSums
from liquet.logic.filings import Filing, is_left_blank
from liquet.logic.intervals import Interval
from liquet.logic.possible import Facts
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Across
from liquet.logic.workings import with_parts, work_out
from liquet.screening.attestations import Attestations
from liquet.screening.registers.columns.cells import FactCells, read_from, sources_of, with_attested
from liquet.screening.registers.columns.spans import Span, in_floats
from liquet.screening.registers.layout import Layout
from liquet.screening.registers.rows import ERROR, ID

_ENDS = ("low", "high", "size")


def added_to(
    parts: Iterable[pl.DataFrame], schedule: Schedule, layout: Layout, attestations: Attestations
) -> list[pl.DataFrame]:
    """For each part, the columns to put beside it."""
    read, filings, places = _Reader(schedule, layout, attestations), list[Filing](), list[range]()
    for rows in parts:
        places.append(range(len(filings), len(filings) + len(rows)))
        filings += read(with_attested(rows, attestations))
    filing_sums = FilingSums(schedule, filings)
    return [
        pl.DataFrame(
            [e for total in schedule.totals for e in _columns(total, [filing_sums.amount(total, at) for at in own])]
        )
        for own in places
    ]


def with_rest(total: Across, own: Span) -> Span:
    """A row whose own amount has no lower end is left to `logic`."""
    low, high, size = (pl.col(f"{total.rest} {end}") for end in _ENDS)
    whole = own + Span(low, high, size)
    return Span(whole.low, whole.high, pl.when(own.low.is_finite()).then(whole.size), whole.gapped)


def exact_rest(cell: str) -> Interval:
    """From the column that is named `total.rest`."""
    low, high = cell.split(" ")
    return Interval(-math.inf if low == "-inf" else Fraction(low), math.inf if high == "inf" else Fraction(high))


def _columns(total: Across, amounts: list[Interval]) -> Iterator[pl.Series]:
    yield pl.Series(total.rest, [f"{each.low} {each.high}" for each in amounts], pl.String)
    yield from pl.DataFrame(
        list(map(in_floats, amounts)), {f"{total.rest} {end}": pl.Float64 for end in _ENDS}, orient="row"
    )


class _Reader:
    def __init__(self, schedule: Schedule, layout: Layout, attestations: Attestations) -> None:
        names = with_parts(schedule, (each.name for each in schedule.facts_across))
        self._cells = [FactCells(schedule.facts[name], (), layout, attestations) for name in names]
        self._methods = {fact: own for fact, own in schedule.worked_out.items() if fact.name in names}
        self._sources = sources_of(self._cells)
        self._amends = schedule.filings.amends if schedule.filings else None
        self._of_amends = [str(at) for at, fact in layout.facts.items() if fact is self._amends]

    def __call__(self, rows: pl.DataFrame) -> Iterator[Filing]:
        for row in rows.select(ID, ERROR, *self._sources).iter_rows(named=True):
            if row[ERROR]:
                yield Filing.unread(row[ID])
            else:
                facts = work_out(self._methods, read_from(self._cells, row)).facts
                yield Filing(row[ID], facts, self._may_amend(facts, row))

    def _may_amend(self, facts: Facts, row: Mapping[str, str | None]) -> bool:
        if not self._amends or self._amends.name in facts:
            return False
        return not all(is_left_blank(self._amends, tidy_cell(row[each] or "")) for each in self._of_amends)
