"""Which files and folders are dossiers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import TypeAlias, TypeVar, cast

from liquet import limits
from liquet.documents.choose_format import HEAD_BYTES, MAILBOX
from liquet.documents.files import bytes_of
from liquet.documents.remote import Held, Remote, is_url
from liquet.errors import LiquetError, cause_of, reading
from liquet.safe_text import plain_name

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
            paths = entries(given) if given.is_dir() and not is_mailbox(given) else [given]
        if given.is_dir():  # the schedule, the register and the results often lie beside the dossiers
            names = {each.name for each in leave_out}
            paths = [each for each in paths if each.name not in names or each.resolve() not in leave_out]
        paths = [cast(_Place, each) for path in paths for each in dossiers_in(path)]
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


def say_missing(path: Place) -> str:
    """Empty if it is there. A store's missing file was refused when it was listed."""
    try:
        with suppress(PermissionError):  # which reading it will tell
            if isinstance(path, Path):
                path.stat()
    except OSError as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else cause_of(error)
        return f"Cannot read {plain_name(str(path))}: {cause}"
    return ""


def is_mailbox(path: Place) -> bool:
    if isinstance(path, Remote):
        return path.name.lower().endswith(".mbox") and not path.is_dir()
    if path.is_dir():
        return (path / "cur").is_dir() and (path / "new").is_dir()
    with suppress(OSError):
        if path.is_file() and path.suffix.lower() in ("", ".mbox", ".mbx"):
            with path.open("rb") as file:
                return bool(MAILBOX.match(file.read(HEAD_BYTES)))
    return False


def dossiers_in(path: Place) -> list[Place]:
    """A mailbox stands for its threads, and anything else for itself."""
    if not is_mailbox(path):
        return [path]
    from liquet.documents.formats.email.mailboxes import messages_in, messages_of, threads_of

    with reading(path):
        is_folder = isinstance(path, Path) and path.is_dir()
        messages = messages_of(Path(str(path))) if is_folder else messages_in(bytes_of(path, limits.TABLE_BYTES))
        threads = threads_of(messages)
    found: list[Place] = []
    for number, thread in enumerate(threads, 1):
        place = f"{path.resolve()}/{dossier_name(path)}-{number}"
        own = (Held(f"{place}/{at}.eml", len(e), sha256(e).hexdigest(), data=e) for at, e in enumerate(thread, 1))
        found.append(Remote(place, entries=tuple(own)))
    return found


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
