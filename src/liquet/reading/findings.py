"""What every reader produces."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from liquet.documents.document import Document, Kind, Unread
from liquet.logic.possible import Facts, Possible


class Status(StrEnum):
    STATED = "stated"
    CONFLICTING = "conflicting"
    NOT_STATED = "not_stated"
    UNCLEAR = "unclear"
    UNREAD = "unread"


@dataclass(frozen=True, slots=True)
class Evidence:
    source: str
    quote: str
    start: int
    end: int
    page: int | None = None
    ocr: bool = False
    cell: tuple[int, str] | None = None  # in a register: its row, and its column's header

    @classmethod
    def at(cls, document: Document, start: int, end: int) -> "Evidence":
        quote = document.text[start:end]
        return cls(document.name, quote, start, end, document.page_at(start), document.overlaps(Kind.OCR, start, end))


@dataclass(frozen=True, slots=True)
class Attestation:
    by: str
    reason: str


@dataclass(frozen=True, slots=True)
class Finding:
    """One fact, as read. Only a stated or conflicting one has possible values."""

    status: Status
    possible: Possible = ()
    evidence: tuple[Evidence, ...] = ()
    note: str | None = None  # why it is unclear or unread
    attested: Attestation | None = None
    confidence: float | None = None
    suggested: Possible = ()  # the likely reading of an unclear one, which decides nothing
    prose: bool = False  # it is stated, and by no field or cell

    def __post_init__(self) -> None:
        if bool(self.possible) != (self.status in (Status.STATED, Status.CONFLICTING)):
            raise ValueError(f"a {self.status} finding has the wrong values")
        if self.suggested and self.status is not Status.UNCLEAR:
            raise ValueError("only an unclear finding has a suggestion")
        if self.possible and not (self.evidence or self.attested):
            raise ValueError("no quote, no fact")


SILENT = Finding(Status.NOT_STATED)


@dataclass(frozen=True, slots=True)
class Flag:
    """A reason for a person to look twice."""

    kind: str
    message: str
    evidence: Evidence | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    findings: Mapping[str, Finding]
    flags: tuple[Flag, ...] = ()
    unread: tuple[Unread, ...] = ()  # what the reader, and not the file, failed on
    usage: Mapping[str, float] | None = None  # of a provider

    @property
    def facts(self) -> Facts:
        return {name: finding.possible for name, finding in self.findings.items() if finding.possible}
