import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LIQUET_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def generated(tmp_path_factory, northgate_file):
    folder = tmp_path_factory.mktemp("sets") / "northgate"
    subprocess.run([sys.executable, "-m", "liquet", "eval", "generate", northgate_file, "--out", folder], check=True)
    return folder
