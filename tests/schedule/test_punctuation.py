"""Commas and curly quotes that YAML takes otherwise than people mean them."""

import pytest

from liquet.authoring.cases import parse_cases
from liquet.schedule.nodes import parse_plain
from liquet.schedule.problems import ScheduleError


@pytest.mark.parametrize(
    ("facts", "hint"),
    [
        ("{annual_quantity_kg: 1,000,000}", "a figure that holds a comma in quotes"),
        ("{annual_quantity_kg: 2,500,250 kg, intended_use: research}", "a figure that holds a comma in quotes"),
        ("{annual_quantity_kg: {conflict: [1,000, 5]}}", "a figure that holds a comma in quotes"),
        ("{intended_use: research, mostly}", "words that hold a comma in quotes"),
        ("{intended_use: “{research}”}", "straight ones"),
        ("{annual_quantity_kg: {min: “a lot”}}", "straight ones"),
    ],
)
def test_one_mistake_names_the_cause(northgate, facts, hint):
    with pytest.raises(ScheduleError) as raised:
        parse_cases(f"cases:\n- {{name: One, facts: {facts}, claim: none}}", "cases.yaml", northgate)
    assert [hint in each.hint for each in raised.value.problems] == [True]


def test_figures_that_are_meant_apart_stay_apart():
    assert parse_plain("a: [100,200]\nb: {c: 1, 2}\nd: 1,000\n3:", "f") == {
        "a": ["100", "200"],
        "b": {"c": "1", "2": None},
        "d": "1,000",
        "3": None,
    }
