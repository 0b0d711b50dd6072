"""What a format's reader makes of one file: its text so far, what it could not read, and the files inside it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from liquet import limits
from liquet.documents.appearance import BLACKED, BLOT, END, UNSEEN
from liquet.documents.document import Cell, Document, Facsimile, Field, Kind, PageGeometry, Region, Table, Tag
from liquet.documents.encoding import without_controls
from liquet.errors import LiquetError

_MARKED = re.compile(f"(?:[{UNSEEN}{BLACKED}][^{END}]*{END}?)+")
_WITHOUT_MARKS = dict.fromkeys(map(ord, UNSEEN + BLACKED + END))


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    inline: bool = False  # set into the page, and so perhaps only a logo
    draft: "Draft | None" = None  # already read, where it has no bytes of its own
    content_id: str = ""  # by which a message's markup shows it
    in_signature: bool = False  # of a message, or else called a logo


class Shown(NamedTuple):
    """Where a message's markup shows a picture."""

    at: int
    width: int  # in pixels, or 0 if it does not say
    name: str


@dataclass(slots=True)
class Draft:
    regions: list[Region] = field(default_factory=list)
    unread: list[tuple[str, int | None]] = field(default_factory=list)  # reasons, with their pages
    page_starts: list[int] = field(default_factory=list)
    faces: list[PageGeometry] = field(default_factory=list)
    most: int = limits.CHARACTERS
    attachments: list[Attachment] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    unseen: list[str] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)  # what only a message's other form says
    pictures: dict[str, Shown] = field(default_factory=dict)  # by content id
    keeps_cells: bool = True  # a register's would cost memory, and no reader is shown it
    _tables: list[list[tuple[Cell, ...]]] = field(default_factory=list)
    _headers: Counter[int] = field(default_factory=Counter)  # by table
    _pieces: list[str] = field(default_factory=list)  # a StringIO would take four bytes for each letter
    _length: int = 0
    _gap: bool = False

    @property
    def text(self) -> str:
        self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    @property
    def has_words(self) -> bool:
        return not all(each.isspace() for each in self._pieces if each)

    def write(self, text: str, regions: Iterable[Region] = ()) -> None:
        """Add text as it is. Its regions count from its own start."""
        if text:
            start = self.next_offset()
            if start + len(text) > self.most:
                raise LiquetError(f"its text is longer than the limit of {self.most:,} characters")
            self._pieces.append("\n" * self._gap + text)
            self._length, self._gap = start + len(text), False
            self.regions += (Region(each.kind, start + each.start, start + each.end) for each in regions)

    def line(self, text: str, kind: Kind | None = None) -> None:
        [text] = self.seen([text])
        if text.strip():
            self.write(text + "\n", [Region(kind, 0, len(text))] if kind else ())

    def seen(self, texts: Sequence[str | None]) -> list[Any]:
        """The cells of one line, without the words that their looks hide."""
        if not any(each and END in each for each in texts):
            return list(texts)
        line = "\t".join(each or "" for each in texts)
        self.unseen.append(line.translate(_WITHOUT_MARKS))
        if BLACKED in line:
            self.note_covered()
        return [each and _MARKED.sub(lambda run: BLOT * (BLACKED in run[0]), each).strip(" ") for each in texts]

    def row(self, texts: Sequence[str | None], *, header: bool = False) -> None:
        """A row keeps its empty cells, so that a blank field differs from a heading. None is merged to its left."""
        if len(cells := self._cells(texts)) > 1:
            if not self._tables or self._tables[-1][-1][-1].end + 1 != cells[0].start:
                self._tables.append([])
            at = len(self._tables) - 1
            self._headers[at] += header and self._headers[at] == len(self._tables[at])
            self._tables[at].append(cells)

    def entry(self, label: str, value: str) -> None:
        if cells := self._cells([label, value]):
            self.fields.append(Field(*cells))

    def gap(self) -> None:
        """Put a blank line before whatever comes next."""
        self._gap = self._length > 0

    def paragraph(self, text: str, kind: Kind | None = None) -> None:
        self.gap()
        self.line(text, kind)
        self.gap()

    def start_page(self) -> None:
        """Many small strings take more memory than their letters do, so each page's become one."""
        self._pieces[len(self.page_starts) :] = ["".join(self._pieces[len(self.page_starts) :])]
        self.page_starts.append(self.next_offset())

    def note_covered(self) -> None:
        self.regions.append(Region(Kind.COVERED, at := self.next_offset(), at))

    def comment(self, words: str, by: str = "") -> None:
        """A reader's remark, which is shown and states nothing."""
        if words.strip():
            self.paragraph(f"Comment{by}: {' '.join(words.split())}", Kind.QUOTED)

    def leave_unread(self, reason: str | None, page: int | None = None) -> None:
        if reason and (reason, page) not in self.unread[-1:]:
            self.unread.append((reason, page))

    def document(self, name: str, data: bytes) -> Document:
        facsimile = Facsimile(data, tuple(self.faces)) if self.faces else None
        tables = tuple(Table(tuple(rows), self._headers[at]) for at, rows in enumerate(self._tables))
        text, digest = without_controls(self.text), sha256(data).hexdigest()
        parts = tables, tuple(self.fields), tuple(self.unseen), tuple(self.tags)
        return Document(name, digest, text, tuple(self.page_starts), tuple(self.regions), "", facsimile, *parts)

    @contextmanager
    def region(self, kind: Kind) -> Iterator[None]:
        start = self.next_offset()
        yield
        if self._length > start:
            self.regions.append(Region(kind, start, self._length))

    def next_offset(self) -> int:
        return self._length + self._gap

    def _cells(self, texts: Sequence[str | None]) -> tuple[Cell, ...]:
        texts = self.seen(texts)
        start, line, cells = self.next_offset(), "\t".join(each or "" for each in texts), []
        self.line(line)
        for text in texts if self.keeps_cells and line.strip() else ():
            cells.append(Cell(start, start + len(text or ""), text is None))
            start = cells[-1].end + 1
        return tuple(cells)
