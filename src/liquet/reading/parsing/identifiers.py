"""The values of a text or set fact in some words: by its pattern, or by the name of a list's member."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex

from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.values.numbers import lowered

_PATTERN_SECONDS = 2
_FEW_NAMES = 50  # which are quicker to look for than a text is to split
_MAY_RUN_AWAY = re.compile(r"[(*+?,]")
_WORD = re.compile(r"\w+")
_BESIDE = re.compile(r"[\s,:(\[|=–—-]*(?:(?:[A-Z]{2,5}|id|no|number|ref)\b[\s.:#-]*){0,2}")
_HYPHENS = str.maketrans(dict.fromkeys("‐‑‒–−", "-"))


@dataclass(frozen=True, slots=True)
class Identifier:
    start: int
    end: int
    value: str
    by_name: bool = False


def find_identifiers(fact: Fact, text: str) -> list[Identifier]:
    """In the order written. Where a name has an identifier beside it, the identifier decides."""
    if not (fact.names or fact.choices):
        return list(_by_pattern(fact, text))
    coded = list(_by_pattern(fact, text))
    named = [name for name in _by_name(fact, text) if not any(_adjoin(text, name, code) for code in coded)]
    return sorted(coded + named, key=lambda each: each.start)


def is_findable(fact: Fact) -> bool:
    return bool(fact.pattern or fact.names or fact.choices)


def is_distinctive(pattern: str | None) -> bool:
    """Whether a match could hardly be anything else: it has fixed letters, or three runs of digits."""
    fixed = re.sub(r"\\[a-zA-Z]|\[.*?\]|\{.*?\}|\(\?\w*:?", "", pattern or "")
    return bool(re.search(r"[A-Za-z]{2}", fixed)) or fixed.count("-") >= 2


def _by_pattern(fact: Fact, text: str) -> Iterator[Identifier]:
    if not fact.pattern or _opening(fact.pattern) not in lowered(text):
        return
    text = text if text.isascii() else text.translate(_HYPHENS)
    # The timer costs more than the search, and a pattern with no group or open-ended repeat cannot run away.
    timeout = _PATTERN_SECONDS if _MAY_RUN_AWAY.search(fact.pattern) else None
    try:
        matches = list(_compiled(fact.pattern).finditer(text, timeout=timeout))
    except TimeoutError as error:
        raise LiquetError(f"The pattern of {fact.name} takes too long on this text. Simplify it.") from error
    for found in matches:
        if value := next(filter(None, found.groups()), found[0]):
            # "nsr-09340" is on a list as "NSR-09340".
            miscased = not regex.search(fact.pattern, found[0]) and regex.search(fact.pattern, found[0].upper())
            yield Identifier(found.start(), found.end(), value.upper() if miscased else value)


@lru_cache(maxsize=256)
def _opening(pattern: str) -> str:
    """The letters that every match begins with."""
    found = re.match(r"\^?([A-Za-z]+)(?![?*{A-Za-z])", pattern)
    return found[1].lower() if found and "|" not in pattern and "(?" not in pattern.replace("(?:", "") else ""


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> regex.Pattern[str]:
    pattern = pattern.removeprefix("^")
    pattern = pattern if pattern.endswith(r"\$") else pattern.removesuffix("$")
    # Case is free only where digits show that it is a code, so that [A-Z]{3} does not match every short word.
    flags = regex.IGNORECASE if re.search(r"\\d|0-9", pattern) and "-" in re.sub(r"\[.*?\]", "", pattern) else 0
    return regex.compile(rf"(?:(?<!\w)(?<!\d[-./])|(?!\w))(?:{pattern})(?:(?!\w|[-./]\d)|(?<!\w))", flags)


def _by_name(fact: Fact, text: str) -> Iterator[Identifier]:
    names, lengths = _names(fact)
    folded = text.casefold()
    may_name = len(lengths) > _FEW_NAMES or any(map(folded.__contains__, lengths))
    words = list(_WORD.finditer(text)) if may_name and not lengths.keys().isdisjoint(_WORD.findall(folded)) else []
    at = 0
    while at < len(words):
        for length in lengths.get(words[at][0].casefold(), ()):
            run = words[at : at + length]
            value = names.get(tuple(word[0].casefold() for word in run))
            if value and not _is_an_everyday_word(run, value):
                yield Identifier(run[0].start(), run[-1].end(), value, by_name=True)
                at += len(run) - 1
                break
        at += 1


def _is_an_everyday_word(run: list[re.Match[str]], value: str) -> bool:
    """ "in" is not the code "IN"."""
    return len(run) == 1 and len(run[0][0]) <= 3 and run[0][0].casefold() == value.casefold() and run[0][0] != value


@lru_cache(maxsize=64)
def _names(fact: Fact) -> tuple[dict[tuple[str, ...], str], dict[str, list[int]]]:
    """Members by the words of their names, and for each first word the lengths to try, longest first."""
    names: dict[tuple[str, ...], str] = {}
    lengths: dict[str, set[int]] = {}
    chosen = ((key, each) for key, own in fact.choices.items() for each in (key.replace("_", " "), *own))
    for identifier, name in (*fact.names.items(), *chosen):
        for spelling in (name,) if fact.pattern else (name, identifier):
            if words := tuple(_WORD.findall(spelling.casefold())):
                names.setdefault(words, identifier)
                lengths.setdefault(words[0], set()).add(len(words))
    return names, {word: sorted(each, reverse=True) for word, each in lengths.items()}


def _adjoin(text: str, one: Identifier, other: Identifier) -> bool:
    first, second = sorted((one, other), key=lambda each: each.start)
    if first.end > second.start:
        return True
    gap = text[first.end : second.start]
    # "Erbanite, NSR-03018" may be a list of two, so both count.
    return gap.strip() != "," and _BESIDE.fullmatch(gap) is not None
