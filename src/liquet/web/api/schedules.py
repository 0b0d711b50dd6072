"""Schedules and their versions."""

import re
from pathlib import PurePosixPath
from typing import Annotated, Any

from fastapi import APIRouter, Form, Path, Response, UploadFile
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from liquet.desk import amendments, schedules
from liquet.desk.cases import export, worklist
from liquet.desk.cases.intake import Upload
from liquet.desk.jobs import queue
from liquet.desk.rewordings import Meanings
from liquet.errors import LiquetError, NotFound
from liquet.safe_text import one_line
from liquet.schedule.show import show
from liquet.web.api.shapes import Body, Words
from liquet.web.context import Admin, Desk, Reviewer, Viewer
from liquet.web.render import download

router = APIRouter(prefix="/schedules", tags=["schedules"])
Which = Annotated[str, Path(max_length=200, description="A version's id, or a schedule's name for its newest version.")]


class ScheduleVersion(BaseModel):
    id: int
    name: str = Field(description="The id that the schedule gives itself.")
    version: int
    title: str
    sha256: str
    added_at: str
    added_by: str


class ScheduleDetail(ScheduleVersion):
    text: str = Field(description="As it was written.")
    outline: str = Field(description="In plain words.")


class Effects(BaseModel):
    waiting: int = Field(description="How many confirmed cases have yet to be compared.")
    cases: list[dict[str, Any]]


class Rewording(BaseModel):
    fact: str
    label: str
    version: int = Field(description="The first to have the new words.")
    was: str
    now: str
    same_meaning: bool | None = Field(description="Null until an admin answers.")


class Answer(Body):
    same_meaning: bool


@router.get("", response_model=list[ScheduleVersion])
def list_schedules(desk: Desk, _: Viewer) -> Any:
    with desk.database.reading() as connection:
        return schedules.versions(connection)


@router.post("", status_code=201, response_model=ScheduleVersion)
def add_schedule(desk: Desk, person: Admin, files: list[UploadFile], reason: Annotated[Words, Form()] = "") -> Any:
    """The schedule, with any lists that it loads. One whose id the desk knows becomes its newest version."""
    given = {upload.path[-1]: upload for upload in (Upload.of(each.filename or "", each.file) for each in files)}
    written = [name for name in given if name.lower().endswith((".yaml", ".yml"))]
    written = written or [name for name in given if len(given) == 1 or name.lower().endswith(".json")]
    if len(written) != 1:
        raise LiquetError("Choose one schedule, in YAML or JSON, together with any lists that it loads.")

    def beside(file: str) -> bytes:
        if PurePosixPath(file).name not in given:
            raise LiquetError(f"choose {file} together with the schedule")
        return given[PurePosixPath(file).name].data

    source = schedules.from_upload(written[0], given[written[0]].data, beside)
    with desk.database.writing() as connection:
        return schedules.add(connection, person.name, source, reason)


@router.get("/{schedule}", response_model=ScheduleDetail)
def get_schedule(desk: Desk, _: Viewer, schedule: Which) -> Any:
    with desk.database.reading() as connection:
        version = _version(connection, schedule)
        source = schedules.source_of(connection, version)
    return {**version, "text": source.text, "outline": show(source.schedule)}


@router.get("/{schedule}/file", response_class=Response)
def get_schedule_file(desk: Desk, _: Viewer, schedule: Which, name: str = "") -> Response:
    """The schedule as it was written, or the list of that name which it loads."""
    with desk.database.reading() as connection:
        version = _version(connection, schedule)
        source = schedules.source_of(connection, version)
    if not name:
        return download(f"{version['name']}-v{version['version']}", "yaml", lambda out: out.write(source.text.encode()))
    if name not in source.lists:
        raise NotFound(f"This version of the schedule loads no list {one_line(name)}.")
    return download(PurePosixPath(name).name, None, lambda out: out.write(source.lists[name]))


@router.get("/{schedule}/rewordings", response_model=list[Rewording])
def list_rewordings(desk: Desk, _: Viewer, schedule: Which) -> Any:
    """The facts whose words changed in this version or an earlier one."""
    with desk.database.reading() as connection:
        return Meanings(connection, _version(connection, schedule)).rewordings()


@router.post("/{schedule}/rewordings/{fact}", status_code=204)
def answer_rewording(desk: Desk, person: Admin, schedule: Which, fact: str, body: Answer) -> None:
    """Where the meaning is new, what reviewers decided under the old words reopens, in every open case."""
    with desk.database.reading() as connection:
        version = _version(connection, schedule)
    amendments.answer_rewording(desk.database, person.name, version["id"], fact, body.same_meaning)


@router.get("/{schedule}/effects", response_model=Effects)
def get_effects(desk: Desk, _: Viewer, schedule: Which) -> Any:
    """The cases, confirmed under earlier versions, whose verdicts or claim this version would change."""
    with desk.database.reading() as connection:
        number = _version(connection, schedule)["id"]
        changed = worklist.changed_by(connection, number)
        return {"waiting": queue.to_compare(connection, number), "cases": [{"id": at, **e} for at, e in changed]}


@router.post("/{schedule}/move", status_code=202)
def move_open_cases(desk: Desk, person: Reviewer, schedule: Which) -> dict[str, int]:
    """Every case that is not confirmed goes to the schedule's newest version."""
    with desk.database.reading() as connection:
        name = _version(connection, schedule)["name"]
    return {"moved": amendments.move_all_to_newest(desk.database, person.name, name)}


@router.get("/{schedule}/case-set", response_class=Response)
def export_case_set(desk: Desk, _: Viewer, schedule: Which) -> Response:
    """Its confirmed cases, as a zip for `liquet learn`."""
    with desk.database.reading() as connection:
        name = _version(connection, schedule)["name"]
        return download(f"{name}-cases", "zip", lambda out: export.write_case_set(connection, name, out))


def _version(connection: Connection, which: str) -> schedules.Version:
    is_id = re.fullmatch("[0-9]{1,9}", which)
    return schedules.version_of(connection, int(which)) if is_id else schedules.named(connection, one_line(which))
