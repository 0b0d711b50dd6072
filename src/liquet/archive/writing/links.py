"""Links that follow a file when it moves."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote

from liquet.archive.files.folder import target_of
from liquet.archive.files.frontmatter import split

_LINK = re.compile(r"(?ms)^```.*?^```|`[^`\n]+`|(?P<before>\]\(<?|^\[[^\]^\n]+\]: +)(?P<target>[^\s()<>#]+)")
_PATH_KEY = re.compile(r"""(?m)(?P<before>\b(?:resource|superseded_by|computation): *["']?)(?P<target>[^\s"',}#]+)""")


def relinked(text: str, was_at: str, is_at: str, path_now: Callable[[str], str | None]) -> str:
    """`path_now` gives where a link's target is, or None to leave the link. One from the root keeps that form."""

    def followed(link: re.Match[str]) -> str:
        written = link["target"] or ""
        if not (new := (target := target_of(written, was_at)) and path_now(target)):
            return link[0]
        return link["before"] + quote(
            f"/{new}" if written[0] == "/" else posixpath.relpath(new, posixpath.dirname(is_at) or ".")
        )

    head = len(text) - len(split(text)[1])
    return _PATH_KEY.sub(followed, text[:head]) + _LINK.sub(followed, text[head:])
