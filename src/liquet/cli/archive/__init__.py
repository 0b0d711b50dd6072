"""`liquet archive`: the texts that people and agents cite."""

import os

import click

from liquet.cli.archive.checking import audit, dismiss, verify
from liquet.cli.archive.pools import ask, grade, pool
from liquet.cli.archive.publishing import site, skill
from liquet.cli.archive.searching import check, measure, search
from liquet.cli.archive.writing import add, move, promote, withdraw


@click.group(
    commands=[
        add,
        promote,
        move,
        withdraw,
        search,
        check,
        measure,
        verify,
        audit,
        dismiss,
        site,
        skill,
        pool,
        ask,
        grade,
    ]
)
def archive() -> None:
    """Keep, search and cite a folder of Markdown.

    An ARCHIVE is any OKF bundle or plain folder of Markdown files.
    """
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # or NumPy's idle threads spin for much of a short search
