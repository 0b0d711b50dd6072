"""Where a command's results go."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from liquet.cli.outputs import Output
from liquet.errors import LiquetError, writing


@contextmanager
def destination(out: Path | str | None, kind: Output, inputs: Iterable[object] = ()) -> Iterator[IO[bytes]]:
    """Standard output, a URL, or a file. Only an earlier output of this kind is replaced, once the new one is whole."""
    if out is None or str(out) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    from liquet.atomic import replacing
    from liquet.documents.remote import uploading

    check_free(out, kind, inputs)
    with uploading(out) if isinstance(out, str) else replacing(out, private=kind.is_private) as stream:
        yield stream
        check_free(out, kind)  # a long run leaves time to put a file there


def check_free(out: Path | str | None, kind: Output, inputs: Iterable[object] = ()) -> None:
    if out is None or str(out) == "-":
        return
    for each in inputs:
        if _is_same(out, each):
            raise LiquetError(f"--out would overwrite {out}, which is an input. Choose another name.")
        if isinstance(out, Path) and isinstance(each, Path) and _would_join(out, each):
            raise LiquetError(f"{out} would be read as a part of {each}. Choose a place outside it.")
    if holds(out, kind) is False:
        raise LiquetError(f"{out} already exists, and is not {kind.name}. Choose another name, or delete it.")


def holds(out: Path | str, kind: Output) -> bool | None:
    """None where there is no file."""
    if isinstance(out, str):
        from liquet.documents.remote import looked_at

        return looked_at(out, kind.is_in)
    with writing(out):
        if not out.is_file():
            return None
        with out.open("rb") as file:
            return kind.is_in(file)


def _is_same(out: Path | str, given: object) -> bool:
    if isinstance(out, str):
        return out == str(given)
    return isinstance(given, Path) and out.exists() and given.exists() and out.samefile(given)


def _would_join(out: Path, root: Path) -> bool:
    """As a document of an archive, or a file beside one."""
    if not (root.is_dir() and root.resolve() in (out := out.resolve()).parents):
        return False
    from liquet.archive.files.folder import owner_of

    return out.suffix == ".md" or out.with_name(f"{owner_of(out.name)}.md").exists()
