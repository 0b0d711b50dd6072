"""Files and folders in a store that fsspec reaches, such as S3."""

import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any
from urllib.parse import unquote, urlsplit

from liquet import limits
from liquet.errors import LiquetError, cause_of, reading
from liquet.extras import require


def is_url(name: object) -> bool:
    return isinstance(name, str) and re.match(r"[a-z][a-z0-9+]+://", name) is not None


@dataclass(frozen=True, slots=True)
class Remote:
    """As it was when it was listed. It answers as a `Path` does, without asking the store again."""

    url: str
    size: int = field(default=0, compare=False)
    version: str = field(default="", compare=False)
    entries: tuple["Remote", ...] = field(default=(), compare=False)

    @classmethod
    def listed(cls, url: str) -> "Remote":
        if _is_web(url):
            return cls(url, version=secrets.token_hex())  # one file, of which nothing is known beforehand
        with reading(url), _store(url) as (store, root):
            try:
                found = store.find(root := root.rstrip("/"), detail=True)
            except PermissionError:  # one may be allowed a file, and no list
                found = {root: store.info(root)}
        files = {name[len(root) + 1 :]: about for name, about in found.items() if about["type"] == "file"}
        return _tree(store.unstrip_protocol(root), {name: about for name, about in files.items() if name[-1:] != "/"})

    def __str__(self) -> str:
        return self.url

    @property
    def name(self) -> str:
        if _is_web(self.url):  # without its query, which may be a secret
            address = urlsplit(self.url)
            return PurePosixPath(unquote(address.path).replace("\\", "/")).name.strip(".") or address.hostname or "page"
        return self.url.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    def is_dir(self) -> bool:
        return bool(self.entries)

    def iterdir(self) -> Iterator["Remote"]:
        return iter(self.entries)

    def absolute(self) -> "Remote":
        return self

    resolve = absolute

    def read_bytes(self, limit: int) -> bytes:
        limits.check_size(self.size, limit)
        with _store(self.url) as (store, path):
            if not _is_web(self.url):
                return bytes(store.cat_file(path))
            data = bytearray()
            with store.open(path, block_size=0) as stream:
                while part := stream.read(limits.MB):
                    data += part
                    limits.check_size(len(data), limit)
            return bytes(data)


@dataclass(frozen=True, slots=True)
class Held(Remote):
    """A file that is in memory, as a mailbox's message is."""

    data: bytes = field(default=b"", compare=False, repr=False)

    def read_bytes(self, limit: int) -> bytes:
        limits.check_size(self.size, limit)
        return self.data


def _is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def looked_at(url: str, test: Callable[[IO[bytes]], bool]) -> bool | None:
    """None if there is no file there, or none that one may read."""
    with _writing_to(url) as (store, path), suppress(FileNotFoundError, PermissionError), store.open(path) as file:
        return test(file)
    return None


@contextmanager
def on_this_computer(url: str) -> Iterator[Path]:
    """A file itself, or a copy of one that is in a store."""
    if not is_url(url):
        yield Path(url)
        return
    with TemporaryDirectory(prefix="liquet-") as folder:
        copy = Path(folder, Remote(url).name)
        with reading(url), _store(url) as (store, path):
            store.get_file(path, str(copy))
        yield copy


@contextmanager
def uploading(url: str) -> Iterator[IO[bytes]]:
    """A stream that is sent when the block ends well. A store that cannot be reached is refused before it begins."""
    with TemporaryDirectory(prefix="liquet-") as folder:
        draft = Path(folder, "draft")
        with _writing_to(url) as (store, path), suppress(PermissionError):  # one may be allowed only a prefix of it
            try:
                store.info(path.partition("/")[0] or "/")
            except FileNotFoundError as error:
                raise LiquetError("there is no such bucket") from error
        with draft.open("wb") as stream:
            yield stream
        with _writing_to(url) as (store, path):
            store.put_file(str(draft), path)


@contextmanager
def _writing_to(url: str) -> Iterator[tuple[Any, str]]:
    try:
        with _store(url) as opened:
            yield opened
    except LiquetError as error:
        raise LiquetError(f"Cannot write {url}: {cause_of(error)}.") from error


@contextmanager
def _store(url: str) -> Iterator[tuple[Any, str]]:
    require("cluster", "A URL")
    from fsspec import url_to_fs

    try:
        yield url_to_fs(url, use_listings_cache=False)
    except FileNotFoundError as error:
        raise LiquetError("there is no such file") from error
    except Exception as error:  # each store's client has errors of its own
        raise LiquetError(str(error) or type(error).__name__) from error


def _tree(url: str, files: dict[str, dict[str, Any]]) -> Remote:
    """`files` are by their paths below the URL, and the empty path is the URL itself."""
    below: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for path, about in files.items():
        name, _, rest = path.partition("/")
        if path:
            below[name][rest] = about
    about = files.get("", {})
    version = next((str(about[key]) for key in ("ETag", "etag", "mtime", "updated") if key in about), "")
    return Remote(
        url, about.get("size") or 0, version, tuple(_tree(f"{url}/{name}", each) for name, each in below.items())
    )
