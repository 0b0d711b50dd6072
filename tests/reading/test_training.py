"""The checker's corpus, and the examples that are made from it."""

from random import Random

import pytest
from corpus import read_trades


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
