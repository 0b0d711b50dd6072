"""The desk's filers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from liquet.cli.columns import aligned
from liquet.cli.desk.opening import existing
from liquet.cli.messages import note, say, worded
from liquet.cli.options import by_option, format_option
from liquet.machine import login_name

if TYPE_CHECKING:
    from liquet.desk.filers.listing import Filer
    from liquet.desk.storage.database import Database

_reason_option = click.option("--reason", required=True, help="Why. The desk's log keeps it.")


@click.command()
@click.argument("schedule")
@click.argument("name", required=False)
@format_option
def filers(schedule: str, name: str | None, form: str | None) -> None:
    """List the filers under a schedule's id, or one filer's cases."""
    from liquet.desk import schedules
    from liquet.desk.filers import listing

    with existing().reading() as connection:
        schedules.named(connection, schedule)
        if name:
            return say(worded(listing.described(connection, schedule, name), _one_in_words, form))
        found = {
            "filers": listing.listed(connection, schedule),
            "no_filer": listing.with_no_filer(connection, schedule),
        }
    return say(worded(found, _all_in_words, form))


@click.command()
@click.argument("schedule")
@click.argument("name")
@click.argument("into")
@_reason_option
@by_option
def merge_filers(schedule: str, name: str, into: str, reason: str, who: str | None) -> None:
    """Say that NAME is another name of the filer INTO, and count their totals together."""
    from liquet.desk.filers.merges import merge

    merge(database := existing(), who or login_name(), schedule, name, into, reason)
    note(f"Merged {name} into {into}. {_recounted(database)}")


@click.command()
@click.argument("schedule")
@click.argument("name")
@_reason_option
@by_option
def separate_filer(schedule: str, name: str, reason: str, who: str | None) -> None:
    """Undo the merge of a name."""
    from liquet.desk.filers.merges import separate

    separate(database := existing(), who or login_name(), schedule, name, reason)
    note(f"Separated {name}. {_recounted(database)}")


@click.command()
@click.argument("schedule")
@click.argument("name")
@click.argument("other")
@click.option("--undo", is_flag=True, help="Take that back.")
@_reason_option
@by_option
def tell_filers_apart(schedule: str, name: str, other: str, undo: bool, reason: str, who: str | None) -> None:
    """Say that two similar names are different filers, so that neither counts in the other's totals."""
    from liquet.desk.filers.merges import tell_apart, undo_telling_apart

    (undo_telling_apart if undo else tell_apart)(
        database := existing(), who or login_name(), schedule, name, other, reason
    )
    note(f"{name} and {other} are {'no longer' if undo else 'now'} told apart. {_recounted(database)}")


def _recounted(database: "Database") -> str:
    from liquet.desk.cases import worklist
    from liquet.desk.filers.recount import do_waiting_recounts

    while do_waiting_recounts(database):
        pass
    with database.reading() as connection:
        return f"Confirmed cases that are now flagged: {len(worklist.flagged(connection, worklist.Filter()))}."


def _all_in_words(found: dict[str, Any]) -> Iterator[str]:
    rows = [[str(each[key]) for key in ("name", "cases", "open", "last_received")] for each in found["filers"]]
    yield from aligned([["Filer", "Cases", "Not confirmed", "Last filing"], *rows])
    for each in found["no_filer"]:
        yield f"Case {each['id']}, {each['name']}, may be any filer's."


def _one_in_words(filer: "Filer") -> Iterator[str]:
    yield filer["name"]
    yield from (f"It also files as {each}." for each in filer["merged"])
    yield from (f"{each} may be the same filer." for each in filer["similar"])
    yield from (f"{each} is a different filer." for each in filer["different"])
    rows = [["Case", "Name", "State", "Claim"]]
    for each in filer["cases"]:
        state = each["state"].replace("_", " ") + ", flagged" * (each["state"] == "confirmed" and each["to_check"])
        rows.append([str(each["id"]), each["name"], state, each["claim"] or "none"])
    yield from aligned(rows)
