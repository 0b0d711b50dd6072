"""Files into an archive. The same file again changes nothing, and a new version replaces its documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from liquet import limits
from liquet.archive.files import profile as keys
from liquet.archive.files.folder import OCR, owner_of
from liquet.archive.files.frontmatter import Meta, edited
from liquet.archive.files.page import Page, page_of
from liquet.archive.files.profile import Profile
from liquet.archive.restricting.fingerprints import digest_of_words, remembered
from liquet.archive.restricting.inherited import UNREDACTED
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing.catalogue import Catalogue
from liquet.archive.writing.changes import Changes, changing
from liquet.archive.writing.convert import escaped
from liquet.archive.writing.drafts import NewDocument, NewDocuments, drafts_of
from liquet.archive.writing.indexes import update_indexes
from liquet.archive.writing.lineage import ClosedTexts, earlier_version
from liquet.archive.writing.log import add_to_log, link_to
from liquet.archive.writing.names import checked_id, folded, free_id, slug
from liquet.archive.writing.redirects import with_redirects
from liquet.archive.writing.summary import Summariser
from liquet.archive.writing.verified_marks import generated, says_the_same, without_checks
from liquet.documents.document import Dossier
from liquet.documents.files import bytes_of
from liquet.documents.find import entries
from liquet.documents.load import load_bytes
from liquet.errors import LiquetError
from liquet.safe_text import plain_name

# What a curator may have added by hand, and so outlives a new version of the source.
_CURATED = ("authors", "date", "circa", "language", "tags", "description", "aliases", "adjudication")
_OF_VERSIONS = (keys.FROM, keys.UNTIL, keys.VERSION_OF)


class Source(NamedTuple):
    path: Path
    folders: tuple[str, ...] = ()  # between the folder that was named and the file


@dataclass(frozen=True, slots=True)
class Choices:
    into: str = ""
    origin: str = ""
    summary: str = ""
    catalogue: Catalogue | None = None
    summariser: Summariser | None = None


@dataclass
class Outcome:
    source: Path
    what: Literal["added", "updated", "unchanged", "failed"]
    profiles: list[Profile] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def find_sources(given: Sequence[Path], leave_out: Sequence[Path]) -> list[Source]:
    apart = {each.resolve() for each in leave_out}

    def under(path: Path, folders: tuple[str, ...]) -> Iterator[Source]:
        for each in (each for each in entries(path) if each.resolve() not in apart):
            if each.is_dir() and not each.is_symlink() and len(folders) < limits.NESTING:
                yield from under(each, (*folders, each.name))
            else:
                yield Source(each, folders)

    if inner := next((each for each in given if each.resolve().is_relative_to(leave_out[0].resolve())), None):
        raise LiquetError(
            f"{inner} is inside the archive. Markdown there is already searched; add other files from outside."
        )
    if not (found := [source for each in given for source in (under(each, ()) if each.is_dir() else [Source(each)])]):
        raise LiquetError("There are no files to add.")
    return found


def add(root: Path, sources: Iterable[Source], choices: Choices) -> list[Outcome]:
    """A source that cannot be read fails alone. All the others go in together."""
    into = checked_id(choices.into) if choices.into else ""
    with changing(root, create=True) as changes:
        adding = _Adding(snapshot := Snapshot(root), changes, choices, into)
        if choices.catalogue:
            choices.catalogue.note_held(each.source.file for each in snapshot.profiles.values() if each.source)
        outcomes = [adding.one(each) for each in sources]
        done = [each for each in outcomes if each.what in ("added", "updated")]
        update_indexes(changes, profiles := [profile for each in done for profile in each.profiles], adding.gone)
        lines = [f"**{each.what.capitalize()}** {link_to(profile.id)}." for each in done for profile in each.profiles]
        add_to_log(changes, lines, [*snapshot.profiles.values(), *profiles])
    return outcomes


class _Adding:
    def __init__(self, snapshot: Snapshot, changes: Changes, choices: Choices, into: str) -> None:
        self._snapshot, self._changes, self._choices, self._into = snapshot, changes, choices, into
        self._taken = {
            name.casefold() for profile in snapshot.profiles.values() for name in (profile.id, *profile.formerly)
        }
        self._by_digest: dict[str, list[Profile]] = {}
        self._by_file: dict[str, list[Profile]] = {}
        for profile in snapshot.profiles.values():
            if profile.source:
                self._by_digest.setdefault(profile.source.sha256, []).append(profile)
                self._by_file.setdefault(folded(profile.source.file), []).append(profile)
        self._secrets = ClosedTexts(snapshot)
        self.gone: list[str] = []

    def one(self, source: Source) -> Outcome:
        choices = self._choices
        given = {key: value for key in ("origin", "summary") if (value := getattr(choices, key))}
        try:
            given |= choices.catalogue.entry(source.path) if choices.catalogue else {}
            data = bytes_of(source.path, limits.FILE_BYTES)
            held = self._by_digest.get(digest := sha256(data).hexdigest(), [])
            is_unredacted = any(self._snapshot.restricted.get(each.id) == UNREDACTED for each in held)
            if held and not (is_unredacted or self._changes_tier(held, given.get("origin", ""))):
                return self._recatalogued(source, held, given)
            outcome = self._added(source, data, given, held)
        except LiquetError as error:
            cause = str(error) if str(error).startswith("Cannot") else f"Cannot add {source.path}: {error}"
            return Outcome(source.path, "failed", warnings=[f"{cause.rstrip('.')}."])
        self._by_digest[digest] = outcome.profiles
        return outcome

    def _changes_tier(self, held: list[Profile], origin: str) -> bool:
        """Only what was Tier B for its looks alone goes up, and not at the cost of another part's summary or check."""
        if origin not in keys.CLEAN_ORIGINS:
            return origin in keys.DOUBTFUL_ORIGINS and any(map(self._is_unchecked, held))
        others = [each for each in held if keys.SUSPECTED not in self._page(each).meta]
        return others != held and all(self._is_unchecked(each) or not each.has_prose for each in others)

    def _is_unchecked(self, profile: Profile) -> bool:
        return profile.tier == "A" and not profile.withdrawn and self._page(profile).meta.get(keys.ORIGIN) != "checked"

    def _page(self, profile: Profile) -> Page:
        return page_of(profile.id, *(self._changes.read(profile.id + each) for each in (".md", OCR)))

    def _recatalogued(self, source: Source, held: list[Profile], given: Meta) -> Outcome:
        outcome = Outcome(source.path, "unchanged")
        for profile in held:
            old = self._changes.read(f"{profile.id}.md")
            heading = profile.title.rpartition(": ")[2] if len(held) > 1 else ""
            lacks_summary = profile.tier == "B" and not profile.has_prose and profile.id in self._snapshot.profiles
            unchecked = self._snapshot.page(profile.id).ocr if lacks_summary else "" if profile.tier == "B" else None
            kept = {keys.ACCESS: "restricted"} if keys.ACCESS in given and self._secrets.has(profile) else {}
            new = self._catalogued(NewDocument(profile.id, old, {}, heading, unchecked), given | kept, outcome.warnings)
            was, now = page_of(profile.id, old), page_of(profile.id, new)
            if profile.withdrawn:
                outcome.warnings.append(f"{source.path.name} was withdrawn as {profile.id}, and stays so.")
            elif (was.meta, was.paragraphs) != (now.meta, now.paragraphs):
                if not says_the_same(was, now):
                    new = without_checks(edited(new, generated(self._changes.now)))
                    outcome.warnings += [f"{profile.id} has changed, so check it again."] * ("verified" in was.meta)
                self._changes.write(f"{profile.id}.md", new)
                outcome.what, profile = "updated", page_of(profile.id, new).profile
            outcome.profiles.append(profile)
        return outcome

    def _added(self, source: Source, data: bytes, given: Meta, held: list[Profile]) -> Outcome:
        file = plain_name(source.path.name)
        folder = sha256(os.fsencode(source.path.resolve().parent)).hexdigest()[:8]
        wanted = "/".join([*filter(None, [self._into]), *map(slug, (*source.folders, source.path.stem))])
        dossier, namesakes = load_bytes(file, data, placed=True, any_mailbox=True), self._by_file.get(folded(file), [])
        beside = [each for each in namesakes if each.source and each.source.folder == folder]
        near = [e for e in namesakes if e in beside or any(_is_under(name, wanted) for name in (e.id, *e.formerly))]
        named = [each for each in namesakes if "id" in given and _is_under(each.id, given["id"])]
        family = held or named or earlier_version(near, (e.text for e in dossier.documents), folder, self._page)
        drafts = self._drafts(dossier, file, data, given, wanted, family)
        stamp = keys.Source(file, sha256(data).hexdigest(), folder, len(drafts.documents))
        kin = [*family, *(each for each in near if each not in family and self._secrets.has(each))]
        if (records := self._drop_withdrawn(drafts, family)) and not drafts.documents:
            return Outcome(source.path, "unchanged", records, drafts.warnings)
        if beside and not family:
            drafts.warnings.append(f"{file} has other words than the file that {beside[0].id} came from, so both stay.")
        olds = [self._page(each) for each in family if not each.withdrawn]
        pages = [self._page(each) for each in kin] if any(map(self._secrets.has, kin)) else []
        texts = {each.id: self._written(each, given, olds, pages, stamp, drafts.warnings) for each in drafts.documents}
        profiles = self._replace(family, olds, texts, drafts.files, stamp)
        self._by_file[folded(file)] = [each for each in namesakes if each not in family]
        return Outcome(source.path, "updated" if olds else "added", profiles, drafts.warnings)

    def _drop_withdrawn(self, drafts: NewDocuments, family: list[Profile]) -> list[Profile]:
        standing = {each.id for each in family}
        found = {e.id: self._secrets.withdrawn_as(e.texts) for e in drafts.documents if e.id not in standing}
        records = {name: record for name, record in found.items() if record}
        drafts.warnings += [f"The text that was withdrawn as {each.id} stays so." for each in records.values()]
        drafts.documents = [each for each in drafts.documents if each.id not in records]
        drafts.files = {
            path: e for path, e in drafts.files.items() if not (path.endswith(OCR) and owner_of(path) in records)
        }
        for each in drafts.documents if records else ():
            each.keys[keys.ORIGINAL_HOLDS] = "a text that was withdrawn"
        return list(records.values())

    def _written(
        self,
        draft: NewDocument,
        given: Meta,
        olds: list[Page],
        kin: list[Page],
        stamp: keys.Source,
        warnings: list[str],
    ) -> str:
        ranked = sorted(olds, key=lambda each: (each.profile.id != draft.id, self._secrets.has(each.profile)))
        own, before = page_of(draft.id, draft.text).meta, ranked[0].meta if ranked else {}
        known = {key: before[key] for key in (*_CURATED, *_OF_VERSIONS) if key in before}
        if any(each.profile.id == draft.id and each.profile.released for each in olds):
            known[keys.ACCESS] = "public"
        known |= {"sources": [{"resource": stamp.file}]} | generated(self._changes.now)
        draft.keys |= {key: each for key, each in known.items() if key not in own}
        if olds or given:  # the file's own date would let a check from before this change count
            draft.keys |= generated(self._changes.now)
        draft.keys[keys.SOURCE] = stamp._replace(words=digest_of_words(texts := draft.texts))._asdict()
        if closed := self._secrets.revealed_by(draft.id, texts, kin):
            earlier = (each for each in olds if each.profile.id in (draft.id, closed.id))
            given = given | {keys.ACCESS: "restricted", keys.SENTENCES: remembered(earlier)}
            if closed.id != draft.id:
                why = f"{closed.id}, which is {'withdrawn' if closed.withdrawn else 'restricted'}"
                warnings.append(f"{draft.id} is restricted, since it may have the words of {why}.")
        return without_checks(self._catalogued(draft, given, warnings, is_new=True))

    def _drafts(
        self, dossier: Dossier, file: str, data: bytes, given: Meta, wanted: str, family: list[Profile]
    ) -> NewDocuments:
        olds = [each for each in family if not each.withdrawn]
        freed, reserved = {name.casefold() for each in olds for name in (each.id, *each.formerly)}, set[str]()

        def is_taken(name: str) -> bool:
            return name.casefold() in reserved or (name.casefold() in self._taken and name.casefold() not in freed)

        def is_in_use(name: str) -> bool:
            beside = (name + each for each in (Path(file).suffix.lower(), ""))
            return is_taken(name) or any(map(self._changes.exists, beside))

        def reserve(name: str, test: Callable[[str], bool] = is_taken) -> str:
            reserved.add((name := free_id(name, test)).casefold())
            return name

        shared = os.path.commonpath([each.id for each in family]).replace(os.sep, "/") if olds else ""
        base = reserve(shared) if shared else reserve(checked_id(given["id"]) if "id" in given else wanted, is_in_use)
        return drafts_of(dossier, file, data, base, given.get("origin", ""), reserve)

    def _replace(
        self,
        family: list[Profile],
        olds: list[Page],
        texts: dict[str, str],
        files: dict[str, bytes],
        stamp: keys.Source,
    ) -> list[Profile]:
        """A closed document that nothing takes the place of stays, so that its words are known if they come back."""
        has_heir = any(page_of(name, text).profile.restricted for name, text in texts.items())
        olds = [each for each in olds if has_heir or not self._secrets.has(each.profile)]
        names, originals = {each.profile.id for each in olds}, set(map(self._snapshot.original, family))
        texts = with_redirects(olds, texts)
        files = files | {f"{name}.md": text.encode() for name, text in texts.items()}
        for path in (each for each in files if owner_of(each) not in names and each not in originals):
            if self._changes.exists(path):
                raise LiquetError(f"it would replace {path}, which was not made from it")
        for path in self._snapshot.files if olds else ():
            if owner_of(path) in names and path not in files:
                self._changes.remove(path)
        for profile in (each for each in family if each.id not in names):
            path, source = f"{profile.id}.md", stamp._replace(words=profile.source.words if profile.source else "")
            self._changes.write(path, edited(self._changes.read(path), {keys.SOURCE: source._asdict()}), keep_old=False)
        for path, content in files.items():
            self._changes.write(path, content)
        self.gone += [name for name in names if name not in texts]
        self._taken |= {owner_of(path).casefold() for path in files}
        return [page_of(name, text).profile for name, text in texts.items()]

    def _catalogued(self, draft: NewDocument, given: Meta, warnings: list[str], *, is_new: bool = False) -> str:
        changes = draft.keys | {key: value for key, value in given.items() if key not in ("id", "origin", "summary")}
        if draft.heading and changes.get("title", draft.heading) != draft.heading:
            changes["title"] = f"{changes['title']}: {draft.heading}"
        summary, summariser = given.get("summary", ""), self._choices.summariser
        if draft.unchecked is None:
            return edited(draft.text, ({"description": " ".join(summary.split())} if summary else {}) | changes)
        if summary:
            changes[keys.SUMMARY_BY] = None
        elif summariser and draft.unchecked.strip():
            try:
                summary, points = summariser.summarise(draft.id, draft.unchecked)
                changes = changes | {
                    "key_points": changes.get("key_points") or points,
                    keys.SUMMARY_BY: summariser.model,
                }
            except LiquetError as error:
                warnings.append(f"{draft.id} has no summary, since {str(error).rstrip('.')}.")
        elif is_new and keys.SUSPECTED not in draft.keys:
            warnings.append(f"{draft.id} is Tier B, and has no summary. Add it again with --summary or --summarise.")
        body = "\n\n".join(map(escaped, summary.split("\n\n"))) if summary else None
        return edited(draft.text, changes, body)


def _is_under(name: str, folder: str) -> bool:
    return f"{name}/".startswith(f"{folder}/")
