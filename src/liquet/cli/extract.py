"""`liquet extract`: the text that quotes point into."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.cli.messages import note, say
from liquet.cli.options import (
    format_option,
)
from liquet.errors import LiquetError
from liquet.safe_text import json_text

if TYPE_CHECKING:
    from liquet.documents.document import Dossier


@click.command()
@click.argument("file", type=Path)
@format_option
def extract(file: Path, form: str | None) -> None:
    """Print the text that quotes point into, exactly.

    FILE is a dossier, or one source inside it, such as mail.eml/annex.pdf. Of a dossier with
    several sources it prints the first, and names the others on standard error. JSON has them all.
    """
    dossier = _named(file)
    if form == "json":
        return say(json_text(_described(dossier)))
    # As bytes, since Windows would change the line ends and the encoding, and with them the offsets.
    sys.stdout.buffer.write(dossier.documents[0].text.encode())
    sys.stdout.buffer.flush()
    _name_the_rest(dossier)


def _named(path: Path) -> "Dossier":
    from liquet.documents.document import Dossier
    from liquet.documents.load import load_dossier, readable

    if not (outer := next((each for each in path.parents if each.is_file()), None)):
        return load_dossier(path, any_mailbox=True)
    whole, name = load_dossier(outer, any_mailbox=True), path.relative_to(outer.parent).as_posix()
    documents = tuple(each for each in whole.documents if each.name == name)
    unread = tuple(each for each in whole.unread if each.source == name)
    if not (documents or unread):
        raise LiquetError(f"{outer} has no {name}. It has: {', '.join(each.name for each in whole.documents)}")
    return readable(Dossier(whole.name, documents, unread))


def _name_the_rest(dossier: "Dossier") -> None:
    first, *others = dossier.documents
    notes = [f"Also in this dossier: {document.name}" for document in others]
    if others:
        notes = [
            f"Printed: {first.name}",
            *notes,
            "Give a source's path to print it, or --format json for all of them.",
        ]
    for part in dossier.unread:
        notes.append(f"Unread: {part.source}{f', page {part.page}' if part.page else ''}: {part.reason}")
    notes += [
        f"{each.name} still holds words under a redaction. They are left out."
        for each in dossier.documents
        if each.covered
    ]
    if notes:
        note("\n" * sys.stdout.isatty() + "\n".join(notes))


def _described(dossier: "Dossier") -> dict[str, object]:
    keys = "name", "sha256", "text", "page_starts"
    sources = [
        {key: getattr(each, key) for key in keys} | ({"redacted": True} if each.covered else {})
        for each in dossier.documents
    ]
    return {"format": 1, "dossier": dossier.name, "sources": sources, "unread": list(map(asdict, dossier.unread))}
