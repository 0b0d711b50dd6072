"""What is struck out or commented out in the text itself, which says nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from liquet.documents.document import Document

_VOID = re.compile(
    r"(?is)~~(?!~)(?:[^~\n]|\n(?!\n)){1,5000}+~~|<!--.{0,20000}?(?:-->|\Z)|<(del|s|strike)\b[^<>]*>.{0,5000}?</\1>"
    r"|<(\w+) [^<>]{0,300}?(?:display: ?none|visibility: ?hidden|line-through|\bhidden\b)[^<>]*>.{0,5000}?</\2>"
    r"|(?m:^\[(?://|comment)\]: [^\n]*)|(?:\S\u0336 ?)++"
)
_MARKUP = re.compile(r"~~|<!--|-->|</?\w[^<>]*>|\u0336|^\[\S+\]: \S+ ")
_SIGNS = ("~~", "<", "]: ", "\u0336")


def as_seen(document: Document) -> Document:
    """With the same offsets. What is void becomes characters of no width, which an excerpt drops."""
    if not any(each in document.text for each in _SIGNS):
        return document
    return replace(document, text=_VOID.sub(lambda void: re.sub(r"[^\n\t]", "\u200b", void[0]), document.text))


def unseen_lines(document: Document) -> Iterator[str]:
    """Each line that has words which a person does not see, or sees struck out, as it would read with them."""
    yield from document.unseen
    text, done = document.text, 0
    for void in _VOID.finditer(text) if any(each in text for each in _SIGNS) else ():
        if void.end() > done:
            start, done = text.rfind("\n", 0, void.start()) + 1, text.find("\n", void.end()) % (len(text) + 1)
            yield _MARKUP.sub("", text[start:done])
