"""The work that waits, kept in the database.

A worker leases a job and renews the lease while it lives. The job is removed in the transaction that stores its
result, and only by the holder of the lease, so each result is stored exactly once.
"""

import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from sqlalchemy import Connection, delete, func, insert, literal, select, update

from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import cases, jobs, recounts

LEASE_SECONDS = 10
_FRESH = {"attempts": 0, "lease": "", "leased_until": 0.0}


class Task(IntEnum):
    """In the order in which they are taken."""

    SCREEN = 1  # what has not been read yet
    SCREEN_AGAIN = 2  # everything
    COMPARE = 3  # a confirmed case, under a new version of its schedule


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    case_id: int
    schedule_id: int
    task: Task
    attempts: int
    lease: str


def put(connection: Connection, case_id: int, schedule_id: int, task: Task) -> None:
    """In place of any other job for the case, whose result would be out of date."""
    drop(connection, case_id)
    connection.execute(insert(jobs).values(case_id=case_id, schedule_id=schedule_id, task=task, **_FRESH))


def waiting_for(connection: Connection, case_id: int) -> tuple[int, Task] | None:
    row = connection.execute(select(jobs.c.schedule_id, jobs.c.task).where(jobs.c.case_id == case_id)).first()
    return (row.schedule_id, Task(row.task)) if row else None


def drop(connection: Connection, case_id: int) -> None:
    connection.execute(delete(jobs).where(jobs.c.case_id == case_id))


def compare_confirmed(connection: Connection, earlier: Sequence[int], schedule_id: int) -> None:
    connection.execute(delete(jobs).where(jobs.c.task == Task.COMPARE, jobs.c.schedule_id == schedule_id))
    fixed = {"schedule_id": schedule_id, "task": Task.COMPARE.value} | _FRESH
    confirmed = select(cases.c.id, *map(literal, fixed.values())).where(
        cases.c.state == "confirmed", cases.c.schedule_id.in_(earlier)
    )
    connection.execute(insert(jobs).from_select(["case_id", *fixed], confirmed))


def recount(connection: Connection, schedule: str, likenesses: Iterable[str | None]) -> None:
    """Asks for these filers' totals to be counted again, or with None for all. This locks no other case."""
    connection.execute(insert(recounts), [{"schedule": schedule, "likeness": each} for each in likenesses])


def take(database: Database) -> Job | None:
    free = select(jobs).where(jobs.c.leased_until < time.time()).order_by(jobs.c.task, jobs.c.id).limit(1)
    with database.reading() as connection:  # an idle worker takes no lock
        if not connection.execute(free).first():
            return None
    with database.writing() as connection:
        if not (row := connection.execute(free.with_for_update(skip_locked=True)).first()):
            return None
        job = Job(row.id, row.case_id, row.schedule_id, Task(row.task), row.attempts + 1, secrets.token_hex(8))
        taken = {"attempts": job.attempts, "lease": job.lease, "leased_until": time.time() + LEASE_SECONDS}
        connection.execute(update(jobs).where(jobs.c.id == job.id).values(taken))
        return job


def renew(connection: Connection, job: Job) -> None:
    held = update(jobs).where(jobs.c.id == job.id, jobs.c.lease == job.lease)
    connection.execute(held.values(leased_until=time.time() + LEASE_SECONDS))


def give_back(connection: Connection, job: Job) -> None:
    """For a worker that was told to stop, which is no fault of the dossier's."""
    held = update(jobs).where(jobs.c.id == job.id, jobs.c.lease == job.lease)
    connection.execute(held.values(_FRESH | {"attempts": job.attempts - 1}))


def finish(connection: Connection, job: Job) -> bool:
    """False if the job was replaced or passed on meanwhile. Its result must then be thrown away."""
    return connection.execute(delete(jobs).where(jobs.c.id == job.id, jobs.c.lease == job.lease)).rowcount == 1


def to_screen(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(jobs.c.task < Task.COMPARE)) or 0


def to_compare(connection: Connection, schedule_id: int) -> int:
    waiting = select(func.count()).where(jobs.c.task == Task.COMPARE, jobs.c.schedule_id == schedule_id)
    return connection.scalar(waiting) or 0
