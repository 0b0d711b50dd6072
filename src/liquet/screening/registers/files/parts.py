"""What every kind of table becomes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import polars as pl

ROW, OVERFLOW = "row", "overflow"

Part: TypeAlias = Callable[[Sequence[str]], pl.DataFrame]
"""Loads ROW, the row's number, and the columns asked for: "0", "1"... and OVERFLOW, which is what lies past the header.

Cells are as they were written: an empty one is null, none is tidied, and blank rows may be among them.
"""


@dataclass(frozen=True, slots=True)
class Parts:
    name: str
    header: tuple[str, ...]
    parts: Sequence[Part]
    notes: tuple[str, ...] = ()


def column_names(width: int) -> list[str]:
    return [*map(str, range(width)), OVERFLOW]


def no_rows(columns: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame(schema={ROW: pl.UInt32} | dict.fromkeys(columns, pl.String))
