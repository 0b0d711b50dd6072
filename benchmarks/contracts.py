"""Real contracts from ContractNLI (Koreeda and Manning, 2021), which are not in this repository: it runs only with
`--contracts CASE_SET...`. The peer is the `local` reader of release 0.1.0.
"""

from local_reader import against, screening
from measure import LIQUET, Figure, release, target, timed, took

TITLE = "Contracts"


def figures(given):
    if not given.contracts:
        return
    learned, count = given.folder / "learned.json", sum(len(list((e / "dossiers").iterdir())) for e in given.contracts)
    peers, own = (
        timed([*command, "learn", *given.contracts, "--reader", "local", "--out", out])
        for command, out in ((release(given.folder), given.folder / "peer.json"), (LIQUET, learned))
    )
    yield against(f"Learning from {count}", own.seconds, peers.seconds, "a third", 1 / 3)
    yield Figure(
        "Its memory", f"{own.megabytes:,.0f} MB", f"{peers.megabytes:,.0f} MB", target("3 GB", own.megabytes < 3000)
    )
    each = screening(LIQUET, given.contracts[0], "--learned", learned, most=8)[2]
    yield Figure("A contract, with what was learned", took(each), "", target("5 s", each <= 5))
