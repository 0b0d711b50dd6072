"""A document as blocks. Tables and fields that its format did not declare are told from the look of its lines."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from liquet.documents.document import Document
from liquet.reading.english.tokens import tokenize
from liquet.reading.english.word_classes import unsettling
from liquet.reading.layout.blocks import Block, BlockKind, Grid, Voice, first_box, ticked_options
from liquet.reading.layout.columns import Columns, columns_at, may_head
from liquet.reading.layout.excerpt import NOTHING, Excerpt
from liquet.reading.layout.instructions import may_lead_in
from liquet.reading.layout.lines import Line, Lines, LinesAhead
from liquet.reading.layout.period_table import PeriodTable
from liquet.reading.layout.rows import Row
from liquet.reading.layout.tables import split_header, table_blocks
from liquet.reading.layout.wrapping import FINISHED, as_a_field, finishes_a_sentence, lines_of_question, runs_on

_DASHED = re.compile(r"(?P<label>[^\W\d][^:.!?;,]{1,45}?) (?:[-–—]{1,2}|->|→) ")
_ONLY_ASKS = re.compile(
    r"(?i)\?(?:$| (?:\(.*\)\.?$|(?:list|give|please|if|state|tick|include|specify|say|e\.g|name|describe"
    r"|answer|enter)\b))"
)
_GREETING = re.compile(r"(?i)(?:dear|hi|hello|good|yours|best|kind|regards|thanks|sincerely)\b")
_ONE_VALUE = re.compile(r"\S+|[<>≤≥~]? ?-?\d[\d.,]* \S{1,4}")
_LONGEST_TITLE, _LONGEST_HEADER = 70, 160


class Bookmark(NamedTuple):
    """A place from which the layout can start again, with all that it must know of what went before."""

    start: int = 0
    group: int = 0
    heading: Excerpt = NOTHING


BEGINNING = Bookmark()


class Page:
    """`knows` tells whether some words are the label of a fact, which settles layouts that could go either way.

    With a `length`, it ends at the first place after so many characters where nothing runs on.
    """

    def __init__(
        self,
        document: Document,
        knows: Callable[[str], bool],
        lines: Lines | None = None,
        at: Bookmark = BEGINNING,
        length: float = math.inf,
    ) -> None:
        self.blocks: list[Block] = []
        self.grids: list[Grid] = []
        self._source, self._knows = document.text, knows
        self._ahead = LinesAhead((lines or Lines(document)).starting_at(at.start))
        self._group, self._heading = at.group, at.heading
        self._waiting: Block | None = None  # a label whose value may come next
        self._waiting_line: Line | None = None
        self.rest = self._lay_out(at.start + length)

    def _lay_out(self, until: float) -> Bookmark | None:
        while line := self._ahead.peek():
            if line.start >= until and line.after_gap and self._may_stop():
                return Bookmark(self._source.rfind("\n", 0, line.start) + 1, self._group, self._heading)
            self._group += line.after_gap
            if self._period_table(line):
                continue
            if line.is_field:
                self._stop_waiting()
                label, value = self._cells(self._ahead.take())
                self._add(Block(BlockKind.FIELD, value, label), line)
            elif len(line.cells) > 1 and not line.heading:
                self._table()
            else:
                self._paragraph()
        self._stop_waiting()
        return None

    def _may_stop(self) -> bool:
        """A label, a table's title and an order to the reviewer each reach into what follows."""
        last = self.blocks[-1] if self.blocks else None
        return bool(last and last.body and not (self._waiting or may_lead_in(last) or self._columns()))

    def _period_table(self, first: Line) -> bool:
        """Reads a table of figures by period, if one starts here."""
        if not (columns := self._columns()):
            return False
        above = self._waiting or next(reversed(self.blocks), None)
        title = (above.body or above.label) if above else NOTHING
        is_a_caveat = len(title.text) < _LONGEST_TITLE and unsettling(tokenize(title.text))
        period_table = PeriodTable(
            columns, title if self._waiting or is_a_caveat else self._heading, self._source, self._knows
        )
        count, blocks = period_table.read(self._rows(columns.depth))
        if count:
            self._stop_waiting()
            for _ in range(columns.depth + count):
                self._ahead.take()
            self._group += 2
            title = Row.of(first, self._source).label if len(first.cells) > 1 else self._excerpt(first)
            blocks = [Block(BlockKind.HEADING, title, heading=self._heading)] * bool(title) + blocks
            for block in blocks:
                block.group, block.voice = self._group - 1, Voice.QUOTED if first.quoted else Voice.FILER
            self.blocks += blocks
        return bool(count)

    def _columns(self) -> Columns | None:
        lines = list(islice(self._ahead.onwards(), 2))
        is_likely = any(len(each.text) < _LONGEST_HEADER and may_head(each.text) for each in lines)
        return columns_at(self._rows(0)) if is_likely and not lines[0].is_field else None

    def _starts_a_period_table(self) -> bool:
        columns = self._columns()
        first = next(self._rows(columns.depth), None) if columns else None
        return bool(columns and first and len(columns.periods) > 1 and first.are_figures)

    def _rows(self, step: int) -> Iterator[Row]:
        quoted = next(self._ahead.onwards()).quoted
        return (Row.of(e, self._source) for e in takewhile(lambda e: e.quoted == quoted, self._ahead.onwards(step)))

    def _table(self) -> None:
        lines = [self._ahead.take()]
        rows = [self._cells(lines[0])]
        while (line := self._ahead.peek()) and not (line.after_gap or line.heading or line.is_field):
            if line.table is not lines[0].table or self._starts_a_period_table():
                break
            if line.table or (
                len(line.cells) > 1 and (len(line.cells) == len(rows[-1]) or len(rows) > 1 or lines[0].ruled)
            ):
                rows.append(self._cells(line))
            elif len(line.cells) == 1 and not line.lead and runs_on(lines[-1], line, self._knows, in_table=True):
                rows[-1][-1] = rows[-1][-1].then(self._excerpt(line))
            else:
                break
            lines.append(self._ahead.take())
        self._stop_waiting()
        header, rows = split_header(rows, lines[0], self._knows)
        span = lines[0].start, lines[-1].end
        self.grids.append(Grid(header, rows, self._heading, span, self._group))
        for block in table_blocks(header, rows, self._knows):
            self._add(block, lines[0])

    def _paragraph(self) -> None:
        lines = [self._ahead.take() for _ in range(lines_of_question(self._ahead))]
        while line := self._ahead.peek():
            goes_on = runs_on(lines[-1], line, self._knows, is_wrapped=len(lines) > 1) or finishes_a_sentence(
                lines, line
            )
            if not goes_on or (line.text.isdigit() and self._columns()):
                break
            lines.append(self._ahead.take())
        first = lines[0]
        words = Excerpt.of(self._source, [(line.start, line.end) for line in lines])
        if not words:
            return
        if (box := first_box(words.text)) and box.start() == 0 and not first_box(words.text[box.end() :]):
            self._option(words.cut(box.end()), bool(box["ticked"]), first)
        elif _only_asks(words.text, first):
            self._wait(Block(BlockKind.FIELD, NOTHING, words), first)
        elif first.lead != "answer" and (field := self._field(words, first)):
            if field.body:
                self._answer_or_add(field, words, first)
            else:
                self._wait(field, first)
        elif self._is_title(words, first):
            self._wait(Block(BlockKind.HEADING, words), first)
        else:
            self._answer_or_add(Block(BlockKind.PARAGRAPH, words), words, first)

    def _field(self, words: Excerpt, line: Line) -> Block | None:
        found = as_a_field(words.text) or (_DASHED.match(words.text) if not line.heading else None)
        if found and len(found["label"].split()) <= 14 and found["label"].count("(") <= found["label"].count(")"):
            return Block(BlockKind.FIELD, words.cut(found.end()), words.cut(0, found.end("label")))
        if (box := first_box(words.text)) and box.start():
            option = re.search(r"(?i)\b(?:yes|no) $", words.text[: box.start()])
            cut = option.start() if option else box.start()
            return Block(BlockKind.FIELD, words.cut(cut), words.cut(0, cut))
        if len(words.text) < 120 and not FINISHED.search(words.text[-3:]):
            # A printed form often parts a label from its value by one space alone.
            for space in reversed([each.start() for each in re.finditer(r" (?=[^a-z])", words.text)][:7]):
                if self._knows(words.text[:space]) and not self._knows(words.text):
                    return Block(BlockKind.FIELD, words.cut(space), words.cut(0, space))
        return None

    def _is_title(self, words: Excerpt, line: Line) -> bool:
        if line.heading or line.ruled:
            return len(words.text) < 120
        if line.lead in ("bullet", "answer") or len(words.text) > _LONGEST_TITLE or re.search(r"[.!,;]$", words.text):
            return False
        if self._knows(words.text):
            return True
        if (
            self._waiting
            and self._knows(self._waiting.body.text)
            and _ONE_VALUE.fullmatch(words.text)
            and not line.lead
        ):
            return False  # an answer in capitals
        following = self._ahead.peek()
        if not following or (self._waiting and (self._waiting.label or not line.after_gap) and not line.lead):
            return False
        if words.text.isupper() or line.text.startswith("**"):
            return True
        opens = line.lead == "number" or (line.after_gap and len(words.text.split()) <= 4)
        return opens and not following.after_gap and following.lead != line.lead

    def _option(self, words: Excerpt, ticked: bool, line: Line) -> None:
        label = self._stop_waiting() or self._heading
        self._add(Block(BlockKind.TICK, words, label) if ticked else Block(BlockKind.FIELD, NOTHING, words), line)

    def _wait(self, block: Block, line: Line) -> None:
        self._stop_waiting()
        self._waiting, self._waiting_line = block, line

    def _stop_waiting(self) -> Excerpt:
        """No value came, so the label is a blank field or a heading."""
        block, line, self._waiting = self._waiting, self._waiting_line, None
        if not block or not line:
            return NOTHING
        self._add(block, line)
        self._heading = block.label or block.body
        self._group += 1
        return self._heading

    def _answer_or_add(self, block: Block, words: Excerpt, line: Line) -> None:
        waiting, asked = self._waiting, self._waiting_line
        if not waiting or not asked:
            self._add(block, line)
            return
        is_question = "?" in waiting.label.text or asked.lead == "ask"
        sibling = bool(line.lead) and line.lead == asked.lead and line.indent <= asked.indent
        labelled = block.label and (not is_question or self._knows(block.label.text))
        listed = line.lead in ("bullet", "number") and not is_question
        if listed and not (sibling or block.label) and waiting.label:  # it leads into the list, and is not blank
            self._waiting = Block(BlockKind.HEADING, waiting.label)
        if sibling or labelled or listed or _GREETING.match(words.text):
            self._stop_waiting()
            self._add(block, line)
        elif waiting.form is BlockKind.HEADING and self._knows(waiting.body.text) and _ONE_VALUE.fullmatch(words.text):
            self._waiting = None
            self._add(Block(BlockKind.FIELD, words, waiting.body), line)
        elif waiting.form is BlockKind.HEADING or (line.after_gap and not is_question):
            self._add(Block(BlockKind.PARAGRAPH, words, self._stop_waiting()), line)
        else:
            self._waiting = None
            self._add(Block(BlockKind.FIELD, words, waiting.label), line)

    def _add(self, block: Block, line: Line) -> None:
        body = ticked_options(block.body)
        row = block.row or (block.label.then(block.body).span() if body is not block.body else None)
        if body or block.label:
            voice, placed = Voice.QUOTED if line.quoted else Voice.FILER, (self._heading, row, self._group)
            self.blocks.append(Block(block.form, body, block.label, block.column, *placed, voice, block.back))

    def _cells(self, line: Line) -> list[Excerpt]:
        return [Excerpt.of(self._source, [cell]) for cell in line.cells]

    def _excerpt(self, line: Line) -> Excerpt:
        return Excerpt.of(self._source, [(line.start, line.end)])


def _only_asks(text: str, line: Line) -> bool:
    if "?" not in text:
        return line.lead == "ask" and not re.search(r": \S|[a-z]{3}\. \S", text)
    asks = _ONLY_ASKS.match(text, text.index("?"))
    return bool(asks) and len(text) < 300 and not re.search(r"[a-z]{3}[.!] [A-Z]", text[: text.index("?")])
