"""A process of its own for the formats that native code reads, so that a crash or a hang costs one file."""

import atexit
import contextlib
from importlib import import_module
from typing import Any

from liquet.processes import Subprocess, spare_cores

_idle: list[Subprocess] = []


def isolated(function: str, *arguments: object) -> Any:
    """Call "module:name" in a worker. Each thread that asks at once gets its own."""
    worker = _take()
    try:
        return worker.call(_call, function, *arguments)
    finally:
        _idle.append(worker)


def _call(function: str, *arguments: object) -> Any:
    module, name = function.split(":")
    return getattr(import_module(module), name)(*arguments)


def _take() -> Subprocess:
    with contextlib.suppress(IndexError):
        while True:
            if (worker := _idle.pop()).is_ready:
                return worker
    return Subprocess(spare_cores(), guarded=True)


@atexit.register
def _stop_all() -> None:
    for worker in _idle:
        if worker.is_ready:
            worker.stop()
