"""What tells that earlier work still holds: the bytes of its files, and of Liquet itself."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from liquet import limits
from liquet.documents.find import entries
from liquet.errors import LiquetError


def digests(path: Path) -> list[tuple[int, str, str]] | None:
    """Of a file, or of each in a folder. None if one cannot be read, which loading will report."""
    try:
        return list(_digests(path, 0))
    except (OSError, LiquetError):
        return None


@cache
def code_digest() -> str:
    """The version alone does not change between two commits."""
    files = (each for each in Path(__file__).parents[1].rglob("*") if each.suffix in (".py", ".txt", ".json"))
    return hashlib.sha256(b"\0".join(each.read_bytes() for each in sorted(files, key=str))).hexdigest()


def _digests(path: Path, depth: int) -> Iterator[tuple[int, str, str]]:
    """Not SHA-256, which a record shows: a kept reading is sealed with these."""
    if path.is_dir() and depth <= limits.NESTING:
        yield depth, path.name, ""
        yield from (found for each in entries(path) for found in _digests(Path(str(each)), depth + 1))
    elif path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
        with path.open("rb") as file:
            yield depth, path.name, hashlib.file_digest(file, "blake2b").hexdigest()
    else:
        raise LiquetError(f"{path} is not an ordinary file.")
