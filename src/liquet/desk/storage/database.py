"""Opening the desk's database, and its transactions."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from liquet.errors import LiquetError, writing
from liquet.extras import require
from liquet.machine import home

if TYPE_CHECKING:
    from alembic.config import Config

_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_LOCK = 0x6C697175  # any number, so long as every process uses the same


class Database:
    def __init__(self, url: str | None = None) -> None:
        self.url = _checked_url(url or os.environ.get("LIQUET_DATABASE_URL"))
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine = _sqlite(self.url) if self.is_sqlite else _postgres(self.url)

    def __str__(self) -> str:
        return (
            str(self.url.database)
            if self.is_sqlite
            else self.url.set(drivername="postgresql", query={}).render_as_string()
        )

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Every query sees the same moment."""
        with self._engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self, *, alone: bool = False) -> Iterator[Connection]:
        """SQLite has one writer at a time. On PostgreSQL, `alone` waits for the others that ask for it."""
        with self._engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif alone:
                take_turn(connection)
            yield connection

    def upgrade(self, *, must_exist: bool = False) -> None:
        with self.opening() as connection:
            if must_exist and not revision_of(connection):
                raise LiquetError(f"There is no desk at {self}. Check LIQUET_HOME and LIQUET_DATABASE_URL.")
            migrate(connection)

    @contextmanager
    def opening(self) -> Iterator[Connection]:
        """The first transaction, in which a failure is most likely a wrong setting."""
        try:
            with self.writing(alone=True) as connection:
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).strip().split("\n")[0]
            raise LiquetError(f"Cannot open the desk's database {self}: {cause}") from error

    def forget_deleted(self) -> None:
        """SQLite's log would otherwise keep the old pages for a while."""
        if self.is_sqlite:
            with self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def take_turn(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _LOCK})


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def migrate(connection: Connection, to: str = "head") -> None:
    from alembic import command

    if (revision := revision_of(connection)) and not is_known(revision):
        raise LiquetError("This desk was made by a newer Liquet, or by another program. Upgrade Liquet to open it.")
    command.upgrade(_migrations(connection), to)


def is_known(revision: str) -> bool:
    from alembic.script import ScriptDirectory

    return any(each.revision == revision for each in ScriptDirectory.from_config(_migrations()).walk_revisions())


def _migrations(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "liquet.desk.storage:migrations")
    return config


def _checked_url(written: str | None) -> URL:
    try:
        url = make_url(written) if written else URL.create("sqlite", database=str(home() / "desk.sqlite"))
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise LiquetError("LIQUET_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE.")
    return url


def _postgres(url: URL) -> Engine:
    require("postgres", "PostgreSQL")
    return create_engine(url, pool_size=10, max_overflow=10, pool_pre_ping=True, hide_parameters=True)


def _sqlite(url: URL) -> Engine:
    path = Path(url.database or "")
    with writing(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():  # closing a file drops the locks that this process holds on it
            path.touch(mode=0o600)
    settings = {"timeout": 60, "isolation_level": None}  # transactions are begun by hand
    engine = create_engine(url, connect_args=settings, pool_size=20, max_overflow=30, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
