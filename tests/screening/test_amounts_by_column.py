"""Amounts that are read by their shape, against the cell reader."""

import csv
import json
import math
import random

import polars
import pytest

import liquet
from liquet.documents.grid import tidy_cell
from liquet.logic.intervals import ANYTHING, Interval
from liquet.schedule.load import parse_schedule
from liquet.screening.options import Options, RegisterOptions
from liquet.screening.registers.columns.amounts import Amounts
from liquet.screening.registers.layout import Layout
from liquet.values.convention import UnreadableValue

BEFORE = [*[""] * 12, " ", "under ", "<", ">= ", "not more than ", "about ", "~", "-", "−", "+", "$", "USD ", "-£", "."]
BEFORE += ["between ", "one to ", "ten (", "Err:", "#DIV/", "lot-", "x", '="', "max. ", "minus ", "＜", "٣", "½ to "]
BETWEEN = [" to ", "-", " - ", " -", "–", " and ", " or ", " ± ", " kg to ", " g to ", " kg or ", "/", " ", "e", ".."]
BETWEEN += [" ft ", " x ", ",", ".", " to -", " to <", "k to "]
AFTER = [*[""] * 6, " kg", "kg", " lb", " g ", "\u00a0t", " ton", " °F", " million", "k", "m", " %", " m²", "½", "."]
AFTER += [" or so?", " or more", "+", " kg a year", " a week", " (check)", "!", '"', ")", " to ten", " KG", " USD"]
FIGURES = ["0", "1", "2", "007", "12", "100", "1500", "0.5", "0,5", "1.500", "1,500", "0.500", "1234.567", "12.3456"]
FIGURES += ["1,234.5", "1.234,5", "1 500", "1\u00a0500,25", "1'500.5", "1,50,000", "1,234,567", "1,2345", "9" * 21]
FACTS = [{"unit": "kg"}, {"unit": "degC", "plausible": {"min": -40, "max": 200}}, {"unit": "USD a week"}, {}]


def layout_of(fact, locale):
    exemption = {"id": "E", "conditions": [{"id": "c", "fact": "amount", "at_most": 12}]}
    written = {"format": 1, "id": "s", "facts": {"amount": {"type": "number", **fact}}, "exemptions": [exemption]}
    schedule = parse_schedule(json.dumps(written), "s.json")
    return Layout("r.csv", ("id", "amount"), schedule, Options(locale=locale), RegisterOptions())


@pytest.mark.parametrize("locale", [None, "en-GB", "de-DE"])
@pytest.mark.parametrize("fact", FACTS)
def test_a_cell_read_by_its_shape_is_what_the_cell_reader_makes_of_it(fact, locale, shapes=150):
    dice, layout, cells = random.Random(f"{fact}{locale}"), layout_of(fact, locale), []
    for _ in range(shapes):
        pieces = [dice.choice(BEFORE), *dice.choices(BETWEEN, k=dice.random() < 0.4), dice.choice(AFTER)]
        cells += ["".join(each + dice.choice(FIGURES) for each in pieces[:-1]) + pieces[-1] for _ in range(6)]
    rows = Amounts(layout, 1).written(polars.Series(cells)).rows()
    read = [(cell, *row) for cell, row in zip(cells, rows, strict=True) if row[-1] is not None]
    assert len(read) > len(cells) / 5
    for cell, note, low, high, size in read:
        try:
            (value,) = layout.read(1, tidy_cell(cell))
            amount, fault = Interval.of(value), None
        except UnreadableValue as error:
            amount, fault = ANYTHING, str(error)
        assert note == fault, cell
        assert math.isclose(low, amount.low, rel_tol=0, abs_tol=size * 1e-13), cell
        assert math.isclose(high, amount.high, rel_tol=0, abs_tol=size * 1e-13), cell


@pytest.mark.filterwarnings("ignore:Facts with no column")
def test_the_cell_reader_is_asked_about_each_shape_and_not_each_cell(northgate, tmp_path, monkeypatch):
    shapes = ["{}.5 lb", "under {} kg", "{} kg or more", "{0} to {0}1 g", "1,{}.25kg", "{} (check)", "{} litres"]
    cells = [shape.format(figure) for shape in shapes for figure in range(100, 200)]
    with (tmp_path / "r.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "annual_quantity_kg"), *enumerate(cells)])
    asked, parse = [], Layout.parse
    monkeypatch.setattr(Layout, "parse", lambda *given: asked.append(given) or parse(*given))
    results = liquet.screen_register(northgate, tmp_path / "r.csv")
    assert len(asked) < 30
    assert results["flags"][500] == 'Row 502, column "annual_quantity_kg": "100 (check)" is not one amount.'
    assert results["EX-01.deciding"].gather_every(100).to_list() == ["EX-01.c1"] * 3 + ["EX-01.c2"] + ["EX-01.c1"] * 3
