"""Amounts as a text gives them: exact, bounded ("under 10 kg") or between two ends ("4 to 6 kg")."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from liquet.logic.possible import Range
from liquet.logic.units import COUNT, Unit
from liquet.values.convention import UNKNOWN, Convention, UnreadableValue
from liquet.values.figures import Figure, find_figures
from liquet.values.numbers import number
from liquet.values.scales import SCALED_MONEY
from liquet.values.units import basis_named, choose, is_count, is_duration, parse_unit

_MORE = (
    r"more than|greater than|higher than|larger than|longer than|older than|over|above|exceed\w*|in excess of|beyond"
)
_LESS = r"less than|fewer than|lower than|smaller than|shorter than|younger than|under|below|short of"
_NOT = r"(?:\bno|\bnot|n['’]t|\bnever|\bcannot|\bnothing|\bnone|\bnowhere)(?: \w+){0,2}?"
_BEFORE = re.compile(
    rf"(?i)(?:(?P<at_most>{_NOT} (?:{_MORE})|\bat (?:the )?most|\bup to|≤|<=|=<)"
    rf"|(?P<at_least>{_NOT} (?:{_LESS})|\bat least|\bupwards of|≥|>=|=>)"
    rf"|(?P<less>\b(?:{_LESS})|<)|(?P<more>\b(?:{_MORE})|>)"
    r"|(?P<peak>\bmax(?:imum)?\.?(?: of)?)|(?P<floor>\bmin(?:imum)?\.?(?: of)?)"
    r"|(?P<about>\b(?:about|around|roughly|approx(?:imately|\.)?|circa|ca?\.|nearly|almost|some|close to)|[~≈])"
    r") ?$"
)
_A_VERBS_PARTICLE = re.compile(r"(?i)\b(?:(?:turn|hand)(?:s|ed|ing)? over|add(?:s|ed|ing)? up to) ?$")
_AFTER = re.compile(
    r"(?i),? ?(?:(?P<at_most>(?:or|and) (?:less|fewer|under|below|lower|younger)|at (?:the )?(?:very )?most(?! \w+s\b))"
    r"|(?P<at_least>(?:or|and) (?:more|over|above|higher|greater|older|up|upwards)|at least|\+(?! ?\w))"
    r"|(?P<peak>max(?:imum)?)|(?P<floor>minimum)|(?P<about>or so|approx(?:imately)?))(?!\w)"
)
_TO = re.compile(r"(?i) ?(?:-{1,2}|–|—|to|up to|through|or|\.\.\.?|…) ?(?P<sign><=?|≤)? ?")
_AND_AT_MOST = re.compile(rf"(?i),? (?:and|but) (?:not? (?:{_MORE})|at most) ")
_GIVE_OR_TAKE = re.compile(r" ?(?:±|\+/-|\+-|plus or minus) ?")
_RESTATED = re.compile(r"(?i),? ?(?:\(|/|=|or|i\.e\.|that is) ?(?:[<>≤≥~]=?|about|approx\.?|roughly|just \w+)? ?")


@dataclass(frozen=True, slots=True)
class Quantity:
    amount: Fraction
    unit: Unit


@dataclass(frozen=True, slots=True)
class Amount:
    start: int
    end: int
    figure: Figure
    bound: str | None = None  # a group's name in _BEFORE
    upper: Figure | None = None  # the other end of a range
    upper_open: bool = False
    margin: Figure | None = None  # after a ±
    remainder: Figure | None = None  # the "6 in" of "5 ft 6 in"
    restated: "Amount | None" = None  # the "(52 °F)" of "11 °C (52 °F)"
    basis: str | None = None  # of a share: weight or volume

    @property
    def period(self) -> str | None:
        return (self.upper or self.remainder or self.figure).period

    def measures(self, unit: Unit) -> bool:
        """Whether its written unit measures the same thing, whatever the period."""
        return any(each.dimensions == unit.dimensions for each in self.figure.units)

    def value(
        self, unit: Unit, convention: Convention, *, assumed: str = "", equivalents: Mapping[Unit, Fraction] = {}
    ) -> Fraction | Range:
        """In the given unit. `assumed` is the unit of a bare number, as a column's header gives it."""
        if self.basis and (wanted := basis_named(unit.name)) not in (None, self.basis):
            raise UnreadableValue(f"a share by {self.basis} does not convert to one by {wanted}")
        if self.restated and unit in self.restated.figure.units and unit not in self.figure.units:
            restated = replace(self.restated, bound=self.restated.bound or self.bound)
            return restated.value(unit, convention)

        def worth(figure: Figure) -> Fraction:
            return _convert(replace(figure, period=self.period), unit, convention, assumed, equivalents)

        amount = worth(self.figure) + (worth(self.remainder) if self.remainder else 0)
        if self.margin:
            margin = worth(self.margin) - worth(replace(self.margin, number="0"))
            return Range(amount - margin, amount + margin)
        if self.upper:
            if amount > (high := worth(self.upper)):
                raise UnreadableValue("its range runs from high to low")
            return Range(amount, high, self.bound == "more", self.upper_open)
        if self.bound in ("at_most", "less", "peak"):
            return Range(None, amount, high_open=self.bound == "less")
        if self.bound in ("at_least", "more", "floor"):
            return Range(amount, None, low_open=self.bound == "more")
        return amount


def parse_quantity(text: str, convention: Convention = UNKNOWN) -> Quantity:
    """One exact amount, such as "500 lb", "$1.2M" or "684 USD a week"."""
    text = " ".join(text.split())
    figure = next(find_figures(text, 0, len(text)), None)
    if not figure or figure.start or re.search(r"\d", text[figure.end :]):
        raise UnreadableValue(f'"{text}" is not an amount, such as 12, 0.5 % or 500 lb')
    unit = " ".join(filter(None, [figure.unit, text[figure.end :].strip(), figure.period and f"a {figure.period}"]))
    amount = number(figure.number, convention) * figure.scale
    return Quantity(amount, parse_unit(unit, convention) if unit else COUNT)


def find_amounts(text: str, start: int = 0, end: int | None = None) -> list[Amount]:
    end = len(text) if end is None else end
    amounts: list[Amount] = []
    for figure in find_figures(text, start, end):
        if amounts and (joined := _joined(text, amounts[-1], figure)):
            amounts[-1] = joined
        else:
            before = _BEFORE.search(text, max(amounts[-1].end if amounts else start, figure.start - 40), figure.start)
            amounts.append(_bounded(figure, before))
    return [_with_suffix(text, amount, end) for amount in amounts]


def _bounded(figure: Figure, before: re.Match[str] | None) -> Amount:
    if not before:
        return Amount(figure.start, figure.end, figure)
    if _A_VERBS_PARTICLE.search(before.string, max(0, before.start() - 12), before.end()):
        return Amount(figure.start, figure.end, figure)
    bound = before.lastgroup
    if before[0].lower() == "over " and any(map(is_duration, figure.units)):
        bound = "at_least"  # "over three days" is as often "during" as "more than"
    return Amount(before.start(), figure.end, figure, bound)


def _with_suffix(text: str, amount: Amount, end: int) -> Amount:
    if basis := basis_named(text, amount.end):
        amount = replace(amount, basis=basis)
    after = None if amount.bound or amount.upper else _AFTER.match(text, amount.end, end)
    return replace(amount, end=after.end(), bound=after.lastgroup) if after else amount


def _joined(text: str, last: Amount, figure: Figure) -> Amount | None:
    """The two as one amount, if they are."""
    first, gap = last.figure, text[last.end : figure.start]
    if len(gap) > 24 or last.upper or last.margin or last.restated:
        return None
    alike = [(one, other) for one in first.units for other in figure.units if one.converts_to(other)]
    if first.units and figure.units and not alike:
        return None
    if alike and first.unit != figure.unit:
        if _RESTATED.fullmatch(gap) and _about_equal(first, figure, *alike[0]):
            closed = figure.end + ("(" in gap and text[figure.end : figure.end + 1] == ")")
            return replace(last, end=closed, restated=Amount(figure.start, figure.end, figure))
        if gap in (" ", " and ") and alike[0][0].factor > alike[0][1].factor and not _opens_range(text, last):
            return replace(last, end=figure.end, remainder=figure)
    first, figure = _sharing(first, figure)
    if _GIVE_OR_TAKE.fullmatch(gap):
        return replace(last, end=figure.end, figure=first, margin=figure)
    if gap == " " and figure.scale < 0 < first.scale:  # "4 -6 kg"
        gap, figure = "-", replace(figure, scale=-figure.scale)
    to = _TO.fullmatch(gap)
    if last.bound == "at_least" and _AND_AT_MOST.fullmatch(gap):
        return replace(last, end=figure.end, figure=first, upper=figure)
    if gap == " and " and _opens_range(text, last):
        return replace(last, start=last.start - len("between "), end=figure.end, figure=first, upper=figure)
    if to:
        return replace(last, end=figure.end, figure=first, upper=figure, upper_open=to["sign"] == "<")
    return None


def _opens_range(text: str, amount: Amount) -> bool:
    return text[max(0, amount.start - 8) : amount.start].lower() == "between "


def _sharing(low: Figure, high: Figure) -> tuple[Figure, Figure]:
    """In "$8 to 12 million" each end lends the other what it lacks."""
    if abs(low.scale) == 1 and abs(high.scale) > 1 and _roughly(low) <= _roughly(high) / abs(high.scale):
        low = replace(low, scale=low.scale * abs(high.scale))
    return replace(low, unit=low.unit or high.unit), replace(high, unit=high.unit or low.unit)


def _roughly(figure: Figure) -> Fraction:
    try:
        return number(figure.number, Convention(decimal=".")) * figure.scale
    except UnreadableValue:
        return Fraction(0)


def _about_equal(first: Figure, second: Figure, one: Unit, other: Unit) -> bool:
    converted, written = one.convert(_roughly(first), other), _roughly(second)
    return abs(converted - written) <= max(abs(written) / 8, 2 if one.offset or other.offset else 0)


def _convert(
    figure: Figure, unit: Unit, convention: Convention, assumed: str, equivalents: Mapping[Unit, Fraction]
) -> Fraction:
    amount = number(figure.number, convention) * figure.scale
    period = (figure.period or unit.period) if unit.period else None
    if abs(figure.scale) > 1 and (scaled := SCALED_MONEY.fullmatch(assumed)):
        assumed = scaled["currency"]  # the figure has the heading's scale already
    figure = replace(figure, unit=figure.unit or assumed)
    meanings = [replace(each, period=period) for each in figure.units]
    if not meanings or (is_count(unit) and not unit.dimensions):
        meanings = [replace(unit, period=period)]
    if unit not in meanings and (lawful := [each for each in meanings if each in equivalents]):
        return amount * equivalents[choose(figure.unit, lawful, convention)]
    if fitting := [each for each in meanings if each.converts_to(unit)]:
        return choose(figure.unit, fitting, convention).convert(amount, unit)
    written = f"{figure.unit or 'an amount'}{f' a {period}' if period else ''}"
    raise UnreadableValue(f"{written} does not convert to {unit.name}")
