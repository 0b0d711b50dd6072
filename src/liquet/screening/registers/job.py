"""One run over a register, a part at a time."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import polars as pl

from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.screening.options import Options, RegisterOptions
from liquet.screening.registers.columns.screener import ColumnScreener, Outcomes
from liquet.screening.registers.columns.totals import added_to
from liquet.screening.registers.files.open import file_parts, frame_parts
from liquet.screening.registers.files.parts import Part
from liquet.screening.registers.layout import Layout, expected_headers
from liquet.screening.registers.rows import Rows
from liquet.screening.workers.threads import in_threads

if TYPE_CHECKING:
    from liquet.screening.workers.cluster import Cluster


class RegisterJob:
    def __init__(
        self, schedule: Schedule, register: Path | pl.LazyFrame, options: Options, given: RegisterOptions
    ) -> None:
        self._attestations = options.attestations(schedule)
        if isinstance(register, Path):
            table = file_parts(register, given.sheet, expected_headers(schedule, given))
        else:
            table = frame_parts("the data frame", register)
        layout = Layout(table.name, table.header, schedule, options, given)
        self._rows = Rows(table.parts, layout)
        self._together = bool(schedule.totals) and not options.alone
        self._added_to = partial(added_to, schedule=schedule, layout=layout, attestations=self._attestations)
        self._make = partial(
            ColumnScreener,
            schedule,
            layout,
            self._attestations,
            options.day(schedule),
            self._rows.sample,
            self._together,
        )
        self.count = self._rows.count  # of rows
        self.notes = [*table.notes, *layout.notes(empty=self.count == 0)]  # whole once the run has ended

    def run(self, cluster: "Cluster | None" = None) -> Iterator[Outcomes]:
        """In order, and at least one."""
        added = self._added_to(map(self._rows.load, self._rows.parts)) if self._together else []

        def load(numbered: tuple[int, Part]) -> pl.DataFrame:
            rows = self._rows.load(numbered[1])
            return rows.hstack(added[numbered[0]]) if added else rows

        if cluster:
            outcomes = cluster.in_order(self._make, map(load, enumerate(self._rows.parts)), _refuse)
        else:
            screen = self._make()
            outcomes = in_threads(lambda part: screen(load(part)), enumerate(self._rows.parts))
        found: set[str] = set()
        for each in outcomes:
            found |= each.attested
            yield each
        self.notes += self._attestations.unused(found)

    def truths(self) -> Iterator[pl.DataFrame]:
        """Of rows that are decided alone. See `ColumnScreener.truths`."""
        screen = self._make()
        return in_threads(lambda part: screen.truths(self._rows.load(part)), self._rows.parts)


def _refuse(_rows: pl.DataFrame) -> NoReturn:
    raise LiquetError("Each worker that was given one part of the register died. Give the workers more memory.")
