"""Real contracts from ContractNLI (Koreeda and Manning, 2021), which are not in this repository: it runs only with
`--contracts CASE_SET...`. Liquet is the `local` reader, and the peer is the `text` reader.
"""

from local_reader import screening
from measure import LIQUET, Figure, target, timed, took

TITLE = "Contracts"


def figures(given):
    if not given.contracts:
        return
    learned, count = (
        given.folder / "learned.json",
        sum(len(list((each / "dossiers").iterdir())) for each in given.contracts),
    )
    peers, own = (
        timed([*LIQUET, "learn", *given.contracts, "--reader", each, "--out", learned]) for each in ("text", "local")
    )
    yield Figure(
        f"Learning from {count}",
        str(own),
        str(peers),
        target("10 minutes, 3 GB", own.seconds <= 600 and own.megabytes < 3000),
    )
    each, peers_each = (
        screening(given.contracts[0], "local", "--learned", learned)[2],
        screening(given.contracts[0], "text")[2],
    )
    yield Figure("A contract, with what was learned", took(each), took(peers_each), target("5 s", each <= 5))
