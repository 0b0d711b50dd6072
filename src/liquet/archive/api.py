"""The archive, for Python programs."""

import threading
from collections.abc import Iterable
from copy import copy
from datetime import date
from typing import Literal

from liquet.archive.quoting.verify import Verification, Verifier
from liquet.archive.roots import Folders, open_snapshot
from liquet.archive.searching.filters import Filter
from liquet.archive.searching.payload import Payload
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot
from liquet.values.days import day_from


class Archive:
    """A folder of Markdown, as it was when it was opened or last refreshed. Reading never writes to it.

    Several folders, in a list or by name, are one archive in which each id starts with its folder's name.
    With `public`, it has nothing that is restricted.
    """

    def __init__(self, folder: Folders, *, public: bool = False) -> None:
        snapshot, self._lock = open_snapshot(folder), threading.Lock()
        self._snapshot = snapshot.public if public else snapshot
        self._last: Search | None = None
        self._verifier: Verifier | None = None

    def __repr__(self) -> str:
        roots = ", ".join(str(each.root) for each in self._snapshot.members.values())
        return f"<Archive {roots}: {len(self._snapshot.profiles):,} documents>"

    @property
    def ref(self) -> str:
        """A digest of every document's path and bytes."""
        return self._snapshot.ref

    def refresh(self) -> None:
        """Take in any files that have changed."""
        with self._lock:
            self._snapshot = self._snapshot.current()

    def search(
        self,
        question: str,
        *,
        k: int = 8,
        limit: int = 120_000,
        tier: str = "",
        type: str = "",
        tags: str | Iterable[str] = (),
        author: str = "",
        year: int | str = "",
        as_of: date | str | None = None,
        walk: Literal["folder", "index"] = "folder",
        semantic: bool = False,
        ledger: bool = False,
    ) -> Payload:
        """The payload of `liquet archive search`."""
        wanted = Filter(tier, type, (tags,) if isinstance(tags, str) else tuple(tags), author, str(year))
        return search_of(self, Options(k, limit, wanted, day_from(as_of), walk, semantic, ledger)).ask(question)

    def verify(self, answer: str) -> Verification:
        """Check the quotations and citations of an answer in Markdown, as `liquet archive verify` does."""
        return verifier_of(self).verify(answer)


def snapshot_of(archive: Archive) -> Snapshot:
    """For a server, which must see every change."""
    archive.refresh()
    return archive._snapshot


def search_of(archive: Archive, options: Options) -> Search:
    last, snapshot = archive._last, archive._snapshot
    if not last or last.snapshot is not snapshot or last.options != options:
        last = archive._last = Search(snapshot, options)
    return last


def verifier_of(archive: Archive) -> Verifier:
    last, snapshot = archive._verifier, archive._snapshot
    if not last or last.snapshot is not snapshot:
        last = archive._verifier = Verifier(snapshot)
    return last


def public_view(archive: Archive) -> Archive:
    view = copy(archive)
    view._snapshot, view._lock = archive._snapshot.public, threading.Lock()
    return view
