"""The desk that a command works on."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from liquet.desk.storage.database import Database

NUMBER = click.IntRange(0, 2**31 - 1)  # of a case, a letter or a message, as the database can hold it


def opened() -> "Database":
    """Closed when the command ends, so that SQLite's one file then holds everything."""
    from liquet.desk.storage.database import Database

    database = Database()
    click.get_current_context().call_on_close(database.close)
    return database


def existing() -> "Database":
    database = opened()
    database.upgrade(must_exist=True)
    return database
