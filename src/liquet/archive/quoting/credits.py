"""The words that say where a quotation is from, as in `s. 4(2) says "…"` and `"…" (s. 4(2))`."""

import re

from liquet.archive.provisions.citations import citations_of

_SAYS = r"(?:says?|said|states?|stated|reads?|provides?|provided|requires?|declares?|stipulates?|puts it)"
_CLAUSE = re.compile(r"^|(?:(?:[a-z]{4}|[\d)\"”’])[.!?]|[.!?][\"”’)]|[;:]) |[,\"”’] (?:and|but|while|whereas) ")
_CREDIT = r"(?P<credit>[^;:\"“”]{1,200}?)"
_BEFORE = [
    re.compile(rf"(?i){_CREDIT},? (?:\w+ly |also |then )?{_SAYS}(?: that| as follows| this)?[:,]?"),
    re.compile(rf"(?i)(?:according to|in the words of|under) {_CREDIT}[:,]"),
    re.compile(rf"(?i)(?:the \w+|it) {_SAYS},? (?:in|at) {_CREDIT}(?:,? that|[:,])"),
    re.compile(rf"(?i)(?:in|at) {_CREDIT},? (?:the \w+|it) {_SAYS}(?: that)?[:,]?"),
    re.compile(rf"{_CREDIT}:"),
]
_IN_BRACKETS = r"(?:[^()\[\]]|\([^()]{0,120}\)|\[[^\[\]]{0,120}\]){1,200}"
_AFTER = [
    re.compile(rf"[\s.,]*[(\[](?P<credit>{_IN_BRACKETS})[)\]]"),
    re.compile(r"[\s.,]*(?:[—–―]|--|Source:) ?(?P<credit>.{1,200})(?<![:,])\Z"),
    re.compile(rf"[\s,]*{_SAYS} (?P<credit>.{{1,200}}?)(?:\.\Z|\. (?=[A-Z][a-z]* [a-z])|\Z)"),
]
_LAST_BRACKET = re.compile(rf"\((?:[\w.]+[-/][\w./-]+, )?({_IN_BRACKETS})\)\.?\Z")  # perhaps with a document's id
_MOST_BEFORE = 300  # characters


def closing_credit(block: str) -> str:
    """The bracket that ends a block quotation, if it holds only a citation. Any other words in it are quoted."""
    found = _LAST_BRACKET.search(block[-_MOST_BEFORE:])
    cited = citations_of(found[1]) if found else []
    if not (found and cited and cited[0].labels):
        return ""
    rest = found[1].replace(cited[0].written, "").strip(", ")
    return found[0] if rest in ("", cited[0].law and cited[0].law.written) else ""


def credits_of(before: str, after: str) -> list[str]:
    """Whether they are nothing but a citation is for the archive to say."""
    before, after = " ".join(before.split())[-_MOST_BEFORE:], " ".join(after.split())
    starts = [each.end() for each in _CLAUSE.finditer(before)]
    leading = (pattern.fullmatch(before, at) for at in starts for pattern in _BEFORE)
    return [each["credit"] for each in (*leading, *(pattern.match(after) for pattern in _AFTER)) if each]
