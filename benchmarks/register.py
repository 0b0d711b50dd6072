"""Northgate rows with 15 % of the cells empty, from CSV to CSV, timed as whole processes. The peer is DuckDB with
`benchmarks/northgate.sql`, whose verdicts, deciding conditions and claims are checked to be the same. It reads only
tidy cells, and looks for no repeated id. GoRules ZEN gets the same rules and the first 5,000 rows, and only its
evaluation is timed.
"""

import csv
import random
from itertools import islice

import polars
import zen_peer
from measure import LIQUET, NORTHGATE, PYTHON, ROOT, Figure, clocked, in_turns, target, timed

import liquet

TITLE = "A register"
ROWS = 1_000_000
DUCKDB = """
import duckdb, sys
for name, path in zip(("register", "results"), sys.argv[2:]):
    duckdb.execute(f"SET VARIABLE {name} = ?", [path])
duckdb.execute(open(sys.argv[1]).read())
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
    """Units in the cells, and one amount in fifty a bound or a word."""
    place = polars.int_range(polars.len()) % 100
    amount = polars.col("annual_quantity_kg", "per_shipment_kg")
    written = polars.when(place == 0).then("under " + amount).when(place == 1).then(amount + " or so?")
    return cells.with_columns(
        written.when(place < 30).then(amount + " lb").otherwise(amount + " kg").name.keep(),
        polars.col("intended_use", "packaging").str.replace("_", " ").str.to_titlecase(),
        polars.col("components").str.replace_all(";", "; "),
    )


def write(path, cells, copies=1):
    with path.open("wb") as file:
        for copy in range(copies):
            ids = polars.format("R-{}", polars.int_range(copy * ROWS, (copy + 1) * ROWS)).alias("id")
            cells.select(ids, polars.all()).write_csv(file, include_header=not copy)
    return path


def figures(given):
    chance, facts = random.Random(0), liquet.load_schedule(NORTHGATE).facts
    cells = polars.DataFrame({name: [cell(fact, chance) for _ in range(ROWS)] for name, fact in facts.items()})
    register, ours, theirs = (
        write(given.folder / "register.csv", cells),
        given.folder / "ours.csv",
        given.folder / "theirs.csv",
    )
    screen = [*LIQUET, "screen", NORTHGATE, "--register", register, "--out", ours]
    duckdb = [*PYTHON, "-c", DUCKDB, ROOT / "benchmarks/northgate.sql", register, theirs]

    own, peers = in_turns(screen, duckdb, rounds=7)
    expected = polars.read_csv(theirs, infer_schema=False)
    assert polars.read_csv(ours, infer_schema=False, columns=expected.columns).equals(expected)
    ratio = own.seconds / peers.seconds
    yield Figure(
        "1,000,000 rows, median of 7",
        f"{own}; {ratio:.2f} times DuckDB",
        str(peers),
        target("1.25 times", ratio <= 1.25),
    )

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
    yield Figure("From Parquet to Parquet", str(timed([*screen[:-3], parquet, "--out", ours.with_suffix(".parquet")])))
    with register.open("a") as file:
        file.write("R-0\n")
    yield Figure("With a repeated id, which makes it start again", str(timed(screen, status=1)))
    write(register, untidy(cells))
    yield Figure("With units in the cells, and 1 amount in 50 a bound or unreadable", str(timed(screen)))

    write(register, cells, copies=10)
    large, peers = timed(screen), timed(duckdb)
    times = large.seconds / own.seconds
    yield Figure(
        "10,000,000 rows",
        f"{large}; {times:.1f} times as long",
        str(peers),
        target("about 10 times, 1.5 GB", times < 12 and large.megabytes < 1500),
    )
