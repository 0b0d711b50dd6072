"""A desk as its users reach it: through the API, in this process or from a real server."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
from fastapi.testclient import TestClient

from liquet.desk import schedules
from liquet.desk.jobs.worker import Worker
from liquet.desk.storage.database import Database
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.options import Options
from liquet.web.app import make_app
from liquet.web.context import DeskContext

# It lacks only the end user's declaration to claim EX-05.
FILING = """Trial order from Harbour Coatings.

The consignment is a sample, not a sale.
Largest single shipment: 12 kg
Destination: domestic
The buyer's name went in our ledger.
"""
# The text reader is not sure of this, and suggests yes.
LIKELY = "The end user has been declared to the port."
PASSWORD = "a long enough password"


class Desk:
    def __init__(self, url, schedule=None, **site):
        self.url, self.database = url, Database(url)
        self.database.upgrade()
        if schedule:
            with self.database.writing() as connection:
                schedules.add(connection, "ann", schedules.from_file(str(schedule)))
        self.app = make_app(DeskContext(self.database, **site))
        self.http = self.client()

    def client(self, **options):
        return TestClient(self.app, base_url="http://localhost", follow_redirects=False, **options)

    def call(self, method, path, expect=None, **options):
        response = self.http.request(method, f"/api/v1/{path}", **options)
        assert response.status_code == expect if expect else response.is_success, response.text
        return response.json() if "json" in response.headers.get("content-type", "") and response.content else response

    def get(self, path, **params):
        return self.call("GET", path, params=params)

    def screen(self):
        Worker(self.database, Options(ReaderChoice("text"))).drain()

    def open(self, content=FILING, name="filing.txt", *, screened=True):
        opened = self.call("POST", "cases", data={"schedule": "northgate"}, files={"files": (name, content)})
        if screened:
            self.screen()
        return opened["cases"][0]["id"]

    def change(self, case, action, expect=None, **body):
        body = {"version": self.get(f"cases/{case}")["version"]} | body
        return self.call("POST" if action else "PATCH", f"cases/{case}/{action}".rstrip("/"), expect, json=body)

    def reply(self, case, text, name="reply.txt"):
        self.call("POST", f"cases/{case}/files", files={"files": (name, text)})
        self.screen()
        return self.get(f"cases/{case}")

    def declare(self, case):
        """The correction that wins the claim."""
        evidence = {"quote": "The buyer's name went in our ledger."}
        return self.change(case, "facts/end_user_declared/correct", value="yes", evidence=evidence)

    def confirm(self, case):
        """With every tick that the desk asks for."""
        return self.change(case, "confirm", ticked=self.get(f"cases/{case}")["facts_to_tick"])

    def kinds(self, case):
        return [each["kind"] for each in self.get(f"cases/{case}/history")]

    def names(self, **params):
        return [each["name"] for each in self.get("cases", **params)["cases"]]


@contextlib.contextmanager
def serving(url, *arguments):
    """`liquet serve`, in a process group of its own."""
    line = [sys.executable, "-m", "liquet", "serve", "--port", "0", *map(str, arguments)]
    environment = os.environ | {"LIQUET_DATABASE_URL": url}
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, env=environment, start_new_session=True) as process:
        try:
            with httpx.Client(base_url=process.stdout.readline().split()[-1], trust_env=False, timeout=60) as http:
                yield process, http
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def initdb():
    return str(max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default="initdb"))


@contextlib.contextmanager
def postgres_server(settings=""):
    """A real server of our own, on a socket in a temporary folder."""
    programs = Path(shutil.which(initdb())).parent
    with tempfile.TemporaryDirectory() as folder:
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)

        def command(name, *arguments):
            line = [programs / name, "-D", f"{folder}/data", *arguments]
            subprocess.run(line, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        command("initdb", "--username=liquet", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        command("pg_ctl", "start", "--wait", "-l", "log", "-o", f"-k {folder} -c listen_addresses= {settings}")
        try:
            yield folder
        finally:
            command("pg_ctl", "stop", "--mode=immediate")
