"""What a model has already worked out, kept by the hash of its input."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from liquet.machine import home, may_cache

_MOST_ROWS = 1_000_000


def key_of(*parts: str) -> bytes:
    return sha256("\0".join(parts).encode("utf-8", "replace")).digest()[:20]


class Memory:
    """A cache that cannot be opened or written only costs time."""

    def __init__(self, name: str, folder: Path | None = None, most: int = _MOST_ROWS) -> None:
        self._most = most
        self._path = (folder or home()) / f"{name}.sqlite" if may_cache() else None

    def recall(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        if self._path:
            with suppress(sqlite3.Error, OSError), closing(self._open(self._path)) as database:
                rows = (
                    database.execute("select key, value from kept where key = ?", (key,)).fetchone() for key in keys
                )
                return dict(row for row in rows if row)
        return {}

    def keep(self, values: Mapping[bytes, bytes]) -> None:
        if self._path and values:
            with suppress(sqlite3.Error, OSError), closing(self._open(self._path)) as database, database:
                database.executemany("insert or replace into kept values (?, ?)", values.items())
                database.execute("delete from kept where rowid <= (select max(rowid) from kept) - ?", (self._most,))

    @staticmethod
    def _open(path: Path) -> sqlite3.Connection:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(path)
        database.execute("pragma synchronous = off")
        database.execute("create table if not exists kept (key blob primary key, value blob not null)")
        return database
