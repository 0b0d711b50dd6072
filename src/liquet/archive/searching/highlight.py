"""Where a passage has the question's words."""

from collections.abc import Iterator

from liquet.archive.indexing.terms import WORD, is_unspaced, parts_of, terms_of, words_of
from liquet.archive.searching.question import Question


def pieces(text: str, question: Question, language: str) -> Iterator[tuple[str, bool]]:
    """All of the text, in order, each piece with whether it matches."""
    at = 0
    for start, end in _matches(text, question, language):
        yield from ((text[at:start], False), (text[max(at, start) : end], True))
        at = end
    yield text[at:], False


def _matches(text: str, question: Question, language: str) -> Iterator[tuple[int, int]]:
    wanted, unspaced = question.terms.keys(), tuple(each.word for each in question.asks if is_unspaced(each.word))
    for word in WORD.finditer(text):
        if is_unspaced(word[0]):
            for at in range(*word.span()):
                yield from [(at, at + len(each)) for each in unspaced if text.startswith(each, at)][:1]
        elif any(not wanted.isdisjoint((each, *parts_of(each))) for each in terms_of(words_of(word[0]), language)):
            yield word.span()
