"""Northgate rows with 15 % of the cells empty, from CSV to CSV, timed as whole processes. The peer is DuckDB with
`benchmarks/northgate.sql`, whose verdicts, deciding conditions and claims are checked to be the same. It reads only
tidy cells, and looks for no repeated id. GoRules ZEN gets the same rules and the first 5,000 rows, and only its
evaluation is timed. For whole records the peer is `screen_all`, which decides row by row, on every core.
"""

import csv
import filecmp
import random
from itertools import islice
from statistics import median

import polars
import zen_peer
from measure import LIQUET, NORTHGATE, PYTHON, ROOT, Cost, Figure, clocked, target, timed

import liquet

TITLE = "A register"
ROWS, FEW = 1_000_000, 10_000
DUCKDB = """
import duckdb, sys
for name, path in zip(("register", "results"), sys.argv[2:]):
    duckdb.execute(f"SET VARIABLE {name} = ?", [path])
duckdb.execute(open(sys.argv[1]).read())
"""
ROW_BY_ROW = """
import json, liquet, os, sys
with open(sys.argv[3], "w") as out:
    for record in liquet.screen_all(sys.argv[1], register=sys.argv[2], jobs=os.cpu_count()):
        print(json.dumps(record), file=out)
"""


def cell(fact, chance):
    if chance.random() < 0.15:
        return None
    match fact.type:
        case "choice":
            return chance.choice(list(fact.values))
        case "boolean":
            return chance.choice(["true", "false"])
        case "number":
            return f"{10 ** chance.uniform(-1, 1.9 if fact.unit.name == '%' else 4.5):.2f}"
        case "text":
            return "none" if chance.random() < 0.4 else f"REG-{chance.randint(2000, 2026)}-{chance.randrange(10**4):04}"
    members = (
        chance.choice(list(fact.names)) if chance.random() < 0.1 else f"NSR-{chance.randrange(10**5):05}"
        for _ in "1234"
    )
    return ";".join(islice(members, chance.randint(1, 4)))


def untidy(cells):
    """Units in the cells, and one amount in fifty a bound or unreadable."""
    place = polars.int_range(polars.len()) % 100
    amount = polars.col("annual_quantity_kg", "per_shipment_kg")
    written = polars.when(place == 0).then("under " + amount).when(place == 1).then(amount + " (unchecked)")
    return cells.with_columns(
        written.when(place < 30).then(amount + " lb").otherwise(amount + " kg").name.keep(),
        polars.col("intended_use", "packaging").str.replace("_", " ").str.to_titlecase(),
        polars.col("components").str.replace_all(";", "; "),
    )


def write(path, cells, copies=1):
    with path.open("wb") as file:
        for copy in range(copies):
            ids = polars.format("R-{}", polars.int_range(polars.len()) + copy * ROWS).alias("id")
            cells.select(ids, polars.all()).write_csv(file, include_header=not copy)
    return path


def screen(register, out):
    return [*LIQUET, "screen", NORTHGATE, "--register", register, "--out", out]


def compared(what, ours, theirs, peer, most=None):
    ratio = ours.seconds / theirs.seconds
    goal = target(f"{most} times", ratio <= most) if most else ""
    return Figure(what, f"{ours}; {ratio:.2f} times {peer}", str(theirs), goal)


def figures(given):
    chance, facts = random.Random(0), liquet.load_schedule(NORTHGATE).facts
    cells = polars.DataFrame({name: [cell(fact, chance) for _ in range(ROWS)] for name, fact in facts.items()})
    register, ours, theirs = (
        write(given.folder / "register.csv", cells),
        given.folder / "ours.csv",
        given.folder / "theirs.csv",
    )
    repeated, messy = write(given.folder / "repeated.csv", cells), write(given.folder / "untidy.csv", untidy(cells))
    with repeated.open("a") as file:
        file.write("R-0\n")
    duckdb = [*PYTHON, "-c", DUCKDB, ROOT / "benchmarks/northgate.sql", register, theirs]

    rounds = [
        (timed(duckdb), timed(screen(messy, ours)), timed(screen(repeated, ours), 1), timed(screen(register, ours)))
        for _ in range(7)
    ]
    peers, with_units, with_repeat, own = (
        Cost(*map(median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)
    )
    expected = polars.read_csv(theirs, infer_schema=False)
    assert polars.read_csv(ours, infer_schema=False, columns=expected.columns).equals(expected)
    yield compared("1,000,000 rows, median of 7", own, peers, "DuckDB", 0.85)
    words = "With units in the cells, and 1 amount in 50 a bound or unreadable"
    yield compared(words, with_units, own, "the tidy register", 1.5)
    yield compared("With a repeated id", with_repeat, own, "the tidy register", 1.1)

    with register.open() as file:
        rows = [zen_peer.typed(row, facts) for row in islice(csv.DictReader(file), 5000)]
    decision = zen_peer.decision(NORTHGATE)
    results, seconds = clocked(lambda: [decision.evaluate(row)["result"] for row in rows])
    for result, row in zip(results, expected.iter_rows(named=True), strict=False):
        assert zen_peer.as_row(result) == {key: value for key, value in row.items() if value and key != "id"}
    speed, zens = ROWS / own.seconds, len(rows) / seconds
    yield Figure(
        "Rows a second",
        f"{speed:,.0f}; {speed / zens:,.0f} times ZEN",
        f"{zens:,.0f}",
        target("100 times", speed >= 100 * zens),
    )

    polars.read_csv(register).write_parquet(parquet := given.folder / "register.parquet")
    yield Figure("From Parquet to Parquet", str(timed(screen(parquet, ours.with_suffix(".parquet")))))

    few, records = write(given.folder / "few.csv", cells.head(FEW)), ours.with_suffix(".jsonl")
    whole, by_rows = timed(screen(few, records)), timed([*PYTHON, "-c", ROW_BY_ROW, NORTHGATE, few, theirs])
    assert filecmp.cmp(records, theirs, shallow=False)
    yield compared(f"{FEW:,} rows as whole records, in JSON Lines", whole, by_rows, "row by row")
    yield Figure("The same as a workbook", str(timed(screen(few, ours.with_suffix(".xlsx")))))

    write(register, cells, copies=10)
    large, peers = timed(screen(register, ours)), timed(duckdb)
    times = large.seconds / own.seconds
    yield Figure(
        "10,000,000 rows",
        f"{large}; {times:.1f} times as long",
        str(peers),
        target("about 10 times, 1.5 GB", times < 12 and large.megabytes < 1500),
    )
