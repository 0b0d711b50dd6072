"""Ids that are safe as paths, and easy to cite."""

import unicodedata
from collections.abc import Callable

import regex

from liquet.errors import LiquetError

_RESERVED = regex.compile(r"(?i)index|log|con|nul|prn|aux|(?:com|lpt)\d")
_LONGEST = 70


def slug(words: str) -> str:
    plain = regex.sub(r"[^\w.-]+", "-", unicodedata.normalize("NFC", words))
    plain = regex.sub(r"\.*-+", "-", plain)[:_LONGEST].strip("-.") or "document"
    return f"{plain}-page" if _RESERVED.fullmatch(plain) else plain


def folded(name: str) -> str:
    """One form for every way in which a system may store a file's name."""
    return unicodedata.normalize("NFKC", name).casefold().replace("\\", "/")


def checked_id(name: str) -> str:
    name = name.removesuffix(".md").rstrip("/")
    if (safe := "/".join(map(slug, name.split("/")))) != name:
        raise LiquetError(f'"{name}" cannot be an id, which is a path of letters, digits and hyphens. Try "{safe}".')
    return name


def free_id(wanted: str, is_taken: Callable[[str], bool]) -> str:
    name, count = wanted, 1
    while is_taken(name):
        name = f"{wanted}-{(count := count + 1)}"
    return name
