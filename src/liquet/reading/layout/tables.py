"""A table's cells as labelled values, whichever way round it is set."""

import re
from collections.abc import Callable, Iterator
from functools import reduce

from liquet.reading.layout.blocks import Block, BlockKind
from liquet.reading.layout.excerpt import NOTHING, Excerpt
from liquet.reading.layout.lines import Line
from liquet.values.scales import SCALED_MONEY
from liquet.values.units import known_units

_PLAIN_HEADER = re.compile(
    r"(?i)(?:item|field|question|topic|measure|property|point|particulars?|description|details?|answers?|responses?"
    r"|values?|entry|units?|notes?|comments?|remarks?|yes|no\.?|n/a|#|ref\.?|)"
)
_ASIDE = re.compile(r"(?i)notes?|comments?|remarks?|source|ref\w*\.?|method")
_MARK = re.compile(r"[xX✓✔☒☑•]|\[[xX]\]")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|(?<=FY)\d\d\b|(?<=FY )\d\d\b")
_ROW_NUMBER = re.compile(r"(?:[A-Z]?\d{1,3}(?:\.\d+)*[a-z]?[.)]?|[a-z][.)])?")


def split_header(
    rows: list[list[Excerpt]], first: Line, knows: Callable[[str], bool]
) -> tuple[list[Excerpt], list[list[Excerpt]]]:
    """Each column's header, and the other rows. A header of several rows is read downwards."""
    declared = first.table.headers if first.table and first.table.rows[0][0].start == first.start else 0
    depth = declared if 0 < declared < len(rows) else int(_has_header(rows, first.ruled, knows))
    while 0 < depth < len(rows) - 1 and _heads_too(rows[depth]):
        depth += 1
    header = [NOTHING] * max(map(len, rows[:depth]), default=0)
    for number, row in enumerate(rows[:depth]):
        above = NOTHING
        for at, cell in enumerate(row):
            above = above if declared and first.table and first.table.rows[number][at].merged else cell
            header[at] = header[at] if above.text == header[at].text else header[at].then(above)
    return header, rows[depth:]


def _heads_too(row: list[Excerpt]) -> bool:
    """As a row of units or years does, with nothing in the labels' column."""
    cells = [cell.text for cell in row[1:] if cell]
    return not row[0] and all(
        known_units(text) or SCALED_MONEY.fullmatch(text) or _YEAR.fullmatch(text) or _ASIDE.fullmatch(text)
        for text in cells
    )


def _has_header(rows: list[list[Excerpt]], ruled: bool, knows: Callable[[str], bool]) -> bool:
    first = [cell.text for cell in rows[0]]
    if len(rows) < 2 or any(text.endswith(":") for text in first):
        return False
    if all(_PLAIN_HEADER.fullmatch(text) or known_units(text) for text in first[1:]) and first[1].lower() not in (
        "yes",
        "no",
        "n/a",
        "",
    ):
        return True
    if len(first) == 2:
        return (
            all(map(knows, first)) and not knows(rows[1][0].text)
            if not ruled
            else not knows(first[0]) or knows(first[1]) or not knows(rows[1][0].text)
        )
    return ruled or (
        len(first) == len(rows[1]) and not any(re.match(r"[$£€]?\d", _YEAR.sub("", _undated(text))) for text in first)
    )


def table_blocks(header: list[Excerpt], rows: list[list[Excerpt]], knows: Callable[[str], bool]) -> Iterator[Block]:
    across = sum(knows(cell.text) for cell in header)
    down = sum(any(knows(cell.text) for cell in row[:2]) for row in rows)
    for row in rows:
        if not any(row):
            continue
        if across > down or (len(rows) == 1 and across > 1):
            span = reduce(Excerpt.then, row).span()
            short = span[1] - span[0] < 200
            for label, cell in zip(header, row, strict=False):
                yield Block(BlockKind.CELL, cell, label, row=cell.span() if cell and not short else span)
        elif header:
            yield from _under_header(header, row)
        else:
            yield from _pairs(row, knows)


def _undated(text: str) -> str:
    return "" if _YEAR.search(text) else text


def _under_header(header: list[Excerpt], row: list[Excerpt]) -> Iterator[Block]:
    span = reduce(Excerpt.then, row).span()
    at = 1 if len(row) > 2 and _ROW_NUMBER.fullmatch(row[0].text) else 0
    label = row[at]
    cells = list(zip([*header, *[NOTHING] * len(row)][at + 1 :], row[at + 1 :], strict=False))
    if marked := [column for column, cell in cells if _MARK.fullmatch(cell.text) and len(cells) > 1]:
        yield Block(BlockKind.CELL, reduce(lambda one, other: one.then(other, " or "), marked), label, row=span)
        return
    figures = [
        (column, cell) for column, cell in cells if not _ASIDE.fullmatch(_YEAR.sub("", column.text).strip()) and column
    ]
    if (
        len(figures) > 1
        and sum(bool(re.search(r"\d", cell.text)) or bool(_YEAR.search(column.text)) for column, cell in figures) > 1
    ):
        years = sorted({found[-1] for column, _ in figures if (found := _YEAR.findall(column.text))}, reverse=True)
        for column, cell in figures:
            year = _YEAR.findall(column.text)
            yield Block(
                BlockKind.CELL,
                cell,
                label,
                column,
                row=span,
                back=years.index(year[-1]) if year and years[1:] else None,
            )
        return
    yield Block(
        BlockKind.CELL,
        _joined([cell for _, cell in cells if cell.text != "☐"]),
        label,
        cells[0][0] if cells else NOTHING,
    )


def _pairs(row: list[Excerpt], knows: Callable[[str], bool]) -> Iterator[Block]:
    """A form's row: one label and its value, or several side by side."""
    if len(row) > 2 and _ROW_NUMBER.fullmatch(row[0].text):
        row = row[1:]
    starts = [
        at
        for at, cell in enumerate(row)
        if at == 0
        or (re.match(r"[^:]{2,60}:(?: |$)", cell.text) and (at > 1 or ": " in row[0].text))
        or (at % 2 == 0 and at + 1 < len(row) and knows(cell.text))
    ]
    for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
        label, *values = row[start:end]
        if inline := re.match(r"([^:]{2,80}): ", label.text):
            label, values = label.cut(0, inline.end(1)), [label.cut(inline.end()), *values]
        yield Block(BlockKind.CELL, _joined(values), label)


def _joined(cells: list[Excerpt]) -> Excerpt:
    body = NOTHING
    for cell in cells:
        if cell.text != ":":
            runs_on = known_units(cell.text) or cell.text[:1] in "☐☒☑[("
            body = body.then(cell.cut(1) if cell.text.startswith(":") else cell, " " if runs_on else "; ")
    return body
