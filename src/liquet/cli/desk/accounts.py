"""The desk's accounts."""

import sys
from typing import TYPE_CHECKING

import click

from liquet.cli.desk.opening import existing, opened
from liquet.cli.messages import note, say
from liquet.errors import LiquetError
from liquet.machine import login_name

if TYPE_CHECKING:
    from liquet.desk.accounts import Role

_ROLE = click.Choice(("viewer", "reviewer", "admin"))


@click.command()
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


@click.command()
@click.argument("name")
@click.option("--role", type=_ROLE, help="A new role.")
@click.option("--password", "asks", is_flag=True, help="Ask for a new password. This revokes the account's tokens.")
@click.option("--disable/--enable", "disabled", default=None, help="Whether the account can be used.")
def change_user(name: str, role: "Role | None", asks: bool, disabled: bool | None) -> None:
    """Change an account."""
    from liquet.desk import accounts

    if not (role or asks or disabled is not None):
        raise LiquetError("Say what to change: --role, --password, --disable or --enable.")
    database, password = existing(), _password() if asks else None
    with database.writing() as connection:
        accounts.change(connection, login_name(), name, role=role, disabled=disabled, password=password)
    note(f"Changed {name}.")


@click.command()
@click.argument("name")
@click.option("--label", default="command line", help="What it is for.")
def token(name: str, label: str) -> None:
    """Print a new API token for an account."""
    from liquet.desk import accounts
    from liquet.safe_text import one_line

    with existing().writing() as connection:
        made = accounts.make_token(connection, login_name(), name, one_line(label))
    say(made)


def _password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
