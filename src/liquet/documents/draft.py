"""What a format's reader makes of one file: its text so far, what it could not read, and the files inside it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from io import StringIO

from liquet.documents import limits
from liquet.documents.document import Document, Face, Facsimile, Kind, Region
from liquet.documents.encoding import without_controls
from liquet.errors import LiquetError


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    inline: bool = False  # set into the page, and so perhaps only a logo
    draft: "Draft | None" = None  # already read, where it has no bytes of its own


@dataclass(slots=True)
class Draft:
    regions: list[Region] = field(default_factory=list)
    unread: list[tuple[str, int | None]] = field(default_factory=list)  # reasons, with their pages
    page_starts: list[int] = field(default_factory=list)
    faces: list[Face] = field(default_factory=list)
    most: int = limits.CHARACTERS
    attachments: list[Attachment] = field(default_factory=list)
    _text: StringIO = field(default_factory=StringIO)
    _gap: bool = False

    @property
    def text(self) -> str:
        return self._text.getvalue()

    def write(self, text: str, regions: Iterable[Region] = ()) -> None:
        """Add text as it is. Its regions count from its own start."""
        if text:
            start = self.next_offset()
            if start + len(text) > self.most:
                raise LiquetError(f"its text is longer than the limit of {self.most:,} characters")
            self._text.write("\n" * (start - self._text.tell()) + text)
            self._gap = False
            self.regions += (Region(each.kind, start + each.start, start + each.end) for each in regions)

    def line(self, text: str, kind: Kind | None = None) -> None:
        if text.strip():
            self.write(text + "\n", [Region(kind, 0, len(text))] if kind else ())

    def row(self, cells: Iterable[str]) -> None:
        """A row keeps its empty cells, so that a blank field differs from a heading."""
        self.line("\t".join(" ".join(cell.split()) for cell in cells))

    def gap(self) -> None:
        """Put a blank line before whatever comes next."""
        self._gap = self._text.tell() > 0

    def paragraph(self, text: str, kind: Kind | None = None) -> None:
        self.gap()
        self.line(text, kind)
        self.gap()

    def start_page(self) -> None:
        self.page_starts.append(self.next_offset())

    def leave_unread(self, reason: str | None, page: int | None = None) -> None:
        if reason and (reason, page) not in self.unread[-1:]:
            self.unread.append((reason, page))

    def document(self, name: str, data: bytes) -> Document:
        layout = tuple(self.page_starts), tuple(self.regions)
        facsimile = Facsimile(data, tuple(self.faces)) if self.faces else None
        return Document(name, sha256(data).hexdigest(), without_controls(self.text), *layout, facsimile=facsimile)

    @contextmanager
    def region(self, kind: Kind) -> Iterator[None]:
        start = self.next_offset()
        yield
        if self._text.tell() > start:
            self.regions.append(Region(kind, start, self._text.tell()))

    def next_offset(self) -> int:
        return self._text.tell() + self._gap
