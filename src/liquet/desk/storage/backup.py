"""The whole desk as one zip that either database can take back, whichever release wrote it."""

import json
import zlib
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import IO, Any
from warnings import catch_warnings
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, is_zipfile

from sqlalchemy import Connection, LargeBinary, MetaData, Table, func, insert, inspect, select, text
from sqlalchemy.exc import InternalError, OperationalError, ProgrammingError, SAWarning, SQLAlchemyError

from liquet._version import __version__
from liquet.desk import accounts
from liquet.desk.cases.history import log
from liquet.desk.storage import tables, word_index
from liquet.desk.storage.database import Database, is_known, migrate, revision_of
from liquet.errors import LiquetError, cause_of
from liquet.machine import now

_KIND = "liquet-desk"


def write_backup(database: Database, stream: IO[bytes]) -> int:
    """Of one moment, even while people work. Returns the number of cases."""
    with database.reading() as connection, ZipFile(stream, "w", ZIP_DEFLATED) as pack:
        counts = {}
        for table in tables.metadata.sorted_tables:
            counts[table.name] = connection.scalar(select(func.count()).select_from(table))
            plain = [column for column in table.c if not isinstance(column.type, LargeBinary)]
            with pack.open(f"tables/{table.name}.jsonl", "w", force_zip64=True) as lines:
                rows = connection.execute(select(*plain).order_by(*table.primary_key).execution_options(yield_per=50))
                lines.writelines(json.dumps(dict(row)).encode() + b"\n" for row in rows.mappings())
        for row in connection.execute(select(tables.blobs).execution_options(yield_per=1)):
            pack.writestr(f"originals/{row.case_id}/{row.sha256}", row.data)
        about = {"kind": _KIND, "liquet": __version__, "revision": revision_of(connection), "at": now()}
        pack.writestr("desk.json", json.dumps(about | {"rows": counts, "last_case": _last_case(connection)}, indent=1))
    return counts["cases"] or 0


def restore(database: Database, stream: IO[bytes], who: str, *, erase_passwords: bool = False) -> int:
    """Into an empty desk, all or nothing."""
    with database.opening():
        pass  # so that a wrong setting is not blamed on the backup
    try:
        with _opened(stream) as pack, database.writing(alone=True) as connection:
            about = _about(pack)
            _clear_if_empty(connection, database)
            _load(connection, pack, about)
            accounts.end_old_access(connection, erase_passwords=erase_passwords)
            ended = "Every sign-in and API token was ended"
            log(connection, None, who, "restored", f"Restored the backup of {about['at']}. {ended}")
            return int(about["rows"]["cases"])
    except LiquetError as error:
        why = str(error)
    except (OperationalError, InternalError, ProgrammingError) as error:
        why = f"The database {database} failed: {_first_line(error.orig)}."
    except (BadZipFile, LookupError, ValueError, TypeError, SQLAlchemyError, EOFError, zlib.error) as error:
        why = f"The backup is damaged ({_first_line(getattr(error, 'orig', error))})."
    except OSError as error:
        why = f"Cannot read the backup: {cause_of(error)}."
    raise LiquetError(f"{why} Nothing was restored.")


def _opened(stream: IO[bytes]) -> ZipFile:
    if not stream.seekable():
        raise LiquetError("A backup cannot be read from a pipe. Save it as a file first.")
    stream.seek(0)
    if (start := stream.read(16)).startswith(b"SQLite format"):
        raise LiquetError("This is a database, and not a backup. To use it, set LIQUET_DATABASE_URL to sqlite:///FILE.")
    if not start.startswith(b"PK"):
        raise LiquetError(f"This is not a backup of a desk: it is {'not a zip file' if start else 'empty'}.")
    if not is_zipfile(stream):
        raise LiquetError("The backup is cut short, or its end is damaged. Copy it again.")
    pack = ZipFile(stream)
    if any(each.flag_bits & 1 or each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in pack.infolist()):
        raise LiquetError("This zip has a password, or was packed again in another way. Use the desk's own file.")
    return pack


def _about(pack: ZipFile) -> dict[str, Any]:
    about: dict[str, Any] = json.loads(pack.read("desk.json")) if "desk.json" in pack.namelist() else {"kind": None}
    if about["kind"] != _KIND:
        raise LiquetError("This zip is not a backup as `liquet desk backup` writes it, with desk.json at its top.")
    if not is_known(about["revision"]):
        raise LiquetError(f"This backup was made by Liquet {about['liquet']}, which is newer. Upgrade to restore it.")
    return about


def _load(connection: Connection, pack: ZipFile, about: dict[str, Any]) -> None:
    migrate(connection, about["revision"])
    then = MetaData()
    with catch_warnings(action="ignore", category=SAWarning):  # of indexes, which do not matter here
        then.reflect(connection, only=list(about["rows"]))
    for table in then.sorted_tables:
        if _fill(connection, table, pack) != about["rows"][table.name]:
            raise ValueError(f"rows of {table.name} are missing")
    _resume_numbering(connection, then, about["last_case"])
    migrate(connection)
    for number in connection.scalars(select(tables.cases.c.id)).all():
        word_index.index(connection, number)


def _first_line(error: object) -> str:
    return str(error).strip('"').split("\n")[0].rstrip(".")


def _clear_if_empty(connection: Connection, database: Database) -> None:
    """A desk that was only started once has tables, but of today's revision."""
    elsewhere = "Point LIQUET_HOME or LIQUET_DATABASE_URL at a new place."
    if not (revision := revision_of(connection)):
        if others := tables.metadata.tables.keys() & inspect(connection).get_table_names():
            raise LiquetError(f"The database {database} has another program's table, {min(others)}. {elsewhere}")
        return
    if not is_known(revision):
        raise LiquetError(f"The database {database} is in use by a newer Liquet, or by another program. {elsewhere}")
    if connection.scalar(select(tables.events.c.id).limit(1)):
        has = "cases" if connection.scalar(select(tables.cases.c.id).limit(1)) else "schedules, accounts or a log"
        raise LiquetError(f"The desk at {database} already has {has}, and a restore never overwrites. {elsewhere}")
    migrate(connection)
    connection.execute(text("DROP TABLE case_words"))
    tables.metadata.drop_all(connection)
    connection.execute(text("DROP TABLE alembic_version"))


def _fill(connection: Connection, table: Table, pack: ZipFile) -> int:
    count, rows = 0, _rows(table, pack)
    while batch := list(islice(rows, 1 if table.name == "blobs" else 100)):
        connection.execute(insert(table), batch)
        count += len(batch)
    return count


def _rows(table: Table, pack: ZipFile) -> Iterator[dict[str, Any]]:
    with pack.open(f"tables/{table.name}.jsonl") as lines:
        for row in map(json.loads, lines):
            if table.name == "blobs":
                row["data"] = pack.read(f"originals/{row['case_id']}/{row['sha256']}")
                if sha256(row["data"]).hexdigest() != row["sha256"]:
                    raise ValueError(f"a file of case {row['case_id']} has changed")
            yield row


def _last_case(connection: Connection) -> int:
    """Even if it was deleted."""
    if connection.dialect.name == "sqlite":
        return connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'cases'")) or 0
    return connection.scalar(text("SELECT pg_sequence_last_value(pg_get_serial_sequence('cases', 'id'))")) or 0


def _resume_numbering(connection: Connection, then: MetaData, last_case: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = 'cases'"))
        connection.execute(text("INSERT INTO sqlite_sequence VALUES ('cases', :last)"), {"last": last_case})
        return
    for table in (each for each in then.sorted_tables if "id" in each.c):
        if last := last_case if table.name == "cases" else connection.scalar(select(func.max(table.c.id))):
            connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), last)))
