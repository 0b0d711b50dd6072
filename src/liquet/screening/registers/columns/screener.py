"""Some rows of a register, from their cells to their outcomes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.syntax import Among, Includes, walk
from liquet.screening.attestations import Attestations
from liquet.screening.output.plain import distinct_header
from liquet.screening.registers.columns import outcomes
from liquet.screening.registers.columns.cells import ATTESTED, FactCells, with_attested
from liquet.screening.registers.columns.compile import Compiler
from liquet.screening.registers.columns.plan import Plan, collected
from liquet.screening.registers.files.parts import ROW
from liquet.screening.registers.layout import Layout
from liquet.screening.registers.rows import ERROR, ID


@dataclass(frozen=True, slots=True)
class Outcomes:
    """Its columns are those of a table of results, but each exemption's pair is one number, as is the claim."""

    coded: pl.DataFrame
    warnings: pl.Series  # the flags, one by one
    attested: frozenset[str] = frozenset()  # the ids that were found of those with attestations

    @property
    def errors(self) -> pl.Series:
        return (self.coded[ID] + ": " + self.coded[ERROR]).drop_nulls()

    def table(self, schedule: Schedule) -> pl.DataFrame:
        ids, *numbers, claim, better, flags, error = self.coded
        pairs = (
            pl.DataFrame(outcomes.legend(exemption), {"verdict": pl.String, "deciding": pl.String}, orient="row")[at]
            for exemption, at in zip(schedule.exemptions, numbers, strict=True)
        )
        claims = pl.Series([each.id for each in outcomes.ranked(schedule)]).gather(claim)
        columns = [ids, *(column for pair in pairs for column in pair), claims, better, flags, error]
        return pl.DataFrame(dict(zip(distinct_header([each.id for each in schedule.exemptions]), columns, strict=True)))


class ColumnScreener:
    def __init__(
        self,
        schedule: Schedule,
        layout: Layout,
        attestations: Attestations,
        as_of: date | None,
        sample: pl.DataFrame,
        together: bool,
    ) -> None:
        """`sample` shows which cells are common. It changes only the speed.

        Rows that are counted `together` come with the columns of `totals.added_to`.
        """
        self._attestations = attestations
        self._plan, tests = Plan(), _tests_by_fact(schedule)
        facts = dict.fromkeys([*layout.facts.values(), *schedule.facts.values()])  # flags go in the columns' order
        cells = {fact: FactCells(fact, list(tests[fact]), layout, attestations) for fact in facts}
        for each in cells.values():
            each.add_to(self._plan, sample)
        self._notes = [name for each in cells.values() for name in each.notes]
        compiler, ranked = Compiler(schedule, cells, as_of, self._plan, together), outcomes.ranked(schedule)
        self._contradictions = compiler.flags
        self._truths = [outcomes.truths(each, compiler).alias(each.id) for each in schedule.exemptions]
        claimed = outcomes.claim(ranked, compiler)
        self._outcomes = [
            *(outcomes.outcome(each, compiler).alias(f"outcome {at}") for at, each in enumerate(schedule.exemptions)),
            pl.when(claimed < len(ranked)).then(claimed).alias("claim"),
            outcomes.better_if_resolved(ranked, claimed, compiler).alias("better"),
        ]

    def __call__(self, rows: pl.DataFrame) -> Outcomes:
        rows = self._plan.run(with_attested(rows, self._attestations))
        flags, warnings = _flags(rows, self._notes, self._contradictions)
        found = [*self._outcomes, flags.alias("flags")]
        if rows[ERROR].count():  # an error is never a verdict
            found = [pl.when(pl.col(ERROR).is_null()).then(each).alias(each.meta.output_name()) for each in found]
        return Outcomes(
            collected(rows.lazy().select(ID, *found, ERROR)), warnings, frozenset(rows[ATTESTED].drop_nulls())
        )

    def truths(self, rows: pl.DataFrame) -> pl.DataFrame:
        """For each exemption, a text that is the same in rows whose conditions and tests all come out the same."""
        rows = self._plan.run(with_attested(rows, self._attestations))
        return collected(rows.lazy().select(self._truths))


def _tests_by_fact(schedule: Schedule) -> defaultdict[Fact, dict[Among | Includes, None]]:
    tests: defaultdict[Fact, dict[Among | Includes, None]] = defaultdict(dict)
    for node in (node for exemption in schedule.exemptions for each in exemption.conditions for node in walk(each)):
        if isinstance(node, Among | Includes):
            tests[node.fact][node] = None
    return tests


def _flags(rows: pl.DataFrame, notes: Sequence[str], others: Sequence[str]) -> tuple[pl.Expr, pl.Series]:
    """For each row all of its flags, and each flag with its row's id. `notes` are about cells."""
    if not (noted := [name for name in (*notes, *others) if rows[name].count()]):
        return pl.lit(None, pl.String), pl.Series(dtype=pl.String)
    flags = [pl.format("Row {}, {}", ROW, name) if name in notes else pl.col(name) for name in noted]
    flagged = rows.select(pl.arg_where(pl.col(ERROR).is_null() & pl.any_horizontal(pl.col(noted).is_not_null())))
    own = rows.select(ID, ROW, *noted)[flagged.to_series()]
    warnings = own.select(pl.concat_list(pl.format("{}: {}", ID, each) for each in flags)).to_series()
    joined = own.select(pl.concat_str(flags, separator=" ", ignore_nulls=True)).to_series()
    return pl.lit(joined.clear(len(rows)).scatter(flagged.to_series(), joined)), warnings.explode().drop_nulls()
