"""`liquet schedule`: tools for those who write the rules."""

import sys
from pathlib import Path

import click

from liquet.cli.diff import diff
from liquet.cli.messages import say, warn
from liquet.cli.options import archive_option
from liquet.inert import json_text


@click.group(commands=[diff])
def schedule() -> None:
    """Write, check, test and compare schedules.

    A SCHEDULE is a file, or the name of one that ships with Liquet.
    """


@schedule.command()
@click.argument("source", metavar="SCHEDULE")
@archive_option
def check(source: str, archive: Path | None) -> None:
    """Find mistakes, and rules that can have no effect.

    Exits with 2 if there is an error, and with 0 if there are only warnings.
    """
    from liquet.authoring.lint import changed_sources, untested_facts, warnings
    from liquet.logic.wording import counted
    from liquet.schedule.load import load_written

    written = load_written(source)
    for problem in (found := warnings(written) + changed_sources(written, archive)):
        warn(str(problem))
    if untested := untested_facts(written.schedule):
        say(f"Read for the record, and tested by no condition: {', '.join(untested)}.")
    size = f"{counted(len(written.schedule.exemptions), 'exemption')}, {counted(len(written.schedule.facts), 'fact')}"
    say(f"{source}: {size}, no errors, {counted(len(found), 'warning') if found else 'no warnings'}.")


@schedule.command()
@click.argument("source", metavar="SCHEDULE")
@click.argument("files", metavar="[CASES]...", nargs=-1, type=Path)
def test(source: str, files: tuple[Path, ...]) -> None:
    """Run cases of facts and expected verdicts, and list the conditions that none exercises.

    By default CASES is NAME.cases.yaml, or cases.yaml, beside the schedule. Exits with 1 if a case fails.
    """
    from liquet.authoring.cases import cases_beside, load_cases
    from liquet.authoring.trial import run_cases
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
