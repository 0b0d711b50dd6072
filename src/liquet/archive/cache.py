"""The index, kept outside the archive and brought up to date one file at a time. It can always be thrown away."""

import marshal
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import tantivy

from liquet import errors
from liquet.archive.anchors import Paragraph
from liquet.archive.card import Card
from liquet.archive.entry import analyse
from liquet.archive.folder import INDEX, Listing, Stamp, digest_of, inside, owner_of, ref_of
from liquet.archive.index import LEVELS, Index, Level, open_indexes, writing
from liquet.archive.question import may_cite
from liquet.atomic import replacing
from liquet.machine import home, may_cache

if TYPE_CHECKING:
    from liquet.archive.page import Page

Progress = Callable[[list[str]], Iterable[str]]
_NUMBERED = re.compile(r"\[?(?:\(\w\)|\d{1,4}[A-Z]{0,3}(?:$|[.(]| [^a-z]))")
_MOMENT = 2  # seconds
_TICK = 50_000_000  # nanoseconds in which a file could change again and keep its stamp


class Contents(NamedTuple):
    stamps: dict[str, Stamp]  # by path
    digests: dict[str, str]
    cards: dict[str, Card]  # by id, in order
    ref: str = ref_of({})
    root_index: Stamp = ()
    okf_version: str = ""
    ghosts: bool = False


class Loaded(NamedTuple):
    contents: Contents
    words: Index
    indexed: list[str]  # the documents that had to be read


def load(root: Path, listing: Listing, progress: Progress | None, *, keep: bool) -> Loaded:
    if keep and may_cache():
        folder = _folder_for(root)
        with suppress(OSError, ValueError, errors.LiquetError):  # a cache that cannot be used only costs time
            return _if_fresh(folder, listing) or _refreshed(folder, root, listing, progress)
    return _updated(Contents({}, {}, {}), open_indexes(None), root, listing, progress)


@contextmanager
def locked(root: Path, purpose: str, if_busy: Callable[[], None] = lambda: None) -> Iterator[None]:
    """It waits for its turn. `if_busy` is called when that takes more than a moment, and may raise."""
    from filelock import FileLock, Timeout

    folder = _folder_for(root)
    lock = FileLock(folder / f"{purpose}.lock")
    with errors.writing(f"Liquet's own folder {folder} (see LIQUET_HOME)"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = lock.acquire(timeout=_MOMENT)
        except Timeout:
            if_busy()
            held = lock.acquire()
    with held:
        yield


def _folder_for(root: Path) -> Path:
    return home() / "indexes" / sha256(os.fsencode(root.resolve())).hexdigest()[:20]


def _seal(folder: Path) -> str:
    """It changes with the index's files and with the code that made them. tantivy panics on a damaged file."""
    code = [each for pattern in ("*.py", "provisions/*.py") for each in Path(__file__).parent.glob(pattern)]
    files = [*code, *(e for level in LEVELS for e in (folder / level).glob("[!.]*"))]
    stamps = sorted((each.name, (status := each.stat()).st_mtime_ns, status.st_size) for each in files)
    return sha256(repr((stamps, sys.version, tantivy.tantivy.__version__)).encode()).hexdigest()


def _read(folder: Path) -> tuple[str, Contents | None]:
    with suppress(OSError, ValueError, EOFError, TypeError):
        seal, stamps, digests, cards, *rest = marshal.loads((folder / "contents").read_bytes())
        if seal == _seal(folder):
            return seal, Contents(stamps, digests, {each[0]: Card(*each) for each in cards}, *rest)
    return "", None


def _if_fresh(folder: Path, listing: Listing) -> Loaded | None:
    seal, contents = _read(folder)
    if contents and (contents.stamps, contents.root_index) == (listing.files, listing.root_index):
        with suppress(OSError, ValueError):
            index = Index(open_indexes(folder), contents.cards, has_ghosts=contents.ghosts)
            if _seal(folder) == seal:  # no writer came between
                return Loaded(contents, index, [])
    return None


def _refreshed(folder: Path, root: Path, listing: Listing, progress: Progress | None) -> Loaded:
    with locked(root, "index"):
        _, old = _read(folder)
        for level in () if old else LEVELS:
            shutil.rmtree(folder / level, ignore_errors=True)
        loaded = _updated(old or Contents({}, {}, {}), open_indexes(folder), root, listing, progress)
        stamps, digests, cards, *rest = loaded.contents
        kept: Any = (_seal(folder), stamps, digests, [tuple(each) for each in cards.values()], *rest)
        with replacing(folder / "contents") as stream:
            marshal.dump(kept, stream)
        return loaded


def _with_provisions(page: "Page") -> Card:
    """Most documents have no numbering, and are spared the work."""
    card = page.card
    if not (card.is_citable and (card.under or may_cite(card.title) or any(map(_is_numbered, page.paragraphs)))):
        return card
    from liquet.archive.provisions.summary import with_provisions

    return with_provisions(card, page.paragraphs)


def _is_numbered(paragraph: Paragraph) -> bool:
    openings = (paragraph.text[:14], *paragraph.wrapped, *(text for _, text in paragraph.below))
    return bool(paragraph.numbers or paragraph.lines) or any(_NUMBERED.match(e) or may_cite(e) for e in openings)


def _updated(
    old: Contents, indexes: Mapping[Level, tantivy.Index], root: Path, listing: Listing, progress: Progress | None
) -> Loaded:
    from liquet.archive.page import read_page

    settled = time.time_ns() - _TICK
    digests = {
        path: old.digests[path] if stamp and old.stamps.get(path) == stamp else digest_of(root / path)
        for path, stamp in listing.files.items()
    }
    changed = {owner_of(path) for path, _ in digests.items() ^ old.digests.items()}
    cards = {name: card for name, card in old.cards.items() if name not in changed}
    fresh, gone = sorted(name for name in changed if f"{name}.md" in digests), changed & old.cards.keys()
    if changed:
        with writing(indexes) as writer:
            for name in gone:
                writer.remove(name)
            for name in progress(fresh) if progress else fresh:
                entry, windows = analyse(page := read_page(root, name))
                writer.add(name, entry, windows)
                cards[name] = _with_provisions(page)._replace(length=entry.windows[-1], windows=len(windows))
    stamps = {path: stamp if stamp[:1] < (settled,) else () for path, stamp in listing.files.items()}
    declared = read_page(root, "index").meta.get("okf_version") if inside(root, INDEX) else None
    rest = ref_of(digests), listing.root_index, str(declared or ""), old.ghosts or bool(gone)
    contents = Contents(stamps, digests, dict(sorted(cards.items())), *rest)
    return Loaded(contents, Index(indexes, contents.cards, has_ghosts=contents.ghosts), fresh)
