"""`liquet screen`: dossiers against a schedule."""

import sys
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

import click

from liquet.cli.inputs import input_options, read_options
from liquet.cli.messages import warn
from liquet.cli.options import archive_option
from liquet.errors import LiquetError

FORMATS = ("table", "json", "jsonl", "csv", "tsv", "parquet", "xlsx", "html")
_BY_COLUMNS = ("csv", "tsv", "parquet")


@click.command()
@click.argument("schedule")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--format", "form", type=click.Choice(FORMATS), help="By default the ending of --out, or else table.")
@click.option("--out", metavar="FILE", help="Write the results here.")
@click.option("--resume", is_flag=True, help="Go on from an interrupted run with the same --out. This is the default.")
@click.option("--cluster", metavar="ADDRESS", help="Send the work to this Dask scheduler.")
@click.option("--dry-run", is_flag=True, help="With --reader llm: print what would be sent, and send nothing.")
@click.option("--explain", metavar="FACT", help="Show every candidate for this fact, and why it passed or did not.")
@click.option("--alone", is_flag=True, help="Let each total count only its own filing, and no other in the run.")
@input_options
@archive_option
def screen(
    schedule: str,
    inputs: tuple[str, ...],
    form: str | None,
    out: str | None,
    resume: bool,
    cluster: str | None,
    jobs: int | None,
    explain: str | None,
    alone: bool,
    **given: Any,
) -> None:
    """Give each dossier a verdict on every exemption, with the quotes, the claim and what to ask next.

    SCHEDULE is a YAML file, or a name from `liquet schedule list`. Each INPUT is a dossier, or a folder whose entries
    are dossiers. A register's row and the dossier with the same id are read as one. SCHEDULE, INPUT, --register and
    --out may be URLs, such as s3://bucket/dossiers.

    Exits with 0 when all were screened, 1 when some could not be, and 2 for a wrong call or a broken schedule.
    """
    from liquet.cli.screening_run import ScreeningRun
    from liquet.documents.find import locate
    from liquet.documents.remote import Remote, is_url, on_this_computer
    from liquet.schedule.load import load_schedule

    out = None if out == "-" else out
    form = form or next((each for each in FORMATS if out and PurePath(out).suffix.lower() == f".{each}"), "table")
    if form in ("xlsx", "parquet") and not out and sys.stdout.isatty():
        raise LiquetError(f"That format needs a file: add --out results.{form}.")
    if resume and not out:
        raise LiquetError("--resume needs the --out of the run that was interrupted.")
    if cluster and jobs:
        raise LiquetError("A cluster uses all of its workers. Leave out --jobs.")
    kept_open = click.get_current_context().with_resource
    rules = load_schedule(kept_open(on_this_computer(schedule)))
    own = [Remote(each) if is_url(each) else Path(each) for each in (schedule, given["register"]) if each]
    options, register = read_options(**given)
    places = list(map(locate, inputs))
    run = ScreeningRun(rules, replace(options, alone=alone), form, out if not out or is_url(out) else Path(out), own)
    if explain is not None:
        if register or cluster or resume or options.reader.dry_run or form not in ("table", "json", "jsonl"):
            raise LiquetError(
                "--explain reads dossiers on this computer, and writes text, JSON or JSON Lines. "
                "It does not go with --register, --cluster, --resume, --dry-run or another format."
            )
        sys.exit(1 if run.explanations(places, explain) else 0)
    if cluster and not options.reader.dry_run:
        from liquet.screening.workers.cluster import connected

        shared = [each for each in (*places, options.reader.learned) if isinstance(each, Path)]
        run.cluster = kept_open(connected(cluster, shared, warn))
    if register and not places and form in _BY_COLUMNS and not options.reader.dry_run:
        run.outcomes(register, jobs)
    else:
        run.records(places, register, jobs)
    run.troubles.sum_up()
    sys.exit(1 if run.troubles.failed else 0)
