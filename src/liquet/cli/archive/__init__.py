"""`liquet archive`: the texts that people and agents cite."""

import click

from liquet.cli.archive.searching import check, measure, search
from liquet.cli.archive.writing import add, move, promote, withdraw


@click.group(commands=[add, promote, move, withdraw, search, check, measure])
def archive() -> None:
    """Keep, search and cite a folder of Markdown.

    An ARCHIVE is any OKF bundle or plain folder of Markdown files.
    """
