"""A document is text that quotes can point into; a dossier is the documents about one item.

Where a format has tables and fields of its own, the document keeps them, as places in the text. The text has the same
plain conventions whatever the format:

- lines end in LF, and a blank line parts paragraphs and tables;
- a table row, or a label beside its value, is one line with a tab between cells;
- a form field is `label: value`, and a tick box is ☒ or ☐;
- words under a redaction are █, struck ones are ~~so~~, and raised figures are ⁴⁵.
"""

import hashlib
import zlib
from bisect import bisect_right
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

_PIECE = 500_000  # characters


class Kind(StrEnum):
    HEADING = "heading"
    ENVELOPE = "envelope"  # an e-mail's From, To and Date lines, but not its subject
    QUOTED = "quoted"  # an earlier message, repeated in a reply
    RUNNING = "running"  # a page's running header or footer, which interrupts the text around it
    OCR = "ocr"
    FORM = "form"  # a line that tells of one box on a form that Liquet wrote
    FORM_COPY = "form copy"  # such a form, printed or scanned
    COVERED = "covered"  # an empty place, on a page where the file still holds words under a redaction


@dataclass(frozen=True, slots=True)
class Region:
    kind: Kind
    start: int
    end: int


class Cell(NamedTuple):
    start: int
    end: int
    merged: bool = False  # into the cell on its left


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[tuple[Cell, ...], ...]
    headers: int = 0  # how many rows the file marks as headers


class Field(NamedTuple):
    label: Cell
    value: Cell


@dataclass(frozen=True, slots=True)
class Tag:
    """Words that inline XBRL says are a value of a concept. Names have no prefix, and are in lower case."""

    start: int
    end: int
    concept: str
    members: tuple[str, ...]  # of the dimensions that narrow it
    day: str  # on which its period ends
    form: str
    amount: str = ""  # of a figure, with its sign and scale
    scale: int = 0
    unit: str = ""


@dataclass(frozen=True, slots=True)
class Unread:
    """A file, or part of one, whose words are unknown."""

    source: str
    reason: str
    page: int | None = None


Box: TypeAlias = tuple[int, int, float, float, float, float]
"""A word's start and end in the text, then its left, top, right and bottom on the page."""


@dataclass(frozen=True, slots=True)
class PageGeometry:
    """A page as a picture: how to turn it so that its words are upright, and where they then stand."""

    width: float
    height: float
    rotation: int = 0  # clockwise, as a PDF is rendered
    turn: int = 0  # and then anticlockwise, for a scan that lay on its side
    tilt: float = 0
    boxes: tuple[Box, ...] = ()


@dataclass(frozen=True, slots=True)
class Facsimile:
    """What it takes to show a quote on the page itself."""

    data: bytes  # a PDF or a picture
    faces: tuple[PageGeometry, ...]


@dataclass(frozen=True, slots=True)
class Document:
    name: str  # an attachment is "mail.eml/annex.pdf"
    sha256: str  # of the file's bytes
    text: str
    page_starts: tuple[int, ...] = ()  # empty for a format without pages
    regions: tuple[Region, ...] = ()
    text_sha256: str = ""  # worked out if it is not given
    facsimile: Facsimile | None = None  # only where it was asked for
    tables: tuple[Table, ...] = ()
    fields: tuple[Field, ...] = ()
    # Lines as they would read with what nobody sees. They are never shown.
    unseen: tuple[str, ...] = field(default=(), repr=False)
    tags: tuple[Tag, ...] = ()

    def __post_init__(self) -> None:
        if not self.text_sha256:
            object.__setattr__(self, "text_sha256", hashlib.sha256(self.text.encode()).hexdigest())

    def __reduce__(self) -> tuple[Any, ...]:
        """Its text goes to another process packed, since pickle would leave two more copies of it in this one."""
        pieces = (self.text[at : at + _PIECE].encode() for at in range(0, len(self.text), _PIECE))
        rest = {name: getattr(self, name) for name in self.__match_args__ if name != "text"}
        return _unpacked, ([zlib.compress(each, 1) for each in pieces], rest)

    @property
    def covered(self) -> list[Region]:
        return [each for each in self.regions if each.kind is Kind.COVERED]

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None

    def overlaps(self, kind: Kind, start: int, end: int) -> bool:
        return any(region.kind is kind and region.start < end and start < region.end for region in self.regions)


def _unpacked(pieces: list[bytes], rest: dict[str, Any]) -> Document:
    return Document(text="".join(zlib.decompress(each).decode() for each in pieces), **rest)


@dataclass(frozen=True, slots=True)
class Dossier:
    name: str
    documents: tuple[Document, ...]
    unread: tuple[Unread, ...] = ()
