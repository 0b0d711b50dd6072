"""Where a command's results go."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from liquet.errors import LiquetError


@contextmanager
def destination(out: Path | str | None, inputs: Iterable[object] = (), *, grows: bool = False) -> Iterator[IO[bytes]]:
    """Standard output, a URL, or a file. Unless it `grows`, a file is replaced only once the new one is whole."""
    if out is None or str(out) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    from liquet.atomic import growing, replacing
    from liquet.documents.remote import uploading

    if _is_among(out, inputs):
        raise LiquetError(f"--out would overwrite {out}, which is an input. Choose another name.")
    with uploading(out) if isinstance(out, str) else (growing if grows else replacing)(out) as stream:
        yield stream


def _is_among(out: Path | str, inputs: Iterable[object]) -> bool:
    if isinstance(out, str):
        return out in map(str, inputs)
    return out.exists() and any(isinstance(each, Path) and each.exists() and out.samefile(each) for each in inputs)
