"""The log of changes, whose links keep leading to their documents. What people wrote in it stays."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

from liquet.archive.files.folder import LOG, folders_above
from liquet.archive.files.profile import Profile
from liquet.archive.writing.changes import Changes
from liquet.archive.writing.convert import escaped
from liquet.archive.writing.links import relinked

_OWN_LINK_FROM_ROOT = re.compile(r"(?m)^(\* \*\*(?:Added|Updated|Checked|Moved|Withdrew)\*\* .*?(?<!\\)\]\()/(?!/)")


def link_to(name: str) -> str:
    """With no slash in front, it also works in an editor, and where the archive is a folder of a repository."""
    return f"[{escaped(name)}]({quote(name)}.md)"


def add_to_log(
    changes: Changes, lines: Sequence[str], profiles: Iterable[Profile], moved: Mapping[str, str] | None = None
) -> None:
    """`profiles` are all the archive's, and `moved` is where this change puts files, by their old paths."""
    if not lines:
        return
    log, day = _OWN_LINK_FROM_ROOT.sub(r"\1", changes.read(LOG)) or "# Log\n", f"## {changes.now[:10]}\n"
    latest = re.search(r"(?m)^## .*\n\n?", log)
    before, after = (log[: latest.start()], log[latest.start() :]) if latest else (log.rstrip("\n") + "\n\n", "")
    rest = after.removeprefix(day).lstrip("\n") if after.startswith(day) else "\n" * bool(after) + after
    changes.write(LOG, before + day + "\n" + "".join(f"* {each}\n" for each in lines) + rest)
    _follow(changes, list(profiles), moved or {})


def _follow(changes: Changes, profiles: Sequence[Profile], moved: Mapping[str, str]) -> None:
    """In the logs of folders too, and to documents that were moved before."""
    paths = {f"{old}.md": f"{profile.id}.md" for profile in profiles for old in profile.formerly}
    paths = {old: moved.get(new, new) for old, new in paths.items() if not changes.exists(old)} | dict(moved)
    for folder in {"", *(each for profile in profiles for each in folders_above(profile.id))} if paths else ():
        old = changes.read(log := posixpath.join(folder, LOG))
        if (new := relinked(old, log, log, paths.get)) != old:
            changes.write(log, new)
