"""Every unit that converts, with its exact size and its spellings.

A spelling may stand for several units ("pounds", "ton", "$"). The fact's own unit, or the locale, tells them apart.
"""

from collections import defaultdict
from fractions import Fraction

from liquet.logic.units import Unit

# dimensions → symbol, size in the base unit, other spellings. A trailing * allows a plural s.
_TABLE = {
    (("mass", 1),): (
        ("µg", "1e-9", "μg, ug, mcg, microgram*"),
        ("mg", "1e-6", "milligram*, milligramme*"),
        ("g", "1e-3", "gm*, gram*, gramme*"),
        ("kg", "1", "kgs, kilo*, kilogram*, kilogramme*"),
        ("t", "1000", "te, MT, Mg, tonne*, metric ton*, metric tonne*, ton*"),
        ("short ton", "907.18474", "short tons, US ton*, ton*"),
        ("long ton", "1016.0469088", "long tons, imperial ton*, ton*"),
        ("lb", "0.45359237", "lbs, pound*"),
        ("oz", "0.028349523125", "ounce*"),
    ),
    (("length", 1),): (
        ("nm", "1e-9", "nanometre*, nanometer*"),
        ("µm", "1e-6", "μm, um, micron*, micrometre*, micrometer*"),
        ("mm", "1e-3", "millimetre*, millimeter*"),
        ("cm", "1e-2", "centimetre*, centimeter*"),
        ("m", "1", "mtr*, metre*, meter*"),
        ("km", "1000", "kms, kilometre*, kilometer*"),
        ("inch", "0.0254", "inches, in"),
        ("ft", "0.3048", "foot, feet"),
        ("yd", "0.9144", "yds, yard*"),
        ("mi", "1609.344", "mile*"),
        ("nmi", "1852", "nautical mile*"),
    ),
    (("length", 2),): (
        ("ha", "1e4", "hectare*"),
        ("acre", "4046.8564224", "acres, ac"),
        ("m^2", "1", "sqm"),
        ("ft^2", "0.09290304", "sqft, sf"),
    ),
    (("length", 3),): (
        ("mL", "1e-6", "millilitre*, milliliter*, cc"),
        ("cL", "1e-5", "centilitre*, centiliter*"),
        ("L", "1e-3", "ltr*, litre*, liter*"),
        ("hL", "0.1", "hectolitre*, hectoliter*"),
        ("m^3", "1", "cbm, kilolitre*, kiloliter*"),
        ("ML", "1000", "megalitre*, megaliter*"),
        ("US gallon", "0.003785411784", "US gallons, US gal, gallon*, gal*"),
        ("imperial gallon", "0.00454609", "imperial gallons, UK gallon*, gallon*, gal*"),
        ("US pint", "0.000473176473", "US pints, pint*"),
        ("imperial pint", "0.00056826125", "imperial pints, pint*"),
        ("US fl oz", "0.0000295735295625", "fl oz, fluid ounce*"),
        ("imperial fl oz", "0.0000284130625", "fl oz, fluid ounce*"),
    ),
    (("time", 1),): (
        ("s", "1", "sec*, second*"),
        ("min", "60", "mins, minute*"),
        ("h", "3600", "hr*, hour*"),
        ("day", "86400", "days, calendar day*, clear day*"),
        ("week", "604800", "weeks, wk*"),
        ("fortnight", "1209600", "fortnights"),
    ),
    # Months differ in length, and so do working weeks: neither converts to days.
    (("calendar", 1),): (("month", "1", "months, mo*, mth*, calendar month*"), ("year", "12", "years, yr*")),
    (("working day", 1),): (("working day", "1", "working days, business day*"),),
    (("ratio", 1),): (
        ("%", "1e-2", "percent, per cent, pct, pc, wt%, wt %, vol%, vol %"),
        ("‰", "1e-3", "per mille, g/kg"),
        ("ppm", "1e-6", "parts per million, part per million, mg/kg"),
        ("ppb", "1e-9", "parts per billion, µg/kg"),
    ),
    (("length", 1), ("time", -1)): (
        ("km/h", "5/18", "kph, kmh"),
        ("mph", "0.44704", "miles an hour"),
        ("knot", "463/900", "knots, kt*"),
    ),
    (("power", 1),): (
        ("W", "1", "watt*"),
        ("kW", "1e3", "kilowatt*, kWp, kWe, kWth"),
        ("MW", "1e6", "megawatt*, MWe, MWth"),
        ("GW", "1e9", "gigawatt*"),
        ("hp", "745.69987158227022", "horsepower, bhp"),
    ),
    (("energy", 1),): (
        ("J", "1", "joule*"),
        ("kJ", "1e3", "kilojoule*"),
        ("MJ", "1e6", "megajoule*"),
        ("GJ", "1e9", "gigajoule*"),
        ("Wh", "3600", "watt hour*, watt-hour*"),
        ("kWh", "3.6e6", "kilowatt hour*, kilowatt-hour*"),
        ("MWh", "3.6e9", "megawatt hour*, megawatt-hour*"),
        ("GWh", "3.6e12", "gigawatt hour*, gigawatt-hour*"),
    ),
    (("pressure", 1),): (
        ("Pa", "1", "pascal*"),
        ("hPa", "100", "mbar, millibar*"),
        ("kPa", "1e3", "kilopascal*"),
        ("MPa", "1e6", "megapascal*"),
        ("bar", "1e5", "bars"),
        ("atm", "101325", "atmosphere*"),
        ("mmHg", "133.322387415", "mm Hg"),
        ("psi", "44482216152605/6451600000", ""),
    ),
    (("voltage", 1),): (("V", "1", "volt*"), ("kV", "1e3", "kilovolt*")),
    (("frequency", 1),): (("Hz", "1", "hertz"), ("kHz", "1e3", ""), ("MHz", "1e6", ""), ("GHz", "1e9", "")),
    (("sound", 1),): (("dB", "1", "dBA, dB(A), decibel*"),),
    (("data", 1),): (("MB", "1e6", "megabyte*"), ("GB", "1e9", "gigabyte*"), ("TB", "1e12", "terabyte*")),
    (("molar mass", 1),): (("Da", "1", "dalton*, g/mol, amu"), ("kDa", "1e3", "kilodalton*")),
}
_TEMPERATURES = (
    ("degC", "1", "273.15", "°C, ° C, ℃, C, deg C, degree* C, degrees Celsius, degrees centigrade, Celsius"),
    ("degF", "5/9", "45967/180", "°F, ° F, ℉, F, deg F, degree* F, degrees Fahrenheit, Fahrenheit"),
    ("K", "1", "0", "kelvin"),
)
_CURRENCIES = {
    "USD": "$, US$, US $, dollar*, US dollar*, U.S. dollar*",
    "CAD": "$, C$, CA$, dollar*, Canadian dollar*",
    "AUD": "$, A$, AU$, dollar*, Australian dollar*",
    "NZD": "$, NZ$, dollar*, New Zealand dollar*",
    "SGD": "$, S$, dollar*, Singapore dollar*",
    "HKD": "$, HK$, dollar*, Hong Kong dollar*",
    "GBP": "£, pound*, pounds sterling, sterling, quid",
    "EUR": "€, euro*",
    "JPY": "¥, yen",
    "CNY": "¥, yuan, RMB",
    "INR": "₹, Rs, rupee*",
    "CHF": "franc*, Swiss franc*",
    "SEK": "kr, kronor",
    "NOK": "kr, kroner",
    "DKK": "kr, kroner",
    "BRL": "R$, reais",
    "ZAR": "rand",
    "PLN": "zł, zloty",
    "KRW": "₩",
} | dict.fromkeys(["MXN", "AED", "SAR", "ILS", "CZK", "HUF", "RON", "NGN", "KES", "THB", "IDR", "MYR", "TWD"], "")

CURRENCIES = frozenset(_CURRENCIES)


def _spellings() -> dict[str, tuple[Unit, ...]]:
    units = [
        (Unit(symbol, dimensions, Fraction(size)), others)
        for dimensions, rows in _TABLE.items()
        for symbol, size, others in rows
    ]
    units += [(Unit(name, (("heat", 1),), Fraction(size), Fraction(zero)), s) for name, size, zero, s in _TEMPERATURES]
    units += [(Unit(code, ((code, 1),)), others) for code, others in _CURRENCIES.items()]
    spelled = defaultdict(list)
    for unit, others in units:
        for spelling in filter(None, [unit.name, *others.split(", ")]):
            for form in {spelling.replace("*", ""), spelling.replace("*", "s")}:
                spelled[form].append(unit)
    return {spelling: tuple(meanings) for spelling, meanings in spelled.items()}


SPELLINGS = _spellings()
