"""Which writer a format has."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import IO

from liquet.logic.rules import Schedule
from liquet.screening.batch import Screened
from liquet.screening.output import plain
from liquet.screening.record import Result

_PAGE_WIDTH = 110  # of a table that goes to a file or a pipe


def write(
    screened: Iterable[Screened], schedules: Sequence[Schedule], form: str, stream: IO[bytes], *, single: bool
) -> None:
    """`schedules` are those that the records were made with. `single` is whether one dossier was asked for by name."""
    results = (each.result for each in screened)
    if form == "xlsx":
        from liquet.screening.output.workbook import write_workbook

        write_workbook(results, stream, schedules)
        return
    if form == "parquet":
        from liquet.screening.registers.write import as_tables, write_parquet

        write_parquet(as_tables(results, list(plain.titles_of(schedules))), stream)
        return
    out = io.TextIOWrapper(stream, "utf-8", "replace", newline="", line_buffering=True)
    try:
        match form:
            case "json":
                plain.write_json(results, out, single=single)
            case "jsonl":
                plain.write_jsonl(results, out)
            case "csv" | "tsv":
                plain.write_csv(results, out, schedules, plain.DELIMITERS[form])
            case "html":
                from liquet.screening.output.report import write_report

                write_report(screened, out, schedules)
            case _:
                _write_table(results, schedules[0], out, single=single)
    finally:
        out.flush()
        out.detach()


def _write_table(results: Iterable[Result], schedule: Schedule, out: io.TextIOWrapper, *, single: bool) -> None:
    from rich.console import Console

    from liquet.screening.output.terminal import show_many, show_one

    page = io.StringIO()
    file, width = (out, None) if out.isatty() else (page, _PAGE_WIDTH)
    console = Console(file=file, width=width, highlight=False, emoji=False)
    if single:
        show_one(next(iter(results)), schedule, console)
    else:
        show_many(results, schedule, console)
    out.write(re.sub(r"(?m) +$", "", page.getvalue()))  # Rich's padding would wrap in a narrower window
