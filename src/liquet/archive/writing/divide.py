"""A long text as parts, at its headings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from liquet.archive.files.markdown import parser, plain

LONG = 20_000  # characters
_SHORT = 1500  # a section this short joins the one before


class Part(NamedTuple):
    heading: str  # empty for an opening that has none
    body: str
    under: tuple[str, ...] = ()  # the headings above it, which it does not have itself


class _Heading(NamedTuple):
    line: int
    level: int
    words: str


def divide(body: str) -> list[Part]:
    if len(body) <= LONG:
        return [Part("", body)]
    tokens, lines = parser.parse(body), body.split("\n")
    headings = [
        _Heading(token.map[0], int(token.tag[1]), plain(tokens[at + 1 : at + 2]))
        for at, token in enumerate(tokens)
        if token.type == "heading_open" and token.map and not token.level
    ]
    parts: list[Part] = []
    for part in _sections(lines, headings, _Heading(0, 0, ""), len(lines)):
        if parts and min(len(parts[-1].body), len(part.body)) < _SHORT and len(parts[-1].body) < 4 * _SHORT:
            longer = max(parts[-1], part, key=lambda each: len(each.body))
            heading = longer.heading if len(parts[-1].body) < 300 else parts[-1].heading
            parts[-1] = Part(heading, f"{parts[-1].body}\n{part.body}", parts[-1].under)
        else:
            parts.append(part)
    definitions = re.findall(r"(?m)^(\[[^\]^]+\]): +(\S.*)", body)
    return [
        Part(heading, own + "".join(f"\n\n{k}: {v}" for k, v in definitions if k in own and f"{k}:" not in own), under)
        for heading, own, under in parts
    ]


def _sections(lines: list[str], below: list[_Heading], own: _Heading, end: int) -> Iterator[Part]:
    text = "\n".join(lines[own.line : end])
    if len(text) <= LONG or not below:
        yield from [Part(own.words, text)] * bool(text.strip())
        return
    level = min(each.level for each in below)
    cuts = [own, *(each for each in below if each.level == level)]
    for start, stop in zip(cuts, [*(each.line for each in cuts[1:]), end], strict=True):
        above = (own.words,) if own.level and start is not own else ()
        for part in _sections(
            lines, [e for e in below if e.level > level and start.line <= e.line < stop], start, stop
        ):
            yield part._replace(under=above + part.under)
