"""`liquet desk`: the review desk, without a browser."""

import click

from liquet.cli.desk import accounts, deadlines, filers, letters, mail, report, storage

_COMMANDS = [
    each
    for module in (accounts, deadlines, filers, letters, mail, report, storage)
    for each in vars(module).values()
    if isinstance(each, click.Command)
]


@click.group(commands=_COMMANDS)
def desk() -> None:
    """Work on the desk's cases, and look after its storage and accounts. These commands work while it runs."""
