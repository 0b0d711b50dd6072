"""Which of a register's rows are items, and which of those have a faulty id."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import polars as pl

from liquet.documents.distinct import changed
from liquet.documents.grid import Row, tidy_cell
from liquet.screening.registers.files.parts import OVERFLOW, ROW, Part, column_names, no_rows
from liquet.screening.registers.layout import NO_ID, REPEATED_ID, SAMPLE_ROWS, TOO_LONG, Layout
from liquet.screening.workers.threads import in_threads

ID, ERROR = "id", "error"
_FEW = 1000  # rows that show which cells are common
_UNTIDY = r"^[ =]| $|  |[\p{White_Space}\x1c-\x1f&&[^ ]]|^$"


class Rows:
    """Both rows of a pair with one id are errors, and a last row may be a total, so all the ids are read first."""

    def __init__(self, parts: Sequence[Part], layout: Layout) -> None:
        self._layout, self._id = layout, str(layout.id_at)
        self._columns = column_names(len(layout.header))
        self.parts: list[Part] = list(parts) or [no_rows]
        parts = self.parts
        with ThreadPoolExecutor(3) as threads:
            for at in {0, len(parts) - 1}:  # these two show how the file is written
                parts[at] = _kept(threads.submit(parts[at], self._columns))
            hashes = list(in_threads(lambda part: _hashes(self._body(part, [])), parts))
            repeats, first = threads.submit(_repeats, hashes), self._first(parts)
            figures = (cell for at in layout.figures for cell in _tidied(first[str(at)]).drop_nulls().to_list())
            self._left_out = layout.fit(list(_each(first.head(3))), self._last(parts), figures)
        self.sample = first.head(_FEW)
        self.count = sum(map(len, hashes)) - len(self._left_out)
        self._repeated = self._repeated_ids(zip(parts, hashes, strict=True), repeats.result())

    def load(self, part: Part) -> pl.DataFrame:
        """Its rows' numbers, ids, errors and the cells that hold facts."""
        rows = self._body(part, [*map(str, self._layout.facts), OVERFLOW], self._left_out)
        is_repeated = rows[ID].is_in(self._repeated.implode()) if len(self._repeated) else pl.Series([False])
        if not (rows[ID].has_nulls() or is_repeated.any() or rows[OVERFLOW].count()):
            return rows.rename({OVERFLOW: ERROR})
        fault = (
            pl.when(pl.col(ID).is_null())
            .then(pl.lit(NO_ID))
            .when(is_repeated)
            .then(pl.lit(REPEATED_ID))
            .when(_tidied(rows[OVERFLOW]).is_not_null())
            .then(pl.lit(TOO_LONG))
        )
        rows = rows.with_columns(fault.alias(ERROR)).drop(OVERFLOW)
        faulty = rows[ERROR].is_not_null().arg_true()
        worded = rows.select(ROW, ID, ERROR)[faulty].select(
            pl.col(ID).fill_null(pl.format("row {}", ROW)),
            pl.concat_str(pl.format("Row {}", ROW), pl.lit(f" of {self._layout.name} "), ERROR).alias(ERROR),
        )
        return rows.with_columns(rows[each.name].scatter(faulty, each) for each in worded)

    def _body(self, part: Part, columns: Sequence[str], left_out: Iterable[int] = ()) -> pl.DataFrame:
        rows = part(list(dict.fromkeys([self._id, *columns])))
        rows = rows.with_columns(_tidied(rows[self._id]).alias(ID))
        doubtful = rows[ID].is_null() | (rows[ID] == self._layout.header[self._layout.id_at])
        dropped = set(left_out)
        if doubtful.any():
            whole = part(self._columns).filter(doubtful)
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
        return self._body(part, self._columns).select(ROW, *self._columns)

    def _repeated_ids(self, hashed: Iterable[tuple[Part, pl.Series]], repeats: pl.Series) -> pl.Series:
        """Two ids may share a hash by chance, so those that do are read again."""
        suspects = repeats.implode()
        parts = [part for part, hashes in hashed if len(repeats) and hashes.is_in(suspects).any()]
        is_suspect = pl.col(ID).hash().is_in(suspects)
        found = in_threads(lambda part: self._body(part, [], self._left_out).filter(is_suspect)[ID], parts)
        ids = pl.concat([pl.Series(dtype=pl.String), *found])
        return ids.filter(ids.is_duplicated()).unique()


def _kept(whole: Future[pl.DataFrame]) -> Part:
    return lambda columns: whole.result().select(ROW, *columns)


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
