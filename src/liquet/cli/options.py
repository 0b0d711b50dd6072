"""Options and arguments that several commands have, so that each means the same in all of them."""

import os
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any, TypeVar

import click

from liquet.archive.roots import NAME, Root

_Command = TypeVar("_Command", bound=Callable[..., None])
Decorator = Callable[[_Command], _Command]

DAY = click.DateTime(["%Y-%m-%d"])

archive_argument = click.argument("root", metavar="ARCHIVE", type=Path)
by_option = click.option("--by", "who", metavar="NAME", help="Who is doing this. By default, your login name.")
format_option = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), help="For people, or for programs.  [default: text]"
)
learned_option = click.option("--learned", metavar="FILE", type=Path, help="What `liquet learn` wrote.")
locale_option = click.option(
    "--locale", metavar="NAME", help="How to read 03/04/2027, 1,500 and ton: en-GB, en-US, de-DE..."
)
model_option = click.option("--model", metavar="NAME", help="The model of the local reader, or of the llm reader.")
out_option = click.option(
    "--out", metavar="FILE", type=Path, help="Write the results here. An ending of .json or .jsonl sets --format."
)
reader_option = click.option(
    "--reader",
    metavar="NAME",
    default="auto",
    show_default=True,
    help="fields: labelled fields only. text: prose too. local: with small models. auto: the best of those. "
    "llm: sends dossiers to the provider that you set up.",
)


class Between(click.ParamType):  # type: ignore[type-arg]
    """As Click's ranges, without their algebra in the help. It is whole if `least` is."""

    name = "number"

    def __init__(self, least: float, most: float = inf) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = (click.INT if isinstance(self._least, int) else click.FLOAT).convert(value, param, ctx)
        if not self._least <= number <= self._most:
            allowed = f"{self._least} or more" if self._most == inf else f"from {self._least} to {self._most:,}"
            self.fail(f"it must be {allowed}.", param, ctx)
        return number


class CaseSetFolder(click.ParamType):  # type: ignore[type-arg]
    """A zip is unpacked for as long as the command runs."""

    name = "case set"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        from liquet.evaluation.case_set import as_folder

        assert ctx
        return ctx.with_resource(as_folder(Path(value)))


class ArchiveFolder(click.ParamType):  # type: ignore[type-arg]
    """DIR, or NAME=DIR."""

    name = "archive"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Root:
        name, _, folder = str(value).partition("=")
        is_named = folder and NAME.fullmatch(name) and not os.path.isdir(value)  # noqa: PTH112
        return Root(Path(os.path.expanduser(folder)), name) if is_named else Root(Path(value))  # noqa: PTH111


def together(*options: Decorator[Any]) -> Decorator[Any]:
    def add_all(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_all


def archives_option(name: str, purpose: str) -> Decorator[Any]:
    said = f"{purpose} Repeatable. NAME=DIR chooses the name that its ids start with."
    return click.option("--archive", name, metavar="DIR", type=ArchiveFolder(), multiple=True, help=said)


archive_option = archives_option("archive", "An archive that the schedule cites, for the rules' own words.")
_first_archive = click.argument("root", metavar="ARCHIVE", type=ArchiveFolder())
archive_and_option = together(_first_archive, archives_option("more", "Another archive, to be read as one with it."))
archive_arguments = together(
    _first_archive, click.argument("more", metavar="[ARCHIVE]...", nargs=-1, type=ArchiveFolder())
)
