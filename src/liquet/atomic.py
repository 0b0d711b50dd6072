"""Replacing a file or a folder all at once."""

import os
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, BinaryIO

from liquet.errors import writing


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that becomes `path` when the block ends well. Until then, and after a failure, the old file stands."""
    is_device = path.exists() and not path.is_file()  # or a pipe, which can only be written to
    with writing(path), path.open("wb") if is_device else _draft_of(path.resolve()) as stream:
        yield stream


@contextmanager
def growing(path: Path) -> Iterator[BinaryIO]:
    """A stream that others can read as it is written."""
    with writing(path), path.open("wb") as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())


@contextmanager
def replacing_contents(folder: Path) -> Iterator[Path]:
    """An empty folder, whose contents take the place of this one's when the block ends well."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".tmp", ".liquet-", folder) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            new.mkdir()
            yield new
            old.mkdir()
            for name in contents_of(folder):
                (folder / name).rename(old / name)
            for path in new.iterdir():
                path.rename(folder / path.name)


def contents_of(folder: Path) -> set[str]:
    """Without drafts, such as a killed run leaves."""
    return {each.name for each in folder.glob("*") if not each.match(".liquet-*.tmp")}


def discard_drafts(path: Path) -> None:
    """Those that killed runs left. Only for a caller who knows that no other run is writing the file."""
    for draft in path.resolve().parent.glob(_draft_name(path.resolve(), "*")):
        draft.unlink(missing_ok=True)


def save_so_far(stream: IO[bytes]) -> None:
    """Waits for the disk while other threads work, so that little is left to wait for at the end."""
    with suppress(OSError):  # as a pipe does
        os.fsync(stream.fileno())


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(_draft_name(path, secrets.token_hex(6)))
    try:
        with draft.open("xb") as stream:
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
