"""The code by which a reply names its case. It has a check, so that a slip or another desk's code names none."""

import re
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, select

from liquet.desk.cases.case import Case
from liquet.desk.storage.tables import cases

PLEASE_QUOTE = "Please quote {} when you reply."

_LETTERS, _CHECK = "BCDFGHJKLMNPQRSTVWXZ", 6  # they spell no word, and a reader takes none for a figure
_DASH = r"[-‐‑–]\s?"  # as a mail program may change or wrap it
_REFERENCE = re.compile(rf"(?ai)(?<![a-z0-9])LQ{_DASH}(\d{{1,9}}){_DASH}([a-z]{{{_CHECK}}})(?![a-z0-9])")


def reference_of(case: Case) -> str:
    return _made(case.row)


def references_in(text: str) -> list[str]:
    return list(dict.fromkeys(f"LQ-{number}-{check.upper()}" for number, check in _REFERENCE.findall(text)))


def case_named(connection: Connection, reference: str) -> int | None:
    number = int(reference.split("-")[1])
    row = connection.execute(select(cases).where(cases.c.id == number)).mappings().first()
    return number if row and _made(row) == reference else None


def _made(row: Any) -> str:
    digest = sha256(f"{row['id']} {row['fingerprint']} {row['opened_at']}".encode()).digest()
    return f"LQ-{row['id']}-{''.join(_LETTERS[each % len(_LETTERS)] for each in digest[:_CHECK])}"
