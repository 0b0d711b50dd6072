"""One-page dossiers, with nothing cached. The peer is the `text` reader. The checker runs in 8-bit integers,
and is slower on a processor without VNNI.
"""

from measure import LIQUET, ROOT, Figure, target, timed, took

TITLE = "The local reader"


def screening(case_set, reader, *options):
    """The cost of a run of up to 24 dossiers, the seconds for the first, and the seconds for each further one."""
    dossiers = sorted((case_set / "dossiers").iterdir())[:24]
    line = [*LIQUET, "screen", case_set / "schedule.yaml", "--reader", reader, "--jobs", 1, *options]
    one, every = timed([*line, dossiers[0]]), timed([*line, *dossiers])
    return every, one.seconds, (every.seconds - one.seconds) / (len(dossiers) - 1)


def figures(_given):
    cases = ROOT / "cases/tuning/northgate"
    timed(
        [*LIQUET, "screen", cases / "schedule.yaml", min((cases / "dossiers").iterdir()), "--reader", "local"]
    )  # any download
    (own, first, each), (peers, peers_first, peers_each) = screening(cases, "local"), screening(cases, "text")
    yield Figure("The first dossier, with start-up", took(first), took(peers_first))
    yield Figure("Each further one", took(each), took(peers_each), target("0.7 s", each <= 0.7))
    yield Figure(
        "Peak memory", f"{own.megabytes:,.0f} MB", f"{peers.megabytes:.0f} MB", target("3 GB", own.megabytes < 3000)
    )
