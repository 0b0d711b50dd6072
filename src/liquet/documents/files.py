"""A file's bytes, text or JSON, within a limit."""

import json
import re
import stat
from pathlib import Path
from typing import Any

from liquet import limits
from liquet.documents.encoding import decode, unfenced
from liquet.documents.remote import Remote
from liquet.errors import LiquetError, cause_of, reading

_VALUE = re.compile(r"\S")


def bytes_of(path: Path | Remote, limit: int) -> bytes:
    """Its error gives only the cause, for a caller that names the file itself."""
    if isinstance(path, Remote):
        return path.read_bytes(limit)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise LiquetError("it is a folder" if stat.S_ISDIR(status.st_mode) else "it is not an ordinary file")
        limits.check_size(status.st_size, limit)
        return path.read_bytes()
    except OSError as error:
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else cause_of(error)
        raise LiquetError(cause) from error


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with reading(path):
        return bytes_of(path, limit)


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    with reading(path):
        return decode(bytes_of(path, limit))


def read_objects(path: Path, limit: int = limits.FILE_BYTES) -> list[dict[str, Any]]:
    """One object, a list of them, or one on each line."""
    text, values, at, decoder = unfenced(read_text(path, limit)), list[Any](), 0, json.JSONDecoder()
    with reading(path):
        try:
            while start := _VALUE.search(text, at):
                value, at = decoder.raw_decode(text, start.start())
                values += value if isinstance(value, list) else [value]
        except (ValueError, RecursionError) as error:
            raise LiquetError(f"it is not JSON ({error})") from error
        if not values or not all(isinstance(each, dict) for each in values):
            raise LiquetError("it should hold one or more JSON objects")
    return values
