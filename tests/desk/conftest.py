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
def lone_desk_for(new_url):
    """Makes a desk with a schedule, for what no database bears on."""
    with contextlib.ExitStack() as stack:

        def make(schedule):
            made = Desk(new_url("sqlite"), schedule)
            stack.callback(made.database.close)
            return made

        yield make


@pytest.fixture
def lone_desk(lone_desk_for, northgate_file):
    return lone_desk_for(northgate_file)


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
def lone_samples_desk(lone_desk_for):
    return lone_desk_for(SAMPLES)
