"""The archive, for Python programs."""

import threading
from collections.abc import Iterable
from copy import copy
from datetime import date
from typing import Literal

from liquet.archive.payload import Payload
from liquet.archive.quoting.verify import Verification, Verifier
from liquet.archive.roots import Folders, open_shelf
from liquet.archive.scope import Filter
from liquet.archive.search import Options, Search
from liquet.archive.shelf import Shelf
from liquet.values.days import day_from


class Archive:
    """A folder of Markdown, as it was when it was opened or last refreshed. Reading never writes to it.

    Several folders, in a list or by name, are one archive in which each id starts with its folder's name.
    With `public`, it has nothing that is restricted.
    """

    def __init__(self, folder: Folders, *, public: bool = False) -> None:
        shelf, self._lock = open_shelf(folder), threading.Lock()
        self._shelf = shelf.public if public else shelf
        self._last: Search | None = None
        self._verifier: Verifier | None = None

    def __repr__(self) -> str:
        roots = ", ".join(str(each.root) for each in self._shelf.members.values())
        return f"<Archive {roots}: {len(self._shelf.cards):,} documents>"

    @property
    def ref(self) -> str:
        """A digest of every document's path and bytes."""
        return self._shelf.ref

    def refresh(self) -> None:
        """Take in any files that have changed."""
        with self._lock:
            self._shelf = self._shelf.current()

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


def shelf_of(archive: Archive) -> Shelf:
    """For a server, which must see every change."""
    archive.refresh()
    return archive._shelf


def search_of(archive: Archive, options: Options) -> Search:
    last, shelf = archive._last, archive._shelf
    if not last or last.shelf is not shelf or last.options != options:
        last = archive._last = Search(shelf, options)
    return last


def verifier_of(archive: Archive) -> Verifier:
    last, shelf = archive._verifier, archive._shelf
    if not last or last.shelf is not shelf:
        last = archive._verifier = Verifier(shelf)
    return last


def public_view(archive: Archive) -> Archive:
    view = copy(archive)
    view._shelf, view._lock = archive._shelf.public, threading.Lock()
    return view
