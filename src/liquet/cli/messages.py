"""What a command says: its results on standard output, and the rest on standard error."""

import sys

from liquet.cli.destination import destination
from liquet.inert import printable


def say(text: str) -> None:
    with destination(None, ()) as stream:
        stream.write(f"{printable(text)}\n".encode())


def complain(message: str) -> None:
    note(f"error: {message}")


def warn(*messages: str) -> None:
    for message in messages:
        note(f"warning: {message}")


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)
