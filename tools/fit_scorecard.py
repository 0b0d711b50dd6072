"""Fit the text reader's scorecard to the tuning cases.

python tools/fit_scorecard.py            write src/liquet/reading/text/scorecard.json
python tools/fit_scorecard.py --check    read each schedule's cases with weights fitted to the other schedules
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from liquet.documents.load import load_dossier
from liquet.evaluation.case_set import load_case_set
from liquet.reading.english.mood import Mood
from liquet.reading.text.reader import TextReader
from liquet.screening.notation import possible_to_json
from liquet.values.convention import UNKNOWN

ROOT = Path(__file__).parents[1]
SCORECARD = ROOT / "src/liquet/reading/text/scorecard.json"
OWN_SHARE = 0.6  # how far one card's weights may stray from those that all the cards share


def load_cases():
    for folder in sorted((ROOT / "cases/tuning").iterdir()):
        found = load_case_set(folder)
        yield found.schedule, [(load_dossier(each.path), each.key) for each in found.cases]


def is_right(possible, expected):
    keys = possible_to_json(possible)
    if isinstance(expected, dict) and "conflict" in expected:
        if "values" in keys:
            return all(is_right((each,), expected) for each in possible)
        return any(is_right(possible, each) for each in expected["conflict"])
    got = keys.get("value", keys.get("max") if keys.get("min") is None else {"min": keys["min"], "max": keys["max"]})
    if isinstance(expected, dict) and expected.get("min") is None:
        expected = expected.get("max")
    if isinstance(got, list) and isinstance(expected, list):
        return sorted(got) == sorted(expected)
    if isinstance(got, float) and isinstance(expected, int | float):
        return abs(got - expected) <= abs(expected) / 200
    return expected is not None and got == expected


def is_on_point(quote, passages):
    words = set(re.findall(r"\w+", quote.lower()))
    keys = [set(re.findall(r"\w+", passage.lower())) for passage in passages]
    return any(len(words & key) >= 0.6 * min(len(words), len(key)) for key in keys)


def examples(schedule, cases):
    reader = TextReader(schedule, UNKNOWN, cards=defaultdict(lambda: {"bias": 0}, {"": {}}))
    for dossier, key in cases:
        for document in dossier.documents:
            for claim in chain.from_iterable(reader.survey(document).claims.values()):
                if claim.card == "certain" or claim.mood:
                    continue
                expected, passages = key["facts"].get(claim.fact.name), key["evidence"].get(claim.fact.name, [])
                on_point = expected is not None and is_on_point(document.text[slice(*claim.quotes[0])], passages)
                if claim.card == "lead":
                    yield claim, on_point, 1
                elif claim.possible and claim.mood is not Mood.OPEN:
                    right = is_right(claim.possible, expected)
                    # The right value from the wrong passage is mostly luck, and sometimes a second statement.
                    yield claim, right and on_point, 0.1 if right and not on_point else 1


def fit(labelled):
    def row(claim):
        features = {name: float(value) for name, value in claim.features.items()} | {"bias": 3.0}
        own = {f"{claim.card}/{name}": value * OWN_SHARE for name, value in features.items()}
        return own | features

    claims, right, weights = zip(*labelled, strict=True)
    vectors = DictVectorizer(sparse=False)
    model = LogisticRegression(C=1.5, max_iter=5000, fit_intercept=False)
    model.fit(vectors.fit_transform(map(row, claims)), right, sample_weight=weights)
    fitted = defaultdict(float, zip(vectors.feature_names_, model.coef_[0], strict=True))
    names = defaultdict(lambda: {"bias"})
    for claim in claims:
        names[claim.card].update(claim.features)
    return {
        card: {
            name: round((fitted[name] + OWN_SHARE * fitted[f"{card}/{name}"]) * (3 if name == "bias" else 1), 2)
            for name in sorted(names[card])
        }
        for card in sorted(names)
    }


def outcome(finding, expected):
    if not finding.possible:
        silent = finding.status == "not_stated"
        return ("kept" if silent else "noise") if expected is None else ("silenced" if silent else "unclear")
    conflict = isinstance(expected, dict) and "conflict" in expected
    return (
        "right" if is_right(finding.possible, expected) and conflict == (finding.status == "conflicting") else "wrong"
    )


def fit_without(labelled, left_out):
    """A card that only the schedule left out has examples for is fitted to them all."""
    everything = fit([each for found in labelled.values() for each in found])
    return everything | fit([each for name, found in labelled.items() if name != left_out for each in found])


def tally(reading, key, counts, show):
    for name, finding in reading.findings.items():
        counts[result := outcome(finding, key["facts"].get(name))] += 1
        if result in show:
            got = possible_to_json(finding.possible) if finding.possible else finding.note or ""
            quotes = [each.quote[:130] for each in finding.evidence[:2]]
            print(
                result, key["dossier"], name, key["facts"].get(name), key["evidence"].get(name), got, quotes, sep="\t"
            )


def check(sets, labelled, show):
    total = Counter()
    for left_out in labelled:
        cards, counts = fit_without(labelled, left_out), Counter()
        for schedule, cases in sets:
            reader = TextReader(schedule, UNKNOWN, cards=cards)
            for dossier, key in cases if schedule.id == left_out else ():
                tally(reader.read(dossier), key, counts, show)
        report(left_out, counts)
        total += counts
    report("all", total)


def report(name, counts):
    stated = counts["right"] + counts["wrong"] + counts["unclear"] + counts["silenced"]
    print(
        f"{name:24} recall {counts['right'] / stated:.3f}"
        f"  precision {counts['right'] / (counts['right'] + counts['wrong']):.3f}"
        f"  false silence {counts['silenced'] / stated:.3f}"
        f"  silence kept {counts['kept'] / (counts['kept'] + counts['noise']):.3f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--show", nargs="*", default=[], choices=["wrong", "unclear", "silenced", "noise"])
    options = parser.parse_args()
    sets = list(load_cases())
    labelled = defaultdict(list)
    for schedule, cases in sets:
        labelled[schedule.id] += examples(schedule, cases)
    if options.check:
        check(sets, labelled, options.show)
    else:
        cards = fit([each for found in labelled.values() for each in found])
        SCORECARD.write_text(json.dumps(cards, indent=1) + "\n")


if __name__ == "__main__":
    main()
