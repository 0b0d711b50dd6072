"""Filers, and what their other cases mean for one case."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from liquet.desk.filers import listing, merges, recount, standing
from liquet.web.api.shapes import CaseDetail, CaseSummary, Change, Line, Reasoned, Words, changed
from liquet.web.context import Desk, Number, Reviewer, Viewer

router = APIRouter(tags=["filers"])


class ListedFiler(BaseModel):
    schedule: str
    name: str
    cases: int
    open: int = Field(description="How many of its cases are not confirmed.")
    last_received: str


class FilerList(BaseModel):
    filers: list[ListedFiler]
    no_filer: list[CaseSummary] = Field(description="The cases whose filer is open. They may count in any total.")


class Filer(BaseModel):
    schedule: str
    name: str
    merged: list[str] = Field(description="The names that a person has merged into this one.")
    similar: list[str] = Field(description="Other filers, whose names may be other spellings of this one.")
    different: list[str] = Field(description="The filers that a person has told apart from this one.")
    cases: list[CaseSummary]


class Named(Reasoned):
    schedule: Line
    name: Words


class Merge(Named):
    into: Words


class Pair(Named):
    other: Words


@router.get("/filers", response_model=FilerList)
def list_filers(
    desk: Desk, _: Viewer, schedule: Line = "", q: Annotated[Line, Query(description="A part of the name.")] = ""
) -> Any:
    with desk.database.reading() as connection:
        return {
            "filers": listing.listed(connection, schedule, q),
            "no_filer": listing.with_no_filer(connection, schedule),
        }


@router.get("/filer", response_model=Filer)
def get_filer(desk: Desk, _: Viewer, schedule: Line, name: Words) -> Any:
    """By any of its names."""
    with desk.database.reading() as connection:
        return listing.described(connection, schedule, name)


@router.post("/filers/merge", response_model=Filer)
def merge_filers(desk: Desk, person: Reviewer, body: Merge) -> Any:
    """Their totals are then counted again, together."""
    merges.merge(desk.database, person.name, body.schedule, body.name, body.into, body.reason)
    return get_filer(desk, person, body.schedule, body.into)


@router.post("/filers/separate", status_code=204)
def separate_filer(desk: Desk, person: Reviewer, body: Named) -> None:
    """Undoes the merge of this name."""
    merges.separate(desk.database, person.name, body.schedule, body.name, body.reason)


@router.post("/filers/tell-apart", status_code=204)
def tell_filers_apart(desk: Desk, person: Reviewer, body: Pair) -> None:
    """Says that two similar names are different filers. Neither then counts in the other's totals."""
    merges.tell_apart(desk.database, person.name, body.schedule, body.name, body.other, body.reason)


@router.post("/filers/undo-tell-apart", status_code=204)
def undo_telling_filers_apart(desk: Desk, person: Reviewer, body: Pair) -> None:
    merges.undo_telling_apart(desk.database, person.name, body.schedule, body.name, body.other, body.reason)


@router.post("/cases/{case}/facts/{fact}/carry-over")
def carry_over(desk: Desk, person: Reviewer, case: Number, fact: str, body: Change) -> CaseDetail:
    """Takes one of the case's `offers`."""
    return changed(desk, case, body.version, lambda held: standing.carry_over(held, person.name, fact, body.reason))


@router.post("/cases/{case}/let-stand")
def let_stand(desk: Desk, person: Reviewer, case: Number, body: Change) -> CaseDetail:
    """Keeps a confirmed decision in spite of its `broken_total`. It needs a reason."""
    return changed(desk, case, body.version, lambda held: recount.let_stand(held, person.name, body.reason))
