"""The options that say how dossiers are read, shared by the commands that screen."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.archive.roots import Root
from liquet.cli.options import (
    DAY,
    Between,
    learned_option,
    locale_option,
    model_option,
    reader_option,
    together,
)
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.screening.options import Options, RegisterFile

input_options = together(
    reader_option,
    model_option,
    click.option("--all-facts", is_flag=True, help="Ask the llm for every fact, and not only for those that matter."),
    learned_option,
    click.option("--register", metavar="FILE", help="A table with one row for each item."),
    click.option(
        "--id-column", metavar="HEADER", default="id", show_default=True, help="The register's column of ids."
    ),
    click.option(
        "--column", "columns", metavar="HEADER=FACT", multiple=True, help="Read this column as this fact. Repeatable."
    ),
    click.option("--sheet", metavar="NAME", help="The register's sheet. By default the one that fits best."),
    click.option("--facts", metavar="FILE", type=Path, help="Facts that a named person attests."),
    click.option("--as-of", metavar="DATE", type=DAY, help="Apply the rules in force on this day."),
    locale_option,
    click.option("--jobs", metavar="N", type=Between(1), help="How many cores to use. By default, all."),
)


def read_options(
    reader: str,
    model: str | None,
    learned: Path | None,
    all_facts: bool,
    register: str | None,
    id_column: str,
    columns: tuple[str, ...],
    sheet: str | None,
    facts: Path | None,
    as_of: datetime | None,
    locale: str | None,
    dry_run: bool = False,
    archive: tuple[Root, ...] = (),
) -> tuple["Options", "RegisterFile | None"]:
    from liquet.documents.remote import on_this_computer
    from liquet.reading.readers.choose import ReaderChoice
    from liquet.screening.options import Options, RegisterFile, RegisterOptions

    if (columns or sheet) and not register:
        raise LiquetError("--column and --sheet need --register.")
    path = click.get_current_context().with_resource(on_this_computer(register)) if register else None
    table = RegisterFile(path, RegisterOptions(id_column, _pairs(columns), sheet)) if path else None
    return Options(
        ReaderChoice(reader, model, learned, all_facts, dry_run), locale, as_of and as_of.date(), facts, archive=archive
    ), table


def _pairs(columns: Iterable[str]) -> dict[str, str]:
    for column in columns:
        if "=" not in column:
            raise LiquetError(f'--column takes HEADER=FACT, as in --column "{column}=fact_name".')
    return {header.strip(): fact.strip() for header, _, fact in (each.rpartition("=") for each in columns)}
