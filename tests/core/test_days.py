"""Every function of the Python API that takes a day takes it as a date or as text."""

from datetime import date, datetime

import polars as pl
import pytest
from archives import write

import liquet

SCHEDULE = """
format: 1
id: dated
title: Dated
facts: {length: {type: number, unit: m, label: Length}}
exemptions:
  - {id: M-1, title: Small, until: 2030-01-01, conditions: [{id: c1, text: Short, fact: length, at_most: 5 m}]}
"""


@pytest.fixture(params=["search", "screen", "screen_text", "screen_all", "screen_register"])
def holds_on(request, tmp_path):
    """Whether something that ends in 2030 still holds."""
    (rules := tmp_path / "schedule.yaml").write_text(SCHEDULE)
    (file := tmp_path / "boat.txt").write_text("Length: 4 m")
    write(tmp_path / "archive", "fees", "The annual fee is 120 pounds.", stale_after="2030-01-01")
    archive, register = liquet.Archive(tmp_path / "archive"), pl.DataFrame({"id": ["boat"], "length": ["4 m"]})
    return {
        "search": lambda day: not archive.search("annual fee", as_of=day)["excerpts"][0]["stale"],
        "screen": lambda day: liquet.screen(rules, file, reader="fields", as_of=day)["claim"] == "M-1",
        "screen_text": lambda day: (
            liquet.screen_text(rules, "Length: 4 m", reader="fields", as_of=day)["claim"] == "M-1"
        ),
        "screen_all": lambda day: next(liquet.screen_all(rules, file, reader="fields", as_of=day))["claim"] == "M-1",
        "screen_register": lambda day: liquet.screen_register(rules, register, as_of=day)["claim"][0] == "M-1",
    }[request.param]


def test_a_day_may_be_text_a_date_or_a_time(holds_on):
    days = "2029-01-01", "2031-01-01", date(2029, 1, 1), datetime(2031, 1, 1, 9)
    assert list(map(holds_on, days)) == [True, False, True, False]
    for bad in ("2027-02-30", "03/04/2027", "", 2027):
        with pytest.raises(liquet.LiquetError, match=f"as_of must be a day in the calendar.*{bad}"):
            holds_on(bad)
