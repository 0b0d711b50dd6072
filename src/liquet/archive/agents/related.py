"""The documents that a reader of one would look at next, each with why."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest

from liquet.archive.files.profile import Profile
from liquet.archive.indexing.index import rarity
from liquet.archive.searching.filters import name_words
from liquet.archive.snapshot import Snapshot

_WORTH = {
    "supersedes it": 8,
    "is linked from it": 4,
    "links to it": 4,
    "same author": 2,
    "shared tags": 1,
    "like words": 3,
}
_OWN_WORDS, _ALIKE = 20, 8


def related(snapshot: Snapshot, profiles: Mapping[str, Profile], profile: Profile) -> list[tuple[Profile, list[str]]]:
    if profile.withdrawn:
        return []

    def linked_from(source: Profile) -> set[str]:
        return {found.id for each in source.links if (found := snapshot.resolve(each).profile)}

    reasons, worth = defaultdict[str, list[str]](list), defaultdict[str, float](float)
    authors, outgoing, alike = (
        {name_words(e[0]) for e in profile.authors},
        linked_from(profile),
        _alike(snapshot, profile),
    )
    successor = snapshot.linked(profile.superseded_by, profile.id) if profile.superseded_by else None
    for other in (each for each in profiles.values() if each.id != profile.id):
        holds = (
            other is successor,
            other.id in outgoing,
            profile.id in linked_from(other),
            bool(authors) and any(name_words(each[0]) in authors for each in other.authors),
            not set(profile.tags).isdisjoint(other.tags),
            alike.get(other.id, 0),
        )
        for reason, share in zip(_WORTH, holds, strict=True):
            if share:
                reasons[other.id].append(reason)
                worth[other.id] += share * _WORTH[reason]
    return [(profiles[name], reasons[name]) for name in sorted(reasons, key=lambda name: (-worth[name], name))]


def _alike(snapshot: Snapshot, profile: Profile) -> dict[str, float]:
    """The share that each has of the words that set this one apart, if it is a quarter or more."""
    index, uses = snapshot.index, snapshot.index.entry(profile.id).counts()
    counts = {term: index.count_of("documents", term) for term in nlargest(300, uses, key=uses.__getitem__)}
    weights = {
        term: min(4, uses[term]) * rarity(count, len(snapshot.profiles))
        for term, count in counts.items()
        if 1 < count <= max(2, len(snapshot.profiles) / 3) and len(term) > 1
    }
    own = {term: weights[term] for term in nlargest(_OWN_WORDS, weights, key=weights.__getitem__)}
    likely = index.best("documents", own, _ALIKE) if len(own) >= 3 else ()
    shares = {
        e: sum(map(own.__getitem__, sorted(own.keys() & index.entry(e).counts()))) / sum(own.values()) for e in likely
    }
    return {name: share for name, share in shares.items() if share >= 0.25}
