"""The cases that a report counts, and their stored rows, a batch at a time."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select

from liquet.desk.cases.case import State
from liquet.desk.storage.tables import cases, events, files, schedules

_BATCH = 500
Rows = Sequence[Row[*tuple[Any, ...]]]


class Filing(NamedTuple):
    case: int
    schedule: str
    schedule_id: int
    state: str
    as_of: str
    received_at: str
    last_round: int
    decided_at: str | None  # of the confirmation that stands


def filings_on(connection: Connection, schedule: str | None) -> list[Filing]:
    """A case with no files is not a filing."""
    arrival = func.min(files.c.added_at).label("at"), func.max(files.c.round).label("last_round")
    arrivals = select(files.c.case_id, *arrival).group_by(files.c.case_id).subquery()
    query = select(cases.c.id, schedules.c.name, cases.c.schedule_id, cases.c.state, cases.c.as_of)
    query = query.add_columns(arrivals.c.at, arrivals.c.last_round).select_from(cases).join(schedules)
    query = query.join(arrivals, arrivals.c.case_id == cases.c.id).order_by(cases.c.id)
    latest = select(events.c.case_id, func.max(events.c.at)).filter_by(kind="confirmed").group_by(events.c.case_id)
    confirmed = dict(connection.execute(latest).all())
    rows = connection.execute(query.where(schedules.c.name == schedule) if schedule else query)
    return [Filing._make((*row, confirmed.get(row.id) if row.state == State.CONFIRMED else None)) for row in rows]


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
