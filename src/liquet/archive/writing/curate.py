"""Promoting, moving and withdrawing. Every old citation still resolves."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from liquet.archive.files import profile as keys
from liquet.archive.files.folder import INDEX, OCR, folders_above, inside, owner_of
from liquet.archive.files.frontmatter import Meta, edited, listed, parse
from liquet.archive.files.page import RECORDED, page_of
from liquet.archive.files.profile import Profile
from liquet.archive.restricting.fingerprints import digest_of_words, remembered
from liquet.archive.restricting.inherited import copies_of
from liquet.archive.snapshot import Snapshot
from liquet.archive.writing.changes import Changes, changing
from liquet.archive.writing.convert import escaped, say_signs, signs_of_ocr
from liquet.archive.writing.indexes import update_indexes
from liquet.archive.writing.links import relinked
from liquet.archive.writing.log import add_to_log, link_to
from liquet.archive.writing.names import checked_id
from liquet.archive.writing.redirects import with_redirects
from liquet.errors import Conflict, LiquetError
from liquet.machine import may_cache
from liquet.safe_text import one_line, printable


def promote(
    root: Path,
    name: str,
    body: str,
    who: str,
    *,
    seen: str | None = None,
    complete: bool | None = None,
    as_printed: bool = False,
    restricted: bool = False,
) -> Profile:
    """`body` is Markdown that `who` has checked against the original. It also corrects a Tier A document.

    `complete` is whether it has the parts that were not read. By default only the whole text of a scan does.
    `as_printed` is that what looks like a machine's misreading is in the original too.
    `restricted` is that it is a copy of what another archive restricts, and must stay closed when its words change.
    """
    if not (who := one_line(who).removeprefix("human:")):
        raise LiquetError("Say who checked the text.")
    with changing(root, waits=False) as changes:
        snapshot = Snapshot(root)
        profile = _standing(snapshot, name)
        if seen not in (None, snapshot.files[f"{profile.id}.md"]):
            raise Conflict(f"Not saved: {profile.id} has changed since you opened it.")
        is_uncorrected = digest_of_words([body]) == digest_of_words([snapshot.page(profile.id).ocr])
        if profile.tier == "B" and not as_printed and (signs := signs_of_ocr(body, any_will_do=is_uncorrected)):
            raise LiquetError(
                f"{profile.id} stays Tier B: the text still looks like raw OCR, with {say_signs(signs)}. Correct it. "
                "If the original really reads so, say that it is as printed (--as-printed)."
            )
        old, check = snapshot.page(profile.id), {"by": f"human:{who}", "at": changes.now}
        marks: Meta = {keys.TIER: "A", keys.ORIGIN: "checked", keys.SUSPECTED: None, "generated": check}
        if profile.tier == "B" if complete is None else complete:
            marks[keys.UNREAD] = None
        marks |= {"verified": [*listed(old.meta.get("verified")), dict(check)], "type": profile.type or "Document"}
        if restricted or profile.id in snapshot.restricted:
            marks |= {keys.ACCESS: "restricted", keys.SENTENCES: remembered([old])}
        if profile.tier == "B":
            summary = "\n\n".join(each.text for each in old.paragraphs)
            marks |= {keys.OLD_SUMMARY: summary}
        text = edited(changes.read(f"{profile.id}.md"), marks, parse(printable(body))[1])
        if not (new := page_of(profile.id, text).profile).has_prose:
            raise LiquetError("The checked text is empty.")
        changes.write(f"{profile.id}.md", with_redirects([old], {profile.id: text})[profile.id])
        if profile.id + OCR in snapshot.files:
            changes.remove(profile.id + OCR)
        add_to_log(changes, [f"**Checked** {link_to(profile.id)}, by {escaped(who)}."], snapshot.profiles.values())
    return new


def move(root: Path, name: str, to: str) -> dict[str, str]:
    """A document, or a folder of them. Links to and from it are rewritten. Returns the new ids, by the old."""
    to, name = checked_id(to), name.removesuffix(".md").rstrip("/")
    with changing(root) as changes:
        snapshot = Snapshot(root)
        below = [each for each in snapshot.profiles if f"{each}/".startswith(f"{name}/")]
        moves = {each: to + each.removeprefix(name) for each in below} or {snapshot.profile(name).id: to}
        _check_free(snapshot, moves)
        paths = {e: moves[own] + e.removeprefix(own) for e in snapshot.files if (own := owner_of(e)) in moves}
        for old, new in paths.items():
            if changes.exists(new) and new.casefold() != old.casefold():
                raise LiquetError(f"There is already a file {new}.")
            changes.write(new, (root / old).read_bytes(), was=old)
            changes.remove(old, keep_old=False)
        for profile in (each for each in snapshot.profiles.values() if each.readable):
            _relink(changes, profile, moves.get(profile.id, profile.id), paths)
        update_indexes(changes, (snapshot.profiles[old]._replace(id=new) for old, new in moves.items()), moves)
        _drop_empty_indexes(changes, moves, [moves.get(each, each) for each in snapshot.profiles])
        lines = [f"**Moved** {escaped(old)} to {link_to(new)}." for old, new in moves.items()]
        add_to_log(changes, lines, snapshot.profiles.values(), paths)
    return moves


def _check_free(snapshot: Snapshot, moves: Mapping[str, str]) -> None:
    holders = {old.casefold(): each for each in snapshot.profiles.values() for old in each.formerly}
    holders |= {each.id.casefold(): each for each in snapshot.profiles.values()}
    for old, new in moves.items():
        if new == old:
            raise LiquetError(f"{old} is already there. Give another id.")
        if not (holder := holders.get(new.casefold())) or holder.id == old:
            continue
        if holder.id.casefold() != new.casefold():
            why = f"{holder.id} once had it, and citations of it still lead there"
        elif holder.withdrawn:
            why = "a withdrawn document has it, so that its citations say why it went"
        else:
            why = "another document has it" if holder.id == new else f"{holder.id} differs from it only in case"
        raise LiquetError(f"The id {new} is taken: {why}.")


def withdraw(root: Path, name: str, reason: str, who: str) -> tuple[Profile, list[Profile]]:
    """Returns too its copies, which are restricted."""
    if not (reason := one_line(reason)):
        raise LiquetError("Give a reason: whoever follows an old citation will be told it.")
    with changing(root) as changes:
        snapshot = Snapshot(root)
        profile = _standing(snapshot, name)
        page, path = snapshot.page(profile.id), f"{profile.id}.md"
        # Of two public pages that people wrote alike, withdrawing one is how they keep the other.
        is_secret = profile.id in snapshot.restricted
        copies = [each for each in copies_of(snapshot, profile) if is_secret or (profile.source and each.source)]
        record = {"by": one_line(who), "at": changes.now, "reason": reason, "sha256": snapshot.files[path]}
        kept = {"type": "Document", "title": profile.title} | {
            key: e for key, e in page.meta.items() if key in RECORDED
        }
        kept |= {keys.SENTENCES: remembered([page])} | (
            {keys.ACCESS: "restricted"} if profile.id in snapshot.restricted else {}
        )
        if owner_of(snapshot.original(profile)) == profile.id:
            kept.pop("resource", None)
        for copy in copies:
            changes.write(f"{copy.id}.md", edited(changes.read(f"{copy.id}.md"), {keys.ACCESS: "restricted"}))
        for each in (each for each in snapshot.files if owner_of(each) == profile.id):
            changes.remove(each)
        changes.write(path, edited("", kept | {"status": "deprecated", keys.WITHDRAWN: record}))
        update_indexes(changes, (), [profile.id])
        add_to_log(changes, [f"**Withdrew** {link_to(profile.id)}: {escaped(reason)}"], snapshot.profiles.values())
    if may_cache():
        Snapshot(root)  # so that the text leaves the search index now
    return profile, copies


def _standing(snapshot: Snapshot, name: str) -> Profile:
    if (profile := snapshot.profile(name)).withdrawn:
        raise LiquetError(f"{profile.id} was withdrawn: {profile.withdrawn}")
    return profile


def _relink(changes: Changes, profile: Profile, name: str, paths: Mapping[str, str]) -> None:
    def path_now(target: str) -> str | None:
        return paths.get(target) or (target if name != profile.id and inside(changes.root, target) else None)

    old = changes.read(f"{name}.md")
    text = relinked(old, f"{profile.id}.md", f"{name}.md", path_now)
    if name != profile.id:
        formerly = [each for each in (*profile.formerly, profile.id) if each != name]
        needed = {"type": "Document", "title": profile.title}
        text = edited(text, {keys.FORMERLY: formerly} | {k: e for k, e in needed.items() if not parse(text)[0].get(k)})
    if text != old:
        changes.write(f"{name}.md", text, keep_old=False)


def _drop_empty_indexes(changes: Changes, moved: Mapping[str, str], names: list[str]) -> None:
    """An index that has only its heading left goes, with its entry in the one above."""
    emptied = {each for name in moved for each in folders_above(name)} - {e for n in names for e in folders_above(n)}
    for folder in sorted(emptied, reverse=True):
        if re.fullmatch(r"#.*\s*", changes.read(f"{folder}/{INDEX}")):
            changes.remove(f"{folder}/{INDEX}")
            above = posixpath.join(posixpath.dirname(folder), INDEX)
            entry = rf"(?m)^\* .*\]\({re.escape(quote(posixpath.basename(folder)))}/{INDEX}\).*\n?"
            if changes.exists(above):
                changes.write(above, re.sub(entry, "", changes.read(above)))
