"""The rule's own words, where a schedule's `source` cites the archive."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from liquet.archive.anchors import ANCHOR
from liquet.logic.rules import Schedule
from liquet.logic.syntax import walk
from liquet.screening.record import Cited

if TYPE_CHECKING:
    from liquet.archive.shelf import Resolved, Shelf

_CITATION = re.compile(rf"([^;,#()\[\]]+)#({ANCHOR})(?![\w-])")
_TROUBLES = {
    "redirected": "It has moved to {now}.",
    "corrected": "The paragraph has changed since it was cited, and is now {now}. Check the rule against it.",
    "removed": "The paragraph has changed since it was cited: it is no longer in {now}.",
    "no_such_anchor": "The paragraph has changed since it was cited, or is mistyped: {now} does not have it.",
    "no_such_document": "The archive has no such document.",
}


def cited_rules(schedule: Schedule, shelf: "Shelf") -> list[Cited]:
    """A record is passed around, so it never has restricted words."""
    users: dict[str, list[str]] = {}
    for user, source in _sources(schedule):
        for found in _CITATION.finditer(source):
            words = found[1].split()
            names = [f"{' '.join(words[at:])}#{found[2]}" for at in range(len(words))]  # an id may have spaces
            citation = next((each for each in names if shelf.cited(each).card), names[-1] if names else found[0])
            users.setdefault(citation, []).append(user)
    return without_closed([_cited(each, list(dict.fromkeys(users[each])), shelf) for each in users], shelf)


def without_closed(cited: Sequence[Cited], shelf: "Shelf") -> list[Cited]:
    """Without the words of what is restricted or withdrawn now, whatever it was when they were recorded."""

    def shown(each: Cited) -> Cited:
        card = shelf.cited(each["citation"]).card
        bare = Cited(citation=each["citation"], cited_by=each["cited_by"], status="restricted", ref=each["ref"])
        if card and (card.id in shelf.restricted or not card.readable):
            return bare | {"note": "It is restricted, so its words are left out."}
        return (
            bare | {"status": "withdrawn", "note": f"It was withdrawn: {card.withdrawn}"}
            if card and card.withdrawn
            else each
        )

    return list(map(shown, cited))


def _sources(schedule: Schedule) -> Iterator[tuple[str, str]]:
    for exemption in schedule.exemptions:
        yield exemption.id, exemption.source or ""
        for condition in exemption.conditions:
            yield from ((f"{exemption.id}.{condition.id}", getattr(e, "source", "") or "") for e in walk(condition))


def _cited(citation: str, users: list[str], shelf: "Shelf") -> Cited:
    found = shelf.cited(citation)
    cited = Cited(citation=citation, cited_by=users, status=found.status, ref=shelf.ref)
    if found.card and found.paragraph and found.card.is_citable:
        cited |= {"title": found.card.title, "text": found.paragraph.text}
    if note := _trouble(found):
        cited["note"] = note
    return cited


def _trouble(found: "Resolved") -> str:
    from liquet.archive.search import why_not_citable

    if (card := found.card) and not card.is_citable:
        return why_not_citable(card) if card.tier == "A" or card.withdrawn else "It is Tier B, so it cannot be quoted."
    deprecated = " Its document is deprecated." * bool(card and card.status == "deprecated")
    return (_TROUBLES.get(found.status, "").format(now=found.citation) + deprecated).strip()
