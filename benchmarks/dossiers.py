"""The `text` reader on 960 one-page dossiers that it has not read before, and the time to start. The peer is release
0.1.0. Each figure is the median of runs that take turns with the peer's.
"""

import shutil

from measure import LIQUET, PYTHON, ROOT, Figure, in_turns, release, target, took

TITLE = "Dossiers"
CASES = ROOT / "cases/tuning/northgate"


def figures(given):
    sources, folder = sorted((CASES / "dossiers").iterdir()), given.folder / "dossiers"
    folder.mkdir()
    for copy in range(40):
        for source in sources:
            shutil.copy(source, folder / f"{copy}-{source.name}")
    screen = ["screen", CASES / "schedule.yaml", "--reader", "text", "--format", "jsonl"]
    both = [*LIQUET, *screen], [*release(given.folder), *screen]

    own, peers = in_turns([*LIQUET, "--help"], [*PYTHON, "-c", "import click"], rounds=9)
    yield Figure(
        "`liquet --help`",
        took(own.seconds),
        f"{took(peers.seconds)} to import Click",
        target("0.2 s", own.seconds < 0.2),
    )
    own, peers = in_turns(*([*each, sources[0]] for each in both))
    yield Figure("One dossier, with start-up", took(own.seconds), took(peers.seconds), target("1 s", own.seconds < 1))
    for cores, jobs in (("one core", ["--jobs", 1]), ("every core", [])):
        own, peers = in_turns(*([*each, folder, *jobs] for each in both), rounds=2)
        times = own.seconds / peers.seconds
        yield Figure(
            f"All of them, on {cores}", f"{own}; {times:.2f} times", str(peers), target("half its time", times <= 0.5)
        )
