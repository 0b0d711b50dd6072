"""Files into an archive. The same file again changes nothing, and a changed one replaces its documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from liquet._version import __version__
from liquet.archive import card as keys
from liquet.archive.card import Card
from liquet.archive.folder import owner_of
from liquet.archive.frontmatter import Meta, edited
from liquet.archive.page import Page, page_of
from liquet.archive.shelf import Shelf
from liquet.archive.terms import words_of
from liquet.archive.writing.catalogue import Catalogue
from liquet.archive.writing.changes import Changes, changing
from liquet.archive.writing.convert import escaped
from liquet.archive.writing.drafts import Draft, Drafts, drafts_of
from liquet.archive.writing.indexes import add_to_log, link_to, update_indexes
from liquet.archive.writing.names import checked_id, free_id, slug
from liquet.archive.writing.redirects import with_redirects
from liquet.archive.writing.summary import Summariser
from liquet.documents import limits
from liquet.documents.files import bytes_of
from liquet.documents.find import entries
from liquet.errors import LiquetError
from liquet.inert import plain_name

# What a curator may have added by hand, and so outlives a new version of the source.
_CURATED = ("authors", "date", "circa", "language", "tags", "description", "aliases", "adjudication", keys.ACCESS)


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
    cards: list[Card] = field(default_factory=list)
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
        adding = _Adding(Shelf(root), changes, choices, into)
        outcomes = [adding.one(each) for each in sources]
        done = [each for each in outcomes if each.what in ("added", "updated")]
        update_indexes(changes, (card for each in done for card in each.cards), adding.gone)
        add_to_log(changes, [f"**{e.what.capitalize()}** {link_to(card.id)}." for e in done for card in e.cards])
    return outcomes


class _Adding:
    def __init__(self, shelf: Shelf, changes: Changes, choices: Choices, into: str) -> None:
        self._shelf, self._changes, self._choices, self._into = shelf, changes, choices, into
        self._taken = {name.casefold() for card in shelf.cards.values() for name in (card.id, *card.formerly)}
        self._by_digest: dict[str, list[Card]] = {}
        self._by_file: dict[str, list[Card]] = {}
        for card in (each for each in shelf.cards.values() if each.source):
            self._by_digest.setdefault(card.source[1], []).append(card)
            self._by_file.setdefault(card.source[0], []).append(card)
        self.gone: list[str] = []

    def one(self, source: Source) -> Outcome:
        choices = self._choices
        given = {key: value for key in ("origin", "summary") if (value := getattr(choices, key))}
        given |= choices.catalogue.entry(source.path) if choices.catalogue else {}
        try:
            data = bytes_of(source.path, limits.FILE_BYTES)
            held = self._by_digest.get(digest := sha256(data).hexdigest(), [])
            is_demoted = given.get("origin") in keys.DOUBTFUL_ORIGINS and any(self._is_unchecked(e) for e in held)
            if held and not is_demoted:
                return self._recatalogued(source, held, given)
            outcome = self._added(source, data, given, held)
        except LiquetError as error:
            cause = str(error) if str(error).startswith("Cannot") else f"Cannot add {source.path}: {error}"
            return Outcome(source.path, "failed", warnings=[f"{cause.rstrip('.')}."])
        self._by_digest[digest] = outcome.cards
        return outcome

    def _is_unchecked(self, card: Card) -> bool:
        return card.tier == "A" and not card.withdrawn and self._page(card).meta.get(keys.ORIGIN) != "checked"

    def _page(self, card: Card) -> Page:
        return page_of(card.id, self._changes.read(f"{card.id}.md"))

    def _recatalogued(self, source: Source, held: list[Card], given: Meta) -> Outcome:
        outcome = Outcome(source.path, "unchanged")
        for card in held:
            old = self._changes.read(f"{card.id}.md")
            heading = card.title.rpartition(": ")[2] if len(held) > 1 else ""
            lacks_summary = card.tier == "B" and not card.has_prose and card.id in self._shelf.cards
            unchecked = self._shelf.page(card.id).ocr if lacks_summary else "" if card.tier == "B" else None
            new = self._catalogued(Draft(card.id, old, {}, heading, unchecked), given, outcome.warnings)
            was, now = page_of(card.id, old), page_of(card.id, new)
            if card.withdrawn:
                outcome.warnings.append(f"{source.path.name} was withdrawn as {card.id}, and stays so.")
            elif (was.meta, was.paragraphs) != (now.meta, now.paragraphs):
                self._changes.write(f"{card.id}.md", new)
                outcome.what, card = "updated", now.card
            outcome.cards.append(card)
        return outcome

    def _added(self, source: Source, data: bytes, given: Meta, held: list[Card]) -> Outcome:
        file = plain_name(source.path.name)
        folder = sha256(os.fsencode(source.path.resolve().parent)).hexdigest()[:8]
        wanted = "/".join([*filter(None, [self._into]), *map(slug, (*source.folders, source.path.stem))])
        namesakes = [each for each in self._by_file.get(file, ()) if not each.withdrawn]
        olds = held or [each for each in namesakes if each.source[2] == folder]
        drafts = self._drafts(file, data, given, wanted, olds)
        if not olds and (olds := self._earlier_copy(namesakes, wanted, drafts)):
            drafts = self._drafts(file, data, given, wanted, olds)
        pages, texts = [self._page(each) for each in olds], {}
        stamp = {
            "sources": [{"resource": file}],
            "generated": {"by": f"liquet/{__version__}", "at": self._changes.now},
            keys.SOURCE: dict(zip(keys.SOURCE_KEYS, (file, sha256(data).hexdigest(), folder), strict=True)),
        }
        for draft in drafts.documents:
            own = page_of(draft.id, draft.text).meta
            before = next((each.meta for each in pages if each.card.id == draft.id), pages[0].meta if pages else {})
            curated = {key: before[key] for key in _CURATED if key in before}
            draft.keys |= {key: e for key, e in (curated | stamp).items() if key not in own or key == keys.SOURCE}
            texts[draft.id] = self._catalogued(draft, given, drafts.warnings, is_new=True)
        self._replace(
            olds, drafts.files | {f"{name}.md": e.encode() for name, e in with_redirects(pages, texts).items()}
        )
        self._taken |= {name.casefold() for name in (*texts, *map(owner_of, drafts.files))}
        self._by_file[file] = [each for each in namesakes if each not in olds]
        cards = [page_of(name, text).card for name, text in texts.items()]
        return Outcome(source.path, "updated" if olds else "added", cards, drafts.warnings)

    def _drafts(self, file: str, data: bytes, given: Meta, wanted: str, olds: list[Card]) -> Drafts:
        freed, claimed = {name.casefold() for each in olds for name in (each.id, *each.formerly)}, set[str]()

        def is_taken(name: str) -> bool:
            return name.casefold() in claimed or (name.casefold() in self._taken and name.casefold() not in freed)

        def is_in_use(name: str) -> bool:
            beside = (name + each for each in (Path(file).suffix.lower(), ""))
            return is_taken(name) or any(map(self._changes.exists, beside))

        def claim(name: str, test: Callable[[str], bool] = is_taken) -> str:
            claimed.add((name := free_id(name, test)).casefold())
            return name

        shared = os.path.commonpath([each.id for each in olds]).replace(os.sep, "/") if olds else ""
        base = claim(shared) if shared else claim(checked_id(given["id"]) if "id" in given else wanted, is_in_use)
        return drafts_of(file, data, base, given.get("origin", ""), claim)

    def _earlier_copy(self, namesakes: list[Card], wanted: str, drafts: Drafts) -> list[Card]:
        """A file of the same name from another folder is a new version only if it has mostly the same words."""
        olds = [each for each in namesakes if f"{each.id}/".startswith(f"{wanted}/")]
        old = _triples(self._page(each).body for each in olds)
        new = _triples(page_of(each.id, each.text).body for each in drafts.documents)
        return olds if len(old & new) > 0.6 * max(len(old), len(new)) else []

    def _replace(self, olds: list[Card], files: dict[str, bytes]) -> None:
        names = {each.id for each in olds}
        for path in (
            (each for each in self._shelf.files if owner_of(each) in names and each not in files) if olds else ()
        ):
            self._changes.remove(path)
        for path, content in files.items():
            self._changes.write(path, content)
        self.gone += [name for name in names if f"{name}.md" not in files]

    def _catalogued(self, draft: Draft, given: Meta, warnings: list[str], *, is_new: bool = False) -> str:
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
        elif is_new:
            warnings.append(f"{draft.id} is Tier B, and has no summary. Add it again with --summary or --summarise.")
        body = "\n\n".join(map(escaped, summary.split("\n\n"))) if summary else None
        return edited(draft.text, changes, body)


def _triples(texts: Iterable[str]) -> set[tuple[str, ...]]:
    words = words_of(" ".join(texts))
    return set(zip(words, words[1:], words[2:], strict=False))
