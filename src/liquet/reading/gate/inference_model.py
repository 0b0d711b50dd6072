"""Any three-way inference model as an adviser. It was not trained or calibrated for the gate, so it only suggests."""

import math
from collections.abc import Callable, Sequence

from liquet.models.hub import fetch
from liquet.reading.candidates import Candidate
from liquet.reading.checker_statements import choice_words, statement_of
from liquet.reading.gate.parsed import ParsedCandidate
from liquet.reading.gate.values import ReadValue


def adviser(model: str) -> Callable[[Sequence[ParsedCandidate]], list[float]]:
    fetch(model)  # before the seconds that importing PyTorch takes
    from liquet.models.encoders import entailer

    loaded = entailer(model)

    def chances(asked: Sequence[ParsedCandidate]) -> list[float]:
        worded = [_worded(each.candidate, each.read) for each in asked]
        answers = loaded.infer([(passage, statement) for passage, statement, _ in worded])
        return [math.exp(answer[0 if affirms else 2]) for answer, (_, _, affirms) in zip(answers, worded, strict=True)]

    return chances


def _worded(candidate: Candidate, read: ReadValue) -> tuple[str, str, bool]:
    fact, passage = candidate.fact, candidate.passage
    chosen = " or ".join(choice_words(fact, key) for key in fact.values if key in read.possible)
    value = passage.text[slice(*read.span)] if read.span else chosen
    return passage.sentence.shown.text, statement_of(fact, value), bool(value) or read.possible[0] is True
