"""Fit the weights with which search decides that nothing was found.

    python tools/fit_abstention.py --set ARCHIVE GOLD.jsonl... [--set ...] [--check]

Parts of each archive are searched too, so that the weights see many sizes, and questions whose document is gone.
With --check nothing is written, and every figure is cross-validated.
"""

import argparse
import json
import os
import random
import shutil
import tempfile
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from liquet.archive import abstention
from liquet.archive.question import understand
from liquet.archive.ranking import rank
from liquet.archive.shelf import Shelf

OF_THREE = ["letters", "words", "repeated", "title", "own_words"]
MEASURES = {
    "short": ["letters", "names", "gap", "vocabulary", *(f"best_{each}" for each in OF_THREE)],
    "story": ["letters", "title", "gap", "size"],
}
SHARES = [1, 0.8, 0.8, 0.8, 0.6, 0.6, 0.3, 0.1, 0.1]
NO_MATCH = dict.fromkeys(["window", *MEASURES["short"], *MEASURES["story"]], 0) | {"vocabulary": 8}
FOLDS = 3
KEPT = 0.928  # of short questions that have an answer
REFUSED = 0.42  # of stories that have none


def searched(folder, golds, seed, share):
    files = sorted(folder.rglob("*.md"))
    questions = [json.loads(line) for path in golds for line in path.open()]
    with tempfile.TemporaryDirectory() as part:
        for file in random.Random(seed).sample(files, round(share * len(files))):
            (copy := Path(part, file.relative_to(folder))).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
        shelf = Shelf(Path(part))
    for at, each in enumerate(questions):
        question = understand(each["question"], shelf.index, shelf.languages)
        answered, story = any(name in shelf.cards for name in each["gold"]), abstention.story_share(question)
        if each["gold"] and not (answered or each.get("evidence") or story > 0.5):
            continue  # with no evidence to say otherwise, another page may answer it as well
        matches = rank(shelf, question, None)
        yield (abstention.measures(question, matches, shelf.index) if matches else NO_MATCH) | {
            "set": folder.as_posix().removesuffix("/archive").split("/")[-1] + ", stories" * (story > 0.5),
            "share": share,
            "fold": at % FOLDS,
            "story": story,
            "answered": answered,
            "listed": any(found.card.id in each["gold"] for found in matches[:8]),
        }


def fit(rows, kind, among):
    among = among & ((rows["story"] > 0.5) == (kind == "story"))
    table, answered = np.column_stack([rows[name] for name in MEASURES[kind]]), rows["answered"]
    weights = np.zeros(len(table))
    for key in set(zip(rows["set"][among], rows["share"][among], answered[among], strict=True)):
        group = among & (rows["set"] == key[0]) & (rows["share"] == key[1]) & (answered == key[2])
        weights[group] = (1 if key[1] > 0.5 else 0.4) * 200 / max(group.sum(), 150)
    model = LogisticRegression(max_iter=1000).fit(table[among], answered[among], weights[among])
    scores, large = table @ model.coef_[0], among & (rows["share"] > 0.5)
    cut = np.quantile(scores[large & (answered == (kind == "short"))], 1 - KEPT if kind == "short" else REFUSED)
    return dict(zip(MEASURES[kind], model.coef_[0].round(3).tolist(), strict=True)) | {"base": round(-float(cut), 3)}


def weighed(rows, among):
    fitted = {kind: fit(rows, kind, among) for kind in MEASURES}
    short, story = (sum(w * rows.get(name, 1) for name, w in fitted[kind].items()) for kind in MEASURES)
    return fitted, (1 - rows["story"]) * short + rows["story"] * story + 100 * (rows["window"] > 0.999)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--set", dest="sets", action="append", nargs="+", type=Path, required=True)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    os.environ["LIQUET_CACHE"] = "off"
    parts = [(folder, golds, *part) for folder, *golds in options.sets for part in enumerate(SHARES)]
    found = [row for part in parts for row in searched(*part)]
    rows = {name: np.array([row[name] for row in found]) for name in set.intersection(*map(set, found))}
    if not options.check:
        abstention.WEIGHTS.write_text(json.dumps(weighed(rows, rows["fold"] >= 0)[0], indent=1) + "\n")
        return
    kept = sum((weighed(rows, rows["fold"] != fold)[1] >= 0) * (rows["fold"] == fold) for fold in range(FOLDS))
    for name, share in dict.fromkeys((e["set"], e["share"]) for e in found if e["share"] >= 0.8):
        part, said = (rows["set"] == name) & (rows["share"] == share), []
        for words, right, among in (
            ("kept", kept, rows["answered"]),
            ("kept where the list has it", kept, rows["listed"]),
            ("refused", 1 - kept, ~rows["answered"]),
        ):
            said.append(f"{words} {right[part & among].sum() / max(1, (part & among).sum()):.3f}")
        print(f"{name}, {share:.0%} of the archive: {', '.join(said)}")


if __name__ == "__main__":
    main()
