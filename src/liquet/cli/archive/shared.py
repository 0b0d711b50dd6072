"""What the archive's commands have in common."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.cli.progress import with_progress

if TYPE_CHECKING:
    from liquet.archive.shelf import Shelf

archive_argument = click.argument("root", metavar="ARCHIVE", type=Path)
format_option = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), help="By default the ending of --out, or else text."
)
out_option = click.option("--out", metavar="FILE", type=Path, help="Write the results here.")


def opened(root: Path) -> "Shelf":
    from liquet.archive.shelf import Shelf

    return Shelf(root, lambda names: with_progress(names, len(names), "Indexing"))


def is_json(form: str | None, out: Path | None) -> bool:
    return form != "text" and bool(form or (out and out.suffix.lower() in (".json", ".jsonl")))
