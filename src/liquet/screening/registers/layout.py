"""Which of a register's columns holds which fact, and how its cells are written."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from liquet.documents.grid import Row, is_total, units_in
from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.plausible import is_plausible, say_implausible
from liquet.logic.possible import Possible
from liquet.logic.rules import Schedule
from liquet.reading.parsing.cells import Labels, plain_words, read_cell, split_unit
from liquet.schedule.problems import suggestion
from liquet.screening.options import Options, RegisterOptions
from liquet.values.convention import UnreadableValue

SPREADSHEET_ERROR = re.compile(r"#[A-Z/0-]+[!?]|#N/A|Err:\d+")
SAMPLE_ROWS = 20_000  # searched for a number or a date that shows the file's convention

# Each follows "Row 7 of register.csv".
NO_ID = "has no id."
REPEATED_ID = "has the same id as another row."
TOO_LONG = "has more cells than the header, so its values may be in the wrong columns."


def expected_headers(schedule: Schedule, given: RegisterOptions) -> Callable[[str], object]:
    labels, named = Labels(schedule.facts.values()), {plain_words(each) for each in (given.id_column, *given.columns)}
    return lambda cell: plain_words(cell) in named or labels.named(cell)


def _is_never(fact: Fact, heading: str) -> bool:
    return not {plain_words(heading), plain_words(split_unit(heading)[0])}.isdisjoint(map(plain_words, fact.never))


class Layout:
    def __init__(
        self, name: str, header: tuple[str, ...], schedule: Schedule, options: Options, given: RegisterOptions
    ) -> None:
        self.name, self.header, self.convention = name, header, options.convention
        self._schedule, self._labels = schedule, Labels(schedule.facts.values())
        self.id_at = self._column(given.id_column, "--id-column names the column of ids")
        foreign = options.foreign_facts - schedule.facts.keys()
        chosen = {
            self._column(heading, "check --column"): None if fact in foreign else self._fact(fact)
            for heading, fact in given.columns.items()
        }
        found = {at: self._labels.named(heading) for at, heading in enumerate(header) if heading and at != self.id_at}
        found = {at: fact for at, fact in found.items() if fact and not _is_never(fact, header[at])}
        self.facts = {at: fact for at, fact in (found | chosen).items() if fact}
        self._units = [split_unit(heading)[1] for heading in header]
        self._total: Row | None = None

    @property
    def figures(self) -> list[int]:
        """The columns that can show a convention."""
        return [at for at, fact in self.facts.items() if fact.type in ("number", "date")]

    def is_body(self, cells: Sequence[str]) -> bool:
        return any(cells) and tuple(cells[: len(self.header)]) != self.header

    def fit(self, first: Sequence[Row], last: Row | None, sample: Iterable[str]) -> set[int]:
        """Learns from the body's first three rows, its last and some figures. Returns the rows that are no items."""
        self.convention = self.convention.completed_by("\n".join(sample))
        left_out = set()
        if len(first) > 1 and (units := units_in(first[0])) and not units[self.id_at]:
            self._units = [own or below for own, below in zip(self._units, units, strict=False)]
            left_out.add(first[0].number)
        if last and len(first) - len(left_out) > 1 and is_total(last):
            self._total = last
            left_out.add(last.number)
        return left_out

    def read(self, at: int, cell: str) -> Possible:
        """What it raises follows "Row 7, "."""
        try:
            if SPREADSHEET_ERROR.fullmatch(cell):
                raise UnreadableValue(f"the cell holds the spreadsheet error {cell}")
            if not is_plausible(self.facts[at], possible := self.parse(at, cell)):
                raise UnreadableValue(say_implausible(self.facts[at], possible))
            return possible
        except UnreadableValue as error:
            raise UnreadableValue(self.note(at, error)) from error

    def note(self, at: int, error: UnreadableValue) -> str:
        return f'column "{self.header[at]}": {str(error).rstrip(".")}.'

    def parse(self, at: int, cell: str) -> Possible:
        """Plausible or not."""
        return read_cell(self.facts[at], cell, self.convention, self._units[at])

    def notes(self, *, empty: bool) -> Iterator[str]:
        if empty:
            yield f"{self.name} has a header and no rows."
        if self._total:
            yield f"Left out row {self._total.number}, which is a total."
        if ignored := [name for at, name in enumerate(self.header) if name and at not in (self.id_at, *self.facts)]:
            yield f'Ignored columns: {", ".join(ignored)}. To use one, add --column "{ignored[0]}=FACT".'
        if missing := [name for name, fact in self._schedule.facts.items() if fact not in self.facts.values()]:
            yield f"Facts with no column: {', '.join(missing)}."

    def _column(self, heading: str, advice: str) -> int:
        for same in (str, plain_words):
            if same(heading) in (found := list(map(same, self.header))):
                return found.index(same(heading))
        raise LiquetError(
            f'{self.name} has no column "{heading}" ({advice}). It has: {", ".join(filter(None, self.header))}.'
        )

    def _fact(self, name: str) -> Fact | None:
        fact = self._schedule.facts.get(name) or self._labels.named(name)
        if name and not fact:
            raise LiquetError(
                f'The schedule has no fact "{name}". {suggestion(name, self._schedule.facts) or ""}'.strip()
            )
        return fact
