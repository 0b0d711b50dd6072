"""The records that a run has finished, kept until it ends, so that after an interruption it can go on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from liquet.atomic import discard_drafts
from liquet.errors import LiquetError, writing
from liquet.machine import home
from liquet.screening.record import Result, split


class Journal:
    """A line is a key and a record. The key covers all that the record rests on, so that a stale one is never used."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._starts = file, dict[str, int]()
        file.seek(start := 0)
        for line in file:
            if not line.endswith(b"\n"):
                break
            with suppress(ValueError):  # after a power cut, a line may be anything
                self._starts[json.loads(line)[0]] = start
            start += len(line)
        file.truncate(start)
        self.found, self.used, self.added = len(self._starts), 0, 0

    def __contains__(self, key: str | None) -> bool:
        return key in self._starts

    def take(self, key: str) -> Result:
        self._file.seek(self._starts[key])
        self.used += 1
        result: Result = json.loads(self._file.readline())[1]
        return result

    def add(self, key: str, result: Result) -> None:
        """What failed, or was not wholly read, is left out, and so is tried again."""
        record, _ = split(result)
        if record and not record["unread"]:
            self._file.write(json.dumps([key, record]).encode() + b"\n")
            self._file.flush()
            self.added += 1


def journal_path(out: Path | str) -> Path:
    """Beside the results, and hidden. Nothing can be added to a file in a store, so a URL's is on this computer."""
    if isinstance(out, Path):
        return out.with_name(f".{out.name[-200:]}.resume")

    (folder := home() / "resume").mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / sha256(out.encode()).hexdigest()


@contextmanager
def journal_for(out: Path | str) -> Iterator[Journal]:
    """It is removed when the block ends well."""
    from filelock import FileLock, Timeout

    path = journal_path(out)
    lock = FileLock(path.with_suffix(".lock"), timeout=0)
    with writing(out):
        path.touch(0o600)
        try:
            lock.acquire()
        except Timeout as error:
            raise LiquetError(f"Another run is writing {out}.") from error
    try:
        if isinstance(out, Path):
            discard_drafts(out)
        with writing(out), path.open("a+b") as file:
            yield Journal(file)
        path.unlink()
    except BaseException:
        if not path.stat().st_size:  # there is nothing to go on from
            path.unlink()
        raise
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
