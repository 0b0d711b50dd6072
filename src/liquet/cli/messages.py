"""What a command says: its results on standard output, and the rest on standard error."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from liquet.cli.destination import destination
from liquet.cli.outputs import Output
from liquet.safe_text import json_text, printable

_Result = TypeVar("_Result")


def say(text: str) -> None:
    sys.stdout.buffer.write(f"{printable(text)}\n".encode())
    sys.stdout.buffer.flush()


def save(text: str, out: Path | None, kind: Output, inputs: Iterable[object] = ()) -> None:
    with destination(out, kind, inputs) as stream:
        stream.write(f"{printable(text)}\n".encode())


def worded(
    result: _Result, in_words: Callable[[_Result], Iterable[str]], form: str | None, out: Path | None = None
) -> str:
    """As JSON, or as lines for a person."""
    return json_text(result, indent=1) if is_json(form, out) else "\n".join(in_words(result))


def is_json(form: str | None, out: Path | None) -> bool:
    return form != "text" and bool(form or (out and out.suffix.lower() in (".json", ".jsonl")))


def complain(message: str) -> None:
    note(f"error: {message}")


def warn(*messages: str) -> None:
    for message in messages:
        note(f"warning: {message}")


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)
