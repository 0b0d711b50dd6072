"""A paragraph's address, which depends on its words alone."""

import re
from typing import NamedTuple

ANCHOR = r"p-[0-9a-f]{6}(?:-[0-9]+)?"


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
    digest = 0x811C9DC5
    for unit in memoryview(" ".join(text.split()).encode("utf-16", "surrogatepass")).cast("H")[1:]:
        digest = (digest ^ unit) * 0x01000193 & 0xFFFFFFFF
    return f"p-{digest >> 8:06x}"


def without_repeat(anchor: str) -> str:
    return re.sub(r"(?<=^p-[0-9a-f]{6})-[0-9]+$", "", anchor)
