"""How deep each marker stands. "(i)" may be a letter or a numeral, so the markers of a section are read together."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx")
ROMAN = {ten + unit: 10 * t + u for t, ten in enumerate(_TENS) for u, unit in enumerate(_UNITS) if t or u}

# What each step costs. The reading of all the markers that costs least is taken.
_OPEN, _REOPEN, _ODD_ORDER, _RESTART, _ONLY_ITEM, _GAP, _LATE_START = 0.1, 0.8, 1.0, 0.3, 1.2, 2.0, 2.6
_UNEXPECTED, _PASS_OVER, _PASS_OVER_INLINE, _OTHER_SIGNS = 0.7, 4.5, 0.9, 1.5
_READINGS, _DEEPEST, _WIDEST_GAP = 6, 9, 30
_USUALLY_UNDER = {"i": "a1", "I": "iA", "A": "i1a", "aa": "Ii", "AA": ("aa",)}


class Marker(NamedTuple):
    label: str  # such as 1A, b or iv
    signs: str = "()"  # around it
    is_inline: bool = False  # in the middle of a line, where it may be no marker at all
    is_run_in: bool = False  # straight after another, as in (b)(1)
    is_led_in: bool = False  # after a colon or a dash
    is_after_text: bool = False  # after a paragraph that has no number
    opens_a_sentence: bool = False


class _Level(NamedTuple):
    style: str  # its first label: 1, a, A, i, I, aa or AA
    signs: str
    number: int
    inserted: str  # the A of 1A
    is_alone: bool = True


_Stack = tuple[_Level, ...]


@lru_cache(4096)
def readings(label: str) -> tuple[tuple[str, int, str], ...]:
    """Each style that it could be in, with its number and what an amendment added to that."""
    if found := re.fullmatch(r"((?:\d+\.)*)(\d{1,4})([A-Za-z]{0,3})", label):
        return ((found[1] + "1", int(found[2]), found[3]),)
    if found := re.fullmatch(r"([AZ]{1,2})1", label):
        return (("1", 0, found[1]),)
    low, cased = label.lower(), str.upper if label.isupper() else str.lower
    if not (label.isascii() and label.isalpha() and label == cased(label)):
        return ()
    letter = ord(low[0]) - ord("a") + 1
    ways = [("i", ROMAN[low], "")] if low in ROMAN else []
    ways += [("i", ROMAN[low[:-1]], low[-1])] if not ways and low[:-1] in ROMAN and low[-1] < "i" else []
    if len(set(low)) == 1 and len(low) <= 3:
        ways += [("a", letter + 26 * (len(low) - 1), ""), *[("aa", letter, "")] * (len(low) == 2)]
    if len(low) == 2 or (len(low) == 3 and "z" in low):
        ways += [("a", letter, low[1:]), *[("a", 0, low)] * (low[0] == "z")]
    return tuple((cased(style), number, inserted) for style, number, inserted in ways)


def depths(markers: Sequence[Marker]) -> list[int | None]:
    """From 0. None is for one that is only text."""
    best: dict[_Stack, tuple[float, tuple[object, ...]]] = {(): (0, ())}
    for marker in markers:
        following: dict[_Stack, tuple[float, tuple[object, ...]]] = {}
        for stack, (spent, trail) in best.items():
            steps: list[tuple[float, _Stack, int | None]] = [(c, s, len(s) - 1) for c, s in _steps(stack, marker)]
            steps.append(
                (_PASS_OVER_INLINE * (1 + marker.opens_a_sentence) if marker.is_inline else _PASS_OVER, stack, None)
            )
            for cost, new, depth in steps:
                if new not in following or spent + cost < following[new][0]:
                    following[new] = spent + cost, (trail, depth)
        ranked = sorted(following.items(), key=lambda each: each[1][0])[:_READINGS]
        best = {stack: own for stack, own in ranked if own[0] <= ranked[0][1][0] + _PASS_OVER}
    _, trail = best[min(best, key=lambda stack: best[stack][0] + _closing(stack))]
    found: list[int | None] = []
    while trail:
        trail, depth = trail  # type: ignore[assignment]
        found.append(depth)
    return found[::-1]


def _steps(stack: _Stack, marker: Marker) -> Iterator[tuple[float, _Stack]]:
    for style, number, inserted in readings(marker.label):
        new, is_first = _Level(style, marker.signs, number, inserted), number == 0 or (number == 1 and not inserted)
        if len(stack) < _DEEPEST and (is_first or not marker.is_inline):
            yield _opening(stack, new, marker) + _LATE_START * (not is_first) + min(number, 30) / 100, (*stack, new)
        for depth, level in enumerate(() if marker.is_run_in else stack):
            if level.style != style or (marker.is_inline and level.signs != marker.signs):
                continue
            cost = _closing(stack[depth + 1 :]) + _OTHER_SIGNS * (level.signs != marker.signs) - depth / 1000
            ahead = number - level.number
            if (ahead == 1 and not inserted) or (ahead == 0 and inserted and inserted != level.inserted):
                yield cost + _UNEXPECTED * marker.is_led_in, (*stack[:depth], new._replace(is_alone=False))
            elif 0 < ahead <= _WIDEST_GAP and not marker.is_inline:
                yield cost + _GAP + ahead / 50, (*stack[:depth], new._replace(is_alone=False))
            elif is_first and marker.is_after_text:  # a second list, such as that of the next definition
                yield cost + _RESTART, (*stack[:depth], new)


def _opening(stack: _Stack, new: _Level, marker: Marker) -> float:
    if not stack:
        return _OPEN + _ODD_ORDER * (new.style in ("aa", "AA"))
    if stack[-1][:2] == new[:2]:
        return _PASS_OVER - 1
    is_odd = new.style in _USUALLY_UNDER and stack[-1].style not in _USUALLY_UNDER[new.style]
    is_expected = marker.is_led_in or marker.is_run_in
    is_open = any(each[:2] == new[:2] for each in stack)
    return _OPEN + _ODD_ORDER * is_odd + _REOPEN * is_open + _UNEXPECTED / 2 * (not is_expected)


def _closing(levels: _Stack) -> float:
    return _ONLY_ITEM * sum(each.is_alone for each in levels)
