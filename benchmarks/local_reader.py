"""The default reader on one-page dossiers that it has not read before. The peer is the `local` reader of release 0.1.0,
which used a smaller model. The checker runs in 8-bit integers, and is slower on a processor without VNNI.
"""

from measure import LIQUET, ROOT, Figure, release, target, timed, took

TITLE = "The local reader"
CASES = ROOT / "cases/tuning/northgate"


def screening(command, case_set, *options, most=24):
    """The cost of a run of some dossiers, the seconds for the first, and the seconds for each further one."""
    dossiers = sorted((case_set / "dossiers").iterdir())[:most]
    line = [*command, "screen", case_set / "schedule.yaml", "--reader", "local", *options]
    timed([*line, dossiers[0]])  # any download, and the weights that are prepared once
    one, every = timed([*line, dossiers[0]]), timed([*line, *dossiers])
    return every, one.seconds, (every.seconds - one.seconds) / (len(dossiers) - 1)


def against(what, seconds, peers, words, most):
    return Figure(
        what, f"{took(seconds)}; {seconds / peers:.2f} times", took(peers), target(words, seconds <= most * peers)
    )


def figures(given):
    peers, peers_first, peers_each = screening(release(given.folder), CASES)
    own, first, each = screening(LIQUET, CASES)
    yield against(
        "Start-up, which is a first dossier less a further one",
        first - each,
        peers_first - peers_each,
        "a quarter",
        0.25,
    )
    yield against("Each dossier", each, peers_each, "half", 0.5)
    yield Figure(
        "Peak memory", f"{own.megabytes:,.0f} MB", f"{peers.megabytes:,.0f} MB", target("3 GB", own.megabytes < 3000)
    )
    (changed := given.folder / "changed.yaml").write_text(
        (CASES / "schedule.yaml").read_text().replace("at_most: ", "less_than: ")
    )
    again = timed([*LIQUET, "screen", changed, "--reader", "local", CASES / "dossiers"], remembering=True)
    yield Figure(
        "The same 24 again, after a change of limits", f"{took(again.seconds)}, against {took(own.seconds)} at first"
    )
