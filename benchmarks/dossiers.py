"""The `text` reader on 960 one-page dossiers, and the time to start. The peer is the least that any Python tool must
do: start, parse each file and write a line of JSON.
"""

import shutil

from measure import LIQUET, PYTHON, ROOT, Figure, in_turns, target, timed, took

TITLE = "Dossiers"
CASES = ROOT / "cases/tuning/northgate"
PEER = """
import email, json, pathlib, re, sys
given = pathlib.Path(sys.argv[1])
for path in sorted(given.iterdir()) if given.is_dir() else [given]:
    text = str(email.message_from_bytes(path.read_bytes())) if path.suffix == ".eml" else path.read_text()
    print(json.dumps(re.findall(r"(.+): (.+)", text)))
"""


def figures(given):
    sources, folder = sorted((CASES / "dossiers").iterdir()), given.folder / "dossiers"
    folder.mkdir()
    for copy in range(40):
        for source in sources:
            shutil.copy(source, folder / f"{copy}-{source.name}")
    screen, peer = (
        [*LIQUET, "screen", CASES / "schedule.yaml", "--reader", "text", "--format", "jsonl"],
        [*PYTHON, "-c", PEER],
    )

    own, peers = in_turns([*LIQUET, "--help"], [*PYTHON, "-c", "import click"], rounds=9)
    yield Figure(
        "`liquet --help`",
        took(own.seconds),
        f"{took(peers.seconds)} to import Click",
        target("0.2 s", own.seconds < 0.2),
    )
    own, peers = in_turns([*screen, sources[0]], [*peer, sources[0]])
    yield Figure("One dossier, with start-up", took(own.seconds), took(peers.seconds), target("1 s", own.seconds < 1))

    def rate(cost):
        return 40 * len(sources) / cost.seconds

    own, peers, every = timed([*screen, folder, "--jobs", 1]), timed([*peer, folder]), timed([*screen, folder])
    yield Figure(
        "Dossiers a second, on one core", f"{rate(own):.0f}", f"{rate(peers):,.0f}", target("50", rate(own) >= 50)
    )
    yield Figure("The same, on every core", f"{rate(every):.0f}")
    yield Figure(
        "Peak memory", f"{own.megabytes:.0f} MB", f"{peers.megabytes:.0f} MB", target("300 MB", own.megabytes < 300)
    )
