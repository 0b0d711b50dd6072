"""Which files and folders are dossiers."""

import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import TypeAlias, TypeVar, cast

from liquet.documents import limits
from liquet.documents.remote import Remote, is_url
from liquet.errors import LiquetError, cause_of, reading
from liquet.inert import plain_name

Place: TypeAlias = Path | Remote
_Place = TypeVar("_Place", bound=Place)

_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


def locate(name: str | PathLike[str]) -> Place:
    return Remote.listed(str(name)) if is_url(name) else Path(name)


def find_dossiers(inputs: Sequence[_Place], leave_out: Sequence[Place] = ()) -> list[_Place]:
    """A folder stands for its entries. A missing file is kept, so that it gets its own error and loses no other."""
    found: dict[str, _Place] = {}
    for given in inputs:
        with reading(given):
            paths = entries(given) if given.is_dir() else [given]
        if given.is_dir():  # the schedule, the register and the results often lie beside the dossiers
            names = {each.name for each in leave_out}
            paths = [each for each in paths if each.name not in names or each.resolve() not in leave_out]
        if not paths:
            raise LiquetError(f"The folder {given} holds no dossiers")
        for path in paths:
            name = dossier_name(path)
            first = found.setdefault(name, path)
            if first is not path and first.resolve() != path.resolve():
                raise LiquetError(
                    f"Two dossiers are named {name}: {first} and {path}. "
                    "Rename one, or put both in one sub-folder to read them together."
                )
    return list(found.values())


def dossier_name(path: Place) -> str:
    return plain_name((path.name or path.resolve().name) if path.is_dir() else path.stem)


def unique_name(name: str, taken: set[str]) -> str:
    """Numbered if need be, and added to those that are taken."""
    path, copy = PurePosixPath(name), 1
    while name in taken:
        name = str(path.with_stem(f"{path.stem} ({(copy := copy + 1)})"))
    taken.add(name)
    return name


def entries(folder: _Place) -> list[_Place]:
    try:
        inside = (cast(_Place, path) for path in folder.iterdir() if not is_clutter(path.name))
        return sorted(inside, key=_natural_order)
    except OSError as error:
        raise LiquetError(cause_of(error)) from error


def is_clutter(name: str) -> bool:
    """What operating systems and office programs leave beside people's files."""
    return name.startswith((".", "~$")) or name.casefold() in _CLUTTER


def stamps(path: Place, depth: int = 0) -> list[tuple[str, int, str]]:
    """The name, the size and the version of each of a dossier's files: what changes when the dossier does."""
    try:
        if path.is_dir():
            inside = entries(path) if depth <= limits.NESTING else []
            return [
                (f"{path.name}/{name}", size, version)
                for each in inside
                for name, size, version in stamps(each, depth + 1)
            ]
        if isinstance(path, Remote):
            return [(path.name, path.size, path.version)]
        status = path.stat()
        return [(path.name, status.st_size, str(status.st_mtime_ns))]
    except (OSError, LiquetError):
        return []


def _natural_order(path: Place) -> tuple[list[str | int], str]:
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
