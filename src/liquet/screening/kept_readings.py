"""What was read from each dossier, kept so that a change of limits needs no new reading.

A reading holds quotes. It is sealed with a key that only its dossier's bytes give, so deleting the dossier is enough.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from liquet._version import __version__
from liquet.documents import limits
from liquet.documents.find import entries
from liquet.errors import LiquetError
from liquet.logic.possible import NONE
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Among
from liquet.models.memory import Memory
from liquet.screening.batch import Item
from liquet.screening.record import Result, split, undecided
from liquet.screening.screener import Screener

_MOST_KEPT = 200_000
_NONCE = 12  # bytes


class KeptReadings:
    def __init__(self, screener: Screener, locale: str | None) -> None:
        self._screener, self._memory = screener, Memory("readings", most=_MOST_KEPT)
        reader, schedule = screener.reader, screener.schedule
        self._settings = ascii((_code(), reader.name, dict(reader.models), locale, _read_by(schedule)))

    def key(self, item: Item) -> bytes | None:
        """None for what is not an ordinary file or folder on this computer."""
        if not isinstance(item.path, Path) or (item.entry and item.entry.error):
            return None
        given = (
            item.entry and (item.entry.source, item.entry.reading),
            self._screener.attestations.for_dossier(item.name),
        )
        try:
            files = list(_hashes(item.path))
        except (OSError, LiquetError):  # which loading will report
            return None
        return hashlib.sha256(ascii((self._settings, item.name, given, files)).encode()).digest()

    def get(self, key: bytes) -> Result | None:
        """Decided under the schedule as it is now."""
        if not (sealed := self._memory.recall([_label(key)]).get(_label(key))):
            return None
        try:
            packed = AESGCM(key).decrypt(sealed[:_NONCE], sealed[_NONCE:], None)
        except (InvalidTag, ValueError):
            return None
        return self._screener.decided(json.loads(zlib.decompress(packed)))

    def has(self, key: bytes) -> bool:
        return bool(self._memory.recall([_label(key)]))

    def add(self, key: bytes, item: Item, result: Result) -> None:
        """What was not wholly read may be another time, and a dossier may have changed while it was read."""
        record, _ = split(result)
        if record and not record["unread"] and self.key(item) == key:
            packed, nonce = zlib.compress(json.dumps(undecided(record)).encode(), 1), os.urandom(_NONCE)
            self._memory.keep({_label(key): nonce + AESGCM(key).encrypt(nonce, packed, None)})


def _label(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()


def _hashes(path: Path, depth: int = 0) -> Iterator[tuple[int, str, str]]:
    """Not SHA-256, which a record shows."""
    if path.is_dir() and depth <= limits.NESTING:
        yield depth, path.name, ""
        yield from (found for each in entries(path) for found in _hashes(Path(str(each)), depth + 1))
    elif path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
        with path.open("rb") as file:
            yield depth, path.name, hashlib.file_digest(file, "blake2b").hexdigest()
    else:
        raise LiquetError(f"{path} is not an ordinary file.")


def _read_by(schedule: Schedule) -> object:
    """All that a reader sees of a schedule. It takes the words of a condition that a fact be absent."""
    conditions = (each for exemption in schedule.exemptions for each in exemption.conditions)
    absences = [(e.text, e.test) for e in conditions if isinstance(e.test, Among) and e.test.values == (NONE,)]
    return schedule.id, schedule.subject, list(schedule.facts.values()), absences


@cache
def _code() -> object:
    """The version alone does not change between two commits."""
    files = (each for each in Path(__file__).parents[1].rglob("*") if each.suffix in (".py", ".txt", ".json"))
    return __version__, sorted((str(each), each.stat().st_mtime_ns) for each in files)
