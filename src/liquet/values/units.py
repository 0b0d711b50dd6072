"""Units as people write them: "kg", "square metres", "mg/L", "USD a week"."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from liquet.logic.units import COUNT, Unit
from liquet.values.convention import UNKNOWN, Convention, UnreadableValue
from liquet.values.numbers import lowered
from liquet.values.scales import SCALED_MONEY, size_of
from liquet.values.unit_table import CURRENCIES, SPELLINGS

_PERIODS = {
    "hour": "hour|hr|h|hourly",
    "day": "day|d|daily",
    "week": "week|wk|workweek|weekly",
    "fortnight": "fortnight|two weeks|other week|fortnightly|biweekly|bi-weekly",
    "half-month": "half-month|half month|semimonthly|semi-monthly|twice a month",
    "month": "month|mo|mth|monthly|pcm",
    "quarter": "quarter|quarterly",
    "year": r"year|yr|y|a|annum|yearly|annually|annual|p\.a\.?|pa",
}
_PERIOD_OF = {word.replace("\\", ""): period for period, words in _PERIODS.items() for word in words.split("|")}
_NOUNS = "hour|hr|day|week|wk|workweek|fortnight|two weeks|other week|half[- ]month|month|mo|mth|quarter|year|yr|annum"
PERIOD = (
    rf"(?: ?(?:/ ?|\b(?:per|an?|each|every) )(?:calendar |financial |fiscal |working )?(?:{_NOUNS})\b| ?/[hdya]\b"
    r"| ?\b(?:hourly|daily|(?:bi-?)?weekly|fortnightly|(?:semi-?)?monthly|twice a month|quarterly|yearly|annually"
    r"|p\.a\b\.?|pcm)(?![a-z]))"
)
_BASIS = re.compile(r"(?i)\s*\(?\b(?:(w/w|m/m|by (?:weight|mass|wt)|wt)|v/v|by vol(?:ume)?|vol)\b\)?")
_POWERS = (
    (re.compile(r"(?i)(?:square|sq\.?) ?(.+)|(.+?)(?:\^2|\*\*2|²|(?<=[a-z])2| squared| sq)"), 2),
    (re.compile(r"(?i)(?:cubic|cu\.?) ?(.+)|(.+?)(?:\^3|\*\*3|³|(?<=[a-z])3)"), 3),
)
# Where two spellings differ only in case, the commoner one is what a careless writer means.
_ANY_CASE = {
    spelling.lower(): units for spelling, units in SPELLINGS.items() if spelling not in ("ML", "Mg", "K", "Pa", "C")
}
_MEGA = ("Mm", "Mt", "Ml")  # and neither milli nor metric
_SYSTEMS = {"us": ("US", "short"), "imperial": ("imperial", "long"), "metric": ("t", "imperial")}


def parse_unit(text: str, convention: Convention = UNKNOWN) -> Unit:
    """A schedule's unit. An unknown word, such as "seats", is a unit of its own."""
    name = " ".join(text.split())
    bare, period = split_period(_BASIS.sub("", name))
    meanings = known_units(bare)
    if not meanings:
        word = bare.upper() if re.fullmatch("[A-Z]{3}", bare) else bare.lower().removesuffix("s")
        return Unit(name, ((word, 1),) if word else (), period=period)
    unit = choose(bare, [each for each in meanings if each.converts_to(meanings[0])], convention)
    return replace(unit, name=name, period=period)


def split_period(text: str) -> tuple[str, str | None]:
    """("USD", "week") for "USD a week". In a speed, the hour is no period."""
    found = re.search(rf"(?i){PERIOD}$", text)
    if not found or known_units(text):
        return text, None
    return text[: found.start()].strip(), period_named(found[0])


def period_named(text: str) -> str:
    """The period in a match of PERIOD."""
    words = lowered(text).strip(" /").replace("p.a.", "pa").replace("p.a", "pa").split()
    return next(_PERIOD_OF[key] for at in range(len(words)) if (key := " ".join(words[at:])) in _PERIOD_OF)


@lru_cache(maxsize=4096)
def known_units(text: str) -> tuple[Unit, ...]:
    """Every unit that the words could stand for."""
    if found := SPELLINGS.get(text) or (text not in _MEGA and _ANY_CASE.get(text.lower().replace("º", "°"))):
        return found
    if scaled := SCALED_MONEY.fullmatch(text):
        size = size_of(scaled["size"])
        return tuple(replace(each, name=text, factor=each.factor * size) for each in known_units(scaled["currency"]))
    for pattern, power in _POWERS:
        if (raised := pattern.fullmatch(text)) and (lengths := _lengths(raised[1] or raised[2])):
            return (Unit(f"{lengths[0].name}^{power}", (("length", power),), lengths[0].factor ** power),)
    if len(sides := re.split(r" ?/ ?| per ", text)) == 2:
        return tuple(
            quotient
            for top in known_units(sides[0])
            for bottom in known_units(sides[1])
            if (quotient := _divide(top, bottom))
        )
    return ()


def choose(written: str, meanings: list[Unit], convention: Convention) -> Unit:
    """Among units that all measure one thing, the one that is meant."""
    if len(set(meanings)) == 1:
        return meanings[0]
    for prefix in _SYSTEMS.get(convention.measures or "", ()):
        for unit in meanings:
            if re.match(rf"{prefix}\b", unit.name):
                return unit
    names = " or ".join("tonne" if unit.name == "t" else unit.name for unit in meanings)
    raise UnreadableValue(f'"{written}" could be the {names}: write which, or give --locale (en-US, en-GB, de-DE...)')


def basis_named(text: str, at: int | None = None) -> str | None:
    """Whether the words take a share by weight or by volume: anywhere in them, or just at one place."""
    found = _BASIS.search(text) if at is None else _BASIS.match(text, at)
    return found and ("weight" if found[1] else "volume")


def is_money(unit: Unit) -> bool:
    return len(unit.dimensions) == 1 and unit.dimensions[0][0] in CURRENCIES


def is_duration(unit: Unit) -> bool:
    return unit.dimensions in ((("time", 1),), (("calendar", 1),), (("working day", 1),))


@lru_cache(maxsize=1024)
def is_count(unit: Unit) -> bool:
    """A plain number, or a number of things that no table knows, such as seats."""
    return unit.dimensions == COUNT.dimensions or not known_units(split_period(_BASIS.sub("", unit.name))[0])


def _lengths(text: str) -> list[Unit]:
    return [unit for unit in known_units(text) if unit.dimensions == (("length", 1),)]


def _divide(top: Unit, bottom: Unit) -> Unit | None:
    if top.offset or bottom.offset or (is_duration(bottom) and not _is_speed(top, bottom)):
        return None
    powers = Counter(dict(top.dimensions))
    powers.subtract(dict(bottom.dimensions))
    dimensions = tuple(sorted((name, power) for name, power in powers.items() if power)) or (("ratio", 1),)
    return Unit(f"{top.name}/{bottom.name}", dimensions, top.factor / bottom.factor)


def _is_speed(top: Unit, bottom: Unit) -> bool:
    return top.dimensions == (("length", 1),) and bottom.name in ("s", "min", "h")
