"""The header of a table of figures: its periods, their unit, and whether it has a column of notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from liquet.documents.document import Table
from liquet.reading.english.tokens import tokenize, word_set
from liquet.reading.layout.excerpt import NOTHING, Excerpt
from liquet.reading.layout.rows import YEAR, Row
from liquet.values.dates import find_dates
from liquet.values.scales import SCALED_MONEY
from liquet.values.units import known_units

_DEEPEST = 7  # rows
_LONGEST_QUALIFIER = 25
_MOST_WORDS = 7  # that its dates and its unit may take
_MAY_HEAD = re.compile(r"(?i)(?:19|20)\d\d|fy ?\d|\d[./ -]\d\d\b|^\W*notes?\b|\t(?:this|current) ")
_NOTES = re.compile(r"(?i)notes?|ref\.?")
_SHORT_DATE = re.compile(r"\d\d?[./ -](?:\d\d?|[A-Za-z]{3,9})[./ -](\d\d)(?!\d)")
_IN_WORDS = re.compile(
    r"(?i)\b(?:this|current|last|previous|prior) (?:[a-z]+ )?(?:year|period|half|quarter|season|term|month|week|day)\b"
)
# These say nothing of a column but its period.
_OF_A_PERIOD = word_set(
    """fy year years period periods month months weeks ended ending end to from as at for the of restated audited
    unaudited total number no nos note notes ref"""
)


class _Period(NamedTuple):
    year: int  # 0 for one that is named in words
    within: str  # what tells it from another that ends in that year


@dataclass(frozen=True, slots=True)
class Column:
    header: Excerpt  # its period, any other words over it, and its unit
    back: int | None  # None where only the schedule's own words for its periods can tell
    at: int = 0  # its cell's place in the header
    year: int | None = None


@dataclass(frozen=True, slots=True)
class Columns:
    periods: list[Column]
    has_notes: bool
    depth: int  # how many lines the header takes
    table: Table | None = None
    width: int = 0

    @property
    def headers(self) -> Excerpt:
        return reduce(lambda one, other: one.then(other, "; "), (each.header for each in self.periods))

    def in_place(self, row: Row) -> list[Excerpt] | None:
        """The row's cell under each period, where its cells line up with the header's."""
        starts = [each.at for each in self.periods]
        is_aligned = row.line.table is self.table and (self.table or len(row.line.cells) == self.width)
        if not (is_aligned and starts[0] > self.has_notes and row.label and row.label_at < starts[0]):
            return None
        edges = zip([0, *starts], [*starts, len(row.line.cells)], strict=True)
        before, *under = ([each for at, each in row.cells.items() if start <= at < end] for start, end in edges)
        if any(len(each) > 1 for each in under) or len(before) > self.has_notes or not any(under):
            return None
        return [each[0] if each else NOTHING for each in under]


def may_head(line: str) -> bool:
    """Quick, and true of the first or the second line of any header."""
    return _MAY_HEAD.search(line) is not None


def columns_at(rows: Iterator[Row]) -> Columns | None:
    """If a header starts at the first of these rows."""
    numbered = takewhile(lambda each: _heads(each[1], may_have_a_title=not each[0]), enumerate(islice(rows, _DEEPEST)))
    if not (header := [row for _, row in numbered]):
        return None
    cells = [each for row in header for each in row.every.values()]
    units = [unit for each in cells if (unit := _unit_in(each))]
    dated = [(row, periods) for row in header if (periods := _periods_in(row))]
    has_notes, unit = any(_NOTES.fullmatch(each.text) for each in cells), next(iter(units), NOTHING)
    if any(each.text != unit.text for each in units):
        return None
    if not dated:
        return (
            Columns([Column(_qualified(NOTHING, header, 0, 1).then(unit), 0)], True, len(header))
            if unit and has_notes
            else None
        )
    row, periods = max(reversed(dated), key=lambda each: len(each[1]))
    order = sorted({period for period, _ in periods.values()}, reverse=True)
    if len(order) != len(periods) or (len(periods) == 1 and not unit):
        return None
    columns = [
        Column(
            _qualified(words, header, nth, len(periods)).then(unit),
            order.index(period) if period.year else None,
            at,
            period.year or None,
        )
        for nth, (at, (period, words)) in enumerate(periods.items())
    ]
    return Columns(columns, has_notes, len(header), row.line.table, len(row.line.cells))


def _heads(row: Row, *, may_have_a_title: bool) -> bool:
    cells = row.cells if may_have_a_title and len(row.cells) > 1 else row.every
    return all(_is_only_a_period(each.text) or _is_a_qualifier(at, each) for at, each in cells.items())


def _is_only_a_period(text: str) -> bool:
    """Or a unit."""
    if sum(each.isalpha() and each not in _OF_A_PERIOD for each in text.lower().split()) > _MOST_WORDS:
        return False
    is_a_figure = re.fullmatch(r"\W*[\d,.]+\W*", text) and not (_period(text) or SCALED_MONEY.fullmatch(text))
    undated = text
    for each in reversed(find_dates(text)):
        undated = undated[: each.start] + undated[each.end :]
    words = (each.word for each in tokenize(_IN_WORDS.sub("", _SHORT_DATE.sub("", undated))) if each.word.isalpha())
    unit = _unit_in(Excerpt(text, [0] * len(text))).text.casefold()
    return not is_a_figure and all(each in _OF_A_PERIOD or each in unit for each in words)


def _is_a_qualifier(at: int, cell: Excerpt) -> bool:
    """Such as "Budget", over the figures and not over their labels."""
    is_words = len(cell.text) <= _LONGEST_QUALIFIER and bool(re.fullmatch(r"[^\W\d][^\d:]*", cell.text))
    return at > 0 and is_words and not _is_only_a_period(cell.text)


def _qualified(period: Excerpt, header: Sequence[Row], nth: int, count: int) -> Excerpt:
    for row in header:
        words = [each for at, each in row.every.items() if _is_a_qualifier(at, each)]
        period = reduce(Excerpt.then, words[nth : nth + 1] if len(words) == count else words, period)
    return period


def _unit_in(cell: Excerpt) -> Excerpt:
    for word in re.finditer(r"[^\s()]+(?: ?['’]?000s?)?", cell.text):
        if word[0].lower().rstrip(".") not in _OF_A_PERIOD and (
            known_units(word[0]) or SCALED_MONEY.fullmatch(word[0])
        ):
            return cell.cut(*word.span())
    return NOTHING


def _period(text: str) -> tuple[_Period, re.Match[str]] | None:
    if not (found := [*YEAR.finditer(text)] or [*_SHORT_DATE.finditer(text)]):
        return (_Period(0, named[0].lower()), named) if (named := _IN_WORDS.search(text)) else None
    year, month = int(found[-1][found[-1].lastindex or 0]), re.search(r"\b\d\d?[./](\d\d?)[./]\d+$", text)
    return _Period(year + 2000 * (year < 100), month[1].zfill(2) if month else ""), found[-1]


def _periods_in(row: Row) -> dict[int, tuple[_Period, Excerpt]]:
    """A period may head an inner column and an outer one."""
    cells = ((at, each) for at, each in row.every.items() if _is_only_a_period(each.text))
    dated = [(at, found[0], cell.cut(*found[1].span())) for at, cell in cells if (found := _period(cell.text))]
    firsts = (next(same) for _, same in groupby(dated, lambda each: each[1]))
    return {at: (period, words) for at, period, words in firsts}
