"""What was read from each dossier, kept so that a change of limits needs no new reading.

A reading holds quotes. It is sealed with a key that only its dossier's bytes give, so deleting the dossier is enough.
"""

import hashlib
import json
import zlib
from pathlib import Path

from liquet.disk_cache import SealedCache
from liquet.logic.possible import NONE
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Among
from liquet.screening.batch import Item
from liquet.screening.digests import code_digest, digests
from liquet.screening.record import Result, split, undecided
from liquet.screening.screener import Screener

_MOST_KEPT = 200_000


class KeptReadings:
    def __init__(self, screener: Screener, locale: str | None) -> None:
        self._screener, self._memory = screener, SealedCache("readings", most=_MOST_KEPT)
        reader, schedule = screener.reader, screener.schedule
        self._settings = ascii((code_digest(), reader.name, dict(reader.models), locale, _read_by(schedule)))

    def key(self, item: Item) -> bytes | None:
        """None for what is not an ordinary file or folder on this computer."""
        if not isinstance(item.path, Path) or (item.entry and item.entry.error):
            return None
        given = (
            item.entry and (item.entry.source, item.entry.reading),
            self._screener.attestations.for_dossier(item.name),
        )
        if (files := digests(item.path)) is None:
            return None
        return hashlib.sha256(ascii((self._settings, item.name, given, files)).encode()).digest()

    def get(self, key: bytes) -> Result | None:
        """Decided under the schedule as it is now."""
        packed = self._memory.recall([key]).get(key)
        return self._screener.decided(json.loads(zlib.decompress(packed))) if packed else None

    def has(self, key: bytes) -> bool:
        return self._memory.has(key)

    def add(self, key: bytes, item: Item, result: Result) -> None:
        """What was not wholly read may be another time, and a dossier may have changed while it was read."""
        record, _ = split(result)
        if record and not record["unread"] and self.key(item) == key:
            self._memory.keep({key: zlib.compress(json.dumps(undecided(record)).encode(), 1)})


def _read_by(schedule: Schedule) -> object:
    """All that a reader sees of a schedule. It takes the words of a condition that a fact be absent."""
    conditions = (each for exemption in schedule.exemptions for each in exemption.conditions)
    absences = [(e.text, e.test) for e in conditions if isinstance(e.test, Among) and e.test.values == (NONE,)]
    filer = schedule.filings and schedule.filings.filer.name
    return schedule.id, schedule.subject, filer, list(schedule.facts.values()), absences
