"""Checking answers against the archive, and the archive against itself."""

import sys
from pathlib import Path

import click

from liquet.archive.roots import Root
from liquet.cli import outputs
from liquet.cli.archive.opening import opened, public_option
from liquet.cli.messages import complain, save, say, worded
from liquet.cli.options import (
    archive_and_option,
    archive_arguments,
    by_option,
    format_option,
    out_option,
)
from liquet.errors import LiquetError
from liquet.machine import login_name
from liquet.safe_text import json_text


@click.command()
@archive_and_option
@click.argument("given", metavar="ANSWER...", nargs=-1, required=True, type=Path)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    show_default=True,
    help="For people, or a line for each answer.",
)
@public_option
def verify(root: Root, more: tuple[Root, ...], given: tuple[Path, ...], form: str, public: bool) -> None:
    """Check that every quotation in an answer is in the archive, and that every citation resolves.

    An ANSWER is a file, a folder of them, or - for standard input. Exits with 1 unless all are ok.
    """
    from liquet.archive.quoting.verify import Verifier
    from liquet.cli.archive.showing import show_verification
    from liquet.documents.find import entries

    verifier, all_ok = Verifier(opened(root, *more).public if public else opened(root, *more)), True
    for path in (path for each in given for path in (entries(each) if each.is_dir() else [each])):
        try:
            checked = verifier.verify(_answer_in(path))
        except LiquetError as error:
            complain(str(error))
            unread = {"answer": path.stem, "ok": False, "quotations": [], "citations": [], "error": str(error)}
            say(json_text(unread) if form == "jsonl" else f"{path.stem}: not checked")
            all_ok = False
            continue
        all_ok &= checked["ok"]
        named = {"answer": path.stem} | checked
        say(json_text(named) if form == "jsonl" else "\n".join(show_verification(path.stem, checked)))
    sys.exit(0 if all_ok else 1)


@click.command()
@archive_arguments
@format_option
@out_option
def audit(root: Root, more: tuple[Root, ...], form: str | None, out: Path | None) -> None:
    """Find where the archive is itself wrong: shared bodies, dates, bylines, broken files and dead links."""
    from liquet.archive.auditing.audit import audit
    from liquet.cli.archive.showing import show_audit

    save(worded(audit([root, *more]), show_audit, form, out), out, outputs.AUDIT, [*map(Path, (root, *more))])


@click.command()
@archive_and_option
@click.argument("finding", metavar="FINDING...", nargs=-1, required=True)
@click.option("--reason", required=True, help="Why it is no fault.")
@by_option
def dismiss(root: Root, more: tuple[Root, ...], finding: tuple[str, ...], reason: str, who: str | None) -> None:
    """Dismiss a finding of the audit, by its id or its documents, until one of their texts changes."""
    from liquet.archive.auditing.audit import dismiss

    found = dismiss([root, *more], finding, reason, who or login_name())
    say(f"Dismissed {found['rule']} for {', '.join(found['documents'])}.")


def _answer_in(path: Path) -> str:
    from liquet.documents.encoding import decode
    from liquet.documents.files import read_text
    from liquet.documents.load import load_dossier

    if str(path) == "-":
        return decode(sys.stdin.buffer.read())
    if path.suffix.lower() not in (".docx", ".odt", ".pdf", ".rtf", ".eml", ".msg"):
        return read_text(path)
    if (dossier := load_dossier(path)).unread:
        raise LiquetError(f"Cannot read all of {path}: {dossier.unread[0].reason}.")
    return "\n\n".join(each.text for each in dossier.documents)
