"""A renewal is a new case, which assumes nothing from the old one."""

import re
from collections.abc import Sequence
from datetime import date

from sqlalchemy import insert, select

from liquet.desk import schedules
from liquet.desk.cases import intake, workflow
from liquet.desk.cases.case import Case, State
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import renewals
from liquet.errors import Conflict


def renewed_by(case: Case) -> int | None:
    number: int | None = case.connection.scalar(select(renewals.c.case_id).filter_by(renews=case.id))
    return number


def renew(
    database: Database, who: str, number: int, uploads: Sequence[intake.Upload] = (), reason: str = ""
) -> intake.Opened:
    """Under the newest version of the schedule, with the old case's assignee, and due when its term ends."""
    with database.writing(alone=True) as connection:
        old = Case(connection, number, lock=True)
        if old.state is not State.CONFIRMED:
            raise Conflict("Only a confirmed case can be renewed.")
        if existing := renewed_by(old):
            raise Conflict(f"Case {existing} already renews this case.")
        version = schedules.named(connection, old.schedule_version["name"])
        opened = intake.open_renewal(connection, who, version, _next_name(old.name), uploads, old)
        connection.execute(insert(renewals).values(case_id=opened.id, renews=old.id))
        record, new = old.screened(), Case(connection, opened.id)
        ends = record["term"]["until"]["date"] if "term" in record else None
        due = ends if ends and ends >= date.today().isoformat() else None
        new.log(who, "renews", f"Renews case {old.id}, {old.name}", reason, case=old.id)
        workflow.plan(new, who, {"assignee": old.row["assignee"], "due": due})
        new.save()
        old.log(who, "renewed", f"Opened its renewal, case {new.id}", reason, case=new.id)
        old.save()
        return opened


def _next_name(name: str) -> str:
    again = re.fullmatch(r"(.+), renewal (\d+)", name)
    return f"{again[1]}, renewal {int(again[2]) + 1}" if again else f"{name}, renewal 1"
