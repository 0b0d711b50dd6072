"""Which documents a search may deliver."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from liquet.archive.files.profile import Profile
from liquet.archive.indexing.terms import unaccented, words_of
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.archive.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Filter:
    tier: str = ""
    type: str = ""
    tags: tuple[str, ...] = ()  # it must have them all
    author: str = ""
    year: str = ""  # 1950, 1950-1959, 1950- or -1959

    def test(self, snapshot: "Snapshot") -> Callable[[Profile], bool]:
        if self.tier.upper() not in ("", "A", "B"):
            raise LiquetError(f'There is no tier "{self.tier}". Use A or B.')
        years, tags = _years(self.year), {each.casefold() for each in self.tags}
        is_author = is_named(self.author, snapshot.profiles.values())

        def passes(profile: Profile) -> bool:
            return (
                self.tier.upper() in ("", profile.tier)
                and self.type.casefold() in ("", profile.type.casefold())
                and (not tags or tags <= {each.casefold() for each in profile.tags})
                and (not self.author or any(map(is_author, profile.authors)))
                and (not years or bool(profile.years and profile.years[0] <= years[1] and years[0] <= profile.years[1]))
            )

        return passes


def is_named(wanted: str, profiles: Iterable[Profile]) -> Callable[[tuple[str, str, str]], bool]:
    """Whether an author is this one: by some words of their name, by their id, or by an alias of their page."""
    words = name_words(wanted)
    people = [
        each
        for each in (profiles if wanted else ())
        if is_person(each) and (wanted == each.id or any(words <= name_words(e) for e in (each.title, *each.aliases)))
    ]
    names = {name_words(name) for each in people for name in (each.title, *each.aliases)}
    ids = {wanted, *(name for each in people for name in (each.id, each.id.rpartition("/")[2]))}

    def is_the_one(author: tuple[str, str, str]) -> bool:
        own = name_words(author[0])
        return author[2] in ids or own in names or bool(words and words <= own)

    return is_the_one


def is_person(profile: Profile) -> bool:
    return profile.type.casefold() == "person"


def name_words(name: str) -> frozenset[str]:
    return frozenset(map(unaccented, words_of(name)))


def _years(written: str) -> tuple[int, int] | None:
    if not written:
        return None
    found = re.fullmatch(r"(\d{1,4})?(?: ?(-|–|\.\.) ?(\d{1,4})?)?", written.strip())
    years = found and (int(found[1] or 0), int((found[3] or 9999) if found[2] else found[1] or -1))
    if not years or years[0] > years[1] or years == (0, 9999):
        raise LiquetError(f'"{written}" is not a year, or a span such as 1950-1959.')
    return years
