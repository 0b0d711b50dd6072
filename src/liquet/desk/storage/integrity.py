"""Whether what the desk holds is still what was put in."""

from collections.abc import Iterator
from hashlib import sha256

from sqlalchemy import Connection, select

from liquet.desk import schedules
from liquet.desk.cases import history
from liquet.desk.cases.case import Case, State
from liquet.desk.cases.workflow import confirmed_records
from liquet.desk.letters.sent import sent_letters
from liquet.desk.storage import texts
from liquet.desk.storage.tables import blobs, cases
from liquet.errors import LiquetError
from liquet.screening.record import Record


def faults(connection: Connection) -> Iterator[str]:
    if event := history.first_altered(history.events_of(connection, None)):
        yield f"The desk's log was altered at or before {event['at']}."
    for version in schedules.versions(connection):
        try:
            intact = schedules.source_of(connection, version).schedule.sha256 == version["sha256"]
        except LiquetError:
            intact = False
        if not intact:
            yield f"Version {version['version']} of the schedule {version['name']} was altered."
    for number in connection.scalars(select(cases.c.id).order_by(cases.c.id)).all():
        case = Case(connection, number)
        yield from (f"Case {number}, {case.name}: {fault}." for fault in dict.fromkeys(_faults_of(case)))


def _faults_of(case: Case) -> Iterator[str]:
    connection, files = case.connection, case.files
    events = history.events_of(connection, case.id)
    if event := history.first_altered(events):
        yield f"its history was altered at or before {event['at']}"
    stored = connection.execute(select(blobs.c.data).where(blobs.c.case_id == case.id).execution_options(yield_per=1))
    intact = {sha256(data).hexdigest() for data in stored.scalars()}
    logged = {name: digest for each in events for name, digest in each["detail"].get("files", {}).items()}
    for name, digest in (logged | {each.name: each.sha256 for each in files}).items():
        if digest not in intact or logged.get(name) != digest:
            yield f"{name} was altered or removed"
    for kept in (each.file for each in sent_letters(case) if each.file and each.file["sha256"] not in intact):
        yield f"the sent file {kept['name']} was altered or removed"
    written = {each.name: each.text for each in texts.documents_of(connection, case.id, [e.id for e in files])}
    records = confirmed_records(connection, case.id)
    if [_digest(each) for each in records] != [
        each["detail"]["sha256"] for each in events if each["kind"] == "confirmed"
    ]:
        yield "a confirmed record was altered or removed"
    if case.state is State.CONFIRMED and records[-1:] != [case.record]:
        yield "its record is not the one that was confirmed"
    for source in (source for each in (*records, case.record) if each for source in each["sources"]):
        if sha256(written.get(source["name"], "?").encode()).hexdigest() != source["text_sha256"]:
            yield f"the text of {source['name']} was altered or removed"


def _digest(record: Record) -> str:
    confirmed = {key: value for key, value in record["confirmed"].items() if key != "sha256"}
    return history.digest_of(record | {"confirmed": confirmed})
