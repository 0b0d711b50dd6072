"""A row's record, from the parts of earlier ones."""

from collections.abc import Container, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from liquet.documents.document import Dossier
from liquet.logic.decide import decide, with_effective_date
from liquet.logic.facts import Fact
from liquet.logic.possible import Facts
from liquet.logic.rules import Exemption, Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, facts_in
from liquet.screening.record import ExemptionResult, Record
from liquet.screening.registers.quoted_rows import Line, LineReader
from liquet.screening.registers.records.bounded_cache import BoundedCache
from liquet.screening.registers.records.outcomes import Outcomes, values_of
from liquet.screening.registers.records.readings import Readings
from liquet.screening.screener import Screener
from liquet.screening.workings import facts_of, with_workings


class Assembler:
    """Its records share their parts, so none may be changed."""

    def __init__(self, screener: Screener, lines: LineReader) -> None:
        self._screener, self._lines, schedule = screener, lines, screener.schedule
        self._read = Readings(schedule, lines, screener.attestations)
        self._outcomes = {each.id: Outcomes(each, partial(self._outcome, each.id)) for each in schedule.exemptions}
        self._behind_figures = {each.id: _behind_figures(each, schedule) for each in schedule.exemptions}
        self._wholes = BoundedCache[Hashable, Record]()
        self._questions, self._figures = (
            BoundedCache[Hashable, dict[str, Any]](),
            BoundedCache[Hashable, dict[str, Any]](),
        )

    def record(self, line: Line, truths: Sequence[str]) -> Record:
        """`truths` has for each exemption a text that is the same wherever its tests come out the same."""
        schedule, by_id = self._screener.schedule, dict(zip(self._outcomes, truths, strict=True))
        reading, flags, facts = self._read(line)
        own = cast(Record, {"dossier": line.id, "reading": reading, "flags": flags})
        if schedule.worked_out:
            own = with_workings(own, schedule)
            facts = facts_of(schedule, own["reading"])
        facts = with_effective_date(schedule, facts, self._screener.as_of)
        outcomes = [each.outcome(by_id[name], facts) for name, each in self._outcomes.items()]
        # The verdicts settle the claim. Its reason may say why the case is out of scope.
        verdicts = tuple([(each["verdict"], "out_of_scope" in each and each["why"]) for each in outcomes])
        like = self._wholes.recall(verdicts, lambda: self._whole(line))
        better, claim = like["better_if_resolved"], like["claim"] or schedule.exemptions[0].id
        questions = self._questions.recall(
            tuple([self._outcomes[each].unsettled(by_id[each], facts) for each in better]),
            lambda: self._decided(better, facts, "questions") if better else {},
        )
        figures = self._figures.recall(
            (like["claim"], values_of(self._behind_figures[claim], facts)),
            lambda: self._decided([claim], facts, "term", "due", "effective", "totals"),
        )
        return cast(Record, {**like, **own, "exemptions": outcomes, **questions, **figures})

    def _whole(self, line: Line) -> Record:
        entry = self._lines.entry(line)
        record = self._screener.conclude(Dossier(line.id, (entry.source,)), [entry.reading])
        return record | {"reading": {}, "exemptions": []}

    def _outcome(self, name: str, facts: Facts) -> ExemptionResult:
        return cast(ExemptionResult, self._decided([name], facts, "exemptions")["exemptions"][0])

    def _decided(self, ids: Container[str], facts: Facts, *keys: str) -> dict[str, Any]:
        """Some keys of the record, by a schedule that has only those exemptions."""
        schedule = self._screener.schedule
        part = replace(schedule, exemptions=tuple(each for each in schedule.exemptions if each.id in ids))
        decision = decide(part, facts, as_of=self._screener.as_of).to_json()
        return {key: decision[key] for key in keys if key in decision}


def _behind_figures(claim: Exemption, schedule: Schedule) -> list[Fact]:
    """The facts that a record's dates and totals rest on."""
    formulas = (*claim.term.values(), *claim.due.values(), *schedule.totals)
    return [EFFECTIVE_DATE, *(fact for each in formulas for fact in facts_in(each))]
