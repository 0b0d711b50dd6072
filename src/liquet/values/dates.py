"""Dates as people write them."""

import re
from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from liquet.logic.possible import Range
from liquet.values.convention import UNKNOWN, Convention, UnreadableValue
from liquet.values.numbers import lowered

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_DAYS = {word: day for day, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30, "thirty-first": 31}
_DAYS |= {f"twenty-{word}": day for day, word in enumerate(_ORDINALS.split()[:9], 21)}
_OTHER_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt", "sv", "nb", "da", "pl")

_MONTH = rf"(?P<month>{'|'.join(_MONTHS)}|sept|{'|'.join(name[:3] for name in _MONTHS)})\b\.?"
_A_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{'|'.join(_DAYS)})\b"
_DAY = rf"(?P<day>{_A_DAY})"
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)(?!\d)"
_ANY_YEAR = r"['’]?(?P<year>(?:1[89]|2[01])?\d\d)(?![\d:]|[.,]\d| ?(?:%|[a-z]))"
_TO = r"(?: ?[-–] ?| to | and | or )(?:the )?"
_TIME = r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?:Z|[-+]\d\d:?\d\d)?)?"
# Earlier spellings win where two overlap.
_SPELLINGS = [
    re.compile(rf"(?i)(?<![\w/.-]){spelling}")
    for spelling in (
        rf"{_YEAR}(?P<mark>[-/.])(?P<month>[01]?\d)(?P=mark)(?P<day>[0-3]?\d){_TIME}(?![\w/-])",
        rf"(?P<one>[0-3]?\d)(?P<mark>[-/.])(?P<other>[0-3]?\d)(?P=mark)(?P<year>(?:1[89]|2[01])?\d\d){_TIME}(?!\w|[-/.]\d)",
        rf"(?:(?P<from>{_A_DAY}){_TO})?{_DAY}\.?(?: day)?(?: of)?[ /-]?{_MONTH}(?:,?[ /-]?| of ){_YEAR}",
        rf"{_MONTH} (?:the )?(?:(?P<from>{_A_DAY}){_TO})?{_DAY},? {_YEAR}",
        rf"{_YEAR}[ -]{_MONTH}[ -]{_DAY}",
        rf"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?[ /-]?{_MONTH}[ /-]?{_ANY_YEAR}",
        rf"{_MONTH},? (?:of )?{_YEAR}",
        rf"{_DAY}(?: of)? (?-i:(?=[A-Z])){_MONTH}",
        rf"(?-i:(?=[A-Z])){_MONTH} (?:the )?{_DAY}",
    )
]
_MAY_HOLD_A_DATE = re.compile(rf"(?i)\d[-/.]\d\d?[-/.]\d|(?<![a-z])(?=[adfjmnos]){_MONTH}")
_BEFORE = re.compile(
    r"(?i)\b(?:(?P<at_most>(?:no|not) (?:later than|after)|on or before|by)"
    r"|(?P<at_least>(?:no|not) (?:earlier than|sooner than|before)|on or after)"
    r"|(?P<less>before|earlier than|prior to)|(?P<more>after|later than)) (?:the )?$"
)
_OPENS_RANGE = re.compile(r"(?i)\bbetween (?:the )?$")


@dataclass(frozen=True, slots=True)
class WrittenDate:
    start: int
    end: int
    written: str
    parts: dict[str, str]  # the groups of its spelling
    bound: str | None = None
    upper: "WrittenDate | None" = None

    def value(self, convention: Convention) -> date | Range:
        """A whole month, "before 1 May" and "between 3 and 9 May" are ranges."""
        first, last = self._ends(convention)
        if self.upper:
            last = self.upper._ends(convention)[1]
        if first > last:
            raise UnreadableValue(f'"{self.written}" ends before it begins')
        match self.bound:
            case "at_most":
                return Range(None, last)
            case "less":
                return Range(None, first, high_open=True)
            case "at_least":
                return Range(first, None)
            case "more":
                return Range(last, None, low_open=True)
        return first if first == last else Range(first, last)

    def _ends(self, convention: Convention) -> tuple[date, date]:
        parts = self.parts
        if "year" not in parts:
            raise UnreadableValue(f'"{self.written}" has no year')
        year = int(parts["year"])
        year += 0 if year > 99 else 2000 if year < 69 else 1900  # as POSIX reads two digits
        try:
            if "one" in parts:
                day, month = self._day_and_month(convention)
                return date(year, month, day), date(year, month, day)
            month = _month(parts["month"])
            if "day" not in parts:
                return date(year, month, 1), date(year, month, monthrange(year, month)[1])
            return date(year, month, _day(parts.get("from", parts["day"]))), date(year, month, _day(parts["day"]))
        except ValueError as error:
            raise UnreadableValue(f'"{self.written}" is not a day in the calendar') from error

    def _day_and_month(self, convention: Convention) -> tuple[int, int]:
        one, other = int(self.parts["one"]), int(self.parts["other"])
        day_first = convention.day_first
        if one == other or max(one, other) > 12:
            day_first = one > 12
        elif day_first is None and self.parts["mark"] == ".":
            day_first = True  # no locale puts the month first and writes dots
        if day_first is None and min(one, other) > 0:
            raise UnreadableValue(
                f'"{self.written}" could be {one} {_MONTHS[other - 1].title()} (--locale en-GB) '
                f"or {other} {_MONTHS[one - 1].title()} (--locale en-US)"
            )
        return (one, other) if day_first else (other, one)


def parse_date(text: str, convention: Convention = UNKNOWN) -> date:
    text = in_english(" ".join(text.split()), convention)
    found = find_dates(text)
    value = found[0].value(convention) if len(found) == 1 else None
    if not isinstance(value, date):
        raise UnreadableValue(f'"{text}" is not a date, such as 2027-03-04 or 4 March 2027')
    return value


def find_dates(text: str, start: int = 0, end: int | None = None) -> list[WrittenDate]:
    end = len(text) if end is None else end
    if not _MAY_HOLD_A_DATE.search(text, start, end):
        return []
    found: list[WrittenDate] = []
    taken: set[int] = set()
    for spelling in _SPELLINGS:
        for each in spelling.finditer(text, start, end):
            if taken.isdisjoint(span := range(*each.span())):
                taken.update(span)
                if " and " in each[0] and not text.endswith("between ", 0, each.start()):
                    continue  # two days, and neither is the date
                parts = {name: part for name, part in each.groupdict().items() if part}
                found.append(WrittenDate(each.start(), each.end(), each[0], parts))
    dates: list[WrittenDate] = []
    for written in sorted(found, key=lambda each: each.start):
        if dates and _is_range(text, dates[-1], written):
            parts = {key: written.parts[key] for key in ("year",) if key in written.parts} | dates[-1].parts
            dates[-1] = replace(dates[-1], end=written.end, parts=parts, upper=written, bound=None)
        else:
            before = _BEFORE.search(text, max(start, written.start - 30), written.start)
            dates.append(replace(written, start=before.start(), bound=before.lastgroup) if before else written)
    return dates


def in_english(cell: str, convention: Convention) -> str:
    """A lone date with its month in another language, or with no marks between its parts, respelled."""
    if compact := re.fullmatch(r"((?:19|20)\d\d)([01]\d)([0-3]\d)", cell):
        return "-".join(compact.groups())
    foreign = re.fullmatch(r"(\d\d?)(?:\.|er)? (?:de )?([^\W\d]+)\.? (?:de )?(\d{4})", cell)
    if foreign and not any("day" in each.parts for each in find_dates(cell)):
        for locale in filter(None, (convention.locale, *_OTHER_LANGUAGES)):
            if month := _month_names(locale).get(foreign[2].lower()):
                return f"{foreign[3]}-{month}-{foreign[1]}"
    return cell


@cache
def _month_names(locale: str) -> dict[str, int]:
    from babel.dates import get_month_names

    names = (get_month_names(width, locale=locale) for width in ("abbreviated", "wide"))
    return {name.lower().rstrip("."): month for each in names for month, name in each.items()}


def _is_range(text: str, first: WrittenDate, second: WrittenDate) -> bool:
    gap = text[first.end : second.start]
    between = _OPENS_RANGE.search(text, max(0, first.start - 12), first.start)
    return not first.upper and bool(re.fullmatch(_TO, gap)) and ("and" not in gap or bool(between))


def _month(written: str) -> int:
    return int(written) if written.isdigit() else [name[:3] for name in _MONTHS].index(lowered(written[:3])) + 1


def _day(written: str) -> int:
    return _DAYS.get(word := lowered(written)) or int(word.rstrip("stndrh"))
