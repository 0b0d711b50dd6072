"""The files of an archive. Nothing here writes."""

import hashlib
import marshal
import os
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote

from liquet.errors import LiquetError
from liquet.safe_text import plain_name

INDEX, LOG = "index.md", "log.md"
OCR = ".ocr.txt"
HIDDEN = ".liquet"
JOURNAL, REPLACED = f"{HIDDEN}/staging/journal", f"{HIDDEN}/replaced"
LARGEST = 50 * 2**20  # bytes of one document

Stamp: TypeAlias = tuple[int, ...]  # changes whenever the file does
_STAMP: Callable[[os.stat_result], Stamp] = attrgetter("st_ctime_ns", "st_mtime_ns", "st_size", "st_ino")


class Listing(NamedTuple):
    files: dict[str, Stamp]  # the documents and their companions, by path
    left_out: list[str]  # each with why
    root_index: Stamp

    def size_of(self, path: str) -> int:
        return sum(self.files.get(path, ())[2:3])


def list_files(root: Path) -> Listing:
    if not root.is_dir():
        raise LiquetError(f"There is no archive at {root}: it is not a folder.")
    listing = Listing({}, [], _stamp(root / INDEX))
    folders = [""]
    while folders:
        prefix = folders.pop()
        try:
            with os.scandir(root / prefix) as found:
                entries = {each.name: each for each in found if not each.name.startswith(".")}
        except OSError as error:
            if not prefix:
                raise LiquetError(f"Cannot read the archive {root}: {error.strerror}.") from error
            listing.left_out.append(f"{prefix} cannot be listed: {error.strerror}.")
            continue
        for name, entry in entries.items():
            owner, is_folder = f"{owner_of(name)}.md", Path(entry).is_dir() if entry.is_symlink() else entry.is_dir()
            if not is_folder and (owner not in entries or owner in (INDEX, LOG)):
                continue
            if why := _why_left_out(root, entry, is_folder=is_folder):
                listing.left_out.append(f"{plain_name(prefix + name)} is left out: {why}.")
            elif is_folder:
                folders.append(f"{prefix}{name}/")
            else:
                listing.files[prefix + name] = _stamp(entry)
    listing.left_out.sort()
    return listing


def fingerprint(root: Path, settled: int | None = None) -> bytes | None:
    """It changes with any file or folder that is not hidden, and takes much less time than a listing.

    None if one has changed since the time `settled`.
    """
    digest, folders = hashlib.sha256(), [root]
    while folders:
        try:
            with _opened(folder := folders.pop()) as opened, os.scandir(opened) as found:
                entries = [each for each in found if each.name[0] != "."]
                others, stamps = [e for e in entries if not e.is_file(follow_symlinks=False)], _stamps(entries)
                folders += [folder / each.name for each in others if each.is_dir(follow_symlinks=False)]
                links = [os.path.realpath(folder / each.name) for each in others if each.is_symlink()]
        except OSError as error:
            digest.update(marshal.dumps(error.errno))
            continue
        if settled is not None and max(stamps, default=()) >= (settled,):
            return None
        digest.update(marshal.dumps(([each.name for each in entries], stamps, links), 2))
    return digest.digest()


def owner_of(path: str) -> str:
    """The id of the document that a file is, or stands beside: its OCR text, or its original."""
    return path.removesuffix(OCR) if path.endswith(OCR) else path.rpartition(".")[0]


def digest_of(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            digest = hashlib.sha256()
            with path.open("rb", buffering=0) as stream:
                while chunk := stream.read(2**16):  # `file_digest` takes twice as long over small files
                    digest.update(chunk)
            return digest.hexdigest()
    return "unreadable"


def ref_of(digests: Mapping[str, str]) -> str:
    lines = "".join(f"{digests[path]}  {path}\n" for path in sorted(digests))
    return f"sha256-tree:{hashlib.sha256(lines.encode()).hexdigest()}"


def target_of(link: str, source: str) -> str | None:
    """The path from the root that a link in the file `source` names. None if it leads outside."""
    path = unquote(re.split(r"[#?]", link)[0])
    if re.match(r"[a-zA-Z][\w+.-]*:|//", link) or not path or "\0" in path:
        return None
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(source), path).lstrip("/") or ".")
    return None if joined.split("/")[0] == ".." else joined


def inside(root: Path, path: str) -> Path | None:
    """A file of the archive, unless it is hidden or a link leads out."""
    whole = root / path
    is_visible = not any(part.startswith(".") for part in path.split("/"))
    try:
        return whole if is_visible and whole.is_file() and whole.resolve().is_relative_to(root.resolve()) else None
    except (OSError, ValueError):
        return None


def folders_above(name: str) -> Iterator[str]:
    """From the nearest to the root, which is ""."""
    while name:
        yield (name := posixpath.dirname(name))


def _why_left_out(root: Path, entry: os.DirEntry[str], *, is_folder: bool) -> str | None:
    if plain_name(entry.name) != entry.name:
        return "its name is not printable UTF-8"
    if entry.is_symlink() and is_folder:
        return "it is a link to a folder"
    if entry.is_symlink() and not Path(os.path.realpath(entry)).is_relative_to(root.resolve()):
        return "it is a link to somewhere outside the archive"
    return None


@contextmanager
def _opened(folder: Path) -> Iterator[int | Path]:
    """Where the system can, its files are then looked at without following each one's whole path."""
    if os.scandir not in os.supports_fd:
        yield folder
        return
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _stamps(files: Sequence[os.DirEntry[str]]) -> list[Stamp]:
    try:
        return list(map(_STAMP, map(os.DirEntry.stat, files)))
    except OSError:
        return list(map(_stamp, files))


def _stamp(file: Path | os.DirEntry[str]) -> Stamp:
    try:
        return _STAMP(file.stat())
    except OSError:
        return ()
