"""Every finding about an archive, less those that a person has dismissed. It reads the files, and needs no index."""

import json
import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, TypedDict

from liquet.archive.auditing.bylines import byline_faults
from liquet.archive.auditing.dates import date_fault
from liquet.archive.auditing.duplicates import duplicates
from liquet.archive.files.folder import HIDDEN, INDEX, LOG, folders_above, inside, list_files, target_of
from liquet.archive.files.frontmatter import text_of
from liquet.archive.files.index_files import in_indexes, index_links
from liquet.archive.files.page import Page, read_page
from liquet.archive.files.profile import CLEAN_ORIGINS, DOUBTFUL_ORIGINS, ORIGIN, TIER
from liquet.archive.files.trust import instant
from liquet.archive.restricting.declared import PLAINLY
from liquet.archive.roots import Folders, named
from liquet.archive.searching.filters import is_person
from liquet.archive.writing.changes import changing
from liquet.documents.files import read_objects
from liquet.errors import LiquetError
from liquet.safe_text import json_text, one_line

DISMISSED = f"{HIDDEN}/dismissed.json"
_WORDS = {TIER: ("a", "b"), ORIGIN: (*CLEAN_ORIGINS, *DOUBTFUL_ORIGINS), "adjudication": ("proposed", "adjudicated")}


class AuditFinding(TypedDict):
    id: str
    rule: str
    documents: list[str]
    detail: str


class Report(TypedDict):
    documents: int
    findings: list[AuditFinding]
    dismissed: list[dict[str, Any]]


def audit(given: Folders) -> Report:
    """Each archive by itself, and then what they share. A dismissal is kept by the archive of its first document."""
    roots, report = named(given), Report(documents=0, findings=[], dismissed=[])
    found, every = list[tuple[str, AuditFinding]](), list[tuple[str, Page]]()
    for archive, root in roots.items():
        names = sorted(path.removesuffix(".md") for path in list_files(root).files if path.endswith(".md"))
        pages = {name: read_page(root, name) for name in names}
        standing = [each for each in pages.values() if not each.profile.withdrawn]
        for each in {each["id"] + each["documents"][0]: each for each in _findings(root, pages, standing)}.values():
            found.append((archive, each | {"documents": [posixpath.join(archive, e) for e in each["documents"]]}))
        every += [(archive, each) for each in standing]
        report["documents"] += len(pages)
    found += _shared_between(every) if len(roots) > 1 else []
    dismissals = {archive: _dismissals(root) for archive, root in roots.items()}
    for archive, each in found:
        if dismissal := dismissals[archive].get(each["id"]):
            report["dismissed"].append({**dismissal, **each})
        else:
            report["findings"].append(each)
    return report


def dismiss(given: Folders, wanted: Sequence[str], reason: str, who: str) -> AuditFinding:
    """`wanted` is a finding's id, or else its documents."""
    if not reason.strip():
        raise LiquetError("Give a reason.")
    findings = [e for e in audit(given)["findings"] if [e["id"]] == list(wanted) or set(e["documents"]) == set(wanted)]
    if len(findings) != 1:
        count = "are several findings" if findings else "is no open finding"
        raise LiquetError(f"There {count} for {' '.join(wanted)}. Give the id that `liquet archive audit` shows.")
    roots = named(given)
    with changing(root := roots.get("") or roots[findings[0]["documents"][0].partition("/")[0]]) as changes:
        entry = {**findings[0], "by": one_line(who), "at": changes.now, "reason": one_line(reason)}
        kept = {"format": 1, "dismissed": [*(_dismissals(root) | {entry["id"]: entry}).values()]}
        changes.write(DISMISSED, json_text(kept, indent=1) + "\n", keep_old=False)
    return findings[0]


def _dismissals(root: Path) -> dict[str, dict[str, Any]]:
    if not (root / DISMISSED).exists():
        return {}
    try:
        return {each["id"]: each for each in read_objects(root / DISMISSED)[0]["dismissed"]}
    except (KeyError, TypeError) as error:
        raise LiquetError(f"{root / DISMISSED} is damaged. Mend it, or delete it.") from error


def _findings(root: Path, pages: Mapping[str, Page], standing: list[Page]) -> Iterator[AuditFinding]:
    yield from (finding for _, finding in _shared_bodies(standing))
    yield from (_finding("date_mismatch", [page], fault) for page in standing if (fault := date_fault(page)))
    yield from (_finding("byline_mismatch", [page], fault) for page, fault in byline_faults(standing))
    for page in standing:
        if page.profile.tier == "A" and not page.profile.has_prose and not is_person(page.profile):
            yield _finding("no_prose", [page], f"{page.profile.id} is Tier A and has no prose, so it cannot be cited.")
    is_bundle = bool(inside(root, INDEX) and read_page(root, "index").meta.get("okf_version"))
    yield from (_finding("invalid_frontmatter", [e], fault) for e in standing for fault in _key_faults(e, is_bundle))
    listed = in_indexes(root, pages) if inside(root, INDEX) else pages.keys()  # a folder need have no index at all
    for page in (each for each in standing if each.profile.id not in listed):
        yield _finding("unindexed", [page], f"No index file leads to {page.profile.id}.")
    yield from _dead_links(root, pages, standing)


def _shared_bodies(pages: Sequence[Page]) -> Iterator[tuple[list[int], AuditFinding]]:
    for group, share in duplicates([" ".join(each.text for each in page.paragraphs) for page in pages]):
        yield group, _finding("shared_body", [pages[at] for at in group], f"They share {share:.0%} of their prose.")


def _shared_between(pages: Sequence[tuple[str, Page]]) -> Iterator[tuple[str, AuditFinding]]:
    """A restriction does not reach an edited copy, nor an archive that is opened alone, so a curator must be told."""
    for places, finding in _shared_bodies([page for _, page in pages]):
        group = [pages[at] for at in places]
        if len({archive for archive, _ in group}) > 1:
            finding["documents"] = [f"{archive}/{page.profile.id}" for archive, page in group]
            closed = [f"{archive}/{page.profile.id}" for archive, page in group if page.profile.restricted]
            finding["detail"] += f" Of them, only {' and '.join(closed)} is restricted." * (
                0 < len(closed) < len(group)
            )
            yield group[0][0], finding


def _finding(rule: str, pages: list[Page], detail: str, where: str = "") -> AuditFinding:
    """Its id changes with the texts, and not with their names, so a dismissal lasts until one is edited."""
    texts = sorted(" ".join(each.body.split()) for each in pages)
    key = json.dumps([rule, texts, where, "" if rule == "shared_body" else detail])
    documents = [each.profile.id for each in pages] or [where]
    return AuditFinding(id=sha256(key.encode()).hexdigest()[:8], rule=rule, documents=documents, detail=detail)


def _key_faults(page: Page, is_bundle: bool) -> Iterator[str]:
    profile = page.profile
    if profile.problem:
        yield f"{profile.problem[0].upper()}{profile.problem[1:]}."
        return
    if profile.restricted not in ("", PLAINLY):
        yield f"It is kept from the public, since {profile.restricted}."
    for key, words in _WORDS.items():
        if page.meta.get(key) and text_of(page.meta[key]).casefold() not in words:
            yield f"Its {key} is not one of {', '.join(e.upper() if key == TIER else e for e in words)}."
    if page.meta.get("date") and not profile.years:
        yield "Its date has no year."
    if profile.stale_after and not instant(profile.stale_after):
        yield "Its stale_after is not a date, or a time with an offset, so it is always stale."
    if is_bundle and not profile.type:
        yield "It has no type, so other OKF readers skip it."


def _dead_links(root: Path, pages: Mapping[str, Page], standing: list[Page]) -> Iterator[AuditFinding]:
    heirs = {old: page for page in pages.values() for old in page.profile.formerly} | dict(pages)
    redirected = {citation for page in pages.values() for citation, _ in page.profile.redirects}

    def is_dead(link: str, source: str, *bases: str) -> bool:
        own = source if link.startswith("#p-") else target_of(link, source)
        if not own:
            return False
        name, anchor = own.removesuffix(".md"), link.partition("#")[2]
        if page := heirs.get(name):
            anchors = {e for each in page.paragraphs for e in (each.anchor, *each.aliases)}
            is_kept = not redirected.isdisjoint(f"{each}#{anchor}" for each in (name, page.profile.id))
            return anchor.startswith("p-") and not (anchor in anchors or is_kept or page.profile.withdrawn)
        return not any(os.path.exists(root / (target_of(link, base) or own)) for base in (source, *bases))  # noqa: PTH110

    for page in standing:
        source, profile = f"{page.profile.id}.md", page.profile
        dead = [each for each in page.links if is_dead(each, source)]
        dead += [
            each for each in (profile.resource, profile.superseded_by) if " " not in each and is_dead(each, source, "")
        ]
        yield from (_finding("dead_link", [page], f"{each} leads nowhere.") for each in dict.fromkeys(dead))
    for source, link in (*index_links(root), *_log_links(root, pages)):
        if is_dead(link, source):
            yield _finding("dead_link", [], f"{link} leads nowhere.", source.removesuffix(".md"))


def _log_links(root: Path, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    for folder in sorted({"", *(each for name in names for each in folders_above(name))}):
        if inside(root, log := posixpath.join(folder, LOG)):
            yield from ((log, link) for link in read_page(root, log.removesuffix(".md")).links)
