"""Whether passages answer a question, or only share its subject. The checker reads them."""

from collections.abc import Iterator, Sequence

import numpy as np

from liquet.archive.indexing.languages import ENGLISH, detect
from liquet.archive.indexing.terms import words_of
from liquet.archive.searching.abstention import SURE, story_share
from liquet.archive.searching.question import Question, asked_in
from liquet.archive.searching.ranking import Match, best_paragraphs
from liquet.models.checker.inputs import ROLES, UNSETTLED, odds, search_row
from liquet.models.checker.runtime import Checker

_PIECE, _MOST_PIECES = 400, 3  # tokens that are read at once, and how many such
_CLOSE = 0.8  # of the best score
_SETTLED, _MATCHED = 0.5, 0.25  # weights, against 1 for how much the passages bear on the question
_BEARS = ROLES.index("bears")


def answer_confidence(
    checker: Checker, text: str, question: Question, matches: Sequence[Match], confidence: float
) -> float:
    """It is never below 0: the passages are still about the subject. What the checker cannot read is left as it is."""
    if not matches or matches[0].profile.language != ENGLISH or detect(words_of(text)) != ENGLISH:
        return confidence
    if story_share(question) > 0.5:  # what is asked leans on the story, and the checker does no better than the words
        return confidence
    asked = (asked_in(text) or text).strip().rstrip("?.")
    # The checker was trained on statements, so the question comes with each kind of answer, as a schedule's does.
    statements = [checker.words(f"{asked}? {answer}.") for answer in ("something", "Yes")]
    scores = []
    for piece in _pieces(checker, question, matches):
        [read] = checker.run([search_row(piece, statements)])
        bears = np.logaddexp.reduce(read.roles[:, 1 : 1 + len(piece), _BEARS], axis=1).mean()
        settled = -np.mean([odds(each, UNSETTLED) for each in read.verdicts[1:]])
        scores.append(float(bears + _SETTLED * settled) + _MATCHED * confidence)
        if scores[-1] >= SURE:
            break
    return max(0, *scores) if scores else confidence


def _pieces(checker: Checker, question: Question, matches: Sequence[Match]) -> Iterator[list[int]]:
    """The best paragraphs of each document that comes close to the best. A long one takes several pieces."""
    close = (each for each in matches[:_MOST_PIECES] if each.score >= _CLOSE * matches[0].score)
    for found in close:
        if texts := [each.text for each in best_paragraphs(found, question)]:
            title, best, rest = (
                checker.words(e).ids for e in (f"{found.profile.title}.", texts[0], " ".join(texts[1:]))
            )
            ids = best + rest
            for start in range(0, min(len(best), _MOST_PIECES * _PIECE), _PIECE):
                yield title[:_PIECE] + ids[start : start + _PIECE]
