"""The numbered sections of a long document."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from liquet.reading.layout.lines import Line

_NUMBERED = re.compile(
    r"(?i:(?P<word>section|part|chapter)[ \t]*)?(?P<number>\d{1,2})(?P<mark>\.0|[.:)]| ?[-–—]|)[ \t:]*"
    r"(?P<title>[^\W\d_][^\t\n]{2,110})"
)
_FEWEST = 4
_MOST_SKIPPED = 3


class Section(NamedTuple):
    start: int
    title: str


def sections_of(text: str, lines: Iterable[Line]) -> list[Section]:
    """The longest run of titles that are numbered in one style and count upwards."""
    styles: dict[object, list[tuple[int, Section]]] = defaultdict(list)
    for line in lines:
        start = text.rfind("\n", 0, line.start) + 1
        found = _NUMBERED.fullmatch(text[start : line.end].strip("#* \t"))
        if found and found["title"][0].isupper() and not found["title"].endswith((",", ";")):
            styles[bool(found["word"]), bool(found["word"] or found["mark"])].append(
                (int(found["number"]), Section(start, found["title"]))
            )
    best = max(map(_longest_run, styles.values()), key=len, default=[])
    return best if len(best) >= _FEWEST else []


def _longest_run(numbered: list[tuple[int, Section]]) -> list[Section]:
    """Of two that are as long the later wins, since a table of contents comes first."""
    ending_in: dict[int, list[Section]] = {}
    for number, section in numbered:
        before = (ending_in.get(number - step, []) for step in range(1, _MOST_SKIPPED + 2))
        run, known = [*max(before, key=len), section], ending_in.get(number, [])
        is_a_repeat = bool(known) and known[-1].title.casefold() in section.title.casefold() and known[:-1] == run[:-1]
        if len(run) >= len(known) and not (is_a_repeat and len(run) > 1):
            ending_in[number] = run
    return max(reversed(ending_in.values()), key=len, default=[])
