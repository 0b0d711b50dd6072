"""The `liquet` command. Each command imports its library only when it runs, so that `--help` is instant."""

import gc
import sys

import click

from liquet._version import __version__
from liquet.cli.archive import archive
from liquet.cli.desk import desk
from liquet.cli.evaluation import evaluation
from liquet.cli.extract import extract
from liquet.cli.learn import learn
from liquet.cli.mcp import mcp
from liquet.cli.messages import complain
from liquet.cli.schedule import schedule
from liquet.cli.screen import screen
from liquet.cli.serve import serve
from liquet.errors import LiquetError


@click.group(
    commands=[screen, extract, schedule, learn, serve, desk, archive, mcp, evaluation],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, message="liquet %(version)s")
def liquet() -> None:
    """Show what a document says, quote the words, and say so when it is silent."""


def main() -> None:
    gc.set_threshold(100_000, 20, 50)  # reading makes many small objects and few cycles
    try:
        liquet(prog_name="liquet")
    except LiquetError as error:
        complain(str(error))
        sys.exit(2)
