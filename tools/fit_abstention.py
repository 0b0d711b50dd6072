"""Fit the weights with which search decides that nothing was found.

    python tools/fit_abstention.py --set ARCHIVE GOLD.jsonl... [--set ...] [--check]

Parts of each archive are searched too, so that the weights see many sizes, and questions whose document is gone.
With --check nothing is written. It measures every third question of each file, which is kept for that alone: with
weights fitted to the other questions, and with weights fitted to the other archives.
"""

import argparse
import json
import os
import random
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from liquet.archive.searching import abstention
from liquet.archive.searching.question import may_cite, read_questions, understand
from liquet.archive.searching.ranking import rank
from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot

ROOT = Path(__file__).parents[1]
KINDS = ("short", "story")
FOLDS = 5
KEPT = {"short": 0.932, "story": 0.89}  # of questions that have an answer
EVASIVE = {"family", "home", "money", "work"}  # stories that avoid their page's words, so that search often misses it
STYLES = dict.fromkeys(EVASIVE, "evasive stories") | {"plain": "plain stories"}
PROBED = "cases/archives/guidance/archive"
PROBES = [
    "How long is a Debt Pause in Kelbury?",
    "renewing an expiered pasport",
    "Can I keep bees on an allotment?",
    "My father died in May and left a bungalow, some savings and an old van. My sister lives abroad, and the bank "
    "will not talk to either of us. Do we need probate before we sell the bungalow?",
]


class Row(NamedTuple):
    """One question, put to one part of an archive."""

    archive: str
    file: str
    part: str
    search: Search
    text: str
    gold: list[str]  # what the part has of it
    kind: str
    is_held_back: bool
    has_page: bool  # in the whole archive
    measures: dict[str, float] | None  # None where nothing matches

    @property
    def is_large(self):
        return self.part != "small"


def measured(snapshot, text, kind):
    question = understand(text, snapshot.index, snapshot.languages)
    matches = rank(snapshot, question, None)
    return abstention.measures(kind, question, matches, snapshot.index) if matches else None


def parts_of(folder):
    """Each document is missing from one of the large parts. They are of one size, so size tells nothing."""
    files = sorted(folder.rglob("*.md"))
    random.Random(0).shuffle(files)
    parts = [("large", [e for at, e in enumerate(files) if at % FOLDS != fold]) for fold in range(FOLDS)]
    small = [("small", files[: len(files) * 3 // 10]), ("small", files[-max(3, len(files) // 10) :])]
    for name, some in [("whole", files), *parts, *small]:
        with tempfile.TemporaryDirectory() as part:
            for file in some:
                (copy := Path(part, file.relative_to(folder))).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, copy)
            yield name, Search(Snapshot(Path(part)), Options())


def rows_of(folder, golds):
    archive = folder.as_posix().removesuffix("/archive").split("/")[-1]
    questions = [(path.stem, at, each) for path in golds for at, each in enumerate(read_questions(path))]
    for part, search in parts_of(folder):
        snapshot = search.snapshot
        for file, at, each in questions:
            text, gold = each["question"], [name for name in each["gold"] if name in snapshot.profiles]
            is_story = abstention.story_share(understand(text, snapshot.index, snapshot.languages)) > 0.5
            if each["gold"] and not (gold or each.get("evidence") or is_story):
                continue  # with no evidence to say otherwise, another page may answer it as well
            if not (may_cite(text) and search.ranked(text).lookup):  # a citation has its confidence from elsewhere
                kind, marks = KINDS[is_story], (at % 3 == 2, bool(each["gold"]))
                yield Row(archive, file, part, search, text, gold, kind, *marks, measured(snapshot, text, kind))


def fit(rows, kind):
    """Each file counts alike, with an answer and without. Evasive stories count little, or length would decide."""
    rows = [each for each in rows if each.kind == kind and each.measures and each.part != "whole"]
    rows = [each for each in rows if each.has_page or kind == "short"]  # a story on another subject is too easy
    groups = [(each.archive, each.file, each.is_large, bool(each.gold)) for each in rows]
    sizes, names = Counter(groups), [name for name in rows[0].measures if name != "base"]
    shares = [(1 if e.is_large else 0.3) * (0.02 if e.file in EVASIVE else 1) for e in rows]
    counts = [200 * share / max(sizes[group], 200) for share, group in zip(shares, groups, strict=True)]
    table = np.array([[each.measures[name] for name in names] for each in rows])
    [weights] = LogisticRegression(C=3, max_iter=1000).fit(table, [bool(each.gold) for each in rows], counts).coef_
    usual = [bool(each.gold) and each.is_large and each.file not in EVASIVE for each in rows]
    cut = np.quantile(table[usual] @ weights, 1 - KEPT[kind])
    return dict(zip(names, weights.round(3).tolist(), strict=True)) | {"base": round(-float(cut), 3)}


def fitted(rows):
    return {kind: fit(rows, kind) for kind in KINDS}


def report(rows, weights):
    """Each question is put to the whole archive, and to the part that lacks its page."""
    outcomes = defaultdict(lambda: defaultdict(list))
    with patch.object(abstention, "weights", lambda: weights):
        for each in rows:
            is_removed = each.part == "large" and each.has_page and not each.gold
            if is_removed or each.part == "whole":
                words = "refused without its page" if is_removed else "kept" if each.gold else "refused"
                is_kept = each.search.ranked(each.text).confidence >= 0
                outcomes[each.archive, STYLES.get(each.file, "short")][words].append(is_kept == bool(each.gold))
    for name, own in outcomes.items():
        print(" ", *name, *(f"{words} {np.mean(e):.3f} of {len(e)}" for words, e in sorted(own.items())), sep="  ")


def check(rows):
    known, held_back = ([each for each in rows if each.is_held_back == wanted] for wanted in (False, True))
    print("Fitted to the other questions")
    report(held_back, weights := fitted(known))
    print("Short questions, fitted to the other archives")
    for archive in dict.fromkeys(each.archive for each in rows):
        short = fit([each for each in known if each.archive != archive], "short")
        report([e for e in held_back if e.archive == archive and e.file not in STYLES], weights | {"short": short})


def write(rows):
    """With what was measured for a few questions, by which a test tells that the weights are out of date."""
    snapshot = Snapshot(ROOT / PROBED)
    values = {text: {kind: measured(snapshot, text, kind) for kind in KINDS} for text in PROBES}
    written = json.dumps({"weights": fitted(rows), "probes": {"archive": PROBED, "measures": values}})
    rounded = json.loads(written, parse_float=lambda each: round(float(each), 4))
    abstention.WEIGHTS.write_text(json.dumps(rounded, indent=1) + "\n")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--set", dest="sets", action="append", nargs="+", type=Path, required=True)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    os.environ["LIQUET_CACHE"] = "off"
    with patch.object(abstention, "confidence", lambda *_: 0):  # the old weights may not suit today's measures
        rows = [row for folder, *golds in options.sets for row in rows_of(folder, golds)]
    (check if options.check else write)(rows)


if __name__ == "__main__":
    main()
