"""What the desk's other cases add to one case's totals."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection

from liquet.desk import schedules
from liquet.desk.filers import index
from liquet.desk.filers.names import Names
from liquet.desk.rewordings import Meaning, Meanings
from liquet.logic.filing_sums import FilingSums
from liquet.logic.filings import Filing
from liquet.logic.totals import Others
from liquet.screening.record import Record
from liquet.screening.totals import filing_of
from liquet.screening.workings import Readings


class Neighbour(NamedTuple):
    id: int
    name: str
    reading: Readings | None  # of the facts that totals use, or None if it could not be screened


def neighbours_of(connection: Connection, case_id: int, version: schedules.Version, record: Record) -> list[Neighbour]:
    """The record was read under that version of the schedule. Another case may have been read under any."""
    schedule, entry = (
        schedules.rules_of(connection, version),
        index.entry_for(connection, version, record["dossier"], record),
    )
    assert entry and schedule.filings

    @cache
    def comparable(schedule_id: int) -> list[str]:
        older, newer = sorted((version, schedules.version_of(connection, schedule_id)), key=lambda e: e["version"])
        meanings, names = Meanings(connection, newer), (each.name for each in schedule.facts_across)
        return [name for name in names if meanings.since(older["version"], name) is not Meaning.CHANGED]

    return [
        Neighbour(e.id, e.name, {name: e.reading[name] for name in comparable(e.schedule_id)} if e.reading else None)
        for e in index.neighbours(connection, case_id, entry, schedule.filings.filer.name)
    ]


def others_on_desk(
    connection: Connection, case_id: int, version: schedules.Version, record: Record
) -> dict[str, Others]:
    schedule = schedules.rules_of(connection, version)
    if not (schedule.totals and schedule.filings):
        return {}
    filer, names = schedule.filings.filer, Names.under(connection, version["name"])

    def filing(name: str, reading: Readings) -> Filing:
        as_read = filing_of(schedule, name, reading, {})
        return replace(as_read, facts=names.applied(filer, as_read.facts))

    filed = [own := filing(record["dossier"], record["reading"])]
    for other in neighbours_of(connection, case_id, version, record):
        theirs = Filing.unread(other.name) if other.reading is None else filing(other.name, other.reading)
        filed.append(replace(theirs, facts=names.seen_by(own.facts, filer, theirs.facts)))
    return {name: replace(each, place="on this desk") for name, each in FilingSums(schedule, filed).others(0).items()}
