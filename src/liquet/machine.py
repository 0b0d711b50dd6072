"""What Liquet takes from the computer that it runs on: a folder of its own, the user's name and the time."""

import getpass
import os
from datetime import UTC, datetime
from pathlib import Path

from platformdirs import user_state_path


def home() -> Path:
    return Path(os.environ.get("LIQUET_HOME") or user_state_path("liquet")).expanduser()


def may_cache() -> bool:
    return os.environ.get("LIQUET_CACHE") != "off"


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container may have none
        return "reviewer"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
