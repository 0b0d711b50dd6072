"""Several files changed together, or not at all.

New files are staged in a hidden folder. Writing the journal commits them, and if the renames that follow are cut
short, the next change finishes them. Whatever is replaced or removed is kept in `.liquet/replaced`.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from liquet.archive.cache import locked
from liquet.archive.folder import INDEX, LOG
from liquet.atomic import replacing
from liquet.documents.encoding import decode
from liquet.errors import LiquetError

HIDDEN = ".liquet"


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

    def write(self, path: str, content: str | bytes, *, keep_old: bool = True) -> None:
        self.remove(path, keep_old=keep_old)
        self._staging.mkdir(parents=True, exist_ok=True)
        self._staged[path] = staged = os.urandom(8).hex()
        with replacing(self._staging / staged) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)

    def remove(self, path: str, *, keep_old: bool = True) -> None:
        _checked(self.root, path)
        self._kept += [path] * (keep_old and path not in self._staged and Path(path).name not in (INDEX, LOG))
        self._staged[path] = None

    def _commit(self) -> None:
        if self._staged:
            self._staging.mkdir(parents=True, exist_ok=True)
            journal = {"at": self.moment.strftime("%Y%m%dT%H%M%S.%f"), "files": self._staged, "kept": self._kept}
            with replacing(self._staging / "journal") as stream:
                stream.write(json.dumps(journal).encode())


@contextmanager
def changing(root: Path, *, create: bool = False) -> Iterator[Changes]:
    is_new = not root.exists()
    if not root.is_dir() and not (create and is_new):
        raise LiquetError(f"There is no archive at {root}: it is not a folder.")
    try:
        with locked(root, "change"):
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
        raise LiquetError(f"Cannot change the archive {root}: {error.strerror} ({error.filename}).") from error


def _finish(root: Path) -> None:
    staging = _checked(root, f"{HIDDEN}/staging/journal").parent
    if (staging / "journal").exists():
        journal = json.loads((staging / "journal").read_bytes())
        for path in journal["kept"]:
            old, copy = _checked(root, path), _checked(root, f"{HIDDEN}/replaced/{journal['at']}/{path}")
            staged = journal["files"][path]
            if old.is_file() and not copy.exists() and (not staged or (staging / staged).exists()):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(old, copy, follow_symlinks=False)
        # A reader never meets a document without its original, nor an index that lists what is not there yet.
        for path, staged in sorted(
            journal["files"].items(), key=lambda e: (not e[1], e[0].endswith(".md"), e[0].endswith(INDEX))
        ):
            _put(root, _checked(root, path), staged and staging / Path(staged).name)
    shutil.rmtree(staging, ignore_errors=True)
    with suppress(OSError):
        staging.parent.rmdir()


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
    if whole.is_dir() or any(each.is_file() for each in whole.parents):
        raise LiquetError(f"Cannot write {path}: a file or a folder is in the way.")
    return whole
