import pytest
from desks import Desk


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
