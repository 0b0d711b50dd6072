"""A paragraph's address, which depends on its words alone."""

import re
from typing import NamedTuple

ANCHOR = r"p-[0-9a-f]{6}(?:-[0-9]+)?"


class Paragraph(NamedTuple):
    anchor: str
    text: str  # plain, with a line for each item of a list or row of a table
    kind: str  # paragraph, list, table, quote or code
    headings: tuple[str, ...]  # that it stands under
    aliases: tuple[str, ...] = ()  # the anchors of its items, or of the whole list that it opens


def anchor_of(text: str) -> str:
    """32-bit FNV-1a over UTF-16 code units, as a browser's script would work it out."""
    digest = 0x811C9DC5
    for unit in memoryview(" ".join(text.split()).encode("utf-16", "surrogatepass")).cast("H")[1:]:
        digest = (digest ^ unit) * 0x01000193 & 0xFFFFFFFF
    return f"p-{digest >> 8:06x}"


def without_repeat(anchor: str) -> str:
    return re.sub(r"(?<=^p-[0-9a-f]{6})-[0-9]+$", "", anchor)
