"""The one way to write: whole files, or none."""

import filecmp
import os
import secrets
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO, Any, BinaryIO

from liquet.errors import LiquetError, writing


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A stream that becomes `path` when the block ends well. Until then, and after a failure, the old file stands.

    A new `private` file is for its owner alone. One that replaces another has the permissions of that one.
    """
    is_device = path.exists() and not path.is_file()  # or a pipe, which can only be written to
    with (
        writing(path),
        path.open("wb") if is_device else _draft_of(path.resolve(), 0o600 if private else 0o666) as stream,
    ):
        yield stream


@contextmanager
def filling(folder: Path, old: Iterable[str] = (), order: Callable[[str], Any] = str) -> Iterator[Path]:
    """An empty folder, whose files go into this one, in `order`, once they are all whole.

    The `old` files are replaced or removed, in the reverse order. No other file is touched.
    """
    with writing(folder):
        place = folder.resolve()
        for stale in [*place.glob(".liquet-*.tmp/"), *place.parent.glob(_draft_name(place, "*") + "/")]:
            shutil.rmtree(stale, ignore_errors=True)
        new = (place if place.exists() else place.parent) / _draft_name(place, secrets.token_hex(6))
        try:
            new.mkdir(parents=True)
            yield new
            if place.exists():
                _move_into(place, new, set(old), order)
            else:
                new.rename(place)
        finally:
            shutil.rmtree(new, ignore_errors=True)


def visible_files(folder: Path) -> Iterator[str]:
    """By their paths from it. Links to folders are not followed."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith(".")]
        yield from (Path(parent, each).relative_to(folder).as_posix() for each in files if not each.startswith("."))


def _move_into(folder: Path, new: Path, old: set[str], order: Callable[[str], Any]) -> None:
    names = {each.relative_to(new).as_posix() for each in new.rglob("*") if each.is_file()}
    ours = {each.casefold() for each in old}
    for name in names:
        target, is_ours = folder / name, name.casefold() in ours
        if target.parent.resolve() != target.parent or target.is_dir() or any(map(Path.is_file, target.parents)):
            raise LiquetError(f"Cannot write {target}: a link, a file or a folder is in the way. Nothing was changed.")
        if os.path.lexists(target) and not (is_ours or (target.exists() and filecmp.cmp(target, new / name, False))):
            raise LiquetError(f"{target} already exists, and is not Liquet's to replace. Nothing was changed.")
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)  # the last step that takes room on the disk
    needed = {parent for name in names for parent in (folder / name).parents}
    for path in (folder / name for name in sorted(old - names, key=order, reverse=True)):
        if path.parent.resolve() == path.parent:
            path.unlink(missing_ok=True)
            with suppress(OSError):
                for parent in takewhile(lambda each: each not in needed, path.parents):
                    parent.rmdir()
    for name in sorted(names, key=order):
        (new / name).replace(folder / name)


def discard_drafts(path: Path) -> None:
    """Those that killed runs left. Only for a caller who knows that no other run is writing the file."""
    for draft in path.resolve().parent.glob(_draft_name(path.resolve(), "*")):
        draft.unlink(missing_ok=True)


def save_so_far(stream: IO[bytes]) -> None:
    """Waits for the disk while other threads work, so that little is left to wait for at the end."""
    with suppress(OSError):  # as a pipe does
        os.fsync(stream.fileno())


@contextmanager
def _draft_of(path: Path, mode: int) -> Iterator[BinaryIO]:
    draft = path.with_name(_draft_name(path, secrets.token_hex(6)))
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as stream:
            if path.exists():
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _draft_name(path: Path, mark: str) -> str:
    return f".liquet-{zlib.crc32(os.fsencode(path.name)):08x}{mark}.tmp"
