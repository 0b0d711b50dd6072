"""Fits the chance that a checked value is right: python training/calibrate.py FOLDER CASE_SET...

Give it case sets that the checker was not trained on. Until this has run, the checker in FOLDER only suggests.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from liquet.documents.load import load_dossier
from liquet.documents.quotes import places_of
from liquet.evaluation.case_set import Case, agrees, in_key_notation, load_case_set
from liquet.models.checker.base import CALIBRATION
from liquet.reading.readers.choose import ReaderChoice, offline_reader
from liquet.reading.rulings import Ruling
from liquet.values.convention import UNKNOWN

SURE = 0.92
PROBE = "probe.json"
PROBED = Path(__file__).parents[1] / "cases/tuning/home-kitchens"


def probe(folder: Path) -> dict[str, dict[str, float]]:
    """One dossier's features. A test fails if they move from those that the weights were fitted to."""
    case_set = load_case_set(PROBED)
    reader, _ = offline_reader(ReaderChoice("local", str(folder)), case_set.schedule, UNKNOWN)
    found = {}
    for fact, rulings in reader.find_candidates(load_dossier(case_set.cases[0].path)).rulings().items():
        for each in (each for each in rulings if each.scores):
            key = f"{fact.name} {each.candidate.passage.at} {each.possible and in_key_notation(each.possible)}"
            found[key] = {name: round(score, 2) for name, score in each.scores.items()}
    return found


def judged(case: Case, rulings: list[Ruling]) -> Iterator[tuple[dict[str, float], bool]]:
    """A right value from the wrong passage is left out: it is neither to be stated nor to be feared."""
    for ruling in {(each.candidate.passage, each.possible): each for each in rulings if each.scores}.values():
        name = ruling.candidate.fact.name
        if name in case.facts and len(ruling.possible) == 1 and ruling.candidate.fact.type != "set":
            wanted, quote = case.facts[name], ruling.candidate.passage.evidence()
            sides = wanted["conflict"] if isinstance(wanted, dict) and "conflict" in wanted else [wanted]
            is_right = any(agrees(in_key_notation(ruling.possible), each) for each in sides)
            text = ruling.candidate.passage.source.document.text
            places = (place for each in case.evidence.get(name, []) for place in places_of(each, text))
            if not is_right or any(start < quote.end and quote.start < end for start, end in places):
                yield dict(ruling.scores), is_right


def calibrate(folder: Path, case_sets: list[Path]) -> None:
    examples = []
    for case_set in map(load_case_set, case_sets):
        reader, _ = offline_reader(ReaderChoice("local", str(folder)), case_set.schedule, UNKNOWN)
        for case in case_set.cases:
            for rulings in reader.find_candidates(load_dossier(case.path)).rulings().values():
                examples += judged(case, rulings)
    names = list(examples[0][0])
    table, right = (
        np.array([[each[name] for name in names] for each, _ in examples]),
        np.array([e for _, e in examples]),
    )
    model = LogisticRegression(fit_intercept=False).fit(table, right)
    weights = dict(zip(names, model.coef_[0].round(3).tolist(), strict=True))
    written = {"sha256": reader.checker.digest, "sure": SURE, "weights": weights}
    (folder / CALIBRATION).write_text(json.dumps(written, indent=1) + "\n")
    (folder / PROBE).write_text(json.dumps({"weights": weights, "features": probe(folder)}) + "\n")
    chances = model.predict_proba(table)[:, 1]
    print(f"Of {right.sum()} right and {(~right).sum()} wrong values, with {weights}:")
    for bar in (0.5, 0.8, SURE, 0.95, 0.97, 0.99):
        print(f"  at {bar}, {right[chances >= bar].sum()} right and {(~right)[chances >= bar].sum()} wrong pass")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("case_sets", type=Path, nargs="+")
    calibrate(**vars(parser.parse_args()))
