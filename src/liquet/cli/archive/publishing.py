"""The archive and its rules, for readers and agents elsewhere."""

from pathlib import Path

import click

from liquet.cli import outputs
from liquet.cli.archive.opening import opened
from liquet.cli.messages import note, save, warn
from liquet.cli.options import archive_argument
from liquet.errors import writing


@click.command()
@archive_argument
@click.option("--out", metavar="DIR", required=True, type=Path, help="A new folder, or an earlier site.")
@click.option("--base-url", metavar="URL", default="", help="Where it will be served, for the links in llms.txt.")
def site(root: Path, out: Path, base_url: str) -> None:
    """Make a static site, with anchored paragraphs, Markdown twins, llms.txt and instructions for agents."""
    from liquet.archive.agents.site import build_site
    from liquet.archive.restricting.declared import PLAINLY
    from liquet.logic.wording import counted

    whole = opened(root)
    count = build_site(whole.public, out, base_url)
    warn(*(f"{name} is left out, since {why}." for name, why in whole.restricted.items() if why != PLAINLY))
    held = {
        whole.original(each)
        for each in whole.public.profiles.values()
        if each.resource and not whole.public.original(each)
    }
    warn(*(f"The original {each} is left out, since not all that it holds is public." for each in sorted(held)))
    note(
        f"Wrote {counted(count, 'document')} to {out}. "
        f"Restricted, withdrawn or unreadable: {len(whole.profiles) - count}."
    )


@click.command()
@click.option("--into", metavar="DIR", type=Path, help="Install it in this folder of skills.")
def skill(into: Path | None) -> None:
    """Print the instructions for agents, as a skill."""
    from liquet.archive.agents.instructions import SKILL, SKILL_NAME

    if into:
        with writing(folder := into / SKILL_NAME):
            folder.mkdir(parents=True, exist_ok=True)
    save(SKILL.removesuffix("\n"), out := into and into / SKILL_NAME / "SKILL.md", outputs.SKILL)
    if out:
        note(f"Wrote {out}.")
