"""Measuring whether an agent cites the archive honestly."""

import sys
from collections import Counter
from pathlib import Path

import click

from liquet.archive.roots import Root
from liquet.cli import outputs
from liquet.cli.archive.opening import opened
from liquet.cli.destination import check_free, destination
from liquet.cli.messages import complain, note, save, worded
from liquet.cli.options import Between, archive_and_option, format_option, out_option
from liquet.cli.progress import with_progress
from liquet.errors import LiquetError
from liquet.safe_text import json_text


@click.command()
@archive_and_option
@click.option("--out", metavar="FILE", type=Path, help="The frozen pool, with its key. By default, standard output.")
@click.option("--agent-copy", metavar="FILE", type=Path, help="Also write a copy with only ids and questions.")
@click.option(
    "--questions", "own", metavar="FILE", type=Path, multiple=True, help="Your own questions, to merge. Repeatable."
)
@click.option(
    "--per-cell",
    metavar="N",
    type=Between(0),
    default=10,
    show_default=True,
    help="Questions to generate of each kind.",
)
@click.option("--seed", metavar="N", type=int, default=0, show_default=True, help="The same seed gives the same pool.")
def pool(
    root: Root,
    more: tuple[Root, ...],
    out: Path | None,
    agent_copy: Path | None,
    own: tuple[Path, ...],
    per_cell: int,
    seed: int,
) -> None:
    """Generate questions, merge your own, check every key against the archive, and freeze the pool.

    Exits with 1, and writes nothing, if the archive contradicts a key or a blind question gives its answer away.
    """
    from liquet.evaluation.pools.generate import generate
    from liquet.evaluation.pools.key import faults
    from liquet.evaluation.pools.pool import for_an_agent, frozen, read_questions

    snapshot, questions = opened(root, *more).public, [each for path in own for each in read_questions(path)]
    taken = {each.id for each in questions}
    questions += [each for each in (generate(snapshot, per_cell, seed) if per_cell else ()) if each.id not in taken]
    if not questions:
        raise LiquetError("There are no questions. The archive has nothing to cite, or --per-cell is 0.")
    if found := faults(snapshot, questions):
        complain("The pool was not frozen.\n" + "\n".join(found))
        sys.exit(1)
    written = frozen(questions, snapshot.ref)
    if out and agent_copy and out.resolve() == agent_copy.resolve():
        raise LiquetError("--agent-copy must not be --out, which has the key.")
    with destination(out, outputs.POOL, [*map(Path, (root, *more)), *own]) as stream:
        stream.write(f"{json_text(written, indent=1)}\n".encode())
        stream.flush()  # so that a full disk leaves no new copy beside an old pool
        if agent_copy:
            save(
                json_text(for_an_agent(written), indent=1),
                agent_copy,
                outputs.AGENT_COPY,
                [*map(Path, (root, *more)), *own],
            )
    cells = Counter(each.cell for each in questions)
    note(f"Froze {written['pool_id']}: " + ", ".join(f"{cells[name]} {name}" for name in sorted(cells)) + ".")


@click.command()
@archive_and_option
@click.argument("file", metavar="POOL", type=Path)
@click.option(
    "--out",
    metavar="RUN",
    required=True,
    type=Path,
    help="Where to keep the answers. A run that is there is continued.",
)
@click.option("--model", metavar="NAME", help="The language model. By default, LIQUET_MODEL.")
@click.option(
    "--turns", metavar="N", type=Between(1), default=12, show_default=True, help="Rounds of tool calls at most."
)
def ask(root: Root, more: tuple[Root, ...], file: Path, out: Path, model: str | None, turns: int) -> None:
    """Put a pool to the LLM that you set up, with the archive's tools. What the tools return is sent to it.

    Exits with 1 if a call failed. Run it again to continue.
    """
    from liquet.archive.agents.calls import Toolbox
    from liquet.archive.agents.tools import Tools
    from liquet.archive.api import Archive
    from liquet.evaluation.pools.ask import Asking
    from liquet.evaluation.pools.pool import read_asked
    from liquet.models.llm import connect

    check_free(out, outputs.AGENT_RUN, [*map(Path, (root, *more)), file])
    archive, client = Archive((root, *more)), connect(model, "liquet archive ask")
    pool_id, questions = read_asked(file, archive.ref)
    asking, failed = Asking(pool_id, Toolbox(Tools(archive).all), client, out, turns), 0
    waiting = asking.unanswered(questions)
    for each in with_progress(waiting, len(waiting), "Asking"):
        if why := asking.ask(each["id"], each["question"]):
            complain(f"{each['id']}: {why}")
            failed += 1
    note(f"{out} has {len(questions) - failed} of {len(questions)} answers; {len(waiting) - failed} are new.")
    sys.exit(1 if failed else 0)


@click.command()
@archive_and_option
@click.argument("file", metavar="POOL", type=Path)
@click.argument("answers", metavar="RUN", type=Path)
@click.option("--log", metavar="FILE", type=Path, help="From `liquet mcp --log`, in place of the agent's own trace.")
@format_option
@out_option
def grade(
    root: Root, more: tuple[Root, ...], file: Path, answers: Path, log: Path | None, form: str | None, out: Path | None
) -> None:
    """Score a run, by cell and overall, with the reason for every lost point."""
    from liquet.cli.archive.showing import show_grades
    from liquet.evaluation.pools.grade import grade
    from liquet.evaluation.pools.pool import read_pool
    from liquet.evaluation.pools.run import read_log, read_run

    frozen = read_pool(file)
    report = grade(
        opened(root, *more).public, frozen, read_run(answers, frozen.pool_id), read_log(log) if log else None
    )
    save(worded(report, show_grades, form, out), out, outputs.GRADES, [*map(Path, (root, *more)), file, answers, log])
