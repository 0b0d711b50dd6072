"""Making and checking case sets."""

import sys
from pathlib import Path

import click

from liquet.cli.messages import note, say, warn
from liquet.cli.options import Between, CaseSetFolder


@click.command()
@click.argument("source", metavar="SCHEDULE")
@click.option("--count", metavar="N", type=Between(1, 100_000), default=60, show_default=True, help="Dossiers to make.")
@click.option("--seed", metavar="S", type=int, default=0, show_default=True, help="Another seed gives another set.")
@click.option("--out", metavar="DIR", required=True, type=Path, help="A new folder, or an earlier generated set.")
def generate(source: str, count: int, seed: int, out: Path) -> None:
    """Make a case set for a schedule, with planted cases. The same arguments give the same bytes."""
    from liquet.evaluation.generating.generate import write_set
    from liquet.evaluation.runs.score import CAVEAT

    made = write_set(source, count, seed, out)
    for case, why in made.skipped.items():
        warn(f"Skipped {case}: {why}.")
    say(
        f"Made {count:,} dossiers in {out}: "
        + ", ".join(f"{number} {case}" for case, number in made.planted.items())
        + "."
    )
    note(CAVEAT)


@click.command()
@click.argument("folder", metavar="CASE_SET", type=CaseSetFolder())
def check(folder: Path) -> None:
    """Derive the key again without the engine, and look for its facts in the text. Exits with 1 on a fault."""
    from liquet.evaluation.case_set import load_case_set
    from liquet.evaluation.key_check import faults, without_evidence

    found = list(faults(case_set := load_case_set(folder)))
    say("\n".join([*found, f"Dossiers: {len(case_set.cases):,}. Faults: {len(found):,}."]))
    if count := without_evidence(case_set):
        warn(f"Stated facts with no evidence, which could not be looked for: {count:,}.")
    sys.exit(1 if found else 0)
