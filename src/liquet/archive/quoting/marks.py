"""What stands between quotation marks, of any kind."""

import re
from collections.abc import Iterator

_CLOSERS = {
    '"': '"”', "“": '”"“', "”": "”", "„": '“”"', "«": "»", "»": "«»", "‹": "›", "›": "‹", "「": "」", "『": "』",
    "＂": "＂", "〝": "〞〟", "'": "'’", "‘": "’'", "‚": "‘’",
}  # fmt: skip
_SINGLE = "'‘‚"
_ALWAYS_OPEN = "„「『〝"
MARKS = re.compile("[" + "".join({*_CLOSERS, *"".join(_CLOSERS.values())}) + "]")
_ELISION = re.compile(r"(?i)(?:tis|twas|twill|em|til|cause|neath|midst|n|\d0s)\b")


def quoted_spans(text: str, *, is_open: bool = False) -> tuple[list[tuple[int, int]], bool]:
    """The outermost ones, without their marks, and whether the last runs on. `is_open` says that an earlier one did."""
    marks, spans, at = [each.start() for each in MARKS.finditer(text)], list[tuple[int, int]](), 0
    doubles = [each for each in marks if text[each] in '"”»']
    if (
        is_open
        and doubles
        and not _opens(text, doubles[0])
        and not any(text[e] in "“«" for e in marks if e < doubles[0])
    ):
        spans.append((0, at := doubles[0]))
        at += 1
    for place, start in enumerate(marks):
        if start >= at and _opens(text, start):
            end = next(_closers(text, start, marks[place + 1 : place + 200]), None)
            if end is not None:
                spans.append((start + 1, end))
                at = end + 1
            elif text[start] in '"“„«「':
                return [*spans, (start + 1, len(text))], True
    return spans, False


def _opens(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1] if at else " ", text[at + 1 : at + 2] or " "
    if mark not in _CLOSERS or (mark in _SINGLE and _ELISION.match(text, at + 1)):
        return False
    is_free = before.isspace() or before in "([{—–-/:：，、\"“‘'" or (before > "\u2e7f" and mark in '"“‘＂')
    is_spaced = after.isspace() or after in ",;:)"
    return mark in _ALWAYS_OPEN or (mark in "“«‹" and (is_free or not is_spaced)) or (is_free and not is_spaced)


def _closers(text: str, start: int, marks: list[int]) -> Iterator[int]:
    """The likeliest first. A mark after an s may only be a possessive."""
    opener, depth, doubtful = text[start], 0, list[int]()
    for at in marks:
        before, after = text[at - 1], text[at + 1 : at + 2]
        is_inner = text[at] == opener and (before.isspace() or before in "([" or opener in "「『") and _opens(text, at)
        is_inner |= text[at] == opener and before in "—–" and after.isalnum()
        if is_inner and doubtful:
            break
        if is_inner:
            depth += 1
        elif text[at] not in _CLOSERS[opener] or (opener in _SINGLE and (after.isalnum() or before.isspace())):
            continue
        elif depth:
            depth -= 1
        elif opener in _SINGLE and before == "s" and re.match(r" [a-z]", text[at + 1 : at + 3]):
            doubtful.append(at)
        else:
            yield at
    yield from reversed(doubtful)
