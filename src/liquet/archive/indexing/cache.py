"""The index, kept outside the archive and brought up to date one file at a time. It can always be thrown away."""

import marshal
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tantivy

from liquet import errors
from liquet.archive.files.folder import INDEX, OCR, Stamp, digest_of, fingerprint, inside, list_files, owner_of, ref_of
from liquet.archive.files.profile import languages_of
from liquet.archive.indexing.index import Index, Part
from liquet.archive.indexing.segment import read_segment, write_segment
from liquet.atomic import replacing
from liquet.machine import home, may_cache

Progress = Callable[[list[str]], Iterable[str]]
_CONTENTS = "contents"
_MOMENT = 2  # seconds
_TICK = 50_000_000  # nanoseconds in which a file could change again and keep its stamp


class Contents(NamedTuple):
    fingerprint: bytes | None = None  # of the folder, unless a file had only just changed
    packed_files: bytes = marshal.dumps(({}, {}))  # since a search needs none of it
    ref: str = ""
    left_out: tuple[str, ...] = ()
    root_index: Stamp = ()
    okf_version: str = ""
    languages: tuple[str, ...] = ()  # the commonest first
    unusual: tuple[str, ...] = ()  # ids

    def is_untouched(self, root: Path) -> bool:
        return self.fingerprint is not None and self.fingerprint == fingerprint(root)

    def is_current(self, root: Path) -> bool:
        """A file that is no part of the archive may have changed."""
        return self.is_untouched(root) or list_files(root) == (self.files()[0], list(self.left_out), self.root_index)

    def files(self) -> tuple[dict[str, Stamp], dict[str, str]]:
        """Their stamps and their digests, by path."""
        stamps, digests = marshal.loads(self.packed_files)
        return stamps, digests


class Loaded(NamedTuple):
    contents: Contents
    words: Index
    indexed: list[str]  # the documents that had to be read


def load(root: Path, progress: Progress | None, *, keep: bool) -> Loaded:
    if keep and may_cache() and root.is_dir():
        folder = _folder_for(root)
        if (kept := _read(folder)) and kept.contents.is_untouched(root):
            return kept
        with suppress(OSError, ValueError, errors.LiquetError), locked(root, "index"):  # a fault only costs time
            return _updated(_read(folder), root, progress, folder)
    return _updated(None, root, progress, None)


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


def _seal(segments: Iterable[Path]) -> str:
    """It changes with the index's files and with the code that made them."""
    code = list(Path(__file__).parents[1].rglob("*.py"))
    stamps = sorted((each.name, (status := each.stat()).st_mtime_ns, status.st_size) for each in (*code, *segments))
    return sha256(repr((stamps, sys.version, tantivy.tantivy.__version__)).encode()).hexdigest()


def _read(folder: Path) -> Loaded | None:
    """It needs no lock, since a segment's file never changes."""
    with suppress(OSError, ValueError, EOFError, TypeError):
        seal, shown, contents = marshal.loads((folder / _CONTENTS).read_bytes())
        if seal == _seal(folder / name for name in shown):
            parts = (Part(read_segment(folder / name), np.frombuffer(own, bool)) for name, own in shown.items())
            return Loaded(Contents(*contents), Index(parts), [])
    return None


def _kept(part: Part, folder: Path) -> Part:
    """The same, read from a file."""
    if part.segment.file:
        return part
    with replacing(path := folder / f"{os.urandom(8).hex()}.segment") as stream:
        write_segment(part.segment, stream)
    return Part(read_segment(path), part.shown)


def _write(loaded: Loaded, folder: Path) -> None:
    shown = {each.segment.file: each.shown.tobytes() for each in loaded.words.parts}
    with replacing(folder / _CONTENTS) as stream:
        marshal.dump((_seal(folder / name for name in shown), shown, tuple(loaded.contents)), stream)
    for path in (e for e in folder.iterdir() if e.name not in (_CONTENTS, *shown) and e.suffix != ".lock"):
        with suppress(OSError):  # Windows keeps a file that is being searched
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _updated(old: Loaded | None, root: Path, progress: Progress | None, folder: Path | None) -> Loaded:
    from liquet.archive.files.page import read_page
    from liquet.archive.indexing.updating import updated

    before, index, _ = old or Loaded(Contents(), Index([]), [])
    settled = time.time_ns() - _TICK
    whole, listing, (old_stamps, old_digests) = fingerprint(root, settled), list_files(root), before.files()
    digests = {
        path: old_digests[path] if stamp and old_stamps.get(path) == stamp else digest_of(root / path)
        for path, stamp in listing.files.items()
    }
    changed = {owner_of(path) for path, _ in digests.items() ^ old_digests.items()}
    fresh = sorted(name for name in changed if f"{name}.md" in digests)
    if changed:
        sizes = {name: sum(listing.size_of(name + each) for each in (".md", OCR)) for name in fresh}
        parts = updated(index.without(changed).parts, root, sizes, progress(fresh) if progress else fresh)
        index = Index(_kept(each, folder) if folder else each for each in parts)
    stamps = {path: stamp if stamp[:1] < (settled,) else () for path, stamp in listing.files.items()}
    declared = read_page(root, "index").meta.get("okf_version") if inside(root, INDEX) else None
    profiles = [index.profile(name) for name in sorted(index.names())]
    contents = Contents(
        whole,
        marshal.dumps((stamps, digests)),
        ref_of(digests),
        tuple(listing.left_out),
        listing.root_index,
        str(declared or ""),
        languages_of(profiles),
        tuple(each.id for each in profiles if each.is_unusual),
    )
    loaded = Loaded(contents, index, fresh)
    if folder:
        _write(loaded, folder)
    return loaded
