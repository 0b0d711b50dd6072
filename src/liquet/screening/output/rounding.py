"""Long figures, such as a change of unit gives, made short for a person to read."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from liquet.logic.evaluate import amounts
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Compare, walk
from liquet.logic.wording import say_number
from liquet.screening.open_totals import facts_as_decided
from liquet.screening.record import Record

_LONG = re.compile(r"(?<![\w.,])(?<!about )-?\d[\d,]*\.\d{4,}(?!\w|\.\d)")
_FEWEST_DIGITS, _FEWEST_PLACES = 4, 2


class Rounding:
    """For words about one record. A figure stays on its own side of every limit, and as anybody wrote it."""

    def __init__(self, schedule: Schedule, record: Record) -> None:
        facts, conditions = (
            facts_as_decided(schedule, record),
            [e for one in schedule.exemptions for e in one.conditions],
        )
        limits = (each.limit for one in conditions for each in walk(one) if isinstance(each, Compare))
        self._limits = {end for one in limits for each in amounts(one, facts) for end in (each.low, each.high)}
        self._written = "\n".join([*(each.text for each in conditions), *_words_in(schedule, record)])

    def __call__(self, words: str) -> str:
        return _LONG.sub(lambda found: self._short(found[0]), words)

    def _short(self, figure: str) -> str:
        if figure.lstrip("-") in self._written:
            return figure
        exact = Fraction(figure.replace(",", ""))
        shorter = (round(exact, places) for places in count(_FEWEST_PLACES))
        near = next(each for each in shorter if each == exact or self._can_stand_for(exact, each))
        return figure if near == exact else f"about {say_number(near)}"

    def _can_stand_for(self, exact: Fraction, near: Fraction) -> bool:
        low, high = sorted((exact, near))
        is_close = 2 * (high - low) * 10 ** (_FEWEST_DIGITS - 1) <= abs(exact)
        return is_close and not any(low <= each <= high for each in self._limits)


def _words_in(schedule: Schedule, record: Record) -> Iterator[str]:
    """Quotes, names and identifiers, which may look like figures."""
    yield from (each["name"] for each in record["sources"])
    yield from (each["dossier"] for total in record.get("totals", []) for each in total["others"])
    for name, reading in record["reading"].items():
        yield from (each["quote"] for each in reading.get("evidence", []))
        if schedule.facts[name].type in ("text", "set"):
            yield str(reading)
