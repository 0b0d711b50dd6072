"""Extracted text as Markdown that says the same, whatever signs are in it."""

import re
from collections.abc import Iterator
from itertools import groupby

from liquet.documents.document import Document, Kind

_SIGNS = re.compile(r"[\\`*\[\]|~]|<(?=[\w/!?])|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_OPENS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[#>+=-]))")
_BULLET = re.compile(r" *[-*•·▪◦‣\uf0b7][ \t]+(?=\S)")
_NUMBERED = re.compile(
    r"(?:\d{1,3}(?:\.\d{1,3})*\.?|(?i:chapter|part|section|article|annex|appendix|§) ?[\dA-Z]{1,5}\b\S*)"
)
_UNDERLINE = re.compile(r"[=-]{3,} *(?:\n|$)")
_ITEM = re.compile(r"\(?(?:\d{1,3}|[a-z]{1,2})[.)]\s")
_SUSPECT = re.compile(
    r"[a-z][015][a-z]|\b[01][a-z]{3}|[a-z][|^~¦■»«�][a-z]|\b[a-z]{2,}[A-Z]\b|\bt(?:be|lie|iie|bat|liat|bis)\b"
    r"|\bw(?:bich|liich|itb|ith1)\b|\b(?:aud|ancl|frorn|fiom|sball|bave|rnay|rnust)\b"
    r"|\s[|¦■~^]\s|[a-z][,;][;,.'][a-z ]"
)


def escaped(text: str) -> str:
    return _OPENS_A_BLOCK.sub(lambda found: found[0] + "\\", _SIGNS.sub(r"\\\g<0>", " ".join(text.split())))


def as_markdown(document: Document, *, without_ocr: bool = False) -> str:
    blocks = []
    for kind, group in groupby(_lines(document, without_ocr=without_ocr), lambda line: line[0]):
        lines = [text for _, text in group]
        if kind == "heading":
            blocks += [f"{'#' * _level(each)} {escaped(each).replace(' #', ' ' + chr(92) + '#')}" for each in lines]
        elif kind == "row" and len(lines) > 1:
            blocks.append(_table([each.split("\t") for each in lines]))
        elif kind == "item":
            blocks.append(
                "\n".join(f"- {escaped(e[b.end() :])}" if (b := _BULLET.match(e)) else f"  {escaped(e)}" for e in lines)
            )
        elif kind:
            blocks.append("\n".join(map(escaped, lines)))
    return "\n\n".join(blocks) + "\n"


def signs_of_ocr(text: str, *, any_will_do: bool = False) -> list[str]:
    """The words that look misread, if there are enough for it to be raw OCR."""
    sample = re.sub(r"(?s)```.*?```|`[^`\n]*`|\S+[/_@]\S+|\w{20,}|\w*\d\w*\d\w*|(?m:^\s*\|.*?$)", " ", text[:100_000])
    found = _SUSPECT.findall(sample)
    if not any_will_do and (len(set(found)) < 3 or len(found) < len(sample.split()) / 50):
        return []
    return list(dict.fromkeys(each.strip() for each in re.findall(rf"\w*(?:{_SUSPECT.pattern})\w*", sample)))


def say_signs(signs: list[str]) -> str:
    return ", ".join(f"“{each}”" for each in signs[:5])


def _lines(document: Document, *, without_ocr: bool) -> Iterator[tuple[str, str]]:
    """Each with its kind, which is empty for a gap."""
    kinds: dict[int, set[Kind]] = {}
    for region in document.regions:
        kinds.setdefault(region.start, set()).add(region.kind)
    has_headings, last, previous = any(Kind.HEADING in each for each in kinds.values()), "", ""
    for found in re.finditer(r"(?m)^.*$", document.text):
        line, marked = found[0].rstrip(" "), kinds.get(found.start(), set())
        if Kind.RUNNING in marked or (without_ocr and Kind.OCR in marked):
            continue
        starts_anew = not last or previous.endswith((".", ":", ";"))
        following = document.text[found.end() + 1 : found.end() + 200]
        if not line.strip() or (last == "heading" and _UNDERLINE.match(line)):
            last = ""
        elif Kind.HEADING in marked or (not has_headings and starts_anew and _is_title(line, following)):
            last = "heading"
        elif _BULLET.match(line) or (last == "item" and (line[0] == " " or line[0].islower())):
            last = "item"
        elif "\t" in line.strip() and not _ITEM.match(line):
            last = "row"
        else:
            if starts_anew and _ITEM.match(line):  # a numbered clause is cited by itself
                yield "", ""
            last = "prose"
        yield last, (previous := line)


def _is_title(line: str, following: str) -> bool:
    """For a format that marks no headings. A wrong guess would make words uncitable, so it takes plain signs."""
    if len(line) > 80 or len(line.split()) > 10 or following[:1].islower() or re.search(r"[.,;:!?]$|: ", line):
        return False
    if _UNDERLINE.match(following):
        return True
    number, below = _NUMBERED.match(line), following.strip().partition("\n\n")[0]
    words = line[number.end() :].strip(" \t-–—:.") if number else line
    if "\t" in words or re.search(r"\d", words) or not below or _BULLET.match(line):
        return False
    if number:
        is_listed = _ITEM.match(line) and _ITEM.match(below)
        return not is_listed and (words[:1].isupper() or (not words and number[0][0].isalpha()))
    stands_over_prose = following.startswith("\n") and len(line.split()) <= 6 and len(below) > 150
    return (len(words) > 5 and words.isupper()) or (stands_over_prose and words[:1].isupper())


def _level(heading: str) -> int:
    number = re.match(r"\d+(?:\.\d+)*", heading)
    return min(6, 2 + (number[0].count(".") if number else 0))


def _table(rows: list[list[str]]) -> str:
    width = max(map(len, rows))
    lines = ["| " + " | ".join([*map(escaped, row), *[""] * (width - len(row))]) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * width, *lines[1:]])
