"""How a writer spells numbers, dates and measures."""

import re
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from liquet.errors import LiquetError

_Clue = TypeVar("_Clue")

# Only spellings that cannot be read the other way are clues: 0.5 and 1,234,567 are, 1,500 is not.
_ALONE = r"(?<![\w.,/-])(?:{})(?![\d/]|[.,-]\d|-[^\W\d]{{4}})"
_DECIMAL = r"\d+{0}(?:\d\d?|\d{{4,}})|(?:0|\d{{4,}}){0}\d+|\d{{1,3}}(?:{1}\d{{3}})+(?:{1}\d{{3}}|{0}\d+)"
_POINT = re.compile(_ALONE.format(_DECIMAL.format(r"\.", ",")))
_COMMA = re.compile(_ALONE.format(_DECIMAL.format(",", r"\.")))
_OVER_TWELVE, _MONTH = r"(?:1[3-9]|2\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_DAY_FIRST = re.compile(_ALONE.format(rf"{_OVER_TWELVE}([/-]){_MONTH}\1(?:\d\d){{1,2}}"))
_MONTH_FIRST = re.compile(_ALONE.format(rf"{_MONTH}([/-]){_OVER_TWELVE}\1(?:\d\d){{1,2}}"))
# Quick to look for, and without them the patterns above cannot match.
_THOUSANDS, _SLASHED = re.compile(r"\.\d{3}\."), re.compile(r"[/-]\d\d?[/-]\d")


class UnreadableValue(LiquetError):
    """Words that should be a number or a date, and are none, or could be two."""


@dataclass(frozen=True, slots=True)
class Convention:
    """None is unknown."""

    decimal: str | None = None
    day_first: bool | None = None
    measures: Literal["us", "imperial", "metric"] | None = None  # which ton, gallon and pint
    locale: str | None = None

    @classmethod
    def of_locale(cls, name: str) -> "Convention":
        from babel import Locale, UnknownLocaleError
        from babel.numbers import get_decimal_symbol

        try:
            locale = Locale.parse(name.replace("-", "_"))
        except (UnknownLocaleError, ValueError, TypeError) as error:
            raise LiquetError(f"{name!r} is not a locale. Name one like en-GB, en-US or de-DE.") from error
        pattern = locale.date_formats["short"].pattern
        return cls(
            decimal="," if get_decimal_symbol(locale) == "," else ".",
            day_first=pattern.find("d") < pattern.find("M"),
            measures="us" if locale.territory == "US" else "imperial" if locale.territory == "GB" else "metric",
            locale=str(locale),
        )

    def completed_by(self, text: str) -> "Convention":
        """With what the text's own unambiguous numbers and dates show, where they all agree."""
        decimal, day_first = self.decimal, self.day_first
        if decimal is None:
            decimal = _agreed(
                text, {".": _POINT, ",": _COMMA} if "," in text or _THOUSANDS.search(text) else {".": _POINT}
            )
        if day_first is None and _SLASHED.search(text):
            day_first = _agreed(text, {True: _DAY_FIRST, False: _MONTH_FIRST})
        return replace(self, decimal=decimal, day_first=day_first)


UNKNOWN = Convention()


def shows_decimal_comma(text: str) -> bool:
    return _COMMA.search(text) is not None


def _agreed(text: str, clues: dict[_Clue, re.Pattern[str]]) -> _Clue | None:
    shown = [meaning for meaning, pattern in clues.items() if pattern.search(text)]
    return shown[0] if len(shown) == 1 else None
