import itertools

import psycopg
import pytest
from desks import Desk, initdb, postgres_server

_NUMBERS = itertools.count()


@pytest.fixture(scope="session")
def postgres(needs):
    needs(initdb())
    with postgres_server("-c fsync=off") as folder:
        yield folder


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
