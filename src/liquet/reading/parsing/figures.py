"""The amounts and dates in a sentence, each taken whole."""

import re
from fractions import Fraction
from typing import TypeAlias

from liquet.logic.facts import Fact
from liquet.values.dates import WrittenDate, find_dates
from liquet.values.quantities import Amount, find_amounts
from liquet.values.units import is_count

Figure: TypeAlias = Amount | WrittenDate

NOUGHT = (Fraction(0),)

_NUMBERS_A_THING = re.compile(
    r"(?i)(?:\b(?:no|nos|ref|ext|extension|page|section|part|item|line|form|rev|version|room|unit|suite|tel|phone|fax"
    r"|rule|notice|schedule|table|box|question|step)\.? ?|#|\b[A-Z]{1,3}-)$"
)
_ONE_OF_THEM = re.compile(r"(?i)\b(?:any|each|every|this|that|which|the|no|in|of) one\W?$")
_MOST = 30  # among more, none can be told to be a fact's


def find_figures(text: str) -> list[Figure]:
    dates = find_dates(text)
    edges = [0, *(edge for each in dates for edge in (each.start, each.end)), len(text)]
    amounts = [
        each
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        for each in find_amounts(text, start, end)
        if each.figure.unit or not _NUMBERS_A_THING.search(text[max(0, each.start - 12) : each.start])
        if not _ONE_OF_THEM.search(text[max(0, each.start - 6) : each.figure.start + 4])
    ]
    return [*dates, *amounts] if len(dates) + len(amounts) <= _MOST else []


def could_give(figure: Figure, fact: Fact) -> bool:
    """Whether it is of the fact's kind. A number with no unit is of any kind."""
    if isinstance(figure, WrittenDate) or fact.type != "number":
        return isinstance(figure, WrittenDate) and fact.type == "date"
    units = figure.figure.units
    counts = all(map(is_count, units)) and is_count(fact.unit)
    return not figure.figure.unit or counts or figure.measures(fact.unit) or any(e in fact.equivalents for e in units)
