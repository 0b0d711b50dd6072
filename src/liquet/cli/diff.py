"""`liquet schedule diff`: what an amendment changes."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from liquet.cli.inputs import input_options, read_options
from liquet.cli.messages import say, warn

if TYPE_CHECKING:
    from liquet.authoring.diff import Change
    from liquet.authoring.effects import Effect


@click.command()
@click.argument("old")
@click.argument("new")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=Path)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@input_options
def diff(old: str, new: str, inputs: tuple[Path, ...], form: str, jobs: int | None, **given: Any) -> None:
    """Say what changes from OLD to NEW, and which dossiers' verdicts and claims change with it.

    Exits with 1 if a dossier could not be screened.
    """
    from liquet.authoring.diff import changes
    from liquet.authoring.effects import effects
    from liquet.logic.wording import counted
    from liquet.schedule.load import load_schedule
    from liquet.screening.job import Job

    before, after = load_schedule(old), load_schedule(new)
    options, register = read_options(**given)
    options = replace(options, foreign_facts=frozenset(before.facts.keys() ^ after.facts.keys()))
    changed, affected, screened = list(changes(before, after)), [], 0
    if inputs or register:
        one, other = (Job(each, inputs, options, register, [Path(old), Path(new)]) for each in (before, after))
        for note in other.notes:
            warn(note)
        affected, screened = list(effects(one.run(jobs), other.run(jobs))), len(other)
    failed = sum(bool(each["error"]) for each in affected)
    if form == "json":
        say(json.dumps({"changes": list(map(asdict, changed)), "screened": screened, "dossiers": affected}, indent=1))
    else:
        say("\n".join(line for each in changed for line in _change(each)) or "The two schedules say the same.")
        for each in affected:
            say("\n" + "\n  ".join(_effect(each)))
        if screened:
            unread = f" {failed:,} could not be screened." if failed else ""
            say(
                f"\nVerdicts or claims change for {len(affected) - failed:,} of {counted(screened, 'dossier')}.{unread}"
            )
    sys.exit(1 if failed else 0)


def _change(change: "Change") -> Iterator[str]:
    yield f"{change.subject}{':' if change.text.startswith(('its ', 'dated ')) else ''} {change.text}."
    for word, lines in (("was", change.was), ("now", change.now)):
        yield from (f"  {word}: {line}" for line in lines)


def _effect(effect: "Effect") -> Iterator[str]:
    yield effect["dossier"]
    if effect["error"]:
        yield f"error: {effect['error']}"
    for each in effect["verdicts"]:
        was, now = each["was"] or "absent", each["now"] or "absent"
        yield f"{each['exemption_id']}: {was} → {now}. {each['why'] or ''}".strip()
    if effect["claim_was"] != effect["claim_now"]:
        yield f"claim: {effect['claim_was'] or 'none'} → {effect['claim_now'] or 'none'}"
