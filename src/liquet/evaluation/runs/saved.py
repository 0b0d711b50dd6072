"""A run on disk. It holds its key, its dossiers' text and its answers, so scoring it needs nothing else."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

from liquet import limits
from liquet.atomic import replacing
from liquet.documents.files import read_objects
from liquet.errors import LiquetError, writing
from liquet.machine import home

FORMAT = 1
Run: TypeAlias = dict[str, Any]
_KEYS = {"at", "liquet", "arm", "setup", "case_set", "schedule", "cases"}


def runs_folder() -> Path:
    return home() / "runs"


def save_run(run: Run, folder: Path) -> Path:
    data = json.dumps(run).encode()
    name = re.sub(r"[^\w-]+", "-", f"{run['at'][:10]}-{run['case_set']['name'][:40]}-{run['arm']}")
    with writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path := folder / f"{name}-{sha256(data).hexdigest()[:6]}.json", private=True) as stream:
        stream.write(data)
    return path


def load_run(given: str | Path) -> Run:
    """By its path, or by the name of one that is saved."""
    saved = runs_folder() / f"{Path(given).name.removesuffix('.json')}.json"
    path = saved if not Path(given).exists() and saved.exists() else Path(given)
    run, *others = read_objects(path, limits.TABLE_BYTES)
    if isinstance(run.get("format"), int) and run["format"] > FORMAT:
        raise LiquetError(f"{given} was saved by a newer Liquet.")
    if others or not run.keys() >= _KEYS:
        raise LiquetError(f"{given} is not a run of `liquet eval run`.")
    return run | {"name": path.stem}


def saved_runs(folder: Path) -> Iterator[Run]:
    """The latest first."""
    for path in sorted(folder.glob("*.json"), key=lambda each: (each.name[:10], each.stat().st_mtime), reverse=True):
        with suppress(LiquetError):
            yield load_run(path)
