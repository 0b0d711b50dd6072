"""A document as lines, each with the label that it opens with, such as "Article 6"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from liquet.archive.files.anchors import Paragraph, anchor_of
from liquet.archive.provisions.citations import ANNEXES, DIVISIONS, LETTERS, NUMBER, UNITS, kind_of

OPENING = r"(?:\[(?:F\d+ ?)?|[▼►][A-Z]\d* ?|“(?=$))*"  # the signs of an amendment
_WORDS = "|".join((*UNITS, *ANNEXES, *DIVISIONS, "sec", "art", "reg", "s", "byelaw", "bylaw"))
_LABEL = re.compile(
    rf"{OPENING}(?P<word>§|(?i:{_WORDS})(?![a-z]))\.?\s?"
    rf"(?P<label>{NUMBER}|(?<=\s){LETTERS})"
    r"(?P<stop>\.?\s?[—–:]|\.|\s-\s)?\s*"
)
_TITLE = re.compile(r"$|\[|[A-Z“‘](?![A-Z]+[ ,]+[a-z])|1\.\s|\((?:1|a)\) [A-Z]|\.")
_ONLY_ANNEX = re.compile(r"(?i:(?:the )?(?P<word>schedule|annex|appendix))(?:$|\s?[—–:])")
_BARE = re.compile(
    rf"{OPENING}(?P<label>\d{{1,4}}[A-Z]{{0,3}}(?:\.\d{{1,5}}[a-z]?){{0,4}})(?P<stop>\.)?"
    r"(?:\s?[—–-]?\s?(?=\[?\((?:1|a)\))|\s+(?=[A-Z“‘\"'\[.])|$)"
    r"(?!(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w* \d|C\.?F\.?R|U\.?S\.? ?C)"
)
_VERB = re.compile(
    r"\b(?:shall|must|may|is|are|was|were|be|means?|includes?|appl(?:y|ies)|ha(?:s|ve)|will|do(?:es)?|can(?:not)?"
    r"|comes?|extends?|lays?|establish(?:es)?|sets?|commits?|needs?|should|requires?|provides?|covers?)\b"
)
_CONTENTS = re.compile(r"(?i)(?:table of )?contents|arrangement of \w+|secs?\.")
_QUOTED = re.compile(rf"[“‘\"'](?:\(\w{{1,5}}\)|\d{{1,4}}[A-Za-z]{{0,3}}[. ]|§|(?i:{_WORDS})\.? \w)")
_UNQUOTED = re.compile(r"[”’\"'][.;,]*(?: and| or)?$")
_AMENDS = re.compile(r"\b(?:insert|substitut|replac|add(?:ed|ing)?\b|read as follows).{0,60}[:—–-]$")
_GOES_ON = re.compile(
    rf"(?:[,§]|\b(?:in|of|to|and|or|under|with|by|from|see|that|this|the|for|on|No\.|(?i:{_WORDS}|paragraph)s?))$"
)
_LONGEST_TITLE = 200  # characters
_LONGEST_QUOTED = 300  # lines


class Piece(NamedTuple):
    """The least that has an anchor: a paragraph, or a line of a numbered list."""

    anchor: str
    text: str
    paragraph: Paragraph


class Label(NamedTuple):
    kind: str  # empty for a number alone
    label: str
    end: int = 0
    sign: str = ""  # a section sign, or the stop after a number alone


class Line(NamedTuple):
    text: str
    piece: Piece | None = None  # a heading has none
    start: int = 0  # in the piece
    level: int = 0  # of a heading
    numbers: tuple[str, ...] = ()  # that Markdown holds
    label: Label | None = None
    is_quoted: bool = False  # as words that an amendment puts into another law

    @property
    def is_sentence(self) -> bool:
        return bool(self.piece) and not is_title(self.text)


def is_title(text: str) -> bool:
    is_unstopped = text.endswith("?") or not re.search(r"[.;:,—–-]\W*$", text[-9:])
    return len(text) < _LONGEST_TITLE and (is_unstopped or not _VERB.search(text))


def is_heading(text: str) -> bool:
    """Stricter, for words that would not be given as a passage."""
    is_unstopped = re.fullmatch(r"[A-Z“‘][^.;]*[\w)”’]|[A-Z][^.]*\?|[^a-z]*|\S+(?: \S+)?\.", text)
    return bool(is_unstopped) and is_title(text) and (text.endswith("?") or not _VERB.search(text))


def lines_of(paragraphs: Sequence[Paragraph]) -> list[Line]:
    lines = _with_quotations([each for paragraph in paragraphs for each in _lines(paragraph)])
    return _without_contents([each._replace(label=label) if (label := label_of(each)) else each for each in lines])


def label_of(line: Line) -> Label | None:
    text, is_marked = line.text, not line.piece
    if line.is_quoted or (line.piece and line.piece.paragraph.kind in ("table", "code")):
        return None
    if line.numbers:
        return Label("", line.numbers[0][:-1], 0, ".") if line.numbers[0].endswith(".") else None
    if found := _LABEL.match(text):
        kind, rest = kind_of(found["word"]), text[found.end() :]
        is_titled = (
            _TITLE.match(rest)
            or (kind in ANNEXES and re.match(r"to (?i:(?:sub)?part|§)", rest) and len(rest) < _LONGEST_TITLE)
            or (is_marked and (found["stop"] or re.match(r"(?:\(\w+\))*(?:$| ?[^a-z( ])", rest)))
        )
        is_wide = kind not in UNITS and (len(text) > 1000 or (line.is_sentence and not found["stop"]))
        is_lettered = kind in UNITS and kind not in ("article", "section") and found["label"][0].isalpha()
        if is_titled and not is_lettered and (is_marked or not (is_wide or found["word"].islower())):
            return Label(kind, found["label"], found.end(), "§" * (found["word"] == "§"))
    if (found := _ONLY_ANNEX.match(text)) and (is_marked or text.isupper()):
        return Label(found["word"].lower(), "", found.end())
    if (found := _BARE.match(text)) and (is_marked or found["stop"] or found.end() < len(text)):
        return Label("", found["label"], found.end(), found["stop"] or "")
    return None


def _lines(paragraph: Paragraph) -> Iterator[Line]:
    yield from (Line(text, level=level) for level, text in paragraph.below)
    whole, start = Piece(paragraph.anchor, paragraph.text, paragraph), 0
    if paragraph.wrapped:
        cuts = [0, *_labels_inside(paragraph), len(paragraph.text)]
        yield from (Line(paragraph.text[start:end].rstrip(), whole, start) for start, end in pairwise(cuts))
        return
    texts = [paragraph.text] if paragraph.kind == "code" else paragraph.text.split("\n")
    for at, text in enumerate(texts):
        numbers = tuple(number for line, number in paragraph.numbers if line == at)
        is_marked = paragraph.parts and texts[1:] and (text[:1] == "(" or paragraph.kind == "quote")
        anchor = paragraph.lines[at] if paragraph.lines else anchor_of(text) if is_marked else ""
        is_apart = text.strip() and anchor in paragraph.aliases
        yield Line(text, Piece(anchor, text, paragraph) if is_apart else whole, 0 if is_apart else start, 0, numbers)
        start += len(text) + 1


def _labels_inside(paragraph: Paragraph) -> Iterator[int]:
    """A citation may also fall at the start of a line, but not after a full stop or a title, or with one to follow."""
    text, at = paragraph.text, 0
    for each in paragraph.wrapped:
        start, label = text.find(f" {each}", at) + 1, label_of(Line(each, Piece("", each, paragraph)))
        if start and label and not _GOES_ON.search(text[max(0, start - 20) : start - 1]):
            stands_alone = label.kind and is_title(each) and not each.endswith((".", ","))
            if stands_alone or text[start - 2] == "." or is_title(text[at : start - 1]):
                yield (at := start)


def _with_quotations(lines: list[Line]) -> list[Line]:
    at = 0
    while at < len(lines):
        if _QUOTED.match(lines[at].text):
            ahead = range(at, min(len(lines), at + _LONGEST_QUOTED))
            end = next((each for each in ahead if _UNQUOTED.search(lines[each].text[-12:])), at)
            lines[at : end + 1] = [each._replace(is_quoted=True) for each in lines[at : end + 1]]
            at = end
        elif at and (piece := lines[at].piece) and piece.paragraph.kind == "quote":
            before = lines[at - 1]
            is_same = before.is_quoted and before.piece and before.piece.paragraph is piece.paragraph
            lines[at] = lines[at]._replace(is_quoted=bool(is_same or _AMENDS.search(before.text[-120:])))
        at += 1
    return lines


def _without_contents(lines: list[Line]) -> list[Line]:
    """A table of contents is a run of labels with no sentence among them."""
    kept: list[Line] = []
    run: list[Line] = []
    for line in [*lines, None]:
        if line and not line.is_sentence and not line.text.startswith("("):
            run.append(line)
            continue
        is_first = (
            not any(each.label and each.label.kind in (*UNITS, *ANNEXES) for each in kept[-2000:]) if run[2:] else 0
        )
        entries = [at for at, each in enumerate(run) if each.label and each.label.kind in ("", *UNITS)]
        is_headed = any(_CONTENTS.fullmatch(each.text) for each in run)
        is_bare = sum(each.piece is not None and not each.label for each in run) < len(entries) / 2
        if entries and (is_headed or (is_first and len(entries) > 2 and is_bare and _is_listed(run, entries, lines))):
            run = run[_body_start(run, entries[-1]) :] if line else []
        kept += [*run, *filter(None, [line])]
        run = []
    return kept


def _is_listed(run: list[Line], entries: list[int], lines: list[Line]) -> bool:
    """Whether its first entry comes again, or it has labels that are no headings and have no text."""
    first = run[entries[0]].label
    again = sum(bool(first and each.label and each.label[:2] == first[:2]) for each in lines) > 1
    return again or all(run[at].piece and not (run[at].numbers or run[at].text.endswith(".")) for at in entries[:-1])


def _body_start(run: list[Line], last: int) -> int:
    """Where nothing parts the contents from the text, the labels that the text opens with end the run."""
    keys = [each.label[:2] if each.label else ("text", "") for each in run]
    opens_the_text = (keys[last] in keys[:last] or not run[last].piece) and not any(
        e in ANNEXES for e, _ in keys[last:]
    )
    start = last if opens_the_text else len(run)
    while start and keys[start - 1][0] in (*DIVISIONS, "text"):
        start -= 1
    return start
