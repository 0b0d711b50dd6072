"""What every route is given: the desk, and who is asking."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import Depends, Path, Request

from liquet.archive.api import Archive, public_view, snapshot_of
from liquet.desk.accounts import Person, Role
from liquet.desk.storage.database import Database
from liquet.screening.cited_rules import without_closed
from liquet.screening.record import Record
from liquet.values.convention import UNKNOWN, Convention

SESSION_COOKIE, NAME_COOKIE, PASSED_COOKIE = "liquet_session", "liquet_name", "liquet_passed"


@dataclass(frozen=True)
class DeskContext:
    database: Database
    convention: Convention = UNKNOWN
    hosts: frozenset[str] = frozenset()  # the names that it answers to, besides localhost
    is_public: bool = False  # reachable from other computers
    archive: Archive | None = None

    @cached_property
    def public_archive(self) -> Archive | None:
        return self.archive and public_view(self.archive)

    def shown(self, record: Record) -> Record:
        """As it may leave the desk. The rule's words that it holds may have been restricted since."""
        if not (self.archive and record.get("cited")):
            return record
        return record | {"cited": without_closed(record["cited"], snapshot_of(self.archive))}


async def _site(request: Request) -> DeskContext:
    site: DeskContext = request.app.state.site
    return site


class _Needs:
    def __init__(self, role: Role) -> None:
        self._role = role

    async def __call__(self, request: Request) -> Person:
        person: Person = request.state.person
        person.must_be(self._role)
        return person


Desk = Annotated[DeskContext, Depends(_site)]
Viewer = Annotated[Person, Depends(_Needs("viewer"))]
Reviewer = Annotated[Person, Depends(_Needs("reviewer"))]
Admin = Annotated[Person, Depends(_Needs("admin"))]
Number = Annotated[int, Path(ge=0, lt=2**31)]
