"""`liquet model`: the base model that the default reader needs."""

from pathlib import Path

import click


@click.group()
def model() -> None:
    """Look after the model that the default reader uses."""


@model.command()
@click.option("--out", metavar="FOLDER", type=Path, help="Put it in this folder, to copy to another computer.")
def fetch(out: Path | None) -> None:
    """Download the base model ahead of its first use, check it, and print its folder.

    On a computer with no network, give that folder as --model, or set LIQUET_LOCAL_MODEL to it.
    """
    from liquet.models.checker.base import base_folder, checked, download
    from liquet.safe_text import printable

    click.echo(printable(str(download(out) if out else checked(base_folder()))))
