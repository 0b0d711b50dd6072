"""Search on `--archive`, and on 50,000 documents made by mixing its sentences with invented words. The peer is bm25s,
with Snowball stems and its stop lists, over paragraphs merged to 60 words behind their title. It only ranks, and it
indexes text that is already parsed, on one core. Liquet reads the files, on all cores, and answers with a whole
payload. The questions are asked three times, of an archive that is opened anew each time. Before it answers, the
command asks the system whether each file has changed, and that is most of what a large archive adds to its time.
"""

import gc
import json
import random
import re
import shutil
import time
from statistics import mean, quantiles

import bm25s
import Stemmer
from measure import LIQUET, Figure, clocked, in_turns, target, took

from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot

TITLE = "Search"


class Peer:
    def __init__(self, snapshot):
        self.owners, texts, language = [], [], snapshot.languages[0]
        for profile in snapshot.profiles.values():
            merged = [""]
            for each in snapshot.paragraphs(profile.id):
                merged += [""] * (len(merged[-1].split()) >= 60)
                merged[-1] += f" {each.text}"
            texts += [profile.title + each for each in merged]
            self.owners += [profile.id] * len(merged)
        self._options = {"stopwords": language, "stemmer": Stemmer.Stemmer(language), "show_progress": False}
        self._index = bm25s.BM25()
        self._index.index(bm25s.tokenize(texts, **self._options), show_progress=False)

    def best(self, question):
        found, _ = self._index.retrieve(bm25s.tokenize(question, **self._options), k=8, show_progress=False)
        return self.owners[found[0][0]]


def enlarge(snapshot, folder, count):
    chance = random.Random(0)
    sentences = [
        s for name in snapshot.profiles for e in snapshot.paragraphs(name) for s in re.split(r"(?<=\.) ", e.text)
    ]
    for at in range(count):
        start, names = chance.randrange(len(sentences)), ["".join(chance.choices("aeioulmnrstk", k=7)) for _ in "abc"]
        own = sentences[start : start + 6] + chance.sample(sentences, 15)
        body = "\n\n".join(f"{' '.join(own[first : first + 3])} {chance.choice(names)}." for first in range(0, 21, 3))
        (path := folder / f"{at // 500}/{at}.md").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"---\ntype: Note\ntitle: {' '.join(names)}\n---\n\n{body}\n")


def beside(what, own, other, most=None, shown=()):
    goal = target(f"{most} times", own <= most * other) if most else ""
    ours, peers = shown or (took(own), took(other))
    return Figure(what, f"{ours}; {own / other:.2f} times", peers, goal)


def answered(ask, questions):
    gc.collect()  # so that neither pays for what the other has left
    return [clocked(ask, each["question"]) for each in questions]


def on_archive(folder, questions, question_times, indexing_times=None, called=""):
    time.sleep(0.1)  # a file that has only just changed is not trusted to the cache
    snapshot, indexing = clocked(Snapshot, folder)
    peer, peers_indexing = clocked(Peer, snapshot)
    rounds = [
        [answered(ask, questions) for ask in (Search(Snapshot(folder), Options()).ask, peer.best)] for _ in range(3)
    ]
    own, other = ([seconds for each in side for _, seconds in each] for side in zip(*rounds, strict=True))
    waits = [f"{took(mean(each))}, p95 {took(quantiles(each, n=20)[18])}" for each in (own, other)]
    yield beside(
        f"{len(snapshot.profiles):,} documents{called}: a question", mean(own), mean(other), question_times, waits
    )
    yield beside("The first indexing", indexing, peers_indexing, indexing_times)
    with (folder / f"{next(iter(snapshot.profiles))}.md").open("a") as file:
        file.write("\nOne more line.\n")
    changed, again = clocked(Snapshot, folder)
    yield Figure(
        "Opening after one file changed", took(again), "", target("only it is indexed", len(changed.indexed) == 1)
    )
    answers = zip(questions, *rounds[0], strict=True)
    rows = [(each["gold"], own["excerpts"], other) for each, (own, _), (other, _) in answers]
    kept = [
        (own[0]["document"] in gold, other in gold)
        for gold, own, other in rows
        if gold and own and gold[0] in snapshot.profiles
    ]
    if kept:
        own, other = map(mean, zip(*kept, strict=True))
        print(f"hit@1 on the {len(kept)} questions kept: {own:.3f}, and {other:.3f} for bm25s")


def figures(given):
    questions = [json.loads(line) for line in given.questions.read_text("utf-8").splitlines()]
    small, large = shutil.copytree(given.archive, given.folder / "given"), given.folder / "large"
    yield from on_archive(small, questions, 4, called=f" of `{given.archive.parent.name}`")
    enlarge(Snapshot(given.archive), large, 50_000)
    yield from on_archive(large, questions, 1, 2)
    commands = ([*LIQUET, "archive", "search", each, questions[0]["question"]] for each in (large, small))
    whole = [each.seconds for each in in_turns(*commands, rounds=9)]
    yield beside("The whole command on 50,000, against that on the smaller", *whole, 1.5)
