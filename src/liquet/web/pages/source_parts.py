"""A source cut into sheets, so that a long one is sent only as far as somebody reads it."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from sqlalchemy import Connection, Row

from liquet.desk.storage import texts
from liquet.documents.document import PageGeometry

_LENGTH = 40_000  # of a sheet, where the source has no pages
_AT_ONCE = 4


@dataclass(frozen=True, slots=True)
class Sheet:
    number: int
    start: int
    end: int
    text: str | None = None  # None until it is loaded
    face: PageGeometry | None = None


def sheets_of(source: Row[Any]) -> list[Sheet]:
    starts = source.page_starts or range(0, source.length, _LENGTH)
    edges = [min(each, source.length) for each in (*starts, source.length)]
    return [Sheet(number, start, end) for number, (start, end) in enumerate(pairwise(edges), 1)]


def loaded(connection: Connection, source: Row[Any], sheet: Sheet) -> Sheet:
    face = texts.face_of(connection, source.id, sheet.number) if source.page_starts else None
    return replace(sheet, text=texts.passage(connection, source.id, sheet.start, sheet.end), face=face)


def first_loaded(connection: Connection, source: Row[Any]) -> list[Sheet]:
    return [loaded(connection, source, each) if each.number <= _AT_ONCE else each for each in sheets_of(source)]
