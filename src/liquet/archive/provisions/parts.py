"""Where each part of a long law stands in the whole, which the part alone could not tell."""

from collections.abc import Iterator, Sequence

from liquet.archive.files.markdown import read_body
from liquet.archive.files.page import Page
from liquet.archive.provisions.links import Text
from liquet.archive.provisions.outline import outline


def labels_above(page: Page, bodies: Sequence[str]) -> Iterator[list[str]]:
    """For each body that the page was divided into. A PDF's headings have no levels, so only the numbering tells."""
    holders, at = Text(outline(page.profile, page.paragraphs)).in_paragraph, 0
    for body in bodies:
        count = len(read_body(body).paragraphs)
        first = [node for each in page.paragraphs[at : at + min(1, count)] for node in holders.get(each.anchor, [])]
        yield [each.opening for node in first[:1] for each in node.upward() if each.opening][::-1]
        at += count
