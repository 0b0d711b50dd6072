"""Access that was taken away, noted outside the database so that an older backup cannot give it back."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from sqlalchemy import Row

from liquet.machine import home


def note_change(before: Row[Any], after: Row[Any]) -> None:
    with suppress(OSError):  # a full disk must not keep an admin from disabling an account
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        _mark_of(before).parent.mkdir(exist_ok=True)
        _mark_of(before).touch()
        _mark_of(after).unlink(missing_ok=True)


def is_retired(user: Row[Any]) -> bool:
    return _mark_of(user).exists()


def _mark_of(user: Row[Any]) -> Path:
    return home() / "retired" / sha256(f"{user.password_hash} {user.role} {bool(user.disabled)}".encode()).hexdigest()
