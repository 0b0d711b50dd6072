"""Keep a sample of each stored format in tests/released/VERSION, with what this release reads from it.

A released folder is never written again: tests/released/test_samples.py opens every one with today's code.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters

import liquet

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from desks import FILING, PASSWORD, Desk  # noqa: E402
from files import text_as_pdf  # noqa: E402
from filling import fill_docx, fill_json, fill_pdf  # noqa: E402
from provider import Provider  # noqa: E402
from samples import SAMPLES, file_case  # noqa: E402

KEPT = ROOT / "tests/released" / liquet.__version__
BYELAWS, DUES = "rules/harbour-byelaws", "p-94cad8"
ATTESTATIONS = """format: 1
by: Harbour surveyor
reason: Seen on the slip.
facts: {seaworthy: yes}
dossiers:
  text: {mass: {value: 500 g, reason: Weighed.}}
"""
MOORINGS = """format: 1
id: moorings
facts:
  insured: {type: boolean, label: Insured, statement: The boat is insured.}
  draught: {type: number, unit: m, label: Draught}
exemptions: [{id: M-1, conditions: [{id: c1, fact: insured, is: true}]}]
"""
FILLER = ["We arrive on the morning tide.", "The mast was painted in spring.", "Our dog comes too.", "Kind regards."]


def run(*arguments, typed=None, **settings):
    line = [sys.executable, "-m", "liquet", *map(str, arguments)]
    return subprocess.run(
        line, input=typed, stdout=subprocess.PIPE, text=True, env=os.environ | settings, check=True
    ).stdout


def keep(name, value):
    (KEPT / name).write_text(value if isinstance(value, str) else json.dumps(value, indent=1) + "\n", "utf-8")


def schedule():
    shutil.copytree(ROOT / "tests/schedule/language", KEPT / "schedule")
    keep("schedule/attestations.yaml", ATTESTATIONS)
    northgate = ROOT / "examples/northgate"
    run("screen", northgate / "schedule.yaml", northgate / "dossiers/NG-001.eml", "--out", KEPT / "record.json")


def desk():
    url = f"sqlite:///{KEPT}/desk.sqlite"
    made = Desk(url, ROOT / "examples/northgate/schedule.yaml")
    confirmed, asked = made.open(), made.open(text_as_pdf(FILING), "order.pdf")
    made.declare(confirmed)
    made.change(confirmed, "facts/site_licence/correct", value="yes", reason="Seen on the visit")
    made.confirm(confirmed)
    made.change(asked, "letter", text=made.get(f"cases/{asked}/letter")["text"], due="2027-03-01")
    made.reply(asked, "Largest single shipment: 30 kg")
    made.call("DELETE", f"cases/{made.open(name='mistake.txt')}", params={"reason": "Sent by mistake"})
    made.open(name="queued.txt", screened=False)
    paths = [f"cases/{case}{part}" for case in (confirmed, asked) for part in ("", "/history", "/confirmations")]
    answers = {path: made.get(path) for path in [*paths, "schedules"]}
    (KEPT / "case-set.zip").write_bytes(made.get(f"schedules/{answers['schedules'][0]['id']}/case-set").content)
    made.database.close()
    run("desk", "add-user", "admin", "--role", "admin", typed=PASSWORD, LIQUET_DATABASE_URL=url)
    token = run("desk", "token", "admin", LIQUET_DATABASE_URL=url).strip()
    run("desk", "backup", KEPT / "desk.zip", LIQUET_DATABASE_URL=url)
    keep("desk.expected.json", {"password": PASSWORD, "token": token, "answers": answers})


def filings():
    """A desk with filers, totals, a decision, a deadline that was met, a renewal and waiting mail."""
    url, names = f"sqlite:///{KEPT}/filings.sqlite", {"schedule": "samples", "name": "Acme Ltd", "other": "Acme Inc"}
    made = Desk(url, SAMPLES)
    made.confirm(first := file_case(made, "a"))
    made.change(first, "decision", text="It qualifies.", format="eml")
    made.call("POST", f"cases/{first}/obligations/2/met", files={"files": ("return.txt", "Sent.")})
    cases = [first, file_case(made, "b"), file_case(made, "c", company="Acme Inc")]
    made.call("POST", "filers/tell-apart", json=names | {"reason": "Two numbers"})
    made.call("POST", f"cases/{first}/renew")
    made.call("PUT", "letter-templates/samples", json={"text": "{outcome}"})
    made.call("POST", "mail", files={"files": ("a.eml", "From: a@b.example\nSubject: Your filing a\n\nHello.")})
    made.screen()
    paths = [f"cases/{case}{part}" for case in cases for part in ("/history", "/sent", "/confirmations")]
    paths += ["filers?schedule=samples", "letter-templates/samples", "mail"]
    keep("filings.expected.json", {path: made.get(path) for path in paths})
    made.database.close()
    run("desk", "backup", KEPT / "filings.zip", LIQUET_DATABASE_URL=url)


def forms():
    (KEPT / "forms").mkdir()
    harbour = liquet.load_schedule(shutil.copy(ROOT / "tests/forms/schedule.yaml", KEPT / "forms"))
    given = {"insured": "no", "mass": "1.125", "zone": "inner", "cargoes[ore]": True, "cargoes": "all"}
    for ending, fill in {"pdf": fill_pdf, "docx": fill_docx, "json": fill_json}.items():
        (KEPT / f"forms/filled.{ending}").write_bytes(fill(harbour, given))


def archive():
    kept = shutil.copytree(ROOT / "examples/saltmere/archive", KEPT / "archive")

    def cite(question):
        first = liquet.Archive(kept).search(question)["excerpts"][0]
        return f"{first['document']}#{first['passages'][0]['anchor']}"

    Path("notice.pdf").write_bytes(text_as_pdf("The fuel berth closes at dusk, and opens again at six."))
    Path("tariff.txt").write_text("Each lift by the crane costs four pounds, whatever the weight of the boat.")
    Path("scan.txt").write_text("Tbe ferry sails at n0on.")
    run("archive", "add", kept, "notice.pdf", "tariff.txt")
    run("archive", "add", kept, "scan.txt", "--origin", "ocr", "--summary", "A ferry's timetable.")
    Path("checked.txt").write_text("The ferry sails at nine from the steps below the custom house.")
    run("archive", "promote", kept, "scan", "checked.txt", "--by", "Curator")
    cited = {"redirected": cite("fuel berth"), "withdrawn": cite("crane"), "corrected": cite("ferry")}
    Path("checked.txt").write_text("The ferry sails at noon from the steps below the custom house.")
    run("archive", "promote", kept, "scan", "checked.txt", "--by", "Curator")
    run("archive", "move", kept, "notice", "notices/fuel")
    run("archive", "withdraw", kept, "tariff", "--reason", "No longer in force")
    (kept / "stray.md").write_text("---\ntype: Note\n---\n\nThe chandler keeps a spare key, and lends it to members.\n")
    run("archive", "dismiss", kept, "stray", "--reason", "Left out of the index on purpose")
    run("archive", "search", kept, "When are dues payable?", "--out", KEPT / "payload.json")
    keep("citations.expected.json", cited | {"resolved": f"{BYELAWS}#{DUES}"})


def agent():
    kept, pool, answers, log = (KEPT / each for each in ("archive", "pool.json", "agent-run.json", "calls.jsonl"))
    own = ROOT / "examples/saltmere/questions.jsonl"
    run("archive", "pool", kept, "--questions", own, "--per-cell", 1, "--out", pool)
    server, call = Provider(), ("get_passage", {"id": f"{BYELAWS}#{DUES}"})
    answer = {"text": f"Within thirty days [{BYELAWS}#{DUES}]."}
    server.script = [lambda sent: answer if sent["body"]["messages"][-1]["role"] == "tool" else {"calls": [call]}]
    run("archive", "ask", kept, pool, "--out", answers, LIQUET_BASE_URL=server.url, LIQUET_MODEL="scripted")

    async def fetch():
        arguments = ["-m", "liquet", "mcp", str(kept), "--log", str(log)]
        async with Client(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))) as mcp:
            await mcp.call_tool(*call)

    anyio.run(fetch)


def learned():
    chance, key = random.Random(0), []
    Path("moorings/dossiers").mkdir(parents=True)
    Path("moorings/schedule.yaml").write_text(MOORINGS)
    for number in range(36):
        insured, draught = chance.choice([True, False, None]), chance.randint(1, 9)
        quotes = {"draught": [f"She wants {draught} m under her."]}
        quotes |= {} if insured is None else {"insured": [f"The {'blue' if insured else 'red'} chit is aboard."]}
        lines = [*(each[0] for each in quotes.values()), *chance.sample(FILLER, 3)]
        Path(f"moorings/dossiers/B-{number}.txt").write_text("\n\n".join(chance.sample(lines, len(lines))))
        key.append({"dossier": f"B-{number}", "facts": {"insured": insured, "draught": draught}, "evidence": quotes})
    Path("moorings/gold.jsonl").write_text("\n".join(map(json.dumps, key)))
    run("learn", "moorings", "--out", KEPT / "learned.json")
    keep("learned.schedule.yaml", MOORINGS)


def measured():
    run("eval", "run", shutil.copy(KEPT / "case-set.zip", "."), "--arm", "text", "--out", "runs")
    [saved] = Path("runs").iterdir()
    keep("eval-run.expected.json", run("eval", "score", shutil.copy(saved, KEPT / "eval-run.json"), "--format", "json"))


if __name__ == "__main__":
    if KEPT.exists():
        sys.exit(f"{KEPT} is there already. Raise the version first.")
    KEPT.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ |= {"LIQUET_HOME": scratch, "LIQUET_READER": "text", "LOGNAME": "Curator"}
        for make in (schedule, desk, filings, forms, archive, agent, learned, measured):
            make()
