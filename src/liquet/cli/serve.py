"""`liquet serve`: the review desk."""

import contextlib
import signal
from pathlib import Path

import click

from liquet.archive.roots import Root
from liquet.cli.desk.opening import opened
from liquet.cli.messages import note, say, warn
from liquet.cli.options import (
    Between,
    archive_option,
    learned_option,
    locale_option,
    model_option,
    reader_option,
)
from liquet.errors import LiquetError
from liquet.machine import login_name


@click.command()
@click.argument("schedules", metavar="[SCHEDULE]...", nargs=-1)
@click.option(
    "--port",
    type=Between(0, 65535),
    metavar="N",
    default=8450,
    show_default=True,
    help="The port to listen on. 0 takes any free one.",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Any but loopback needs accounts.",
)
@click.option(
    "--allow-host", "names", metavar="NAME", multiple=True, help="A name that people reach it by. Repeatable."
)
@click.option("--jobs", metavar="N", type=Between(1), default=2, show_default=True, help="Processes that screen.")
@reader_option
@model_option
@learned_option
@locale_option
@archive_option
def serve(
    schedules: tuple[str, ...],
    port: int,
    host: str,
    names: tuple[str, ...],
    jobs: int,
    reader: str,
    model: str | None,
    learned: Path | None,
    locale: str | None,
    archive: tuple[Root, ...],
) -> None:
    """Open the review desk, where a person checks and confirms each record.

    Each SCHEDULE is added to the desk, unless it is already there. --learned is for the first. The desk keeps
    everything in SQLite under LIQUET_HOME, or in the PostgreSQL database that LIQUET_DATABASE_URL names.
    """
    from liquet.archive.api import Archive
    from liquet.desk import accounts
    from liquet.desk import schedules as held
    from liquet.desk.jobs import worker_processes
    from liquet.reading.readers.choose import ReaderChoice
    from liquet.screening.options import Options
    from liquet.sockets import address_of, is_loopback, listen
    from liquet.web import server
    from liquet.web.context import DeskContext

    options = Options(ReaderChoice(reader, model, learned), locale, archive=archive)
    sources = [held.from_file(each) for each in schedules]
    if learned and not sources:
        raise LiquetError(
            f"Name the schedule that {learned} was learned for: liquet serve SCHEDULE --learned {learned}"
        )
    if options.reader.chosen_name() == "llm" or learned or model:  # a mistake shows now, and not in every case
        options.screener((sources[0] if sources else held.from_file(next(iter(held.shipped_titles())))).schedule)
    database, is_public = opened(), bool(names) or not is_loopback(host)
    hosts = frozenset(each.lower() for each in (host, *names))
    site = DeskContext(database, options.convention, hosts, is_public, Archive(archive) if archive else None)
    database.upgrade()
    with database.writing() as connection:
        if is_public and not accounts.exist(connection):
            raise LiquetError(
                "A desk that others can reach needs accounts. First run: liquet desk add-user NAME --role admin"
            )
        for source in sources:
            held.add(connection, login_name(), source, if_new=True)
    if not is_loopback(host):
        warn("This is plain HTTP. Put a proxy with TLS in front of it, so that passwords and dossiers are encrypted.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        listen(host, port) as listener,
        worker_processes.working(database, options, sources[0].schedule.id if learned else None, jobs),
    ):
        say(f"The desk is at {address_of(listener)}")
        note(f"It keeps its cases in {database}. Press Ctrl-C to stop.")
        server.serve(site, listener)
