"""The figures and dates in a law or a schedule, as values, so that "ten tonnes" is 10,000 kg."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import lru_cache

from liquet.archive.files.anchors import ANCHOR
from liquet.logic.units import Unit
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.dates import WrittenDate, find_dates
from liquet.values.numbers import IN_WORDS, number
from liquet.values.quantities import Amount, find_amounts
from liquet.values.units import parse_unit

_PERCENT = parse_unit("%")
_PART = r"\d+[A-Z]{0,2}(?:[./-]\d+[A-Z]?)*(?:\(\w{1,4}\))*"
_PARTS = r"sections?|paragraphs?|clauses?|articles?|regulations?|rules?|schedules?|parts?|chapters?|titles?|by-?e?laws?"
_UNLESS_AN_AMOUNT = r"(?![\d%]|[,.]\d| (?:per ?cent|%|days?|weeks?|months?|years?|or more|or less))"
# These have numbers that are no figures, and must not vouch for one.
_POINTERS = re.compile(
    rf"[^\s(]{{0,200}}#{ANCHOR}|\b\d+ (?:U\.?S\.?C|C\.?F\.?R|FR)\b\.?(?: (?:§+ ?|part )?{_PART})?"
    rf"|(?:§+ ?|\b(?i:(?:sub-?)?(?:{_PARTS})|table|annex|item|form|(?:ss?|secs?|regs?|arts?|paras?)\.|S\.?I\.?) )"
    rf"{_PART}(?:(?:,|,? and|,? or| to| through) {_PART}{_UNLESS_AN_AMOUNT})*"
    r"|\b(?:Act|Regulations|Order|Rules)(?: of)? \d{4}\b|(?<=[\s\[)])\(\d{1,3}[A-Z]{0,2}\)|^\(\d{1,3}[A-Z]{0,2}\)"
    r"|^\d{1,3}[A-Z]?(?:\.\d+)*"
    r"(?:[.)](?=[\s—(])|(?= (?!Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[A-Z][a-z]))",
    re.MULTILINE,
)
_REPEATED_IN_FIGURES = re.compile(rf"(?i)\b({IN_WORDS}) \(\d+\)")
_SHARE = re.compile(
    r"(?i)(?<!and )\b(?:(?:one|two|three|four|five|seven|nine|a(?= \w+ of))[ -](?:third|quarter|fifth|eighth|tenth)s?"
    r"|(?<!one[ -])(?<!\ba )half(?![-]| an?\b))\b(?! of an?\b)"
)
_PLAINLY = {  # a law's ways to say what the readers of amounts know in other words
    re.compile(pattern, re.IGNORECASE): plain
    for pattern, plain in {
        r"\b(?:(?:greater|more) than or equal to|(?:equal to|equals?|at|meets?) or "
        r"(?:(?:greater|more) than|above|over|exceed\w*|in excess of))": "at least",
        r"\b(?:(?:less|fewer) than or equal to|(?:equal to|at) or (?:less than|below|under))": "at most",
        r"\btwice\b": "2 times",
        r"(?<=\d)(?:st|nd|rd|th)(?= (?:day|week|month|year|birthday|anniversary)\b(?! of (?-i:[A-Z])))": "",
    }.items()
}
_BOUNDS = {"at_most": "at_most", "peak": "at_most", "less": "less_than"}
_BOUNDS |= {"at_least": "at_least", "floor": "at_least", "more": "more_than"}
_THINGS = re.compile(r" [a-z]{3,}[^su\W]s\b")  # that a bare number counts
_A_LEAP_YEAR = "2000"


@dataclass(frozen=True, slots=True)
class Figure:
    written: str
    value: Fraction | date | str  # a date that lacks its day or its year is "2025-04-" or "-04-06"
    units: tuple[Unit, ...] = ()  # that it may be in
    bound: str | None = None  # at_most, less_than, at_least or more_than

    def is_in(self, other: "Figure") -> bool:
        """Whether the law's figure is this one of a schedule's. A bare number takes the other's unit."""
        own, theirs = self.value, other.value
        if isinstance(own, date):
            return own == theirs or bool(self.bound and self._first_day_after == other._first_day_after)
        if isinstance(own, str):
            return not isinstance(theirs, Fraction) and own in str(theirs)
        if not isinstance(theirs, Fraction):
            return not self.units and str(theirs).startswith(f"{own}-")  # a year
        if self.units and other.units:
            return any(_converted(theirs, one, to) == own for one in other.units for to in self.units)
        return own == theirs or self._as_share == theirs or own == other._as_share

    def parts_differently(self, other: "Figure") -> bool:
        """Whether the two put the figure itself on different sides. A law may word a limit or its opposite."""
        if not (self.bound and other.bound):
            return False
        if isinstance(self.value, date) and isinstance(other.value, date):
            return self._first_day_after != other._first_day_after
        return self._goes_with_less != other._goes_with_less

    @property
    def _goes_with_less(self) -> bool:
        return self.bound in ("at_most", "more_than")

    @property
    def _first_day_after(self) -> int | None:
        """The same for "before 6 April" as for "until 5 April"."""
        return self.value.toordinal() + self._goes_with_less if self.bound and isinstance(self.value, date) else None

    @property
    def _as_share(self) -> Fraction | None:
        is_share = _PERCENT in self.units and isinstance(self.value, Fraction) and self.value % 100
        return Fraction(str(self.value)) / 100 if is_share else None


@lru_cache(maxsize=4096)
def figures_in_prose(text: str) -> tuple[Figure, ...]:
    text = _POINTERS.sub("¶", _REPEATED_IN_FIGURES.sub(r"\1", re.sub(r"[^\S\n\t]+", " ", text)))
    for pattern, plain in _PLAINLY.items():
        text = pattern.sub(plain, text)
    text = _SHARE.sub(_in_figures, text)
    return figures_in(text, Convention(Convention().completed_by(text).decimal or "."))


def figures_in(text: str, convention: Convention) -> tuple[Figure, ...]:
    found: list[tuple[int, Figure]] = []
    for day in find_dates(text):
        found += [(day.start, each) for each in _days(day, text[day.start : day.end])]
        text = text[: day.start] + "¶" * (day.end - day.start) + text[day.end :]
    for amount in find_amounts(text):
        found += [(amount.start, each) for each in _amounts(amount, text, convention)]
    return tuple(dict.fromkeys(figure for _, figure in sorted(found, key=lambda each: each[0])))


def _in_figures(share: re.Match[str]) -> str:
    value = number(share[0], Convention())
    return str(value) if value.denominator <= 8 else str(float(value))


def _days(day: WrittenDate, written: str) -> Iterator[Figure]:
    """Both ends of a span, and both readings of 03/04/2027."""
    ends = [day.parts, *([day.upper.parts] if day.upper else [])]
    ends += [day.parts | {"day": day.parts["from"]}] if "from" in day.parts else []
    for parts, day_first in ((each, order) for each in ends for order in (True, False)):
        whole = {"year": _A_LEAP_YEAR, "day": "1"} | {key: part for key, part in parts.items() if key != "from"}
        with suppress(UnreadableValue):
            value = WrittenDate(0, 0, written, whole).value(Convention(day_first=day_first))
            assert isinstance(value, date)
            if "year" in parts and parts.keys() & {"day", "one"}:
                yield Figure(written, value, bound=_BOUNDS.get(day.bound or ""))
            else:
                yield Figure(written, str(value)[:8] if "year" in parts else str(value)[4:])


def _amounts(amount: Amount, text: str, convention: Convention) -> Iterator[Figure]:
    written, bound = text[amount.start : amount.end], _BOUNDS.get(amount.bound or "")
    things = None if amount.figure.unit else _THINGS.match(text, amount.end)
    written += things[0] if things else ""
    if text.endswith(("within ", "Within "), 0, amount.start) and (things or amount.figure.unit) and not bound:
        written, bound = f"within {written}", "at_most"
    if written.endswith(("under", "over", "below", "above")) and re.match(r" [£$€]?\d", text[amount.end :][:3]):
        written, bound = text[amount.start : amount.figure.end], None  # the next figure's, in "500, and under 25 %"
    if amount.upper or (written.lower().startswith("over ") and bound == "at_least"):  # which may mean "during"
        bound = None
    with suppress(UnreadableValue):
        for each in (amount.figure, amount.upper, amount.margin, amount.restated and amount.restated.figure):
            if each:
                value = number(each.number, convention) * each.scale
                if amount.remainder and each is amount.figure:
                    rest = number(amount.remainder.number, convention)
                    value += _converted(rest, amount.remainder.units[0], each.units[0]) or 0
                yield Figure(written, value, tuple(replace(unit, period=amount.period) for unit in each.units), bound)


def _converted(value: Fraction, unit: Unit, to: Unit) -> Fraction | None:
    """A law often names the period elsewhere in the sentence, so only two periods can disagree."""
    if not (unit.period and to.period):
        unit = replace(unit, period=to.period)
    return unit.convert(value, to) if unit.converts_to(to) else None
