"""The worker processes: started, replaced when one dies, and gone when the desk is."""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from multiprocessing.process import BaseProcess

from sqlalchemy.exc import DBAPIError

from liquet.desk.filers.recount import do_waiting_recounts
from liquet.desk.jobs import queue
from liquet.desk.jobs.worker import Worker
from liquet.desk.storage.database import Database
from liquet.screening.options import Options

_IDLE_SECONDS = 0.2


@contextlib.contextmanager
def working(database: Database, options: Options, learned_for: str | None, count: int) -> Iterator[None]:
    arguments = database.url.render_as_string(hide_password=False), options, learned_for
    processes: list[BaseProcess] = []
    stopping = threading.Event()

    def keep_them_running() -> None:
        while True:
            processes[:] = [each for each in processes if each.is_alive()]
            while len(processes) < count:
                process = multiprocessing.get_context("spawn").Process(target=_work, args=arguments, daemon=True)
                process.start()
                processes.append(process)
            if stopping.wait(1):
                return

    keeper = threading.Thread(target=keep_them_running, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()
        for process in processes:
            process.terminate()
        for process in processes:
            process.join(5)
            process.kill()


def _work(url: str, options: Options, learned_for: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the desk hears Ctrl-C, and stops its workers
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    with contextlib.suppress(AttributeError, OSError):
        os.nice(5)  # reviewers come first
    database, held = Database(url), list[queue.Job]()
    threading.Thread(target=_keep_lease, args=(database, held, stopping), daemon=True).start()
    worker = Worker(database, options, learned_for)
    while not stopping.is_set():
        try:
            if job := queue.take(database):
                held.append(job)
                worker.do(job)
            elif not do_waiting_recounts(database):
                time.sleep(_IDLE_SECONDS)
        except DBAPIError as error:  # the lease runs out, and the job is taken again
            logging.getLogger(__name__).warning("A worker cannot use the database: %s", error.orig)
            time.sleep(2)
        finally:
            held.clear()


def _keep_lease(database: Database, held: list[queue.Job], stopping: threading.Event) -> None:
    desk, renewed = multiprocessing.parent_process(), time.monotonic()
    assert desk
    while not stopping.wait(_IDLE_SECONDS) and desk.is_alive():
        if held and time.monotonic() - renewed > queue.LEASE_SECONDS / 5:
            renewed = time.monotonic()
            with contextlib.suppress(DBAPIError), database.writing() as connection:
                for job in held[:]:
                    queue.renew(connection, job)
    try:
        with database.writing() as connection:
            for job in held[:]:
                queue.give_back(connection, job)
    finally:
        os._exit(0)
