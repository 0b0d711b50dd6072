"""The desk's filers, and each one's cases."""

from typing import TypedDict

from sqlalchemy import Connection, func, select

from liquet.desk import schedules
from liquet.desk.cases import worklist
from liquet.desk.cases.case import State
from liquet.desk.filers.index import may_be_of
from liquet.desk.filers.names import Names
from liquet.desk.storage.tables import cases, filer_merges, filings, renewals
from liquet.errors import NotFound
from liquet.logic.syntax import fold


class Listed(TypedDict):
    schedule: str
    name: str
    cases: int
    open: int
    last_received: str


class Filer(TypedDict):
    schedule: str
    name: str
    merged: list[str]  # the names that a person has merged into this one
    similar: list[str]  # other filers, whose names may be this one's written another way
    different: list[str]  # the filers that a person has told apart from this one
    cases: list[worklist.Summary]


def listed(connection: Connection, schedule: str = "", words: str = "", limit: int | None = None) -> list[Listed]:
    still_open = func.count().filter(cases.c.state != State.CONFIRMED.value)
    query = (
        select(filings.c.schedule, filings.c.filer, func.count(), still_open, func.max(cases.c.as_of))
        .join(cases)
        .where(filings.c.filer.contains(fold(words), autoescape=True))
        .where(*[filings.c.schedule == schedule] * bool(schedule))
        .group_by(filings.c.schedule, filings.c.filer)
        .order_by(filings.c.filer, filings.c.schedule)
    )
    return [
        Listed(schedule=under, name=_spelling(connection, under, filer), cases=count, open=left, last_received=last)
        for under, filer, count, left, last in connection.execute(query.limit(limit)).all()
    ]


def with_no_filer(connection: Connection, schedule: str = "", limit: int | None = None) -> list[worklist.Summary]:
    """Each of these may count in any filer's totals."""
    query = select(filings.c.case_id).where(
        filings.c.filer.is_(None), *[filings.c.schedule == schedule] * bool(schedule)
    )
    return worklist.summaries(connection, connection.scalars(query.order_by(filings.c.case_id).limit(limit)).all())


def filer_named(connection: Connection, schedule: str, name: str) -> str:
    """Its name as the desk shows it, from any name that it has."""
    filer = Names.under(connection, schedule).key(name)
    if not connection.scalar(select(filings.c.case_id).filter_by(schedule=schedule, filer=filer).limit(1)):
        raise NotFound(f'No case under {schedule} has the filer "{name}".')
    return _spelling(connection, schedule, filer)


def filer_of(connection: Connection, case_id: int) -> str | None:
    row = connection.execute(select(filings.c.schedule, filings.c.filer).filter_by(case_id=case_id)).first()
    return _spelling(connection, row.schedule, row.filer) if row and row.filer else None


def described(connection: Connection, schedule: str, name: str) -> Filer:
    name = filer_named(connection, schedule, name)
    own = select(filings.c.case_id).filter_by(schedule=schedule, filer=fold(name))
    unfiled = renewals.c.case_id.not_in(select(filings.c.case_id).where(filings.c.filer.is_not(None)))
    awaited = select(renewals.c.case_id).where(renewals.c.renews.in_(own), unfiled)
    names = Names.under(connection, schedule)
    written = connection.scalars(select(filer_merges.c.written).filter_by(schedule=schedule)).all()
    return Filer(
        schedule=schedule,
        name=name,
        merged=sorted(each for each in written if names.key(each) == fold(name)),
        similar=sorted(_spelling(connection, schedule, e) for e in _similar(connection, schedule, names, fold(name))),
        different=sorted(names.apart.get(fold(name), {}).values()),
        cases=worklist.summaries(connection, sorted(connection.scalars(own.union(awaited)), reverse=True)),
    )


def _similar(connection: Connection, schedule: str, names: Names, filer: str) -> set[str]:
    """The filers whose filings may count in this one's totals, until a person decides."""
    rules = schedules.with_filers(connection, schedule)[0].filings
    assert rules
    spellings = select(filings.c.written, filings.c.filer).filter_by(schedule=schedule).distinct()
    written = connection.scalars(spellings.where(filings.c.filer == filer))
    own = {likeness for each in written for likeness in names.likenesses(rules.filer, each)}
    return {
        other.filer
        for other in connection.execute(spellings.where(may_be_of(own), filings.c.filer != filer))
        if own & names.likenesses(rules.filer, other.written) and not names.are_apart(filer, other.filer)
    }


def _spelling(connection: Connection, schedule: str, filer: str) -> str:
    """As a person gave it in a merge, or else as its first case has it."""
    targets = connection.scalars(select(filer_merges.c.merged_into).filter_by(schedule=schedule)).all()
    first = select(filings.c.written).filter_by(schedule=schedule, filer=filer).order_by(filings.c.case_id).limit(1)
    return next((each for each in targets if fold(each) == filer), None) or str(connection.scalar(first))
