"""The large weights as the runtime takes them, kept on disk since making them is most of a start-up."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from liquet.atomic import replacing
from liquet.errors import LiquetError
from liquet.machine import home, may_cache
from liquet.models.checker.base import TOKENIZER, WEIGHTS, checked
from liquet.models.checker.weights import Weights, mapped, merged


def prepared_weights(base: Path, adapters: bytes, digest: str) -> Weights:
    """The base model's hash is checked whenever its files are not those that the kept weights were made from."""
    files = [(base / name).resolve() for name in (WEIGHTS, TOKENIZER)]
    made_from = repr([digest, *((str(each), each.stat().st_size, each.stat().st_mtime_ns) for each in files)])
    kept = home() / "checker.npz"
    if may_cache() and (found := _recalled(kept, made_from)):
        return found
    made = merged(mapped(checked(base) / WEIGHTS), dict(np.load(BytesIO(adapters))))
    if may_cache():
        with suppress(LiquetError, OSError):  # which only costs time
            home().mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(kept) as stream:
                np.savez(stream, allow_pickle=False, made_from=made_from, **made)
    return made


def _recalled(file: Path, made_from: str) -> Weights | None:
    """The zip's checksums catch any damage."""
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(file) as kept:
        if kept["made_from"] == made_from:
            return {name: kept[name] for name in kept.files if name != "made_from"}
    return None
