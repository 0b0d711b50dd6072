"""Search beside bm25s: how often it is right, and how fast.

    python benchmarks/search.py ARCHIVE GOLD.jsonl [--documents 50000]

With --documents, a larger archive is made by mixing the sentences of this one with invented words, and only speed is
measured. The peer has Snowball stems and its own stop lists, over paragraphs merged to 60 words behind their title.
"""

import argparse
import json
import os
import random
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import bm25s
import Stemmer
from measure import machine, timed

from liquet.archive.search import Options, Search
from liquet.archive.shelf import Shelf


class Peer:
    def __init__(self, shelf):
        self.owners, texts, language = [], [], shelf.languages[0]
        for card in shelf.cards.values():
            merged = [""]
            for each in shelf.paragraphs(card.id):
                merged += [""] * (len(merged[-1].split()) >= 60)
                merged[-1] += f" {each.text}"
            texts += [card.title + each for each in merged]
            self.owners += [card.id] * len(merged)
        self._options = {"stopwords": language, "stemmer": Stemmer.Stemmer(language), "show_progress": False}
        self._index = bm25s.BM25()
        self._index.index(bm25s.tokenize(texts, **self._options), show_progress=False)

    def best(self, question):
        found, _ = self._index.retrieve(bm25s.tokenize(question, **self._options), k=8, show_progress=False)
        return self.owners[found[0][0]]


def enlarge(shelf, folder, count):
    chance = random.Random(0)
    sentences = [s for name in shelf.cards for e in shelf.paragraphs(name) for s in re.split(r"(?<=\.) ", e.text)]
    for at in range(count):
        start, names = chance.randrange(len(sentences)), ["".join(chance.choices("aeioulmnrstk", k=7)) for _ in "abc"]
        own = sentences[start : start + 6] + chance.sample(sentences, 12)
        body = "\n\n".join(f"{' '.join(own[first : first + 3])} {chance.choice(names)}." for first in range(0, 18, 3))
        (path := folder / f"{at // 500}/{at}.md").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\ntype: Note\ntitle: {' '.join(names)}\n---\n\n{body}\n")


def clocked(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("archive", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--documents", type=int)
    options = parser.parse_args()
    questions = [json.loads(line) for line in options.gold.open()]
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIQUET_HOME"], folder = home, Path(home, "archive")
        if options.documents:
            enlarge(Shelf(options.archive), folder, options.documents)
        else:
            shutil.copytree(options.archive, folder)
        time.sleep(0.1)
        shelf, indexing = clocked(Shelf, folder)
        peer, peers_indexing = clocked(Peer, shelf)
        search = Search(Shelf(folder), Options())
        ours = [clocked(search.ask, each["question"]) for each in questions]
        peers = [clocked(peer.best, each["question"]) for each in questions]
        command = [sys.executable, "-m", "liquet", "archive", "search", folder, questions[0]["question"]]
        whole = median(timed(command)[0] for _ in range(5))
        with (folder / f"{next(iter(shelf.cards))}.md").open("a") as file:
            file.write("\nOne more line.\n")
        changed, again = clocked(Shelf, folder)
    print(f"{machine()}; {len(shelf.cards):,} documents, {len(questions)} questions")
    for name, answers, seconds in (("liquet", ours, indexing), ("bm25s", peers, peers_indexing)):
        waits = sorted(1000 * each for _, each in answers)
        mean, slow = sum(waits) / len(waits), waits[len(waits) * 19 // 20]
        print(f"{name:7} {mean:.1f} ms a question, p95 {slow:.1f}; indexing {seconds:.1f} s")
    print(f"The whole command: {whole:.2f} s. After a change: {len(changed.indexed)} indexed, in {again:.2f} s.")
    if not options.documents:
        rows = [
            (q["gold"], own["excerpts"], other) for q, (own, _), (other, _) in zip(questions, ours, peers, strict=True)
        ]
        kept = [(own[0]["document"] in gold, other in gold) for gold, own, other in rows if gold and own]
        own, other = (sum(each) / len(kept) for each in zip(*kept, strict=True))
        print(f"hit@1 on the {len(kept)} questions kept: liquet {own:.3f}, bm25s {other:.3f}")


if __name__ == "__main__":
    main()
