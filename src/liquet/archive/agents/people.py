"""Who is credited with a work, and who is only mentioned in one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from liquet.archive.files.profile import Profile
from liquet.archive.indexing.terms import terms_of, unaccented, words_of
from liquet.archive.searching.filters import is_person, name_words
from liquet.archive.snapshot import Snapshot


@dataclass
class Person:
    name: str
    page: str = ""
    aliases: tuple[str, ...] = ()
    works: dict[str, str] = field(default_factory=dict)  # the role in each


def people_in(profiles: Mapping[str, Profile], archive_of: Callable[[str], str] = lambda _: "") -> list[Person]:
    """A person's page is only for the works of its own archive."""
    people = [Person(each.title, each.id, each.aliases) for each in profiles.values() if is_person(each)]
    by_name = {
        (archive_of(each.page), name_words(name)): each for each in people for name in (*each.aliases, each.name)
    }
    by_id = {name: each for each in people for name in (each.page, each.page.rpartition("/")[2])}
    for profile in profiles.values():
        for name, role, key in profile.authors:
            words = name_words(name)
            if not (
                person := by_id.get(key) or by_name.get((archive_of(profile.id), words)) or by_name.get(("", words))
            ):
                people.append(person := by_name.setdefault(("", words), Person(name)))
            person.works.setdefault(profile.id, role or "author")
    return sorted(people, key=lambda each: each.name.casefold())


def mentions(snapshot: Snapshot, profiles: Mapping[str, Profile], person: Person) -> list[str]:
    """The works whose text or summary has the name, other than the person's own. OCR text does not count."""
    found = {each for name in (person.name, *person.aliases) for each in _with_phrase(snapshot, profiles, name)}
    return sorted(found - {person.page, *person.works})


def _with_phrase(snapshot: Snapshot, profiles: Mapping[str, Profile], name: str) -> Iterator[str]:
    def plain(text: str) -> str:
        return f" {unaccented(' '.join(words_of(text)))} "

    groups = [{terms_of([word], language)[0] for language in snapshot.languages} for word in words_of(name)]
    for each in snapshot.index.every(groups, len(groups)) & profiles.keys() if groups else ():
        texts = (*profiles[each].about, *(paragraph.text for paragraph in snapshot.paragraphs(each)))
        if any(plain(name) in plain(text) for text in texts):
            yield each
