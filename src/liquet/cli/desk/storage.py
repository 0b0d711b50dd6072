"""Backing up, restoring and checking the desk."""

import sys
from pathlib import Path

import click

from liquet.cli import outputs
from liquet.cli.desk.opening import existing, opened
from liquet.cli.destination import destination
from liquet.cli.messages import note, say
from liquet.machine import login_name


@click.command()
@click.argument("file", type=Path)
def backup(file: Path) -> None:
    """Write the whole desk to one zip, which SQLite or PostgreSQL can take back. The archive is not in it."""
    from liquet.desk.storage.backup import write_backup
    from liquet.logic.wording import counted

    database = existing()
    with destination(file, outputs.BACKUP, [Path(str(database))]) as stream:
        count = write_backup(database, stream)
    note(f"Backed up {counted(count, 'case')} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--erase-passwords",
    is_flag=True,
    help="Let nobody sign in until they have a new password.",
)
def restore(file: Path, erase_passwords: bool) -> None:
    """Fill an empty desk from a backup. This ends every sign-in and API token."""
    from liquet.desk import accounts
    from liquet.desk.storage import backup
    from liquet.logic.wording import counted

    database = opened()
    with file.open("rb") as stream:
        count = backup.restore(database, stream, login_name(), erase_passwords=erase_passwords)
    note(f"Restored {counted(count, 'case')} to {database}.")
    with database.reading() as connection:
        people = accounts.listed(connection)
    if people:
        note("Every sign-in and API token has ended.")
    if kept := [f"{e['name']} ({e['role']})" for e in people if e["has_password"] and not e["disabled"]]:
        note(f"These accounts can sign in as they could at the backup: {', '.join(kept)}.")
    if waiting := [f"{e['name']} ({e['role']})" for e in people if not (e["has_password"] or e["disabled"])]:
        note(f"These accounts cannot sign in until they have a new password: {', '.join(waiting)}.")
        note("For each person who should still have access, run: liquet desk change-user NAME --role ROLE --password")


@click.command()
def check() -> None:
    """Check every history, original, extracted text and confirmed record against its hash. Exits with 1 on a fault."""
    from liquet.desk.storage.integrity import faults

    with existing().reading() as connection:
        found = list(faults(connection))
    say("\n".join(found) or "Everything matches its hash.")
    sys.exit(1 if found else 0)
