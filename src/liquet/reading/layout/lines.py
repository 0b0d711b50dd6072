"""What each line of a document looks like."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from liquet.documents.document import Cell, Document, Kind, Table
from liquet.reading.layout.excerpt import Span

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_LEAD = re.compile(
    r"(?P<quote>(?:[ \t]*>)*)(?P<indent>[^\S\t]*)(?:(?P<hash>#{1,6}) +"
    r"|(?P<bullet>[-*•·▪◦‣–+\uf0b7])[ \t]+|(?P<answer>\**(?:A|Ans|Answer|Response|Reply) ?\d{0,2}[:.]\**(?<!A\.)[ \t]+)"
    r"|(?P<ask>\**(?:Q|Question) ?\d{0,2}[:.)]?\**[ \t]+)"
    r"|(?P<number>\**(?:\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|[A-Z]?\d{1,2}(?:\.\d{1,2})+\.|[A-Z]\d{1,2}[.)]"
    r"|\d{1,2}(?:\.\d{1,2})+(?=[ \t]+[A-Z][a-z]{2}))\**)[ \t]+)?"
)
_RULE = re.compile(r"[\s|:+]*[-=_*─━═]{3,}[-=_*─━═\s|:+]*")
_GAP = re.compile(r"\t| ?(?:\.{3,}|(?:\. ){3,}\.?|…{2,}|_{3,}|-{4,}):? ?(?=\S|$)|(?<=\S) {3,}(?=\S)")
_LEADER_OR_TAB = re.compile(r"\t|[._-]{4}|(?:\. ){3}|……| \.\.\. |___")
_MAY_PART = re.compile(r"[\t|│…]|\.\.\.|\. \. |___|----|   ")  # quick, and in any line that has cells
_PIPE = re.compile(r"(?<!\\)[|│]")


@dataclass(slots=True)
class Line:
    start: int  # after any bullet or number
    end: int
    text: str
    cells: list[Span]  # more than one for a table's row, or a label set apart from its value
    lead: str  # "bullet", "number", "ask", "answer", "hash" or ""
    indent: int
    width: int
    after_gap: bool
    quoted: bool
    heading: bool
    ruled: bool = False  # a rule is drawn under it
    table: Table | None = None  # where the format says that it is a row
    is_field: bool = False  # or a form's field


class Lines:
    def __init__(self, document: Document) -> None:
        self._document, self._marked = document, _marked_lines(document)
        self._declared: dict[int, tuple[Sequence[Cell], Table | None]] = {
            e[0].start: (e, None) for e in document.fields
        }
        self._declared |= {row[0].start: (row, table) for table in document.tables for row in table.rows}

    def starting_at(self, start: int) -> Iterator[Line]:
        """Which is the start of the text, or of a line after a gap."""
        text, marked, declared = self._document.text, self._marked, self._declared
        last: Line | None = None
        gap = start > 0
        for found in _LINE.finditer(text, start):
            kinds = marked.get(found.start(), ())
            end = found.start() + len(found[0].rstrip("\n "))
            lead = _LEAD.match(text, found.start(), end)
            if Kind.RUNNING in kinds or Kind.ENVELOPE in kinds or not lead:
                continue
            if found.start() in declared:
                cells, table = declared[found.start()]
                yield from [last] if last else []
                spans, quoted = [(cell.start, cell.end) for cell in cells], Kind.QUOTED in kinds
                last = Line(
                    found.start(), end, found[0].rstrip(), spans, "", 0, end - found.start(), gap, quoted, False
                )
                last.table, last.is_field, gap = table, table is None, False
                continue
            words = text[lead.end() : end]
            if not words.strip() or _RULE.fullmatch(text, lead.end("quote"), end):
                if last and words.strip() and not gap:
                    last.ruled = True
                gap = gap or not (last and len(last.cells) > 1 and words.strip())
                continue
            kind = lead.lastgroup if lead.lastgroup not in ("quote", "indent") else ""
            if last:
                yield last
            last = Line(
                lead.end(),
                end,
                words,
                _cells(text, lead.end(), end),
                kind or "",
                len(lead["indent"]),
                end - found.start(),
                after_gap=gap,
                quoted=Kind.QUOTED in kinds,
                heading=kind == "hash" or Kind.HEADING in kinds,
            )
            gap = False
        if last:
            yield last


class LinesAhead:
    """The lines that are still to be laid out. Only those that have been looked at are in memory."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines, self._seen = lines, deque[Line]()

    def peek(self, step: int = 0) -> Line | None:
        if step >= len(self._seen):
            self._seen += islice(self._lines, step + 1 - len(self._seen))
        return self._seen[step] if step < len(self._seen) else None

    def onwards(self, step: int = 0) -> Iterator[Line]:
        while line := self.peek(step):
            yield line
            step += 1

    def take(self) -> Line:
        self.peek()
        return self._seen.popleft()


def _marked_lines(document: Document) -> dict[int, set[Kind]]:
    """The kinds of region that each line is in, by the line's offset."""
    marked: dict[int, set[Kind]] = {}
    for region in document.regions:
        at = document.text.rfind("\n", 0, region.start) + 1
        while at < region.end:
            marked.setdefault(at, set()).add(region.kind)
            at = document.text.find("\n", at) + 1 or region.end
    return marked


def _cells(text: str, start: int, end: int) -> list[Span]:
    if not _MAY_PART.search(text, start, end):
        return [(start, end)]
    if _PIPE.search(text, start, end) and (text[start] in "|│" or "\t" not in text[start:end]):
        start += text[start] in "|│"
        return _split(_PIPE, text, start, end - (text[end - 1] in "|│" and end > start))
    cells = _split(_GAP, text, start, end)
    if len(cells) > 1 and "\t" not in text[start:end] and not _LEADER_OR_TAB.search(text, start, end):
        first = text[slice(*cells[0])]
        if len(first) > 70 or (first[-1:] in (".", ",") and len(first) > 30) or "..." in text[start:end]:
            return [(start, end)]  # a wide space or an ellipsis in running text
    while len(cells) > 1 and cells[0][0] == cells[0][1] and len(cells) == 2:
        del cells[0]
    return cells


def _split(separator: re.Pattern[str], text: str, start: int, end: int) -> list[Span]:
    cells = []
    for found in separator.finditer(text, start, end):
        cells.append((start, found.start()))
        start = found.end()
    return [*cells, (start, end)]
