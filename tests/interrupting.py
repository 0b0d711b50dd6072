"""Runs a command again and again, each time killed or out of disk one step later: interrupting.py FOLDER ARGUMENT...

It is a program of its own, since it forks, which a process with threads must not.
"""

import contextlib
import errno
import gc
import itertools
import os
import re
import resource
import shutil
import sys
from importlib import import_module
from pathlib import Path

from liquet.cli import main

STEPS = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.truncate", "open")
KILLED, UNTOUCHED = 99, 98
VARYING = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.+]+Z?|\d{8}T[\d.]+")


def contents(folder):
    """What a person sees, without the times in it, or the hash of them in a run's name."""
    files = (each.relative_to(folder) for each in folder.rglob("*") if each.is_file())
    shown = (e for e in files if e.name == "dismissed.json" or not any(part.startswith(".") for part in e.parts))
    return {
        re.sub(r"-[0-9a-f]{6}\.json", "", str(each)): VARYING.sub(b"", (folder / each).read_bytes()) for each in shown
    }


def attempt(folder, arguments, fault=None, step=0):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    os.chdir(folder)
    sys.argv[1:], count, status = arguments, itertools.count(), 70
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)

    def interrupt(event, given):
        is_a_step = event in STEPS and (event != "open" or given[2] & (os.O_WRONLY | os.O_RDWR))
        takes_room = event in ("open", "os.mkdir")
        if is_a_step and (takes_room or fault == "kill") and next(count) == step:
            if fault == "kill":
                os._exit(KILLED)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    if fault == "short":  # the disk fills in the middle of a file
        resource.setrlimit(resource.RLIMIT_FSIZE, (100 * 10**step,) * 2)
    elif fault:
        sys.addaudithook(interrupt)
    try:
        with contextlib.suppress(Exception):
            main()
    except SystemExit as end:
        status = end.code or 0
    finally:
        if not fault:
            folder.with_name("modules").write_text(" ".join(sys.modules))
        is_untouched = fault and not status and (fault == "short" or next(count) <= step)
        os._exit(UNTOUCHED if is_untouched else status)


def check(start, arguments):
    work = start.with_name("work")

    def reset():
        shutil.rmtree(work, ignore_errors=True)
        return shutil.copytree(start, work)

    assert attempt(reset(), arguments) == 0, "it fails with nothing in its way"
    for module in work.with_name("modules").read_text().split():  # so that each attempt starts at once
        with contextlib.suppress(ImportError):
            import_module(module)
    gc.freeze()  # or each fork copies the pages that a collection touches
    before, after, faults = contents(start), contents(work), 0
    assert before != after, "it writes nothing"
    is_steady = attempt(work, arguments) < 3 and contents(work) == after and not {"desk", "run"} & {*arguments}
    for fault in ("kill", "full", "short"):
        for step in itertools.count():
            if (status := attempt(reset(), arguments, fault, step)) == UNTOUCHED:
                break
            where, left, faults = f"{fault} at step {step}", contents(work), faults + 1
            assert status in (0, 1, 2, KILLED), f"{where}: it crashes"
            for name, data in left.items():
                is_whole = data == after.get(name) or (
                    not is_steady and abs(len(data) - len(after.get(name, b""))) < 40
                )
                assert data == before.get(name) or is_whole, f"{where}: {name} is neither old nor new"
            assert before.keys() & after.keys() - {"set/gold.jsonl"} <= left.keys(), f"{where}: a file is gone"
            attempt(work, arguments)
            assert contents(work).keys() == after.keys(), f"{where}: running it again does not finish it"
            assert not is_steady or contents(work) == after, f"{where}: running it again gives another result"
            kept = {each.read_bytes() for each in work.rglob("*") if each.is_file()}
            originals = (each.read_bytes() for each in start.glob("archive/**/*.html"))
            assert kept.issuperset(originals), f"{where}: an original is lost"
    assert faults > 2, "nothing was interrupted"


if __name__ == "__main__":
    check(Path(sys.argv[1]), sys.argv[2:])
