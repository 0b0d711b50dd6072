"""Write docs/commands.md from the commands' own help."""

import inspect
import re
from pathlib import Path

import click

from liquet.cli import liquet

PAGE = Path(__file__).parents[1] / "docs/commands.md"
OPENING = """# Commands

`make reference` writes this page from each command's `--help`. Results go to standard output, and the rest to standard
error. Every command exits with 2 for a wrong call or a bad file.
"""


def contexts(command=liquet, name="liquet", parent=None):
    context = click.Context(command, parent, name)
    yield context
    for each in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from contexts(command.get_command(context, each), each, context)


def section(context):
    command, path = context.command, context.command_path
    options = [each.get_help_record(context) for each in command.params if isinstance(each, click.Option)]
    yield f"{'#' * len(path.split())} {path}"
    if not isinstance(command, click.Group):
        arguments = [each for param in command.params for each in param.get_usage_pieces(context)]
        yield f"`{' '.join([path, *arguments, *['[OPTIONS]'] * bool(options)])}`"
    yield coded(inspect.cleandoc(command.help))
    if options:
        rows = (f"| `{cell(flags)}` | {coded(cell(words))} |" for flags, words in options)
        yield "\n".join(["| Option | Meaning |", "|---|---|", *rows])


def cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def coded(words):
    return re.sub(r"`[^`]*`|(?<![\w-])(--[a-z-]+|LIQUET_\w+)", lambda e: f"`{e[1]}`" if e[1] else e[0], words)


def page():
    return "\n\n".join([OPENING.strip(), *(part for each in list(contexts())[1:] for part in section(each))]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
