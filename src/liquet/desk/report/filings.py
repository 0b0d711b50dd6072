"""The cases that a report counts, and their stored rows, a batch at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select

from liquet.desk.report.period import Period
from liquet.desk.storage.tables import cases, events, files, schedules

_BATCH = 500
_DECISIONS = (
    select(events.c.case_id, events.c.kind, events.c.at)
    .where(events.c.kind.in_(("confirmed", "reopened")))
    .order_by(events.c.id)
)
Rows = Sequence[Row[*tuple[Any, ...]]]


class Filing(NamedTuple):
    """As it stood at the end of a period."""

    case: int
    schedule: str
    as_of: str
    received_at: str
    last_round: int
    confirmations: int  # how many it had had
    decided_at: str | None  # of the confirmation that stood
    was_decided: bool  # at the period's start


def filings_on(connection: Connection, period: Period, schedule: str | None) -> list[Filing]:
    """A case with no files is not a filing."""
    arrival = func.min(files.c.added_at).label("at"), func.max(files.c.round).label("last_round")
    in_time = files.c.added_at < period.ends_before
    arrivals = select(files.c.case_id, *arrival).where(in_time).group_by(files.c.case_id).subquery()
    query = select(cases.c.id, schedules.c.name, cases.c.as_of, arrivals.c.at, arrivals.c.last_round)
    query = query.select_from(cases).join(schedules).join(arrivals, arrivals.c.case_id == cases.c.id)
    confirmations, at_start, at_end = Counter[int](), dict[int, bool](), dict[int, str | None]()
    for case, kind, at in connection.execute(_DECISIONS.where(events.c.at < period.ends_before)):
        confirmations[case] += (is_confirmed := kind == "confirmed")
        at_end[case] = at if is_confirmed else None
        if at < period.starts_at:
            at_start[case] = is_confirmed
    rows = connection.execute(query.where(*[schedules.c.name == schedule] * bool(schedule)).order_by(cases.c.id))
    return [Filing._make((*e, confirmations[e.id], at_end.get(e.id), at_start.get(e.id, False))) for e in rows]


def with_rows(connection: Connection, filings: Sequence[Filing], *queries: Any) -> Iterator[tuple[Filing, list[Rows]]]:
    """Each filing with its rows from each query. All are in order of case, which is a query's first column."""
    for start in range(0, len(filings), _BATCH):
        batch = filings[start : start + _BATCH]
        found = (_by_case(connection, query, [each.case for each in batch]) for query in queries)
        yield from ((filing, rows) for filing, *rows in zip(batch, *found, strict=True))


def _by_case(connection: Connection, query: Any, numbers: list[int]) -> Iterator[Rows]:
    """Rows are decoded only when their case's turn comes."""
    groups = groupby(connection.execute(query.where(query.selected_columns[0].in_(numbers))), itemgetter(0))
    group = next(groups, None)
    for number in numbers:
        if group and group[0] == number:
            yield list(group[1])
            group = next(groups, None)
        else:
            yield []
