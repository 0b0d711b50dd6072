"""What follows from a new version of a schedule: cases move to it, and an admin says what its rewordings mean."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from sqlalchemy import Connection, select

from liquet.desk import schedules
from liquet.desk.cases import history
from liquet.desk.cases.case import Case, State, changing
from liquet.desk.jobs import queue
from liquet.desk.rewordings import ANSWERED, Meanings
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import cases, jobs
from liquet.errors import LiquetError, NotFound


def move_to_newest(case: Case, who: str, reason: str = "") -> None:
    case.refuse_if(State.CONFIRMED)
    latest = schedules.named(case.connection, case.schedule_version["name"])
    if latest["id"] == case.row["schedule_id"]:
        raise LiquetError("This case is on the newest version of its schedule.")
    case.log(who, "moved", f"Moved to version {latest['version']} of the schedule", reason, schedule=latest["sha256"])
    case.enqueue(latest["id"])


def open_on_older_versions(connection: Connection, name: str) -> list[int]:
    """But for those that are on their way to the newest."""
    newest, *older = (each["id"] for each in schedules.versions(connection, name))
    moving = select(jobs.c.case_id).where(jobs.c.schedule_id == newest)
    return _open_cases(connection, older, leaving_out=set(connection.scalars(moving)))


def move_all_to_newest(database: Database, who: str, name: str) -> int:
    def move(case: Case) -> None:
        move_to_newest(case, who)
        case.save()

    with database.reading() as connection:
        numbers = open_on_older_versions(connection, name)
    return _for_each(database, numbers, move)


def answer_rewording(database: Database, who: str, schedule_id: int, fact: str, same_meaning: bool) -> None:
    """Of the fact's latest rewording, up to that version. A later answer replaces this one."""
    with database.writing(alone=True) as connection:
        version = schedules.version_of(connection, schedule_id)
        own = [each for each in Meanings(connection, version).rewordings() if each.fact == fact]
        if not (asked := max(own, key=lambda each: each.version, default=None)):
            raise NotFound(f'No version of {version["name"]} up to {version["version"]} rewords a fact "{fact}".')
        said = "means the same" if same_meaning else "has a new meaning"
        summary = f"Answered that “{asked.label}” {said} in version {asked.version} of {version['name']}"
        detail = {"name": version["name"], "fact": fact, "was": asked.was, "now": asked.now}
        history.log(connection, None, who, ANSWERED, summary, same_meaning=same_meaning, **detail)
        ids = [each["id"] for each in schedules.versions(connection, version["name"])]
        queue.compare_confirmed(connection, ids[1:], ids[0])

    def apply(case: Case) -> None:
        if case.state in (State.TO_REVIEW, State.AWAITING_FILER) and fact in case.review["corrections"]:
            before, changed = case.screened()["reading"], case.reassemble()
            if case.screened()["reading"] != before:
                case.log(who, ANSWERED, summary, **changed)
                case.save()

    with database.reading() as connection:
        numbers = _open_cases(connection, ids)
    _for_each(database, numbers, apply)


def _open_cases(connection: Connection, schedule_ids: list[int], leaving_out: Iterable[int] = ()) -> list[int]:
    query = select(cases.c.id).where(cases.c.schedule_id.in_(schedule_ids), cases.c.state != State.CONFIRMED.value)
    return sorted(set(connection.scalars(query)).difference(leaving_out))


def _for_each(database: Database, numbers: list[int], change: Callable[[Case], None]) -> int:
    """Returns how many were not confirmed, moved or deleted meanwhile."""
    done = 0
    for number in numbers:
        with suppress(LiquetError), changing(database, number, None) as case:
            change(case)
            done += 1
    return done
