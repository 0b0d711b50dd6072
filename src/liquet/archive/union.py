"""Several archives as one, in which an id starts with its archive's name.

Each archive follows its own links and redirects. What one restricts or withdraws is restricted in the others too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.folder import inside, ref_of
from liquet.archive.files.frontmatter import Meta
from liquet.archive.files.page import Page
from liquet.archive.files.profile import Profile
from liquet.archive.indexing.index import Index
from liquet.archive.restricting.inherited import restrictions_across
from liquet.archive.searching.filters import is_person
from liquet.archive.snapshot import NOWHERE, PublicSnapshot, Resolved, Snapshot

_DOUBT = {"withdrawn": 1, "no_such_anchor": 2}  # that a citation was of this document; the others know its anchor


class UnionSnapshot(Snapshot):
    def __init__(self, members: Mapping[str, Snapshot]) -> None:
        self._members, each = members, members.items()
        self._take_cards(dict(sorted((profile.id, profile) for profile in _placed(members))))
        self.index = Index.of_several({at: own.index for at, own in each})
        self.ref = ref_of({at: own.ref for at, own in each})
        self.files = {f"{at}/{path}": digest for at, own in each for path, digest in own.files.items()}
        self.left_out = [f"{at}/{note}" for at, own in each for note in own.left_out]
        self.indexed = [f"{at}/{name}" for at, own in each for name in own.indexed]
        self.unnamed = sum((Counter(own.unnamed) for own in members.values()), Counter())

    @property
    def members(self) -> Mapping[str, Snapshot]:
        return self._members

    def home(self, profile: Profile) -> tuple[Snapshot, Profile]:
        archive, _, name = profile.id.partition("/")
        return self._members[archive], self._members[archive].profiles[name]

    def archive_of(self, name: str) -> str:
        return name.partition("/")[0]

    def current(self) -> Snapshot:
        now = {archive: each.current() for archive, each in self._members.items()}
        return self if now == self._members else UnionSnapshot(now)

    @cached_property
    def public(self) -> PublicSnapshot:
        return _PublicUnion(self)

    @cached_property
    def restricted(self) -> dict[str, str]:
        own = {f"{at}/{name}": why for at, each in self._members.items() for name, why in each.restricted.items()}
        return restrictions_across(self) | own

    def page(self, name: str) -> Page:
        snapshot, own = self.home(self.profiles[name])
        return replace(snapshot.page(own.id), profile=self.profiles[name])

    def sources(self, profile: Profile) -> list[Meta]:
        snapshot, own = self.home(profile)
        return snapshot.sources(own)

    def in_indexes(self) -> list[str]:
        return sorted(f"{archive}/{name}" for archive, each in self._members.items() for name in each.in_indexes())

    def paragraphs(self, name: str) -> list[Paragraph]:
        snapshot, own = self.home(self.profiles[name])
        return snapshot.paragraphs(own.id)

    def linked(self, link: str, source: str) -> Profile | None:
        archive, _, name = source.partition("/")
        found = self._members[archive].linked(link, name)
        return found and self.profiles[f"{archive}/{found.id}"]

    def original(self, profile: Profile) -> str:
        snapshot, own = self.home(profile)
        path = snapshot.original(own)
        return f"{self.archive_of(profile.id)}/{path}" if inside(snapshot.root, path) else path

    def resolve(self, name: str, anchor: str = "") -> Resolved:
        """An id without its archive's name leads to the one archive that it can be from."""
        archive, _, rest = name.partition("/")
        whole = self._resolved_in(archive, rest, anchor) if archive in self._members else NOWHERE
        if whole.profile and whole.status != "no_such_anchor":
            return whole
        found = [each for archive in self._members if (each := self._resolved_in(archive, name, anchor)).profile]
        least = min((_DOUBT.get(each.status, 0) for each in found), default=0)
        if not found or (whole.profile and least):
            return whole
        likely = [each for each in found if _DOUBT.get(each.status, 0) == least]
        return NOWHERE._replace(among=tuple(e.profile for e in likely if e.profile)) if likely[1:] else likely[0]

    def _resolved_in(self, archive: str, name: str, anchor: str) -> Resolved:
        found = self._members[archive].resolve(name, anchor)
        return found._replace(profile=found.profile and self.profiles[f"{archive}/{found.profile.id}"])


class _PublicUnion(UnionSnapshot, PublicSnapshot):
    """Of the archives' public views, which do all the hiding."""

    def __init__(self, whole: UnionSnapshot) -> None:
        restricted: dict[str, set[str]] = {archive: set() for archive in whole.members}
        for archive, _, name in (each.partition("/") for each in whole.restricted):
            restricted[archive].add(name)
        super().__init__({at: PublicSnapshot(each, restricted[at]) for at, each in whole.members.items()})
        self._whole, self.restricted = whole, {}

    def current(self) -> PublicSnapshot:
        return self._whole.current().public

    @cached_property
    def public(self) -> PublicSnapshot:
        return self


def _placed(members: Mapping[str, Snapshot]) -> Iterator[Profile]:
    """With its archive's name before each id. An author's id stays as it is, unless it is that of a person's page."""
    people = {archive: _people(archive, snapshot) for archive, snapshot in members.items()}
    cleared = {key: "" for own in people.values() for pair in own.items() for key in pair}
    for archive, snapshot in members.items():
        pages = cleared | people[archive]  # so that none leads to a page of another archive
        for profile in snapshot.profiles.values():
            yield profile._replace(
                id=f"{archive}/{profile.id}",
                authors=tuple((name, role, pages.get(key, key)) for name, role, key in profile.authors),
                links=tuple(f"{archive}/{each}" for each in profile.links),
                formerly=tuple(f"{archive}/{each}" for each in profile.formerly),
                redirects=tuple((f"{archive}/{citation}", anchor) for citation, anchor in profile.redirects),
            )


def _people(archive: str, snapshot: Snapshot) -> dict[str, str]:
    """Each person's page, by the ids that an author may have for it."""
    pages = (each.id for each in snapshot.profiles.values() if is_person(each))
    return {key: f"{archive}/{page}" for page in pages for key in (page, page.rpartition("/")[2])}
