"""The schedules that the desk holds. Every version is kept whole, with the lists that it loads."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypedDict, cast

from sqlalchemy import Connection, func, insert, literal, select

from liquet import limits
from liquet.desk.cases.history import log
from liquet.desk.jobs import queue
from liquet.desk.storage.database import take_turn
from liquet.desk.storage.tables import cases, filings, readings, schedules
from liquet.documents.encoding import decode
from liquet.errors import LiquetError, NotFound
from liquet.logic.rules import Schedule
from liquet.machine import now
from liquet.schedule.load import SHIPPED, load_with_files, read_written, shipped_names
from liquet.schedule.problems import suggestion


class Version(TypedDict):
    id: int
    name: str
    version: int
    title: str
    sha256: str
    added_at: str
    added_by: str


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    lists: dict[str, bytes]  # by the name that the schedule gives each file
    schedule: Schedule


_VERSIONS = select(*(schedules.c[key] for key in Version.__annotations__))
_parsed: dict[str, Schedule] = {}  # by SHA-256


def from_upload(name: str, data: bytes, beside: Callable[[str], bytes]) -> Source:
    limits.check_size(len(data), limits.SCHEDULE_BYTES, name)
    text, lists = decode(data), dict[str, bytes]()
    return Source(text, lists, read_written(text, name, lambda file: lists.setdefault(file, beside(file))).schedule)


def from_file(source: str | Path) -> Source:
    schedule, lists = load_with_files(source)
    return Source(decode(lists.pop("schedule.yaml")), lists, schedule)


def add(connection: Connection, who: str, source: Source, reason: str = "", *, if_new: bool = False) -> Version:
    """An earlier version comes back as the newest, unless `if_new`. Confirmed cases are queued to be compared."""
    take_turn(connection)
    schedule = source.schedule
    earlier = versions(connection, schedule.id)
    if same := [each for each in (earlier if if_new else earlier[:1]) if each["sha256"] == schedule.sha256]:
        return same[0]
    described = {"name": schedule.id, "version": len(earlier) + 1, "sha256": schedule.sha256}
    lists = {name: b64encode(data).decode() for name, data in source.lists.items()}
    connection.execute(
        insert(schedules).values(
            **described, title=schedule.title, text=source.text, lists=lists, added_at=now(), added_by=who
        )
    )
    added = versions(connection, schedule.id)[0]
    summary = f"Added version {added['version']} of the schedule {schedule.id}"
    log(connection, None, who, "schedule_added", summary, reason, **described)
    queue.compare_confirmed(connection, [each["id"] for each in earlier], added["id"])
    if earlier and schedule.filings:
        _list_as_filings(connection, schedule.id, [each["id"] for each in earlier])
    return added


def _list_as_filings(connection: Connection, name: str, schedule_ids: list[int]) -> None:
    """Cases from before the schedule named a filer may be anyone's, until a worker has looked at each."""
    was_read = cases.c.id.in_(select(readings.c.case_id).where(readings.c.round > 0)) | cases.c.error.is_not(None)
    unlisted = select(cases.c.id, literal(name), *map(literal, ("", "", ""))).where(
        cases.c.schedule_id.in_(schedule_ids), was_read, cases.c.id.not_in(select(filings.c.case_id))
    )
    connection.execute(insert(filings).from_select(["case_id", "schedule", "fact", "name", "digest"], unlisted))
    queue.recount(connection, name, [None])


def with_filers(connection: Connection, name: str) -> list[Schedule]:
    """The versions that name a filer, the newest first. Only those with the word in them need be parsed."""
    query = _VERSIONS.where(schedules.c.name == name, schedules.c.text.contains("filings"))
    rows = connection.execute(query.order_by(schedules.c.version.desc())).mappings().all()
    return [rules for row in rows if (rules := rules_of(connection, cast(Version, row))).filings]


def versions(connection: Connection, name: str | None = None) -> list[Version]:
    """The newest first."""
    query = _VERSIONS.order_by(schedules.c.name, schedules.c.version.desc())
    rows = connection.execute(query if name is None else query.where(schedules.c.name == name))
    return [cast(Version, dict(row)) for row in rows.mappings()]


def newest(connection: Connection) -> list[Version]:
    ids = select(func.max(schedules.c.id)).group_by(schedules.c.name)
    rows = connection.execute(_VERSIONS.where(schedules.c.id.in_(ids)).order_by(schedules.c.id.desc()))
    return [cast(Version, dict(row)) for row in rows.mappings()]


def named(connection: Connection, name: str) -> Version:
    """Its newest version."""
    if not (held := versions(connection, name)):
        hint = suggestion(name, [each["name"] for each in newest(connection)])
        raise NotFound(f'The desk has no schedule "{name}". {hint}'.strip())
    return held[0]


def named_or_shipped(connection: Connection, who: str, name: str) -> Version:
    if name in shipped_names() and not versions(connection, name):
        return add(connection, who, _shipped(name))
    return named(connection, name)


def shipped_titles() -> dict[str, str]:
    return {name: _shipped(name).schedule.title for name in shipped_names()}


def version_of(connection: Connection, schedule_id: int) -> Version:
    if not (row := connection.execute(_VERSIONS.where(schedules.c.id == schedule_id)).mappings().first()):
        raise NotFound(f"There is no schedule {schedule_id}.")
    return cast(Version, dict(row))


def rules_of(connection: Connection, version: Version) -> Schedule:
    if version["sha256"] not in _parsed:
        _parsed[version["sha256"]] = source_of(connection, version).schedule
    return _parsed[version["sha256"]]


def source_of(connection: Connection, version: Version) -> Source:
    row = connection.execute(select(schedules.c.text, schedules.c.lists).where(schedules.c.id == version["id"])).one()
    lists = {name: b64decode(data) for name, data in row.lists.items()}

    def beside(file: str) -> bytes:
        if file not in lists:
            raise LiquetError(f"the desk does not hold {file}")
        return lists[file]

    return Source(row.text, lists, read_written(row.text, version["name"], beside).schedule)


def list_names(connection: Connection, version: Version) -> list[str]:
    return list(connection.execute(select(schedules.c.lists).where(schedules.c.id == version["id"])).scalar_one())


@lru_cache
def _shipped(name: str) -> Source:
    return from_file(SHIPPED / name / "schedule.yaml")
