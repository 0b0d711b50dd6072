"""The desk's report for a period."""

import sys
from datetime import datetime
from pathlib import Path

import click

from liquet.cli.desk.opening import existing
from liquet.cli.destination import check_free, destination
from liquet.cli.outputs import Output
from liquet.errors import LiquetError

_REPORT = Output(
    "a desk's report",
    r"""Desk report\nFrom the start of |\{\s*"period": ?\{\s*"first_day":|<!doctype html>\n<!-- A desk's report, """,
    r'<sheet name="Summary"[^>]*><sheet name="Volumes"(?s:.*)<sheet name="Time to decide"',
)
_FORMATS = {".txt": "text", ".json": "json", ".xlsx": "xlsx", ".html": "html", ".htm": "html"}
_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option(
    "--from",
    "first",
    type=_DAY,
    metavar="DAY",
    help="The first day, such as 2027-01-01. By default, the period has twelve calendar months.",
)
@click.option("--to", "last", type=_DAY, metavar="DAY", help="The last day. By default, today.")
@click.option("--zone", default="UTC", show_default=True, help="The time zone of those days, such as Europe/London.")
@click.option("--schedule", metavar="NAME", help="Only this schedule's cases.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "xlsx", "html"]), help="By default, as --out ends, or text."
)
@click.option("--out", type=Path, help="The file to write.")
def report(
    first: datetime | None, last: datetime | None, zone: str, schedule: str | None, form: str | None, out: Path | None
) -> None:
    """Report on a period: volumes, outcomes, time to decide, failed conditions, facts left out and corrections."""
    from liquet.desk.report.count import count
    from liquet.desk.report.period import period_of
    from liquet.desk.report.write import write_report

    out = None if str(out) == "-" else out
    if not (form := form or (_FORMATS.get(out.suffix.lower()) if out else "text")):
        raise LiquetError(f"The name {out} gives no format. End it in .xlsx, .html, .json or .txt, or add --format.")
    if form == "xlsx" and not out and sys.stdout.isatty():
        raise LiquetError("That format needs a file: add --out report.xlsx.")
    period = period_of(first and first.date(), last and last.date(), zone)
    check_free(out, _REPORT)
    with existing().reading() as connection:
        counted = count(connection, period, schedule)
    with destination(out, _REPORT) as stream:
        write_report(counted, form, stream)
