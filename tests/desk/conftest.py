import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
from desks import Desk

_NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def postgres(needs):
    """A real server of our own, on a socket in a temporary folder."""
    initdb = needs(str(max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default="initdb")))
    programs = Path(shutil.which(initdb)).parent
    with tempfile.TemporaryDirectory() as folder:
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)

        def command(name, *arguments):
            line = [programs / name, "-D", f"{folder}/data", *arguments]
            subprocess.run(line, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        command("initdb", "--username=liquet", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        command("pg_ctl", "start", "--wait", "-l", "log", "-o", f"-k {folder} -c listen_addresses= -c fsync=off")
        yield folder
        command("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture
def new_url(request, tmp_path):
    def empty_database(kind):
        name = f"desk{next(_NUMBERS)}"
        if kind == "sqlite":
            return f"sqlite:///{tmp_path / name}"
        folder = request.getfixturevalue("postgres")
        with psycopg.connect(host=folder, user="liquet", dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://liquet@/{name}?host={folder}"

    return empty_database


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, new_url):
    return new_url(request.param)


@pytest.fixture
def desk(url, northgate_file):
    """On each database in turn."""
    made = Desk(url, northgate_file)
    yield made
    made.database.close()


@pytest.fixture
def lone_desk(new_url, northgate_file):
    """For what no database bears on."""
    made = Desk(new_url("sqlite"), northgate_file)
    yield made
    made.database.close()
