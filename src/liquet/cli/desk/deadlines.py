"""What falls due after a decision."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.cli import outputs
from liquet.cli.columns import aligned
from liquet.cli.desk.opening import NUMBER, existing
from liquet.cli.destination import destination
from liquet.cli.messages import note, say, worded
from liquet.cli.options import DAY, by_option, format_option
from liquet.machine import login_name

if TYPE_CHECKING:
    from liquet.desk.cases.intake import Upload
    from liquet.desk.deadlines.listing import Deadline

_files_argument = click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))


@click.command()
@click.option("--until", type=DAY, metavar="DATE", help="Leave out what is later than this day.")
@click.option("--schedule", metavar="ID", default="", help="Only this schedule's cases.")
@click.option("--calendar", metavar="FILE", type=Path, help="Write the list here too, as an iCalendar (.ics) file.")
@format_option
def due(until: datetime | None, schedule: str, calendar: Path | None, form: str | None) -> None:
    """List the obligations that are not yet met, and the terms that are not yet renewed."""
    from liquet.desk import schedules
    from liquet.desk.cases import worklist
    from liquet.desk.deadlines import listing

    with existing().reading() as connection:
        if schedule:
            schedules.named(connection, schedule)
        found = listing.listed(connection, worklist.Filter(schedule=schedule), until and until.date())
    if calendar:
        with destination(calendar, outputs.CALENDAR) as stream:
            stream.write(listing.as_calendar(found))
    say(worded(found, _in_words, form))


@click.command()
@click.argument("case", type=NUMBER)
@click.argument("obligation", type=NUMBER)
@_files_argument
@click.option("--note", "said", default="", help="What shows that it was met. Needed if there is no file.")
@click.option("--on", type=DAY, metavar="DATE", help="The day when it was met.  [default: today]")
@by_option
def mark_met(
    case: int, obligation: int, files: Sequence[Path], said: str, on: datetime | None, who: str | None
) -> None:
    """Mark a confirmed case's obligation as met, with FILES as the evidence. `due` shows both numbers."""
    from liquet.desk.cases.case import changing
    from liquet.desk.deadlines import obligations

    with ExitStack() as stack, changing(existing(), case, None) as held:
        obligations.mark_met(held, who or login_name(), obligation, said, _uploads(stack, files), on and on.date())
        held.save()
    note(f"Marked obligation {obligation} of case {case} as met.")


@click.command()
@click.argument("case", type=NUMBER)
@_files_argument
@by_option
def renew(case: int, files: Sequence[Path], who: str | None) -> None:
    """Open the renewal of a confirmed case, with the filer's new FILES if they have come."""
    from liquet.desk.deadlines import renewal

    with ExitStack() as stack:
        opened = renewal.renew(existing(), who or login_name(), case, _uploads(stack, files))
    note(f"Opened case {opened.id}, {opened.name}. The desk screens it while it runs.")


def _uploads(stack: ExitStack, files: Sequence[Path]) -> list["Upload"]:
    from liquet.desk.cases.intake import Upload

    return [Upload.of(each.name, stack.enter_context(each.open("rb"))) for each in files]


def _in_words(found: Sequence["Deadline"]) -> Iterator[str]:
    rows = [["Last day", "Case", "Filer", "Obligation", "What"]]
    for each in found:
        day = each["day"] or "not known"
        is_past = each["is_exact"] and day < date.today().isoformat()
        day += " (past)" if is_past else " or later" * bool(each["day"] and not each["is_exact"])
        case = f"{each['case']} {each['case_name']}"
        rows.append([day, case, each["filer"] or "", str(each["position"] or ""), each["text"]])
    return aligned(rows) if found else iter(["Nothing is due."])
