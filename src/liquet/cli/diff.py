"""`liquet schedule diff`: what an amendment changes."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from liquet.cli.inputs import input_options, read_options
from liquet.cli.messages import say, warn, worded
from liquet.cli.options import (
    format_option,
)

if TYPE_CHECKING:
    from liquet.authoring.effects import Effect


@click.command()
@click.argument("old")
@click.argument("new")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=Path)
@format_option
@input_options
def diff(old: str, new: str, inputs: tuple[Path, ...], form: str | None, jobs: int | None, **given: Any) -> None:
    """Say what changes from OLD to NEW, and which dossiers' verdicts and claims change with it.

    Exits with 1 if a dossier could not be screened.
    """
    from liquet.authoring.diff import changes
    from liquet.authoring.effects import effects
    from liquet.schedule.load import load_schedule
    from liquet.screening.job import Job

    before, after = load_schedule(old), load_schedule(new)
    options, register = read_options(**given)
    options = replace(options, foreign_facts=frozenset(before.facts.keys() ^ after.facts.keys()))
    changed, affected, screened = list(changes(before, after)), [], 0
    if inputs or register:
        one, other = (Job(each, inputs, options, register, [Path(old), Path(new)]) for each in (before, after))
        warn(*other.notes)
        affected, screened = list(effects(one.run(jobs), other.run(jobs))), len(other)
    say(worded({"changes": list(map(asdict, changed)), "screened": screened, "dossiers": affected}, _in_words, form))
    sys.exit(1 if any(each["error"] for each in affected) else 0)


def _in_words(found: Mapping[str, Any]) -> Iterator[str]:
    from liquet.logic.wording import counted

    yield from [line for each in found["changes"] for line in _change(**each)] or ["The two schedules say the same."]
    yield from ("\n" + "\n  ".join(_effect(each)) for each in found["dossiers"])
    if found["screened"]:
        failed = sum(bool(each["error"]) for each in found["dossiers"])
        unread = f" {failed:,} could not be screened." if failed else ""
        share = f"{len(found['dossiers']) - failed:,} of {counted(found['screened'], 'dossier')}"
        yield f"\nVerdicts or claims change for {share}.{unread}"


def _change(subject: str, text: str, was: Sequence[str], now: Sequence[str]) -> Iterator[str]:
    yield f"{subject}{':' if text.startswith(('its ', 'dated ')) else ''} {text}."
    for word, lines in (("was", was), ("now", now)):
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
