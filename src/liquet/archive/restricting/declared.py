"""Whether a document's own text restricts it. Whatever may have been meant as a restriction is one."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from liquet.archive.files.profile import ACCESS

PLAINLY = "it is restricted"
_OPEN = re.compile(r"(?i)\W*(?:public|open(?:.access)?)\W*(?:#.*)?")
_FENCED_CODE = re.compile(r"(?ms)^(```|~~~).*?^\1")
_STRAY_KEY = re.compile(r"""(?m)^[ \t"']*(\w[\w \t.‐-―-]{4,22})["']?[ \t]*[:=：][ \t]*(.{0,60})$""")
_OPENING = 1000  # characters, among which a line may be frontmatter that has lost its fences


def why_restricted(text: str, meta: Mapping[str, Any], problem: str | None) -> str:
    """Empty if it is not."""
    if str(meta.get(ACCESS)).casefold() == "restricted":
        return PLAINLY
    if problem:
        return problem
    closing = (key for key, value in _entries(meta) if _closes(key, value))
    stray = (
        line[1]
        for line in _STRAY_KEY.finditer(_FENCED_CODE.sub("", text) if "```" in text or "~~~" in text else text)
        if (_is_ours(line[1]) and not _OPEN.fullmatch(line[2]))
        or (line.start() < _OPENING and is_about_access(line[1]) and says_restricted(line[2]))
    )
    slip = next(closing, None) or next(stray, None)
    return f'its "{slip}" may be meant as "{ACCESS}: restricted"' if slip else ""


def is_released(meta: Mapping[str, Any]) -> bool:
    """A curator has said that it is public, whatever words it shares with one that is not."""
    return bool(_OPEN.fullmatch(str(meta.get(ACCESS))))


def is_about_access(key: str) -> bool:
    return _is_ours(key) or _likeness(key, "access") > 0.9 or _likeness(key, "visibility") > 0.85


def says_restricted(value: object) -> bool:
    return _likeness(str(value)[:40], "restricted") > 0.84


def _closes(key: str, value: Any) -> bool:
    if is_about_access(key):
        return not _OPEN.fullmatch(str(value))
    if says_restricted(key.casefold().removeprefix("x-liquet-")):
        return str(value).casefold() not in ("false", "no")
    is_akin = key == "status" or "liquet" in key.casefold() or "access" in key.casefold()
    return says_restricted(value) and (is_akin or _likeness(key, "access") > 0.6)


def _entries(meta: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """With those under a key such as `x-liquet`."""
    for key, value in meta.items():
        yield str(key), value
        if isinstance(value, dict) and _likeness(str(key), "xliquet") > 0.8:
            yield from ((str(inner), each) for inner, each in value.items())


def _is_ours(key: str) -> bool:
    return _likeness(key, "xliquetaccess") > 0.79


@lru_cache(10_000)
def _likeness(written: str, wanted: str) -> float:
    matcher = SequenceMatcher(
        None, re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", written[:60]).casefold()), wanted
    )
    return matcher.ratio() if matcher.quick_ratio() > 0.6 else 0
