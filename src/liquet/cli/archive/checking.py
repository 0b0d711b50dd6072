"""Checking answers against the archive, and the archive against itself."""

import getpass
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.cli.archive.shared import archive_argument, format_option, is_json, opened, out_option
from liquet.cli.destination import destination
from liquet.cli.messages import complain, say
from liquet.errors import LiquetError
from liquet.inert import json_text, one_line, printable

if TYPE_CHECKING:
    from liquet.archive.quoting.verify import Verification


@click.command()
@archive_argument
@click.argument("given", metavar="ANSWER...", nargs=-1, required=True, type=Path)
@click.option("--format", "form", type=click.Choice(["text", "jsonl"]), default="text")
def verify(root: Path, given: tuple[Path, ...], form: str) -> None:
    """Check that every quotation in an answer is in the archive, and that every citation resolves.

    An ANSWER is a file, a folder of them, or - for standard input. Exits with 1 unless all are ok.
    """
    from liquet.archive.quoting.verify import Verifier
    from liquet.documents.find import entries

    verifier, all_ok = Verifier(opened(root)), True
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
        say(json_text({"answer": path.stem} | checked) if form == "jsonl" else "\n".join(_shown(path.stem, checked)))
    sys.exit(0 if all_ok else 1)


@click.command()
@archive_argument
@format_option
@out_option
def audit(root: Path, form: str | None, out: Path | None) -> None:
    """Find where the archive is itself wrong: shared bodies, dates, bylines, broken files and dead links."""
    from liquet.archive.auditing.audit import audit

    report = audit(root)
    lines = [
        f"{e['id']}  {e['rule']}  {', '.join(e['documents'])}\n          {e['detail']}" for e in report["findings"]
    ]
    counts = ", ".join(
        f"{count} {rule}" for rule, count in Counter(each["rule"] for each in report["findings"]).items()
    )
    dismissed = f" Dismissed: {len(report['dismissed'])}." * bool(report["dismissed"])
    text = "\n".join([*lines, f"Documents: {report['documents']:,}. Findings: {counts or 'none'}.{dismissed}"])
    with destination(out) as stream:
        stream.write(f"{json_text(report, indent=1) if is_json(form, out) else printable(text)}\n".encode())


@click.command()
@archive_argument
@click.argument("finding", metavar="FINDING...", nargs=-1, required=True)
@click.option("--reason", required=True, help="Why it is no fault.")
@click.option("--by", "who", metavar="NAME", help="By default your login name.")
def dismiss(root: Path, finding: tuple[str, ...], reason: str, who: str | None) -> None:
    """Dismiss a finding of the audit, by its id or its documents, until one of their texts changes."""
    from liquet.archive.auditing.audit import dismiss

    found = dismiss(root, finding, reason, who or getpass.getuser())
    say(f"Dismissed {found['rule']} for {', '.join(found['documents'])}.")


def _answer_in(path: Path) -> str:
    from liquet.archive.lines import read_text
    from liquet.documents.encoding import decode
    from liquet.documents.load import load_dossier

    if str(path) == "-":
        return decode(sys.stdin.buffer.read())
    if path.suffix.lower() not in (".docx", ".odt", ".pdf", ".rtf", ".eml", ".msg"):
        return read_text(path)
    if (dossier := load_dossier(path)).unread:
        raise LiquetError(f"Cannot read all of {path}: {dossier.unread[0].reason}.")
    return "\n\n".join(each.text for each in dossier.documents)


def _shown(name: str, checked: "Verification") -> Iterator[str]:
    from liquet.archive.quoting.verify import BROKEN
    from liquet.logic.wording import counted

    counts = f"{counted(len(checked['quotations']), 'quotation')}, {counted(len(checked['citations']), 'citation')}"
    yield f"{name}: {'ok' if checked['ok'] else 'NOT OK'} ({counts})"
    for each in (each for each in checked["quotations"] if each["status"] != "verified"):
        yield f"  {each['status']}: “{one_line(each['text'])}”"
        if each["found_in"]:
            yield f"    found in: {', '.join(each.get('at') or each['found_in'])}"
        if "note" in each:
            yield f"    {each['note']}"
        if near := each.get("nearest"):
            yield f"    nearest:  “{near['text']}” {near['citation']}" + " (the archive's summary)" * (
                near["tier"] == "B"
            )
            for quoted, true in ((e["quoted"], e["archive"]) for e in near["differences"]):
                yield "    " + (
                    f"leaves out “{true}”"
                    if not quoted
                    else f"adds “{quoted}”"
                    if not true
                    else f"has “{quoted}” for “{true}”"
                )
    for cited in (each for each in checked["citations"] if each["status"] != "resolved"):
        now = f", now {cited['leads_to']}" if "leads_to" in cited and cited["status"] not in BROKEN else ""
        yield f"  {cited['status']}: {cited['target']}{now}. {cited.get('note', '')}".rstrip()
