"""How long reviewers wait on a large desk.

    python benchmarks/desk.py [--cases 50000] [--reviewers 10] [--seconds 30] [--pause 0]

Set LIQUET_DATABASE_URL to an empty PostgreSQL database to measure that. The peer is the same server sending a static
file to the same reviewers in the same run.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles

import httpx
from measure import machine
from sqlalchemy import insert, select

from liquet.desk import intake, schedules, tables, words
from liquet.desk.case import State, urgency
from liquet.desk.database import Database
from liquet.desk.worker import Worker
from liquet.reading.readers import ReaderChoice
from liquet.screening.options import Options

EXAMPLE = Path(__file__).parents[1] / "examples/northgate"
STATES = [State.CONFIRMED] * 7 + [State.TO_REVIEW] * 2 + [State.AWAITING_FILER]
LISTS = ["", "state=to_review", "assignee=Reviewer+3", "sort=name", "sort=due", "sort=changed&descending=true"]
SEARCHES = ["q=sample", "q=filing+4711", "q=the", "q=reg&state=to_review"]


def fill(database, count):
    """The example dossiers are screened, and then copied under other names, states and assignees."""
    with database.writing() as connection:
        schedules.add(connection, "benchmark", schedules.from_file(str(EXAMPLE / "schedule.yaml")))
    for path in sorted((EXAMPLE / "dossiers").iterdir()):
        with path.open("rb") as stream:
            intake.open_cases(database, "benchmark", "northgate", [intake.Upload.of(path.name, stream)])
    Worker(database, Options(ReaderChoice("text"))).drain()
    with database.writing() as connection:
        models = [_rows_of(connection, dict(row)) for row in connection.execute(select(tables.cases)).mappings().all()]
        chance = random.Random(0)
        for at in range(len(models), count):
            _copy(connection, *models[at % len(models)], at, chance)
        connection.exec_driver_sql("ANALYZE")  # as PostgreSQL would have done while the desk grew


def _rows_of(connection, case):
    own = (tables.reviews, tables.blobs, tables.files, tables.documents, tables.readings, tables.events)
    return case, {t: connection.execute(select(t).where(t.c.case_id == case["id"])).mappings().all() for t in own}


def _copy(connection, case, rows, at, chance):
    def add(table, row, **changed):
        values = {key: value for key, value in row.items() if key != "id"} | changed
        return connection.execute(insert(table), values).inserted_primary_key[0]

    state, due = chance.choice(STATES), f"2027-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
    planned = {"state": state.value, "urgency": urgency(state, case["to_check"]), "due": due}
    number = add(
        tables.cases, case, name=f"Filing {at}", fingerprint=str(at), assignee=f"Reviewer {at % 10}", **planned
    )
    links = {}
    for table, own in rows.items():
        for row in own:
            key = add(table, row, case_id=number, **{name: links[name] for name in links if name in row})
            if table is tables.files:
                links = {"file_id": key, "file_ids": [key]}
    words.index(connection, number)


def review(address, seed, options):
    """One reviewer's round: the list, a search, a case, and a change to it."""
    chance, waits = random.Random(seed), []
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as http:

        def timed(kind, path, **body):
            time.sleep(chance.uniform(0, 2 * options.pause))
            start = time.perf_counter()
            response = http.request("POST" if body else "GET", path, json=body or None)
            waits.append((kind, time.perf_counter() - start))
            return response if response.status_code == 409 else response.raise_for_status()

        end = time.monotonic() + options.seconds
        while time.monotonic() < end:
            number = chance.randint(1, options.cases)
            timed("static file (peer)", "/static/desk.css")
            timed("list", f"/?{chance.choice(LISTS)}")
            timed("list, searched", f"/?{chance.choice(SEARCHES)}")
            timed("case page", f"/cases/{number}")
            if (case := http.get(f"/api/v1/cases/{number}").json())["state"] != "confirmed":
                timed("saving a fact", f"/api/v1/cases/{number}/facts/packaging/accept", version=case["version"])
    return waits


def main():
    parser = argparse.ArgumentParser()
    for name, default in (("cases", 50_000), ("reviewers", 10), ("seconds", 30), ("pause", 0.0)):
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--filled", action="store_true", help="the database is from an earlier run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LIQUET_HOME"] = folder
        database = Database()
        database.upgrade()
        if not options.filled:
            fill(database, options.cases)
        line = [sys.executable, "-m", "liquet", "serve", "--port", "0", "--reader", "text"]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            address = server.stdout.readline().split()[-1]
            try:
                time.sleep(5)  # for its workers to start
                with ThreadPoolExecutor(options.reviewers) as pool:
                    rounds = list(pool.map(lambda seed: review(address, seed, options), range(options.reviewers)))
            finally:
                server.terminate()
    waits = defaultdict(list)
    for kind, seconds in (each for own in rounds for each in own):
        waits[kind].append(1000 * seconds)
    print(f"{machine()}; {database.url.get_backend_name()}, {options.cases:,} cases, {options.reviewers} reviewers")
    for kind, each in waits.items():
        cuts = quantiles(each, n=20)
        print(f"{kind:20} {len(each):6,} requests   median {cuts[9]:4.0f} ms   p95 {cuts[18]:4.0f} ms")


if __name__ == "__main__":
    main()
