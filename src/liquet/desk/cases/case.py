"""One case, as it is within one transaction."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from enum import StrEnum
from functools import cached_property, partial
from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from liquet.authoring.effects import verdict_changes
from liquet.desk import schedules
from liquet.desk.cases import history
from liquet.desk.filers import index
from liquet.desk.filers.totals import others_on_desk
from liquet.desk.jobs import queue
from liquet.desk.reviewing.decisions import Review, Signed
from liquet.desk.reviewing.facts_to_check import FactsToCheck, doubts_in
from liquet.desk.reviewing.reviewed_record import Rounds, assemble, decided
from liquet.desk.rewordings import Meanings
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import broken_totals, cases, files, readings, renewals, reviews
from liquet.errors import Conflict, LiquetError, NotFound
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.totals import Others
from liquet.machine import now
from liquet.schedule.problems import suggestion
from liquet.screening.record import Record


class State(StrEnum):
    """In the order of the work list."""

    NOT_SCREENED = "not_screened"
    TO_REVIEW = "to_review"
    QUEUED = "queued"
    AWAITING_FILER = "awaiting_filer"
    CONFIRMED = "confirmed"


_MOST_TOLD = 6  # changes, in a refusal
_CLOSED = {
    State.CONFIRMED: "This case is confirmed. Reopen it to change it.",
    State.QUEUED: "This case is being screened. Try again when that is done.",
    State.NOT_SCREENED: "This case could not be screened. Add a file that can be read.",
}


def urgency(state: State, waiting: int = 0) -> int:
    state = State.TO_REVIEW if state is State.CONFIRMED and waiting else state
    return 2 * list(State).index(state) + (state is State.TO_REVIEW and not waiting)


class Case:
    def __init__(self, connection: Connection, number: int, *, lock: bool = False) -> None:
        query = select(cases).where(cases.c.id == number)
        if not (row := connection.execute(query.with_for_update() if lock else query).mappings().first()):
            raise NotFound(f"There is no case {number}.")
        self.connection, self.id, self.row = connection, number, dict(row)
        kept = connection.execute(select(reviews).where(reviews.c.case_id == number)).one()
        self.review: Review = kept.review
        self.record: Record | None = kept.record
        self._counted: dict[str, Mapping[str, Others]] = {}

    @property
    def name(self) -> str:
        return str(self.row["name"])

    @property
    def state(self) -> State:
        return State(self.row["state"])

    @property
    def received(self) -> date:
        """The day whose rules apply, where the schedule has dated rules and no fact that dates a filing."""
        return date.fromisoformat(self.row["as_of"])

    @property
    def schedule_version(self) -> schedules.Version:
        return schedules.version_of(self.connection, self.row["schedule_id"])

    @property
    def schedule(self) -> Schedule:
        return schedules.rules_of(self.connection, self.schedule_version)

    @property
    def files(self) -> list[Row[Any]]:
        return list(self.connection.execute(select(files).where(files.c.case_id == self.id).order_by(files.c.id)))

    @property
    def last_round(self) -> int:
        """0 for a renewal whose files have not come."""
        return self.connection.scalar(select(func.max(files.c.round)).where(files.c.case_id == self.id)) or 0

    @property
    def renews(self) -> int | None:
        number: int | None = self.connection.scalar(select(renewals.c.renews).filter_by(case_id=self.id))
        return number

    @property
    def files_by_round(self) -> dict[int, list[Row[Any]]]:
        """Without those that were set aside. A renewal whose files have not come has one empty round."""
        every = self.files
        grouped: dict[int, list[Row[Any]]] = {} if every else {0: []}
        for file in every:
            if file.name not in self.review["set_aside"]:
                grouped.setdefault(file.round, []).append(file)
        return grouped

    @property
    def readings(self) -> dict[int, Row[Any]]:
        latest = select(func.max(readings.c.id)).where(readings.c.case_id == self.id).group_by(readings.c.round)
        return {row.round: row for row in self.connection.execute(select(readings).where(readings.c.id.in_(latest)))}

    @cached_property
    def rounds(self) -> dict[int, Record]:
        counting = self.files_by_round
        return {number: row.record for number, row in self.readings.items() if number in counting}

    @property
    def doubts(self) -> FactsToCheck:
        return self.doubts_in(self.record) if self.record else FactsToCheck()

    @property
    def broken_total(self) -> dict[str, Any] | None:
        """What other filings would now make of a confirmed case, if its verdicts would change."""
        flag: dict[str, Any] | None = self.connection.scalar(select(broken_totals.c.effect).filter_by(case_id=self.id))
        return flag

    def doubts_in(self, record: Record) -> FactsToCheck:
        return doubts_in(record, self.schedule, self.received, self._others(self.schedule_version, record))

    def _others(self, version: schedules.Version, record: Record) -> Mapping[str, Others]:
        """A request asks several times, and the answer depends only on the facts that totals use."""
        used = schedules.rules_of(self.connection, version).facts_across
        key = history.digest_of([version["id"], [record["reading"][each.name] for each in used]])
        if key not in self._counted:
            self._counted[key] = others_on_desk(self.connection, self.id, version, record)
        return self._counted[key]

    def file(self, number: int) -> Row[Any]:
        if not (file := next((each for each in self.files if each.id == number), None)):
            raise NotFound(f"Case {self.id} has no file {number}.")
        return file

    def fact(self, name: str) -> Fact:
        facts = self.schedule.facts
        if name not in facts:
            raise NotFound(f'The schedule has no fact "{name}". {suggestion(name, facts)}'.strip())
        return facts[name]

    def screened(self) -> Record:
        if not self.record:
            raise Conflict(_CLOSED[self.state])
        return self.record

    def open_record(self) -> Record:
        """Raises unless a person may change it now."""
        self.refuse_if(*_CLOSED)
        return self.screened()

    def refuse_if(self, *states: State) -> None:
        if self.state in states:
            raise Conflict(_CLOSED[self.state])

    def log(self, who: str, kind: str, summary: str, reason: str = "", **detail: Any) -> None:
        history.log(self.connection, self.id, who, kind, summary, reason, version=self.row["version"] + 1, **detail)

    def assembled(self, version: schedules.Version, rounds: Rounds) -> Record:
        """The reviewers' decisions, laid over these rounds under that version of the schedule."""
        schedule, meanings = schedules.rules_of(self.connection, version), Meanings(self.connection, version)
        return self.decided(assemble(self.name, schedule, rounds, self.review, meanings), version=version)

    def decided(
        self, record: Record, standing: Container[str] = (), version: schedules.Version | None = None
    ) -> Record:
        """With the desk's other filings, as they are now, in its totals."""
        version = version or self.schedule_version
        others = partial(self._others, version)
        return decided(schedules.rules_of(self.connection, version), record, self.received, standing, others)

    def reassemble(self) -> dict[str, Any]:
        """Works the record out again, and returns what that changed, for the history."""
        before, self.record = self.record, self.assembled(self.schedule_version, self.rounds)
        changed = list(verdict_changes(before, self.record)) if before else []
        return {"claim": self.record["claim"], "verdicts": changed}

    def enqueue(self, schedule_id: int | None = None, task: queue.Task = queue.Task.SCREEN) -> None:
        waiting = queue.waiting_for(self.connection, self.id) if self.state is State.QUEUED else None
        wanted, least = waiting or (self.row["schedule_id"], task)
        queue.put(self.connection, self.id, schedule_id or wanted, max(task, least))
        self.row |= {"state": State.QUEUED.value, "error": None}

    def index_filing(self) -> None:
        """A case that could not be screened is a filing of which nothing is known. One that waits is none yet."""
        if self.row["error"] or (self.record and self.record["sources"]):
            entry = index.entry_for(self.connection, self.schedule_version, self.name, self.record)
            index.store(self.connection, self.id, entry)

    def save(self) -> None:
        self.index_filing()
        record, waiting = self.record, 0
        if record and self.state is not State.CONFIRMED:
            waiting = len(self.doubts.pressing) + len(record["flags"])
        elif record and (flag := self.broken_total):
            waiting = int(not flag["left"])
        self.row |= {
            "version": self.row["version"] + 1,
            "changed_at": now(),
            "to_check": waiting,
            "urgency": urgency(self.state, waiting),
            "claim": record and record["claim"],
            "questions": len(record["questions"]) if record else 0,
        }
        changing = {key: value for key, value in self.row.items() if key != "id"}
        self.connection.execute(update(cases).where(cases.c.id == self.id).values(changing))
        self.connection.execute(
            update(reviews).where(reviews.c.case_id == self.id).values(review=self.review, record=record)
        )


@contextmanager
def changing(database: Database, number: int, version: int | None) -> Iterator[Case]:
    """`version` is the one that the caller saw. None is for a change that cannot undo another's. Save at the end."""
    with database.writing() as connection:
        case = Case(connection, number, lock=True)
        if version not in (None, case.row["version"]):
            raise Conflict(
                f"Not saved: this case has changed since you opened it.{_changes_since(case, version or 0)}\n"
                "Look at it again, and repeat your change if it still holds."
            )
        yield case


def _changes_since(case: Case, version: int) -> str:
    events = history.events_of(case.connection, case.id, last=_MOST_TOLD + 1)
    unseen = [each for each in events if each["detail"].get("version", 0) > version] or events[-1:]
    lines = [f"{each['who']}: {each['summary']}." for each in unseen[-_MOST_TOLD:]]
    return "".join(
        f"\n{line}" for line in lines + ["The history has earlier changes too."] * (len(unseen) > _MOST_TOLD)
    )


def signed(who: str, reason: str) -> Signed:
    return Signed(by=who, at=now(), reason=reason)


def needs_reason(reason: str, why: str) -> None:
    if not reason.strip():
        raise LiquetError(f"Give a reason: {why}.")
