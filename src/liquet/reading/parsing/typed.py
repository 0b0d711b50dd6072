"""A value that a person or a program gives outright."""

from decimal import Decimal
from typing import Any

from liquet.logic.facts import Fact
from liquet.logic.possible import Possible, Rows
from liquet.reading.parsing.cells import as_cell, read_cell
from liquet.values.convention import Convention, UnreadableValue


def read_typed(fact: Fact, written: Any, convention: Convention) -> Possible:
    """As a person types it, or as JSON has it."""
    if isinstance(written, float):
        written, convention = f"{Decimal(repr(written)):f}", Convention(decimal=".")
    try:
        if fact.type == "records":
            return (_rows(fact, written, convention),)
        if possible := read_cell(fact, as_cell(written), convention, fact.unit.name):
            return possible
        raise UnreadableValue("give a value, or mark it as not stated")
    except UnreadableValue as error:
        raise UnreadableValue(f"{fact.label}: {str(error).rstrip('.')}.") from error


def _rows(fact: Fact, written: Any, convention: Convention) -> Rows:
    """Typed, a record is a line with a semicolon between its cells."""
    names = [field.name for field in fact.fields]
    if isinstance(written, str):
        lines = [line.split(";") for line in written.strip().splitlines() if line.strip() not in ("", "none")]
        written = [dict(zip(names, cells, strict=True)) if len(cells) == len(names) else None for cells in lines]
    if not isinstance(written, list) or not all(isinstance(row, dict) and row.keys() <= set(names) for row in written):
        raise UnreadableValue(f"write one line for each entry, as {'; '.join(each.label for each in fact.fields)}")
    cells = [
        {each.name: read_cell(each, as_cell(row.get(each.name)), convention, each.unit.name) for each in fact.fields}
        for row in written
    ]
    return Rows(tuple({name: possible for name, possible in row.items() if possible} for row in cells))
