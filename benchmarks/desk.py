"""50,000 cases, and 10 reviewers who list, search, open a case and save a fact. They share the cores with the desk and
its database, and most searches match half the cases or more. Each figure is p95 over 30 s, with pauses of half a second
on average between requests, and in brackets with no pause at all. The peer is the same server sending a static file.
"""

import random
import shutil
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

import httpx
from desks import initdb, postgres_server, serving
from measure import ROOT, Figure, target
from sqlalchemy import insert, select

from liquet.desk import schedules
from liquet.desk.cases import intake
from liquet.desk.cases.case import State, urgency
from liquet.desk.jobs.worker import Worker
from liquet.desk.storage import tables, word_index
from liquet.desk.storage.database import Database
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.options import Options

TITLE = "The desk"
CASES, REVIEWERS, SECONDS = 50_000, 10, 30
EXAMPLE = ROOT / "examples/northgate"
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
    word_index.index(connection, number)


def review(address, seed, pause):
    """One reviewer's round: the list, a search, a case, and a change to it."""
    chance, waits = random.Random(seed), []
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as http:

        def timed(kind, path, **body):
            time.sleep(chance.uniform(0, 2 * pause))
            start = time.perf_counter()
            response = http.request("POST" if body else "GET", path, json=body or None)
            waits.append((kind, time.perf_counter() - start))
            return response if response.status_code == 409 else response.raise_for_status()

        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            number = chance.randint(1, CASES)
            timed("static file", "/static/desk.css")
            timed("list", f"/?{chance.choice(LISTS)}")
            timed("search", f"/?{chance.choice(SEARCHES)}")
            timed("case page", f"/cases/{number}")
            if (case := http.get(f"/api/v1/cases/{number}").json())["state"] != "confirmed":
                timed("saving a fact", f"/api/v1/cases/{number}/facts/packaging/accept", version=case["version"])
    return waits


def slow_waits(address, pause):
    with ThreadPoolExecutor(REVIEWERS) as pool:
        rounds = list(pool.map(lambda seed: review(address, seed, pause), range(REVIEWERS)))
    waits = defaultdict(list)
    for kind, seconds in (each for own in rounds for each in own):
        waits[kind].append(1000 * seconds)
    return {kind: quantiles(each, n=20)[18] for kind, each in waits.items()}


def on_database(name, url):
    database = Database(url)
    database.upgrade()
    fill(database, CASES)
    database.close()
    with serving(url, "--reader", "text") as (_, http):
        time.sleep(5)  # for its workers to start
        paced, hurried = (slow_waits(http.base_url, pause) for pause in (0.5, 0))
    shown = {kind: f"{paced[kind]:.0f} ms ({hurried[kind]:.0f})" for kind in paced}
    for kind in ("list", "case page", "search", "saving a fact"):
        ratio = paced[kind] / paced["static file"]
        goal = target("2 times", ratio <= 2) if kind == "list" else target("300 ms", paced[kind] < 300)
        yield Figure(
            f"{name}: {kind}",
            f"{shown[kind]}; {ratio:.1f} times",
            shown["static file"],
            goal * (kind in ("list", "case page")),
        )


def figures(given):
    yield from on_database("SQLite", f"sqlite:///{given.folder / 'desk.db'}")
    if not shutil.which(initdb()):
        print("PostgreSQL is not installed, so it is left out.")
        return
    with postgres_server() as folder:
        yield from on_database("PostgreSQL", f"postgresql://liquet@/postgres?host={folder}")
