"""The tools that agents call. They only read, and hand over no text that nobody has checked."""

import posixpath
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from liquet.archive.agents.people import Person, mentions, people_in
from liquet.archive.agents.related import related
from liquet.archive.api import Archive, public_view, search_of, snapshot_of
from liquet.archive.files.anchors import Paragraph
from liquet.archive.files.frontmatter import texts_of
from liquet.archive.files.page import articles_of
from liquet.archive.files.profile import Profile
from liquet.archive.searching.filters import Filter, is_person, name_words
from liquet.archive.searching.search import Options, markings, passage_of, why_not_citable
from liquet.archive.snapshot import Snapshot, say_near
from liquet.errors import LiquetError

Result: TypeAlias = dict[str, Any]
Id = Annotated[str, Field(max_length=1000, description="A document's id, as other tools give it.")]
Name = Annotated[str, Field(max_length=300)]
Year = Annotated[int | Name, Field(description="A year, or a span such as 1950-1959.")]
Tier = Literal["A", "B", ""]
Offset = Annotated[int, Field(ge=0, description="The `next_offset` of the page before.")]
Limit = Annotated[int, Field(ge=1, le=100)]

PAGE = 20_000  # characters of text in one result
_MOST_LISTED = 20


class Tools:
    def __init__(self, archive: Archive) -> None:
        self._archive = public_view(archive)

    @property
    def all(self) -> list[Callable[..., Result]]:
        lists: list[Callable[..., Result]] = [
            self.read_index,
            self.list_works,
            self.list_authors,
            self.get_work_metadata,
        ]
        return [
            *lists,
            self.read_clean_content,
            self.get_passage,
            self.search_corpus,
            self.find_related,
            self.verify_answer,
        ]

    def read_index(self, folder: Name = "", offset: Offset = 0, limit: Limit = 50) -> Result:
        """What the archive holds: the folders and documents in one folder. Start with no folder."""
        snapshot, profiles = self._held()
        prefix = f"{folder.strip('/')}/".lstrip("/")
        below = [each for each in profiles.values() if each.id.startswith(prefix)]
        if prefix and not below:
            folders = {
                posixpath.dirname(name): each._replace(id=posixpath.dirname(name)) for name, each in profiles.items()
            }
            raise LiquetError(f'The archive has no folder "{folder}". {say_near(folder, folders)}'.strip())
        inner = Counter(prefix + rest.partition("/")[0] for e in below if "/" in (rest := e.id.removeprefix(prefix)))
        entries = [{"folder": name, "documents": count} for name, count in inner.items()]
        entries += [_brief(each) for each in below if "/" not in each.id.removeprefix(prefix)]
        about = {"ref": snapshot.ref, "documents": len(below), "by_tier": dict(Counter(each.tier for each in below))}
        return about | _paged("entries", entries, offset, limit)

    def list_works(
        self,
        author: Name = "",
        year: Year = "",
        tier: Tier = "",
        type: Name = "",
        tag: Name = "",
        offset: Offset = 0,
        limit: Limit = 50,
    ) -> Result:
        """The catalogue, filtered. With a year, `undated` counts the works that have no date and could be from it."""
        snapshot, profiles = self._held()
        works = [each for each in profiles.values() if type or not is_person(each)]
        passes, others = (
            Filter(tier, type, (tag,) * bool(tag), author, each).test(snapshot) for each in (str(year), "")
        )
        undated = {"undated": sum(not each.years and others(each) for each in works)} if year else {}
        return _paged("works", [_brief(each) for each in works if passes(each)], offset, limit) | undated

    def list_authors(self, name: Name = "", offset: Offset = 0, limit: Limit = 50) -> Result:
        """People. One who is `credited` has works here. One who is `only mentioned` wrote none of them."""
        snapshot, profiles = self._held()
        words = name_words(name)
        people = [
            e
            for e in people_in(profiles, snapshot.archive_of)
            if any(words <= name_words(each) for each in (e.name, *e.aliases))
        ]
        people = people or [each for each in [Person(name)] if words and mentions(snapshot, profiles, each)]

        def described(person: Person) -> Result:
            named_in = mentions(snapshot, profiles, person)
            standing = "credited" if person.works else "only mentioned" if named_in else "has only a page"
            works = [{"id": each, "role": role} for each, role in list(person.works.items())[:_MOST_LISTED]]
            about = {"name": person.name, "standing": standing, "page": person.page, "aliases": list(person.aliases)}
            counts = {"works_count": len(person.works), "mentions_count": len(named_in)}
            return _filled(about | {"works": works, "mentioned_in": named_in[:_MOST_LISTED]}) | counts

        page = _paged("authors", people, offset, limit)
        return page | {"authors": list(map(described, page["authors"]))}

    def get_work_metadata(self, id: Id, offset: Offset = 0) -> Result:
        """A document's catalogue entry. For Tier B, with the archive's summary, key points and article summaries."""
        snapshot, profile = self._profile(id)
        page = snapshot.page(profile.id)
        about = _brief(profile) | markings(snapshot, profile)
        about |= {
            "resource": snapshot.original(profile),
            "stale_after": profile.stale_after,
            "aliases": list(profile.aliases),
        }
        about["sources"] = [_cut(str(each["resource"]), 300) for each in snapshot.sources(profile)[:_MOST_LISTED]]
        if profile.superseded_by and (heir := snapshot.linked(profile.superseded_by, profile.id)):
            about["superseded_by"] = heir.id
        if profile.tier == "A":
            about["sections"] = list(dict.fromkeys(e for each in page.paragraphs for e in each.headings))[:100]
            about["paragraphs"] = len(page.paragraphs)
        else:
            about["summary"] = _cut("\n\n".join(each.text for each in page.paragraphs), PAGE)
        about["key_points"] = [_cut(each, 1000) for each in texts_of(page.meta.get("key_points"))[:_MOST_LISTED]]
        articles = [{key: _cut(text, 2000) for key, text in each.items()} for each in articles_of(page.meta)]
        return _filled(about) | (_paged("articles", articles, offset, _MOST_LISTED) if articles else {})

    def read_clean_content(self, id: Id, offset: Offset = 0) -> Result:
        """A Tier A document's own text, as paragraphs with their anchors, a page at a time. Tier B is refused."""
        snapshot, profile = self._citable(id)
        paragraphs = snapshot.paragraphs(profile.id)
        return markings(snapshot, profile) | _paged("passages", list(map(_passage, paragraphs)), offset, 200)

    def get_passage(
        self,
        id: Id,
        anchor: Annotated[Name, Field(description="Such as p-1a2b3c. Or write the id as id#anchor.")] = "",
        context: Annotated[int, Field(ge=0, le=5, description="Paragraphs to add on each side.")] = 0,
        start: Annotated[int, Field(ge=0, description="The `next_start` of a paragraph that was cut.")] = 0,
    ) -> Result:
        """One paragraph of a Tier A document, to quote and cite. Tier B is refused."""
        name, _, own = id.partition("#")
        anchor = (anchor or own).lstrip("#")
        if not (found := (snapshot := snapshot_of(self._archive)).resolve(name, anchor)).profile:
            found = snapshot.resolve(snapshot.profile(name).id, anchor)
        snapshot, profile = self._citable(found.profile.id if found.profile else name)
        paragraphs = snapshot.paragraphs(profile.id)
        if not found.paragraph:
            why = "That paragraph was removed from" if found.status == "removed" else "There is no such anchor in"
            raise LiquetError(f"{why} {profile.id}. read_clean_content gives its {len(paragraphs)} paragraphs.")
        at = paragraphs.index(found.paragraph)
        around = [_passage(each, 0, PAGE // 10) for each in paragraphs[max(0, at - context) : at + context + 1]]
        around[min(at, context)] = _passage(found.paragraph, start)
        return markings(snapshot, profile) | {
            "citation": found.citation,
            "resolution": found.status,
            "passages": around,
        }

    def search_corpus(
        self,
        query: Annotated[str, Field(description="A question, or some words.")],
        k: Annotated[int, Field(ge=1, le=25, description="Documents at most.")] = 8,
        author: Name = "",
        year: Year = "",
        tier: Tier = "",
        type: Name = "",
        tag: Name = "",
        as_of: Annotated[date | None, Field(description="Give what is in force on this day.")] = None,
    ) -> Result:
        """The passages that best match, or `not_found`. Every other document is counted, with why it was withheld."""
        snapshot_of(self._archive)
        wanted = Filter(tier, type, (tag,) * bool(tag), author, str(year))
        return dict(search_of(self._archive, Options(k, PAGE, wanted, as_of)).ask(query))

    def find_related(self, id: Id, offset: Offset = 0, limit: Limit = 10) -> Result:
        """Documents that are linked with this one, or share its author, tags or words."""
        (snapshot, profile), (_, profiles) = self._profile(id), self._held()
        found = [_brief(each) | {"why": reasons} for each, reasons in related(snapshot, profiles, profile)]
        return {"id": profile.id} | _paged("related", found, offset, limit)

    def verify_answer(self, answer: Annotated[str, Field(max_length=50_000, description="Your draft.")]) -> Result:
        """Check every quotation and citation of a draft. One that fails comes with the nearest real passage.

        `ok` says nothing of what is under `unchecked`, or of what the draft says without quoting. Heed each `note`.
        """
        snapshot_of(self._archive)
        return dict(self._archive.verify(answer))

    def _held(self) -> tuple[Snapshot, dict[str, Profile]]:
        snapshot = snapshot_of(self._archive)
        return snapshot, {name: each for name, each in snapshot.profiles.items() if not each.withdrawn}

    def _profile(self, name: str) -> tuple[Snapshot, Profile]:
        """An id is only ever looked up, and never used as a path."""
        snapshot = snapshot_of(self._archive)
        return snapshot, snapshot.resolve(name).profile or snapshot.profile(name.partition("#")[0])

    def _citable(self, name: str) -> tuple[Snapshot, Profile]:
        snapshot, profile = self._profile(name)
        if profile.is_citable:
            return snapshot, profile
        if profile.tier == "A" or profile.withdrawn:
            raise LiquetError(f"{profile.id} has no text to give. {why_not_citable(profile)}")
        meta = snapshot.page(profile.id).meta
        has = {"the archive's summary": profile.has_prose, "key points": texts_of(meta.get("key_points"))}
        has |= {"article summaries": articles_of(meta), "its catalogue entry": True}
        original = f"The original is at {path}." if (path := snapshot.original(profile)) else "No original is linked."
        raise LiquetError(
            f"Refused: {profile.id} is Tier B. Nobody has checked its text, so none of it can be read or quoted. "
            f"get_work_metadata has only: {', '.join(name for name, held in has.items() if held)}. {original}"
        )


def _brief(profile: Profile) -> Result:
    about = {
        "id": profile.id,
        "title": _cut(profile.title, 300),
        "tier": profile.tier,
        "type": profile.type,
        "date": profile.date,
    }
    authors = [f"{name} ({role})" if role else name for name, role, _ in profile.authors[:_MOST_LISTED]]
    more = {"circa": profile.circa, "authors": authors, "tags": list(profile.tags[:_MOST_LISTED])}
    return _filled(
        about | more | {"description": _cut(profile.description, 300), "status": profile.status.replace("stable", "")}
    )


def _passage(paragraph: Paragraph, start: int = 0, most: int = PAGE) -> Result:
    rest = {"next_start": start + most} if len(paragraph.text) > start + most else {}
    return {**passage_of(paragraph), "text": paragraph.text[start : start + most], **rest}


def _paged(key: str, items: Sequence[Any], offset: int, limit: int) -> Result:
    page, size = list[Any](), 0
    for each in items[offset : offset + limit]:
        if (size := size + len(str(each))) > PAGE and page:
            break
        page.append(each)
    end = offset + len(page)
    return {"total": len(items), key: page, "next_offset": end if end < len(items) else None}


def _filled(keys: Result) -> Result:
    return {key: value for key, value in keys.items() if value or key == "citable"}


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]} [cut]"
