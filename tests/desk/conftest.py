import contextlib

import pytest
from desks import Desk
from pages import Office
from samples import SAMPLES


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


@pytest.fixture
def office(chromium, url, northgate_file, archive_folder):
    """On each database in turn."""
    with contextlib.ExitStack() as stack:
        yield Office(stack, chromium, url, northgate_file, archive_folder)


@pytest.fixture
def lone_office(chromium, new_url, northgate_file):
    with contextlib.ExitStack() as stack:
        yield Office(stack, chromium, new_url("sqlite"), northgate_file)


@pytest.fixture
def archive_folder():
    return None


@pytest.fixture
def samples_desk(url):
    """On each database in turn."""
    made = Desk(url, SAMPLES)
    yield made
    made.database.close()


@pytest.fixture
def lone_samples_desk(new_url):
    made = Desk(new_url("sqlite"), SAMPLES)
    yield made
    made.database.close()
