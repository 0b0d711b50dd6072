"""One fact's cells, read into the columns that the compiled schedule tests."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import polars as pl

from liquet.documents.distinct import per_distinct
from liquet.documents.grid import tidy_cell
from liquet.logic.evaluate import MET, NOT_MET, OPEN, amounts, truth
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts, Possible
from liquet.logic.syntax import Among, Includes
from liquet.reading.combine import combine, final_finding
from liquet.reading.findings import Evidence, Finding, Status
from liquet.screening.attestations import Attestations
from liquet.screening.registers.columns import words
from liquet.screening.registers.columns.amounts import Amounts
from liquet.screening.registers.columns.plan import Plan
from liquet.screening.registers.columns.spans import Span, in_floats
from liquet.screening.registers.layout import Layout
from liquet.screening.registers.rows import ID
from liquet.values.convention import UnreadableValue

ATTESTED = "attested"  # a row's id, if a person has attested something of it
KLEENE = {MET: True, NOT_MET: False, OPEN: None}  # how a truth is kept in a column

Key = tuple[str | None, ...]
Case = tuple[pl.Expr, dict[Any, Any]]  # where it holds, and the columns' values there
_UNQUOTED = (Evidence("", "", 0, 0),)
_REMEMBERED = 20_000  # distinct cells of one fact
_COMMON = 12  # comparing with more cells than this is slower than looking each one up


class FactCells:
    """Empty, common and tidy cells are read by expression. Each other distinct cell is parsed, as a single one is."""

    def __init__(
        self, fact: Fact, tests: Sequence[Among | Includes], layout: Layout, attestations: Attestations
    ) -> None:
        self.fact, self._tests, self._layout, self._attestations = fact, tests, layout, attestations
        self._columns = [at for at, each in layout.facts.items() if each is fact]
        by_dossier = any(fact.name in each for each in attestations.by_dossier.values())
        self.is_attested = by_dossier or fact.name in attestations.standing
        self.sources = [*map(str, self._columns), *[ATTESTED] * (by_dossier or not self._columns)]
        self._stands_alone = len(self._columns) == 1 and not (fact.judged or fact.name in attestations.standing)
        self._schema: dict[Any, Any] = dict.fromkeys(self._columns, pl.String)  # what is wrong with each cell
        self._schema |= dict.fromkeys(["alternatives", *tests], pl.Boolean)
        self._schema |= dict.fromkeys(["low", "high", "size"] if fact.type in ("number", "date") else [], pl.Float64)
        is_amount = self._stands_alone and fact.type == "number"
        self._amounts = Amounts(layout, self._columns[0]) if is_amount else None
        self._made: dict[Any, pl.Expr] = {}
        self.read = lru_cache(_REMEMBERED)(self._read)
        self._values = lru_cache(_REMEMBERED)(self._work_out)

    def add_to(self, plan: Plan, sample: pl.DataFrame) -> None:
        cell, others = pl.col(self.sources[0]), [pl.col(each).is_null() for each in self.sources[1:]]
        tidy_case = self._tidy(cell, plan)
        common = self._common(cell, sample, tidy_case[0][0] if tidy_case else pl.lit(False))
        if self._amounts and self.fact.plausible:  # a tidy figure that may be implausible is parsed, for its note
            is_tidy, values = tidy_case[0]
            span = Span(values["low"], values["high"], values["size"])
            tidy_case = [(is_tidy & span.is_surely_within(self.fact.plausible), values)]
        cases = [(cell.is_null(), self._of_cell(None)), *tidy_case, *common]
        cases = [(plan.let(where), values) for where, values in cases]
        guesses = [
            _chosen([(where, values[key]) for where, values in cases], kind) for key, kind in self._schema.items()
        ]
        is_sure = pl.all_horizontal(pl.any_horizontal(where for where, _ in cases), *others)
        self._made = dict(
            zip(self._schema, plan.let_unless(guesses, ~is_sure.fill_null(False), self._parsed), strict=True)
        )

    @property
    def notes(self) -> list[str]:
        return [self._made[at].meta.output_name() for at in self._columns]

    @property
    def has_alternatives(self) -> pl.Expr:
        return self._made["alternatives"]

    @property
    def span(self) -> Span:
        return Span(self._made["low"], self._made["high"], self._made["size"])

    def passes(self, test: Among | Includes) -> pl.Expr:
        return self._made[test]

    def _tidy(self, cell: pl.Expr, plan: Plan) -> list[Case]:
        if not self._stands_alone:
            return []
        if self._amounts:
            is_tidy, value, size = self._amounts.bare(cell, plan)
            return [(is_tidy, self._of_cell(None) | {"low": value, "high": value, "size": size})]
        plain = words.plain(self.fact, cell, self._tests, plan)
        return [(plain[0], self._of_cell(None) | plain[1])] if plain else []

    def _common(self, cell: pl.Expr, sample: pl.DataFrame, is_tidy: pl.Expr) -> list[Case]:
        counts = Counter(sample.filter(~is_tidy)[self.sources[0]].drop_nulls() if self._columns else ())
        often = [each for each, count in counts.most_common(_COMMON) if count * 200 > len(sample)]
        return [(cell == each, self._of_cell(each)) for each in often]

    def _of_cell(self, cell: str | None) -> dict[Any, Any]:
        return dict(zip(self._schema, self._values((cell, *[None] * (len(self.sources) - 1))), strict=True))

    def _parsed(self, frame: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
        keys = pl.DataFrame([frame[each][rows] for each in self.sources])
        schema = {str(at): kind for at, kind in enumerate(self._schema.values())}
        if not self._amounts:
            return per_distinct(keys, self._values, schema)
        read = self._amounts.written(keys.to_series())
        is_left = pl.any_horizontal(read["size"].is_null(), *(keys[each].is_not_null() for each in self.sources[1:]))
        left = pl.select(is_left).to_series().arg_true()
        read = read.select("note", pl.lit(False).alias("alternatives"), "low", "high", "size")
        parsed = per_distinct(keys[left], self._values, schema)
        return pl.DataFrame([one.scatter(left, other) for one, other in zip(read, parsed, strict=True)])

    def _work_out(self, key: Key) -> Sequence[object]:
        possible, notes = self.read(key)
        facts = {self.fact.name: possible} if possible else {}
        values: list[object] = [*notes, len(possible) > 1, *(KLEENE[truth(test, facts)] for test in self._tests)]
        if "size" in self._schema:
            values += in_columns(self.fact, facts)
        return values

    def _read(self, key: Key) -> tuple[Possible, list[str | None]]:
        """What the fact could be, and what is wrong with each of its cells."""
        cells = [self._finding(at, tidy_cell(cell or "")) for at, cell in zip(self._columns, key, strict=False)]
        readings = self._attestations.for_dossier((key[-1] or "") if ATTESTED in self.sources else "")
        attested = (each.findings[self.fact.name] for each in readings if self.fact.name in each.findings)
        return final_finding(self.fact, [combine(cells), *attested], unread=False).possible, [
            each.note for each in cells
        ]

    def _finding(self, at: int, cell: str) -> Finding:
        try:
            possible = self._layout.read(at, cell) if cell else ()
        except UnreadableValue as error:
            return Finding(Status.UNCLEAR, note=str(error))
        return Finding(Status.STATED if possible else Status.NOT_STATED, possible, _UNQUOTED)


def with_attested(rows: pl.DataFrame, attestations: Attestations) -> pl.DataFrame:
    is_attested = pl.col(ID).is_in(list(attestations.by_dossier)) if attestations.by_dossier else False
    return rows.with_columns(pl.when(is_attested).then(ID).alias(ATTESTED))


def sources_of(used: Iterable[FactCells]) -> list[str]:
    return list(dict.fromkeys(name for each in used for name in each.sources)) or [ATTESTED]


def read_from(used: Iterable[FactCells], row: Mapping[str, str | None]) -> Facts:
    read = {each.fact.name: each.read(tuple(row[name] for name in each.sources))[0] for each in used}
    return {name: possible for name, possible in read.items() if possible}


def in_columns(fact: Fact, facts: Facts) -> tuple[float, float, float | None]:
    """A number or a date as a span. That of alternatives is unsure."""
    first, *others = amounts(fact, facts)
    return (0.0, 0.0, None) if others else in_floats(first)


def _chosen(cases: Sequence[tuple[pl.Expr, Any]], kind: Any) -> pl.Expr:
    """The value of the case that holds, or the first one's if none does."""
    (_, otherwise), *rest = cases
    alike: dict[Any, tuple[Any, list[pl.Expr]]] = {}
    for where, value in rest:
        if isinstance(value, pl.Expr) or value != otherwise:
            alike.setdefault(id(value) if isinstance(value, pl.Expr) else value, (value, []))[1].append(where)
    chosen = pl.lit(otherwise, kind)
    for value, wheres in alike.values():
        then = value if isinstance(value, pl.Expr) else pl.lit(value, kind)
        chosen = pl.when(pl.any_horizontal(wheres)).then(then).otherwise(chosen)
    return chosen
