"""A person says that two names are one filer, or that they are two. No record changes, so it can be undone."""

from sqlalchemy import Connection, delete, insert, select, update

from liquet.desk.cases import history
from liquet.desk.cases.case import needs_reason
from liquet.desk.filers.listing import filer_named
from liquet.desk.filers.names import Names
from liquet.desk.jobs import queue
from liquet.desk.storage.database import Database
from liquet.desk.storage.tables import filer_merges, filers_apart, filings
from liquet.errors import LiquetError, NotFound
from liquet.logic.syntax import fold


def merge(database: Database, who: str, schedule: str, name: str, into: str, reason: str) -> None:
    needs_reason(reason, "their filings will be added up as one filer's")
    with database.writing(alone=True) as connection:
        going, staying = (filer_named(connection, schedule, each) for each in (name, into))
        if going == staying:
            raise LiquetError(f"“{name}” and “{into}” are one filer already.")
        if Names.under(connection, schedule).are_apart(going, staying):
            raise LiquetError(f"“{going}” and “{staying}” were told apart. Undo that first.")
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


def tell_apart(database: Database, who: str, schedule: str, name: str, other: str, reason: str) -> None:
    needs_reason(reason, "neither one's filings will count in the other's totals")
    with database.writing(alone=True) as connection:
        first, second = (filer_named(connection, schedule, each) for each in (name, other))
        if first == second:
            raise LiquetError(f"“{name}” and “{other}” are one filer. If they were merged, separate them first.")
        if Names.under(connection, schedule).are_apart(first, second):
            raise LiquetError(f"“{first}” and “{second}” have been told apart already.")
        pair = {"schedule": schedule, "name": first, "other": second}
        connection.execute(insert(filers_apart).values(pair))
        summary = f"Said that {first} and {second} are different filers, under {schedule}"
        history.log(connection, None, who, "filers_told_apart", summary, reason, **pair)
        _regroup(connection, schedule, first, second)


def undo_telling_apart(database: Database, who: str, schedule: str, name: str, other: str, reason: str) -> None:
    needs_reason(reason, "their totals may become ranges again")
    with database.writing(alone=True) as connection:
        names, pair = Names.under(connection, schedule), {"schedule": schedule, "name": name, "other": other}
        if not names.are_apart(name, other):
            raise NotFound(f"“{name}” and “{other}” have not been told apart under {schedule}.")
        keys = {names.key(name), names.key(other)}
        for row in connection.execute(select(filers_apart).filter_by(schedule=schedule)).all():
            if {names.key(row.name), names.key(row.other)} == keys:  # under any of their names
                connection.execute(delete(filers_apart).filter_by(**row._asdict()))
        summary = f"Took back that {name} and {other} are different filers, under {schedule}"
        history.log(connection, None, who, "filers_no_longer_apart", summary, reason, **pair)
        _regroup(connection, schedule, *keys)


def _regroup(connection: Connection, schedule: str, *filers: str) -> None:
    """The pages follow at once, and the totals when a worker has counted them."""
    names = Names.under(connection, schedule)
    own = filings.c.schedule == schedule, filings.c.filer.in_([fold(each) for each in filers])
    for written in connection.scalars(select(filings.c.written).where(*own).distinct()).all():
        spelt = update(filings).where(*own, filings.c.written == written)
        connection.execute(spelt.values(filer=names.key(written), likeness=None))
    queue.recount(connection, schedule, [None])
