"""The facts of a record that a person has yet to look at, and whether they could change the claim."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from liquet.desk.reviewing.reviewed_record import day_that_applies
from liquet.logic.decide import bearing_on_claim
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.totals import Others, with_others
from liquet.logic.workings import with_parts
from liquet.screening.open_totals import lacking
from liquet.screening.record import Record
from liquet.screening.workings import facts_of, is_worked_out, traced

_TROUBLED = ("unclear", "conflicting", "unread")


@dataclass(frozen=True, slots=True)
class FactsToCheck:
    pressing: tuple[str, ...] = ()  # these could change the claim, and first are those whose suggestions would
    others: tuple[str, ...] = ()


def missing_filer(record: Record, schedule: Schedule) -> Fact | None:
    """The fact that names the filer, if for want of it this filing may count in anybody's total."""
    if not (schedule.filings and schedule.totals and record["sources"]):
        return None
    filer = schedule.filings.filer
    return filer if filer in lacking(schedule, record["reading"], schedule.totals) else None


def doubts_in(record: Record, schedule: Schedule, received: date, others: Mapping[str, Others]) -> FactsToCheck:
    reading = record["reading"]
    shaken = {name for name, each in reading.items() if each.get("reopened") or each.get("reworded")}
    firm = facts_of(
        schedule, {name: each for name, each in reading.items() if shaken.isdisjoint(traced(reading, [name]))}
    )
    given = {name for name in firm if not is_worked_out(reading[name])}
    counted, as_of = with_others(schedule.totals, firm, others), day_that_applies(schedule, received)
    placing = {fact.name for each in schedule.totals for fact in each.placing}  # these bear on other cases too
    bearing = with_parts(schedule, bearing_on_claim(schedule, counted, as_of=as_of) | placing, given)
    filer = missing_filer(record, schedule)
    asked = [fact.name for fact in schedule.facts.values() if fact.judged or fact is filer]
    waiting = [
        name
        for name, each in reading.items()
        if name in shaken
        or (
            "reviewed" not in each
            and not (is_worked_out(each) and each["status"] == "conflicting")  # the conflict is in a part
            and (each["status"] in _TROUBLED or (name in bearing and name in asked))
        )
    ]
    winning = record["if_suggestions_held"]["suggested"] if "if_suggestions_held" in record else []
    pressing = sorted((name for name in waiting if name in bearing), key=lambda name: name not in winning)
    return FactsToCheck(tuple(pressing), tuple(name for name in waiting if name not in bearing))
