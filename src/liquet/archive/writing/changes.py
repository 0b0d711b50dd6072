"""Several files changed together, or not at all.

New files are staged in a hidden folder. Writing the journal commits them, and if the renames that follow are cut
short, the next change finishes them. Whatever is replaced or removed is kept in `.liquet/replaced`,
out of git and for its curator alone.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from liquet.archive.files.folder import HIDDEN, INDEX, JOURNAL, LOG, REPLACED
from liquet.archive.indexing.cache import locked
from liquet.atomic import replacing
from liquet.documents.encoding import decode
from liquet.errors import Conflict, LiquetError, cause_of


class Changes:
    def __init__(self, root: Path) -> None:
        self.root, self._staging = root, root / HIDDEN / "staging"
        self.moment = datetime.now(UTC)
        self._staged: dict[str, str | None] = {}  # by path; None removes it
        self._kept: list[str] = []

    @property
    def now(self) -> str:
        return self.moment.strftime("%Y-%m-%dT%H:%M:%SZ")

    def exists(self, path: str) -> bool:
        return bool(self._staged[path]) if path in self._staged else os.path.lexists(self.root / path)

    def read(self, path: str) -> str:
        staged = self._staged.get(path)
        return (
            decode((self._staging / staged if staged else self.root / path).read_bytes()) if self.exists(path) else ""
        )

    def write(self, path: str, content: str | bytes, *, keep_old: bool = True, was: str = "") -> None:
        """It gets the permissions of the file that it replaces, or of the one that it `was`."""
        self._staging.mkdir(parents=True, exist_ok=True)
        earlier = self._staging / own if (own := self._staged.get(path)) else self.root / (was or path)
        self.remove(path, keep_old=keep_old)
        self._staged[path] = staged = os.urandom(8).hex()
        with replacing(self._staging / staged) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
        with suppress(OSError):  # there was none, or the disk keeps no permissions
            shutil.copymode(earlier, self._staging / staged)

    def remove(self, path: str, *, keep_old: bool = True) -> None:
        _checked(self.root, path)
        self._kept += [path] * (keep_old and path not in self._staged and Path(path).name not in (INDEX, LOG))
        self._staged[path] = None

    def _commit(self) -> None:
        if self._staged:
            self._staging.mkdir(parents=True, exist_ok=True)
            journal = {"at": self.moment.strftime("%Y%m%dT%H%M%S.%f"), "files": self._staged, "kept": self._kept}
            try:
                _keep(self.root, journal)  # first, so that a full disk changes nothing
                with replacing(self.root / JOURNAL) as stream:
                    stream.write(json.dumps(journal).encode())
            except LiquetError:
                shutil.rmtree(self.root / REPLACED / str(journal["at"]), ignore_errors=True)
                raise


@contextmanager
def changing(root: Path, *, create: bool = False, waits: bool = True) -> Iterator[Changes]:
    """One change at a time. If another is under way, this one waits and says so, or else is refused."""

    def if_busy() -> None:
        busy = "Another command, such as `liquet archive add`, is changing the archive."
        if not waits:
            raise Conflict(f"Not saved. {busy} Try again when it has ended.")
        print(f"{busy} Waiting for it to end.", file=sys.stderr)

    is_new = not root.exists()
    if not root.is_dir() and not (create and is_new):
        raise LiquetError(f"There is no archive at {root}: {'it does not exist' if is_new else 'it is not a folder'}.")
    try:
        with locked(root, "change", if_busy):
            root.mkdir(parents=True, exist_ok=True)
            _finish(root)
            try:
                yield (changes := Changes(root))
                changes._commit()
            finally:
                _finish(root)
                with suppress(OSError):
                    if is_new:
                        root.rmdir()  # only if nothing was added
    except OSError as error:
        raise LiquetError(f"Cannot change the archive {root}: {cause_of(error)} ({error.filename or root}).") from error


def _finish(root: Path) -> None:
    staging = _checked(root, JOURNAL).parent
    if (root / JOURNAL).exists():
        _keep(root, journal := json.loads((root / JOURNAL).read_bytes()))
        written = {path.casefold(): root / path for path, staged in journal["files"].items() if staged}
        # A reader never meets a document without its original, nor an index that lists what is not there yet.
        for path, staged in sorted(
            journal["files"].items(), key=lambda e: (not e[1], e[0].endswith(".md"), e[0].endswith(INDEX))
        ):
            target, twin = _checked(root, path), written.get(path.casefold())
            if staged or not (twin and target.exists() and target.samefile(twin)):  # on a disk that ignores case
                _put(root, target, staged and staging / Path(staged).name)
        (root / JOURNAL).unlink()
    shutil.rmtree(staging, ignore_errors=True)
    with suppress(OSError):
        staging.parent.rmdir()


def _keep(root: Path, journal: Mapping[str, Any]) -> None:
    for path in journal["kept"]:
        name = path + ".txt" * path.endswith(".md")  # other OKF tools take a hidden .md for a document too
        old, copy = _checked(root, path), _checked(root, f"{REPLACED}/{journal['at']}/{name}")
        is_waiting = not (staged := journal["files"][path]) or (root / JOURNAL).with_name(staged).exists()
        if is_waiting and old.is_file() and not (copy.is_file() and copy.stat().st_size == old.stat().st_size):
            (root / REPLACED / journal["at"]).mkdir(0o700, parents=True, exist_ok=True)
            copy.parent.mkdir(parents=True, exist_ok=True)
            with old.open("rb") as source, replacing(copy) as stream:
                shutil.copyfileobj(source, stream)
            shutil.copymode(old, copy)
    if (root / REPLACED).is_dir():
        _shield(root)


def _shield(root: Path) -> None:
    """Also what an earlier release put aside. The top folder stays open, so that other curators can add to it."""
    if not (ignoring := _checked(root, f"{REPLACED}/.gitignore")).exists():
        for folder in (each for each in ignoring.parent.iterdir() if not each.is_symlink()):
            with suppress(OSError):  # it is another curator's
                folder.chmod(folder.stat().st_mode & 0o700)
        with replacing(ignoring) as stream:
            stream.write(b"*\n")


def _put(root: Path, target: Path, staged: Path | None) -> None:
    if not staged:
        target.unlink(missing_ok=True)
        with suppress(OSError):
            for folder in (each for each in target.parents if each != root and each.is_relative_to(root)):
                folder.rmdir()
    elif staged.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(target)


def _checked(root: Path, path: str) -> Path:
    whole = root / path
    if not whole.parent.resolve().is_relative_to(root.resolve()):
        raise LiquetError(f"{path} leads outside the archive.")
    if whole.is_dir():
        raise LiquetError(f"Cannot write {path}: there is a folder of that name.")
    if file := next(filter(Path.is_file, whole.parents), None):
        raise LiquetError(f"Cannot write {path}: {file.relative_to(root).as_posix()} is a file, and not a folder.")
    return whole
