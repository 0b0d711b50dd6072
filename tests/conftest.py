import gc
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import liquet

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ |= {"LIQUET_READER": "text", "LIQUET_CACHE": "off"}  # tests that want a model ask for it
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ["OMP_NUM_THREADS"] = "1"  # each core has a worker already

gc.set_threshold(100_000, 20, 50)  # as the command does

ROOT = Path(__file__).parents[1]
_NUMBERS = itertools.count()


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    os.environ["LIQUET_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def northgate_file():
    return ROOT / "examples/northgate/schedule.yaml"


@pytest.fixture(scope="session")
def northgate(northgate_file):
    return liquet.load_schedule(northgate_file)


@pytest.fixture
def run(tmp_path):
    """The real command, in a folder of its own."""

    def command(*arguments, **options):
        line = [sys.executable, "-m", "liquet", *map(str, arguments)]
        done = subprocess.run(line, capture_output=True, encoding="utf-8", cwd=tmp_path, check=False, **options)
        assert "Traceback" not in done.stderr
        return done

    return command


@pytest.fixture(scope="session")
def local():
    """The real models. Skips on a user's machine that lacks them, and fails in CI."""
    try:
        liquet.screen_text(ROOT / "examples/northgate/schedule.yaml", "Hello.", reader="local")
    except liquet.LiquetError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def needs():
    """Skips for want of a program on a user's machine, and fails in CI."""

    def program(name):
        if not shutil.which(name):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return name

    return program


@pytest.fixture(scope="module")
def chromium(needs):
    """The headless shell is the same browser without its windows, and is quicker."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium-headless-shell") or shutil.which(needs("chromium"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def postgres(needs):
    from desks import initdb, postgres_server

    needs(initdb())
    with postgres_server("-c fsync=off") as folder:
        yield folder


@pytest.fixture
def new_url(request, tmp_path):
    def empty_database(kind):
        name = f"desk{next(_NUMBERS)}"
        if kind == "sqlite":
            return f"sqlite:///{tmp_path / name}"
        import psycopg

        folder = request.getfixturevalue("postgres")
        with psycopg.connect(host=folder, user="liquet", dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"postgresql://liquet@/{name}?host={folder}"

    return empty_database


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, new_url):
    return new_url(request.param)
