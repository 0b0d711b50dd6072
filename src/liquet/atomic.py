"""Replacing a file all at once."""

import os
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO

from liquet.errors import LiquetError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that becomes `path` when the block ends well. Until then, and after a failure, the old file stands."""
    is_device = path.exists() and not path.is_file()  # or a pipe, which can only be written to
    with _writing(path), path.open("wb") if is_device else _draft_of(path.resolve()) as stream:
        yield stream


@contextmanager
def growing(path: Path) -> Iterator[BinaryIO]:
    """A stream that others can read as it is written."""
    with _writing(path), path.open("wb") as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())


def discard_drafts(path: Path) -> None:
    """Those that killed runs left. Only for a caller who knows that no other run is writing the file."""
    for draft in path.resolve().parent.glob(_draft_name(path.resolve(), "*")):
        draft.unlink(missing_ok=True)


def save_so_far(stream: IO[bytes]) -> None:
    """Waits for the disk while other threads work, so that little is left to wait for at the end."""
    with suppress(OSError):  # as a pipe does
        os.fsync(stream.fileno())


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LiquetError(f"cannot write {path}: {error.strerror or error}") from error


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
