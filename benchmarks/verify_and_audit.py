"""How fast quotations are checked, and an archive is audited.

    python benchmarks/verify_and_audit.py ARCHIVE [--documents 10000]

A larger archive is made from this one's sentences. The peers are a plain search for the exact string, and parsing the
same files as Markdown.
"""

import argparse
import os
import random
import tempfile
from pathlib import Path

from markdown_it import MarkdownIt
from measure import machine
from search import clocked, enlarge

from liquet.archive.auditing.audit import audit
from liquet.archive.quoting.verify import Verifier
from liquet.archive.shelf import Shelf


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("archive", type=Path)
    parser.add_argument("--documents", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIQUET_HOME"], folder = home, Path(home, "archive")
        enlarge(Shelf(options.archive), folder, options.documents)
        _, auditing = clocked(audit, folder)
        texts = [path.read_text() for path in sorted(folder.rglob("*.md"))]
        _, parsing = clocked(lambda: [len(MarkdownIt().parse(each)) for each in texts])
        verifier, whole, chance = Verifier(Shelf(folder)), "".join(texts), random.Random(0)
        _, loading = clocked(lambda: verifier.corpus)
        print(f"{machine()}; {len(texts):,} documents, {len(whole):,} characters")
        print(f"audit: {auditing:.1f} s; parsing alone: {parsing:.1f} s. Loading for verify: {loading:.1f} s")
        paragraphs = [words for each in texts if len(words := each.split("\n\n")[2].split()) > 20]
        true = [" ".join(words[2:18]) for words in chance.sample(paragraphs, 200)]
        for kind, quotations in (("true", true), ("with an invented tail", [f"{each} for all time" for each in true])):
            own = [clocked(verifier.verify, f"«{each}»") for each in quotations]
            ours, peers = sum(e for _, e in own), sum(clocked(whole.count, each)[1] for each in quotations)
            passed = sum(checked["ok"] for checked, _ in own)
            print(f"{kind}: {5 * ours:.1f} ms a quotation, {passed} of 200 pass; exact search: {5 * peers:.1f} ms")


if __name__ == "__main__":
    main()
