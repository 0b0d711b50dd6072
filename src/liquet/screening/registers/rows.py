"""Which of a register's rows are items, and which of those have a faulty id."""

from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from liquet.documents.distinct import changed
from liquet.documents.grid import Row, is_total, tidy_cell
from liquet.screening.registers.files.parts import OVERFLOW, ROW, Part, Surprise, column_names, no_rows
from liquet.screening.registers.layout import NO_ID, REPEATED_ID, SAMPLE_ROWS, TOO_LONG, Layout
from liquet.screening.workers.threads import in_threads

ID, ERROR = "id", "error"
_FEW = 1000  # rows that show which cells are common
_UNTIDY = r"^[ =]| $|  |[\p{White_Space}\x1c-\x1f&&[^ ]]|^$"


class Rows:
    """Both rows of a pair with one id are errors, and a last row may be a total, so no row is safe until all are seen.

    If it is `careful`, it reads the ids first. If not, it gives rows out at once, and `confirm` says if that was wrong.
    """

    def __init__(self, parts: Iterable[Part], layout: Layout, *, careful: bool) -> None:
        self._layout, self._id = layout, str(layout.id_at)
        self._repeated = pl.Series(dtype=pl.String)
        self._trusted: list[pl.Series] | None = None if careful else []  # the hashes of the ids that were given out
        first = self._first(parts)
        self.sample = first.head(_FEW)
        self.count: int | None = None
        figures = {tidy_cell(cell) for at in layout.figures for cell in first[str(at)].drop_nulls().unique()}
        last = self._last(list(parts)) if careful else None
        self._left_out = layout.fit(list(_each(first.head(3))), last, figures)
        if careful:
            hashes = list(in_threads(lambda part: _hashes(self._body(part, [], self._left_out)), parts))
            self.count = sum(map(len, hashes))
            self._repeated = self._repeated_ids(parts, _repeats(hashes))

    def confirm(self, last_part: Part) -> None:
        if self._trusted is not None:
            last = self._last([last_part])
            if not last or is_total(last) or len(_repeats(self._trusted)):
                raise Surprise

    def load(self, part: Part) -> pl.DataFrame:
        """Its rows' numbers, ids, errors and the cells that hold facts."""
        rows = self._body(part, [*map(str, self._layout.facts), OVERFLOW], self._left_out)
        if self._trusted is not None:
            self._trusted.append(_hashes(rows))
        if not (rows[ID].has_nulls() or len(self._repeated) or rows[OVERFLOW].count()):
            return rows.rename({OVERFLOW: ERROR})
        fault = (
            pl.when(pl.col(ID).is_null())
            .then(pl.lit(NO_ID))
            .when(pl.col(ID).is_in(self._repeated.implode()))
            .then(pl.lit(REPEATED_ID))
            .when(_tidied(rows[OVERFLOW]).is_not_null())
            .then(pl.lit(TOO_LONG))
        )
        rows = rows.with_columns(fault.alias(ERROR)).drop(OVERFLOW)
        return rows.with_columns(
            pl.col(ID).fill_null(pl.format("row {}", ROW)),
            pl.concat_str(pl.format("Row {}", ROW), pl.lit(f" of {self._layout.name} "), ERROR).alias(ERROR),
        )

    def _body(self, part: Part, columns: Sequence[str], left_out: Iterable[int] = ()) -> pl.DataFrame:
        rows = part(list(dict.fromkeys([self._id, *columns])))
        rows = rows.with_columns(_tidied(rows[self._id]).alias(ID))
        doubtful = rows[ID].is_null() | (rows[ID] == self._layout.header[self._layout.id_at])
        dropped = set(left_out)
        if doubtful.any():
            whole = part(column_names(len(self._layout.header))).filter(doubtful)
            is_blank = pl.all_horizontal(pl.exclude(ROW).is_null())
            dropped |= set(whole.filter(is_blank)[ROW])
            dropped |= {row.number for row in _each(whole.filter(~is_blank)) if not self._layout.is_body(row.cells)}
        return rows.filter(~pl.col(ROW).is_in(dropped)) if dropped else rows

    def _first(self, parts: Iterable[Part]) -> pl.DataFrame:
        first = self._whole(no_rows)
        for part in parts:
            if len(first := pl.concat([first, self._whole(part)])) >= SAMPLE_ROWS:
                break
        return first.head(SAMPLE_ROWS)

    def _last(self, parts: Sequence[Part]) -> Row | None:
        return next((row for part in reversed(parts) for row in _each(self._whole(part).tail(1))), None)

    def _whole(self, part: Part) -> pl.DataFrame:
        columns = column_names(len(self._layout.header))
        return self._body(part, columns).select(ROW, *columns)

    def _repeated_ids(self, parts: Iterable[Part], suspects: pl.Series) -> pl.Series:
        """Two ids may share a hash by chance."""
        if suspects.is_empty():
            return pl.Series(dtype=pl.String)
        is_suspect = pl.col(ID).hash().is_in(suspects.implode())
        ids = pl.concat(in_threads(lambda part: self._body(part, [], self._left_out).filter(is_suspect)[ID], parts))
        return ids.filter(ids.is_duplicated()).unique()


def _hashes(rows: pl.DataFrame) -> pl.Series:
    return rows.select(pl.when(pl.col(ID).is_not_null()).then(pl.col(ID).hash())).to_series()


def _repeats(hashes: Sequence[pl.Series]) -> pl.Series:
    ordered = pl.concat([pl.Series(dtype=pl.UInt64), *hashes]).drop_nulls().sort()
    return ordered.filter(ordered == ordered.shift()).unique()


def _tidied(cells: pl.Series) -> pl.Series:
    return changed(cells, cells.str.contains(_UNTIDY), tidy_cell)


def _each(rows: pl.DataFrame) -> Iterator[Row]:
    for number, *cells in rows.iter_rows():
        yield Row(number, tuple(tidy_cell(cell or "") for cell in cells))
