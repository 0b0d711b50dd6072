"""Searching, and checking and measuring the search."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from liquet.archive.roots import Root
from liquet.cli import outputs
from liquet.cli.archive.opening import opened, public_option
from liquet.cli.destination import destination
from liquet.cli.messages import is_json, save, say, worded
from liquet.cli.options import (
    DAY,
    Between,
    archive_and_option,
    archives_option,
    format_option,
    out_option,
)
from liquet.errors import LiquetError
from liquet.safe_text import json_text

_K = click.option("-k", metavar="N", type=Between(1), default=8, show_default=True, help="Documents at most.")
_SEMANTIC = click.option(
    "--semantic", is_flag=True, help="Also search by meaning, and check whether the passages answer, with local models."
)


@click.command()
@archive_and_option
@click.argument("question", required=False)
@click.option("--questions", metavar="FILE", type=Path, help="JSON Lines of id and question. One payload for each.")
@_K
@click.option(
    "--limit",
    metavar="BYTES",
    type=Between(1),
    default=120_000,
    show_default=True,
    help="Bytes of passages at most.",
)
@click.option("--ref", metavar="REF", help="Fail unless the archive is exactly this one.")
@click.option(
    "--as-of", metavar="DATE", type=DAY, help="Give the versions in force on this day, and mark what is stale."
)
@click.option("--ledger", is_flag=True, help="Name the rule for every document that is withheld.")
@click.option("--tier", metavar="A|B", default="", help="Only this tier.")
@click.option("--type", metavar="TYPE", default="", help="Only this type.")
@click.option("--tag", "tags", metavar="TAG", multiple=True, help="Only with this tag. Repeatable.")
@click.option("--author", metavar="NAME", default="", help="Only by this author.")
@click.option("--year", metavar="YEAR", default="", help="Only from this year, or a span such as 1950-1959.")
@click.option(
    "--walk",
    type=click.Choice(["folder", "index"]),
    default="folder",
    show_default=True,
    help="index: only what index files list.",
)
@_SEMANTIC
@public_option
@format_option
@out_option
def search(
    root: Root,
    more: tuple[Root, ...],
    question: str | None,
    questions: Path | None,
    k: int,
    limit: int,
    ref: str | None,
    as_of: datetime | None,
    ledger: bool,
    walk: str,
    semantic: bool,
    public: bool,
    form: str | None,
    out: Path | None,
    **only: Any,
) -> None:
    """Find the passages that answer a question, or say that there are none."""
    from liquet.archive.searching.filters import Filter
    from liquet.archive.searching.search import Options, Search
    from liquet.cli.archive.results import show_payload

    if (question is None) == (questions is None):
        raise LiquetError("Give a QUESTION, or else --questions FILE.")
    asked: list[dict[str, Any]] = [{"question": question}]
    if questions:
        from liquet.archive.searching.question import read_questions

        asked = read_questions(questions)
    snapshot = opened(root, *more).public if public else opened(root, *more)
    if ref is not None and ref != snapshot.ref:
        raise LiquetError(f"The archive's ref is {snapshot.ref}, and not {ref}. It has changed, or is another one.")
    searching = Search(snapshot, Options(k, limit, Filter(**only), as_of and as_of.date(), walk, semantic, ledger))
    with destination(out, outputs.PAYLOAD, [*map(Path, (root, *more)), questions]) as stream:
        for line in asked:
            payload = searching.payload(line["question"], ranked := searching.ranked(line["question"]))
            if is_json(form or ("json" if questions else None), out):
                text = json_text({"id": line["id"]} | payload) if questions else json_text(payload, indent=1)
            else:
                text = show_payload(payload, ranked.question, snapshot, colour=not out and sys.stdout.isatty())
            stream.write(f"{text}\n".encode())


@click.command()
@click.argument("file", metavar="PAYLOAD", type=Path)
@archives_option("roots", "Also check the ref, the count and each passage.")
@click.option("--skill", metavar="FILE", type=Path, help="Also check that these instructions name its states.")
def check(file: Path, roots: tuple[Root, ...], skill: Path | None) -> None:
    """Check that a search's payload, or a file of them, keeps the rules.

    Exits with 0 if it does, 1 if it does not, and 2 if it cannot be read.
    """
    from liquet.archive.searching.check_payload import faults, unnamed_in
    from liquet.documents.files import read_objects, read_text

    payloads, snapshot = read_objects(file), opened(*roots) if roots else None
    found = [
        f"{each.get('id', at)}: " * (len(payloads) > 1) + fault
        for at, each in enumerate(payloads, 1)
        for fault in faults(each, snapshot)
    ]
    found += unnamed_in(read_text(skill), payloads) if skill else []
    say("\n".join(found) or "Conformant" + ("." if roots else ", as far as can be told without --archive."))
    sys.exit(1 if found else 0)


@click.command()
@archive_and_option
@click.argument("gold", metavar="GOLD.jsonl", type=Path)
@_K
@_SEMANTIC
@format_option
@out_option
def measure(
    root: Root, more: tuple[Root, ...], gold: Path, k: int, semantic: bool, form: str | None, out: Path | None
) -> None:
    """Measure search on questions whose answers you know, beside what chance would do.

    Each line has id, question and gold: a list of ids or folders, which is empty if the archive has no answer.
    """
    from liquet.archive.searching.measure import measure
    from liquet.archive.searching.question import read_questions
    from liquet.archive.searching.search import Options, Search
    from liquet.cli.archive.showing import show_measurement

    questions = read_questions(gold)
    report = measure(Search(opened(root, *more), Options(k, semantic=semantic)), questions)
    save(worded(report, show_measurement, form, out), out, outputs.MEASUREMENT, [*map(Path, (root, *more)), gold])
