"""What is due or expiring, as a list and as a calendar file."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Literal, TypedDict

from sqlalchemy import Connection, or_, select

from liquet.desk.cases import worklist
from liquet.desk.cases.case import State
from liquet.desk.deadlines.obligations import TERM
from liquet.desk.storage.tables import cases, deadlines, filings, renewals


class Deadline(TypedDict):
    case: int
    case_name: str
    filer: str | None
    assignee: str | None
    kind: Literal["obligation", "term"]
    position: int
    text: str
    day: str | None  # the earliest that it can be
    is_exact: bool
    timing: str  # in words, with the formula
    is_reopened: bool  # its case
    renewal: int | None  # the case that renews it, until that is confirmed
    uid: str  # in a calendar, so that a second import replaces the first


def listed(connection: Connection, wanted: worklist.Filter, until: date | None = None) -> list[Deadline]:
    """The soonest first, after those whose date is not known. A term leaves the list once its renewal is confirmed."""
    renewal = cases.alias("renewal")
    query = (
        select(deadlines, cases.c.name, cases.c.assignee, cases.c.state, cases.c.fingerprint, filings.c.written)
        .add_columns(renewal.c.id.label("renewal"), renewal.c.state.label("renewal_state"))
        .join_from(deadlines, cases)
        .outerjoin(filings, filings.c.case_id == cases.c.id)
        .outerjoin(renewals, renewals.c.renews == cases.c.id)
        .outerjoin(renewal, renewal.c.id == renewals.c.case_id)
        .where(*wanted.clauses(connection))
        .where(*[or_(deadlines.c.day <= str(until), deadlines.c.day.is_(None))] * bool(until))
        .order_by(deadlines.c.day.asc().nulls_first(), cases.c.id, deadlines.c.position)
    )
    return [
        Deadline(
            case=row.case_id,
            case_name=row.name,
            filer=row.written,
            assignee=row.assignee,
            kind="term" if row.position == TERM else "obligation",
            position=row.position,
            text=row.text,
            day=row.day,
            is_exact=row.is_exact,
            timing=row.timing,
            is_reopened=row.state != State.CONFIRMED,
            renewal=row.renewal if row.position == TERM else None,
            uid=f"{row.fingerprint[:32]}-{row.position}@liquet",
        )
        for row in connection.execute(query)
        if not (row.position == TERM and row.renewal_state == State.CONFIRMED)
    ]


def as_calendar(found: Iterable[Deadline]) -> bytes:
    """A deadline with no date is put on today, so that it cannot be missed for being absent."""
    from icalendar import Calendar, Event

    calendar = Calendar(prodid="-//Liquet//Deadlines//EN", version="2.0")
    for each in found:
        day = date.fromisoformat(each["day"]) if each["day"] else date.today()
        warning = "" if each["is_exact"] else "At the earliest: " if each["day"] else "Date not known: "
        whose = ", ".join(filter(None, [f"Case {each['case']}", each["case_name"], each["filer"]]))
        event = Event(uid=each["uid"], transp="TRANSPARENT")
        event.add("summary", f"{warning}{each['text'].rstrip('.')} ({each['filer'] or each['case_name']})")
        event.add("description", f"{whose}.\nThe last day is {each['timing']}.")
        event.start, event.end, event.DTSTAMP = day, day + timedelta(days=day < date.max), datetime.now(UTC)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
