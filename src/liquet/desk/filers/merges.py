"""A person says that two names are one filer. No record changes, so it can be undone."""

from sqlalchemy import Connection, delete, insert, select, update

from liquet.desk.cases import history
from liquet.desk.cases.case import needs_reason
from liquet.desk.filers.index import merged_names
from liquet.desk.filers.listing import filer_named
from liquet.desk.jobs import queue
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import filer_merges, filings
from liquet.errors import LiquetError, NotFound
from liquet.logic.syntax import fold


def merge(database: Database, who: str, schedule: str, name: str, into: str, reason: str) -> None:
    needs_reason(reason, "their filings will be added up as one filer's")
    with database.writing(alone=True) as connection:
        going, staying = (filer_named(connection, schedule, each) for each in (name, into))
        if going == staying:
            raise LiquetError(f"“{name}” and “{into}” are one filer already.")
        merged = {"schedule": schedule, "filer": fold(going), "written": going, "merged_into": staying}
        connection.execute(insert(filer_merges).values(merged))
        summary = f"Merged the filer {going} into {staying}, under {schedule}"
        history.log(connection, None, who, "filers_merged", summary, reason, **merged)
        _regroup(connection, schedule, going)


def separate(database: Database, who: str, schedule: str, name: str, reason: str) -> None:
    needs_reason(reason, "their filings will no longer be added up")
    with database.writing(alone=True) as connection:
        key = {"schedule": schedule, "filer": fold(name)}
        if not (merged := connection.execute(select(filer_merges).filter_by(**key)).first()):
            raise NotFound(f"“{name}” has not been merged into another filer of {schedule}.")
        together = filer_named(connection, schedule, name)
        connection.execute(delete(filer_merges).filter_by(**key))
        summary = f"Separated the filer {merged.written} from {merged.merged_into}, under {schedule}"
        history.log(connection, None, who, "filers_separated", summary, reason, **merged._asdict())
        _regroup(connection, schedule, together)


def _regroup(connection: Connection, schedule: str, filer: str) -> None:
    """The pages follow at once, and the totals when a worker has counted them."""
    merged, own = merged_names(connection, schedule), {"schedule": schedule, "filer": fold(filer)}
    for written in connection.scalars(select(filings.c.written).filter_by(**own).distinct()).all():
        now = fold(merged.get(fold(written), written))
        connection.execute(update(filings).filter_by(**own, written=written).values(filer=now, likeness=None))
    queue.recount(connection, schedule, [None])
