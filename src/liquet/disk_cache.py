"""What a model has already worked out, kept by the hash of its input."""

import os
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from liquet.machine import home, may_cache

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_MOST_ROWS = 1_000_000
_NONCE = 12  # bytes


def key_of(*parts: str) -> bytes:
    return sha256("\0".join(parts).encode("utf-8", "replace")).digest()[:20]


class DiskCache:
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

    def _open(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(path)
        database.execute("pragma synchronous = off")
        database.execute("create table if not exists kept (key blob primary key, value blob not null)")
        return database


class SealedCache(DiskCache):
    """For users' words. A value is encrypted with its key, which is not stored: only its input can give that again."""

    def has(self, key: bytes) -> bool:
        return bool(super().recall([_label(key)]))

    def recall(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        from cryptography.exceptions import InvalidTag

        by_label, found = {_label(key): key for key in keys}, {}
        for label, sealed in super().recall(by_label).items():
            with suppress(InvalidTag, ValueError):  # it was damaged
                found[by_label[label]] = _cipher(by_label[label]).decrypt(sealed[:_NONCE], sealed[_NONCE:], None)
        return found

    def keep(self, values: Mapping[bytes, bytes]) -> None:
        super().keep(_sealed(values))

    def _open(self, path: Path) -> sqlite3.Connection:
        """Seals a file that was written in the clear, and leaves none of its words in the freed pages."""
        database = super()._open(path)
        if not _is_sealed(database):
            with database:
                database.execute("begin immediate")
                if not _is_sealed(database):  # or another process got there first
                    clear = dict(database.execute("select key, value from kept"))
                    database.execute("delete from kept")
                    database.executemany("insert into kept values (?, ?)", _sealed(clear).items())
                    database.execute("pragma user_version = 1")
            database.execute("vacuum")
        return database


def _is_sealed(database: sqlite3.Connection) -> bool:
    return bool(database.execute("pragma user_version").fetchone()[0])


def _sealed(values: Mapping[bytes, bytes]) -> dict[bytes, bytes]:
    return {
        _label(key): (nonce := os.urandom(_NONCE)) + _cipher(key).encrypt(nonce, value, None)
        for key, value in values.items()
    }


def _label(key: bytes) -> bytes:
    return sha256(b"label" + key).digest()


def _cipher(key: bytes) -> "AESGCM":
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # a search starts sooner without it

    return AESGCM(sha256(b"cipher" + key).digest())
