"""Running Python once for each distinct value, and not once for each row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl


def per_distinct(
    keys: pl.DataFrame, work: Callable[[tuple[Any, ...]], Sequence[object]], schema: Mapping[str, Any]
) -> pl.DataFrame:
    """For each row of `keys`, the values that `work` gives for it, under the names and types in `schema`."""
    distinct, positions = _numbered(keys)
    return pl.DataFrame([work(key) for key in distinct], dict(schema), orient="row")[positions]


def changed(cells: pl.Series, where: pl.Series, change: Callable[[str], str]) -> pl.Series:
    """With the cells that `where` picks put through `change`. One that comes out empty is null."""
    if not where.any():
        return cells
    rows = where.arg_true()
    new = per_distinct(cells[rows].to_frame(), lambda key: [change(key[0]) or None], {"cell": pl.String})
    return cells.clone().scatter(rows, new["cell"])


def _numbered(keys: pl.DataFrame) -> tuple[list[tuple[Any, ...]], pl.Series]:
    """The distinct rows, and each row's place among them."""
    if keys.dtypes == [pl.String]:
        categories = pl.Categories.random()
        coded = keys.to_series().cast(pl.Categorical(categories))
        distinct = [*categories.to_series(), *[None] * coded.has_nulls()]
        return [(each,) for each in distinct], coded.to_physical().fill_null(max(0, len(distinct) - 1))
    unique = keys.unique()
    placed = keys.join(unique.with_row_index("place"), keys.columns, "left", nulls_equal=True, maintain_order="left")
    return unique.rows(), placed["place"]
