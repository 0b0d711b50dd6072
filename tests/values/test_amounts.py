from datetime import date
from fractions import Fraction

import pytest

from liquet.logic.possible import Range
from liquet.values.convention import UNKNOWN, Convention, UnreadableValue
from liquet.values.dates import find_dates
from liquet.values.quantities import find_amounts
from liquet.values.units import parse_unit


def amount(text, unit, convention=UNKNOWN):
    (found,) = find_amounts(text)
    return found.value(parse_unit(unit, UNKNOWN), convention)


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("750 g", "kg", Fraction(3, 4)),
        ("1 lb", "kg", Fraction("0.45359237")),
        ("1.234,5 kg", "kg", Fraction("1234.5")),
        ("two hundred and five kilos", "kg", 205),
        ("$1.2M", "USD", 1_200_000),
        ("5000 ppm", "%", Fraction(1, 2)),
        ("11 °C (52 °F)", "°C", 11),
        ("5 ft 6 in", "in", 66),
        ("$8 to 12 million", "USD", Range(8_000_000, 12_000_000)),
        ("4kg-6kg", "kg", Range(4, 6)),
        ("under 10 kg", "kg", Range(None, 10, high_open=True)),
        ("at least 2 and no more than 3 kg", "kg", Range(2, 3)),
    ],
)
def test_amounts_are_exact(text, unit, expected):
    assert amount(text, unit) == expected


@pytest.mark.parametrize("code", ["REG-2022-3518", "64-17-5", "CA/23/58210", "16:05"])
def test_a_code_is_no_amount(code):
    assert find_amounts(code) == []


@pytest.mark.parametrize(("text", "locale", "kilos"), [("1,500 kg", "de-DE", 1.5), ("1,500 kg", "en-GB", 1500)])
def test_an_ambiguous_number_is_never_guessed(text, locale, kilos):
    with pytest.raises(UnreadableValue, match="--locale"):
        amount(text, "kg")
    assert amount(text, "kg", Convention.of_locale(locale)) == kilos


@pytest.mark.parametrize("text", ["9 May 2027", "May 9th, 2027", "2027-05-09", "the ninth of May 2027", "09-May-27"])
def test_date_spellings(text):
    assert [each.value(UNKNOWN) for each in find_dates(text)] == [date(2027, 5, 9)]


def test_two_days_are_a_range_only_after_between():
    assert find_dates("between 3 and 9 May 2027")[0].value(UNKNOWN) == Range(date(2027, 5, 3), date(2027, 5, 9))
    assert find_dates("on 3 and 9 May 2027") == []


def test_a_share_by_volume_is_not_one_by_weight():
    assert amount("4 % w/w", "% by weight") == amount("4 % v/v", "%") == amount("4 %", "% w/w") == 4
    with pytest.raises(UnreadableValue, match="by volume does not convert"):
        amount("4 % (v/v)", "% w/w")
    with pytest.raises(UnreadableValue, match="by weight does not convert"):
        amount("2 to 4 % by weight", "% v/v")
