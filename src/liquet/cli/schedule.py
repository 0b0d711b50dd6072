"""`liquet schedule`: tools for those who write the rules."""

import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.archive.roots import Root, open_snapshot
from liquet.cli.diff import diff
from liquet.cli.messages import say, warn
from liquet.cli.options import archive_option
from liquet.cli.tryout import tryout
from liquet.safe_text import json_text

if TYPE_CHECKING:
    from liquet.authoring.against_law import Comparison
    from liquet.schedule.load import Written


@click.group(commands=[diff, tryout])
def schedule() -> None:
    """Write, check, test, try and compare schedules.

    A SCHEDULE is a file, or the name of one that ships with Liquet.
    """


@schedule.command()
@click.argument("source", metavar="SCHEDULE")
@archive_option
@click.option("--strict", is_flag=True, help="Exit with 1 on a warning, or a provision that nothing accounts for.")
def check(source: str, archive: tuple[Root, ...], strict: bool) -> None:
    """Find mistakes, and rules that can have no effect.

    With --archive, also look for each figure in the provision that it cites, and list the provisions of the cited
    sections that nothing accounts for. Exits with 2 if there is an error, and with 0 if there are only warnings.
    """
    from liquet.authoring.lint import untested_facts, warnings
    from liquet.documents.encoding import decode
    from liquet.logic.wording import counted
    from liquet.schedule.load import load_written

    files: dict[str, bytes] = {}
    written = load_written(source, files)
    compared = _compared(written, decode(files["schedule.yaml"]), archive) if archive else None
    found = sorted(warnings(written) + (compared.warnings if compared else []), key=lambda each: each.line)
    warn(*map(str, found))
    if untested := untested_facts(written.schedule):
        say(f"Read for the record, and tested by no condition: {', '.join(untested)}.")
    if compared:
        say("\n".join(_coverage(compared)))
    size = f"{counted(len(written.schedule.exemptions), 'exemption')}, {counted(len(written.schedule.facts), 'fact')}"
    say(f"{source}: {size}, no errors, {counted(len(found), 'warning') if found else 'no warnings'}.")
    sys.exit(1 if strict and (found or (compared and compared.unaccounted)) else 0)


def _compared(written: "Written", text: str, archive: tuple[Root, ...]) -> "Comparison":
    from liquet.archive.provisions import Law
    from liquet.authoring.against_law import compare
    from liquet.authoring.seen_words import SeenWords

    seen = SeenWords(written.schedule.id, text, (each.path for each in archive))
    return compare(written, text, Law(open_snapshot(archive)), seen)


def _coverage(compared: "Comparison") -> Iterator[str]:
    from liquet.authoring.against_law import opening_words
    from liquet.logic.wording import counted

    if compared.unaccounted:
        passed_over = f"{counted(len(compared.unaccounted), 'provision')} of the cited sections"
        yield f'Nothing accounts for {passed_over}. Cite each in a "source", an obligation or "omits".'
    for (document, headings), provisions in groupby(compared.unaccounted, lambda e: (e.document, e.headings)):
        yield f"  {headings[-1] if headings else document}"
        yield from (f"    {each.citation}  {opening_words(each)}" for each in provisions)
    yield f"Figures found in the provisions that they cite: {compared.found:,} of {compared.figures:,}."


@schedule.command()
@click.argument("source", metavar="SCHEDULE")
@click.argument("files", metavar="[CASES]...", nargs=-1, type=Path)
def test(source: str, files: tuple[Path, ...]) -> None:
    """Run cases of facts and expected verdicts, and list the conditions that none exercises.

    By default CASES is NAME.cases.yaml, or cases.yaml, beside the schedule. Exits with 1 if a case fails.
    """
    from liquet.authoring.cases import cases_beside, load_cases
    from liquet.authoring.run_cases import run_cases
    from liquet.logic.wording import counted, joined
    from liquet.schedule.load import load_schedule, locate

    rules = load_schedule(source)
    cases = [case for path in files or [cases_beside(locate(source))] for case in load_cases(path, rules)]
    trial = run_cases(rules, cases)
    for case, faults in trial.failures:
        say("\n  ".join([f"{case.place}: {case.name}", *faults]))
    for name, lacking in trial.unexercised.items():
        say(f"Not exercised: no case turns on {name} being {joined(list(map(str, lacking)), 'or')}.")
    gaps = counted(len(trial.unexercised), "condition") + " not fully" if trial.unexercised else "Every condition is"
    say(f"{len(cases) - len(trial.failures):,} passed, {len(trial.failures):,} failed. {gaps} exercised.")
    sys.exit(1 if trial.failures else 0)


@schedule.command()
@click.argument("source", metavar="SCHEDULE")
def show(source: str) -> None:
    """Print a schedule in plain words, to proof-read against the law."""
    from liquet.schedule.load import load_schedule
    from liquet.schedule.show import show

    say(show(load_schedule(source)))


@schedule.command()
@click.argument("target", metavar="PATH", type=Path)
@click.option("--from", "shipped", metavar="NAME", help="Copy a shipped schedule, with its cases and sample dossiers.")
def new(target: Path, shipped: str | None) -> None:
    """Start a schedule and its test cases, in a folder or as PATH.yaml."""
    from liquet.authoring.new import start

    written = start(target, shipped)
    say("\n".join(f"Wrote {path}" for path in written))
    say(f"Next, edit it and run: liquet schedule test {written[0]}")


@schedule.command()
@click.argument("source", metavar="SCHEDULE")
@click.option(
    "--out", metavar="FILE", type=Path, required=True, help="A name that ends in .pdf, .docx, .html or .xlsx."
)
@click.option("--only", metavar="FACT", multiple=True, help="Ask only for this fact. Repeatable.")
def form(source: str, out: Path, only: tuple[str, ...]) -> None:
    """Write a form for filers: a fillable PDF, a Word file, a web page, or a workbook to use as a register."""
    from liquet.cli.destination import destination
    from liquet.cli.outputs import FORM
    from liquet.forms.write import left_out, make_form
    from liquet.schedule.load import load_schedule

    rules, kind = load_schedule(source), out.suffix.lower().removeprefix(".")
    written = make_form(rules, kind, only or None)
    with destination(out, FORM) as stream:
        stream.write(written)
    say(f"Wrote {out}")
    if unasked := left_out(rules, kind, only or None):
        say(f"Not asked: {', '.join(unasked)}.")


@schedule.command("list")
def list_shipped() -> None:
    """Name the schedules that ship with Liquet."""
    from liquet.schedule.load import SHIPPED, load_schedule, shipped_names

    for name in shipped_names():
        say(f"{name:22} {load_schedule(SHIPPED / name / 'schedule.yaml').title}")


@schedule.command()
def schema() -> None:
    """Print the JSON Schema that gives editors completion."""
    from liquet.authoring.schema import schema

    say(json_text(schema(), indent=1))
