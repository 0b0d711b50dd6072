"""A law as provisions: its paragraphs, and the items and rows in them. What a schedule's `source` leads to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from liquet.archive.files.anchors import ANCHOR, Paragraph, anchor_of
from liquet.archive.searching.question import may_cite
from liquet.archive.snapshot import Resolved, Snapshot

if TYPE_CHECKING:
    from liquet.archive.provisions.in_sources import Numbered
    from liquet.archive.provisions.lines import Piece

_CITATION = re.compile(rf"([^;,#()\[\]]{{1,1000}})#({ANCHOR})(?![\w-])")
_LEADS_IN = re.compile(r"[:—–-]\]?$")
_NUMBERINGS = {"a": "[a-z]{1,2}", "A": "[A-Z]{1,2}", "i": "[ivx]+", "1": r"\d+[A-Z]?"}  # by the first item's mark
RESTRICTED = "It is restricted, so its words are left out."
_TROUBLES = {
    "redirected": "It has moved to {now}.",
    "corrected": "The paragraph has changed since it was cited, and is now {now}. Check the rule against it.",
    "removed": "The paragraph has changed since it was cited: it is no longer in {now}.",
    "no_such_anchor": "The paragraph has changed since it was cited, or is mistyped: {now} does not have it.",
    "no_such_document": "The archive has no such document.",
}


@dataclass(frozen=True, slots=True, eq=False)
class Provision:
    document: str
    anchor: str
    text: str
    headings: tuple[str, ...]
    whole: str  # the anchor of its list or table, or else its own
    lead_in: "Provision | None"  # the words that it continues, such as "These are exempt:"

    @property
    def citation(self) -> str:
        return f"{self.document}#{self.anchor}"


@dataclass(frozen=True, slots=True)
class Reference:
    """One citation in a source."""

    citation: str
    trouble: str = ""
    provisions: tuple[Provision, ...] = ()  # none, if its words cannot be had
    number: str = ""  # where that is how it cites them, as in "Section 3(1)"


class Law:
    """It never gives the words of what is restricted, since what is said of a schedule is passed around."""

    def __init__(self, snapshot: Snapshot, authority: str = "") -> None:
        self._snapshot, self._authority = snapshot, authority
        self._documents: dict[str, list[Provision]] = {}
        self._sources: dict[str, list[Reference]] = {}

    def under(self, authority: str) -> "Law":
        """As a schedule means it, whose authority says which law a bare number is from."""
        return Law(self._snapshot, authority)

    def resolve(self, source: str) -> list[Reference]:
        """Empty if it cites nothing in the archive."""
        if source not in self._sources:
            by_anchor = [self._reference(each) for each in citations_in(source, self._snapshot)]
            by_number = map(self._numbered, numbers_in(source, self._snapshot, self._authority))
            self._sources[source] = [*by_anchor, *by_number]
        return self._sources[source]

    def lacks(self, source: str) -> list[str]:
        """Its citations of laws that the archive does not hold."""
        return [e.written for e in _every_number_in(source, self._snapshot, self._authority) if not e.is_near]

    def provisions(self, document: str) -> list[Provision]:
        if document not in self._documents:
            is_open = document not in self._snapshot.restricted and self._snapshot.profiles[document].is_citable
            self._documents[document] = list(_divided(document, self._snapshot.paragraphs(document) if is_open else []))
        return self._documents[document]

    def read_with(self, provision: Provision) -> list[Provision]:
        """It, the words that lead in to it, and the items that it leads in to."""
        items = (each for each in self.provisions(provision.document) if each.lead_in is provision)
        return [provision, *filter(None, [provision.lead_in]), *items]

    def _numbered(self, found: "Numbered") -> Reference:
        if not found.pieces:
            return Reference(found.citation, RESTRICTED if found.is_restricted else found.doubt)

        def holds(provision: Provision, piece: "Piece") -> bool:
            is_listed = provision.whole in (piece.paragraph.anchor, *piece.paragraph.parts[:1])
            is_inside = is_listed and piece.text in provision.text.split("\n")
            return is_inside or piece.anchor in (provision.anchor, provision.whole)

        provisions = (e for e in self.provisions(found.document) if any(holds(e, piece) for piece in found.pieces))
        return Reference(found.citation, "", tuple(provisions), found.path)

    def _reference(self, citation: str) -> Reference:
        found = self._snapshot.cited(citation)
        if found.profile and (found.profile.id in self._snapshot.restricted or not found.profile.readable):
            return Reference(citation, RESTRICTED)
        if not (found.profile and found.paragraph):
            return Reference(citation, trouble_with(found))
        provisions = self.provisions(found.profile.id)
        anchors = citation.rpartition("#")[2], found.paragraph.anchor
        named = (tuple(each for each in provisions if anchor in (each.anchor, each.whole)) for anchor in anchors)
        return Reference(citation, trouble_with(found), next(filter(None, named), ()))


def citations_in(source: str, snapshot: Snapshot) -> Iterator[str]:
    for found in _CITATION.finditer(source if "#" in source else ""):
        words = found[1].split()
        names = [f"{' '.join(words[at:])}#{found[2]}" for at in range(len(words))]  # an id may have spaces
        yield next((each for each in names if snapshot.cited(each).is_known), names[-1] if names else found[0])


def numbers_in(source: str, snapshot: Snapshot, authority: str) -> Iterator["Numbered"]:
    """Without those of a law that is not held."""
    if may_cite(source) and any(each.provisions for each in snapshot.profiles.values()):
        yield from (each for each in _every_number_in(source, snapshot, authority) if each.is_near)


def _every_number_in(source: str, snapshot: Snapshot, authority: str) -> Iterator["Numbered"]:
    """Beside an anchor, a number is only a label for it."""
    if may_cite(source) and not _CITATION.search(source):
        from liquet.archive.provisions.in_sources import numbered_in

        yield from numbered_in(source, snapshot, authority)


def trouble_with(found: Resolved) -> str:
    """Why a rule cannot rest on it as it stands. Empty if it can."""
    from liquet.archive.searching.search import why_not_citable

    if (profile := found.profile) and not profile.is_citable:
        return (
            why_not_citable(profile)
            if profile.tier == "A" or profile.withdrawn
            else "It is Tier B, so it cannot be quoted."
        )
    deprecated = " Its document is deprecated." * bool(profile and profile.status == "deprecated")
    return found.ambiguity or (_TROUBLES.get(found.status, "").format(now=found.citation) + deprecated).strip()


def _divided(document: str, paragraphs: Sequence[Paragraph]) -> Iterator[Provision]:
    lead_ins: dict[int, Provision] = {}
    wholes: dict[int, str] = {}
    for at, paragraph in enumerate(paragraphs):
        items = list(_items(paragraph))
        opens_a_long_one = bool(paragraph.parts) and not items
        if opens_a_long_one:
            wholes |= dict.fromkeys(_run(paragraphs, at), paragraph.parts[0])
        has_header = paragraph.kind == "table" and bool(paragraph.parts)
        for anchor, text in (items or [(paragraph.anchor, paragraph.text)])[has_header:]:
            whole = wholes.get(at, paragraph.anchor)
            provision = Provision(document, anchor, text, paragraph.headings, whole, lead_ins.get(at))
            yield provision
            if not items and _LEADS_IN.search(text[-2:]) and at + 1 < len(paragraphs):
                led = (each for each in _run(paragraphs, at + 1) if paragraphs[each].headings == paragraph.headings)
                lead_ins |= dict.fromkeys(led, provision)


def _items(paragraph: Paragraph) -> Iterator[tuple[str, str]]:
    """Each with its anchor. An item may have several lines."""
    lines: list[str] = []
    for line in paragraph.text.split("\n") if paragraph.parts else ():
        lines.append(line)
        if (anchor := anchor_of(text := "\n".join(lines))) in paragraph.parts:
            yield anchor, text
            lines = []


def _run(paragraphs: Sequence[Paragraph], start: int) -> list[int]:
    """The list or table that starts here, or the paragraphs that are numbered as this one is."""
    first = paragraphs[start]
    mark = re.match(r"\[?\(([aAi1])\)", first.text)

    def belongs(at: int) -> bool:
        each = paragraphs[at]
        if first.kind == "paragraph":
            return bool(mark and re.match(rf"\[?\({_NUMBERINGS[mark[1]]}\)", each.text))
        return (each.kind, each.headings) == (first.kind, first.headings) and not each.parts

    return [start, *takewhile(belongs, range(start + 1, len(paragraphs)))]
