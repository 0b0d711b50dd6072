"""The list of cases: filtered, searched and sorted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, TypedDict, TypeVar, cast

from sqlalchemy import ColumnElement, Connection, Select, Text, func, literal_column, select

from liquet.authoring.effects import Effect
from liquet.desk.cases import assignees
from liquet.desk.cases.case import State, urgency
from liquet.desk.schedules import Version, version_of
from liquet.desk.storage import word_index
from liquet.desk.storage.tables import DUE_OR_NEVER, broken_totals, cases, effects, filings, reviews, schedules
from liquet.logic.syntax import fold

Sort = Literal["urgency", "name", "state", "claim", "assignee", "due", "opened", "changed"]
_Query = TypeVar("_Query", bound=Select[*tuple[Any, ...]])
NOBODY = "-"  # as an assignee, or a claim

_ORDERS: dict[Sort, Sequence[ColumnElement[Any]]] = {
    "urgency": (cases.c.urgency, cases.c.due),
    "name": (func.lower(cases.c.name),),
    "state": (cases.c.urgency,),
    "claim": (cases.c.claim,),
    "assignee": (func.lower(cases.c.assignee),),
    "due": (cases.c.due,),
    "opened": (),
    "changed": (cases.c.changed_at,),
}


class Summary(TypedDict):
    id: int
    name: str
    version: int
    state: State
    schedule: str
    schedule_version: int
    claim: str | None
    to_check: int
    questions: int
    assignee: str | None
    due: str | None
    error: str | None
    opened_at: str
    changed_at: str


@dataclass(frozen=True, slots=True)
class Filter:
    q: str = ""
    state: State | None = None
    schedule: str = ""
    assignee: str = ""
    claim: str = ""
    overdue: bool = False
    filer: str = ""

    def clauses(self, connection: Connection) -> list[ColumnElement[bool]]:
        clauses = [word_index.matching(connection, self.q)] if self.q.strip() else []
        if self.state:
            clauses.append(cases.c.state == self.state.value)
        if self.schedule:
            clauses.append(cases.c.schedule_id.in_(select(schedules.c.id).where(schedules.c.name == self.schedule)))
        if self.assignee:
            clauses.append(cases.c.assignee.is_(None) if self.assignee == NOBODY else _is_of(connection, self.assignee))
        if self.claim:
            clauses.append(cases.c.claim.is_(None) if self.claim == NOBODY else cases.c.claim == self.claim)
        if self.overdue:
            clauses += [cases.c.due < date.today().isoformat(), cases.c.state != State.CONFIRMED.value]
        if self.filer:
            clauses.append(cases.c.id.in_(select(filings.c.case_id).filter_by(filer=fold(self.filer)).correlate(None)))
        return clauses


_JOINED = {"schedule": schedules.c.name, "schedule_version": schedules.c.version}
_SUMMARIES = select(
    *(_JOINED[key].label(key) if key in _JOINED else cases.c[key] for key in Summary.__annotations__)
).join_from(cases, schedules)


def numbers(
    connection: Connection,
    wanted: Filter,
    sort: Sort = "urgency",
    *,
    descending: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> list[int]:
    query = select(cases.c.id).where(*wanted.clauses(connection)).limit(limit).offset(offset)
    if sort == "urgency" and not descending:
        return list(connection.scalars(_most_urgent_first(query, wanted.state)))
    order = [each.desc() if descending else each.asc() for each in (*_ORDERS[sort], cases.c.id)]
    if sort in ("urgency", "claim", "assignee", "due"):
        order[-2] = order[-2].nulls_last()
    return list(connection.scalars(query.order_by(*order)))


def _most_urgent_first(query: _Query, state: State | None) -> _Query:
    """The state says which stretch of the index to walk."""
    stretch = [cases.c.urgency.in_({urgency(state, 0), urgency(state, 1)})] if state else []
    return query.where(*stretch).order_by(cases.c.urgency, literal_column(DUE_OR_NEVER), cases.c.id)


def summaries(connection: Connection, ids: Sequence[int]) -> list[Summary]:
    found = connection.execute(_SUMMARIES.where(cases.c.id.in_(ids))).all()
    rows = {row[0]: dict(zip(Summary.__annotations__, row, strict=True)) for row in found}
    return [cast(Summary, rows[number]) for number in ids]


def waiting_on_others(connection: Connection, listed: Sequence[Summary]) -> set[int]:
    """The cases that could do better and have nothing to ask their own filer, so only another case keeps them open."""
    quiet = [each["id"] for each in listed if each["state"] != State.CONFIRMED and not each["questions"]]
    query = select(reviews.c.case_id, reviews.c.record["better_if_resolved"]).where(reviews.c.case_id.in_(quiet))
    return {number for number, better in connection.execute(query) if better}


def flagged(connection: Connection, wanted: Filter) -> list[Summary]:
    """The confirmed cases whose verdicts other filings would now change, and that wait for a person."""
    query = select(cases.c.id).join(broken_totals).where(cases.c.to_check > 0, *wanted.clauses(connection))
    return summaries(connection, connection.scalars(query.order_by(cases.c.id)).all())


def schedules_of(connection: Connection, ids: Sequence[int]) -> list[Version]:
    wanted = set(ids)
    used = {each for number, each in connection.execute(select(cases.c.id, cases.c.schedule_id)) if number in wanted}
    return [version_of(connection, each) for each in sorted(used, reverse=True)]


def count_by_state(connection: Connection, wanted: Filter) -> dict[str, int]:
    query = select(cases.c.state, func.count()).where(*wanted.clauses(connection)).group_by(cases.c.state)
    return dict.fromkeys(State, 0) | {row[0]: row[1] for row in connection.execute(query)}


def _is_of(connection: Connection, name: str) -> ColumnElement[bool]:
    return cases.c.assignee.in_(assignees.spellings_of(connection, name))


def next_to_review(connection: Connection, who: str, passed: Sequence[int]) -> int | None:
    """The most urgent other case that is this person's, or nobody's."""
    query = select(cases.c.urgency, literal_column(DUE_OR_NEVER, Text), cases.c.id).select_from(cases)
    query = _most_urgent_first(
        query.filter_by(state=State.TO_REVIEW.value).where(cases.c.id.not_in(passed)), State.TO_REVIEW
    )
    # One for each name, so that each is a short walk in the index.
    queries = (query.filter_by(assignee=each).limit(1) for each in (None, *assignees.spellings_of(connection, who)))
    firsts = [tuple(row) for each in queries for row in connection.execute(each)]
    return int(min(firsts)[-1]) if firsts else None


def changed_by(connection: Connection, schedule_id: int) -> list[tuple[int, Effect]]:
    """The confirmed cases whose verdicts or claim this version of their schedule would change."""
    query = select(effects.c.case_id, effects.c.effect).where(effects.c.schedule_id == schedule_id)
    return [(number, effect) for number, effect in connection.execute(query.order_by(effects.c.case_id))]
