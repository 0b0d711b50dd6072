"""A paragraph's address, which depends on its words alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

ANCHOR = r"p-[0-9a-f]{6}(?:-[0-9]+)?"
_BASIS, _PRIME = 0x811C9DC5, 0x01000193
_FEW = 64


class Paragraph(NamedTuple):
    anchor: str
    text: str  # plain, with a line for each item of a list or row of a table
    kind: str  # paragraph, list, table, quote or code
    headings: tuple[str, ...]  # that it stands under
    parts: tuple[str, ...] = ()  # the anchors of its items, or of the whole list that it opens
    lines: tuple[str, ...] = ()  # the anchor of each line, where it is a numbered list of several
    numbers: tuple[tuple[int, str], ...] = ()  # that its text lacks, since Markdown keeps them: each after its line
    below: tuple[tuple[int, str], ...] = ()  # the headings since the paragraph before, each after its level
    wrapped: tuple[str, ...] = ()  # lines of its source that open with a number, or a word and a number

    @property
    def aliases(self) -> tuple[str, ...]:
        """The other anchors that lead to it."""
        return self.parts + self.lines


def anchor_of(text: str) -> str:
    """32-bit FNV-1a over UTF-16 code units, as a browser's script would work it out."""
    digest = _BASIS
    for unit in memoryview(_units(text)).cast("H"):
        digest = (digest ^ unit) * _PRIME & 0xFFFFFFFF
    return _written(digest)


def anchors_of(texts: Sequence[str]) -> list[str]:
    """The same for many texts, a letter of each at a time. The longest few are worked out alone."""
    import numpy as np

    units = list(map(_units, texts))
    sizes = np.array([len(each) // 2 for each in units], np.int64)
    order = np.argsort(-sizes)[_FEW:]
    joined, starts = np.frombuffer(b"".join(units), np.uint16), (sizes.cumsum() - sizes)[order]
    digests = np.full(len(order), _BASIS, np.uint32)
    for at, count in enumerate(len(order) - np.bincount(sizes[order]).cumsum()):
        digests[:count] = (digests[:count] ^ joined[at:].take(starts[:count])) * _PRIME
    known = dict(zip(order.tolist(), digests.tolist(), strict=True))
    return [_written(known[at]) if at in known else anchor_of(text) for at, text in enumerate(texts)]


def with_anchors(paragraphs: Iterable[Paragraph], anchors: Iterator[str]) -> list[Paragraph]:
    """Each of a document's paragraphs takes the next anchor, with a number if one before it had the same."""
    seen, found = dict[str, int](), []
    for paragraph, anchor in zip(paragraphs, anchors, strict=False):
        count = seen[anchor] = seen.get(anchor, 0) + 1
        found.append(Paragraph(f"{anchor}-{count}" if count > 1 else anchor, *paragraph[1:]))
    return found


def without_repeat(anchor: str) -> str:
    return re.sub(r"(?<=^p-[0-9a-f]{6})-[0-9]+$", "", anchor)


def _units(text: str) -> bytes:
    return " ".join(text.split()).encode("utf-16", "surrogatepass")[2:]


def _written(digest: int) -> str:
    return f"p-{digest >> 8:06x}"
