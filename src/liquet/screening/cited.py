"""The rule's own words, where a schedule's `source` cites the archive."""

from collections.abc import Iterator, Sequence

from liquet.archive.provisions import citations_in, trouble_with
from liquet.archive.shelf import Shelf
from liquet.logic.rules import Schedule
from liquet.logic.syntax import walk
from liquet.screening.record import Cited


def cited_rules(schedule: Schedule, shelf: Shelf) -> list[Cited]:
    """A record is passed around, so it never has restricted words."""
    users: dict[str, list[str]] = {}
    for user, source in _sources(schedule):
        for citation in citations_in(source, shelf):
            users.setdefault(citation, []).append(user)
    return without_closed([_cited(each, list(dict.fromkeys(users[each])), shelf) for each in users], shelf)


def without_closed(cited: Sequence[Cited], shelf: Shelf) -> list[Cited]:
    """Without the words of what is restricted or withdrawn now, whatever it was when they were recorded."""

    def shown(each: Cited) -> Cited:
        card = shelf.closed(each["citation"])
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


def _cited(citation: str, users: list[str], shelf: Shelf) -> Cited:
    found = shelf.cited(citation)
    cited = Cited(citation=citation, cited_by=users, status=found.status, ref=shelf.ref)
    if found.card and found.paragraph and found.card.is_citable:
        cited |= {"title": found.card.title, "text": found.paragraph.text}
    if note := trouble_with(found):
        cited["note"] = note
    return cited
