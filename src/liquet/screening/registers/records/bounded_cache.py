"""What has been worked out before, up to a limit."""

from collections.abc import Callable
from typing import TypeVar

_MOST = 20_000

Key = TypeVar("Key")
Kept = TypeVar("Kept")


class BoundedCache(dict[Key, Kept]):
    def keep(self, key: Key, value: Kept) -> Kept:
        if len(self) >= _MOST:
            self.clear()
        self[key] = value
        return value

    def recall(self, key: Key, make: Callable[[], Kept]) -> Kept:
        return self.keep(key, make()) if (kept := self.get(key)) is None else kept
