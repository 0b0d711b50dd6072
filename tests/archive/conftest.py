import shutil
from pathlib import Path

import pytest
from archives import TEXTS, write


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The index is really kept, in a home of the test's own."""
    monkeypatch.setenv("LIQUET_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("LIQUET_CACHE")
    return tmp_path / "home"


@pytest.fixture
def folder(tmp_path):
    for name, text in TEXTS.items():
        write(tmp_path / "archive", name, text)
    return tmp_path / "archive"


@pytest.fixture
def saltmere(tmp_path):
    """A copy of the example, with its archive, pool and runs."""
    return shutil.copytree(Path(__file__).parents[2] / "examples/saltmere", tmp_path / "saltmere")
