"""What the catalogue says of a document."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Trust = Literal["unverified", "machine-confirmed", "human-reviewed"]

TIER, ORIGIN, ACCESS = "x-liquet-tier", "x-liquet-origin", "x-liquet-access"
SOURCE, UNREAD, SUMMARY_BY = "x-liquet-source", "x-liquet-unread", "x-liquet-summary-by"
ORIGINAL_HOLDS, SENTENCES = "x-liquet-original-holds", "x-liquet-sentences"
OLD_SUMMARY = "x-liquet-summary"
FORMERLY, REDIRECTS, WITHDRAWN = "x-liquet-formerly", "x-liquet-redirects", "x-liquet-withdrawn"
FROM, UNTIL, VERSION_OF = "x-liquet-in-force-from", "x-liquet-in-force-until", "x-liquet-version-of"
UNDER, SUSPECTED = "x-liquet-under", "x-liquet-suspected"
CLEAN_ORIGINS, DOUBTFUL_ORIGINS = ("born-digital", "checked"), ("ocr", "machine-written")


class Source(NamedTuple):
    """The file that a document was added from."""

    file: str
    sha256: str
    folder: str  # a digest of its path
    documents: int = 0  # that were made from it
    words: str = ""  # a digest of those that it gave this document


class Profile(NamedTuple):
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
    restricted: str = ""  # why, by its own text
    released: bool = False
    original_holds: str = ""  # that is not for the public
    status: str = "stable"
    superseded_by: str = ""
    stale_after: str = ""
    trust: Trust = "unverified"
    trust_before_v3: Trust = "unverified"
    adjudication: str = "unknown"
    added_from: tuple[str, str, str, int, str] | None = None
    about: tuple[str, ...] = ()  # the archive's own prose: description, key points and summaries
    headlines: tuple[str, ...] = ()  # its other titles, and those of its articles
    links: tuple[str, ...] = ()  # the ids that it links to
    summary_by: str = ""
    unread: tuple[str, ...] = ()
    formerly: tuple[str, ...] = ()
    redirects: tuple[tuple[str, str], ...] = ()  # a citation, and its anchor here; empty if its words are gone
    withdrawn: str = ""  # why
    in_force: tuple[str, str] = ("", "")  # its first and last day, as they are written
    version_of: str = ""
    under: tuple[str, ...] = ()  # the headings that it stands under, where it is a part of a longer text
    called: tuple[str, ...] = ()  # the names of the law, by its own text
    provisions: tuple[str, ...] = ()  # its divisions and sections, such as "article 6"
    overrides: tuple[str, ...] = ()  # the numbers of those that it makes an exception to
    defines: tuple[str, ...] = ()
    problem: str = ""
    readable: bool = True
    has_prose: bool = False
    landmarks: tuple[str, ...] = ()  # the fingerprints of a few of its sentences
    length: int = 0  # in terms
    windows: int = 0

    @property
    def source(self) -> Source | None:
        return Source(*self.added_from) if self.added_from else None

    @property
    def is_part(self) -> bool:
        """Of a file that became several documents."""
        return bool(self.source and self.source.documents > 1)

    @property
    def is_current(self) -> bool:
        return self.status != "deprecated" and self.type.casefold() != "verdict"

    @property
    def is_citable(self) -> bool:
        return self.tier == "A" and self.has_prose

    @property
    def is_unusual(self) -> bool:
        """Whether every search must look at it, whatever the question. Of most documents that is not so."""
        is_closed = self.restricted or self.withdrawn or self.problem or not (self.readable and self.is_current)
        has_versions = self.superseded_by or self.version_of or any(self.in_force)
        is_uncounted = self.source and not self.source.documents  # release 0.1.0 added it
        return bool(is_closed or has_versions or self.provisions or self.formerly or self.redirects or is_uncounted)


def languages_of(profiles: Iterable[Profile]) -> tuple[str, ...]:
    """The commonest first."""
    return tuple(code for code, _ in Counter(each.language for each in profiles).most_common()) or ("en",)
