"""A document as the index keeps it."""

import marshal
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from liquet.archive.files.anchors import Paragraph

_WINDOW_WORDS = 60


class Entry(NamedTuple):
    """A place counts the words that are not stop words. A window is a few paragraphs, with the title in front."""

    windows: list[int]  # the place where each starts, and where the last ends
    spans: list[tuple[int, int]]  # of each paragraph
    title: list[str]  # its terms, without stop words
    packed: list[bytes]  # each paragraph, since a search shows few
    packed_counts: bytes

    def counts(self) -> dict[str, int]:
        """How often it has each stem."""
        counts: dict[str, int] = marshal.loads(self.packed_counts)
        return counts

    @property
    def paragraphs(self) -> list[Paragraph]:
        return self.paragraphs_at(range(len(self.packed)))

    def paragraphs_at(self, places: Iterable[int]) -> list[Paragraph]:
        return [Paragraph._make(marshal.loads(self.packed[at])) for at in places]


def grouped(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    group, size = list[Paragraph](), 0
    for each in paragraphs:
        if size >= _WINDOW_WORDS or (size >= _WINDOW_WORDS / 2 and each.headings != group[-1].headings):
            yield group
            group, size = [], 0
        group.append(each)
        size += max(len(each.text.split()), len(each.text) // 8)  # some scripts have no spaces
    if group:
        yield group
