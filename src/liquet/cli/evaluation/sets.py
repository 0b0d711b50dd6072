"""Making and checking case sets."""

import shutil
import sys
import tempfile
from pathlib import Path

import click

from liquet.cli.messages import note, say, warn
from liquet.errors import LiquetError


@click.command()
@click.argument("source", metavar="SCHEDULE")
@click.option("--count", metavar="N", type=click.IntRange(1, 100_000), default=60, show_default=True)
@click.option("--seed", metavar="S", type=int, default=0, show_default=True)
@click.option("--out", metavar="DIR", required=True, type=Path, help="A new folder, or an earlier generated set.")
def generate(source: str, count: int, seed: int, out: Path) -> None:
    """Make a case set for a schedule, with planted cases. The same arguments give the same bytes."""
    from liquet.evaluation.making.generate import generate
    from liquet.evaluation.runs.score import CAVEAT
    from liquet.schedule.load import load_with_files

    own = {"schedule.yaml", "dossiers", "gold.jsonl", "generated.json"}
    schedule, files = load_with_files(source)
    held = {each.name for each in out.iterdir()} if out.is_dir() else {"a file"} if out.exists() else set()
    if held and not ("generated.json" in held and held <= own | {Path(each).parts[0] for each in files}):
        raise LiquetError(f"{out} is in use, and is not just a generated set. Choose a new or an empty folder.")
    if outside := [each for each in files if ".." in Path(each).parts or Path(each).is_absolute()]:
        raise LiquetError(f"The schedule loads {outside[0]}. Move that beside it, so that the set can hold a copy.")
    made = generate(schedule, count, seed)
    try:
        (out := out.resolve()).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".liquet-", dir=out.parent) as scratch:
            for name, data in (files | {name: text.encode() for name, text in made.files.items()}).items():
                (path := Path(scratch, "new", name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            for each in held:
                shutil.move(out / each, Path(scratch, f"old-{each}"))
            for path in Path(scratch, "new").iterdir():
                path.rename(out / path.name)
    except OSError as error:
        raise LiquetError(f"Cannot write {out}: {error.strerror}.") from error
    for case, why in made.skipped.items():
        warn(f"Skipped {case}: {why}.")
    say(f"Made {count:,} dossiers: " + ", ".join(f"{number} {case}" for case, number in made.planted.items()) + ".")
    note(CAVEAT)


@click.command()
@click.argument("folder", metavar="CASE_SET", type=Path)
def check(folder: Path) -> None:
    """Derive the key again without the engine, and look for its facts in the text. Exits with 1 on a fault."""
    from liquet.evaluation.case_set import load_case_set
    from liquet.evaluation.key_check import faults, without_evidence

    found = list(faults(case_set := load_case_set(folder)))
    say("\n".join([*found, f"Dossiers: {len(case_set.cases):,}. Faults: {len(found):,}."]))
    if count := without_evidence(case_set):
        warn(f"Stated facts with no evidence, which could not be looked for: {count:,}.")
    sys.exit(1 if found else 0)
