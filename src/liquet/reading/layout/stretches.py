"""A document's sentences. A very long one is laid out a stretch at a time, and any stretch again when it is wanted."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from liquet.documents.document import Document
from liquet.reading.layout.blocks import Block, Grid
from liquet.reading.layout.instructions import under_instructions
from liquet.reading.layout.lines import Lines
from liquet.reading.layout.page import BEGINNING, Bookmark, Page
from liquet.reading.layout.period_table import with_lone_periods_placed
from liquet.reading.layout.sections import Section, sections_of
from liquet.reading.layout.sentences import Sentence, sentences_of

# In characters.
HELD_WHOLE = 100_000
STRETCH = 3_000  # about a page


@dataclass(eq=False)
class Stretch:
    first: int  # the number of its first sentence in the document
    sentences: list[Sentence]
    orders: set[int]  # those of its sentences that are under an order to the reviewer


class Layout:
    def __init__(
        self, document: Document, knows: Callable[[str], bool], more: Sequence[Block] = (), *, grids: bool = False
    ) -> None:
        """`more` blocks follow the document's own. Its `grids` are kept only on request."""
        self._document, self._lines, self._knows, self._more = document, Lines(document), knows, more
        self.is_whole = len(document.text) <= HELD_WHOLE or bool(more)
        self._length = math.inf if self.is_whole else STRETCH
        self._marks: list[Bookmark] = []
        self._firsts: list[int] = []
        self._in_use: WeakValueDictionary[int, Stretch] = WeakValueDictionary()
        self.grids: list[Grid] = []
        self.years: list[int] = []  # that head its columns of figures, the latest first
        self.count = self.outside_period_tables = 0  # sentences
        self._compares = False
        mark: Bookmark | None = BEGINNING
        while mark:
            self._marks.append(mark)
            self._firsts.append(self.count)
            page = self._page(mark)
            self.grids += page.grids if grids else ()
            self.years = sorted({*self.years, *(each.year for each in page.blocks if each.year)}, reverse=True)
            self._compares |= any(each.in_period_table and each.back for each in page.blocks)
            sentences, mark = self._sentences(page), page.rest
            self.count += len(sentences)
            self.outside_period_tables += sum(not each.block.in_period_table for each in sentences)
        self._whole = Stretch(0, sentences, under_instructions(sentences)) if self.is_whole else None

    @cached_property
    def sections(self) -> list[Section]:
        return sections_of(self._document.text, self._lines.starting_at(0))

    def stretch_at(self, sentence: int) -> Stretch:
        """The same object for as long as anything holds it, since blocks are told apart by identity."""
        number = bisect_right(self._firsts, sentence) - 1
        if not (stretch := self._whole or self._in_use.get(number)):
            sentences = self._sentences(self._page(self._marks[number]))
            stretch = self._in_use[number] = Stretch(self._firsts[number], sentences, under_instructions(sentences))
        return stretch

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_in_use": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _in_use=WeakValueDictionary())

    def _page(self, mark: Bookmark) -> Page:
        return Page(self._document, self._knows, self._lines, mark, self._length)

    def _sentences(self, page: Page) -> list[Sentence]:
        blocks = with_lone_periods_placed(page.blocks, self.years, compares=self._compares)
        return list(sentences_of([*blocks, *self._more]))
