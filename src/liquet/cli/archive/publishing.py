"""The archive and its rules, for readers and agents elsewhere."""

from pathlib import Path

import click

from liquet.cli.archive.shared import archive_argument, opened
from liquet.cli.destination import destination
from liquet.cli.messages import note
from liquet.errors import LiquetError


@click.command()
@archive_argument
@click.option("--out", metavar="DIR", required=True, type=Path, help="A new folder, or an earlier site.")
@click.option("--base-url", metavar="URL", default="", help="Where it will be served, for the links in llms.txt.")
def site(root: Path, out: Path, base_url: str) -> None:
    """Make a static site, with anchored paragraphs, Markdown twins, llms.txt and instructions for agents."""
    from liquet.archive.agents.site import build_site
    from liquet.logic.wording import counted

    count = build_site(shelf := opened(root), out, base_url)
    note(
        f"Wrote {counted(count, 'document')} to {out}. Restricted, withdrawn or unreadable: {len(shelf.cards) - count}."
    )


@click.command()
@click.option("--into", metavar="DIR", type=Path, help="Install it in this folder of skills.")
def skill(into: Path | None) -> None:
    """Print the instructions for agents, as a skill."""
    from liquet.archive.agents.instructions import SKILL, SKILL_NAME

    out = into and into / SKILL_NAME / "SKILL.md"
    if out:
        try:
            out.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LiquetError(f"Cannot write {out}: {error.strerror}.") from error
    with destination(out) as stream:
        stream.write(SKILL.encode())
    if out:
        note(f"Wrote {out}.")
