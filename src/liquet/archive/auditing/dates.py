"""The catalogue's date, against the date of issue that the body opens with."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from liquet.archive.files.page import Page
from liquet.logic.possible import Range
from liquet.values.convention import Convention, UnreadableValue
from liquet.values.dates import find_dates

_OPENING = 400  # characters
_SAYS_ISSUE = re.compile(
    r"(?i)\b(?:issued?|dated?|published|edition|vol|volume|number|no(?=\. ?\d))\b[^.]{0,60}(?:\.\s?[\dIVX][^.]{0,30})?$"
)
_SAYS_OTHERWISE = re.compile(
    r"(?i)\b(?:from|since|until|before|after|effective|force|updated|revised|amended|expires?|due|born|died|founded"
    r"|established|your|previous|earlier|last|reply|response|replaces|supersedes)\b"
)
_READINGS = Convention.of_locale("en-GB"), Convention.of_locale("en-US")


def date_fault(page: Page) -> str | None:
    profile = page.profile
    catalogued = list(_spans(profile.date))
    if profile.years and (profile.circa or not catalogued):
        first, last = (min(9999, max(1, each)) for each in profile.years)
        catalogued = [(date(first, 1, 1), date(last, 12, 31))]
    written = _issue_date(page) if catalogued else None
    if not written or any(a <= d and c <= b for a, b in catalogued for c, d in _spans(written)):
        return None
    return f'Its date is {profile.date}, and its text opens with "{written}".'


def _issue_date(page: Page) -> str | None:
    """One in a masthead or a date line, or one that the words before it call the date of issue."""
    for line in filter(str.strip, re.sub(r"[*_#>]", "", page.body.lstrip()[:_OPENING]).split("\n")[:8]):
        for found in (each for each in find_dates(line) if not each.bound and any(_spans(each.written))):
            before, after = line[: found.start], line[found.end :]
            is_apart = (
                not re.search(r"\b[a-z]+ $", before) and not re.match(r",? [a-z]", after) and len(line.split()) <= 20
            )
            is_called = _SAYS_ISSUE.search(before) or re.match(r"(?i) (?:issue|edition|number)\b", after)
            if (is_apart or is_called) and not _SAYS_OTHERWISE.search(before[-60:].rpartition(". ")[2]):
                return found.written
        if len(line.split()) > 20:
            return None
    return None


def _spans(written: str) -> Iterator[tuple[date, date]]:
    """In every way that it can be read."""
    if month := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])", written):
        written = f"{date(2000, int(month[2]), 1):%B} {month[1]}"
    for found in find_dates(written)[:1]:
        for convention in _READINGS:
            with suppress(UnreadableValue):
                value = found.value(convention)
                low, high = (value.low, value.high) if isinstance(value, Range) else (value, value)
                if isinstance(low, date) and isinstance(high, date):
                    yield low, high
