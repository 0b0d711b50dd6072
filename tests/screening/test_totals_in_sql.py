"""Totals across filings against plain SQL, on a seeded register. LIQUET_TEST_ROWS=100000 gives the full size."""

import csv
import os
import random
import sqlite3
from datetime import date, timedelta
from pathlib import Path

import pytest

import liquet
from liquet.screening.registers.files import blocks

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SCHEDULE = Path(__file__).with_name("shipments.yaml")
ROWS = int(os.environ.get("LIQUET_TEST_ROWS", 400))
ENDLESS = 10**12  # grams

# For each total: what else two filings share, the window, which filings count, and what one adds at least and at most.
GROUPED = "b.substance = a.substance"
SIX_MONTHS_BACK = "min(date(a.shipped, '-6 months'), date(a.shipped, 'start of month', '-5 months', '-1 day'))"
TOTALS = {
    "yearly": (GROUPED, "strftime('%Y', b.shipped) = strftime('%Y', a.shipped)", "1", "b.low", "b.high"),
    "rolling": (
        GROUPED,
        f"b.shipped <= a.shipped AND b.shipped > {SIX_MONTHS_BACK}",
        "NOT b.sample",
        "b.low",
        "b.high",
    ),
    "recent": ("1", "b.shipped <= a.shipped AND b.shipped > date(a.shipped, '-90 days')", "1", "1000", "1000"),
}
# A test of a null is null, so a pair surely counts where all is true, and may count where nothing is false.
QUERY = """
WITH standing AS (SELECT * FROM filing WHERE id NOT IN (SELECT amends FROM filing WHERE amends IS NOT NULL)),
pair AS (
  SELECT a.id, {counts} AS counts, {low} AS low, {high} AS high FROM filing a JOIN filing b USING (id)
  UNION ALL SELECT {pair} FROM filing a JOIN standing b ON b.company = a.company WHERE b.first != a.first
  UNION ALL SELECT {pair} FROM standing b CROSS JOIN filing a WHERE b.company IS NULL AND b.first != a.first
  UNION ALL SELECT {pair} FROM filing a CROSS JOIN standing b WHERE a.company IS NULL AND b.company IS NOT NULL
)
SELECT id, sum(iif(counts, low, 0)), min(sum(iif(counts IS NOT 0, high, 0)), {endless}) FROM pair GROUP BY id
"""


def filings(dice):
    rows, latest = [], {}

    def known(value, silent=0.02):
        return None if dice.random() < silent else value

    for at in range(ROWS):
        company = None if at % (ROWS // 4) == 7 else f"C{dice.randrange(ROWS // 12)}"
        low = dice.choice([100, 200, 300, 2500, 4000, dice.randrange(9000)])
        low, high = dice.choice([*[(low, low)] * 30, (low, low + 1500), (0, ENDLESS)])
        day = date(2027, 1, 1) + timedelta(dice.choice([dice.randrange(730)] * 3 + [58, 242, 364, 365, 424, 608]))
        amended = latest.pop(company, None) if company and dice.random() < 0.1 else None
        rows.append(
            {
                "id": f"F{at}",
                "company": company,
                "substance": known(dice.choice(["zinc", "tin"]), 0.02 * bool(company)),
                "low": low,
                "high": high,
                "shipped": known(day.isoformat(), 0.02 * bool(company)),
                "sample": known(dice.random() < 0.2),
                "amends": amended and amended["id"],
                "first": amended["first"] if amended else f"F{at}",
            }
        )
        latest[company] = rows[-1]
    dice.shuffle(rows)
    return rows


def in_sql(rows):
    """Each total's ends by id, in thousandths."""
    base = sqlite3.connect(":memory:")
    base.execute(f"CREATE TABLE filing ({', '.join(rows[0])})")
    base.executemany(f"INSERT INTO filing VALUES ({', '.join(f':{each}' for each in rows[0])})", rows)
    base.executescript("CREATE INDEX whose ON filing (company); CREATE INDEX named ON filing (id)")
    found = {}
    for name, (alike, within, counts, low, high) in TOTALS.items():
        pair = f"a.id, b.company = a.company AND {alike} AND {within} AND {counts}, {low}, {high}"
        query = QUERY.format(pair=pair, counts=counts, low=low, high=high, endless=ENDLESS)
        found[name] = {each: (least, most) for each, least, most in base.execute(query)}
    base.close()
    return found


def quantity(row):
    if row["high"] == ENDLESS:
        return ""
    return f"{row['low']} g" if row["low"] == row["high"] else f"{row['low']} to {row['high']} g"


@pytest.fixture(scope="module")
def register(tmp_path_factory):
    """Each row's limits are at an end of its totals or just beside one, so a verdict shows a total that is wrong."""
    dice = random.Random(22)
    rows, path, verdicts = filings(dice), tmp_path_factory.mktemp("totals") / "register.csv", {}
    totals = in_sql(rows)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "company", "substance", "shipped", "sample", "amends", "quantity", "allowed", "most"])
        for row in rows:
            yearly, rolling, recent = (totals[name][row["id"]] for name in TOTALS)
            allowed = dice.choice([each for each in (*yearly, *rolling) if each < ENDLESS]) + dice.choice([-1, 0, 1])
            shipments = dice.choice(recent) - dice.choice([0, 1000])
            own = [row[key] for key in ("id", "company", "substance", "shipped", "sample", "amends")]
            writer.writerow([*own, quantity(row), f"{allowed / 1000:.3f}", shipments // 1000])
            verdicts[row["id"]] = [
                "QUALIFIES" if high <= limit else "FAILS" if low > limit else "INSUFFICIENT_INFORMATION"
                for (low, high), limit in ((yearly, allowed), (rolling, allowed - 0.5), (recent, shipments))
            ]
            if row["high"] == ENDLESS and 0 in (yearly[0], rolling[0]):  # alone, a silent amount may be any at all
                del verdicts[row["id"]]
    assert all(len({each[at] for each in verdicts.values()}) == 3 for at in range(3))
    return path, totals, verdicts


def test_the_row_engine_agrees_with_sql(register):
    path, totals, verdicts = register
    seen = 0
    for record in liquet.screen_all(SCHEDULE, register=path):
        name, seen = record["dossier"], seen + 1
        for total in record["totals"]:
            low, high = (total.get("value", total.get(end)) for end in ("min", "max"))
            ends = round((low or 0) * 1000), ENDLESS if high is None else round(high * 1000)
            assert ends == totals[total["name"]][name], (name, total)
        found = [each["verdict"] for each in record["exemptions"]]
        assert found == verdicts.get(name, found), name
    assert seen == ROWS


def test_the_column_engine_agrees_with_sql(register, monkeypatch):
    path, _, verdicts = register
    monkeypatch.setattr(blocks, "BLOCK_BYTES", path.stat().st_size // 3)
    monkeypatch.setattr(blocks, "_HEAD_BYTES", 200)
    table = liquet.screen_register(SCHEDULE, path).select("id", "YEARLY", "ROLLING", "RECENT")
    assert {name: found for name, *found in table.iter_rows() if name in verdicts} == verdicts
    assert len(table) == ROWS
