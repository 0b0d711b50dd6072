"""10,000 documents made as for search. The peers parse the same files as Markdown, and look for each quotation as an
exact string.
"""

import random
from statistics import mean

from markdown_it import MarkdownIt
from measure import Figure, clocked, target, took
from search import enlarge

from liquet.archive.auditing.audit import audit
from liquet.archive.quoting.verify import Verifier
from liquet.archive.snapshot import Snapshot

TITLE = "Verify and audit"


def figures(given):
    enlarge(Snapshot(given.archive), folder := given.folder / "archive", 10_000)
    _, auditing = clocked(audit, folder)
    texts = [path.read_text() for path in sorted(folder.rglob("*.md"))]
    _, parsing = clocked(lambda parser: [len(parser.parse(each)) for each in texts], MarkdownIt())
    yield Figure("An audit", took(auditing), took(parsing), target("60 s", auditing < 60))
    verifier, whole = Verifier(Snapshot(folder)), "".join(texts)
    yield Figure(
        f"Loading {len(whole) / 1e6:.0f} million characters to verify against",
        took(clocked(lambda: verifier.corpus)[1]),
    )
    paragraphs = [words for each in texts if len(words := each.split("\n\n")[2].split()) > 20]
    paragraphs = [words for words in paragraphs if not set("«»") & set("".join(words))]  # these would end it early
    true = [" ".join(words[2:18]) for words in random.Random(0).sample(paragraphs, 200)]
    for kind, quotations in (
        ("A true quotation", true),
        ("One with an invented tail", [f"{each} for all time" for each in true]),
    ):
        own = [clocked(verifier.verify, f"«{each}»") for each in quotations]
        ours, peers = mean(seconds for _, seconds in own), mean(clocked(whole.count, each)[1] for each in quotations)
        passed = sum(checked["ok"] for checked, _ in own)
        yield Figure(f"{kind} ({passed} of 200 pass)", took(ours), took(peers), target("20 ms", ours < 0.02))
