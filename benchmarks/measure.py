"""What the benchmarks share. Each is a module with a TITLE, its method as a docstring, and `figures(given)`."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
NORTHGATE = ROOT / "examples/northgate/schedule.yaml"
PYTHON = [sys.executable]
LIQUET = [*PYTHON, "-m", "liquet"]
_RELEASE = "ff8b56c"

# A process starts with its parent's peak memory, so a small one stands between.
_WATCH = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Figure(NamedTuple):
    what: str
    ours: str
    peers: str = ""
    target: str = ""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process

    def __str__(self):
        return f"{took(self.seconds)}, {self.megabytes:,.0f} MB"


def timed(command, status=0, *, remembering=False):
    for name in () if remembering else ("readings", "inferences", "vectors"):  # what an earlier run made of a dossier
        Path(os.environ["LIQUET_HOME"], f"{name}.sqlite").unlink(missing_ok=True)
    os.sync()  # so that none waits for what another wrote
    done = subprocess.run([*PYTHON, "-c", _WATCH, *map(str, command)], capture_output=True, text=True, check=False)
    if done.returncode != status:
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    return Cost(*map(float, done.stdout.split()))


def release(folder):
    """The command of release 0.1.0, which is taken from the repository's history into a folder."""
    packed = subprocess.run(["git", "-C", ROOT, "archive", _RELEASE, "src"], capture_output=True, check=False)
    if packed.returncode:
        raise SystemExit(f"The peer is commit {_RELEASE}, which needs a clone with its history.")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(folder / "release", filter="data")
    compileall.compile_dir(folder / "release", quiet=1)
    return ["env", f"PYTHONPATH={folder / 'release/src'}", *LIQUET]


def in_turns(*commands, rounds=5):
    """The median cost of each. They take turns, so that a slow minute falls on all of them."""
    costs = [[timed(each) for each in commands] for _ in range(rounds)]
    return [Cost(*map(median, zip(*own, strict=True))) for own in zip(*costs, strict=True)]


def clocked(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def took(seconds):
    amount, unit = (seconds * 1000, "ms") if seconds < 0.1 else (seconds, "s")
    return f"{amount:,.{2 if amount < 1 else 1 if amount < 20 else 0}f} {unit}"


def target(words, met):
    return f"{words}: {'met' if met else '**missed**'}"
