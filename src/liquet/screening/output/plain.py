"""JSON, JSON Lines and CSV. Each is written as the records come, so that memory does not grow with the batch."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import TextIO

from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.safe_text import csv_cell, json_text, printable
from liquet.screening.record import Result, split

DELIMITERS = {"csv": ",", "tsv": "\t"}
_CASE_COLUMNS = ("case", "state", "schedule", "schedule_version", "assignee", "due")


def write_jsonl(results: Iterable[Result], out: TextIO) -> None:
    for result in results:
        out.write(json_text(result) + "\n")


def write_json(results: Iterable[Result], out: TextIO, *, single: bool) -> None:
    """One object for a single file, and a list otherwise, however many a folder turns out to hold."""
    if single:
        out.writelines(json_text(result, indent=2) + "\n" for result in results)
        return
    from pydantic_core import to_json  # which indents many times faster than `json`

    def indented(result: Result) -> str:
        with suppress(ValueError):  # for half a surrogate pair
            if printable(text := to_json(result, indent=2).decode()) == text:
                return text
        return json_text(result, indent=2)

    out.write("[")
    for index, result in enumerate(results):
        out.write("," * bool(index) + f"\n{indented(result)}".replace("\n", "\n  "))
    out.write("\n]\n")


def write_csv(results: Iterable[Result], out: TextIO, schedules: Sequence[Schedule], delimiter: str) -> None:
    writer, ids = csv.writer(out, delimiter=delimiter, lineterminator="\n"), list(titles_of(schedules))
    results, more = with_case_columns(results)
    writer.writerow(map(csv_cell, [*header(ids), *more]))
    for result in results:
        writer.writerow(csv_cell(str(each)) for each in (*row(result, ids), *case_cells(result)))


def with_case_columns(results: Iterable[Result]) -> tuple[Iterator[Result], Sequence[str]]:
    """Results from the desk have more columns, and the first result tells."""
    results = iter(results)
    first = list(islice(results, 1))
    return chain(first, results), _CASE_COLUMNS if first and "case" in first[0] else ()


def case_cells(result: Result) -> list[str | int]:
    if not (case := result.get("case")):
        return []
    named = case["number"], case["state"], case["schedule"], case["schedule_version"]
    return [*named, case["assignee"] or "", case["due"] or ""]


def titles_of(schedules: Sequence[Schedule]) -> dict[str, str]:
    """Of every exemption, by id."""
    return {each.id: each.title for schedule in schedules for each in schedule.exemptions}


def header(ids: Sequence[str]) -> list[str]:
    verdicts = [name for each in ids for name in (each, f"{each}.deciding")]
    return ["id", *verdicts, "claim", "better_if_resolved", "flags", "error"]


def distinct_header(ids: Sequence[str]) -> list[str]:
    """For a data frame, in which no two columns may share a name."""
    for name, count in Counter(names := header(ids)).items():
        if count > 1:
            raise LiquetError(
                f'An exemption and a column of the results are both called "{name}". Rename the exemption.'
            )
    return names


def row(result: Result, ids: Sequence[str]) -> list[str]:
    record, error = split(result)
    if not record:
        return [result["dossier"], *[""] * (2 * len(ids) + 3), error]
    cells = {each["exemption_id"]: (each["verdict"], each["deciding_condition"] or "") for each in record["exemptions"]}
    verdicts = [cell for each in ids for cell in cells.get(each, ("", ""))]
    flags = " ".join(flag["message"] for flag in record["flags"])
    return [record["dossier"], *verdicts, record["claim"] or "", ";".join(record["better_if_resolved"]), flags, ""]
