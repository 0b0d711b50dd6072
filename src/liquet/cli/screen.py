"""`liquet screen`: dossiers against a schedule."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from liquet.cli.destination import destination
from liquet.cli.inputs import archive_option, input_options, read_options
from liquet.cli.messages import complain, note, say, warn
from liquet.cli.progress import with_progress
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.screening.batch import Screened

FORMATS = ("table", "json", "jsonl", "csv", "xlsx", "html")
_MOST_WARNINGS = 20


@click.command()
@click.argument("schedule")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=Path)
@click.option("--format", "form", type=click.Choice(FORMATS), help="By default the ending of --out, or else table.")
@click.option("--out", metavar="FILE", type=Path, help="Write the results here.")
@click.option("--dry-run", is_flag=True, help="With --reader llm: print what would be sent, and send nothing.")
@input_options
@archive_option
def screen(
    schedule: str, inputs: tuple[Path, ...], form: str | None, out: Path | None, jobs: int, **given: Any
) -> None:
    """Give each dossier a verdict on every exemption, with the quotes, the claim and what to ask next.

    SCHEDULE is a YAML file, or a name from `liquet schedule list`. Each INPUT is a dossier, or a folder whose entries
    are dossiers. A register's row and the dossier with the same id are read as one.

    Exits with 0 when all were screened, 1 when some could not be, and 2 for a wrong call or a broken schedule.
    """
    from liquet.schedule.load import load_schedule
    from liquet.screening.job import Job
    from liquet.screening.output.write import looks_like_results, write

    rules = load_schedule(schedule)
    form = form or next((each for each in FORMATS if out and out.suffix.lower() == f".{each}"), "table")
    if form == "xlsx" and not out and sys.stdout.isatty():
        raise LiquetError("A workbook needs a file: add --out results.xlsx.")
    options, register = read_options(**given)
    # Results kept beside the dossiers are not screened by the next run. A dossier of that name is not overwritten.
    earlier = [out] if out and looks_like_results(out) else []
    job = Job(rules, inputs, options, register, [Path(schedule), *earlier])
    for each in job.notes:
        warn(each)
    if options.reader.dry_run:
        requests = list(job.requests())
        say(json.dumps(requests, indent=1, ensure_ascii=False))
        return note(f"Nothing was sent. Calls that a run would make: {len(requests):,}.")
    screened = job.run(jobs, keep_text=form == "html")
    if out or form == "table" or not sys.stdout.isatty():
        screened = with_progress(screened, len(job), "Screening")
    failed: list[str] = []
    with destination(
        out, [Path(schedule), *filter(None, (given["register"], options.facts)), *job.files.values()]
    ) as stream:
        single = len(inputs) == 1 and not (inputs[0].is_dir() or register)
        results = _reporting(screened, failed)
        write(results, [rules], form, stream, single=single or (form == "table" and len(job) == 1))
        next(results, None)  # a writer that wants one result stops short of the closing words
    sys.exit(1 if failed else 0)


def _reporting(screened: Iterable["Screened"], failed: list[str]) -> Iterator["Screened"]:
    from liquet.screening.record import split

    warned, usage = 0, Counter[str]()
    for each in screened:
        record, error = split(each.result)
        name = each.result["dossier"]
        if not record:
            failed.append(name)
            complain(error if name in error else f"{name}: {error}")
        usage.update(record.get("usage", {}) if record else {})
        for flag in record["flags"] if record else ():
            if flag["kind"] == "provider":
                failed.append(name)
                complain(f"{name}: {flag['message']}")
            if flag["kind"] in ("unread", "cell") and (warned := warned + 1) <= _MOST_WARNINGS:
                warn(f"{name}: {flag['message']}")
        yield each
    if warned > _MOST_WARNINGS:
        warn(f"{warned - _MOST_WARNINGS:,} more warnings are in the results, as flags.")
    if usage:
        note(_spent(usage))


def _spent(usage: Counter[str]) -> str:
    from liquet.logic.wording import counted

    parts = [counted(usage["calls"], "call"), f"{usage['cached']:,} from the cache"]
    if "tokens_in" in usage:
        parts.append(f"{usage['tokens_in']:,} tokens in and {usage['tokens_out']:,} out")
    if usage["calls"]:
        parts.append(f"{usage['milliseconds'] / usage['calls'] / 1000:.1f} s a call")
    if "cost" in usage:
        parts.append(f"cost {usage['cost']:.4f}")
    return (
        f"Model: {', '.join(parts)}. The checks refused {usage['refused']:,} of {usage['proposed']:,} proposed facts."
    )
