"""Runs that use several processes, are interrupted, and go on."""

import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest
from waiting import until

import liquet
from liquet.machine import cores
from liquet.schedule.load import SHIPPED
from liquet.screening.job import Job
from liquet.screening.options import Options
from liquet.screening.workers.processes import Processes

FINISHED = 3


@pytest.fixture
def stalled(northgate_file, tmp_path):
    """Starts a run, and returns once it has a few records on disk and cannot finish."""
    (folder := tmp_path / "dossiers").mkdir()
    for at in range(60):
        (folder / f"{at}.txt").write_text(f"Annual quantity: {at} kg\n" + "Hello there. " * 2000 * (at >= FINISHED))
    started = []

    def start(out, *more):
        call = [sys.executable, "-m", "liquet", "screen", northgate_file, "dossiers", "--out", out, *more]
        started.append(subprocess.Popen(call, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True))
        journal = tmp_path / f".{out}.resume"
        until(lambda: journal.exists() and journal.read_bytes().count(b'"dossier"') >= FINISHED)
        os.killpg(started[-1].pid, signal.SIGSTOP)
        return started[-1]

    yield start
    for each in started:
        each.kill()
        each.stderr.close()


def killed(process, tmp_path):
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    os.killpg(process.pid, signal.SIGCONT)
    process.wait()
    until(lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in children))
    for at in range(FINISHED, 60):  # so that the rest is quick
        (tmp_path / f"dossiers/{at}.txt").write_text(f"Annual quantity: {at} kg\n")


def swap_unseen(path, text):
    """With the same size and time."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def quantities(path):
    return [json.loads(line)["reading"]["annual_quantity_kg"]["value"] for line in path.read_text().splitlines()]


def test_a_killed_run_goes_on_without_repeating_or_losing_a_dossier(stalled, run, northgate_file, tmp_path):
    process = stalled("results.jsonl", "--jobs", "2")
    assert "Another run is writing" in run("screen", northgate_file, "dossiers", "--out", "results.jsonl").stderr
    killed(process, tmp_path)
    assert not (tmp_path / "results.jsonl").exists()
    with (tmp_path / ".results.jsonl.resume").open("a") as file:
        file.write('["half a li')
    swap_unseen(tmp_path / "dossiers/0.txt", "Annual quantity: 7 kg\n")
    (tmp_path / "dossiers/1.txt").write_text("Annual quantity: 100 kg\n")
    os.utime(tmp_path / "dossiers/2.txt", (0, 0))
    done = run("screen", northgate_file, "dossiers", "--out", "results.jsonl")
    assert (done.returncode, quantities(tmp_path / "results.jsonl")) == (0, [7, 100, *range(2, 60)])
    assert "Kept 1 of the" in done.stderr
    assert {each.name for each in tmp_path.iterdir()} == {"dossiers", "results.jsonl"}


def test_nothing_is_kept_from_a_run_under_another_rule(stalled, run, northgate_file, tmp_path):
    killed(stalled("results.jsonl"), tmp_path)
    (tmp_path / "new.yaml").write_text(northgate_file.read_text().replace("at_most: 10}", "at_most: 1}"))
    assert "Kept 0 of the" in run("screen", "new.yaml", "dossiers", "--out", "results.jsonl", "--resume").stderr
    assert (tmp_path / "results.jsonl").read_text() == run("screen", "new.yaml", "dossiers", "--format", "jsonl").stdout


def test_earlier_results_stand_until_the_new_ones_are_whole(stalled, run, northgate_file, tmp_path):
    (tmp_path / "results.csv").write_text(earlier := "id,claim,better_if_resolved,flags,error\n")
    process = stalled("results.csv", "--jobs", "2")
    os.killpg(process.pid, signal.SIGINT)
    os.killpg(process.pid, signal.SIGCONT)
    said = process.communicate(timeout=60)[1]
    assert ("same command again" in said, "Traceback" in said) == (True, False)
    assert (tmp_path / "results.csv").read_text() == earlier


def test_a_report_is_the_same_after_an_interruption(stalled, run, northgate_file, tmp_path):
    killed(stalled("report.html"), tmp_path)
    assert "Kept 3 of" in run("screen", northgate_file, "dossiers", "--out", "report.html", "--resume").stderr
    assert (tmp_path / "report.html").read_text() == run(
        "screen", northgate_file, "dossiers", "--format", "html"
    ).stdout
    assert {each.name for each in tmp_path.iterdir()} == {"dossiers", "report.html"}


def test_a_large_folder_uses_every_core_and_a_small_one_starts_no_process(northgate, northgate_file, tmp_path):
    few = northgate_file.parent / "dossiers"
    for at in range(25 * cores()):
        shutil.copy(few / "NG-001.eml", tmp_path / f"{at}.eml")
    assert Job(northgate, [few], Options())._processes(None) is None
    assert Job(northgate, [tmp_path], Options())._processes(None) == (Processes(cores()) if cores() > 1 else None)


def test_a_task_that_kills_its_process_costs_no_other():
    tasks = ["1", "__import__('os')._exit(1)", "3", "4"]
    assert list(Processes(2).in_order(partial(partial, eval), tasks, lambda _: "died")) == [1, "died", 3, 4]


def test_dated_rules_ask_the_same_in_another_process(tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.txt").write_text("Hello.")
    schedule = liquet.load_schedule(SHIPPED / "uk-audit/schedule.yaml")
    assert list(liquet.screen_all(schedule, tmp_path, jobs=2)) == list(liquet.screen_all(schedule, tmp_path))
