"""Who signs a letter may be its filer, and a name in its prose may not be."""

import pytest

import liquet
from liquet.schedule.load import parse_schedule

SCHEDULE = parse_schedule("""
format: 1
id: stalls
filings: {filer: trader}
facts:
  trader: {type: text, label: Trader, statement: "The trader's name is {value}."}
  tables: {type: number, label: Tables, statement: "The stall will have {value} tables."}
  gap: {type: number, unit: m, label: Gap, statement: "The gap is {value}."}
exemptions: [{id: A, conditions: [{id: c, fact: tables, at_most: 2}]}]
""")


def read(text, name, reader="text"):
    return liquet.screen_text(SCHEDULE, text, reader=reader)["reading"][name]


@pytest.mark.parametrize(
    ("ending", "name"),
    [
        ("Yours faithfully,\nOla Berg", "Ola Berg"),
        ("Kind regards\n\nOla Berg\nTel. 01632 960114", "Ola Berg"),
        ("Thanks, Dr. Åse O'Neil-Berg (owner)", "Dr. Åse O'Neil-Berg"),
        ("Thanks for your help", None),
        ("Best Kept Village", None),
    ],
)
def test_a_signature_is_suggested_as_the_filer_and_never_stated(ending, name):
    found = read(f"Dear clerk,\n\nWe open in May.\n\n{ending}", "trader")
    assert (found["status"], found.get("suggested")) == (("unclear", {"value": name}) if name else ("not_stated", None))


def test_a_signature_casts_no_doubt_on_a_field():
    assert read("Trader: Ida Lund\n\nYours faithfully,\nOla Berg", "trader")["value"] == "Ida Lund"


def test_a_name_in_prose_is_not_stated_against_the_signature(local):
    letter = "Hello,\n\nI trade as Ida Lund, and have done for years.\n\nYours faithfully,\n{}"
    assert read(letter.format("Ida Lund"), "trader", "local")["value"] == "Ida Lund"
    assert read(letter.format("Ola Berg"), "trader", "local")["note"] == "It is signed with another name."


def test_a_wish_is_suggested_for_a_fact_that_is_yet_to_be(local):
    found = read("Hello,\n\nThe club would like to put up three tables by the gate on 2 May 2027.", "tables", "local")
    assert found.get("suggested", found).get("value") == 3


def test_a_figure_that_is_added_to_another_is_not_stated(local):
    found = read("The kerb is 3 metres away and the gap is another 14 metres beyond that.", "gap", "local")
    assert found["status"] == "unclear"
