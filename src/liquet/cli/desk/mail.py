"""The mail that answers the desk's letters."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.cli.desk.opening import NUMBER, existing
from liquet.cli.messages import note, say, worded
from liquet.cli.options import by_option, format_option
from liquet.errors import LiquetError
from liquet.machine import login_name

if TYPE_CHECKING:
    from liquet.desk.mail.waiting import Waiting


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@by_option
@format_option
def mail(files: Sequence[Path], who: str | None, form: str | None) -> None:
    """File the replies in these mailboxes, messages and folders with their cases. With none, list the mail that waits.

    Exits with 1 if anything was refused. The desk screens the replies when it runs.
    """
    from liquet.desk.mail import drop, waiting

    database = existing()
    if not files:
        with database.reading() as connection:
            return say(worded(waiting.listed(connection), _say_waiting, form))
    entries = drop.take_in(database, who or login_name(), _contents(files))
    lines = [
        f"{each.place}: {drop.OUTCOMES[each.outcome]}"
        + f" (case {each.case})" * bool(each.case)
        + f" (message {each.waiting})" * bool(each.waiting)
        + f". {each.why}"
        for each in entries
    ]
    result = {
        "summary": drop.say_counts(entries),
        "counts": drop.counts_of(entries),
        "messages": [*map(asdict, entries)],
    }
    say(worded(result, lambda _: [*lines, drop.say_counts(entries)], form))
    sys.exit(1 if any(each.outcome == "refused" for each in entries) else 0)


@click.command()
@click.argument("message", type=NUMBER)
@click.argument("case", type=NUMBER)
@by_option
def file_mail(message: int, case: int, who: str | None) -> None:
    """Add a waiting MESSAGE to a CASE as a reply. `mail` shows the numbers."""
    from liquet.desk.mail import waiting

    waiting.file(existing(), who or login_name(), message, case)
    note(f"Filed message {message} with case {case}.")


@click.command()
@click.argument("messages", nargs=-1, required=True, type=NUMBER)
@by_option
def dismiss_mail(messages: Sequence[int], who: str | None) -> None:
    """Delete waiting messages. They are passed over if they are dropped again."""
    from liquet.desk.mail import waiting

    waiting.dismiss(existing(), who or login_name(), list(messages))
    note("Dismissed.")


def _contents(paths: Sequence[Path]) -> Iterator[tuple[str, bytes | LiquetError]]:
    from liquet import limits
    from liquet.atomic import visible_files
    from liquet.documents.files import bytes_of

    for given in paths:
        for path in [given / each for each in sorted(visible_files(given))] if given.is_dir() else [given]:
            try:
                yield str(path), bytes_of(path, limits.UPLOAD_BYTES)
            except LiquetError as error:
                yield str(path), error


def _say_waiting(messages: "list[Waiting]") -> Iterator[str]:
    for each in messages:
        yield f"Message {each['id']}, from {each['sender'] or 'nobody'}: {each['subject']}\n  {each['why']}"
        yield from (f"  Case {case['id']}, {case['name']}: {case['why']}." for case in each["likely"])
    yield from ["No message waits."] * (not messages)
