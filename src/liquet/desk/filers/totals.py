"""What the desk's other cases add to one case's totals."""

from dataclasses import replace
from functools import cache

from sqlalchemy import Connection

from liquet.desk import schedules
from liquet.desk.filers import index
from liquet.desk.rewordings import Meaning, Meanings
from liquet.logic.filing_sums import FilingSums
from liquet.logic.filings import Filing
from liquet.logic.totals import Others
from liquet.screening.record import Record
from liquet.screening.totals import filing_of


def others_on_desk(
    connection: Connection, case_id: int, version: schedules.Version, record: Record
) -> dict[str, Others]:
    """The record was read under that version of the schedule. Another case may have been read under any."""
    schedule = schedules.rules_of(connection, version)
    if not (schedule.totals and schedule.filings):
        return {}

    @cache
    def comparable(schedule_id: int) -> list[str]:
        older, newer = sorted((version, schedules.version_of(connection, schedule_id)), key=lambda e: e["version"])
        meanings, names = Meanings(connection, newer), (each.name for each in schedule.facts_across)
        return [name for name in names if meanings.since(older["version"], name) is not Meaning.CHANGED]

    merged = index.merged_names(connection, version["name"])
    entry = index.entry_for(connection, version, record["dossier"], record)
    assert entry
    filed = [filing_of(schedule, record["dossier"], record["reading"], merged)]
    for other in index.neighbours(connection, case_id, entry, schedule.filings.filer.name):
        reading = other.reading and {name: other.reading[name] for name in comparable(other.schedule_id)}
        filed.append(filing_of(schedule, other.name, reading, merged) if other.reading else Filing.unread(other.name))
    return {name: replace(each, place="on this desk") for name, each in FilingSums(schedule, filed).others(0).items()}
