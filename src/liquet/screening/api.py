"""Screening, for Python programs."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from liquet.archive.roots import Folders, roots_of
from liquet.documents.find import locate
from liquet.documents.load import load_bytes, load_dossier
from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.reading.readers.choose import ReaderChoice
from liquet.schedule.load import load_schedule
from liquet.screening.job import Job
from liquet.screening.options import Options, RegisterFile, RegisterOptions
from liquet.screening.record import ErrorRecord, Record
from liquet.screening.screener import Screener
from liquet.values.days import day_from

StrPath: TypeAlias = str | PathLike[str]


def screen(
    schedule: Schedule | StrPath,
    dossier: StrPath,
    *,
    reader: str = "auto",
    as_of: date | str | None = None,
    locale: str | None = None,
    facts: StrPath | None = None,
    model: str | None = None,
    learned: StrPath | None = None,
    all_facts: bool = False,
    archive: Folders | None = None,
) -> Record:
    """Screen the file, folder or zip at this path. Raises `LiquetError` if none of it can be read."""
    options = _options(reader, as_of, locale, facts, model, learned, all_facts, archive)
    rules, files = loaded(schedule), load_dossier(Path(dossier))  # before a model is loaded for them
    return _screener(rules, options).screen(files)


def screen_text(
    schedule: Schedule | StrPath,
    text: str,
    *,
    name: str = "text",
    reader: str = "auto",
    as_of: date | str | None = None,
    locale: str | None = None,
    facts: StrPath | None = None,
    model: str | None = None,
    learned: StrPath | None = None,
    all_facts: bool = False,
    archive: Folders | None = None,
) -> Record:
    """Screen text that is already in memory."""
    options = _options(reader, as_of, locale, facts, model, learned, all_facts, archive)
    return _screener(loaded(schedule), options).screen(load_bytes(f"{name}.txt", text.encode("utf-8", "replace")))


def screen_all(
    schedule: Schedule | StrPath,
    inputs: StrPath | Iterable[StrPath] = (),
    *,
    register: StrPath | None = None,
    id_column: str = "id",
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    reader: str = "auto",
    as_of: date | str | None = None,
    locale: str | None = None,
    facts: StrPath | None = None,
    model: str | None = None,
    learned: StrPath | None = None,
    all_facts: bool = False,
    archive: Folders | None = None,
    jobs: int = 1,
    alone: bool = False,
) -> Iterator[Record | ErrorRecord]:
    """Screen a register's rows, files, and the entries of folders, in order.

    A dossier that cannot be read yields an `ErrorRecord`. Columns that are ignored or missing give a warning.
    A total across filings counts them all, unless each is to be decided `alone`.
    """
    if jobs < 1:
        raise LiquetError("jobs must be 1 or more.")
    paths = list(map(locate, [inputs] if isinstance(inputs, str | PathLike) else inputs))
    if not (paths or register):
        return iter(())
    table = RegisterFile(Path(register), RegisterOptions(id_column, columns or {}, sheet)) if register else None
    options = _options(reader, as_of, locale, facts, model, learned, all_facts, archive)
    job = Job(loaded(schedule), paths, replace(options, alone=alone), table)
    for note in job.notes:
        warnings.warn(note, stacklevel=2)
    return (each.result for each in job.run(jobs))


def loaded(schedule: Schedule | StrPath) -> Schedule:
    return schedule if isinstance(schedule, Schedule) else load_schedule(schedule)


def _options(
    reader: str,
    as_of: date | str | None,
    locale: str | None,
    facts: StrPath | None,
    model: str | None,
    learned: StrPath | None,
    all_facts: bool,
    archive: Folders | None,
) -> Options:
    choice = ReaderChoice(reader, model, _path(learned), all_facts)
    return Options(choice, locale, day_from(as_of), _path(facts), archive=roots_of(archive or ()))


def _path(given: StrPath | None) -> Path | None:
    return Path(given) if given else None


def _screener(schedule: Schedule, options: Options) -> Screener:
    """Kept for the next call, unless it rests on a file or a setting that may change."""
    may_change = options.facts or options.archive or options.reader.learned or options.reader.name == "llm"
    screener = options.screener(schedule) if may_change else _kept(schedule, options, date.today())
    for note in screener.notes:
        warnings.warn(note, stacklevel=3)
    return screener


@lru_cache(maxsize=8)
def _kept(schedule: Schedule, options: Options, _today: date) -> Screener:
    return options.screener(schedule)
