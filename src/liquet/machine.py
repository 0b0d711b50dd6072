"""What Liquet takes from the computer that it runs on: a folder of its own, its cores, the user's name and the time."""

import getpass
import math
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from platformdirs import user_state_path


def home() -> Path:
    return Path(os.environ.get("LIQUET_HOME") or user_state_path("liquet")).expanduser()


def may_cache() -> bool:
    return os.environ.get("LIQUET_CACHE") != "off"


def cores() -> int:
    """Those that this process may use, which in a container are fewer than it can see."""
    seen = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(seen, math.ceil(quota / period))
    return seen


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container may have none
        return "reviewer"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
