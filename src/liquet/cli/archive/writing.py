"""The commands that change an archive."""

import sys
from collections import Counter
from pathlib import Path

import click

from liquet.cli.messages import complain, note, say, warn
from liquet.cli.options import (
    archive_argument,
    by_option,
)
from liquet.cli.progress import with_progress
from liquet.errors import LiquetError
from liquet.machine import login_name


@click.command()
@archive_argument
@click.argument("given", metavar="SOURCE...", nargs=-1, required=True, type=Path)
@click.option("--into", metavar="FOLDER", default="", help="The folder of the archive to put them in.")
@click.option(
    "--origin", type=click.Choice(["ocr", "machine-written"]), help="Where the text came from. It is then Tier B."
)
@click.option("--as-printed", is_flag=True, help="What looks like raw OCR in a typed text is in the original too.")
@click.option("--summary", metavar="TEXT", default="", help="A summary of one scan, in your words.")
@click.option("--summarise", is_flag=True, help="Send the text of scans to the LLM that you set up, for a summary.")
@click.option("--model", metavar="NAME", help="The model for --summarise.")
@click.option("--catalogue", metavar="FILE", type=Path, help="A table: file, title, authors, date, tags, summary...")
def add(
    root: Path,
    given: tuple[Path, ...],
    into: str,
    origin: str | None,
    as_printed: bool,
    summary: str,
    summarise: bool,
    model: str | None,
    catalogue: Path | None,
) -> None:
    """Add files, or folders of them. Clean text is Tier A. A scan, or raw OCR, is Tier B until a person promotes it.

    Adding the same file again changes nothing, and a new version of a file replaces its documents. Exits with 1 if a
    file could not be added.
    """
    from liquet.archive.writing.add import Choices, add, find_sources
    from liquet.archive.writing.catalogue import Catalogue
    from liquet.archive.writing.summary import Summariser

    sources = find_sources(given, [root, *filter(None, [catalogue])])
    if summary and len(sources) > 1:
        raise LiquetError("--summary is for one file. For several, use a --catalogue with a summary column.")
    if model and not summarise:
        raise LiquetError("--model needs --summarise.")
    if origin and as_printed:
        raise LiquetError("--origin makes a text Tier B, and --as-printed keeps it Tier A. Give one of them.")
    table = Catalogue(catalogue, [each.path for each in sources]) if catalogue else None
    writer = Summariser(model) if summarise else None
    choices = Choices(into, "born-digital" if as_printed else origin or "", summary, table, writer)
    outcomes = add(root, with_progress(sources, len(sources), "Adding"), choices)
    for outcome in outcomes:
        for profile in outcome.profiles:
            say(f"{outcome.what:9} Tier {profile.tier}  {profile.id}" + "  (restricted)" * bool(profile.restricted))
        for each in outcome.warnings:
            (complain if outcome.what == "failed" else warn)(each)
    for each in table.notes if table else ():
        warn(each)
    counts = Counter(each.what for each in outcomes)
    note(f"Files: {', '.join(f'{count:,} {what}' for what, count in counts.items())}.")
    sys.exit(1 if counts["failed"] else 0)


@click.command()
@archive_argument
@click.argument("name", metavar="ID")
@click.argument("file", metavar="TEXT_FILE", type=Path)
@click.option("--by", "who", metavar="NAME", required=True, help="The person who checked it against the original.")
@click.option("--complete", is_flag=True, help="The text has the parts of a Tier A document that were not read.")
@click.option("--as-printed", is_flag=True, help="What looks like raw OCR in the text is in the original too.")
def promote(root: Path, name: str, file: Path, who: str, complete: bool, as_printed: bool) -> None:
    """Make a document Tier A, with a text that a person has checked. This also corrects a Tier A document."""
    from liquet.archive.writing.curate import promote
    from liquet.archive.writing.drafts import typed_body

    profile = promote(root, name, typed_body(file), who, complete=complete or None, as_printed=as_printed)
    for each in profile.unread:
        warn(f"Still marked as not read: {each}. If your text has that part, run this again with --complete.")
    say(f"{profile.id} is Tier A, checked by {who}.")


@click.command()
@archive_argument
@click.argument("name", metavar="ID")
@click.argument("to", metavar="NEW_ID")
def move(root: Path, name: str, to: str) -> None:
    """Rename a document, or a folder of them. Old citations keep resolving."""
    from liquet.archive.writing.curate import move

    for old, new in move(root, name, to).items():
        say(f"Moved {old} to {new}.")


@click.command()
@archive_argument
@click.argument("name", metavar="ID")
@click.option("--reason", required=True, help="Whoever follows an old citation is told this.")
@by_option
def withdraw(root: Path, name: str, reason: str, who: str | None) -> None:
    """Take a document's text out, and leave a record of what it was and why it went."""
    from liquet.archive.files.folder import REPLACED
    from liquet.archive.writing.curate import withdraw

    profile, copies = withdraw(root, name, reason, who or login_name())
    say(f"Withdrew {profile.id}.")
    warn(
        *(
            f"{e.id} has the same words, so it is now restricted. Set its x-liquet-access to public to undo that."
            for e in copies
        )
    )
    note(f"Its files are kept in {root / REPLACED}, for you alone. Delete them there if they must go for good.")
