"""Which version of a document was in force on a day. No clock is read."""

import re
from calendar import monthrange
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from liquet.archive.files.profile import Profile
from liquet.archive.searching.payload import Period
from liquet.archive.snapshot import Snapshot


class Version(NamedTuple):
    first: date | None  # where only a year or a month is given, the earliest and the latest that could be meant
    last: date | None
    others: tuple[str, ...]
    unclear: str  # a date that cannot be read

    def covers(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)

    @property
    def period(self) -> Period:
        return {key: day.isoformat() for key, day in (("from", self.first), ("until", self.last)) if day}

    @property
    def in_words(self) -> str:
        return " ".join(f"{key} {day}" for key, day in self.period.items()) or "at dates that are not given"


def versions_in(snapshot: Snapshot) -> dict[str, Version]:
    """Of each document that has another version, or says when it is in force."""
    profiles = [e for e in snapshot.unusual if e.superseded_by or e.version_of or any(e.in_force) or e.provisions]
    sharing: dict[Hashable, set[str]] = {}
    for profile in (each for each in profiles if not each.withdrawn):
        for key in _kin(profile, snapshot):
            sharing.setdefault(key, {key} if isinstance(key, str) else set()).add(profile.id)
    families = {each.id: {each.id} for each in profiles if any(each.in_force)}
    for members in (e for e in sharing.values() if len(e) > 1 and any(_start(snapshot.profiles[name]) for name in e)):
        family = members.union(*(families.get(each, ()) for each in members))
        families |= dict.fromkeys(family, family)
    versions = {
        name: _version(snapshot.profiles[name], [snapshot.profiles[e] for e in sorted(own)])
        for name, own in families.items()
    }
    return {name: each for name, each in versions.items() if each.others or any(snapshot.profiles[name].in_force)}


def not_in_force(snapshot: Snapshot, day: date | None, versions: Mapping[str, Version] | None = None) -> set[str]:
    """With no day, all that are deprecated."""
    versions = versions_in(snapshot) if versions is None else versions
    doubtful = (*snapshot.unusual, *(snapshot.profiles[name] for name in versions))
    return {each.id for each in doubtful if not _is_in_force(each, versions.get(each.id), day)}


def _is_in_force(profile: Profile, version: Version | None, day: date | None) -> bool:
    """A deprecated text counts on a day when it is known to have been in force still."""
    if not (day and version) or profile.type.casefold() == "verdict":
        return profile.is_current
    return version.covers(day) and (profile.is_current or bool(version.last))


def _kin(profile: Profile, snapshot: Snapshot) -> Iterator[Hashable]:
    """The ids of its other versions, and keys that it would share with them."""
    archive = snapshot.archive_of(profile.id)
    for link in filter(None, (profile.superseded_by, profile.version_of)):
        if (
            other := snapshot.linked(link, profile.id) or snapshot.linked(f"{link}.md", profile.id)
        ) and not other.withdrawn:
            yield other.id
    if profile.version_of:
        yield archive, profile.version_of.casefold()
    if any(profile.in_force) or (profile.provisions and profile.date):
        from liquet.archive.provisions.citations import UNITS
        from liquet.archive.provisions.names import names_in

        names = names_in(profile.title)
        yield archive, "" if names else profile.id.rpartition("/")[0], profile.title.casefold()
        if names and any(profile.in_force) and (numbers := [e for e in profile.provisions if e.split()[0] in UNITS]):
            yield archive, names[0].key, names[0].year, numbers[0]


def _version(profile: Profile, family: list[Profile]) -> Version:
    """The parts of one version have the same date, or came from the same file."""
    start, end = _start(profile), _days(profile.in_force[1])

    def is_same(other: Profile) -> bool:
        files = [each.source.sha256 for each in (profile, other) if each.source and each.is_part]
        return other is profile or bool(start and _start(other) == start) or len(files) > len(set(files))

    others = [each for each in family if not is_same(each)]
    later = [own[1] for e in others if (own := _start(e)) and (own > start if start else not profile.is_current)]
    ends = [*(end or ())[1:], *(each - timedelta(1) for each in later if each > date.min)]
    unclear = next((each for each in profile.in_force if each and not _days(each)), "")
    return Version(start and start[0], min(ends, default=None), tuple(each.id for each in others), unclear)


def _start(profile: Profile) -> tuple[date, date] | None:
    return _days(profile.in_force[0] or profile.date)


def _days(written: str) -> tuple[date, date] | None:
    """The first and last of a day, a month or a year."""
    if found := re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[T ].*)?)?)?", written):
        year, months = int(found[1]), (int(found[2] or 1), int(found[2] or 12))
        with suppress(ValueError):
            last = int(found[3] or monthrange(year, months[1])[1])
            return date(year, months[0], int(found[3] or 1)), date(year, months[1], last)
    return None
