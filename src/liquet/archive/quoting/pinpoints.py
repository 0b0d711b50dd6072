"""The provision that a quotation is credited to by its number, and whether it has the words."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from liquet.archive.indexing.terms import words_of
from liquet.archive.provisions.citations import Citation, citations_of
from liquet.archive.provisions.library import Library, library_of
from liquet.archive.provisions.lookup import Answer, look_up
from liquet.archive.provisions.tree import Node
from liquet.archive.quoting.answer import Quotation
from liquet.archive.quoting.corpus import LABEL, Text
from liquet.archive.quoting.matching import patterns_of, spans_in
from liquet.archive.quoting.tokens import spaced
from liquet.archive.snapshot import Snapshot

_SPARE = frozenset(words_of("the of in at and but as"))
_ASIDE = re.compile(r"(?i)\.md\b|\b(?:my |our )?emphasis(?: added| supplied| mine| in (?:the )?original)?")


class Pinpoint(NamedTuple):
    written: str
    nodes: list[Node]
    library: Library
    is_named: bool  # whether it leaves no doubt about which law it is in

    @property
    def documents(self) -> list[str]:
        return list(dict.fromkeys(each.document for each in self.nodes))

    def has(self, quotation: str) -> bool:
        lines = [line for each in self.nodes for line in _lines(each)]
        profile, anchors = self.library.profiles[self.nodes[0].document], [""] * len(lines)
        forms = dict.fromkeys((tuple(lines), tuple(LABEL.sub(" ", each) for each in lines)))
        texts = [Text(profile, "source", anchors, list(map(spaced, each))) for each in forms]
        return any(spans_in(text, pattern) for pattern in patterns_of(quotation) for text in texts)

    def rules_out(self, documents: Collection[str]) -> bool:
        """For words that it lacks. "s. 4" alone may be of any text that has them, and not of the law that is held."""
        return self.is_named or any(e in self.library.with_law_of(own) for own in self.documents for e in documents)

    def say_elsewhere(self, document: str, anchors: list[str]) -> str:
        holders = self.library.text(document).in_paragraph if document in self.library.profiles else {}
        nodes = [node for each in anchors for node in holders.get(each, [])]
        shared = (e for e in (nodes[0].upward() if nodes else ()) if all(e in each.upward() for each in nodes))
        place = next((each.citation for each in shared if each.labels), "")
        return f"The words are credited to {self.written}, which does not have them all." + (
            f" They are in {place}." * bool(place)
        )


def pinpoints_of(quotation: Quotation, snapshot: Snapshot) -> Iterator[Pinpoint]:
    for credit in (_ASIDE.sub("", each) for each in quotation.credits if citations_of(each)):
        library = library_of(snapshot)
        found = look_up(credit, library, library.profiles)
        cited = [each.citation for each in found.answers]
        if not (cited and all(map(_is_a_provision, found.answers))) or _refers_to(quotation.text, cited):
            continue
        others, profiles = _other_words(credit, cited), [library.profiles[each.document] for each in found.nodes]
        headings = (heading for each in found.nodes if f"({(heading := _heading(each.unit))})" in credit)
        others -= set(words_of(" ".join(headings)))
        if all(others <= library.identity(each.id).words for each in profiles):  # and so no "see" or "subject to"
            names = (set(words_of(name)) - _SPARE for each in profiles for name in (each.id, each.title))
            is_named = all(each.law for each in cited) or any(name and name <= others for name in names)
            written = " and ".join(dict.fromkeys(each.written for each in cited))
            nodes = [node for each in found.answers for node in _in_full(each, library)]
            yield Pinpoint(written, nodes, library, is_named and not (found.doubts or quotation.citations))


def _other_words(credit: str, cited: list[Citation]) -> set[str]:
    for each in cited:
        credit = credit.replace(each.written, " ")
    named = {word for each in cited if each.law for word in words_of(each.law.written)}
    return set(words_of(credit)) - named - _SPARE


def _in_full(answer: Answer, library: Library) -> Iterator[Node]:
    """Of a range that may be in several laws, an answer has only the start in each."""
    yield from answer.nodes
    for first in answer.nodes if answer.doubt else ():
        yield from library.through(answer.citation, first, library.with_law_of(first.document))[1:]


def _is_a_provision(answer: Answer) -> bool:
    cited = answer.citation
    return bool(answer.nodes and cited.labels) and not (cited.is_relative or cited.is_elsewhere)


def _refers_to(quotation: str, cited: list[Citation]) -> bool:
    """Then the citation may only say which provision the quotation speaks of."""
    own = [each for each in citations_of(quotation) if each.labels and each.start]
    return any(
        each.labels[-len(one.labels) :] == one.labels or each.labels[: len(one.labels)] == one.labels
        for one in own
        for each in cited
    )


def _heading(node: Node) -> str:
    return node.title.removeprefix(node.opening).strip(" .:—–-")


def _lines(node: Node) -> Iterator[str]:
    """Its words and all inside it, with the headings, the lead-ins and the closing words of what it is in."""
    above = [each for each in node.upward() if each is node or not each.is_division]
    closing = [e for each in above[1:] if each.leads_in for e in each.children if e.kind == "text"]
    kept = {*above, *node.downward(), *closing}
    for each in (each for each in above[-1].downward() if each in kept):
        yield from [f"{each.opening} {_heading(each)}"] * bool(each.title)
        yield from (span.text for span in each.spans)
