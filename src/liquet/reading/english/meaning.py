"""Whether two wordings of a question could be asking the same."""

from liquet.reading.english.tokens import tokenize
from liquet.reading.english.word_classes import is_negator

_DIRECTIONS = {
    **dict.fromkeys(("more", "greater", "over", "above", "exceed", "exceeds", "exceeding", "least", "after"), ">"),
    **dict.fromkeys(("less", "fewer", "under", "below", "most", "before"), "<"),
}


def denials_and_figures(wording: str) -> tuple[int, list[str]]:
    """Where these differ, an answer to one wording is no answer to the other. A figure comes with its side."""
    tokens = tokenize(wording)
    figures = [each.word for each in tokens if each.word.isdigit()]
    sides = [_DIRECTIONS[each.word] for each in tokens if figures and each.word in _DIRECTIONS]
    return sum(is_negator(each) or each.opposed for each in tokens), figures + sides
