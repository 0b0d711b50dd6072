"""`liquet desk`: looking after the desk's database."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.cli import outputs
from liquet.cli.destination import destination
from liquet.cli.messages import note, say
from liquet.errors import LiquetError
from liquet.machine import login_name

if TYPE_CHECKING:
    from liquet.desk.accounts import Role
    from liquet.desk.database import Database

_ROLE = click.Choice(("viewer", "reviewer", "admin"))


@click.group()
def desk() -> None:
    """Back up, restore and check the desk, and manage its accounts. These work while it runs."""


@desk.command()
@click.argument("file", type=Path)
def backup(file: Path) -> None:
    """Write the whole desk to one zip, which SQLite or PostgreSQL can take back. The archive is not in it."""
    from liquet.desk.backup import write_backup
    from liquet.logic.wording import counted

    database = _existing()
    with destination(file, outputs.BACKUP, [Path(str(database))]) as stream:
        count = write_backup(database, stream)
    note(f"Backed up {counted(count, 'case')} to {file}.")


@desk.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty desk from a backup. This ends every sign-in and API token."""
    from liquet.desk import backup
    from liquet.logic.wording import counted

    database = opened()
    with file.open("rb") as stream:
        count = backup.restore(database, stream, login_name())
    note(f"Restored {counted(count, 'case')} to {database}.")
    note(
        "Every sign-in and API token has ended. Passwords, roles and disabled accounts are as they were at the backup, "
        "so repeat any later change to them."
    )


@desk.command()
def check() -> None:
    """Check every history, original, extracted text and confirmed record against its hash. Exits with 1 on a fault."""
    from liquet.desk.integrity import faults

    with _existing().reading() as connection:
        found = list(faults(connection))
    say("\n".join(found) or "Everything matches its hash.")
    sys.exit(1 if found else 0)


@desk.command()
@click.argument("name")
@click.option("--role", type=_ROLE, default="reviewer", show_default=True, help="The first account must be an admin.")
def add_user(name: str, role: "Role") -> None:
    """Add an account. Its password is asked for, or read from a pipe. From then on, everybody must sign in."""
    from liquet.desk import accounts

    database, password = opened(), _password()
    database.upgrade()
    with database.writing() as connection:
        accounts.add(connection, login_name(), name, role, password)
    note(f"Added {name} as {role}.")


@desk.command()
@click.argument("name")
@click.option("--role", type=_ROLE, help="A new role.")
@click.option("--password", "asks", is_flag=True, help="Ask for a new password. This revokes the account's tokens.")
@click.option("--disable/--enable", "disabled", default=None, help="Whether the account can be used.")
def change_user(name: str, role: "Role | None", asks: bool, disabled: bool | None) -> None:
    """Change an account."""
    from liquet.desk import accounts

    if not (role or asks or disabled is not None):
        raise LiquetError("Say what to change: --role, --password, --disable or --enable.")
    database, password = _existing(), _password() if asks else None
    with database.writing() as connection:
        accounts.change(connection, login_name(), name, role=role, disabled=disabled, password=password)
    note(f"Changed {name}.")


@desk.command()
@click.argument("name")
@click.option("--label", default="command line", help="What it is for.")
def token(name: str, label: str) -> None:
    """Print a new API token for an account."""
    from liquet.desk import accounts
    from liquet.inert import one_line

    with _existing().writing() as connection:
        made = accounts.make_token(connection, login_name(), name, one_line(label))
    say(made)


def opened() -> "Database":
    """Closed when the command ends, so that SQLite's one file then holds everything."""
    from liquet.desk.database import Database

    database = Database()
    click.get_current_context().call_on_close(database.close)
    return database


def _existing() -> "Database":
    database = opened()
    database.upgrade(must_exist=True)
    return database


def _password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
