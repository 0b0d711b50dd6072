"""What every route is given: the desk, and who is asking."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request

from liquet.archive.api import Archive
from liquet.desk.accounts import Person, Role
from liquet.desk.database import Database
from liquet.values.convention import UNKNOWN, Convention

SESSION_COOKIE, NAME_COOKIE = "liquet_session", "liquet_name"


@dataclass(frozen=True, slots=True)
class Site:
    database: Database
    convention: Convention = UNKNOWN
    hosts: frozenset[str] = frozenset()  # the names that it answers to, besides localhost
    is_public: bool = False  # reachable from other computers
    archive: Archive | None = None


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


class _Needs:
    def __init__(self, role: Role) -> None:
        self._role = role

    async def __call__(self, request: Request) -> Person:
        person: Person = request.state.person
        person.must_be(self._role)
        return person


Desk = Annotated[Site, Depends(_site)]
Viewer = Annotated[Person, Depends(_Needs("viewer"))]
Reviewer = Annotated[Person, Depends(_Needs("reviewer"))]
Admin = Annotated[Person, Depends(_Needs("admin"))]
Number = Annotated[int, Path(ge=0, lt=2**31)]
