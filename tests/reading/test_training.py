"""The checker's corpus, and the examples that are made from it."""

import json
from random import Random
from statistics import median

import pytest
from corpus import read_trades

CHECKERS_SCORES = "check", "search", "settles", "value", "weakest", "rival", "corrected"


def trades(root, folder):
    problems = []
    found = [each for file in (root / "training/corpus" / folder).iterdir() for each in read_trades(file, problems)]
    assert problems == []
    return found


def test_the_corpus_is_well_formed_and_no_measured_trade_is_trained_on(root):
    fit, tune, unseen = ({each.name for each in trades(root, folder)} for folder in ("fit", "tune", "unseen"))
    assert (fit & tune, (fit | tune) & unseen) == (set(), set())


@pytest.mark.parametrize(
    ("marked", "verdicts"),
    [("[[insured=no|She is not covered]].", {0}), ("[[insured~other|The trailer is insured]].", {2})],
)
def test_a_label_becomes_a_check_and_a_search(local, tmp_path, marked, verdicts):
    from examples import Lesson
    from liquet.models.checker import base
    from liquet.models.checker.inputs import Words

    (tmp_path / "a.txt").write_text(
        f"# trade: boats\ninsured | boolean | Insured | The boat is insured. |\n=== short\n{marked}"
    )
    [trade] = read_trades(tmp_path / "a.txt", [])
    lesson = Lesson(trade, trade.texts[0], Words(base.base_folder() / base.TOKENIZER), Random(0))
    assert {each.verdict for each in lesson.checks()} == set(lesson.search([]).verdicts) == verdicts


def test_the_shipped_calibration_was_fitted_to_todays_features(local):
    """Run training/calibrate.py if this fails. The checker's own scores differ a little between processors."""
    from calibrate import PROBE, probe

    from liquet.models.checker import base

    then, now = json.loads((base.SHIPPED / PROBE).read_text()), probe(base.SHIPPED)
    weights, both = json.loads((base.SHIPPED / base.CALIBRATION).read_text())["weights"], now.keys() & then["features"]
    assert then["weights"] == weights
    assert len(both) >= 0.8 * max(len(now), len(then["features"])) > 8
    assert all(now[each].keys() == weights.keys() for each in both)
    for name in weights:
        moved = [abs(now[each][name] - then["features"][each][name]) for each in both]
        is_the_checkers = name.startswith("seems_") or name in CHECKERS_SCORES
        assert median(moved) < 0.3 if is_the_checkers else max(moved) == 0, name
