"""The list of schedules, and each version's page."""

from fastapi import APIRouter, Request, Response

from liquet.authoring.diff import changes
from liquet.desk import amendments, schedules
from liquet.desk.cases import worklist
from liquet.desk.jobs import queue
from liquet.desk.rewordings import Meanings
from liquet.schedule.show import show
from liquet.web.context import Desk, Number, Viewer
from liquet.web.render import page

router = APIRouter()


@router.get("/schedules")
def schedule_list(request: Request, desk: Desk, _: Viewer) -> Response:
    with desk.database.reading() as connection:
        return page(request, "schedules.html", schedules=schedules.newest(connection))


@router.get("/schedules/{schedule}")
def schedule_page(request: Request, desk: Desk, _: Viewer, schedule: Number) -> Response:
    with desk.database.reading() as connection:
        version = schedules.version_of(connection, schedule)
        rules, versions = schedules.rules_of(connection, version), schedules.versions(connection, version["name"])
        before = next((each for each in versions if each["version"] < version["version"]), None)
        rewordings = Meanings(connection, version).rewordings()
        return page(
            request,
            "schedule.html",
            lists=schedules.list_names(connection, version),
            rewordings=[e for e in rewordings if e.same_meaning is None or e.version == version["version"]],
            version=version,
            versions=versions,
            outline=show(rules).partition("\n\n")[2],
            changes=list(changes(schedules.rules_of(connection, before), rules)) if before else [],
            effects=worklist.changed_by(connection, schedule),
            waiting=queue.to_compare(connection, schedule),
            behind=len(amendments.open_on_older_versions(connection, version["name"])),
            counts=worklist.count_by_state(connection, worklist.Filter(schedule=version["name"])),
        )
