"""The index files. What people wrote in them stays."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from liquet.archive.files.folder import INDEX, folders_above, target_of
from liquet.archive.files.profile import Profile
from liquet.archive.writing.changes import Changes
from liquet.archive.writing.convert import escaped

_NEW_ROOT = '---\nokf_version: "0.2"\n---\n\n# Documents\n\n'
_ENTRY = re.compile(r"(?m)^[ \t]*[-*+] +\[(?:\\.|[^\]\\])*\]\(<?([^)>]*)>?\).*\n?")


def update_indexes(changes: Changes, listed: Iterable[Profile], gone: Iterable[str] = ()) -> None:
    wanted: dict[str, dict[str, str]] = defaultdict(dict)  # by folder, each entry by its target
    for name in gone:
        wanted[posixpath.dirname(name)][f"{name}.md"] = ""
    for profile in listed:
        path, line = (
            f"{profile.id}.md",
            _entry(profile.title, f"{posixpath.basename(profile.id)}.md", profile.description),
        )
        for folder in folders_above(profile.id):
            wanted[folder][path] = line
            path, line = f"{folder}/{INDEX}", _entry(name := posixpath.basename(folder), f"{name}/{INDEX}")
    for folder, entries in wanted.items():
        path = posixpath.join(folder, INDEX)
        old = changes.read(path)
        if old or any(entries.values()):
            opening = f"# {escaped(posixpath.basename(folder))}\n\n" if folder else _NEW_ROOT
            if (new := _with_entries(old or opening, path, entries)) != old:
                changes.write(path, new)


def _entry(title: str, target: str, description: str = "") -> str:
    return f"* [{escaped(title)}]({quote(target)})" + f" - {escaped(description)}" * bool(description) + "\n"


def _with_entries(text: str, path: str, entries: Mapping[str, str]) -> str:
    missing = dict(entries)

    def updated(line: re.Match[str]) -> str:
        target = target_of(line[1], path) or ""
        if target.endswith(".md") and not target.endswith(f"/{INDEX}"):
            missing.pop(target, None)
            return entries.get(target, line[0])
        missing.pop(target if target.endswith(".md") else f"{target}/{INDEX}", None)
        return line[0]

    text = _ENTRY.sub(updated, text)
    if not (added := "".join(missing.values())):
        return text
    text = text.rstrip("\n")
    return text + ("\n" if _ENTRY.fullmatch(text.rpartition("\n")[2]) else "\n\n") + added
