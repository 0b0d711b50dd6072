"""Counting a period's report from what the desk stores."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple

from sqlalchemy import Connection

from liquet.desk import schedules
from liquet.desk.cases.case import State
from liquet.desk.report.definitions import DEFINITIONS
from liquet.desk.report.durations import durations_of, time_to_decide
from liquet.desk.report.facts import FactCounts
from liquet.desk.report.figures import Outcomes, Report, ScheduleFigures, Volume, Volumes
from liquet.desk.report.filings import Filing, filings_on
from liquet.desk.report.period import Period
from liquet.desk.report.states import steps_of
from liquet.desk.report.verdicts import Verdicts
from liquet.desk.report.versions import Versions
from liquet.machine import now


def count(connection: Connection, period: Period, schedule: str | None = None) -> Report:
    """Of every schedule that had a filing or a decision in the period, or of the one that is named."""
    named = [schedules.named(connection, schedule)["name"]] if schedule else []
    filings = filings_on(connection, period, schedule)
    received = [each for each in filings if period.holds(each.received_at)]
    decided = [each for each in filings if period.holds(each.decided_at)]
    states = Counter(steps[-1].state for _, steps in steps_of(connection, received, period))
    by_schedule = [
        _of_schedule(connection, period, name, *([e for e in own if e.schedule == name] for own in (received, decided)))
        for name in named or sorted({each.schedule for each in received + decided})
    ]
    return Report(
        period=period,
        schedule=schedule or None,
        made_at=now(),
        volumes=_volumes(period, filings, states),
        outcomes=Outcomes(*map(sum, zip(*(astuple(each.outcomes) for each in by_schedule), strict=True))),
        time_to_decide=time_to_decide(durations_of(connection, decided, period)),
        schedules=by_schedule,
        definitions=DEFINITIONS,
    )


def _volumes(period: Period, filings: Sequence[Filing], states: Counter[State]) -> Volumes:
    decided = [each for each in filings if period.holds(each.decided_at)]
    arrivals = sorted(each.received_at for each in filings)
    decisions = sorted(each.decided_at for each in filings if each.decided_at)

    def within(part: Period) -> tuple[int, int]:
        came, went = (bisect_left(e, part.ends_before) - bisect_left(e, part.starts_at) for e in (arrivals, decisions))
        return came, went

    decided_before = sum(each.was_decided for each in filings)
    return Volumes(
        bisect_left(arrivals, period.starts_at) - decided_before,
        *within(period),
        len(arrivals) - len(decisions),
        decided_after_reopening=sum(each.confirmations > 1 for each in decided),
        reopened=decided_before - bisect_left(decisions, period.starts_at),
        received_by_state={each.value: states[each] for each in State},
        step=period.step,
        by_step=[Volume(each.first_day, each.last_day, *within(each)) for each in period.parts()],
    )


def _of_schedule(
    connection: Connection, period: Period, name: str, received: list[Filing], decided: list[Filing]
) -> ScheduleFigures:
    versions = Versions(connection, name)
    verdicts, facts = Verdicts(connection, versions, decided), FactCounts(connection, versions, received, period)
    return ScheduleFigures(
        name=name,
        title=versions.title,
        received=len(received),
        decided=len(decided),
        outcomes=verdicts.outcomes,
        claims=verdicts.claims,
        failed_conditions=verdicts.failed_conditions,
        read_whole=facts.read_whole.total(),
        with_fact_left_out=facts.with_fact_left_out,
        reviewed=facts.reviewed.total(),
        with_correction=facts.with_correction,
        left_out=facts.left_out,
        corrected=facts.corrected,
    )
