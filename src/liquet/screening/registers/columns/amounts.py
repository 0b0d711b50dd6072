"""A column of amounts, read by expression.

A cell's *shape* is the cell with a 0 for each figure, such as "under 0 lb". A column has many figures and few shapes.
The cell reader is asked about each shape, and what it does with the figures is then done to the whole column.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from liquet.documents.distinct import per_distinct
from liquet.documents.grid import tidy_cell
from liquet.logic.intervals import End, Interval
from liquet.logic.possible import Range
from liquet.screening.registers.columns.plan import Plan
from liquet.screening.registers.columns.spans import Span
from liquet.screening.registers.layout import SPREADSHEET_ERROR, Layout
from liquet.values.convention import UnreadableValue
from liquet.values.figures import find_figures
from liquet.values.quantities import find_amounts

_SPACES = " \u00a0\u202f"
_SPACED = rf"[1-9][0-9]{{0,2}}(?:[{_SPACES}'’][0-9]{{3}}){{1,6}}"
# By the file's decimal mark. Where that is unknown, 1.500 could be either.
_PLAIN = {
    ".": r"[0-9]{1,20}(?:\.[0-9]{1,20})?",
    ",": r"[0-9]{1,20}(?:,[0-9]{1,20})?",
    None: r"(?:0|[0-9]{4,20})\.[0-9]{1,20}|[0-9]{1,20}(?:\.(?:[0-9]{4,20}|[0-9]{1,2}))?",
}
_GROUPED = {
    ".": rf"(?:[1-9][0-9]{{0,2}}(?:(?:,[0-9]{{3}}){{1,6}}|(?:,[0-9]{{2}}){{1,6}},[0-9]{{3}})|{_SPACED})"
    r"(?:\.[0-9]{1,20})?",
    ",": rf"(?:[1-9][0-9]{{0,2}}(?:\.[0-9]{{3}}){{1,6}}|{_SPACED})(?:,[0-9]{{1,20}})?",
    None: rf"{_SPACED}(?:\.[0-9]{{1,20}})?",
}
_TRIALS = (("3917", "8254"), ("41.25", "76.5"))  # twice, the figures to put in a shape
_REMEMBERED = 5000  # shapes


class _Shape(NamedTuple):
    """Each end of the amount is a figure times a scale, plus a shift. With no scales, it is left to the reader."""

    before: str | None = None
    between: str | None = None  # the two figures of a range
    after: str | None = None
    low_scale: float | None = None
    low_shift: float | None = None
    high_scale: float | None = None
    high_shift: float | None = None
    shifts: float | None = None  # the size of those that are finite
    note_start: str | None = None  # why it cannot be read
    note_end: str | None = None  # which follows the figure, in a note that quotes it


_SCHEMA = {name: pl.Float64 if name.endswith(("scale", "shift", "shifts")) else pl.String for name in _Shape._fields}


class Amounts:
    def __init__(self, layout: Layout, at: int) -> None:
        self._layout, self._at, self._mark = layout, at, layout.convention.decimal
        self._plausible = layout.facts[at].plausible
        self._shape = lru_cache(_REMEMBERED)(self._learn)

    def bare(self, cell: pl.Expr, plan: Plan) -> tuple[pl.Expr, pl.Expr, pl.Expr]:
        """Whether a cell is only a figure, its amount, and the size that bounds the amount's rounding."""
        shape = self._shape("0")
        if shape.note_start or shape.low_scale is None or shape.low_shift is None:
            return pl.lit(False), pl.lit(0.0), pl.lit(0.0)
        scaled = plan.let(self._floats(cell) * shape.low_scale)
        value, size = scaled + shape.low_shift, scaled.abs() + abs(shape.low_shift)
        return cell.str.contains(f"^-?(?:{_PLAIN[self._mark]})$"), value, size

    def written(self, cells: pl.Series) -> pl.DataFrame:
        """The note, low, high and size of each. One with no size needs the cell reader."""
        shapes = cells.str.replace_all(f"{_GROUPED[self._mark]}|{_PLAIN[self._mark]}", "0").to_frame()
        rows = per_distinct(shapes, lambda key: self._shape(key[0] or ""), _SCHEMA)
        rows = rows.with_columns(figures=cells.str.strip_prefix(rows["before"]).str.strip_suffix(rows["after"]))
        first = last = self._ungrouped(rows["figures"])
        if rows["between"].count():
            both = rows["figures"].str.split(rows["between"].fill_null("\n")).list
            first, last = self._ungrouped(both.first()), self._ungrouped(both.last())
        rows = rows.with_columns(low=first * rows["low_scale"], high=last * rows["high_scale"])
        rows = rows.with_columns(
            *(pl.col(end) + pl.col(f"{end}_shift") for end in ("low", "high")),
            size=pl.col("low").abs() + pl.col("high").abs() + pl.col("shifts"),
        )
        low, high, size, start, end = map(pl.col, ("low", "high", "size", "note_start", "note_end"))
        is_plausible = (Span(each, each, size).is_surely_within(self._plausible) for each in (low, high))
        is_ordered = pl.col("between").is_null() | (high - low > size * 1e-9)
        is_sure = (pl.any_horizontal(is_plausible) | start.is_not_null()) & is_ordered
        figure = pl.when(end.is_not_null()).then("figures").str.replace_all(f"[{_SPACES}]", " ")
        note = pl.concat_str(start, figure, end).fill_null(start) if rows["note_end"].count() else start
        return rows.select(note.alias("note"), low, high, pl.when(is_sure).then(size))

    def _floats(self, figures: pl.Expr) -> pl.Expr:
        pointed = figures.str.replace(",", ".", literal=True) if self._mark == "," else figures
        return pointed.cast(pl.Float64, strict=False)

    def _ungrouped(self, figures: pl.Series) -> pl.Series:
        """As floats. Groups are seldom parted by spaces, which take longer to look for."""
        grouping = "." if self._mark == "," else ","
        floats = pl.select(self._floats(pl.lit(figures).str.replace_all(grouping, "", literal=True))).to_series()
        if floats.null_count() == figures.null_count():
            return floats
        return pl.select(self._floats(pl.lit(figures).str.replace_all(f"[{grouping}{_SPACES}'’]", ""))).to_series()

    def _learn(self, shape: str) -> _Shape:
        pieces = shape.split("0")
        if len(pieces) not in (2, 3) or SPREADSHEET_ERROR.search(shape) or any(map(_is_read_apart, "".join(pieces))):
            return _Shape()
        trials = [[each.replace(".", self._mark or ".") for each in trial[: len(pieces) - 1]] for trial in _TRIALS]
        one, other = (self._try(pieces, each) for each in trials)
        around = pieces[0], pieces[1] if len(pieces) == 3 else None, pieces[-1]
        if isinstance(one, Interval) and isinstance(other, Interval):
            x, y = ([Fraction(each) for each in trial[: len(pieces) - 1]] for trial in _TRIALS)
            ends = (*_line(x[0], one.low, y[0], other.low), *_line(x[-1], one.high, y[-1], other.high))
            return _Shape(*around, *ends, sum(abs(each) for each in ends[1::2] if math.isfinite(each)))
        if isinstance(one, list) and one == other and len(one) <= 2 and len(pieces) == 2:
            return _Shape(*around, 0.0, -math.inf, 0.0, math.inf, 0.0, one[0], one[1] if one[1:] else None)
        return _Shape()

    def _try(self, pieces: Sequence[str], figures: Sequence[str]) -> Interval | list[str] | None:
        """The amount, or the note's parts around the figure. None if other figures might be read in another way."""
        cell = tidy_cell("".join(piece + figure for piece, figure in zip(pieces, [*figures, ""], strict=True)))
        if not _stand_apart(cell, figures):
            return None
        try:
            (amount,) = self._layout.parse(self._at, cell)
        except UnreadableValue as error:
            return self._layout.note(self._at, error).split(figures[0])
        return Interval.of(amount) if isinstance(amount, Fraction | Range) else None


def _stand_apart(cell: str, figures: Sequence[str]) -> bool:
    """Whether these are its only numbers, and neither's size can change what is made of the other."""
    found = list(find_figures(cell, 0, len(cell)))
    if len(figures) == 1:
        return [each.number for each in found] in ([], [*figures])
    are_alike = len({each.unit for each in found} - {""}) <= 1 and len({abs(each.scale) for each in found}) == 1
    return [each.number for each in found] == [*figures] and are_alike and bool(find_amounts(cell)[0].upper)


def _is_read_apart(character: str) -> bool:
    """Another script's digit, or a full-width form."""
    return character.isdecimal() or "\uff01" <= character <= "\uff5e"


def _line(x1: Fraction, y1: End, x2: Fraction, y2: End) -> tuple[float, float]:
    """The scale and the shift. An end that is infinite stays so."""
    if isinstance(y1, float) or isinstance(y2, float):
        return 0.0, float(y1)
    scale = (y2 - y1) / (x2 - x1)
    return float(scale), float(y1 - scale * x1)
