"""Proposes the passages in which the checker's search found a fact, in whatever words."""

from collections.abc import Iterator

import numpy as np

from liquet.logic.facts import Fact
from liquet.logic.possible import NONE, Possible
from liquet.models.checker.inputs import NO, YES, odds
from liquet.reading.candidates import Candidate
from liquet.reading.checker_search import CheckerSearch, Mention
from liquet.reading.layout.excerpt import Span
from liquet.reading.parsing.figures import NOUGHT, could_give
from liquet.reading.parsing.identifiers import find_identifiers, is_findable

BY = "meaning"
_MOST = 3  # passages for one fact
_WORTH_A_LOOK, _ANOTHER = -3.5, -2.0  # log odds, for the best passage and for the others


def propose(search: CheckerSearch) -> Iterator[Candidate]:
    for fact, mentions in search.mentions.items():
        ranked = sorted(mentions.values(), key=lambda each: -each.settles)[: _MOST * (4 if fact.type == "set" else 1)]
        settling = [each for at, each in enumerate(ranked) if each.settles > (_ANOTHER if at else _WORTH_A_LOOK)]
        for mention in settling or [each for each in ranked[:1] if each.bears > 0]:
            focus, strength = _marked(mention, mention.inside), float(1 / (1 + np.exp(-mention.settles)))
            for value, span in list(_values(fact, mention, alone=len(settling) < 2)) or [((), None)]:
                yield Candidate(fact, mention.passage, BY, value, span, focus, strength)


def _values(fact: Fact, mention: Mention, *, alone: bool) -> Iterator[tuple[Possible, Span | None]]:
    """The verdicts are about the whole piece. So where several passages speak, any of them may say the other thing."""
    if fact.type == "choice":
        ranked = sorted(fact.values, key=lambda key: -odds(mention.verdicts[key], YES))
        close = [key for key in ranked[1:2] if odds(mention.verdicts[key], YES) > (_ANOTHER if alone else -5)]
        yield from (((key,), None) for key in [ranked[0], *close])
        return
    yes, no = (odds(mention.verdicts[None], each) for each in (YES, NO))
    if fact.type == "boolean":
        yield from [((True,), None), ((False,), None)] if not alone or abs(yes - no) < 6 else [((yes > no,), None)]
        return
    spans = sorted(_spans(fact, mention), key=lambda span: -mention.value_at(span))
    if fact.type in ("number", "text") and no > _ANOTHER:
        yield NOUGHT if fact.type == "number" else (NONE,), None
    if yes > no - 2 or not alone:
        yield from (((), span) for at, span in enumerate(spans[:2]) if mention.value_at(span) > (-1 if at else -5))


def _spans(fact: Fact, mention: Mention) -> list[Span]:
    passage = mention.passage
    if fact.type in ("number", "date"):
        return [(each.start, each.end) for each in passage.figures if could_give(each, fact)]
    if not is_findable(fact):
        return [span] if fact.type == "text" and (span := _marked(mention, mention.value, one_run=True)) else []
    if fact.type == "set" and passage.text and find_identifiers(fact, passage.label.text):
        return [(0, len(passage.text))]
    spans = [(each.start, each.end) for each in passage.identifiers(fact)]
    return [(spans[0][0], spans[-1][1])] if spans and fact.type == "set" else spans


def _marked(mention: Mention, scores: np.ndarray, *, one_run: bool = False) -> Span | None:
    size = len(mention.passage.text)
    marked = [at for at, (start, end) in enumerate(mention.spans) if scores[at] > 0 and end > 0 and start < size]
    if not marked or (one_run and marked[-1] - marked[0] >= len(marked)):
        return None
    return max(0, mention.spans[marked[0]][0]), min(size, mention.spans[marked[-1]][1])
