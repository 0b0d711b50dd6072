"""Show what a document says, quote the words, and say so when it is silent.

The names in `__all__` are the public API. Every submodule is private, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from liquet._version import __version__
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.archive.api import Archive
    from liquet.archive.quoting.verify import Verification
    from liquet.archive.searching.payload import Payload
    from liquet.logic.rules import Schedule
    from liquet.schedule.load import load_schedule
    from liquet.schedule.problems import ScheduleError
    from liquet.screening.api import screen, screen_all, screen_text
    from liquet.screening.record import ErrorRecord, Record
    from liquet.screening.registers.api import screen_register

__all__ = [
    "Archive",
    "ErrorRecord",
    "LiquetError",
    "Payload",
    "Record",
    "Schedule",
    "ScheduleError",
    "Verification",
    "__version__",
    "load_schedule",
    "screen",
    "screen_all",
    "screen_register",
    "screen_text",
]

# Each is imported on first use, so that the command starts quickly.
_HOMES = {
    "archive.api": ("Archive",),
    "archive.searching.payload": ("Payload",),
    "archive.quoting.verify": ("Verification",),
    "logic.rules": ("Schedule",),
    "schedule.load": ("load_schedule",),
    "schedule.problems": ("ScheduleError",),
    "screening.api": ("screen", "screen_all", "screen_text"),
    "screening.registers.api": ("screen_register",),
    "screening.record": ("ErrorRecord", "Record"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"liquet.{home}"), name)
        raise AttributeError(f"module 'liquet' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
