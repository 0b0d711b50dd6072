"""The table of results, written by Polars a part at a time."""

import csv
import errno
import shutil
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import polars as pl

from liquet.atomic import save_so_far
from liquet.documents.distinct import changed
from liquet.logic.rules import Schedule
from liquet.safe_text import csv_cell
from liquet.screening.output import plain
from liquet.screening.record import Result
from liquet.screening.registers.columns.outcomes import legend, ranked
from liquet.screening.registers.columns.screener import Outcomes

_PART_ROWS = 10_000


def as_tables(results: Iterable[Result], ids: Sequence[str]) -> Iterator[pl.DataFrame]:
    rows, schema = (plain.row(each, ids) for each in results), dict.fromkeys(plain.distinct_header(ids), pl.String)
    yield pl.DataFrame(schema=schema)
    while part := list(islice(rows, _PART_ROWS)):
        yield pl.DataFrame(part, schema, orient="row").select(pl.all().replace("", None))


def write_outcomes(parts: Iterable[Outcomes], schedule: Schedule, form: str, stream: IO[bytes]) -> None:
    if form == "parquet":
        write_parquet((each.table(schedule) for each in parts), stream)
    else:
        _write_delimited(parts, schedule, plain.DELIMITERS[form], stream)


def write_parquet(tables: Iterable[pl.DataFrame], stream: IO[bytes]) -> None:
    """Polars cannot add to a Parquet file, so the parts wait on disk."""
    with TemporaryDirectory(prefix="liquet-") as folder:
        paths: list[Path] = []
        for table in tables:
            paths.append(Path(folder, str(len(paths))))
            table.write_parquet(paths[-1], compression="lz4", statistics=False)
        pl.scan_parquet(paths, glob=False).sink_parquet(whole := Path(folder, "whole"), engine="streaming")
        with whole.open("rb") as file:
            shutil.copyfileobj(file, stream)


def _write_delimited(parts: Iterable[Outcomes], schedule: Schedule, delimiter: str, stream: IO[bytes]) -> None:
    """The bytes that `plain.write_csv` would write. A verdict and its condition are written out once, as one cell."""

    def written(*cells: str | None) -> str:
        line = StringIO()
        csv.writer(line, delimiter=delimiter, lineterminator="\n").writerow(csv_cell(each or "") for each in cells)
        return line.getvalue()[:-1]

    def safe(cells: pl.Series) -> pl.Series:
        if not cells.count() or not (special := ~cells.str.contains(f'^[A-Za-z0-9][ -~&&[^"{delimiter}]]*$')).any():
            return cells
        only_quoted = special & cells.str.contains("^[A-Za-z0-9][ -~]*$")
        quoted = '"' + cells.str.replace_all('"', '""', literal=True) + '"'
        return quoted.zip_with(only_quoted, changed(cells, special & ~only_quoted, written))

    stream.write(f"{written(*plain.header([each.id for each in schedule.exemptions]))}\n".encode())
    # The last entry is for a row with an error.
    pairs = [pl.Series([*(written(*pair) for pair in legend(each)), delimiter]) for each in schedule.exemptions]
    claims = pl.Series([written(each.id) for each in ranked(schedule)])
    has_plain_ids = safe(ids := pl.Series([each.id for each in schedule.exemptions])).equals(ids)
    for part in parts:
        ids, *numbers, claim, better, flags, error = part.coded
        numbers = (
            [each.fill_null(len(pair) - 1) for each, pair in zip(numbers, pairs, strict=True)]
            if error.count()
            else numbers
        )
        verdicts = (pair[at] for pair, at in zip(pairs, numbers, strict=True))
        columns = [
            safe(ids),
            *verdicts,
            claims[claim],
            better if has_plain_ids else safe(better),
            safe(flags),
            safe(error),
        ]
        rows = pl.DataFrame({str(at): each for at, each in enumerate(columns)})
        try:
            rows.write_csv(stream, include_header=False, separator=delimiter, quote_style="never")
        except OSError as error:  # Polars leaves out the number, by which Click knows that a reader has had enough
            error.errno = errno.EPIPE if "Broken pipe" in str(error) else error.errno
            raise
        save_so_far(stream)
