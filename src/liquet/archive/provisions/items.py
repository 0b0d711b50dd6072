"""The text of one section, as paragraphs inside paragraphs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from liquet.archive.provisions.citations import citations_of
from liquet.archive.provisions.lines import OPENING, Line, is_title
from liquet.archive.provisions.numbering import Marker, depths, readings
from liquet.archive.provisions.tree import LEADS_IN, Node, Span

_MARKER = re.compile(
    rf"\s*[—–]?{OPENING}(?:\( ?(?P<round>\w{{1,6}}) ?\)(?! ?OJ )|(?P<half>[a-z]{{1,4}}|\d{{1,3}})\)(?=\s)"
    r"|(?P<stop>\d{1,3}[a-zA-Z]?|[a-z]|[ivx]{2,4}|[A-Z](?=\. [A-Z][a-z]))\.(?=\s|$|—))"
)
_INLINE = re.compile(
    r"(?:[.;:,—–][”’\"\]]?\s?(?:(?:and|or|but|and/or),?\s)?|\s(?:and|or|if|that|means)\s)(?=\[?\(\w{1,6}\)[\s(])"
    r"|(?<![\d§,])(?<!No)(?<!No\.)\s(?=\d{1,2}[a-z]?\.\s[A-Z‘“])|(?<=[a-z])\s(?=\((?:1|a)\) [A-Z‘“])"
)
_NO_MARKER = re.compile(r"\s?(?:,|of\b(?! (?:a|an|any|which)\b)|above|below|through\b|(?:and|or|to) \()")
_NEW_SENTENCE = re.compile(r"[A-Z“‘\"']")


class _Stretch(NamedTuple):
    """A marker, if there is one, and the words up to the next."""

    line: Line
    start: int
    marker: Marker | None = None


def fill(unit: Node, lines: Sequence[Line]) -> None:
    """The first line of a unit starts after its label."""
    stretches = list(_stretches(lines))
    found = iter(depths([each.marker for each in stretches if each.marker]))
    placed = [(each, next(found) if each.marker else None) for each in stretches]
    placed = [(each, depth) for each, depth in placed if depth is not None or not each.start]
    upcoming: list[int] = []  # for each, the depth of the next marker
    for _, depth in reversed(placed):
        upcoming.append(depth if depth is not None else upcoming[-1] if upcoming else -1)
    stack, current = list[Node](), unit
    for at, (stretch, depth) in enumerate(placed):
        following = placed[at + 1][0] if at + 1 < len(placed) else None
        line = stretch.line
        end = following.start if following and following.line is line else len(line.text)
        if stretch.marker and depth is not None:
            current = _with_item(stack[depth - 1] if depth else unit, stack[depth : depth + 1], stretch.marker)
            stack[depth:] = [current]
        elif (current.spans or current.children) and not _goes_on(current, line):
            current = _holder(unit, stack, current, line, upcoming[-1 - at]).add("text")
        if not line.piece:
            current.title = current.title or line.text[stretch.start : end]
        elif line.text[stretch.start : end].strip() and not (line.start and line.label and line.label.end >= end):
            current.spans.append(Span(line.piece, line.start + stretch.start, line.start + end))


def _with_item(parent: Node, previous: list[Node], marker: Marker) -> Node:
    """A list that a paragraph with no number leads in to stands under that paragraph."""
    is_first = any(number <= 1 and not inserted for _, number, inserted in readings(marker.label))
    last = parent.children[-1] if parent.children else None
    if last and last.kind == "text" and (not previous or (is_first and marker.label != "i")):
        parent = last if last.leads_in or previous or any(e.kind == "item" for e in parent.children) else parent
    elif previous and previous[0].parent:
        parent = previous[0].parent
    return parent.add("item", marker.label, sign=marker.signs)


def _goes_on(current: Node, line: Line) -> bool:
    """Whether a sentence was only broken, as by the end of a page."""
    last = current.spans[-1] if current.spans else None
    is_same = bool(last and last.piece is line.piece)
    is_awaited = current.kind == "item" and current.has_only_a_label
    is_awaited |= current.text == current.opening and not current.children and is_title(line.text)
    return is_same or is_awaited or bool(last and current.text[-1].isalnum() and line.text[:1].islower())


def _holder(unit: Node, stack: list[Node], current: Node, line: Line, upcoming: int) -> Node:
    """Words after the end of a list belong to whatever led in to it."""
    is_apart = line.is_quoted or (line.piece and line.piece.paragraph.kind in ("table", "code"))
    if (
        current.kind == "text"
        and current.leads_in
        and (is_apart or (line.piece and line.piece.paragraph.kind == "list"))
    ):
        return current
    if not stack or is_apart or (stack[-1].leads_in and all(each.kind == "text" for each in stack[-1].children)):
        return stack[-1] if stack else unit
    is_new = _NEW_SENTENCE.match(line.text)
    closed = stack[upcoming + 1 :] if not line.text.endswith(LEADS_IN) or upcoming < 0 else stack[upcoming:]
    is_whole = [each for each in closed if each.parent and each.parent.leads_in and (each.sign != "." or not is_new)]
    if not is_whole or not (holder := is_whole[0].parent):
        return stack[-1]
    del stack[stack.index(is_whole[0]) + (stack.index(is_whole[0]) == upcoming) :]
    return holder.parent if holder.kind == "text" and is_new and holder.parent else holder


def _stretches(lines: Sequence[Line]) -> Iterator[_Stretch]:
    is_led_in = is_after_text = False
    for line in lines:
        at = line.label.end if line.label else 0
        own = [_Stretch(line, 0, Marker(e.strip("()."), _signs(e))) for e in line.numbers[bool(line.label) :]]
        while not line.is_quoted and (marker := _marker_at(line.text, at)):
            own.append(_Stretch(line, at if own else 0, marker[0]))
            at = marker[1]
        if line.label or not own:
            yield _Stretch(line, 0)
        for count, each in enumerate(own):
            assert each.marker
            flags = {"is_run_in": count > 0, "is_led_in": is_led_in and not count, "is_after_text": is_after_text}
            yield each._replace(marker=each.marker._replace(**flags))  # type: ignore[arg-type]
        is_after_text = not own
        yield from () if line.is_quoted else _inline(line, at, is_after_text=is_after_text)
        is_led_in = line.text.endswith(LEADS_IN)


def _inline(line: Line, start: int, *, is_after_text: bool) -> Iterator[_Stretch]:
    """Markers after a run-in heading, and those of lines that a conversion has joined."""
    text, cited = line.text, None
    for found in _INLINE.finditer(text, start):
        cited = citations_of(text) if cited is None else cited
        at, before = found.end(), found[0].strip()
        if any(each.start < at < each.end for each in cited):
            continue
        is_new_list = is_after_text or bool(re.search(r"\. [A-Z]", text[max(start, at - 600) : at]))
        while marker := _marker_at(text, at):
            flags = at > found.end(), before.startswith(LEADS_IN), is_new_list and before.startswith(LEADS_IN)
            yield _Stretch(
                line,
                at,
                Marker(marker[0].label, marker[0].signs, True, *flags, text[marker[1] : marker[1] + 2].isupper()),
            )
            at = marker[1]


def _marker_at(text: str, at: int) -> tuple[Marker, int] | None:
    found = _MARKER.match(text, at)
    if not found or not readings(label := found[found.lastindex or 0]):
        return None
    return None if at and _NO_MARKER.match(text, found.end()) else (Marker(label, _signs(found[0])), found.end())


def _signs(written: str) -> str:
    return "." if written.endswith(".") else "()" if "(" in written else ")"
