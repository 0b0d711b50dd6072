"""How one fact's values spread over many dossiers, and which of them stand out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from math import log
from statistics import median
from typing import Any, NamedTuple

from liquet.logic.facts import Fact
from liquet.logic.possible import Members, Possible, Range, Rows
from liquet.logic.value_json import possible_to_json
from liquet.logic.wording import counted, say_possible, say_value

_QUANTILES = {"min": 0, "lower_quartile": 0.25, "median": 0.5, "upper_quartile": 0.75, "max": 1}
_FEWEST = 5  # values, before any can be called odd
_DEVIATIONS = 3 * 1.4826  # three standard deviations, as the median absolute deviation estimates them
_FEW, _RARE = 0.2, 0.05  # shares of the values


class Seen(NamedTuple):
    """A fact in one dossier."""

    dossier: str
    possible: Possible
    quotes: list[str]


def quantiles(fact: Fact, seen: Sequence[Seen]) -> dict[str, Any]:
    """Each is a value that some dossier has, as a record writes it. A range stands at its lower end, if it has one."""
    points = sorted(point for _, point in _points(fact, seen))
    return {
        name: possible_to_json((points[round(share * (len(points) - 1))],))["value"]
        for name, share in (_QUANTILES.items() if points else ())
    }


def counts(fact: Fact, seen: Sequence[Seen]) -> Counter[str]:
    if fact.type in ("number", "date"):
        return Counter()
    return Counter(word for each in seen for word in _words(fact, each.possible))


def odd_ones(fact: Fact, seen: Sequence[Seen]) -> Iterator[tuple[Seen, str]]:
    """Each with why it is odd, the oddest first."""
    if fact.type == "boolean" or fact.values or fact.choices:
        tally = counts(fact, seen)
        rare = {
            word for word, count in tally.items() if len(seen) >= 2 * _FEWEST and count <= max(1, _RARE * len(seen))
        }
        if len(rare) <= len(tally) / 2:  # or else rare is usual
            yield from ((each, "rare") for each in seen if rare.intersection(_words(fact, each.possible)))
    elif len(points := _points(fact, seen)) >= _FEWEST:
        yield from _outliers(fact, [(e, v.toordinal() if isinstance(v, date) else v) for e, v in points])


def _outliers(fact: Fact, points: list[tuple[Seen, Fraction | int]]) -> Iterator[tuple[Seen, str]]:
    """Amounts differ by factors, and dates and temperatures by distances."""
    positive = [each for each in points if each[1] > 0]
    by_factors = fact.type == "number" and not fact.unit.offset and len(positive) >= len(points) / 2
    scaled = [
        (each, log(value) if by_factors else float(value)) for each, value in (positive if by_factors else points)
    ]
    middle = median(value for _, value in scaled)
    least = log(5) if by_factors else 366 if fact.type == "date" else 10  # lest near-equal values make all others odd
    reach = max(_DEVIATIONS * median(abs(value - middle) for _, value in scaled), least)
    low, high = ("early", "late") if fact.type == "date" else ("low", "high")
    for each, value in sorted(scaled, key=lambda pair: -abs(pair[1] - middle)):
        if abs(value - middle) > reach:
            yield each, f"very {low if value < middle else high}"
    rising = sorted(points, key=lambda each: each[1])
    for why, own in (("negative", [e for e, v in rising if v < 0]), ("zero", [e for e, v in rising if v == 0])):
        if by_factors and len(own) <= _FEW * len(points):
            yield from ((each, why) for each in own)


def _points(fact: Fact, seen: Sequence[Seen]) -> list[tuple[Seen, Any]]:
    if fact.type not in ("number", "date"):
        return []
    firsts = ((each, each.possible[0]) for each in seen)
    ends = ((e, (v.high if v.low is None else v.low) if isinstance(v, Range) else v) for e, v in firsts)
    return [each for each in ends if each[1] is not None]


def _words(fact: Fact, possible: Possible) -> list[str]:
    match possible:
        case (Members(known),) if known:
            return [say_value(fact, Members(frozenset([each]))) for each in sorted(known)]
        case (Rows(rows),):
            return [counted(len(rows), "row")]
    return [say_possible(fact, possible)]
