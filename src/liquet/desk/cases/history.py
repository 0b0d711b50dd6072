"""Who did what, when and why. Events are only ever appended, and each one's digest covers those before it."""

import json
from hashlib import sha256
from typing import Any, TypedDict, cast

from sqlalchemy import Connection, insert, select

from liquet.desk.storage.database import take_turn
from liquet.desk.storage.tables import events
from liquet.machine import now

SYSTEM = "Liquet"


class Event(TypedDict):
    at: str
    who: str
    kind: str
    summary: str
    reason: str
    detail: dict[str, Any]
    digest: str


def digest_of(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def log(
    connection: Connection, case_id: int | None, who: str, kind: str, summary: str, reason: str = "", **detail: Any
) -> None:
    """With no case, to the desk's own log. The caller holds the case's lock."""
    if case_id is None:
        take_turn(connection)
    last = connection.scalar(
        select(events.c.digest).where(events.c.case_id == case_id).order_by(events.c.id.desc()).limit(1)
    )
    event = {"at": now(), "who": who, "kind": kind, "summary": summary, "reason": reason, "detail": detail}
    connection.execute(insert(events).values(case_id=case_id, digest=digest_of([last, event]), **event))


def events_of(
    connection: Connection, case_id: int | None, last: int | None = None, kind: str | tuple[str, ...] = ()
) -> list[Event]:
    """The oldest first."""
    columns = (events.c[key] for key in Event.__annotations__)
    query = select(*columns).where(events.c.case_id == case_id).order_by(events.c.id.desc()).limit(last)
    query = query.where(events.c.kind.in_([kind] if isinstance(kind, str) else kind)) if kind else query
    return [cast(Event, dict(row)) for row in connection.execute(query).mappings()][::-1]


def first_altered(chain: list[Event]) -> Event | None:
    for last, event in zip([None, *chain], chain, strict=False):
        content = {key: value for key, value in event.items() if key != "digest"}
        if event["digest"] != digest_of([last and last["digest"], content]):
            return event
    return None
