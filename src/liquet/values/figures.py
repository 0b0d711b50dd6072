"""One number in a text, with the unit written beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from liquet.logic.units import Unit
from liquet.values.numbers import IN_FIGURES, IN_WORDS, OPENS_A_NUMBER, SCALES, lowered
from liquet.values.unit_table import CURRENCIES
from liquet.values.units import PERIOD, is_duration, is_money, known_units, period_named

_CURRENCY = rf"(?:\b(?:US|CA|AU|NZ|HK|[CASR]))?\$|[£€¥₹₩]|\b(?:{'|'.join(sorted(CURRENCIES))}|Rs\.?|kr\.?)(?: ?[$£€])?"
_FIGURE = re.compile(
    rf"(?=[^a-zA-Z ,]|(?<![a-zA-Z])(?:[A-Z]|kr|minus|{OPENS_A_NUMBER}))"  # which only spares it most places
    rf"(?P<sign>(?<![\w%)°.,-])(?<![\d%] )[-−–](?=[\d$£€.])|\bminus )?(?:(?P<currency>{_CURRENCY}) ?|(?<![\w#]))"
    rf"(?P<number>(?<!\d[.,:/])(?=[\d.¼½¾⅓⅔⅛⅜⅝⅞]){IN_FIGURES}(?<![a-z ])(?<=\S)"
    rf"|(?=[a-zA-Z])(?i:(?={OPENS_A_NUMBER}){IN_WORDS}|(?P<article>an?|a single)\b))"
)
_SCALE = re.compile(rf"(?i) ?({'|'.join(SCALES)}|lakhs?|crores?|mn|mil|bn|grand|k|mm?|b)\b")
_SHORT_SCALES = {
    **dict.fromkeys(("lakh", "lakhs"), 10**5),
    **dict.fromkeys(("crore", "crores"), 10**7),
    "k": 10**3,
    "grand": 10**3,
    "m": 10**6,
    "mm": 10**6,
    "mn": 10**6,
    "mil": 10**6,
    "b": 10**9,
    "bn": 10**9,
}
_UNIT_WORDS = re.compile(
    r"[ -]?((?:[^\W\d_]|[%‰°º℃℉$£€¥])(?:[\w%°^/*$]|\(A\)|[ .-](?=[^\W\d_]|%)|\. (?=ft|m\b)){0,34})"
)
_WORD_END = re.compile(r"(?<=[\w%‰℃℉$£€¥)])(?!\w)")
_PERIOD = re.compile(rf"(?i)(?: gross| net| of \w+)?({PERIOD})")
_AND_A_HALF = re.compile(r" and a half\b")
_CODE = re.compile(r"(?<![\w.,-])(?:[A-Za-z]\w*+(?:[-/]\w++){0,12}?[-/]\d[\w/-]*|\d+(?:-\d+){2,})")
_MAY_HOLD_A_CODE = re.compile(r"[-/]\d")
_CODE_GOES_ON = re.compile(r"\w|:\d|/\d|[.,]\d|-\d+-\d")


@dataclass(frozen=True, slots=True)
class Figure:
    start: int
    end: int
    number: str  # as written, since its value may depend on the convention
    scale: Fraction = Fraction(1)  # the sign, and "million"
    unit: str = ""
    period: str | None = None

    @property
    def units(self) -> tuple[Unit, ...]:
        return known_units(self.unit) if self.unit else ()


def find_figures(text: str, start: int, end: int) -> Iterator[Figure]:
    codes = _CODE.finditer(text, start, end) if _MAY_HOLD_A_CODE.search(text, start, end) else ()
    coded = {at for code in codes for at in range(*code.span())}
    while found := _FIGURE.search(text, start, end):
        figure = _complete(text, found, end) if found["number"] and found.start("number") not in coded else None
        start = figure.end if figure else max(found.end(), start + 1)
        if figure:
            yield figure


def _complete(text: str, found: re.Match[str], limit: int) -> Figure | None:
    number, at = found["number"].rstrip(), found.end()
    unit = re.sub(r"(?<=[A-Z]{3}) ?[$£€]|\.", "", found["currency"] or "")
    scale = Fraction(-1 if found["sign"] else 1)
    if (scaled := _SCALE.match(text, at, limit)) and _is_scale(scaled, unit, limit):
        scale, at = scale * (SCALES | _SHORT_SCALES)[lowered(scaled[1])], scaled.end()
    after, after_end = _unit_at(text, at, limit)
    if after and (not unit or any(map(is_money, known_units(after)))):
        unit, at = after, after_end
    if found["article"]:
        # "A tonne" is one, "a year" is a period, and "a bar" is neither.
        if len(unit) < 4 or (is_duration(known_units(unit)[0]) and not _leads_a_duration(text, found.start())):
            return None
        number = "one"
    if unit and (half := _AND_A_HALF.match(text, at, limit)) and number.isalpha():
        number, at = f"{number} and a half", half.end()
    period = _PERIOD.match(text, at, limit)
    if not period and _CODE_GOES_ON.match(text, at, limit) and not (unit and text[at] in "/-"):
        return None
    return Figure(
        found.start(), period.end() if period else at, number, scale, unit, period and period_named(period[1])
    )


def _is_scale(scaled: re.Match[str], currency: str, limit: int) -> bool:
    """After "5", an "m" is metres; after "$5", or before "USD", it is a million."""
    if lowered(scaled[1]) not in ("m", "mm", "b") and scaled[0] != " K":
        return True
    return bool(currency) or any(map(is_money, known_units(_unit_at(scaled.string, scaled.end(), limit)[0])))


def _unit_at(text: str, at: int, limit: int) -> tuple[str, int]:
    """The longest spelling of a unit that starts here."""
    words = _UNIT_WORDS.match(text, at, limit)
    for stop in reversed([each.start() for each in _WORD_END.finditer(words[1])] if words else ()):
        spelling, end = words[1][:stop], words.start(1) + stop  # type: ignore[index, union-attr]
        for form in (spelling, spelling.replace("-", " ")):
            if known_units(form) and not (form == "in" and re.match(r" \w", text[end : end + 2])):
                return form, end
    return "", at


def _leads_a_duration(text: str, at: int) -> bool:
    return bool(
        re.search(r"(?i)(?:^|[:\t] ?|\b(?:for|within|lasts?|takes?|is|than|under|over) )$", text[max(0, at - 8) : at])
    )
