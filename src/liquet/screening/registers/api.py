"""A register in and a table of results out, for Python programs."""

import sys
import warnings
from collections.abc import Mapping
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from liquet.documents.formats.spreadsheets.cell_text import cell_text
from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.screening.api import loaded
from liquet.screening.options import Options, RegisterOptions
from liquet.screening.registers.job import RegisterJob
from liquet.values.days import day_from


def screen_register(
    schedule: Schedule | str | PathLike[str],
    register: Any,
    *,
    id_column: str = "id",
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    as_of: date | str | None = None,
    locale: str | None = None,
    facts: str | PathLike[str] | None = None,
    alone: bool = False,
) -> Any:
    """Screen a Polars frame, a pandas frame or a file, with a row of results for each of its rows.

    A pandas frame gives a pandas frame, and anything else a Polars `DataFrame`. It has the columns of the CSV.
    """
    pandas: Any = sys.modules.get("pandas")
    is_pandas = pandas is not None and isinstance(register, pandas.DataFrame)
    source: Path | pl.LazyFrame
    if is_pandas:
        source = _from_pandas(register, id_column).lazy()
    elif isinstance(register, pl.DataFrame | pl.LazyFrame):
        source = register.lazy().collect().lazy()  # it is read twice, and a query may not keep its order
    elif isinstance(register, str | PathLike):
        source = Path(register)
    else:
        raise LiquetError(
            f"A register is a Polars frame, a pandas frame or a file's path, and not a {type(register).__name__}."
        )
    rules = loaded(schedule)
    options = Options(locale=locale, as_of=day_from(as_of), facts=Path(facts) if facts else None, alone=alone)
    job = RegisterJob(rules, source, options, RegisterOptions(id_column, columns or {}, sheet))
    table = pl.concat(each.table(rules) for each in job.run())
    for note in job.notes:
        warnings.warn(note, stacklevel=2)
    return pandas.DataFrame(table.to_dict(as_series=False)) if is_pandas else table


def _from_pandas(frame: Any, id_column: str) -> pl.DataFrame:
    """Column by column, since Polars' own way needs PyArrow and refuses a column of mixed types."""
    if id_column not in frame.columns and id_column in frame.index.names:
        frame = frame.reset_index()
    if len(set(map(str, frame.columns))) < len(frame.columns):
        raise LiquetError("Two columns of the data frame have the same name.")
    return pl.DataFrame({str(name): _series(column) for name, column in frame.items()})


def _series(column: Any) -> pl.Series:
    if (values := column.to_numpy()).dtype.kind in "biuf":
        return pl.Series(values, nan_to_null=True)
    cells = column.astype(object).where(column.notna(), None)
    return pl.Series([each if isinstance(each, str) else cell_text(each) or None for each in cells], dtype=pl.String)
