"""Named expressions, in stages, so that each is worked out once however often it is used."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import polars as pl

Mend: TypeAlias = Callable[[pl.DataFrame, pl.Series], Iterable[pl.Series]]
"""Given the frame and the places of some rows, it gives those rows' values."""


class Plan:
    def __init__(self) -> None:
        self._stage_of: dict[str, int] = {}
        self._steps: defaultdict[int, list[pl.Expr]] = defaultdict(list)
        self._mends: defaultdict[int, list[tuple[list[str], str, Mend]]] = defaultdict(list)

    def let(self, value: pl.Expr) -> pl.Expr:
        if value.meta.is_column() or not value.meta.root_names():
            return value
        return pl.col(self._add(value, self._stage_after([value])))

    def let_unless(self, guesses: Sequence[pl.Expr], unsure: pl.Expr, mend: Mend) -> list[pl.Expr]:
        """The guesses, but for the rows that are unsure, whose values come from `mend`."""
        stage = self._stage_after([*guesses, unsure])
        names = [self._add(each, stage) for each in guesses]
        self._mends[stage].append((names, self._add(unsure, stage), mend))
        return [pl.col(name) for name in names]

    def run(self, frame: pl.DataFrame) -> pl.DataFrame:
        for stage in sorted(self._steps):
            frame = collected(frame.lazy().with_columns(self._steps[stage]))
            for names, unsure, mend in self._mends.get(stage, ()):
                if frame[unsure].any():
                    rows = frame[unsure].arg_true()
                    for name, values in zip(names, mend(frame, rows), strict=True):
                        frame.replace_column(frame.get_column_index(name), frame[name].scatter(rows, values))
        return frame

    def _stage_after(self, values: Iterable[pl.Expr]) -> int:
        return 1 + max((self._stage_of.get(name, 0) for each in values for name in each.meta.root_names()), default=0)

    def _add(self, value: pl.Expr, stage: int) -> str:
        name = f"step {len(self._stage_of)}"
        self._stage_of[name] = stage
        self._steps[stage].append(value.alias(name))
        return name


def collected(query: pl.LazyFrame) -> pl.DataFrame:
    """On one part of a register, planning a query would take longer than running it."""
    return query.collect(engine="in-memory", optimizations=pl.QueryOptFlags.none().update(simplify_expression=True))
