"""What the catalogue says of a document."""

from typing import Literal, NamedTuple

from liquet.archive.trust import Trust

TIER, ORIGIN, ACCESS = "x-liquet-tier", "x-liquet-origin", "x-liquet-access"
SOURCE, UNREAD, SUMMARY_BY = "x-liquet-source", "x-liquet-unread", "x-liquet-summary-by"
SOURCE_KEYS = ("file", "sha256", "folder")
OLD_SUMMARY = "x-liquet-summary"
FORMERLY, REDIRECTS, WITHDRAWN = "x-liquet-formerly", "x-liquet-redirects", "x-liquet-withdrawn"
CLEAN_ORIGINS, DOUBTFUL_ORIGINS = ("born-digital", "checked"), ("ocr", "machine-written")


class Card(NamedTuple):
    """Of plain values only, since the cache holds one for every document and must open at once."""

    id: str
    title: str
    tier: Literal["A", "B"] = "B"
    type: str = ""
    description: str = ""
    resource: str = ""
    tags: tuple[str, ...] = ()
    authors: tuple[tuple[str, str, str], ...] = ()  # name, role and id
    aliases: tuple[str, ...] = ()
    date: str = ""
    circa: bool = False
    years: tuple[int, int] | None = None  # the first and last that it could be from
    language: str = "en"  # that it is stemmed in
    restricted: bool = False
    status: str = "stable"
    superseded_by: str = ""
    stale_after: str = ""
    trust: Trust = "unverified"
    trust_before_v3: Trust = "unverified"
    adjudication: str = "unknown"
    source: tuple[str, ...] = ()  # the name, hash and folder of the file that it was added from
    about: tuple[str, ...] = ()  # the archive's own prose: description, key points and summaries
    headlines: tuple[str, ...] = ()  # its other titles, and those of its articles
    links: tuple[str, ...] = ()  # the ids that it links to
    summary_by: str = ""
    unread: tuple[str, ...] = ()
    formerly: tuple[str, ...] = ()
    redirects: tuple[tuple[str, str], ...] = ()  # a citation, and its anchor here; empty if its words are gone
    withdrawn: str = ""  # why
    problem: str = ""
    readable: bool = True
    has_prose: bool = False
    length: int = 0  # in terms
    windows: int = 0

    @property
    def is_current(self) -> bool:
        return self.status != "deprecated" and self.type.casefold() != "verdict"

    @property
    def is_citable(self) -> bool:
        return self.tier == "A" and self.has_prose
