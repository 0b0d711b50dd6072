"""Whether a provision still has the words that it had when a schedule was last checked. A number alone cannot tell."""

from collections.abc import Iterable
from pathlib import Path

from liquet.disk_cache import DiskCache, key_of


class SeenWords:
    """Only hashes are kept. A change is reported until the schedule is edited after the report."""

    def __init__(self, schedule_id: str, text: str, archives: Iterable[Path]) -> None:
        self._about = schedule_id, *sorted(str(each.resolve()) for each in archives)
        self._version, self._memory = key_of(text), DiskCache("provisions")

    def have_changed(self, citation: str, words: str) -> bool:
        key, now = key_of(*self._about, citation), key_of(*words.split())
        kept = self._memory.recall([key]).get(key, now)
        seen, reported_to = kept[: len(now)], kept[len(now) :]
        is_changed = seen != now and reported_to in (b"", self._version)
        self._memory.keep({key: seen + self._version if is_changed else now})
        return is_changed
