"""The rule's own words, where a schedule's `source` cites the archive."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from liquet.archive.provisions.sources import RESTRICTED, citations_in, numbers_in, trouble_with
from liquet.archive.snapshot import Snapshot
from liquet.logic.rules import Schedule
from liquet.logic.syntax import walk
from liquet.screening.record import Cited

if TYPE_CHECKING:
    from liquet.archive.provisions.in_sources import Numbered


def cited_rules(schedule: Schedule, snapshot: Snapshot) -> list[Cited]:
    """A record is passed around, so it never has restricted words."""
    cited: dict[tuple[str, str], Cited] = {}
    for user, source in _sources(schedule):
        by_anchor = (_cited(each, snapshot) for each in citations_in(source, snapshot))
        for each in (*by_anchor, *(_numbered(e, snapshot) for e in numbers_in(source, snapshot, schedule.authority))):
            users = cited.setdefault((each["citation"], each.get("title", "")), each)["cited_by"]
            users += [user] * (user not in users)
    return without_closed(list(cited.values()), snapshot)


def without_closed(cited: Sequence[Cited], snapshot: Snapshot) -> list[Cited]:
    """Without the words of what is restricted or withdrawn now, whatever it was when they were recorded."""

    def shown(each: Cited) -> Cited:
        profile = snapshot.closed(each["citation"])
        bare = Cited(citation=each["citation"], cited_by=each["cited_by"], status="restricted", ref=each["ref"])
        if profile and (profile.id in snapshot.restricted or not profile.readable):
            return bare | {"note": RESTRICTED}
        return (
            bare | {"status": "withdrawn", "note": f"It was withdrawn: {profile.withdrawn}"}
            if profile and profile.withdrawn
            else each
        )

    return list(map(shown, cited))


def _sources(schedule: Schedule) -> Iterator[tuple[str, str]]:
    for exemption in schedule.exemptions:
        yield exemption.id, exemption.source or ""
        for condition in exemption.conditions:
            yield from ((f"{exemption.id}.{condition.id}", getattr(e, "source", "") or "") for e in walk(condition))


def _numbered(found: "Numbered", snapshot: Snapshot) -> Cited:
    cited = Cited(citation=found.citation, cited_by=[], status="resolved", ref=snapshot.ref)
    if found.is_restricted:
        return cited | {"status": "restricted", "note": RESTRICTED}
    if found.doubt:
        return cited | {"status": "no_such_provision", "note": found.doubt}
    title = f"{snapshot.profiles[found.document].title}, {found.path}"
    return cited | {"title": title, "text": "\n".join(each.text for each in found.pieces)}


def _cited(citation: str, snapshot: Snapshot) -> Cited:
    found = snapshot.cited(citation)
    cited = Cited(citation=citation, cited_by=[], status=found.status, ref=snapshot.ref)
    if found.profile and found.paragraph and found.profile.is_citable:
        cited |= {"title": found.profile.title, "text": found.paragraph.text}
    if note := trouble_with(found):
        cited["note"] = note
    return cited
