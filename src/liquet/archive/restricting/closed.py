"""What an archive keeps from the public, and what would give it away."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from liquet.archive.files.folder import JOURNAL, digest_of, folders_above, inside, owner_of
from liquet.archive.files.profile import Profile
from liquet.archive.restricting.inherited import hides_words
from liquet.archive.searching.filters import is_person, name_words

if TYPE_CHECKING:
    from liquet.archive.snapshot import Snapshot


class Closed:
    """The documents that are hidden, since they are restricted or cannot be read, and those that were withdrawn."""

    def __init__(self, whole: "Snapshot", restricted: Collection[str]) -> None:
        self._whole = whole
        self.hidden = {e.id: e for e in whole.profiles.values() if e.id in restricted or not e.readable}
        self.profiles = [each for each in whole.profiles.values() if each.id in self.hidden or each.withdrawn]
        self.public_cards = {name: self._cleared(e) for name, e in whole.profiles.items() if name not in self.hidden}
        self._verdicts: dict[str, bool] = {}

    def public_original(self, profile: Profile) -> str:
        """Empty unless everything that was made from it is public, and it hides no words."""
        path = self._whole.original(profile)
        if not path or profile.original_holds or path in self._originals:
            return ""
        if not (file := inside(self._whole.root, path)):
            return path
        if path not in self._verdicts:
            self._verdicts[path] = self._is_all_public(path, self._whole.files.get(path) or digest_of(file), profile)
        is_unexamined = not (profile.source and profile.source.documents) and path.lower().endswith(".pdf")
        return path if self._verdicts[path] and not (is_unexamined and hides_words(file)) else ""

    def _is_all_public(self, path: str, digest: str, profile: Profile) -> bool:
        is_changing = (self._whole.root / JOURNAL).exists()
        is_short = profile.source and profile.source.sha256 == digest and self._made[digest] < profile.source.documents
        return not (is_changing or is_short or digest in self._digests or owner_of(path) in self._places)

    def _cleared(self, profile: Profile) -> Profile:
        """Without the names of what is closed."""
        if not self.profiles:
            return profile
        formerly = tuple(each for each in profile.formerly if each not in self.hidden)
        redirects = tuple(each for each in profile.redirects if each[0].rpartition("#")[0] not in self.hidden)
        if profile.withdrawn:
            record = Profile(profile.id, profile.id, profile.tier, status=profile.status, withdrawn=profile.withdrawn)
            return record._replace(formerly=formerly, redirects=redirects)
        names, ids = self._people
        authors = tuple(
            (name, role, "" if key in ids or name_words(name) in names else key)
            for name, role, key in profile.authors
            if not (name == key and key in ids)
        )
        links = tuple(each for each in profile.links if each not in self.hidden)
        successor = profile.superseded_by and not self.names_a_hidden(profile.superseded_by, profile)
        cleared = profile._replace(authors=authors, links=links, formerly=formerly, redirects=redirects)
        return cleared if successor else cleared._replace(superseded_by="")

    def names_a_hidden(self, link: str, profile: Profile) -> bool:
        found = self._whole.linked(link, profile.id)
        return bool(found and found.id in self.hidden)

    @cached_property
    def _people(self) -> tuple[set[frozenset[str]], set[str]]:
        """An author's id would tie a pen name to a real one, and to the works under it."""
        names = {name_words(name) for e in self.profiles if is_person(e) for name in (e.title, *e.aliases)}
        ids = {name for each in self.profiles for name in (each.id, *each.formerly)}
        return names, ids | {each.rpartition("/")[2] for each in ids}

    @cached_property
    def _originals(self) -> set[str]:
        return {self._whole.original(each) for each in self.profiles if each.resource}

    @cached_property
    def _digests(self) -> set[str]:
        kept = filter(None, (inside(self._whole.root, each) for each in self._originals))
        return {*map(digest_of, kept), *(each.source.sha256 for each in self.profiles if each.source)}

    @cached_property
    def _places(self) -> set[str]:
        """The parts and attachments of a file are put in a folder of its name."""
        ids = {name for each in self.profiles for name in (each.id, *each.formerly)}
        return ids | {folder for each in ids for folder in folders_above(each)}

    @cached_property
    def _made(self) -> Counter[str]:
        return Counter(each.source.sha256 for each in self.public_cards.values() if each.source)
